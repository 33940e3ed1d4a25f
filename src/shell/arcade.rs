//! What the shell's scenes share, and the ways in.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::catalogue::{Catalogue, check_rankable};
use super::lobby::Lobby;
use super::names::shown_name;
use super::notice::Notice;
use super::page::PageScene;
use super::pages::{Calibrating, Home, Title, Viewer};
use super::recording::{Recording, RecordingState};
use super::run::Run;
use super::scores::{Scores, file_name};
use super::settings::{Settings, SettingsFile};
use super::{Board, Entry, Game, Imported, Mode, Preload, Task};
use crate::audio::Sound;
use crate::error::{Error, Result};
use crate::input::Bindings;
use crate::math::Rng;
use crate::particles::Sim;
use crate::platform;
use crate::render::LightQuality;
use crate::replay::{Playback, Replay};
use crate::scene::{Flow, Peril, Preferences, Scene, Tick};

/// Games, with their settings and score boards. Clones share everything.
#[derive(Clone)]
pub struct Arcade(Rc<Shared>);

/// Choices that win over the saved settings, and are not saved: a command line's flags.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// The particle count.
    pub particles: Option<u32>,
    /// Where particles are stepped.
    pub sim: Option<Sim>,
    /// The render scale.
    pub render_scale: Option<f32>,
    /// Whether there is bloom.
    pub bloom: Option<bool>,
    /// How finely light is worked out.
    pub light: Option<LightQuality>,
}

struct Shared {
    catalogue: Catalogue,
    bindings: Bindings,
    title: Cell<&'static str>,
    data_dir: Option<PathBuf>,
    sounds: Sounds,
    overrides: Cell<Overrides>,
    settings: RefCell<SettingsFile>,
    scores: RefCell<Scores>,
    seeds: RefCell<Option<Rng>>,
    notice: Notice,
    recording: RecordingState,
    /// What the latest replay that was watched came to.
    verdict: RefCell<Option<Result<u64>>>,
}

pub(super) struct Sounds {
    pub music: Sound,
    pub step: Sound,
    pub accept: Sound,
}

impl Arcade {
    /// An arcade for `games`, which keeps its files in `data_dir`. With none, it reads and writes
    /// nothing. There must be a game, and each must have a good [`id`](super::GameInfo::id).
    pub fn new(
        games: Vec<Rc<dyn Game>>,
        data_dir: Option<PathBuf>,
        overrides: Overrides,
    ) -> Result<Self> {
        let catalogue = Catalogue::new(games)?;
        if let Some(folder) = &data_dir {
            let boards =
                catalogue.games.iter().map(|game| folder.join("scores").join(game.info().id));
            let others = ["", "rescued", "unsaved"].map(|name| folder.join(name));
            boards.chain(others).for_each(|folder| platform::remove_drafts(&folder));
        }
        let (settings, problem) = data_dir
            .as_ref()
            .map(|dir| SettingsFile::open(dir.join("settings.toml")))
            .unwrap_or_default();
        let arcade = Self(Rc::new(Shared {
            bindings: catalogue.games.iter().fold(Bindings::default(), |all, game| game.bind(all)),
            catalogue,
            sounds: Sounds {
                music: Sound::new(&include_bytes!("../../assets/sounds/shell/music.ogg")[..]),
                step: Sound::new(&include_bytes!("../../assets/sounds/shell/move.ogg")[..]),
                accept: Sound::new(&include_bytes!("../../assets/sounds/shell/accept.ogg")[..]),
            },
            overrides: Cell::new(overrides),
            settings: RefCell::new(settings),
            scores: RefCell::new(Scores::new(data_dir.as_ref().map(|dir| dir.join("scores")))),
            title: Cell::new("Motefield"),
            data_dir,
            seeds: RefCell::default(),
            notice: Notice::default(),
            recording: RecordingState::default(),
            verdict: RefCell::default(),
        }));
        if let Some(problem) = problem {
            arcade.notice().warn(format_args!(
                "{problem}. The file is left alone, and the defaults are in use."
            ));
        }
        Ok(arcade)
    }

    /// The saved settings with the overrides on top, for [`Options`](crate::Options).
    pub fn preferences(&self) -> Preferences {
        let (settings, overrides) = (self.settings(), self.overrides());
        let mut bindings = self.0.bindings.clone();
        for action in self.0.bindings.actions() {
            let changed =
                settings.keys.iter().filter(|(name, _)| name.eq_ignore_ascii_case(action.name()));
            changed.for_each(|(_, keys)| bindings.set_keys(action, keys));
        }
        Preferences {
            sim: overrides.sim.unwrap_or(settings.sim),
            render_scale: overrides.render_scale.unwrap_or(settings.render_scale),
            bloom: overrides.bloom.or(settings.bloom),
            light: overrides.light.or(settings.light),
            fullscreen: settings.fullscreen,
            volumes: settings.volume,
            bindings,
            calm: settings.reduced_flashing,
            show_fps: settings.show_fps,
        }
    }

    /// The game or the tutorial with this id.
    pub fn game(&self, id: &str) -> Option<Rc<dyn Game>> {
        self.0.catalogue.find(id)
    }

    /// Names the menu of games, which is otherwise "Motefield".
    pub fn titled(self, title: &'static str) -> Self {
        self.0.title.set(title);
        self
    }

    /// Has the latest run saved to `path` if the program ends without [`finish`](Self::finish), which
    /// otherwise returns it.
    pub fn rescue_run_to(&self, path: PathBuf) {
        self.0.recording.copy_path.replace(Some(path));
    }

    /// A scene that loads, calibrates if that has never been done, and shows the menu of games.
    pub fn menu(&self) -> impl Scene + use<> {
        let arcade = self.clone();
        self.after_loading(move |cx| {
            // Its result would later be written over the choices in a file that has been mended.
            if arcade.settings().calibrated || arcade.0.settings.borrow().is_unreadable {
                arcade.go_home()
            } else {
                Calibrating::begin(&arcade, cx)
            }
        })
    }

    /// A scene that loads, and shows one game's title.
    pub fn title(&self, game: Rc<dyn Game>) -> impl Scene + use<> {
        let arcade = self.clone();
        self.after_loading(move |_| {
            let title = Title::new(Rc::clone(&game), "Quit");
            Flow::replace(move |cx| Lobby::new(cx, arcade, &*game, title)).faded()
        })
    }

    /// A run that starts at once, with the tick's seed. Only one that `is_played` by a person is ranked.
    pub fn run(&self, cx: &mut Tick, game: Rc<dyn Game>, is_played: bool) -> impl Scene + use<> {
        self.next_seed(cx);
        let particles = self.particles(&*game);
        Run::new(cx, self.clone(), game, particles, is_played)
    }

    /// A way to start a scene that shows `replay`, which must be given the replay's seed.
    pub fn viewer(
        &self,
        replay: Replay,
    ) -> Result<impl FnOnce(&mut Tick) -> Box<dyn Scene> + use<>> {
        let (arcade, playback) = (self.clone(), self.playback(replay)?);
        Ok(move |cx: &mut Tick| -> Box<dyn Scene> {
            let viewer = Viewer::new(playback(cx));
            Box::new(PageScene::new(cx, arcade, viewer))
        })
    }

    /// A way to start playing `replay` back, if its game is here with the same rules, files and
    /// simulation, and its particles would fit.
    pub fn playback(&self, replay: Replay) -> Result<impl FnOnce(&mut Tick) -> Playback + use<>> {
        let (game, particles) =
            (self.0.catalogue.player_of(&replay.header)?, replay.header.particles);
        crate::particles::Particles::check_room(particles)?;
        Ok(move |cx: &mut Tick| {
            Playback::new(cx, Rc::new(replay), move |cx| game.start(cx, particles))
        })
    }

    /// What the latest replay that was shown has come to, if it has failed or ended.
    pub fn verdict(&self) -> Option<Result<u64>> {
        self.0.verdict.borrow().clone()
    }

    /// One mode's scores.
    pub fn board(&self, game: &dyn Game, mode: Mode) -> Board {
        self.0.scores.borrow().board(&game.info(), mode, |run| check_rankable(game, run).is_ok())
    }

    /// The replay behind an entry.
    pub fn replay_of(&self, entry: &Entry) -> Result<Replay> {
        self.0.scores.borrow().replay(entry)
    }

    /// The name that new scores get.
    pub fn player_name(&self) -> String {
        shown_name(&self.settings().name)
    }

    /// Refuses a replay that could not go on a board even if its score is real.
    pub fn check_importable(&self, replay: &Replay) -> Result<()> {
        check_rankable(&*self.0.catalogue.player_of(&replay.header)?, &replay.header)
    }

    /// Puts a replay on its board if playing it back has shown that its score is real. A run that is
    /// there already keeps its name, unless it had none.
    pub fn import(&self, checked: &Playback) -> Result<Imported> {
        let mut replay = Replay::clone(checked.replay());
        self.check_importable(&replay)?;
        let unchecked = || Err(Error::Replay("it was not played to its end".to_owned()));
        replay.seal(checked.verdict().cloned().unwrap_or_else(unchecked)?);
        let (game, mut scores) =
            (self.0.catalogue.player_of(&replay.header)?.info(), self.scores());
        let known = scores.find(&game, &replay).map(|known| shown_name(&known.name));
        let (name, score) = (shown_name(&replay.header.name), replay.header.score);
        match known.filter(|known| *known == name || *known != shown_name("")) {
            Some(name) => Ok(Imported { name, score, is_new: false }),
            None => scores.add(&game, &replay).map(|()| Imported { name, score, is_new: true }),
        }
    }

    /// Returns the latest run, once the app has ended. Give it the app's last ticks and state hash, if
    /// it ended well, and a run that was cut short is stored with its final hash.
    pub fn finish(&self, last_state: Option<(u64, u64)>) -> Option<Replay> {
        self.recording().finish(last_state)
    }

    fn after_loading(&self, next: impl FnOnce(&mut Tick) -> Flow + 'static) -> Preload {
        let Sounds { music, step, accept } = self.sounds();
        let own = [music, step, accept].map(Task::from);
        Preload::new(
            own.into_iter().chain(self.games().iter().flat_map(|game| game.preload())),
            next,
        )
    }
}

/// For the shell's own scenes.
impl Arcade {
    pub(super) fn games(&self) -> &[Rc<dyn Game>] {
        &self.0.catalogue.games
    }

    pub(super) fn data_dir(&self) -> Option<&Path> {
        self.0.data_dir.as_deref()
    }

    pub(super) fn scores(&self) -> RefMut<'_, Scores> {
        self.0.scores.borrow_mut()
    }

    pub(super) fn recording(&self) -> Recording<'_> {
        Recording { arcade: self, state: &self.0.recording }
    }

    /// Has a panic that cannot unwind save the latest run, as no scene will then be asked to.
    pub(super) fn guard_against_aborts(&self) {
        let shared = Rc::downgrade(&self.0);
        platform::before_aborting(move || {
            shared.upgrade().into_iter().for_each(|it| Self(it).recording().rescue(Peril::Panic));
        });
    }

    pub(super) fn name(&self) -> &'static str {
        self.0.title.get()
    }

    pub(super) fn sounds(&self) -> &Sounds {
        &self.0.sounds
    }

    pub(super) fn notice(&self) -> &Notice {
        &self.0.notice
    }

    pub(super) fn go_home(&self) -> Flow {
        let (arcade, game) = (self.clone(), Rc::clone(&self.games()[0]));
        Flow::replace(move |cx| Lobby::new(cx, arcade, &*game, Home)).faded()
    }

    pub(super) fn settings(&self) -> Ref<'_, Settings> {
        Ref::map(self.0.settings.borrow(), |file| &file.current)
    }

    pub(super) fn overrides(&self) -> Overrides {
        self.0.overrides.get()
    }

    /// Changes, saves and applies the settings. A choice that the player makes should also clear its
    /// override.
    pub(super) fn change(&self, cx: &mut Tick, change: impl FnOnce(&mut Settings, &mut Overrides)) {
        let mut overrides = self.overrides();
        let saved =
            self.0.settings.borrow_mut().update(|settings| change(settings, &mut overrides));
        self.0.overrides.set(overrides);
        cx.host.preferences = self.preferences();
        if let Err(error) = saved {
            self.notice()
                .warn(format_args!("{error}. The settings will last only until you quit."));
        }
    }

    pub(super) fn particles(&self, game: &dyn Game) -> u32 {
        let (info, chosen) =
            (game.info(), self.overrides().particles.or(self.settings().particles));
        chosen.filter(|_| info.scales).unwrap_or(info.particles)
    }

    /// The first run has the app's seed, and the others follow from it.
    pub(super) fn next_seed(&self, cx: &Tick) -> u64 {
        let mut seeds = self.0.seeds.borrow_mut();
        let next = seeds.as_mut().map_or(cx.seed, |seeds| seeds.bits() >> 32);
        seeds.get_or_insert_with(|| Rng::new(cx.seed));
        next
    }

    /// Hands the player a replay's file, and says so.
    pub(super) fn download(&self, replay: &Replay) -> Flow {
        match platform::download(&file_name(replay), &replay.to_bytes()) {
            Ok(path) => self.notice().tell(format_args!("Saved {}", path.display())),
            Err(error) => self.notice().warn(format_args!("The replay cannot be saved: {error}")),
        }
        Flow::Continue
    }

    pub(super) fn set_verdict(&self, verdict: Result<u64>) {
        self.0.verdict.replace(Some(verdict));
    }
}
