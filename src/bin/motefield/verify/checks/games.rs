//! A short run of each game by its bot, against a stored hash and a stored frame.

use motefield::math::uvec2;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::shell::{Arcade, Overrides};
use motefield::{Harness, Pilot, Result, Summary};

use super::{Bench, Check, Finding};
use crate::games::{self, asset};
use crate::verify::compare::{Tolerance, compare};

/// A bullet stands out from its background by several times the worst.
const FRAME: Tolerance = Tolerance { worst: 32, mean: 1.5, edges_move: true };

/// A software adapter takes up to a tenth of a second over a game's tick, so it gets only this many.
const SOFTWARE_TICKS: u64 = 30;

struct Run {
    game: &'static str,
    checks: [&'static str; 2],
    ticks: u64,
    hash: u64,
    frame: &'static [u8],
}

macro_rules! run {
    ($game:literal, $ticks:literal, $hash:literal) => {
        Run {
            game: $game,
            checks: [concat!("exact: ", $game), concat!("picture: ", $game)],
            ticks: $ticks,
            hash: $hash,
            frame: asset!("verify/", $game, ".png"),
        }
    };
}

static RUNS: [Run; 4] = [
    run!("swarm", 200, 0xa5d9_6906_7699_40e4),
    run!("starfall", 420, 0x9e60_7cf9_ccfe_110f),
    run!("swing", 200, 0xc258_b8ba_8c28_c99c),
    run!("ledge", 200, 0x4d3e_5e77_0489_d265),
];

pub fn checks() -> impl Iterator<Item = Check> {
    let games = RUNS.iter().flat_map(|run| {
        [
            Check::new(run.checks[0], |bench| run.check_hash(bench)),
            Check::new(run.checks[1], |bench| run.check_frame(bench)),
        ]
    });
    games.chain([Check::computing("exact: losing the device", |bench| RUNS[0].check_loss(bench))])
}

impl Run {
    fn start<'a>(&self, bench: &'a mut Bench, sim: Sim) -> Result<&'a mut Harness> {
        let overrides = Overrides { particles: Some(20_000), ..Default::default() };
        let arcade = Arcade::new(games::all(None)?, None, overrides)?;
        let game = arcade.game(self.game).expect("it is one of the games");
        let options = Options {
            view: Options::default().view,
            size: Some(uvec2(640, 360)),
            seed: 1,
            pilot: Pilot::Bot,
            ticks: Some(self.ticks),
            ..bench.options(sim)
        };
        bench.start(options, move |cx| arcade.run(cx, game, false))
    }

    /// The CPU's run to the end, and the state that the GPU has to reach on the way there.
    fn on_cpu(&self, bench: &mut Bench) -> Result<(Summary, Summary)> {
        let is_software = bench.gpu()?.adapter().is_software();
        let harness = self.start(bench, Sim::Cpu)?;
        let goal = advance(harness, if is_software { SOFTWARE_TICKS } else { self.ticks })?;
        Ok((harness.run_out()?, goal))
    }

    fn check_hash(&self, bench: &mut Bench) -> Result<Finding> {
        let (mut end, goal) = self.on_cpu(bench)?;
        let mut finding = judge(&end, self.hash);
        if bench.gpu()?.adapter().has_compute {
            let reached = advance(self.start(bench, Sim::Gpu)?, goal.ticks)?;
            finding = finding.and(judge(&reached, goal.state_hash));
            end = if reached.ticks == end.ticks { reached } else { end };
        }
        bench.played = Some((self.game, end));
        Ok(finding)
    }

    fn check_frame(&self, bench: &mut Bench) -> Result<Finding> {
        if bench.played.as_ref().is_none_or(|(game, _)| *game != self.game) {
            self.check_hash(bench)?;
        }
        let frame = bench.played.take().and_then(|(_, summary)| summary.screenshot);
        compare(&Image::decode(self.frame)?, &frame.expect("the options ask for one"), FRAME)
    }

    fn check_loss(&self, bench: &mut Bench) -> Result<Finding> {
        // A driver may not make a new device while the old one is held.
        bench.simulation = None;
        let (_, goal) = self.on_cpu(bench)?;
        let harness = self.start(bench, Sim::Gpu)?;
        let before = advance(harness, goal.ticks / 2)?;
        harness.host().gpu.iter().for_each(|gpu| gpu.device().destroy());
        // The frame that finds the loss may have no tick.
        let mut reached = advance(harness, goal.ticks - before.ticks)?;
        if reached.ticks < goal.ticks {
            reached = advance(harness, 1)?;
        }
        Ok(judge(&reached, goal.state_hash))
    }
}

fn advance(harness: &mut Harness, ticks: u64) -> Result<Summary> {
    (0..ticks).try_for_each(|_| harness.tick())?;
    harness.summary()
}

fn judge(Summary { state_hash, sim, ticks, .. }: &Summary, right: u64) -> Finding {
    Finding::judged(
        *state_hash == right,
        format!("{state_hash:016x} on the {sim} after {ticks} ticks; {right:016x} is right"),
    )
}
