//! The command line.

use std::path::PathBuf;
use std::rc::Rc;

use clap::{Args, Parser, Subcommand, ValueEnum};
use motefield::effect::limits;
use motefield::gpu::{Backend, GpuOptions};
use motefield::math::{UVec2, uvec2};
use motefield::particles::Sim;
use motefield::shell::{Arcade, Mode, Overrides};
use motefield::time::Timing;
use motefield::{Display, Options};

use crate::games;

/// Games and benchmarks in which a million particles take part. With no command, it opens the menu.
#[derive(Debug, Parser)]
#[command(version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Play a game, or let a bot play it
    Play(Play),
    /// Watch a recorded run, or check that it replays
    Replay(Replay),
    /// List scores, or swap them with a friend
    #[command(subcommand)]
    Scores(Scores),
    /// Time a scene, one tick a frame
    Bench(Bench),
    /// List the graphics adapters, best first
    Adapters,
}

#[derive(Debug, Args)]
pub struct Play {
    #[arg(ignore_case = true)]
    pub game: Game,
    /// Motes in the storm, such as 250k or 4M; 0 is the classic game [default: 1M]
    #[arg(long, value_name = "N", value_parser = particle_count)]
    pub particles: Option<u32>,
    /// Decides everything but the input [default: random in a window, otherwise 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Let a bot play
    #[arg(long, ignore_case = true)]
    pub bot: Option<Bot>,
    /// Skip the title, and stop after this many ticks (60 a second) or when the run ends
    #[arg(long, value_name = "N", value_parser = count)]
    pub ticks: Option<u64>,
    /// Simulate only, with no window; with --sim cpu it needs no graphics adapter
    #[arg(long)]
    pub no_draw: bool,
    /// Save the last run's replay here
    #[arg(long, value_name = "FILE", value_parser = replay_path)]
    pub record: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Replay {
    pub file: PathBuf,
    /// Simulate it again without drawing, and compare
    #[arg(long)]
    pub check: bool,
}

#[derive(Debug, Subcommand)]
pub enum Scores {
    /// Show the best score of each name
    List {
        #[arg(ignore_case = true)]
        game: Game,
        /// Only this board
        #[arg(long, ignore_case = true)]
        mode: Option<Mode>,
    },
    /// Simulate a friend's replay, and add its score if that is real
    Import { file: PathBuf },
    /// Write your best run as a file for a friend
    Export {
        #[arg(ignore_case = true)]
        game: Game,
        #[arg(value_parser = replay_path)]
        file: PathBuf,
        /// From this board [default: storm, if there is a score there]
        #[arg(long, ignore_case = true)]
        mode: Option<Mode>,
        /// Somebody else's best run
        #[arg(long)]
        name: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Game {
    /// Dodge enemies and harvest a storm
    Swarm,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Bot {
    /// Does nothing
    Idle,
    /// Tries to survive and score
    Play,
}

#[derive(Debug, Args)]
pub struct Bench {
    #[arg(ignore_case = true, default_value = "particles")]
    pub scene: BenchScene,
    /// Particles in the scene
    #[arg(long, value_name = "N", value_parser = particle_count, default_value = "1M")]
    pub count: u32,
    /// Frames to time, after 10 to warm up
    #[arg(long, value_name = "N", value_parser = frame_count, default_value = "120")]
    pub frames: u64,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum BenchScene {
    /// Additive 2x2 particles under a pull and a drag
    Particles,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Graphics and output")]
pub struct Common {
    /// Use this graphics API, or fail
    #[arg(long, global = true, ignore_case = true)]
    pub backend: Option<Backend>,
    /// Use an adapter with this in its name, or fail
    #[arg(long, global = true, value_name = "NAME")]
    pub adapter: Option<String>,
    /// Where particles are simulated [default: auto]
    #[arg(long, global = true, ignore_case = true)]
    pub sim: Option<Sim>,
    /// The window's size in pixels [default: 1280x720]
    #[arg(long, global = true, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The world's resolution as a share of the window's, from 0.25 to 2
    #[arg(long, global = true, value_name = "SHARE", value_parser = |text: &str| number(text, 0.25, 2.0))]
    pub render_scale: Option<f32>,
    /// Make bright things glow [default: on a real GPU]
    #[arg(long, global = true, ignore_case = true)]
    pub bloom: Option<Switch>,
    /// Wait for the display
    #[arg(long, global = true, ignore_case = true, default_value = "on")]
    pub vsync: Switch,
    /// Frames a second to aim for; the game's speed is the same at any [default: the display's]
    #[arg(long, global = true, value_name = "N", value_parser = |text: &str| number(text, 1.0, 1_000.0))]
    pub fps: Option<f32>,
    /// When frames are drawn [default: display, or synced with --fps]
    #[arg(long, global = true, ignore_case = true)]
    pub timing: Option<Timing>,
    /// Where settings and scores are kept [default: the platform's folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Draw off-screen, one frame a tick, as fast as possible
    #[arg(long, global = true)]
    pub headless: bool,
    /// Save the last frame
    #[arg(long, global = true, value_name = "FILE.png", value_parser = screenshot_path)]
    pub screenshot: Option<PathBuf>,
    /// Print the result as one JSON value
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

impl Common {
    /// The arcade with the player's settings and scores.
    pub fn arcade(&self, particles: Option<u32>) -> Arcade {
        let data_dir = self.data_dir.clone().or_else(|| motefield::store::data_dir("motefield"));
        if data_dir.is_none() {
            log::warn!("there is no home folder, so nothing will be saved; --data-dir would work");
        }
        self.arcade_in(data_dir, particles)
    }

    /// An arcade that reads and writes nothing, so that a run is the same for everyone.
    pub fn bare_arcade(&self, particles: Option<u32>) -> Arcade {
        self.arcade_in(None, particles)
    }

    fn arcade_in(&self, data_dir: Option<PathBuf>, particles: Option<u32>) -> Arcade {
        let (sim, render_scale, bloom) =
            (self.sim, self.render_scale, self.bloom.map(|it| it == Switch::On));
        Arcade::new(
            games::all(),
            Default::default(),
            data_dir,
            Overrides { particles, sim, render_scale, bloom },
        )
    }

    pub fn gpu(&self) -> GpuOptions {
        GpuOptions { backend: self.backend, adapter: self.adapter.clone(), ..Default::default() }
    }

    pub fn options(&self, arcade: &Arcade) -> Options {
        Options {
            display: if self.headless { Display::Offscreen } else { Display::Window },
            size: self.size,
            preferences: arcade.preferences(),
            timing: self.timing.unwrap_or(if self.fps.is_some() {
                Timing::Synced
            } else {
                Timing::Display
            }),
            fps: self.fps.unwrap_or(60.0),
            vsync: self.vsync == Switch::On,
            gpu: self.gpu(),
            screenshot: self.screenshot.is_some(),
            ..Default::default()
        }
    }
}

impl Game {
    pub fn find_in(self, arcade: &Arcade) -> Rc<dyn motefield::shell::Game> {
        arcade.game(&name_of(self)).expect("every game on the command line is in the arcade")
    }
}

/// The name that the command line has for `value`.
pub fn name_of(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

/// Reads `1000000`, `1_000_000`, `250k` or `1.5M`.
fn count(text: &str) -> Result<u64, String> {
    let typed = text.trim().replace('_', "").to_lowercase();
    let (number, zeros) = match (typed.strip_suffix('k'), typed.strip_suffix('m')) {
        (Some(thousands), _) => (thousands, 3),
        (_, Some(millions)) => (millions, 6),
        _ => (typed.as_str(), 0),
    };
    let (whole, decimals) = number.trim_end().split_once('.').unwrap_or((number.trim_end(), ""));
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    // "250.000" is a quarter of a million in much of the world, so it must not be read as 250.
    let is_grouped = zeros == 0 && decimals.len() == 3;
    let decimals = decimals.trim_end_matches('0');
    if whole.is_empty()
        || !all_digits(whole)
        || !all_digits(decimals)
        || decimals.len() > zeros
        || is_grouped
    {
        return Err("write a whole number, such as 1000000, 1_000_000, 250k or 1.5M".to_owned());
    }
    format!("{whole}{decimals:0<zeros$}").parse().map_err(|_| "it is too large".to_owned())
}

fn particle_count(text: &str) -> Result<u32, String> {
    // Games add a few emitters of their own on top.
    let most = limits::PARTICLES / 2;
    let count = u32::try_from(count(text)?).ok().filter(|&count| count <= most);
    count.ok_or_else(|| format!("the most is {}M", most / 1_000_000))
}

fn frame_count(text: &str) -> Result<u64, String> {
    let frames = Some(count(text)?).filter(|frames| (1..=1_000_000_000).contains(frames));
    frames.ok_or_else(|| "it must be from 1 to 1000M".to_owned())
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=16_384).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some(uvec2(side(w)?, side(h)?)));
    size.ok_or_else(|| "write a width and a height from 1 to 16384, such as 1920x1080".to_owned())
}

fn number(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("write a number from {least} to {most}"))
}

fn screenshot_path(text: &str) -> Result<PathBuf, String> {
    let is_png = text.to_lowercase().ends_with(".png");
    if is_png { new_file(text) } else { Err("the name must end in .png".to_owned()) }
}

/// A slip in a name must not cost a file of another kind.
fn replay_path(text: &str) -> Result<PathBuf, String> {
    let path = new_file(text)?;
    let is_in_use = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
    match is_in_use && motefield::replay::Replay::load_header(&path).is_err() {
        true => {
            Err("it exists and is not a replay that this release can read, so it is left alone"
                .to_owned())
        }
        false => Ok(path),
    }
}

/// Checked now, so that a long run does not end in a file that cannot be saved.
fn new_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(missing) => Err(format!("there is no folder {}", missing.display())),
        None if path.exists() && !path.is_file() => Err("it is not an ordinary file".to_owned()),
        None => Ok(path),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in
            ["1500000", "1_500_000", "1500k", "1500K", "1.5M", " 1.50m ", "1.5 M", "1500000.0"]
        {
            assert_eq!(count(text), Ok(1_500_000), "{text}");
        }
    }

    #[test]
    fn unclear_counts_are_refused() {
        for text in [
            "",
            "k",
            "-1",
            "1.5",
            "1.0005k",
            "250.000",
            "1,5M",
            "1e6",
            "1MM",
            "99999999999999999999",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_need_two_sides_in_range() {
        assert_eq!(size("1920 X 1080"), Ok(uvec2(1920, 1080)));
        assert!(["1920", "0x5", "5x99999", "axb"].iter().all(|text| size(text).is_err()));
    }
}
