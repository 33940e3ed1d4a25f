//! Runs workers, and outlives them.

use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use motefield::gpu::{Backend, GpuOptions};
use motefield::{Error, Result};
use serde::de::DeserializeOwned;

use super::checks::Check;
use super::finding::{Examined, Finding, Verdict};
use crate::output::{self, AdapterRow};

/// After this many crashes or hangs in a row, an adapter's other checks are skipped.
const MOST_MISHAPS: u32 = 3;

pub struct Supervisor<'a> {
    program: PathBuf,
    /// How long one check may take.
    patience: Duration,
    shaders: Option<&'a Path>,
}

impl<'a> Supervisor<'a> {
    pub fn new(patience: Duration, shaders: Option<&'a Path>) -> Result<Self> {
        let program =
            std::env::current_exe().map_err(|it| Error::file("motefield".as_ref(), it))?;
        Ok(Self { program, patience, shaders })
    }

    pub fn examine_all(&self, wanted: &GpuOptions, checks: &[&Check]) -> Result<Vec<Examined>> {
        let mut examined = Vec::new();
        for &(backend, _) in
            crate::choices::BACKENDS.iter().filter(|it| wanted.admits_backend(it.0))
        {
            match self.start(backend, [])?.next::<Vec<AdapterRow>>(self.patience) {
                Ok(adapters) => {
                    for (skip, adapter) in adapters.into_iter().enumerate() {
                        if wanted.admits_name(&adapter.name) {
                            let findings = self.examine((backend, skip), &adapter.name, checks)?;
                            examined.push(Examined { adapter, findings });
                        }
                    }
                }
                Err(mishap) => examined.push(Examined {
                    adapter: AdapterRow {
                        backend: backend.to_string(),
                        name: "unknown".to_owned(),
                        ..Default::default()
                    },
                    findings: vec![("listing adapters", Finding::new(Verdict::Failed, mishap))],
                }),
            }
        }
        Ok(examined)
    }

    fn examine(
        &self,
        (backend, skip): (Backend, usize),
        name: &str,
        checks: &[&Check],
    ) -> Result<Vec<(&'static str, Finding)>> {
        let bar = output::progress_bar(checks.len() as u64);
        let (mut findings, mut worker, mut mishaps) = (Vec::new(), None, 0);
        for (index, check) in checks.iter().enumerate() {
            bar.set_message(format!("{name} ({backend}): {}", check.name));
            let finding = if mishaps < MOST_MISHAPS {
                let left = checks[index..].iter().map(|check| check.name.to_owned());
                let mut running = match worker.take() {
                    Some(running) => running,
                    None => self.start(backend, left.chain([format!("--skip={skip}")]))?,
                };
                let found = running.next(self.patience);
                (worker, mishaps) =
                    if found.is_ok() { (Some(running), 0) } else { (None, mishaps + 1) };
                found.unwrap_or_else(|mishap| Finding::new(Verdict::Failed, mishap))
            } else {
                Finding::new(Verdict::Skipped, "the driver keeps crashing or hanging")
            };
            findings.push((check.name, finding));
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(findings)
    }

    fn start(&self, backend: Backend, more: impl IntoIterator<Item = String>) -> Result<Worker> {
        let spawn = || -> std::io::Result<Worker> {
            let mut command = Command::new(&self.program);
            command.args(["verify-worker", "--json", "--backend", &backend.to_string()]).args(more);
            command.args(self.shaders.iter().flat_map(|it| [Path::new("--shaders"), it]));
            let log = tempfile::tempfile()?;
            command.env_remove("WGPU_ADAPTER_NAME").stdout(Stdio::piped()).stderr(log.try_clone()?);
            let (mut child, (sender, lines)) = (command.spawn()?, channel());
            let printed = BufReader::new(child.stdout.take().expect("it is piped"));
            std::thread::spawn(move || {
                printed.split(b'\n').flatten().try_for_each(|it| sender.send(it))
            });
            Ok(Worker { child, lines, log })
        };
        spawn().map_err(|error| Error::file(&self.program, format_args!("cannot run it: {error}")))
    }
}

struct Worker {
    child: Child,
    lines: Receiver<Vec<u8>>,
    log: std::fs::File,
}

impl Worker {
    /// Its next value, or what became of it. A driver may print lines of its own.
    fn next<T: DeserializeOwned>(&mut self, patience: Duration) -> Result<T, String> {
        let deadline = std::time::Instant::now() + patience;
        loop {
            let left = deadline.saturating_duration_since(std::time::Instant::now());
            match self.lines.recv_timeout(left).map(|line| serde_json::from_slice(&line)) {
                Ok(Ok(value)) => return Ok(value),
                Ok(Err(_)) => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(format!("it hung: no answer in {patience:?} (see --timeout)"));
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.last_words()),
            }
        }
    }

    fn last_words(&mut self) -> String {
        let status = self.child.wait().map_or_else(|it| it.to_string(), |it| it.to_string());
        let mut log = Vec::new();
        _ = self.log.rewind().and_then(|()| self.log.read_to_end(&mut log));
        let tail = String::from_utf8_lossy(&log[log.len().saturating_sub(1_000)..]);
        format!("it crashed ({status})\n{tail}").trim().to_owned()
    }
}

impl Drop for Worker {
    /// Not waited for, because one that is stuck in a driver may never go.
    fn drop(&mut self) {
        _ = self.child.kill();
    }
}
