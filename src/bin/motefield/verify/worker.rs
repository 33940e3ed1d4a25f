//! The child process. It prints a line of JSON for each adapter, or for each check as it ends.

use std::time::Instant;

use motefield::Result;
use motefield::gpu::{GpuOptions, adapters};
use serde_json::json;

use super::checks::{self, Bench};
use super::finding::{Finding, Verdict};
use crate::cli::{Common, Worker};
use crate::output::{AdapterRow, print};

pub fn work(args: &Worker, common: &Common) -> Result<()> {
    if args.checks.is_empty() {
        let found = pollster::block_on(adapters(common.backend));
        return print(common, &found.iter().map(|it| json!(AdapterRow::new(it))).collect(), "");
    }
    let gpu = GpuOptions { skip: args.skip, shaders: args.shaders.clone(), ..common.gpu() };
    let mut bench = Bench::new(gpu);
    for check in checks::all().iter().filter(|it| args.checks.iter().any(|name| name == it.name)) {
        let started = Instant::now();
        let finding = (check.run)(&mut bench).unwrap_or_else(|error| {
            // A device keeps failing once it has, which must not count against the next check.
            bench.close();
            Finding::new(Verdict::Failed, error)
        });
        print(common, &json!(Finding { seconds: started.elapsed().as_secs_f32(), ..finding }), "")?;
    }
    Ok(())
}
