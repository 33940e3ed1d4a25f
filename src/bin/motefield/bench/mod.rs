//! `motefield bench`: fixed workloads, through the same frame as the games.

mod baseline;
mod measure;
mod outcome;
mod page;
mod plot;
mod scenes;
mod suite;
mod table;
mod trace;

use crate::workload::Workload;
use clap::ValueEnum;
use motefield::{Error, Result, store};
use serde_json::json;

use self::baseline::Baseline;
use self::suite::Suite;
use crate::cli::{Bench, Cli, Common};
use crate::{html, output};

pub fn bench(args: &Bench, common: &Common) -> Result<()> {
    if let Some((scene, count)) = args.scene.zip(args.count)
        && count > scene.most()
    {
        Cli::refuse(format!("--count: the most for {scene} is {}", scene.most()));
    }
    let baseline = args.baseline.as_deref().map(Baseline::load).transpose()?;
    match args.scene.filter(|_| args.hold.is_none() && args.report.is_none()) {
        Some(scene) => measure::measure(scene, args, common, baseline.as_ref()),
        None => run_suite(args, common, baseline.as_ref()),
    }
}

fn run_suite(args: &Bench, common: &Common, baseline: Option<&Baseline>) -> Result<()> {
    if common.screenshot.is_some() {
        Cli::refuse("--screenshot needs one scene, with no --hold or --report".to_owned());
    }
    if args.dump.is_some() {
        Cli::refuse("--dump needs one scene, with no --hold or --report".to_owned());
    }
    if let Some(folder) = &args.report {
        std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    }
    let scenes = args.scene.map_or(Workload::value_variants().to_vec(), |scene| vec![scene]);
    let (mut outcomes, failure) = Suite::new(args, common)?.run(&scenes)?;
    for (baseline, outcome) in baseline.iter().cycle().zip(&mut outcomes) {
        outcome.change = baseline.compare(outcome);
    }
    let mut text = table::table(&outcomes, args);
    if let Some(path) = args.report.as_ref().map(|folder| folder.join("index.html")) {
        store::write(&path, page::page(&outcomes, args).as_bytes())?;
        text += &format!("\nsaved {}", path.display());
    }
    let fields = match args.scene {
        Some(_) => json!(outcomes[0]),
        None => {
            json!({ "machine": html::machine(), "command": html::command(), "scenes": outcomes })
        }
    };
    output::print(common, &fields, &text)?;
    failure.map_or(Ok(()), Err)
}
