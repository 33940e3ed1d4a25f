use std::time::Duration;

use crate::gpu::Adapter;
use crate::particles::Sim;
use crate::picture::Image;
use crate::scene::Status;
use crate::time::FrameTimes;

/// How a run ended, and how fast it went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The seed of the last scene that was not an overlay.
    pub seed: u64,
    /// Its ticks, not counting pauses.
    pub ticks: u64,
    /// Its score and outcome.
    pub status: Status,
    /// A hash of its state and its particles. It is the same on every machine.
    pub state_hash: u64,
    /// Where the particles were stepped: never [`Sim::Auto`].
    pub sim: Sim,
    /// The adapter, if one was opened.
    pub adapter: Option<Adapter>,
    /// The time from each frame to the next.
    pub frames: FrameTimes,
    /// Where that time went.
    pub stages: Stages<FrameTimes>,
    /// Game time as a share of real time over those frames: 1 is full speed.
    pub speed: f64,
    /// The draw calls for the last frame's world and HUD. The camera pass and the bloom are extra.
    pub draw_calls: usize,
    /// The final state's picture, if [`Options::screenshot`](super::Options::screenshot) was set.
    pub screenshot: Option<Image>,
}

/// One value for each stage of a frame, as the CPU sees them. GPU work shows up where it is waited
/// for.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stages<T> {
    /// The scene's ticks.
    pub tick: T,
    /// Planning the particle steps, and running or submitting them.
    pub step: T,
    /// The scene's `draw`.
    pub draw: T,
    /// Splatting, laying out text, and sending instances.
    pub prepare: T,
    /// Recording and submitting the passes.
    pub paint: T,
    /// Getting a target, presenting it, and in lockstep waiting for the GPU.
    pub present: T,
}

impl<T> Stages<T> {
    /// Each stage's name and value, in the order that they run.
    pub fn named(&self) -> [(&'static str, &T); 6] {
        let Self { tick, step, draw, prepare, paint, present } = self;
        [
            ("tick", tick),
            ("step", step),
            ("draw", draw),
            ("prepare", prepare),
            ("paint", paint),
            ("present", present),
        ]
    }
}

impl Stages<FrameTimes> {
    pub(super) fn record(&mut self, frame: &Stages<Duration>) {
        self.tick.record(frame.tick);
        self.step.record(frame.step);
        self.draw.record(frame.draw);
        self.prepare.record(frame.prepare);
        self.paint.record(frame.paint);
        self.present.record(frame.present);
    }
}

/// Runs `work`, and adds the time that it took to `total`.
pub(super) fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = web_time::Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
