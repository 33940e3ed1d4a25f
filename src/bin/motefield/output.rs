//! Results on standard output, as JSON or for people.

use std::fmt;
use std::io::Write;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use motefield::gpu::Adapter;
use motefield::replay::Header;
use motefield::{Error, Result, Summary};
use serde::{Deserialize, Serialize};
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
pub fn report(common: &Common, summary: &Summary, fields: Value, headline: String) -> Result<()> {
    let (fields, text) = describe(common, summary, fields, headline)?;
    print(common, &fields, &text)
}

/// The same, but it returns the JSON and the text.
pub fn describe(
    common: &Common,
    summary: &Summary,
    mut fields: Value,
    headline: String,
) -> Result<(Value, String)> {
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
        let stages = summary.stages.iter().map(|(work, times)| (work.name(), times.median_ms()));
        fields["ms_median"] = json!(median);
        fields["ms_p99"] = json!(p99);
        fields["speed"] = json!((summary.speed * 1000.0).round() / 1000.0);
        fields["draw_calls"] = json!(summary.draw_calls);
        fields["stages"] = Value::from_iter(stages.clone());
        let stages =
            stages.map(|(name, ms)| format!("{name} {ms:.2}")).collect::<Vec<_>>().join(", ");
        text += &format!("\n{:.1} fps: {median:.2} ms a frame, p99 {p99:.2}", 1000.0 / median);
        text += &format!("\nmedian ms: {stages}");
    }
    if let Some((path, image)) = common.screenshot.as_ref().zip(summary.screenshot.as_ref()) {
        image.save(path)?;
        text += &format!("\nsaved {}", path.display());
    }
    Ok((fields, text))
}

pub fn list_adapters(common: &Common) -> Result<()> {
    let mut adapters = pollster::block_on(motefield::gpu::adapters(common.backend));
    adapters.retain(|adapter| common.gpu().admits(adapter));
    if adapters.is_empty() {
        // Opening one fails with the advice that fits.
        pollster::block_on(motefield::gpu::Gpu::open(&common.gpu()))?;
    }
    let rows: Vec<_> = adapters.iter().map(AdapterRow::new).collect();
    let lines: Vec<_> = rows.iter().map(AdapterRow::to_string).collect();
    print(common, &json!(rows), &lines.join("\n"))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AdapterRow {
    pub backend: String,
    pub name: String,
    pub kind: String,
    pub driver: String,
    pub shader_compiler: Option<String>,
    pub compute: bool,
}

impl AdapterRow {
    pub fn new(adapter: &Adapter) -> Self {
        Self {
            backend: adapter.backend.to_string(),
            name: adapter.name.clone(),
            kind: format!("{:?}", adapter.kind),
            driver: adapter.driver.clone(),
            shader_compiler: adapter.shader_compiler.map(str::to_owned),
            compute: adapter.has_compute,
        }
    }
}

impl fmt::Display for AdapterRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { backend, name, kind, driver, shader_compiler, compute } = self;
        let sims = if *compute { "gpu or cpu" } else { "cpu only" };
        write!(f, "{backend:7}{name}: {kind}, --sim {sims}, {driver}")?;
        shader_compiler.iter().try_for_each(|compiler| write!(f, ", shaders by {compiler}"))
    }
}

/// A bar on standard error, if that is a terminal.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {percent}%, about {eta} left: {wide_msg}");
    ProgressBar::new(steps).with_style(style.expect("the template is valid"))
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
