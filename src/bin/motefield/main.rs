//! The `motefield` program: the games and the benchmarks, built on the library's public API.

mod advice;
mod bench;
mod choices;
mod cli;
mod dump;
mod games;
mod html;
mod inspect;
mod lab;
mod output;
mod play;
mod replay;
mod scores;
mod values;
mod verify;
mod view;
mod workload;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::cli::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::parse();
    let filter = env_logger::Env::default().default_filter_or("motefield=warn");
    env_logger::Builder::from_env(filter)
        .format(|out, record| {
            writeln!(out, "{}: {}", record.level().as_str().to_lowercase(), record.args())
        })
        .init();
    let done = match &cli.command {
        None => play::menu(&cli.common),
        Some(Command::Play(args)) => play::play(args, &cli.common),
        Some(Command::Replay(args)) => replay::replay(args, &cli.common),
        Some(Command::Scores(command)) => scores::scores(command, &cli.common),
        Some(Command::Lab(args)) => lab::lab(args, &cli.common),
        Some(Command::View(args)) => view::view(args, &cli.common),
        Some(Command::Inspect(args)) => inspect::inspect(args, &cli.common),
        Some(Command::Bench(args)) => bench::bench(args, &cli.common),
        Some(Command::Verify(args)) => match verify::verify(args, &cli.common) {
            Ok(false) => return ExitCode::FAILURE,
            ended => ended.map(drop),
        },
        Some(Command::VerifyWorker(args)) => verify::work(args, &cli.common),
        Some(Command::Adapters) => output::list_adapters(&cli.common),
    };
    if let Err(error) = done {
        eprintln!("error: {}", advice::explain(&error, &cli.common));
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
