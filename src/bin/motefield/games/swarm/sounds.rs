//! Swarm's sounds.

use motefield::audio::Audio;
use motefield::prelude::*;

use super::ARENA;

crate::games::sounds!("swarm": music, harvest, sizzle, front, kill, hit, pickup, level, fading, over);

/// A D minor pentatonic scale as pitches, to match the music.
const SCALE: [f32; 8] = [1.0, 1.189, 1.335, 1.498, 1.782, 2.0, 2.378, 2.67];

impl Sounds {
    /// A richer harvest chimes higher.
    pub fn chime(&self, audio: &mut Audio, points: u64, at: Vec2) {
        let note = SCALE[(points as usize / 2).min(SCALE.len() - 1)];
        audio.play(&self.harvest).pitch(note).at(at, ARENA);
    }
}
