//! Traces in Chrome's JSON format, which Perfetto opens.

use std::path::Path;

use motefield::time::{Span, Work};
use motefield::{Error, Result, store};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Workload;

#[derive(Serialize, Deserialize)]
struct Trace {
    #[serde(rename = "traceEvents")]
    events: Vec<Value>,
}

/// Each scene is a process, with a track for the CPU and one for the GPU.
pub fn events(scene: Workload, spans: &[Span]) -> Vec<Value> {
    let pid = scene as u32 + 1;
    let [cpu, gpu] = [100, 200].map(|track| track + pid);
    let names = [
        ("process_name", cpu, scene.to_string()),
        ("thread_name", cpu, "CPU".into()),
        ("thread_name", gpu, "GPU".into()),
    ];
    let names = names.map(|(kind, tid, name)| json!({ "ph": "M", "pid": pid, "tid": tid, "name": kind, "args": { "name": name } }));
    let slices = spans.iter().map(|Span { work, start, length }| {
        let tid = if work.is_some_and(Work::is_on_gpu) { gpu } else { cpu };
        let [ts, dur] = [start, length].map(|time| time.as_nanos() as f64 / 1e3);
        json!({ "ph": "X", "pid": pid, "tid": tid, "name": work.map_or("frame", Work::name), "ts": ts, "dur": dur })
    });
    names.into_iter().chain(slices).collect()
}

pub fn save(path: &Path, events: Vec<Value>) -> Result<()> {
    store::write(path, &serde_json::to_vec(&Trace { events }).expect("it is plain data"))
}

pub fn load(path: &Path) -> Result<Vec<Value>> {
    let trace = serde_json::from_slice(&store::read(path, motefield::limits::MEDIA_BYTES)?);
    trace.map(|Trace { events }| events).map_err(|error| Error::file(path, error))
}
