//! Times passes with timestamp queries, one frame at a time, and never waits for the answer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Gpu, Readback};
use crate::error::Result;
use crate::time::{Span, Work};

/// Later passes of a frame are not timed.
const MOST_PASSES: u32 = 1_024;
/// A query that is never read.
const SPARE: u32 = 2 * MOST_PASSES;
const PASS_BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

#[derive(Clone, Debug, Default)]
pub struct PassTimer(Arc<Mutex<Option<Stamps>>>);

#[derive(Debug)]
struct Stamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: Readback,
    passes: Vec<Work>,
    state: State,
    /// Whether the GPU has finished the timed passes.
    has_run: Arc<AtomicBool>,
}

#[derive(Debug, PartialEq)]
enum State {
    Idle,
    Recording,
    Running,
    OnTheWay,
}

impl Stamps {
    fn new(gpu: &Gpu) -> Self {
        let (ty, count) = (wgpu::QueryType::Timestamp, SPARE + 1);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty,
                count,
            }),
            resolved: gpu.buffer("timestamps", u64::from(MOST_PASSES) * PASS_BYTES, usage),
            readback: Readback::new(gpu),
            passes: Vec::new(),
            state: State::Idle,
            has_run: Arc::default(),
        }
    }
}

impl Gpu {
    fn stamps(&self) -> MutexGuard<'_, Option<Stamps>> {
        self.timer.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Times the passes from here on, if the adapter can and the last frame's times have been taken.
    pub(crate) fn begin_timing(&self) {
        if self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            let mut stamps = self.stamps();
            let stamps = stamps.get_or_insert_with(|| Stamps::new(self));
            if matches!(stamps.state, State::Idle | State::Recording) {
                stamps.passes.clear();
                stamps.state = State::Recording;
            }
        }
    }

    /// Counts a pass, and says where it is to write its start, and next to that its end.
    pub(crate) fn stamps_for(&self, work: Work) -> Option<(wgpu::QuerySet, u32)> {
        self.traffic.add_pass();
        let mut stamps = self.stamps();
        let stamps = stamps.as_mut().filter(|it| it.state == State::Recording)?;
        let index = Some(stamps.passes.len() as u32).filter(|&index| index < MOST_PASSES)?;
        stamps.passes.push(work);
        Some((stamps.queries.clone(), 2 * index))
    }

    pub(crate) fn compute_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        work: Work,
    ) -> wgpu::ComputePass<'a> {
        let stamps = self.stamps_for(work);
        let described = |start: Option<u32>, end: Option<u32>| wgpu::ComputePassDescriptor {
            label: Some(work.name()),
            timestamp_writes: stamps.as_ref().map(|(query_set, _)| {
                wgpu::ComputePassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: start,
                    end_of_pass_write_index: end,
                }
            }),
        };
        let mut start = stamps.as_ref().map(|(_, first)| *first);
        let end = start.map(|first| first + 1);
        // Lavapipe takes a timestamp only when it is asked for the next.
        if start.is_some() && self.adapter().is_software() {
            encoder.begin_compute_pass(&described(start.take(), Some(SPARE)));
        }
        encoder.begin_compute_pass(&described(start, end))
    }

    /// Stops timing. Every timed pass must have been submitted.
    pub(crate) fn end_timing(&self) {
        let mut stamps = self.stamps();
        let Some(it) = stamps.as_mut().filter(|it| it.state == State::Recording) else { return };
        it.state = if it.passes.is_empty() { State::Idle } else { State::Running };
        if it.state == State::Running {
            let has_run = Arc::clone(&it.has_run);
            self.queue.on_submitted_work_done(move || has_run.store(true, Ordering::Relaxed));
        }
    }

    /// Sends for the times, if the passes have run: any sooner, macOS 26 resolves them as zeros.
    /// Returns whether it did.
    pub(crate) fn resolve_timings(&self) -> bool {
        let mut stamps = self.stamps();
        let Some(it) = stamps.as_mut().filter(|it| it.has_run.swap(false, Ordering::Relaxed))
        else {
            return false;
        };
        let (mut encoder, count) = (self.encoder(), it.passes.len() as u32);
        let bytes = u64::from(count) * PASS_BYTES;
        encoder.resolve_query_set(&it.queries, 0..2 * count, &it.resolved, 0);
        let arrival = it.readback.begin(self, &encoder, bytes);
        encoder.copy_buffer_to_buffer(&it.resolved, 0, arrival, 0, bytes);
        self.queue.submit([encoder.finish()]);
        it.state = State::OnTheWay;
        true
    }

    /// If the times have arrived, gives each pass's, on a clock by which the last ended at `end`.
    pub(crate) fn take_timings(&self, end: Duration, mut each: impl FnMut(Span)) -> Result<()> {
        let mut stamps = self.stamps();
        let Some(it) = stamps.as_mut().filter(|it| it.state == State::OnTheWay) else {
            return Ok(());
        };
        let period = f64::from(self.queue.get_timestamp_period());
        let between = |from: u64, to: u64| {
            Duration::from_nanos((to.saturating_sub(from) as f64 * period) as u64)
        };
        let arrived = it.readback.try_read(self, |bytes| {
            let pairs = bytes
                .chunks_exact(PASS_BYTES as usize)
                .map(bytemuck::pod_read_unaligned::<[u64; 2]>);
            // Metal leaves 0 or all ones for a pass that it did not time, such as an empty one.
            let is_timed = |pair: &[u64; 2]| pair.iter().all(|it| (1..u64::MAX).contains(it));
            let passes = it.passes.iter().zip(pairs).filter(|(_, pair)| is_timed(pair));
            let last = passes.clone().map(|(_, [_, to])| to).max().unwrap_or(0);
            for (&work, [from, to]) in passes {
                each(Span {
                    work: Some(work),
                    start: end.saturating_sub(between(from, last)),
                    length: between(from, to),
                });
            }
        })?;
        it.state = if arrived.is_some() { State::Idle } else { State::OnTheWay };
        Ok(())
    }
}
