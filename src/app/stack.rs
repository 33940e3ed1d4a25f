//! The stack of scenes, each with its particles.

use super::executors::Executors;
use super::stage::{Origin, Place, Stage, Surroundings};
use super::stopwatch::Stopwatch;
use crate::audio::{Audio, Sound};
use crate::error::Result;
use crate::input::{Event, Input, Latch};
use crate::math::{Color, Rect, Vec2};
use crate::particles::Sim;
use crate::render::Canvas;
use crate::scene::{Beneath, Change, Flow, Host, Peril, Staging, Start};
use crate::time::{Animation, Ease, TICK, Tween};
use crate::warnings::Warnings;

const FADE_SECONDS: f32 = 0.15;

pub struct Stack {
    /// Never empty: the last scene stays, to be reported on, even when it has quit.
    stages: Vec<Stage>,
    pub audio: Audio,
    /// Of drawing and sound, and of the particles of scenes that have ended.
    pub warnings: Warnings,
    pub has_quit: bool,
    /// How many times the top scene has changed.
    pub changes: u32,
    pub executors: Executors,
    /// It is drawn over the scenes.
    #[cfg(feature = "shell")]
    pub profiler: super::profiler::Profiler,
    darkness: Tween<f32>,
    /// The change that waits for the darkness, or for the step to be compiled.
    pending: Option<Change>,
    /// No scene ticks while that waits, and the next must still hear of an interruption.
    was_interrupted: bool,
}

impl Stack {
    pub fn new(executors: Executors, host: &mut Host, seed: u64, start: Start) -> Result<Self> {
        let mut stack = Self {
            stages: Vec::new(),
            audio: Audio::default(),
            warnings: Warnings::default(),
            has_quit: false,
            changes: 0,
            executors,
            #[cfg(feature = "shell")]
            profiler: Default::default(),
            darkness: Tween::new(0.0),
            pending: None,
            was_interrupted: false,
        };
        stack.push(host, seed, start).map(|()| stack)
    }

    pub fn top(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    #[cfg(feature = "panels")]
    pub fn top_mut(&mut self) -> &mut Stage {
        self.stages.last_mut().expect("the last scene stays")
    }

    /// The top scene, or if that is an overlay the one that it is shown over.
    pub fn base(&self) -> &Stage {
        &self.stages[self.base_index()]
    }

    pub fn staging(&self) -> Staging<'_> {
        self.top().scene.staging()
    }

    pub fn music(&self) -> Option<&Sound> {
        self.staging().music.or_else(|| self.base().scene.staging().music)
    }

    /// Whether an overlay holds the base scene still.
    pub fn is_paused(&self) -> bool {
        let overlays = &self.stages[self.base_index() + 1..];
        overlays.iter().any(|stage| stage.scene.staging().beneath == Beneath::Frozen)
    }

    /// Whether the reports that the next tick reads have arrived.
    pub fn is_ready(&mut self) -> Result<bool> {
        self.shown().try_fold(true, |all, stage| Ok(stage.simulation.is_ready()? && all))
    }

    pub fn rescue(&self, peril: Peril) {
        self.stages.iter().for_each(|stage| stage.scene.rescue(peril));
    }

    /// Its own, and those of its scenes' particles.
    pub fn all_warnings(&self) -> Warnings {
        let mut all = self.warnings.clone();
        self.stages.iter().for_each(|stage| all.absorb(&stage.simulation.particles().warnings));
        all
    }

    pub fn wait(&mut self) -> Result<()> {
        self.shown().try_for_each(|stage| stage.simulation.wait())
    }

    /// Runs one tick. The stack must be ready.
    pub fn tick(&mut self, input: Input, host: &mut Host, watch: &mut Stopwatch) -> Result<()> {
        let (base, top) = (self.base_index(), self.stages.len() - 1);
        if base != top && !self.is_paused() {
            let events = std::mem::take(&mut host.events);
            let outside = Surroundings { host, audio: &mut self.audio, watch };
            self.stages[base].advance(input.pointer_only(), Place::UnderOverlay, outside).1?;
            host.events = events;
        }
        self.darkness.advance(TICK);
        if self.pending.is_some() {
            self.was_interrupted |= host.events.contains(&Event::Interrupted);
            return self.apply_if_ready(host);
        }
        host.events.extend(std::mem::take(&mut self.was_interrupted).then_some(Event::Interrupted));
        let outside = Surroundings { host, audio: &mut self.audio, watch };
        let (flow, stepped) = self.stages[top].advance(input, Place::Top, outside);
        match flow {
            Flow::Continue => {}
            Flow::Quit => self.has_quit = true,
            Flow::Change(change) => {
                if change.fades {
                    self.darkness =
                        Tween::new(self.darkness.value()).to(1.0, FADE_SECONDS, Ease::Linear);
                }
                self.pending = Some(change);
            }
        }
        stepped.and_then(|()| self.apply_if_ready(host))
    }

    fn apply_if_ready(&mut self, host: &mut Host) -> Result<()> {
        let is_ready = |change: &mut Change| {
            (change.start.is_none() || self.executors.is_ready(host.preferences.sim))
                && (!change.fades || self.darkness.value() == 1.0)
        };
        self.pending.take_if(is_ready).map_or(Ok(()), |change| self.apply(change, host))
    }

    /// Has the shown scenes draw, `progress` of the way through a tick.
    pub fn draw(&mut self, canvas: &mut Canvas, progress: f32) {
        if self.is_recovering() {
            canvas.begin_scene(1.0, 0);
            #[cfg(feature = "shell")]
            if let Some(done) = self.stages.iter().find_map(Stage::rebuild_progress) {
                let words = "The graphics device was reset. Bringing the run back.";
                crate::shell::theme::waiting(canvas, done, words);
            }
            return canvas.finish();
        }
        canvas.warnings = std::mem::take(&mut self.warnings);
        for stage in self.shown() {
            let progress = if stage.simulation.is_still { 1.0 } else { progress };
            canvas.begin_scene(progress, stage.live_particles);
            stage.scene.draw(canvas);
        }
        canvas.finish();
        self.warnings = std::mem::take(&mut canvas.warnings);
        let darkness = self.darkness.value_before((1.0 - progress) * TICK);
        if darkness > 0.0 {
            let everything = Rect::new(Vec2::ZERO, canvas.view()).grown(2.0);
            canvas.hud().rect(everything, Color::BLACK.faded(darkness));
        }
        #[cfg(feature = "shell")]
        self.profiler.draw(canvas);
    }

    /// The base scene, then the top one if that is another.
    pub fn shown(&mut self) -> impl Iterator<Item = &mut Stage> {
        let (base, overlay) = self.base_and_overlay();
        std::iter::once(base).chain(overlay)
    }

    pub fn base_and_overlay(&mut self) -> (&mut Stage, Option<&mut Stage>) {
        let base = self.base_index();
        let (first, overlays) =
            self.stages[base..].split_first_mut().expect("the base is in the stack");
        (first, overlays.last_mut())
    }

    fn base_index(&self) -> usize {
        self.stages
            .iter()
            .rposition(|stage| stage.scene.staging().beneath == Beneath::Hidden)
            .unwrap_or(0)
    }

    fn apply(&mut self, change: Change, host: &mut Host) -> Result<()> {
        if change.fades {
            self.darkness = Tween::new(1.0).to(0.0, FADE_SECONDS, Ease::Linear);
        }
        let seed = change.seed.unwrap_or(self.top().origin.seed);
        self.has_quit = change.start.is_none() && self.stages.len() == 1;
        if let Some(ended) = self.stages.pop_if(|_| change.pops && !self.has_quit) {
            self.warnings.absorb(&ended.simulation.particles().warnings);
        }
        self.changes += 1;
        change.start.map_or(Ok(()), |start| self.push(host, seed, start))
    }

    fn push(&mut self, host: &mut Host, seed: u64, start: Start) -> Result<()> {
        let origin = Origin { sim: host.preferences.sim, number: self.changes, seed };
        host.events.clear();
        let stage = Stage::new(origin, start, &mut self.executors, host, &mut self.audio)?;
        self.stages.push(stage);
        Ok(())
    }
}

/// After the loss of the GPU.
impl Stack {
    /// Has the scenes save themselves, and drops all that they hold of the device.
    pub fn abandon_gpu(&mut self) {
        self.executors = Executors::default();
        self.stages.iter_mut().for_each(Stage::abandon_gpu);
    }

    /// Whether [`Sim::Auto`] has put any scene's particles on the GPU.
    pub fn could_leave_gpu(&self) -> bool {
        self.stages
            .iter()
            .any(|it| it.origin.sim == Sim::Auto && it.simulation.runs_on() == Sim::Gpu)
    }

    /// While it is, no scene can tick or draw.
    pub fn is_recovering(&self) -> bool {
        self.stages.iter().any(Stage::needs_rebuild)
    }

    /// Does the next piece of the recovery. Returns false if that has to wait for the GPU.
    pub fn recover(&mut self, latch: &mut Latch, watch: &mut Stopwatch) -> Result<bool> {
        let lost = self.stages.iter_mut().find(|stage| stage.needs_rebuild());
        lost.map_or(Ok(true), |stage| stage.rebuild(&mut self.executors, latch, watch))
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.rescue(Peril::Panic);
        }
    }
}
