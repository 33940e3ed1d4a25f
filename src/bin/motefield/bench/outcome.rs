use std::collections::BTreeMap;

use motefield::time::Work;
use serde::{Deserialize, Serialize};

use super::baseline::Change;

/// One scene's result, as `--json` prints it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub scene: String,
    pub count: u32,
    pub frames: u64,
    pub ms_median: f64,
    pub ms_p99: f64,
    /// What the middle half of the frames is spread over.
    #[serde(default)]
    pub ms_spread: f64,
    pub sim: String,
    pub backend: String,
    pub adapter: String,
    #[serde(default)]
    pub is_software: bool,
    pub stages: BTreeMap<String, f64>,
    pub draw_calls: u64,
    pub peak_bytes: Option<u64>,
    pub gpu_bytes: Option<u64>,
    /// The largest count that held the frame rate of `--hold`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Each count that was timed, with its median and its p99.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<(u32, f64, f64)>,
}

impl Outcome {
    pub fn ms_of(&self, work: Work) -> Option<f64> {
        self.stages.get(work.name()).copied()
    }
}

pub fn mebibytes(bytes: Option<u64>) -> String {
    bytes.map_or("-".to_owned(), |bytes| (bytes >> 20).to_string())
}
