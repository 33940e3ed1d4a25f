//! `motefield bench`: fixed workloads, through the same frame as the games.

mod emitters;
mod particles;
mod sprites;
mod tiles;

use motefield::prelude::*;
use motefield::{Pilot, Result};
use serde_json::json;

use self::emitters::emitters;
use self::particles::particles;
use self::sprites::Sprites;
use self::tiles::Tiles;
use crate::cli::{Bench, BenchScene, Cli, Common, name_of};
use crate::output;

const WARM_UP: u64 = 10;
const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

pub fn bench(args: &Bench, common: &Common) -> Result<()> {
    let (scene, (usual, most)) = (name_of(args.scene), counts(args.scene));
    let count = args.count.unwrap_or(usual);
    if count > most {
        Cli::refuse(format!("--count: the most {scene} is {most}"));
    }
    let options = Options {
        size: common.size.or(Some(SCREEN.size().as_uvec2())),
        pilot: Pilot::Idle,
        lockstep: true,
        warm_up: WARM_UP,
        ticks: Some(WARM_UP + args.frames),
        ..common.options(&common.bare_arcade(None)?)
    };
    let summary = match args.scene {
        BenchScene::Particles => motefield::run(options, move |cx| particles(cx, count))?,
        BenchScene::Emitters => motefield::run(options, move |cx| emitters(cx, count))?,
        BenchScene::Sprites => motefield::run(options, move |cx| Sprites::new(cx, count))?,
        BenchScene::Tiles => {
            let tiles = Tiles::new(count)?;
            motefield::run(options, |_| tiles)?
        }
    };
    let frames = summary.frames.count();
    let fields = json!({ "scene": scene, "count": count, "frames": frames });
    output::report(common, &summary, fields, format!("{count} {scene}, {frames} frames"))
}

/// A scene's default count, and its largest.
fn counts(scene: BenchScene) -> (u32, u32) {
    match scene {
        BenchScene::Particles => (1_000_000, u32::MAX),
        BenchScene::Emitters => (1_000, motefield::limits::EMITTERS),
        BenchScene::Sprites => (100_000, 10_000_000),
        BenchScene::Tiles => (1_000_000, 16_000_000),
    }
}
