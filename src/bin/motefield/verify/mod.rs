//! `motefield verify`: checks that each adapter computes and draws what it should.
//!
//! The checks run in a child process, `motefield verify-worker`, so that a driver that crashes or
//! hangs fails only the check that it was in.

mod checks;
mod compare;
mod finding;
mod page;
mod supervisor;
mod table;
mod worker;

use std::time::Duration;

use motefield::gpu::Gpu;
use motefield::{Error, Result, store};
use serde_json::json;
pub use worker::work;

use self::finding::{Examined, Verdict};
use self::supervisor::Supervisor;
use crate::cli::{Cli, Common, Verify};
use crate::output;

/// Returns whether every check that could run passed.
pub fn verify(args: &Verify, common: &Common) -> Result<bool> {
    let all = checks::all();
    let is_chosen = |name: &str| {
        args.only.is_empty() || args.only.iter().any(|it| name.contains(&it.trim().to_lowercase()))
    };
    let chosen: Vec<_> = all.iter().filter(|check| is_chosen(check.name)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = all.iter().map(|check| check.name).collect();
        Cli::refuse(format!("--only: no check has that in its name; there are {names:?}"));
    }
    if let Some(folder) = &args.report {
        std::fs::create_dir_all(folder).map_err(|error| Error::file(folder, error))?;
    }
    let patience = Duration::from_secs_f32(args.timeout);
    let supervisor = Supervisor::new(patience, args.shaders.as_deref())?;
    let examined = supervisor.examine_all(&common.gpu(), &chosen)?;
    if examined.is_empty() {
        // Opening one fails with the advice that fits.
        pollster::block_on(Gpu::open(&common.gpu()))?;
    }

    let mut text = table::table(&examined);
    if let Some(path) = args.report.as_ref().map(|folder| folder.join("index.html")) {
        store::write(&path, page::page(&examined).as_bytes())?;
        text += &format!("\nsaved {}", path.display());
    }
    let adapters: Vec<_> = examined.iter().map(Examined::to_json).collect();
    output::print(common, &json!({ "adapters": adapters }), &text)?;
    Ok(!examined.is_empty() && examined.iter().all(|it| it.count(Verdict::Failed) == 0))
}
