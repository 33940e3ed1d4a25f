//! `motefield play`.

use std::hash::{BuildHasher, RandomState};

use motefield::{Display, Options, Pilot, Result};
use serde_json::json;

use crate::cli::{Bot, Common, Game, Play, name_of};
use crate::games::swarm::{self, Swarm, Title};
use crate::output;

pub fn play(args: &Play, common: &Common) -> Result<()> {
    let Game::Swarm = args.game;
    let particles = args.particles.unwrap_or(swarm::DEFAULT_MOTES);
    let options = common.options("Swarm");
    let display = if args.no_draw { Display::Nothing } else { options.display };
    let pilot = match args.bot {
        None => Pilot::Player,
        Some(Bot::Idle) => Pilot::Idle,
        Some(Bot::Play) => Pilot::Bot,
    };
    let in_window = display == Display::Window;
    // Short enough to type back in, and for any JSON reader to hold exactly.
    let fresh_seed = || if in_window { RandomState::new().hash_one(()) >> 32 } else { 0 };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let options =
        Options { view: swarm::ARENA.size(), display, pilot, seed, ticks: args.ticks, ..options };

    let summary = if in_window && pilot == Pilot::Player && args.ticks.is_none() {
        motefield::run(options, move |cx| Title::new(cx, particles))?
    } else {
        motefield::run(options, move |cx| Swarm::new(cx, particles))?
    };

    let (game, status) = (name_of(args.game), summary.status);
    let state_hash = format!("{:016x}", summary.state_hash);
    let headline = format!(
        "{game}, seed {}, {particles} particles: {} after {} ticks, score {}, state {state_hash}",
        summary.seed, status.outcome, summary.ticks, status.score
    );
    let fields = json!({
        "game": game,
        "seed": summary.seed,
        "particles": particles,
        "ticks": summary.ticks,
        "score": status.score,
        "outcome": status.outcome.to_string(),
        "state_hash": state_hash,
    });
    output::report(common, &summary, fields, headline)
}
