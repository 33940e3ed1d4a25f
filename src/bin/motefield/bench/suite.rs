//! Times each scene and count in a process of its own, so that none inherits another's memory.

use std::path::{Path, PathBuf};
use std::process::Command;

use indicatif::ProgressBar;
use motefield::{Error, Result};

use super::outcome::Outcome;
use super::{Workload, trace};
use crate::cli::{Bench, Common};
use crate::output;

/// A report does not go on to four times a count that takes longer than this.
const SLOW_MS: f64 = 60.0;
/// Frames for each further count of a report or a search.
const TRIAL_FRAMES: u64 = 30;

pub struct Suite<'a> {
    args: &'a Bench,
    program: PathBuf,
    flags: Vec<String>,
    bar: ProgressBar,
}

impl<'a> Suite<'a> {
    pub fn new(args: &'a Bench, common: &Common) -> Result<Self> {
        let program =
            std::env::current_exe().map_err(|it| Error::file("motefield".as_ref(), it))?;
        Ok(Self { args, program, flags: common.flags(), bar: output::progress_bar(0) })
    }

    /// After the first scene, one that fails is left out, and the last such failure is returned too.
    pub fn run(&self, scenes: &[Workload]) -> Result<(Vec<Outcome>, Option<Error>)> {
        let folder =
            tempfile::tempdir().map_err(|error| Error::file(&std::env::temp_dir(), error))?;
        let own_trace = self.args.trace.as_ref().map(|_| folder.path().join("trace.json"));
        let (mut outcomes, mut events, mut failure) = (Vec::new(), Vec::new(), None);
        self.bar.set_length(scenes.len() as u64);
        for &scene in scenes {
            match self.examine(scene, own_trace.as_deref()) {
                Ok(outcome) => {
                    outcomes.push(outcome);
                    events.extend(
                        own_trace.as_deref().map(trace::load).transpose()?.into_iter().flatten(),
                    );
                }
                Err(error) if outcomes.is_empty() => return Err(error),
                Err(error) => failure.replace(error).iter().for_each(|it| log::error!("{it}")),
            }
            self.bar.inc(1);
        }
        self.bar.finish_and_clear();
        if let Some(path) = &self.args.trace {
            trace::save(path, events)?;
        }
        Ok((outcomes, failure))
    }

    fn examine(&self, scene: Workload, trace: Option<&Path>) -> Result<Outcome> {
        let count = self.args.count.unwrap_or(scene.usual_count());
        let mut outcome =
            self.time(scene, count, self.args.frames.unwrap_or(scene.usual_frames()), trace)?;
        let mut curve = vec![(count, outcome.ms_median, outcome.ms_p99)];
        let frames = self.args.frames.unwrap_or(TRIAL_FRAMES.min(scene.usual_frames()));
        // A count that fails, as for lack of memory, has no time.
        let mut trial = |count: u32| {
            let known = curve.iter().find(|it| it.0 == count).map(|it| it.1);
            known.or_else(|| {
                let timed = self
                    .time(scene, count, frames, None)
                    .inspect_err(|it| log::info!("{it}"))
                    .ok()?;
                Some(curve.push_mut((count, timed.ms_median, timed.ms_p99)).1)
            })
        };
        if self.args.report.is_some() {
            let larger =
                (outcome.ms_median < SLOW_MS).then(|| count.saturating_mul(4).min(scene.most()));
            [count / 16, count / 4]
                .into_iter()
                .chain(larger)
                .for_each(|count| _ = trial(count.max(1)));
        }
        outcome.holds = self.args.hold.map(|fps| {
            largest(count.max(1), scene.most(), |count| {
                trial(count).is_some_and(|ms| ms <= 1e3 / f64::from(fps))
            })
        });
        curve.sort_by_key(|it| it.0);
        Ok(Outcome { curve: if curve.len() > 1 { curve } else { Vec::new() }, ..outcome })
    }

    fn time(
        &self,
        scene: Workload,
        count: u32,
        frames: u64,
        trace: Option<&Path>,
    ) -> Result<Outcome> {
        self.bar.set_message(format!("{scene}, {count}"));
        let mut command = Command::new(&self.program);
        command.args(["bench", &scene.to_string(), "--json"]).args(&self.flags);
        command.args([format!("--count={count}"), format!("--frames={frames}")]);
        command.args(trace.iter().flat_map(|path| [Path::new("--trace"), path]));
        let output = command.output().map_err(|error| Error::file(&self.program, error))?;
        // A driver may print lines of its own.
        let found = output
            .stdout
            .split(|&byte| byte == b'\n')
            .find_map(|line| serde_json::from_slice(line).ok());
        found.ok_or_else(|| {
            let said = String::from_utf8_lossy(&output.stderr);
            Error::Other(format!(
                "{scene} failed ({}): {}",
                output.status,
                said.trim().trim_start_matches("error: ")
            ))
        })
    }
}

/// The largest count up to `most` that `holds`, to within a twentieth, or 0 if not even 1 does.
fn largest(start: u32, most: u32, mut holds: impl FnMut(u32) -> bool) -> u32 {
    let (mut good, mut bad, mut next) = (0, None, start);
    loop {
        if holds(next) {
            good = next
        } else {
            bad = Some(next)
        }
        next = match (good, bad) {
            (_, None) => good.saturating_mul(3).min(most),
            (0, Some(bad)) => (bad / 16).max(1),
            (_, Some(bad)) if bad - good > good / 20 => {
                (f64::from(good) * f64::from(bad)).sqrt().round() as u32
            }
            _ => good,
        };
        if next == good || Some(next) == bad {
            return good;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_comes_close_from_either_side_in_few_trials() {
        for truth in [0, 1, 2, 37, 999_999, 1_000_000, 61_000_000, 500_000_000, u32::MAX] {
            let mut trials = 0;
            let found = largest(1_000_000, 500_000_000, |count| (trials += 1, count <= truth).1);
            let best = truth.min(500_000_000);
            assert!(
                found <= best && best - found <= best / 20 && trials < 14,
                "{found} for {truth} in {trials}"
            );
        }
    }
}
