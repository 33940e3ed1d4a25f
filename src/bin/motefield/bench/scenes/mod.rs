//! The workloads.

mod emitters;
mod particles;
mod sprites;
mod text;
mod tiles;

use std::fmt;

use clap::ValueEnum;
use motefield::math::uvec2;
use motefield::prelude::*;
use motefield::shell::Arcade;
use motefield::{Display, Pilot, Result, Summary, limits, run};

use self::emitters::emitters;
use self::particles::{Cloud, colorful, in_one_spot, spread_out, textured};
use self::sprites::Sprites;
use self::text::Labels;
use self::tiles::Tiles;
use crate::cli::name_of;

const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Workload {
    /// Additive 2x2 particles under a pull and a drag
    Particles,
    /// The same in 64 colours
    Colors,
    /// The same at 3840x2160, off-screen
    #[value(name = "4k")]
    Uhd,
    /// The same, all in one spot
    Spot,
    /// The same as alpha-blended 24x24 discs
    Textured,
    /// The same among 64 moving discs, half of which they bounce off
    Colliders,
    /// 100,000 particles, shared among this many effects
    Emitters,
    /// Alpha-blended 16x16 discs that the CPU moves and bounces
    Sprites,
    /// A square map of 16x16 tiles, under a moving camera
    Tiles,
    /// Moving labels, a tenth of which change each frame
    Text,
    /// The game, played by its bot
    Swarm,
    /// The game, played by its bot
    Starfall,
    /// The game, played by its bot
    Swing,
    /// The game, played by its bot
    Ledge,
}

impl Workload {
    pub fn usual_count(self) -> u32 {
        match self {
            Self::Textured => 20_000,
            Self::Emitters | Self::Text => 1_000,
            Self::Sprites => 100_000,
            Self::Starfall => 500_000,
            Self::Swing => 300_000,
            Self::Ledge => 200_000,
            _ => 1_000_000,
        }
    }

    pub fn most(self) -> u32 {
        match self {
            Self::Emitters => limits::EMITTERS,
            Self::Text => 1_000_000,
            Self::Sprites => 10_000_000,
            Self::Tiles => 16_000_000,
            _ => limits::PARTICLES / 2,
        }
    }

    pub fn usual_frames(self) -> u64 {
        match self {
            Self::Uhd | Self::Textured | Self::Sprites => 30,
            Self::Swarm | Self::Starfall | Self::Swing | Self::Ledge => 300,
            _ => 120,
        }
    }

    /// `arcade` has the games, with `count` particles.
    pub fn run(self, count: u32, options: Options, arcade: Arcade) -> Result<Summary> {
        let size = options.size;
        let options = Options { size: size.or(Some(SCREEN.size().as_uvec2())), ..options };
        let cloud =
            |options, emitter, discs| run(options, move |cx| Cloud::new(cx, emitter, discs));
        match self {
            Self::Particles => cloud(options, spread_out(count), 0),
            Self::Colors => cloud(options, colorful(count), 0),
            Self::Uhd => {
                // Most desktops would shrink such a window.
                let (size, display) = (size.or(Some(uvec2(3840, 2160))), Display::Offscreen);
                cloud(Options { size, display, ..options }, spread_out(count), 0)
            }
            Self::Spot => cloud(options, in_one_spot(count), 0),
            Self::Textured => cloud(options, textured(count), 0),
            Self::Colliders => cloud(options, spread_out(count), 64),
            Self::Emitters => run(options, move |cx| emitters(cx, count)),
            Self::Sprites => run(options, move |cx| Sprites::new(cx, count)),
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

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&name_of(*self))
    }
}
