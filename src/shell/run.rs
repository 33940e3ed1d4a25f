//! A game being played and recorded.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::calibration::Preset;
use super::catalogue::is_ranked_count;
use super::page::open;
use super::pages::{Ending, Pause};
use super::{Arcade, Game, theme};
use crate::input::{Action, Event, Input};
use crate::math::{Rect, StateHasher, Vec2, vec2};
use crate::particles::{Particles, Versions};
use crate::render::Canvas;
use crate::replay::{Header, Recorder};
use crate::scene::{Flow, Host, Outcome, Peril, Rerun, Scene, Staging, Status, Tick};
use crate::time::{Animation, Timer};

/// Time to see the end happen, and for a click that was meant for the game to pass.
const RESULT_DELAY: f32 = 1.1;
/// A run under this share of full speed is slow.
const SLOW: f32 = 0.92;
const RELOAD_TICKS: u32 = 15;
const PAUSE_BUTTON: Rect = Rect::new(vec2(14.0, 642.0), vec2(64.0, 64.0));

/// What a run shares with its pause and its result.
pub struct Controls {
    pub game: Rc<dyn Game>,
    pub particles: u32,
    /// Whether it has fallen below full speed.
    pub is_slow: Cell<bool>,
    /// What it should do when it is next on top.
    order: Cell<Option<Order>>,
    /// Ticks since the game's files were looked at.
    since_reload: Cell<u32>,
    /// The run's, for the pages over it.
    versions: RefCell<Versions>,
}

impl Controls {
    /// Closes the page that calls this, and has the run obey.
    pub fn give(&self, order: Order) -> Flow {
        self.order.set(Some(order));
        Flow::pop()
    }

    /// The new run is in the same mode, with the count that the settings have now.
    pub fn restart(&self, arcade: &Arcade) -> Flow {
        let particles = if self.particles == 0 { 0 } else { arcade.particles(&*self.game) };
        match Particles::check_room(particles) {
            Ok(()) => self.give(Order::Restart { particles }),
            Err(error) => arcade.notice().refuse(error),
        }
    }

    /// Call this on each tick. If the game's files or behaviours have changed, the run should start again, and that
    /// ends its recording. If they cannot be read, it goes on as it was.
    pub fn reload(&self, arcade: &Arcade) -> Option<Order> {
        self.since_reload.set((self.since_reload.get() + 1) % RELOAD_TICKS);
        let reloaded = (self.since_reload.get() == 0).then(|| self.game.reload())?;
        let has_changed = reloaded.inspect_err(|error| arcade.notice().warn(error)).ok()?;
        (has_changed || self.versions.borrow().is_stale()).then(|| {
            arcade.notice().tell("Reloaded.");
            Order::Restart { particles: self.particles }
        })
    }

    /// A label for [`lighten`](Self::lighten), if the run has been slow and there is a way down.
    pub fn offer(&self, host: &Host) -> Option<String> {
        let (now, lighter) = (self.preset(host), self.lighter(host)?);
        Some(match lighter {
            _ if lighter.particles != now.particles => {
                format!("Restart with {} particles", theme::short(lighter.particles))
            }
            _ if lighter.bloom != now.bloom => "Restart without bloom".to_owned(),
            _ => format!("Restart at {:.0}% resolution", lighter.render_scale * 100.0),
        })
    }

    pub fn lighten(&self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        if let Some(lighter) = self.lighter(cx.host) {
            arcade.change(cx, |settings, overrides| lighter.adopt(settings, overrides));
        }
        self.restart(arcade)
    }

    fn preset(&self, host: &Host) -> Preset {
        Preset::in_use(host, if self.game.info().scales { self.particles } else { 0 })
    }

    fn lighter(&self, host: &Host) -> Option<Preset> {
        self.preset(host).lighter().filter(|_| self.is_slow.get())
    }
}

#[derive(Clone, Copy)]
pub enum Order {
    Restart {
        particles: u32,
    },
    /// Stop here, and show the result.
    End,
    Leave,
}

pub struct Run {
    arcade: Arcade,
    recorder: Recorder,
    controls: Rc<Controls>,
    is_played: bool,
    until_result: Timer,
    is_touched: bool,
    /// Whether the pause or the result is over it.
    is_covered: bool,
    /// How the game stood on its last recorded tick. It may go on changing behind the result.
    ending: Option<(Status, Details)>,
}

type Details = Vec<(&'static str, String)>;

impl Drop for Run {
    /// The app may end in mid-run, with nobody to call [`Arcade::finish`].
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.arcade.recording().keep();
        }
    }
}

impl Run {
    pub fn new(
        cx: &mut Tick,
        arcade: Arcade,
        game: Rc<dyn Game>,
        particles: u32,
        is_played: bool,
    ) -> Self {
        let info = game.info();
        log::debug!("starting {} with seed {}", info.id, cx.seed);
        let header = Header {
            game: info.id.to_owned(),
            rules: info.rules,
            particles,
            ranked: is_played && game.is_ranked() && is_ranked_count(&*game, particles),
            assets: game.assets(),
            ..Header::default()
        };
        let own = Rc::clone(&game);
        let (recorder, replay) = Recorder::new(cx, header, move |cx| own.start(cx, particles));
        arcade.recording().begin(replay);
        arcade.guard_against_aborts();
        let controls = Rc::new(Controls {
            game,
            particles,
            is_slow: Cell::new(false),
            order: Cell::new(None),
            since_reload: Cell::new(0),
            versions: RefCell::default(),
        });
        let until_result = Timer::once(RESULT_DELAY);
        Self {
            arcade,
            recorder,
            controls,
            is_played,
            until_result,
            is_touched: false,
            is_covered: false,
            ending: None,
        }
    }

    /// Opens a new run over the current scene, or says why there is no room for it.
    pub fn begin(cx: &Tick, arcade: &Arcade, game: &Rc<dyn Game>, particles: u32) -> Flow {
        if let Err(error) = Particles::check_room(particles) {
            return arcade.notice().refuse(error);
        }
        let (seed, arcade, game) = (arcade.next_seed(cx), arcade.clone(), Rc::clone(game));
        Flow::push(move |cx| Self::new(cx, arcade, game, particles, true)).seeded(seed).faded()
    }

    fn obey(&self, order: Order, cx: &Tick) -> Flow {
        self.arcade.recording().file();
        let particles = match order {
            Order::Restart { particles } => particles,
            Order::End => return self.show_result(),
            Order::Leave => return Flow::pop().faded(),
        };
        let (arcade, game, is_played) =
            (self.arcade.clone(), Rc::clone(&self.controls.game), self.is_played);
        let seed = arcade.next_seed(cx);
        Flow::replace(move |cx| Self::new(cx, arcade, game, particles, is_played))
            .seeded(seed)
            .faded()
    }

    fn show_result(&self) -> Flow {
        let (status, details) = self.ending.clone().unwrap_or_else(|| self.standing());
        open(&self.arcade, Ending::new(Rc::clone(&self.controls), status, details))
    }

    fn standing(&self) -> (Status, Details) {
        (self.recorder.game().status(), self.recorder.game().details())
    }

    /// The replay is not borrowed while the game ticks, so that a panic there can save it.
    fn record_tick(&mut self, cx: &mut Tick) {
        let (recording, recorder) = (self.arcade.recording(), &mut self.recorder);
        let input = recording.with_replay(|replay| recorder.write_input(cx, replay));
        recorder.play(input, cx);
        let (has_ended, has_hash) = recording.with_replay(|replay| {
            recorder.write_outcome(cx, replay);
            (replay.header.outcome != Outcome::Running, replay.final_hash().is_some())
        });
        recording.finish_tick();
        if has_ended && self.ending.is_none() {
            self.ending = Some(self.standing());
        }
        // At once, and under the last name used, so that closing the window loses nothing.
        if has_ended && has_hash {
            recording.file();
        }
    }

    fn wants_pause(&self, cx: &Tick) -> bool {
        cx.input.pressed(Action::PAUSE)
            || cx.host.events.iter().any(|event| match event {
                Event::Click(at) => cx.input.is_touch() && PAUSE_BUTTON.contains(*at),
                // A bot plays on with nobody watching.
                Event::Interrupted | Event::Dropped(_) => self.is_played,
                _ => false,
            })
    }

    fn watch_speed(&self, cx: &Tick) {
        if cx.host.speed.is_some_and(|speed| speed < SLOW) && !self.controls.is_slow.replace(true) {
            self.arcade
                .notice()
                .tell("The game is running below full speed. Pause for a lighter preset.");
        }
    }
}

impl Scene for Run {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if let Some(order) =
            self.controls.order.take().or_else(|| self.controls.reload(&self.arcade))
        {
            return self.obey(order, cx);
        }
        if self.status().outcome == Outcome::Running {
            self.is_covered = self.wants_pause(cx);
            if cx.host.events.iter().any(|event| matches!(event, Event::Dropped(_))) {
                self.arcade
                    .notice()
                    .tell("A replay cannot be added during play. Drop it again in the pause.");
            }
            if self.is_covered {
                // Whoever logs out, or ends the program from outside, leaves the window first.
                self.arcade.recording().keep();
                return open(&self.arcade, Pause::new(Rc::clone(&self.controls)));
            }
            self.is_touched = cx.input.is_touch();
            self.watch_speed(cx);
        } else if self.until_result.advance(cx.dt).ended {
            self.is_covered = true;
            return self.show_result();
        }
        if !self.is_covered {
            self.arcade.notice().tick();
        }
        self.record_tick(cx);
        if self.controls.versions.borrow().used().len() != cx.particles.versions.used().len() {
            self.controls.versions.replace(cx.particles.versions.clone());
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.recorder.game().draw(canvas);
        if self.is_covered {
            return;
        }
        let (fps, corner) = (canvas.unread_fps(), canvas.view() - 6.0);
        let hud = canvas.hud();
        if let Some(fps) = fps {
            hud.text(format_args!("{fps:.0} fps"), corner)
                .size(13.0)
                .anchor(1.0, 1.0)
                .color(theme::QUIET);
        }
        if self.is_touched {
            hud.rect(PAUSE_BUTTON, theme::PANEL).rounded(16.0);
            for side in [-8.0, 8.0] {
                hud.rect(
                    Rect::centered(PAUSE_BUTTON.center() + Vec2::X * side, vec2(8.0, 26.0)),
                    theme::TEXT,
                )
                .rounded(2.0);
            }
        }
        // Below the game's own readouts.
        self.arcade.notice().draw(hud, 76.0);
    }

    fn staging(&self) -> Staging<'_> {
        let Staging { music, cursor, .. } = self.recorder.game().staging();
        Staging {
            music,
            cursor: cursor.filter(|_| self.status().outcome == Outcome::Running),
            ..Staging::default()
        }
    }

    fn status(&self) -> Status {
        self.ending.as_ref().map_or_else(|| self.recorder.game().status(), |(status, _)| *status)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        self.recorder.game().hash(hasher);
    }

    fn bot(&self) -> Input {
        self.recorder.game().bot()
    }

    fn rescue(&self, peril: Peril) {
        self.arcade.recording().rescue(peril);
    }

    fn rerun(&self) -> Option<Rerun> {
        Some(self.arcade.recording().with_replay(|replay| self.recorder.rerun(replay)))
    }
}
