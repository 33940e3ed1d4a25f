//! State hashes on their way to a replay's recorder or player.
//!
//! They count a scene's ticks and not the particles' steps, so a game that holds its particles for
//! good still gets the hash of its ending.

use std::collections::VecDeque;

use super::executor::Executor;
use super::gpu::{Download, GpuExecutor};
use super::report::REPORT_DELAY;
use super::tables::Tables;
use crate::error::Result;

#[derive(Default)]
pub struct PendingHashes {
    /// The scene's ticks so far, held or not.
    now: u64,
    queue: VecDeque<Pending>,
}

struct Pending {
    /// How many steps the hashed state has had.
    steps: u64,
    due: u64,
    digest: Digest,
}

enum Digest {
    /// It has not been started, or it was lost with the GPU.
    Missing,
    Downloading(Box<Download>),
    Ready(u64),
}

impl PendingHashes {
    /// Asks for the hash of the state after `steps`. It still has to be [started](Self::start).
    pub fn request(&mut self, steps: u64) {
        let due = self.now + REPORT_DELAY;
        self.queue.push_back(Pending { steps, due, digest: Digest::Missing });
    }

    pub fn end_tick(&mut self) {
        self.now += 1;
    }

    /// Starts the missing hashes of the state that `executor` has now, after `steps`.
    pub fn start(&mut self, steps: u64, executor: &Executor, tables: &Tables) {
        for pending in &mut self.queue {
            if pending.steps == steps && matches!(pending.digest, Digest::Missing) {
                pending.digest = match executor {
                    Executor::Cpu(cpu) => Digest::Ready(cpu.digest(tables)),
                    Executor::Gpu(gpu) => Digest::Downloading(Box::new(gpu.start_digest())),
                };
            }
        }
    }

    /// Moves those that are due to `arrived`. Returns false if one of them is late.
    pub fn deliver(&mut self, arrived: &mut VecDeque<u64>) -> Result<bool> {
        while let Some(next) = self.queue.front_mut().filter(|it| it.due <= self.now) {
            match &mut next.digest {
                Digest::Missing => {}
                Digest::Ready(hash) => arrived.push_back(*hash),
                Digest::Downloading(download) => {
                    match download.try_read(GpuExecutor::read_digest)? {
                        Some(hash) => arrived.push_back(hash),
                        None => return Ok(false),
                    }
                }
            }
            self.queue.pop_front();
        }
        Ok(true)
    }

    /// Blocks until the next can be delivered.
    pub fn wait(&self) -> Result<()> {
        match self.queue.front() {
            Some(Pending { digest: Digest::Downloading(download), .. }) => download.wait(),
            _ => Ok(()),
        }
    }

    /// Lets go of a lost GPU.
    pub fn abandon(&mut self) {
        for pending in &mut self.queue {
            if matches!(pending.digest, Digest::Downloading(_)) {
                pending.digest = Digest::Missing;
            }
        }
    }
}
