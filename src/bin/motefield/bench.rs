//! `motefield bench`: fixed workloads, through the same frame as the games.

use motefield::prelude::*;
use motefield::{Pilot, Result};
use serde_json::json;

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
        ..common.options(&common.bare_arcade(None))
    };
    let summary = match args.scene {
        BenchScene::Particles => motefield::run(options, move |cx| particles(cx, count))?,
        BenchScene::Sprites => motefield::run(options, move |cx| Sprites::new(cx, count))?,
    };
    let frames = summary.frames.count();
    let fields = json!({ "scene": scene, "count": count, "frames": frames });
    output::report(common, &summary, fields, format!("{count} {scene}, {frames} frames"))
}

/// A scene's default count, and its largest.
fn counts(scene: BenchScene) -> (u32, u32) {
    match scene {
        BenchScene::Particles => (1_000_000, u32::MAX),
        BenchScene::Sprites => (100_000, 10_000_000),
    }
}

/// This and [`Sprites`] are the workloads that other engines are compared on: see
/// `docs/performance.md`.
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

struct Sprites {
    disc: Image,
    /// Each one's position and velocity.
    bodies: Vec<(Vec2, Vec2)>,
}

impl Sprites {
    const SIDE: u32 = 16;
    /// Where their middles stay.
    const ROOM: Rect = Rect::new(Vec2::splat(8.0), vec2(1264.0, 704.0));

    fn new(cx: &mut Tick, count: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        let speeds = Rect::centered(Vec2::ZERO, Vec2::splat(240.0));
        let bodies = (0..count).map(|_| (rng.point_in(Self::ROOM), rng.point_in(speeds))).collect();
        Self { disc: Image::soft_disc(Self::SIDE, Color::rgb8(90, 170, 255)), bodies }
    }
}

impl Scene for Sprites {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        for (position, velocity) in &mut self.bodies {
            *position += *velocity * cx.dt;
            let is_out = position.cmplt(Self::ROOM.min) | position.cmpgt(Self::ROOM.max);
            *velocity = Vec2::select(is_out, -*velocity, *velocity);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &(position, _) in &self.bodies {
            canvas.sprite(&self.disc, position);
        }
    }
}
