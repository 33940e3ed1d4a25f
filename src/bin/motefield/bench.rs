//! `motefield bench`: fixed workloads, through the same frame as the games.

use motefield::prelude::*;
use motefield::{Pilot, Result};
use serde_json::json;

use crate::cli::{Bench, BenchScene, Common, name_of};
use crate::output;

const WARM_UP: u64 = 10;
const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

pub fn bench(args: &Bench, common: &Common) -> Result<()> {
    let (scene, count) = (name_of(args.scene), args.count);
    let options = Options {
        size: common.size.or(Some(SCREEN.size().as_uvec2())),
        pilot: Pilot::Idle,
        lockstep: true,
        warm_up: WARM_UP,
        ticks: Some(WARM_UP + args.frames),
        ..common.options(&common.bare_arcade(None))
    };
    let summary = match args.scene {
        BenchScene::Particles => motefield::run(options, move |cx| particles(cx, count))?,
    };
    let frames = summary.frames.count();
    let fields = json!({ "scene": scene, "count": count, "frames": frames });
    output::report(common, &summary, fields, format!("{scene}: {count} particles, {frames} frames"))
}

/// The workload that other engines are compared on: see `docs/performance.md`.
fn particles(cx: &mut Tick, count: u32) -> impl Scene + use<> {
    let emitter = cx.particles.add(Emitter {
        capacity: count,
        burst: count,
        source: Source { jitter: Vec2::splat(120.0), ..Source::new(SCREEN) },
        forces: vec![
            Force::Attractor { center: SCREEN.center(), strength: 60.0, reach: None },
            Force::Drag(0.1),
        ],
        look: Look::glow(Color::rgb8(24, 12, 4), 2.0),
        ..Default::default()
    });
    move |canvas: &mut Canvas| canvas.particles(emitter)
}
