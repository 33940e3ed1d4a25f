//! Writes the engine's own format, as the least change to the file that is there.

use serde::Serialize;
use toml_edit::ser::ValueSerializer;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

use super::VERSION;
use super::reading::Page;
use crate::asset::document::{self, Fault};
use crate::effect::{Effect, Emitter};

/// Keys that get a table of their own, and whose own keys can be left out.
const SECTIONS: [&str; 2] = ["source", "look"];
/// Keys whose lists get a line for each entry.
const LISTS: [&str; 3] = ["forces", "phases", "colliders"];

/// `old` is the file so far, which may be empty.
pub fn write(effect: &Effect, old: &[u8]) -> Result<String, Fault> {
    let foreign = |fault| {
        format!(
            "that would replace a file which is not a valid effect ({fault}); another name would work"
        )
    };
    let old = document::text(old).map_err(foreign)?;
    let (mut page, before) = if old.trim().is_empty() {
        (DocumentMut::new(), Vec::new())
    } else {
        let page = Page::new(&old).map_err(foreign)?;
        let before = page.effect().map_err(foreign)?.emitters;
        (page.text.parse().map_err(|error| format!("{error}"))?, before)
    };
    if page.get("version").and_then(Item::as_integer) != Some(VERSION.into()) {
        page["version"] = value(i64::from(VERSION));
    }
    let tables = page.remove("emitter").and_then(|it| it.into_array_of_tables().ok());
    let mut before: Vec<_> = before.into_iter().zip(tables.unwrap_or_default()).collect();
    let mut tables = ArrayOfTables::new();
    for (index, emitter) in effect.emitters.iter().enumerate() {
        // One that has been renamed is the first whose name has gone.
        let is_gone = |it: &Emitter| effect.emitters[index..].iter().all(|now| now.name != it.name);
        let found = before
            .iter()
            .position(|(it, _)| it.name == emitter.name)
            .or_else(|| before.iter().position(|(it, _)| is_gone(it)));
        let (was, mut table) = found.map(|index| before.remove(index)).unwrap_or_default();
        patch(&mut table, &inline(&was)?, &inline(emitter)?);
        if emitter.parent.is_some() {
            table.remove("capacity");
        }
        forget_places(&mut table);
        tables.push(table);
    }
    page["emitter"] = Item::ArrayOfTables(tables);
    Ok(page.to_string())
}

fn inline(emitter: &Emitter) -> Result<InlineTable, Fault> {
    let mut written =
        emitter.serialize(ValueSerializer::new()).map_err(|error| error.to_string())?;
    tidy(&mut written);
    Ok(written.as_inline_table().cloned().unwrap_or_default())
}

/// Numbers were `f32`, and need no more digits than that.
fn tidy(written: &mut Value) {
    match written {
        Value::Float(number) => {
            let short = (*number.value() as f32).to_string().parse();
            *written = short.unwrap_or_else(|_| written.clone());
        }
        Value::Array(list) => {
            list.iter_mut().for_each(tidy);
            list.fmt();
        }
        Value::InlineTable(table) => {
            table.iter_mut().for_each(|(_, it)| tidy(it));
            table.fmt();
        }
        _ => {}
    }
}

/// Changes `table`, which means `before`, to mean `after`.
fn patch(table: &mut dyn TableLike, before: &InlineTable, after: &InlineTable) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        table.remove(key);
    }
    for (key, new) in after {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        if let (Some(Value::InlineTable(old)), Value::InlineTable(new)) = (old, new)
            && SECTIONS.contains(&key)
        {
            let section = table.entry(key).or_insert(Item::Table(Table::new()));
            section.as_table_like_mut().into_iter().for_each(|section| patch(section, old, new));
            continue;
        }
        let mut new = new.clone().decorated(" ", "");
        if let Some(list) =
            new.as_array_mut().filter(|list| LISTS.contains(&key) && !list.is_empty())
        {
            list.iter_mut().for_each(|entry| entry.decor_mut().set_prefix("\n    "));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        match table.get_mut(key).and_then(Item::as_value_mut) {
            Some(written) => {
                *new.decor_mut() = written.decor().clone();
                *written = new;
            }
            None => drop(table.insert(key, Item::Value(new))),
        }
    }
}

/// Tables remember where they were in the file, and would go back there.
fn forget_places(table: &mut Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => forget_places(table),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_places),
            _ => {}
        }
    }
}
