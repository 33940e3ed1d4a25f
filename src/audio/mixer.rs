//! Plays cues and music through kira.

use std::borrow::Cow;
use std::io::Cursor;
use std::time::Duration;

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
pub use kira::sound::static_sound::StaticSoundData as Samples;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

use super::{Cue, Sound, Volumes};
use crate::error::{Error, Result};

/// The share of its amplitude that music keeps during a pause.
const DUCKED: f32 = 0.35;
const CROSSFADE: Duration = Duration::from_millis(600);

pub fn decode(encoded: Cow<'static, [u8]>) -> Result<Samples> {
    Samples::from_cursor(Cursor::new(encoded)).map_err(|error| Error::Sound(error.to_string()))
}

#[cfg(not(target_family = "wasm"))]
type Output = super::output::Output;
/// A browser looks after its devices itself.
#[cfg(target_family = "wasm")]
type Output = kira::DefaultBackend;

pub struct Mixer<B: Backend = Output> {
    effects: TrackHandle,
    music: TrackHandle,
    playing: Option<(Sound, Option<StaticSoundHandle>)>,
    /// The amplitudes that the two tracks were last given.
    levels: [f32; 2],
    _manager: AudioManager<B>,
}

impl Mixer {
    /// A mixer on whichever audio device is the default, now or later.
    pub fn open(volumes: Volumes) -> Option<Self> {
        let mixer = Self::on(volumes);
        if mixer.is_none() {
            log::warn!("sound cannot be started, so the game is silent");
        }
        mixer
    }
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    fn on(volumes: Volumes) -> Option<Self> {
        // Many sounds at once are pressed down rather than clipped.
        let limiter = CompressorBuilder::new()
            .threshold(-9.0)
            .ratio(12.0)
            .attack_duration(Duration::from_millis(1));
        let main_track_builder = MainTrackBuilder::new().with_effect(limiter);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let mut manager = AudioManager::new(settings).ok()?;
        let levels = levels(volumes, false);
        let [effects, music] =
            levels.map(|level| manager.add_sub_track(TrackBuilder::new().volume(decibels(level))));
        Some(Self {
            effects: effects.ok()?,
            music: music.ok()?,
            playing: None,
            levels,
            _manager: manager,
        })
    }

    pub fn play(&mut self, cue: &Cue) -> Result<()> {
        let sound = cue.sound.samples()?.volume(decibels(cue.volume)).panning(cue.pan);
        // With every voice in use, one more sound would not be heard anyway.
        _ = self.effects.play(sound.playback_rate(f64::from(cue.pitch)));
        Ok(())
    }

    /// Keeps `music` looping, fading over from whatever was playing.
    pub fn update(
        &mut self,
        music: Option<&Sound>,
        volumes: Volumes,
        is_paused: bool,
    ) -> Result<()> {
        let levels = levels(volumes, is_paused);
        if levels != std::mem::replace(&mut self.levels, levels) {
            self.effects.set_volume(decibels(levels[0]), Tween::default());
            self.music.set_volume(decibels(levels[1]), over(Duration::from_millis(120)));
        }
        if music != self.playing.as_ref().map(|(sound, _)| sound) {
            if let Some((_, Some(mut old))) = self.playing.take() {
                old.stop(over(CROSSFADE));
            }
            if let Some(sound) = music {
                let looped = sound.samples()?.loop_region(..).fade_in_tween(over(CROSSFADE));
                self.playing = Some((sound.clone(), self.music.play(looped).ok()));
            }
        }
        Ok(())
    }
}

/// The amplitudes of effects and of music. Squaring makes a slider sound even.
fn levels(volumes: Volumes, is_paused: bool) -> [f32; 2] {
    let level = |slider: f32| if volumes.muted { 0.0 } else { slider * slider };
    [level(volumes.effects), level(volumes.music) * if is_paused { DUCKED } else { 1.0 }]
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;

    use super::*;
    use crate::audio::Audio;

    const RATE: u32 = 8_000;
    const FULL: Volumes = Volumes { music: 1.0, effects: 1.0, muted: false };

    /// A back end that hands over its samples instead of playing them.
    struct Tape(Option<Renderer>);

    impl Backend for Tape {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), RATE))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// A WAV file of a quarter second of one level.
    fn hum(level: f32) -> Sound {
        let data = ((level * 32_768.0) as i16).to_le_bytes().repeat(RATE as usize / 4);
        let words =
            |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let format = words(&[16, 0x0001_0001, RATE, 2 * RATE, 0x0010_0002]);
        let size = data.len() as u32;
        Sound::new(
            [
                b"RIFF",
                &words(&[36 + size])[..],
                b"WAVEfmt ",
                &format,
                b"data",
                &words(&[size]),
                &data,
            ]
            .concat(),
        )
    }

    /// The left and right levels after `seconds` more.
    fn after(mixer: &mut Mixer<Tape>, seconds: f32) -> [f32; 2] {
        let renderer = mixer._manager.backend_mut().0.as_mut().unwrap();
        let mut samples = vec![0.0; 2 * (seconds * RATE as f32) as usize];
        renderer.on_start_processing();
        renderer.process(&mut samples, 2);
        samples.last_chunk::<2>().unwrap().map(|level| (level * 1e3).round() / 1e3)
    }

    fn play(mixer: &mut Mixer<Tape>, level: f32, style: impl Fn(&mut Cue) -> &mut Cue) {
        let mut audio = Audio::default();
        let cue = style(audio.play(&hum(level)));
        cue.hold(&mut Default::default());
        mixer.play(cue).unwrap();
    }

    #[test]
    fn effects_add_up_and_end_as_their_cues_say() {
        let mixer = &mut Mixer::<Tape>::on(FULL).unwrap();
        play(mixer, 0.1, |cue| cue);
        play(mixer, 0.1, |cue| cue.volume(0.5).pitch(2.0));
        assert_eq!(
            [0.1, 0.1, 0.1].map(|seconds| after(mixer, seconds)),
            [[0.15; 2], [0.1; 2], [0.0; 2]]
        );
        play(mixer, 0.1, |cue| cue.pan(1.0));
        assert!(matches!(after(mixer, 0.1), [0.0, 0.1..=0.2]));
    }

    #[test]
    fn an_odd_cue_ends_and_spoils_no_later_sound() {
        let mixer = &mut Mixer::<Tape>::on(FULL).unwrap();
        for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0] {
            play(mixer, 0.1, |cue| cue.volume(odd));
            play(mixer, 0.1, |cue| cue.pitch(odd));
            play(mixer, 0.1, |cue| cue.pan(odd));
            assert_eq!(after(mixer, 5.0), [0.0; 2], "{odd}");
            play(mixer, 0.1, |cue| cue);
            assert_eq!(after(mixer, 0.1), [0.1; 2], "{odd}");
        }
    }

    #[test]
    fn music_loops_ducks_mutes_and_fades_over() {
        let mixer = &mut Mixer::<Tape>::on(FULL).unwrap();
        let (calm, loud) = (hum(0.1), hum(0.2));
        for (music, volumes, is_paused, expected) in [
            (Some(&calm), FULL, false, 0.1),
            (Some(&calm), FULL, true, 0.035),
            (Some(&calm), Volumes { music: 0.5, ..FULL }, false, 0.025),
            (Some(&calm), Volumes { muted: true, ..FULL }, false, 0.0),
            (Some(&loud), FULL, false, 0.2),
            (None, FULL, false, 0.0),
        ] {
            mixer.update(music, volumes, is_paused).unwrap();
            assert_eq!(after(mixer, 1.1), [expected; 2]);
        }
    }

    #[test]
    fn a_pile_of_sounds_does_not_clip_and_a_bad_one_is_an_error() {
        let mixer = &mut Mixer::<Tape>::on(FULL).unwrap();
        (0..300).for_each(|_| play(mixer, 0.3, |cue| cue));
        assert!((0.3..0.9).contains(&after(mixer, 0.1)[0]));
        assert!(mixer.play(Audio::default().play(&Sound::new(&b"not a sound"[..]))).is_err());
    }
}
