//! The workloads.

mod crowd;
mod dam_break;
mod emitters;
mod light;
mod mixed;
mod particles;
mod sprites;
mod text;
mod tiles;

use motefield::effect::MatterKind;
use motefield::math::uvec2;
use motefield::prelude::*;
use motefield::shell::Arcade;
use motefield::{Display, Pilot, Result, Summary, run};

use self::crowd::Siege;
use self::dam_break::dam_break;
use self::emitters::emitters;
use self::mixed::Mixed;
use self::particles::{
    Cloud, colorful, in_one_spot, programmed, sparse, spread_out, textured, trailed,
};
use self::sprites::Sprites;
use self::text::Labels;
use self::tiles::Tiles;
use crate::workload::Workload;

const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

impl Workload {
    /// `arcade` has the games, with `count` particles.
    pub fn run(self, count: u32, options: Options, arcade: Arcade) -> Result<Summary> {
        let size = options.size;
        let options = Options { size: size.or(Some(SCREEN.size().as_uvec2())), ..options };
        let cloud =
            |options, emitter, discs| run(options, move |cx| Cloud::new(cx, emitter, discs));
        match self {
            Self::Particles => cloud(options, spread_out(count), 0),
            Self::Behaviour => cloud(options, programmed(count)?, 0),
            Self::Colors => cloud(options, colorful(count), 0),
            Self::Uhd => {
                // Most desktops would shrink such a window.
                let (size, display) = (size.or(Some(uvec2(3840, 2160))), Display::Offscreen);
                cloud(Options { size, display, ..options }, spread_out(count), 0)
            }
            Self::Spot => cloud(options, in_one_spot(count), 0),
            Self::Textured => cloud(options, textured(count), 0),
            Self::Colliders => cloud(options, spread_out(count), 64),
            Self::Lit => run(options, move |cx| light::lit(cx, count)),
            Self::Lights => run(options, move |cx| light::lights(cx, count)),
            Self::Sparse => cloud(options, sparse(count), 0),
            Self::Trails => cloud(options, trailed(count), 0),
            Self::Water => cloud(options, dam_break(MatterKind::Water, count), 0),
            Self::Sand => cloud(options, dam_break(MatterKind::Sand, count), 0),
            Self::Crowd => run(options, move |cx| Siege::new(cx.particles, count)),
            Self::Emitters => run(options, move |cx| emitters(cx, count)),
            Self::Sprites => run(options, move |cx| Sprites::new(cx, count)),
            Self::Mixed => run(options, move |cx| Mixed::new(cx, count)),
            Self::Tiles => Tiles::new(count).and_then(|tiles| run(options, |_| tiles)),
            Self::Text => run(options, move |cx| Labels::new(cx, count)),
            Self::Swarm | Self::Starfall | Self::Swing | Self::Ledge => {
                let game = arcade.game(&self.to_string()).expect("it is one of the games");
                run(Options { pilot: Pilot::Bot, seed: 2, ..options }, move |cx| {
                    arcade.run(cx, game, false)
                })
            }
        }
    }
}
