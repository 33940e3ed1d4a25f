use std::time::Duration;

use web_time::Instant;

use crate::time::{Span, Timings, Work};

/// About twenty minutes of frames. A trace ends there.
const MOST_SPANS: usize = 1 << 20;

/// Times the stages of a frame.
pub struct Stopwatch {
    epoch: Instant,
    /// The frame's so far.
    pub timings: Timings,
    /// Every span, if they are kept.
    pub trace: Option<Vec<Span>>,
}

impl Stopwatch {
    pub fn new(traces: bool) -> Self {
        Self { epoch: Instant::now(), timings: Timings::default(), trace: traces.then(Vec::new) }
    }

    pub fn now(&self) -> Duration {
        self.epoch.elapsed()
    }

    pub fn time<T>(&mut self, work: Work, task: impl FnOnce() -> T) -> T {
        let start = self.now();
        let result = task();
        self.add(Span { work: Some(work), start, length: self.now() - start });
        result
    }

    pub fn add(&mut self, span: Span) {
        if let Some(work) = span.work {
            self.timings[work] += span.length;
        }
        if let Some(trace) = self.trace.as_mut().filter(|trace| trace.len() < MOST_SPANS) {
            trace.push(span);
        }
    }
}
