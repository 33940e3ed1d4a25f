//! Says which of this program's flags would get round an error. The library cannot: a game has others.

use motefield::Error;
use motefield::particles::Sim;

use crate::cli::Common;

pub fn explain(error: &Error, common: &Common) -> String {
    let hint = match error {
        Error::NoAdapter { problem, advice } => return no_adapter(problem, advice, common),
        Error::NoWindow(_) => "Run with --headless to draw off-screen.",
        Error::OutOfGpuMemory => "Try a smaller --size or --render-scale, or --sim cpu.",
        Error::TooManyParticles { place, .. } if place.contains("GPU") => {
            "--sim cpu uses main memory."
        }
        Error::OutOfRange { what, .. } if what.starts_with("the target's") => {
            "Try a smaller --size."
        }
        _ => return error.to_string(),
    };
    format!("{error}\n{hint}")
}

fn no_adapter(problem: &str, advice: &str, common: &Common) -> String {
    let adapters = pollster::block_on(motefield::gpu::adapters(None));
    if adapters.is_empty() {
        return format!("{problem}\n{advice} `--sim cpu --no-draw` needs none.");
    }
    let mut text = format!("{problem}\nThis system has:");
    for adapter in &adapters {
        text += &format!("\n  --backend {} --adapter \"{}\"", adapter.backend, adapter.name);
    }
    if common.sim == Some(Sim::Gpu) && problem.contains("compute shaders") {
        text += "\n--sim cpu would work.";
    }
    if problem.contains("cannot present") {
        text += "\n--headless would work.";
    }
    text
}
