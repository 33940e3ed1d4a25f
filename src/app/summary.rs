use crate::gpu::{Adapter, Traffic};
use crate::particles::{Particle, Sim};
use crate::picture::Image;
use crate::scene::Status;
use crate::time::{FrameTimes, Span, Work};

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
    /// Where that time went, by stage. The GPU's are there only with
    /// [`Options::times_gpu`](super::Options::times_gpu).
    pub stages: Vec<(Work, FrameTimes)>,
    /// Every frame and stage, if [`Options::traces`](super::Options::traces) was set.
    pub trace: Vec<Span>,
    /// The GPU memory in use at the end, if the back end says.
    pub gpu_bytes: Option<u64>,
    /// Game time as a share of real time over those frames: 1 is full speed.
    pub speed: f64,
    /// The draw calls for the last frame's world, HUD, masks and viewports. The camera pass and the bloom are extra.
    pub draw_calls: usize,
    /// What the mean frame asked of the GPU.
    pub traffic: Traffic,
    /// The final state's picture, if [`Options::screenshot`](super::Options::screenshot) was set.
    pub screenshot: Option<Image>,
    /// The live particles of each emitter that is left, in the order that those were added, if
    /// [`Options::reads_back`](super::Options::reads_back) was set.
    pub particles: Vec<Vec<Particle>>,
    /// The odd values that were held to a limit or left out, in any scene's particles, drawing or sound.
    pub warnings: Vec<String>,
}
