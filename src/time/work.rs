use std::ops::{Index, IndexMut};
use std::time::Duration;

/// A stage of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A bot's thinking.
    Bot,
    /// The scene's ticks.
    Tick,
    /// Planning the particle steps, and running or submitting them.
    Step,
    /// The scene's `draw`.
    Draw,
    /// Splatting, laying out text, and sending instances.
    Prepare,
    /// Recording and submitting the passes.
    Paint,
    /// Getting a target and presenting it, which may wait for the GPU or the display.
    Present,
    /// Waiting for a late report, or in lockstep for the whole frame.
    Wait,
    /// The particle step, on the GPU.
    GpuStep,
    /// Summing small particles.
    GpuSplat,
    /// Working out the light.
    GpuLight,
    /// Drawing the world.
    GpuField,
    /// The bloom.
    GpuBloom,
    /// The camera pass and the HUD.
    GpuScreen,
}

impl Work {
    /// The CPU's and then the GPU's, each in the order that they run.
    pub const ALL: [Self; 14] = {
        use Work::*;
        [
            Bot, Tick, Step, Draw, Prepare, Paint, Present, Wait, GpuStep, GpuSplat, GpuLight,
            GpuField, GpuBloom, GpuScreen,
        ]
    };

    /// Such as `step`, or `gpu_step`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bot => "bot",
            Self::Tick => "tick",
            Self::Step => "step",
            Self::Draw => "draw",
            Self::Prepare => "prepare",
            Self::Paint => "paint",
            Self::Present => "present",
            Self::Wait => "wait",
            Self::GpuStep => "gpu_step",
            Self::GpuSplat => "gpu_splat",
            Self::GpuLight => "gpu_light",
            Self::GpuField => "gpu_field",
            Self::GpuBloom => "gpu_bloom",
            Self::GpuScreen => "gpu_screen",
        }
    }

    /// Whether the GPU's own clock times it.
    pub fn is_on_gpu(self) -> bool {
        self as usize >= Self::GpuStep as usize
    }
}

/// The time that one frame spent on each [`Work`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Timings([Duration; Work::ALL.len()]);

impl Index<Work> for Timings {
    type Output = Duration;

    fn index(&self, work: Work) -> &Duration {
        &self.0[work as usize]
    }
}

impl IndexMut<Work> for Timings {
    fn index_mut(&mut self, work: Work) -> &mut Duration {
        &mut self.0[work as usize]
    }
}

/// A stretch of a trace.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// What was done, or `None` for a whole frame.
    pub work: Option<Work>,
    /// From the start of the run.
    pub start: Duration,
    /// How long it took.
    pub length: Duration,
}
