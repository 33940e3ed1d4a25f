//! Sound effects and music.
//!
//! A scene can ask for sound but learn nothing back, so a game runs the same with no audio device.

#[cfg(feature = "sound")]
mod mixer;
#[cfg(all(feature = "sound", not(target_family = "wasm")))]
mod output;
#[cfg(not(feature = "sound"))]
mod silence;
mod sound;

pub(crate) use mixer::Mixer;
use serde::{Deserialize, Serialize};
#[cfg(not(feature = "sound"))]
use silence as mixer;
pub use sound::Sound;

use crate::hold::Call;
use crate::math::{Rect, Vec2};
use crate::warnings::Warnings;

/// The sound effects that a tick has asked for.
#[derive(Debug, Default)]
pub struct Audio {
    pub(crate) cues: Vec<Cue>,
}

impl Audio {
    /// Plays a sound once.
    pub fn play(&mut self, sound: &Sound) -> &mut Cue {
        self.cues.push_mut(Cue { sound: sound.clone(), volume: 1.0, pitch: 1.0, pan: 0.0 })
    }
}

/// How one sound is played.
#[derive(Debug)]
#[cfg_attr(not(feature = "sound"), allow(dead_code))]
pub struct Cue {
    sound: Sound,
    volume: f32,
    pitch: f32,
    pan: f32,
}

impl Cue {
    /// Scales its amplitude, by up to 16.
    pub fn volume(&mut self, volume: f32) -> &mut Self {
        self.volume = volume;
        self
    }

    /// Scales its speed: 2 is an octave up. It is held from 1/16 to 16.
    pub fn pitch(&mut self, pitch: f32) -> &mut Self {
        self.pitch = pitch;
        self
    }

    /// Places it from -1 on the left to 1 on the right.
    pub fn pan(&mut self, pan: f32) -> &mut Self {
        self.pan = pan;
        self
    }

    /// Places it towards the side of `stage` that `position` is on.
    pub fn at(&mut self, position: Vec2, stage: Rect) -> &mut Self {
        self.pan(1.2 * (stage.clamp(position).x - stage.center().x) / stage.size().x)
    }

    /// One NaN would silence the mixer for good, as its limiter never forgets it.
    pub(crate) fn hold(&mut self, warnings: &mut Warnings) {
        let call = &mut Call::new("Audio::play", warnings);
        self.volume = call.number("the volume", self.volume, 0.0..=16.0).unwrap_or(0.0);
        self.pitch = call.number("the pitch", self.pitch, 1.0 / 16.0..=16.0).unwrap_or(1.0);
        self.pan = call.number("the pan", self.pan, -1.0..=1.0).unwrap_or(0.0);
    }
}

/// The player's volumes, each from 0 to 1 as a slider shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    /// The music's.
    pub music: f32,
    /// The sound effects'.
    pub effects: f32,
    /// Silences both, and leaves their volumes as they are.
    pub muted: bool,
}

impl Volumes {
    pub(crate) fn hold(&mut self, warnings: &mut Warnings) {
        let call = &mut Call::new("Preferences::volumes", warnings);
        for volume in [&mut self.music, &mut self.effects] {
            *volume = call.number("a volume", *volume, 0.0..=1.0).unwrap_or(0.0);
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 0.7, effects: 0.8, muted: false }
    }
}
