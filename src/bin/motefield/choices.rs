//! The library's enums as values on the command line.

use std::fmt::Debug;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use motefield::gpu::Backend;
use motefield::particles::Sim;
use motefield::render::LightQuality;
use motefield::shell::Mode;
use motefield::time::Timing;

/// Each value, with its line of help.
type Choices<T> = &'static [(T, &'static str)];

pub const BACKENDS: Choices<Backend> = &[
    (Backend::Vulkan, "Linux and Windows"),
    (Backend::Metal, "macOS"),
    (Backend::Dx12, "Windows"),
    (Backend::Gl, "OpenGL, for older machines"),
];

pub const LIGHTS: Choices<LightQuality> = &[
    (LightQuality::Low, "80 cells across the view"),
    (LightQuality::Medium, "160 cells"),
    (LightQuality::High, "240 cells"),
];

pub const SIMS: Choices<Sim> = &[
    (Sim::Auto, "On a real GPU that passes a self-test, and otherwise on the CPU"),
    (Sim::Gpu, "In compute shaders, or not at all"),
    (Sim::Cpu, "In SIMD on all cores"),
];

pub const TIMINGS: Choices<Timing> = &[
    (Timing::Timer, "At the frame rate, by a timer, whatever the display does"),
    (Timing::Display, "On every display frame. The frame rate is ignored"),
    (Timing::Synced, "On the display frames that come closest to the frame rate"),
];

pub const MODES: Choices<Mode> =
    &[(Mode::Standard, "With particles"), (Mode::Classic, "With none")];

/// What is typed for `value`.
pub fn word_for(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}

pub fn one_of<T: Copy + Debug + Send + Sync>(
    choices: Choices<T>,
) -> impl TypedValueParser<Value = T> {
    let words = choices.iter().map(|(it, help)| PossibleValue::new(word_for(it)).help(*help));
    PossibleValuesParser::new(words).map(move |typed| {
        let chosen = choices.iter().find(|(it, _)| word_for(it) == typed.to_lowercase());
        chosen.expect("clap has checked it").0
    })
}
