//! Compares results with earlier ones.

use std::path::Path;

use motefield::limits::FILE_BYTES;
use motefield::{Error, Result, store};
use serde::Deserialize;
use serde_json::Value;

use super::outcome::{Change, Outcome};

/// Two runs differ by about this share even when each is steady.
const BETWEEN_RUNS: f64 = 0.05;

pub struct Baseline(Vec<Outcome>);

impl Baseline {
    /// The file has one scene's result, or the suite's.
    pub fn load(path: &Path) -> Result<Self> {
        // PowerShell redirects into UTF-16.
        let text = encoding_rs::UTF_8.decode(&store::read(path, FILE_BYTES)?).0.into_owned();
        let read = serde_json::from_str(&text).and_then(|value: Value| match value.get("scenes") {
            Some(scenes) => Vec::deserialize(scenes),
            None => Outcome::deserialize(value).map(|only| vec![only]),
        });
        read.map(Self).map_err(|error| {
            Error::file(path, format_args!("it is not what `bench --json` prints: {error}"))
        })
    }

    /// `None` if it lacks this scene at this count.
    pub fn compare(&self, now: &Outcome) -> Option<Change> {
        let then = self
            .0
            .iter()
            .find(|it| (&it.scene, it.count) == (&now.scene, now.count) && it.ms_median > 0.0)?;
        let noise = (then.ms_spread + now.ms_spread) / 2.0 + BETWEEN_RUNS * then.ms_median;
        let exceeds_noise = (now.ms_median - then.ms_median).abs() > noise;
        Some(Change { ratio: now.ms_median / then.ms_median, exceeds_noise })
    }
}
