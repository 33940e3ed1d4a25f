//! Watching a replay.

use crate::error::Result;
use crate::input::{Action, Event};
use crate::math::{Rect, vec2};
use crate::render::Canvas;
use crate::replay::{Playback, Replay};
use crate::scene::{Flow, Host, Outcome, Pace, Rerun, Scene, Staging, Tick};
use crate::shell::menu::{Item, row};
use crate::shell::names::shown_name;
use crate::shell::page::Page;
use crate::shell::{Arcade, theme};
use crate::time::{Animation, Timer};

const FASTEST: u8 = 8;
/// Seconds after which the bar gets out of the way.
const BAR_SHOWN: f32 = 2.5;
const BAR: Rect = Rect::new(vec2(14.0, 642.0), vec2(760.0, 64.0));

pub struct Viewer {
    playback: Playback,
    is_paused: bool,
    speed: u8,
    /// Whether a button was chosen on this tick. Its key may be bound to the pause as well.
    has_chosen: bool,
    /// It runs once the replay has been played to its end.
    until_close: Timer,
    /// Seconds since the player did anything.
    idle: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Pause,
    Speed,
    Save,
    Back,
}

impl Viewer {
    pub fn new(playback: Playback) -> Self {
        Self {
            playback,
            is_paused: false,
            speed: 1,
            has_chosen: false,
            until_close: Timer::once(3.0),
            idle: 0.0,
        }
    }

    /// Opens a viewer over the current scene, or says why the replay cannot be shown.
    pub fn begin(arcade: &Arcade, replay: Result<Replay>) -> Flow {
        let opened = replay.and_then(|replay| {
            let seed = replay.header.seed;
            Ok(Flow::push(arcade.viewer(replay)?).seeded(seed).faded())
        });
        opened.unwrap_or_else(|error| arcade.notice().refuse(error))
    }
}

impl Page for Viewer {
    type Choice = Choice;

    fn items(&self, _: &Arcade, _: &Host) -> Vec<Item<Choice>> {
        let pause = if self.is_paused { "Play" } else { "Pause" };
        let buttons = vec![
            (Choice::Pause, pause.to_owned()),
            (Choice::Speed, format!("Speed ×{}", self.speed)),
            (Choice::Save, "Save".to_owned()),
            (Choice::Back, "Back".to_owned()),
        ];
        row(Rect::new(BAR.min + 10.0, vec2(380.0, 44.0)), buttons).collect()
    }

    fn choose(&mut self, choice: Choice, _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        self.has_chosen = true;
        match choice {
            Choice::Pause => self.is_paused ^= true,
            Choice::Speed => self.speed = if self.speed < FASTEST { 2 * self.speed } else { 1 },
            Choice::Save => return arcade.download(self.playback.replay()),
            Choice::Back => return self.back(arcade, cx),
        }
        Flow::Continue
    }

    fn back(&mut self, _: &Arcade, _: &mut Tick) -> Flow {
        Flow::pop().faded()
    }

    fn intercept(&mut self, _: &Event, _: &Arcade, _: &mut Tick) -> Option<Flow> {
        self.idle = 0.0;
        None
    }

    fn shows_items(&self) -> bool {
        self.idle < BAR_SHOWN || self.is_paused || self.playback.verdict().is_some()
    }

    fn tick(&mut self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        self.idle += cx.dt / f32::from(self.speed);
        self.is_paused ^= !std::mem::take(&mut self.has_chosen) && cx.input.pressed(Action::PAUSE);
        if self.playback.progress() == 1.0
            && !self.is_paused
            && self.until_close.advance(cx.dt).ended
        {
            return self.back(arcade, cx);
        }
        // A run that was left has no ending to go on with.
        let verdict = self.playback.verdict();
        let was_left = self.playback.replay().header.outcome == Outcome::Running;
        if self.is_paused || (was_left && verdict.is_some_and(Result::is_ok)) {
            cx.particles.hold();
            return Flow::Continue;
        }
        let had_verdict = verdict.is_some();
        self.playback.tick(cx, self.speed == 1);
        if let Some(verdict) = self.playback.verdict().filter(|_| !had_verdict) {
            self.speed = 1;
            arcade.set_verdict(verdict.clone());
            match verdict {
                Ok(hash) => log::info!("the replay ends in state {hash:016x}"),
                Err(error) => arcade.notice().warn(error),
            }
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        self.playback.game().draw(canvas);
        if !self.shows_items() {
            return;
        }
        let (hud, run) = (canvas.hud(), &self.playback.replay().header);
        let track = Rect::new(BAR.min + vec2(408.0, 42.0), vec2(334.0, 6.0));
        hud.rect(BAR, theme::PANEL).rounded(16.0);
        theme::bar(hud, track, self.playback.progress(), theme::ACCENT);
        let (times, above) =
            ([self.playback.ticks(), run.ticks].map(theme::clock), track.min.y - 28.0);
        let who = if run.ranked { shown_name(&run.name) } else { "Unranked".to_owned() };
        let is_proved = self.playback.verdict().is_some_and(Result::is_ok);
        let who = if is_proved { "The score is real".to_owned() } else { who };
        hud.text(who, vec2(track.min.x, above)).size(15.0).bold().color(theme::TEXT);
        hud.text(format_args!("{} / {}", times[0], times[1]), vec2(track.max.x, above))
            .size(15.0)
            .anchor(1.0, 0.0)
            .color(theme::QUIET);
    }

    fn staging(&self) -> Staging<'_> {
        let pace = Pace::Times(if self.is_paused { 1.0 } else { self.speed.into() });
        Staging { pace, music: self.playback.game().staging().music, ..Staging::default() }
    }

    fn game(&self) -> Option<&dyn Scene> {
        Some(self.playback.game())
    }

    fn rerun(&self) -> Option<Rerun> {
        Some(self.playback.rerun())
    }
}
