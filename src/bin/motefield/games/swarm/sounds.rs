//! Swarm's sounds. `assets/sounds/make.py` makes them.

use motefield::audio::Audio;
use motefield::prelude::*;

use super::ARENA;

/// A D minor pentatonic scale as pitches, to match the music.
const SCALE: [f32; 8] = [1.0, 1.189, 1.335, 1.498, 1.782, 2.0, 2.378, 2.67];

#[derive(Clone, Copy)]
pub enum Effect {
    Harvest,
    Sizzle,
    Front,
    Kill,
    Hit,
    Pickup,
    Level,
    Fading,
    Over,
}

#[derive(Clone)]
pub struct Sounds {
    pub music: Sound,
    effects: [Sound; 9],
}

macro_rules! embedded {
    ($($name:literal),+) => {
        [$(Sound::new(&include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds/swarm/", $name, ".ogg"))[..])),+]
    };
}

impl Default for Sounds {
    fn default() -> Self {
        let [music, effects @ ..] = embedded!(
            "music", "harvest", "sizzle", "front", "kill", "hit", "pickup", "level", "fading",
            "over"
        );
        Self { music, effects }
    }
}

impl Sounds {
    pub fn all(&self) -> impl Iterator<Item = &Sound> {
        self.effects.iter().chain([&self.music])
    }

    /// Plays an effect from the side of the arena that `at` is on.
    pub fn play(&self, audio: &mut Audio, effect: Effect, at: Vec2) {
        audio.play(&self.effects[effect as usize]).pan(pan(at));
    }

    /// A richer harvest chimes higher.
    pub fn chime(&self, audio: &mut Audio, points: u64, at: Vec2) {
        let note = SCALE[(points as usize / 2).min(SCALE.len() - 1)];
        audio.play(&self.effects[Effect::Harvest as usize]).pitch(note).pan(pan(at));
    }
}

fn pan(at: Vec2) -> f32 {
    0.6 * (at.x / ARENA.center().x - 1.0)
}
