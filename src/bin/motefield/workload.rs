//! The scenes that `bench` knows, and their sizes.

use std::fmt;

use clap::ValueEnum;
use motefield::limits;

use crate::values::name_of;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Workload {
    /// Additive 2x2 particles under a pull and a drag
    Particles,
    /// The same, with the pull and the drag written as a behaviour
    Behaviour,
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
    /// The same, giving light among 64 moving discs that cast shadows
    Lit,
    /// The same with a hundredth of this many slots alive
    Sparse,
    /// The same with trails that fade in half a second
    Trails,
    /// This many point lights on a floor, among those 64 discs
    Lights,
    /// A block of water that collapses in a closed tank
    Water,
    /// The same in sand
    Sand,
    /// Agents that chase a goal round walls, while a tenth as many shots a second hit them
    Crowd,
    /// 100,000 particles, shared among this many effects
    Emitters,
    /// Alpha-blended 16x16 discs that the CPU moves and bounces
    Sprites,
    /// Sorted sprites from eight sheets, each with a bar and every tenth with a label
    Mixed,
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
            Self::Mixed => 10_000,
            Self::Textured => 20_000,
            Self::Emitters | Self::Lights | Self::Text => 1_000,
            Self::Sparse => 10_000_000,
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
            Self::Lights | Self::Mixed | Self::Text => 1_000_000,
            Self::Sprites => 10_000_000,
            // More would be closer together than matter or agents can be.
            Self::Water | Self::Sand | Self::Crowd => 17_000_000,
            Self::Tiles => 16_000_000,
            _ => limits::CHOSEN_PARTICLES,
        }
    }

    pub fn usual_frames(self) -> u64 {
        match self {
            Self::Uhd | Self::Textured | Self::Sprites | Self::Mixed => 30,
            Self::Water
            | Self::Sand
            | Self::Crowd
            | Self::Swarm
            | Self::Starfall
            | Self::Swing
            | Self::Ledge => 300,
            _ => 120,
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&name_of(*self))
    }
}
