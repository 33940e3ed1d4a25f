//! The command line that a game gets from [`play`](crate::play).

use std::ffi::OsString;
use std::fmt::Debug;
use std::path::PathBuf;

use glam::{UVec2, uvec2};
use lexopt::Arg::{Long, Short};

use super::Options;
use crate::error::{Error, Result};
use crate::gpu::{Backend, GpuOptions};
use crate::limits::SIDE;
use crate::particles::Sim;
use crate::render::LightQuality;
use crate::shell::{Arcade, Overrides};
use crate::time::Timing;

/// What `--help` prints.
pub const HELP: &str = "\
Options:
  --backend vulkan|metal|dx12|gl  use this graphics API, or fail
  --adapter NAME                  use an adapter with this in its name, or fail
  --sim auto|gpu|cpu              where particles are simulated
  --size WxH                      the window's size in pixels
  --render-scale SHARE            the world's resolution, from 0.25 to 2 times the window's
  --bloom on|off                  make bright things glow
  --light low|medium|high         how finely light is worked out
  --vsync on|off                  wait for the display
  --fps N                         frames a second to aim for
  --timing display|synced|timer   when frames are drawn
  --data-dir DIR                  where settings and scores are kept
  --help                          show this";

/// The options that any game can take. Each is `None` unless it was given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flags {
    /// `--backend`.
    pub backend: Option<Backend>,
    /// `--adapter`.
    pub adapter: Option<String>,
    /// `--sim`.
    pub sim: Option<Sim>,
    /// `--size`.
    pub size: Option<UVec2>,
    /// `--render-scale`.
    pub render_scale: Option<f32>,
    /// `--bloom`.
    pub bloom: Option<bool>,
    /// `--light`.
    pub light: Option<LightQuality>,
    /// `--vsync`.
    pub vsync: Option<bool>,
    /// `--fps`.
    pub fps: Option<f32>,
    /// `--timing`.
    pub timing: Option<Timing>,
    /// `--data-dir`.
    pub data_dir: Option<PathBuf>,
}

impl Flags {
    /// Reads a command line, without the program's name, and refuses anything unknown. Returns `None`
    /// if it asks for [help](HELP).
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Option<Self>> {
        let (mut parser, mut flags) = (lexopt::Parser::from_args(arguments), Self::default());
        let refuse = |cause: lexopt::Error| Error::Other(format!("{cause}\n{HELP}"));
        while let Some(argument) = parser.next().map_err(refuse)? {
            let name = match argument {
                Long("help") | Short('h') => return Ok(None),
                Long(name) if HELP.contains(&format!(" --{name} ")) => name.to_owned(),
                other => return Err(refuse(other.unexpected())),
            };
            let value = parser.value().map_err(refuse)?;
            flags.set(&name, value).map_err(|cause| Error::Other(format!("--{name}: {cause}")))?;
        }
        Ok(Some(flags))
    }

    fn set(&mut self, name: &str, value: OsString) -> Result<(), String> {
        #[derive(Clone, Copy, Debug, PartialEq)]
        enum Switch {
            On,
            Off,
        }
        use Backend::{Dx12, Gl, Metal, Vulkan};
        let text = &*value.to_string_lossy();
        let switch = || one_of(text, &[Switch::On, Switch::Off]).map(|it| it == Switch::On);
        match name {
            "backend" => self.backend = Some(one_of(text, &[Vulkan, Metal, Dx12, Gl])?),
            "adapter" => self.adapter = Some(text.to_owned()),
            "sim" => self.sim = Some(one_of(text, &[Sim::Auto, Sim::Gpu, Sim::Cpu])?),
            "size" => self.size = Some(size(text)?),
            "render-scale" => self.render_scale = Some(number(text, 0.25, 2.0)?),
            "bloom" => self.bloom = Some(switch()?),
            "light" => {
                self.light = Some(one_of(
                    text,
                    &[LightQuality::Low, LightQuality::Medium, LightQuality::High],
                )?)
            }
            "vsync" => self.vsync = Some(switch()?),
            "fps" => self.fps = Some(number(text, 1.0, 1_000.0)?),
            "timing" => {
                self.timing = Some(one_of(text, &[Timing::Display, Timing::Synced, Timing::Timer])?)
            }
            "data-dir" if text.is_empty() => return Err("name a folder".to_owned()),
            "data-dir" => self.data_dir = Some(value.into()),
            _ => return Err("there is no such option".to_owned()),
        }
        Ok(())
    }

    /// Those that win over saved settings.
    pub fn overrides(&self) -> Overrides {
        Overrides {
            particles: None,
            sim: self.sim,
            render_scale: self.render_scale,
            bloom: self.bloom,
            light: self.light,
        }
    }

    /// Those that choose an adapter.
    pub fn gpu(&self) -> GpuOptions {
        GpuOptions { backend: self.backend, adapter: self.adapter.clone(), ..Default::default() }
    }

    /// Options for running `arcade`, which was made with these [`overrides`](Self::overrides).
    pub fn options(&self, arcade: &Arcade) -> Options {
        let usual_timing = if self.fps.is_some() { Timing::Synced } else { Timing::Display };
        Options {
            size: self.size,
            preferences: arcade.preferences(),
            timing: self.timing.unwrap_or(usual_timing),
            fps: self.fps.unwrap_or(60.0),
            vsync: self.vsync.unwrap_or(true),
            gpu: self.gpu(),
            ..Default::default()
        }
    }
}

fn one_of<T: Copy + Debug>(text: &str, choices: &[T]) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(|it| format!("{it:?}").to_lowercase()).collect();
    let chosen = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
    chosen.map(|index| choices[index]).ok_or_else(|| format!("write one of {}", names.join(", ")))
}

/// Reads a size such as `1920x1080`, or says how to write one.
pub fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(uvec2(side(w)?, side(h)?)));
    size.ok_or_else(|| format!("write a width and a height from 1 to {SIDE}, such as 1920x1080"))
}

/// Reads a number in a range, or says what the range is.
pub fn number(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a number from {least} to {most}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_in_the_help_is_read() {
        let line = "--backend DX12 --adapter rtx --sim=cpu --size 640x480 --render-scale 1 --bloom off \
                    --light High --vsync On --fps 30 --timing timer --data-dir here";
        let flags = Flags::parse(line.split(' ')).unwrap().unwrap();
        assert!(!format!("{flags:?}").contains("None"), "{flags:?}");
        assert_eq!(
            (flags.backend, flags.bloom, flags.vsync),
            (Some(Backend::Dx12), Some(false), Some(true))
        );
        assert_eq!(line.matches("--").count() + 1, HELP.matches("--").count());
        assert_eq!(Flags::parse(["--sim", "cpu", "-h"]).unwrap(), None);
    }

    #[test]
    fn a_wrong_flag_or_value_is_named() {
        for (line, words) in [
            ("--headless", "invalid option '--headless'"),
            ("level.tmx", "unexpected argument"),
            ("--data-dir", "missing argument for option '--data-dir'"),
            ("--sim fast", "--sim: write one of auto, gpu, cpu"),
            ("--fps 0", "--fps: write a number from 1"),
        ] {
            let error = Flags::parse(line.split(' ')).unwrap_err();
            assert!(format!("{error:?}").contains(words), "{error:?}");
        }
    }

    #[test]
    fn sizes_need_two_sides_in_range() {
        assert_eq!(size("1920 X 1080"), Ok(uvec2(1920, 1080)));
        assert!(["1920", "0x5", "5x99999", "axb"].iter().all(|text| size(text).is_err()));
    }
}
