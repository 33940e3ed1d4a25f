//! The command line.

use std::path::PathBuf;
use std::rc::Rc;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use motefield::asset::{Asset, Atlas, Grid};
use motefield::flags::{Flags, number, size};
use motefield::gpu::{Backend, GpuOptions};
use motefield::math::UVec2;
use motefield::particles::Sim;
use motefield::render::LightQuality;
use motefield::shell::{Arcade, Mode, Overrides};
use motefield::time::Timing;
use motefield::{Display, Error, Options, Result};

use crate::choices::{BACKENDS, LIGHTS, MODES, SIMS, TIMINGS, one_of, word_for};
use crate::games;
use crate::values::{
    count, dump_path, frame_count, name_of, particle_count, replay_path, screenshot_path,
    trace_path,
};
use crate::workload::Workload;

/// Games and benchmarks in which a million particles take part. With no command, it opens the menu.
#[derive(Debug, Parser)]
#[command(version, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

impl Cli {
    /// Ends the program as any other wrong usage does.
    pub fn refuse(cause: String) -> ! {
        Self::command().error(ErrorKind::ArgumentConflict, cause).exit()
    }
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
    /// Edit a particle effect while it runs
    Lab(Lab),
    /// Show an image, an atlas, a Tiled map or an effect
    View(View),
    /// Describe an image, an atlas, a Tiled map or an effect, and write out its frames
    Inspect(Inspect),
    /// Time a scene, or the whole suite, one tick a frame
    Bench(Bench),
    /// Check that each adapter computes and draws what it should
    Verify(Verify),
    #[command(hide = true)]
    VerifyWorker(Worker),
    /// List the graphics adapters, best first
    Adapters,
}

#[derive(Debug, Args)]
pub struct Play {
    #[arg(ignore_case = true)]
    pub game: Game,
    /// How many particles, such as 250k or 4M; with 0, Swarm is the classic game [default: the game's own]
    #[arg(long, value_name = "N", value_parser = particle_count)]
    pub particles: Option<u32>,
    /// Decides everything but the input [default: random in a window, otherwise 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play its tutorial
    #[arg(long)]
    pub tutorial: bool,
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

#[derive(Debug, Args)]
pub struct Verify {
    /// Write DIR/index.html, with every picture, to attach to a bug report
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    /// Run only the checks with one of these in their name
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    pub only: Vec<String>,
    /// How long one check may take before the driver counts as hung
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = |text: &str| number(text, 1.0, 86_400.0))]
    pub timeout: f32,
    /// Use the WGSL files in this folder in place of the built-in ones, to narrow a fault down
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

/// With no checks, it lists the adapters.
#[derive(Debug, Args)]
pub struct Worker {
    pub checks: Vec<String>,
    #[arg(long, default_value = "0")]
    pub skip: usize,
    #[arg(long)]
    pub shaders: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Lab {
    /// An effect file, a .plist or .pex to import, a new .toml, or the name of a preset
    #[arg(default_value = "galaxy")]
    pub effect: PathBuf,
    /// Close after this many ticks (60 a second)
    #[arg(long, value_name = "N", value_parser = count)]
    pub ticks: Option<u64>,
}

#[derive(Debug, Args)]
pub struct View {
    #[command(flatten)]
    pub subject: Subject,
    /// Close after this many ticks (60 a second)
    #[arg(long, value_name = "N", value_parser = count)]
    pub ticks: Option<u64>,
    /// Write an effect's live particles at the end, as emitter,id,tag,x,y,vx,vy
    #[arg(long, value_name = "FILE.csv", value_parser = dump_path)]
    pub dump: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Inspect {
    #[command(flatten)]
    pub subject: Subject,
    /// Write each frame, upright and untrimmed, as DIR/<index>.png
    #[arg(long, value_name = "DIR")]
    pub extract: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct Subject {
    pub file: PathBuf,
    /// Take an image as an atlas of cells of this size
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub grid: Option<UVec2>,
}

impl Subject {
    pub fn open(&self) -> Result<Asset> {
        match (Asset::load(&self.file)?, self.grid) {
            (asset, None) => Ok(asset),
            (Asset::Image(image), Some(cell)) => Atlas::from_grid(&image, Grid::new(cell))
                .map(Asset::Atlas)
                .map_err(|error| Error::file(&self.file, format_args!("--grid: {error}"))),
            _ => Err(Error::file(&self.file, "--grid is for an image, which this is not")),
        }
    }
}

#[derive(Debug, Subcommand)]
pub enum Scores {
    /// Show the best score of each name
    List {
        #[arg(ignore_case = true)]
        game: Game,
        /// Only this board
        #[arg(long, ignore_case = true, value_parser = one_of(MODES))]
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
        /// From this board [default: standard, if there is a score there]
        #[arg(long, ignore_case = true, value_parser = one_of(MODES))]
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
    /// Shoot through a sky full of bullets
    Starfall,
    /// Swing a hamster through a forest, with one button
    Swing,
    /// Run and jump through three levels of weather
    Ledge,
    /// Play with water, oil, lava and sand
    Pour,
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
    /// With none, the whole suite
    #[arg(ignore_case = true)]
    pub scene: Option<Workload>,
    /// Particles, or whatever else the scene is of [default: the scene's own]
    #[arg(long, value_name = "N", value_parser = particle_count, requires = "scene")]
    pub count: Option<u32>,
    /// Frames to time, after 10 to warm up [default: the scene's own]
    #[arg(long, value_name = "N", value_parser = frame_count)]
    pub frames: Option<u64>,
    /// Also find the largest count that holds this frame rate [default: 60]
    #[arg(long, value_name = "FPS", num_args = 0..=1, require_equals = true, default_missing_value = "60", value_parser = |text: &str| number(text, 1.0, 1_000.0))]
    pub hold: Option<f32>,
    /// Compare with what --json printed earlier
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Write every frame's stages as a trace for ui.perfetto.dev
    #[arg(long, value_name = "FILE", value_parser = trace_path)]
    pub trace: Option<PathBuf>,
    /// Write the scene's live particles at the end, as emitter,id,tag,x,y,vx,vy
    #[arg(long, value_name = "FILE.csv", value_parser = dump_path)]
    pub dump: Option<PathBuf>,
    /// Also time other counts, and write DIR/index.html with plots
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Graphics and output")]
pub struct Common {
    /// Use this graphics API, or fail
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(BACKENDS))]
    pub backend: Option<Backend>,
    /// Use an adapter with this in its name, or fail
    #[arg(long, global = true, value_name = "NAME")]
    pub adapter: Option<String>,
    /// Where particles are simulated [default: auto]
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(SIMS))]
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
    /// How finely light is worked out [default: medium on a real GPU, and otherwise low]
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(LIGHTS))]
    pub light: Option<LightQuality>,
    /// Wait for the display
    #[arg(long, global = true, ignore_case = true, default_value = "on")]
    pub vsync: Switch,
    /// Frames a second to aim for; the game's speed is the same at any [default: the display's]
    #[arg(long, global = true, value_name = "N", value_parser = |text: &str| number(text, 1.0, 1_000.0))]
    pub fps: Option<f32>,
    /// When frames are drawn [default: display, or synced with --fps]
    #[arg(long, global = true, ignore_case = true, value_parser = one_of(TIMINGS))]
    pub timing: Option<Timing>,
    /// Where settings and scores are kept [default: the platform's folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// A Tiled map of your own for Ledge to play; it is reloaded when it is saved
    #[arg(long, global = true, value_name = "FILE.tmx")]
    pub level: Option<PathBuf>,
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
    pub fn data_folder(&self) -> Option<PathBuf> {
        self.data_dir.clone().or_else(|| motefield::store::data_dir("motefield"))
    }

    /// The arcade with the player's settings and scores.
    pub fn arcade(&self, particles: Option<u32>) -> Result<Arcade> {
        let data_dir = self.data_folder();
        if data_dir.is_none() {
            log::warn!("there is no home folder, so nothing will be saved; --data-dir would work");
        }
        self.arcade_in(data_dir, particles)
    }

    /// An arcade that reads and writes nothing, so that a run is the same for everyone.
    pub fn bare_arcade(&self, particles: Option<u32>) -> Result<Arcade> {
        self.arcade_in(None, particles)
    }

    fn arcade_in(&self, data_dir: Option<PathBuf>, particles: Option<u32>) -> Result<Arcade> {
        let overrides = Overrides { particles, ..self.for_any_game().overrides() };
        Arcade::new(games::all(self.level.as_deref())?, data_dir, overrides)
    }

    fn for_any_game(&self) -> Flags {
        Flags {
            backend: self.backend,
            adapter: self.adapter.clone(),
            sim: self.sim,
            size: self.size,
            render_scale: self.render_scale,
            bloom: self.bloom.map(|it| it == Switch::On),
            light: self.light,
            vsync: Some(self.vsync == Switch::On),
            fps: self.fps,
            timing: self.timing,
            data_dir: self.data_dir.clone(),
        }
    }

    /// The flags that give another process the same graphics and levels.
    pub fn flags(&self) -> Vec<String> {
        let flags = [
            ("backend", self.backend.map(word_for)),
            ("adapter", self.adapter.clone()),
            ("sim", self.sim.map(word_for)),
            ("size", self.size.map(|size| format!("{}x{}", size.x, size.y))),
            ("render-scale", self.render_scale.map(|scale| scale.to_string())),
            ("bloom", self.bloom.map(name_of)),
            ("light", self.light.map(word_for)),
            ("level", self.level.as_ref().map(|path| path.display().to_string())),
        ];
        let given =
            flags.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
        given.chain(self.headless.then(|| "--headless".to_owned())).collect()
    }

    pub fn gpu(&self) -> GpuOptions {
        self.for_any_game().gpu()
    }

    pub fn options(&self, arcade: &Arcade) -> Options {
        Options {
            display: if self.headless { Display::Offscreen } else { Display::Window },
            screenshot: self.screenshot.is_some(),
            ..self.for_any_game().options(arcade)
        }
    }
}

impl Game {
    pub fn find_in(self, arcade: &Arcade) -> Rc<dyn motefield::shell::Game> {
        arcade.game(&name_of(self)).expect("every game on the command line is in the arcade")
    }
}
