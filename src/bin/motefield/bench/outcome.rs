use std::collections::BTreeMap;
use std::fmt;

use motefield::time::Work;
use serde::{Deserialize, Serialize};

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
    #[serde(default)]
    pub dispatches: u64,
    #[serde(default)]
    pub passes: u64,
    #[serde(default)]
    pub bytes_moved: u64,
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

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Change {
    /// This median over the earlier one.
    pub ratio: f64,
    pub exceeds_noise: bool,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match (self.exceeds_noise, self.ratio > 1.0) {
            (false, _) => "noise",
            (true, true) => "SLOWER",
            (true, false) => "FASTER",
        };
        write!(f, "{:+.0}% {verdict}", (self.ratio - 1.0) * 100.0)
    }
}

impl Outcome {
    pub fn ms_of(&self, work: Work) -> Option<f64> {
        self.stages.get(work.name()).copied()
    }
}

pub fn mebibytes(bytes: Option<u64>) -> String {
    bytes.map_or("-".to_owned(), |bytes| (bytes >> 20).to_string())
}
