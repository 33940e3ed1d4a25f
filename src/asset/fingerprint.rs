//! Hashes what an effect file says of how its particles behave.

use std::hash::Hasher;

use toml::Value;

use super::document;
use crate::effect::Effect;
use crate::math::StateHasher;

impl Effect {
    /// A hash of the bytes of an effect file, for `Game::assets`.
    ///
    /// Line endings never change it. In the engine's own format, nor do comments, layout, the order of
    /// keys or any `look`. It is of the file and not of the effect, so it is the same in every release.
    pub fn fingerprint(file: &[u8]) -> u32 {
        let mut hasher = StateHasher::default();
        match document::text(file).map(|text| (text.parse::<toml::Table>(), text)) {
            Ok((Ok(mut table), _)) => {
                let emitters = table.get_mut("emitter").and_then(Value::as_array_mut);
                for emitter in emitters.into_iter().flatten().filter_map(Value::as_table_mut) {
                    emitter.remove("look");
                }
                add(&mut hasher, &Value::Table(table));
            }
            Ok((Err(_), text)) => _ = hasher.add(text.replace("\r\n", "\n").as_bytes()),
            Err(_) => _ = hasher.add(file),
        }
        hasher.finish() as u32
    }
}

fn add(hasher: &mut StateHasher, value: &Value) {
    match value {
        // `8` and `8.0` mean the same.
        Value::Integer(whole) => _ = hasher.add((0u8, (*whole as f64).to_bits())),
        Value::Float(number) => _ = hasher.add((0u8, number.to_bits())),
        Value::Boolean(flag) => _ = hasher.add((1u8, flag)),
        Value::String(text) => _ = hasher.add((2u8, text.replace("\r\n", "\n").as_bytes())),
        Value::Datetime(time) => _ = hasher.add((3u8, time.to_string().as_bytes())),
        Value::Array(items) => {
            hasher.add((4u8, items.len()));
            items.iter().for_each(|item| add(hasher, item));
        }
        Value::Table(table) => {
            // Another crate's features can make a table keep the file's order.
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_unstable_by_key(|(key, _)| *key);
            hasher.add((5u8, entries.len()));
            entries.into_iter().for_each(|(key, value)| add(hasher.add(key.as_bytes()), value));
        }
    }
}
