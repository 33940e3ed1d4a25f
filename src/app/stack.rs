//! The stack of scenes, each with its particles.

use std::hash::Hasher;
use std::time::Duration;

use super::Stages;
use super::summary::timed;
use crate::audio::{Audio, Sound};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::input::{Event, Input};
use crate::math::{Color, Rect, StateHasher, Vec2};
use crate::particles::{Sim, Simulation};
use crate::render::Canvas;
use crate::scene::{Beneath, Change, Flow, Host, Scene, Staging, Start, Tick};
use crate::time::{Animation, Ease, TICK, Tween};

const FADE_SECONDS: f32 = 0.15;

pub struct Stage {
    pub scene: Box<dyn Scene>,
    pub simulation: Simulation,
    pub seed: u64,
}

impl Stage {
    fn tick(&mut self, input: Input, host: &mut Host, audio: &mut Audio) -> Flow {
        self.scene.tick(&mut Tick::new(
            input,
            self.seed,
            self.simulation.particles_mut(),
            audio,
            host,
        ))
    }

    /// Its ticks so far, not counting pauses.
    pub fn ticks(&self) -> u64 {
        self.simulation.particles().tick()
    }

    pub async fn state_hash(&self) -> Result<u64> {
        let mut hasher = StateHasher::default();
        self.scene.hash(&mut hasher);
        Ok(hasher.add(self.simulation.state_hash().await?).finish())
    }
}

pub struct Stack {
    /// Never empty: the last scene stays, to be reported on, even when it has quit.
    stages: Vec<Stage>,
    pub audio: Audio,
    pub has_quit: bool,
    /// How many times the top scene has changed.
    pub changes: u32,
    gpu: Option<Gpu>,
    /// An idle simulation for each choice so far, for new scenes to share threads or pipelines with.
    executors: Vec<(Sim, Simulation)>,
    darkness: Tween<f32>,
    /// The change that waits for the darkness.
    pending: Option<Change>,
    /// No scene ticks while that waits, and the next must still hear of an interruption.
    was_interrupted: bool,
}

impl Stack {
    pub fn new(gpu: Option<Gpu>, host: &mut Host, seed: u64, start: Start) -> Result<Self> {
        let mut stack = Self {
            stages: Vec::new(),
            audio: Audio::default(),
            has_quit: false,
            changes: 0,
            gpu,
            executors: Vec::new(),
            darkness: Tween::new(0.0),
            pending: None,
            was_interrupted: false,
        };
        stack.push(host, seed, start).map(|()| stack)
    }

    pub fn top(&self) -> &Stage {
        &self.stages[self.stages.len() - 1]
    }

    /// The top scene, or if that is an overlay the one that it is shown over.
    #[cfg(feature = "panels")]
    pub fn top_mut(&mut self) -> &mut Stage {
        self.stages.last_mut().expect("the last scene stays")
    }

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

    pub fn wait(&mut self) -> Result<()> {
        self.shown().try_for_each(|stage| stage.simulation.wait())
    }

    /// Runs one tick. The stack must be ready.
    pub fn tick(
        &mut self,
        input: Input,
        host: &mut Host,
        times: &mut Stages<Duration>,
    ) -> Result<()> {
        let (base, top) = (self.base_index(), self.stages.len() - 1);
        if base != top && !self.is_paused() {
            let (stage, events) = (&mut self.stages[base], std::mem::take(&mut host.events));
            _ = timed(&mut times.tick, || stage.tick(input.pointer_only(), host, &mut self.audio));
            timed(&mut times.step, || stage.simulation.step())?;
            host.events = events;
        }
        let is_dark = self.darkness.advance(TICK).ended;
        if self.pending.is_some() {
            self.was_interrupted |= host.events.contains(&Event::Interrupted);
            return self
                .pending
                .take_if(|_| is_dark)
                .map_or(Ok(()), |change| self.apply(change, host));
        }
        host.events.extend(std::mem::take(&mut self.was_interrupted).then_some(Event::Interrupted));
        let stage = &mut self.stages[top];
        match timed(&mut times.tick, || stage.tick(input, host, &mut self.audio)) {
            Flow::Continue => return timed(&mut times.step, || stage.simulation.step()),
            Flow::Quit => self.has_quit = true,
            Flow::Change(change) => {
                stage.simulation.is_still = true;
                if !change.fades {
                    return self.apply(change, host);
                }
                self.darkness =
                    Tween::new(self.darkness.value()).to(1.0, FADE_SECONDS, Ease::Linear);
                self.pending = Some(change);
            }
        }
        Ok(())
    }

    /// Has the shown scenes draw, `progress` of the way through a tick.
    pub fn draw(&mut self, canvas: &mut Canvas, progress: f32) {
        for stage in self.shown() {
            canvas.begin_scene(if stage.simulation.is_still { 1.0 } else { progress });
            stage.scene.draw(canvas);
        }
        canvas.finish();
        let darkness = self.darkness.value_before((1.0 - progress) * TICK);
        if darkness > 0.0 {
            let everything = Rect::new(Vec2::ZERO, canvas.view()).grown(2.0);
            canvas.hud().rect(everything, Color::BLACK.faded(darkness));
        }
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
        let seed = change.seed.unwrap_or(self.top().seed);
        self.has_quit = change.start.is_none() && self.stages.len() == 1;
        if change.pops && !self.has_quit {
            self.stages.pop();
        }
        self.changes += 1;
        change.start.map_or(Ok(()), |start| self.push(host, seed, start))
    }

    /// A scene starts with no input, so that its state follows from its seed alone.
    fn push(&mut self, host: &mut Host, seed: u64, start: Start) -> Result<()> {
        let sim = host.preferences.sim;
        let executor = match (self.executors.iter().find(|(known, _)| *known == sim), &self.gpu) {
            (Some((_, executor)), _) => executor,
            (None, Some(gpu)) => {
                &self.executors.push_mut((sim, pollster::block_on(Simulation::choose(sim, gpu))?)).1
            }
            (None, None) => &self.executors.push_mut((sim, Simulation::on_cpu(None))).1,
        };
        let mut simulation = executor.sibling(self.changes, seed);
        host.events.clear();
        let scene = start(&mut Tick::new(
            Input::default(),
            seed,
            simulation.particles_mut(),
            &mut self.audio,
            host,
        ));
        self.stages.push(Stage { scene, simulation, seed });
        Ok(())
    }
}
