//! Times one scene in this process.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use motefield::{Error, Options, Pilot, Result};
use serde::Deserialize;
use serde_json::json;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::baseline::Baseline;
use super::outcome::{Outcome, mebibytes};
use super::{Workload, trace};
use crate::cli::{Bench, Common};
use crate::{dump, output};

const WARM_UP: u64 = 10;

pub fn measure(
    scene: Workload,
    args: &Bench,
    common: &Common,
    baseline: Option<&Baseline>,
) -> Result<()> {
    let count = args.count.unwrap_or(scene.usual_count());
    let arcade = common.bare_arcade(Some(count))?;
    let options = Options {
        title: format!("Motefield: bench {scene}"),
        pilot: Pilot::Idle,
        lockstep: true,
        warm_up: WARM_UP,
        ticks: Some(WARM_UP + args.frames.unwrap_or(scene.usual_frames())),
        times_gpu: true,
        reads_back: args.dump.is_some(),
        traces: args.trace.is_some(),
        ..common.options(&arcade)
    };
    let (summary, peak_bytes) = watching_memory(|| scene.run(count, options, arcade));
    let summary = summary?;
    let frames = summary.frames.count();
    if frames == 0 {
        return Err(Error::Other("it ended before any frame was timed".to_owned()));
    }
    let fields = json!({
        "scene": scene.to_string(),
        "count": count,
        "frames": frames,
        "ms_spread": summary.frames.spread_ms(),
        "is_software": summary.adapter.as_ref().is_some_and(|it| it.is_software()),
        "dispatches": summary.traffic.dispatches,
        "passes": summary.traffic.passes,
        "bytes_moved": summary.traffic.bytes,
        "peak_bytes": peak_bytes,
        "gpu_bytes": summary.gpu_bytes,
    });
    let headline = format!("{scene}: {count}, over {frames} frames");
    let (fields, mut text) = output::describe(common, &summary, fields, headline)?;
    let mut outcome = Outcome::deserialize(fields).expect("it has every field");
    text += &format!(
        "\nMiB: {} at most, {} on the GPU",
        mebibytes(peak_bytes),
        mebibytes(summary.gpu_bytes)
    );
    if let Some(baseline) = baseline {
        outcome.change = baseline.compare(&outcome);
        let change = outcome.change.map(|change| change.to_string());
        text += &format!(
            "\nbaseline: {}",
            change.as_deref().unwrap_or("it lacks this scene at this count")
        );
    }
    if let Some(path) = &args.trace {
        trace::save(path, trace::events(scene, &summary.trace))?;
        text += &format!("\nsaved {}", path.display());
    }
    if let Some(path) = &args.dump {
        dump::save(path, &summary.particles)?;
        text += &format!("\nsaved {}", path.display());
    }
    output::print(common, &json!(outcome), &text)
}

/// Also returns the most memory that the process was seen to hold meanwhile.
fn watching_memory<T>(work: impl FnOnce() -> T) -> (T, Option<u64>) {
    let (working, ended) = channel::<()>();
    let watcher = std::thread::spawn(move || {
        let (mut system, own, mut peak) = (System::new(), sysinfo::get_current_pid().ok()?, None);
        loop {
            let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, memory);
            peak = peak.max(system.process(own).map(|process| process.memory()));
            if ended.recv_timeout(Duration::from_millis(50)) != Err(RecvTimeoutError::Timeout) {
                return peak;
            }
        }
    });
    let result = work();
    drop(working);
    (result, watcher.join().ok().flatten())
}
