//! Results on standard output, as JSON or for people.

use std::io::Write;
use std::path::Path;

use motefield::replay::Header;
use motefield::time::FrameTimes;
use motefield::{Error, Result, Summary};
use serde_json::{Value, json};

use crate::cli::Common;

/// Prints how a recorded run ended.
pub fn report_run(
    common: &Common,
    summary: &Summary,
    run: &Header,
    hash: Option<u64>,
) -> Result<()> {
    let Header { game, seed, particles, ticks, score, outcome, .. } = run;
    let state_hash = hash.map(|hash| format!("{hash:016x}"));
    let state = state_hash.as_ref().map(|hash| format!(", state {hash}")).unwrap_or_default();
    let headline = format!(
        "{game}, seed {seed}, {particles} particles: {outcome} after {ticks} ticks, score {score}{state}"
    );
    let fields = json!({
        "game": game,
        "seed": seed,
        "particles": particles,
        "ticks": ticks,
        "score": score,
        "outcome": outcome,
        "state_hash": state_hash,
    });
    report(common, summary, fields, headline)
}

/// Prints a result, with where and how fast it ran, and saves its screenshot.
pub fn report(
    common: &Common,
    summary: &Summary,
    mut fields: Value,
    headline: String,
) -> Result<()> {
    let adapter = summary.adapter.as_ref();
    fields["sim"] = json!(summary.sim.to_string());
    fields["backend"] = json!(adapter.map(|adapter| adapter.backend.to_string()));
    fields["adapter"] = json!(adapter.map(|adapter| &adapter.name));
    let mut text =
        format!("{headline}\nparticles on the {}", summary.sim.to_string().to_uppercase());
    if let Some(adapter) = adapter {
        text += &format!("; {} ({})", adapter.name, adapter.backend);
    }

    let frames = &summary.frames;
    if frames.count() > 0 {
        let (median, p99) = (frames.median_ms(), frames.p99_ms());
        let stages =
            summary.stages.named().map(|(name, times)| (name, FrameTimes::median_ms(times)));
        fields["ms_median"] = json!(median);
        fields["ms_p99"] = json!(p99);
        fields["speed"] = json!((summary.speed * 1000.0).round() / 1000.0);
        fields["draw_calls"] = json!(summary.draw_calls);
        fields["stages"] = Value::from_iter(stages);
        let stages = stages.map(|(name, ms)| format!("{name} {ms:.2}")).join(", ");
        text += &format!("\n{:.1} fps: {median:.2} ms a frame, p99 {p99:.2}", 1000.0 / median);
        text += &format!("\nmedian ms: {stages}");
    }
    if let Some((path, image)) = common.screenshot.as_ref().zip(summary.screenshot.as_ref()) {
        image.save(path)?;
        text += &format!("\nsaved {}", path.display());
    }
    print(common, &fields, &text)
}

pub fn list_adapters(common: &Common) -> Result<()> {
    let mut adapters = pollster::block_on(motefield::gpu::adapters());
    adapters.retain(|adapter| common.gpu().admits(adapter));
    if adapters.is_empty() {
        // Opening one fails with the advice that fits.
        pollster::block_on(motefield::gpu::Gpu::open(&common.gpu()))?;
    }
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for adapter in &adapters {
        let (backend, kind) = (adapter.backend.to_string(), format!("{:?}", adapter.kind));
        let sims = if adapter.has_compute { "gpu or cpu" } else { "cpu only" };
        lines
            .push(format!("{backend:7}{}: {kind}, --sim {sims}, {}", adapter.name, adapter.driver));
        rows.push(json!({
            "backend": backend,
            "name": adapter.name,
            "kind": kind,
            "driver": adapter.driver,
            "compute": adapter.has_compute,
        }));
    }
    print(common, &Value::from(rows), &lines.join("\n"))
}

pub fn print(common: &Common, json: &Value, text: &str) -> Result<()> {
    let out = &mut std::io::stdout();
    let written = if common.json { writeln!(out, "{json}") } else { writeln!(out, "{text}") };
    match written {
        // A reader such as `head` has all that it wanted.
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        _ => written.map_err(|error| Error::file(Path::new("standard output"), error)),
    }
}
