//! The editors for whether an emitter has a behaviour, where that is kept, and its parameters.

use std::ops::RangeInclusive;
use std::path::Path;

use motefield::egui::{Button, Slider, SliderClamping, TextEdit, Ui};
use motefield::prelude::*;
use motefield::{Result, limits};

use super::document::{Document, unused};
use super::fields::{NUMBER, four, optional, row};
use super::script::Script;

const FIRST: &str = include_str!("first.wgsl");
const FIRST_PULL: f32 = 600.0;

/// Returns how loading its file went, if that was asked for.
pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    index: usize,
    shows_code: &mut bool,
) -> Option<Result<()>> {
    let name = Path::new(document.target.trim()).file_name().unwrap_or("behaviour".as_ref());
    let usual = unused(&document.folder().join(name).with_extension("wgsl"));
    let (emitter, script) = (&mut document.effect.emitters[index], &mut document.scripts[index]);
    let Some(behaviour) = &mut emitter.behaviour else {
        if ui.button("Add a behaviour").clicked() {
            emitter.behaviour = Some(Behaviour::parse(FIRST).expect("it has no mistake"));
            if emitter.params.is_empty() {
                emitter.params.push([FIRST_PULL, 0.0, 0.0, 0.0]);
            }
            (*script, *shows_code) = (Script::of(emitter), true);
        }
        return None;
    };
    let (usual, mut loads) = (usual.file_name().unwrap_or_default().to_string_lossy(), false);
    optional(ui, "Own file", &mut behaviour.file, usual.into_owned(), |ui, file| {
        ui.add(TextEdit::singleline(file).desired_width(120.0));
        loads = ui.button("Load").clicked();
    });
    let removes = row(ui, "Code", |ui| {
        ui.checkbox(shows_code, "Show");
        ui.button("Remove").clicked()
    });
    params(ui, &mut emitter.params, &script.text);
    if removes {
        (emitter.behaviour, *script) = (None, Script::default());
    }
    loads.then(|| document.load_script(index))
}

fn params(ui: &mut Ui, params: &mut Vec<[f32; 4]>, wgsl: &str) {
    for (number, Dial { index, part, label, range }) in
        wgsl.lines().filter_map(Dial::of).enumerate()
    {
        let mut value = params.get(index).map_or(0.0, |it| it[part]);
        let slider = Slider::new(&mut value, range).clamping(SliderClamping::Edits);
        if ui.push_id(number, |ui| row(ui, label, |ui| ui.add(slider))).inner.changed() {
            params.resize(params.len().max(index + 1), [0.0; 4]);
            params[index][part] = value;
        }
    }
    for (index, values) in params.iter_mut().enumerate() {
        four(ui, &format!("params[{index}]"), values);
    }
    row(ui, "Parameters", |ui| {
        if ui.add_enabled(params.len() < limits::PARAMS as usize, Button::new("More")).clicked() {
            params.push([0.0; 4]);
        }
        if ui.add_enabled(!params.is_empty(), Button::new("Fewer")).clicked() {
            params.pop();
        }
    });
}

/// A slider, which a comment such as `// params[0].x: pull, 0 to 500` asks for.
#[derive(Debug, PartialEq)]
struct Dial<'a> {
    index: usize,
    part: usize,
    label: &'a str,
    range: RangeInclusive<f32>,
}

impl<'a> Dial<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let comment = line.split_once("//")?.1.trim();
        let (index, rest) = comment.strip_prefix("params[")?.split_once("].")?;
        let (part, rest) = rest.split_once(':')?;
        let (label, range) = rest.rsplit_once(',')?;
        let (least, most) = range.split_once(" to ")?;
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f32| it.abs() <= NUMBER.3);
        Some(Self {
            index: index.parse().ok().filter(|&it| it < limits::PARAMS as usize)?,
            part: ["x", "y", "z", "w"].iter().position(|&it| it == part)?,
            label: label.trim(),
            range: Some(number(least)?..=number(most)?).filter(|it| it.start() < it.end())?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_comment_makes_a_slider() {
        let dial = Dial { index: 2, part: 3, label: "pull, at most", range: -1.5..=500.0 };
        assert_eq!(Dial::of("let a = 1; // params[2].w: pull, at most, -1.5 to 500"), Some(dial));
        for odd in [
            "[16].x: a, 0 to 1",
            "[0].q: a, 0 to 1",
            "[0].x: a, 1 to 1",
            "[0].x: a, 0 to inf",
            "[0].x: a",
        ] {
            assert_eq!(Dial::of(&format!("// params{odd}")), None);
        }
    }

    #[test]
    fn a_new_behaviour_runs_and_has_a_slider() {
        assert_eq!(Behaviour::parse(FIRST).err(), None);
        assert!(FIRST.lines().find_map(Dial::of).unwrap().range.contains(&FIRST_PULL));
    }
}
