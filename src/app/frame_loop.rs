//! The one frame that the window, headless runs and benchmarks all go through.

use std::time::{Duration, Instant};

use glam::uvec2;

use super::meter::Meter;
use super::stage::Stage;
use super::summary::timed;
use super::target::Target;
use super::{Display, Options, Pilot, Stages, Summary};
use crate::error::Result;
use crate::gpu::Gpu;
use crate::input::{Input, Latch};
use crate::particles::Simulation;
use crate::picture::Image;
use crate::render::{Canvas, Offscreen, Quality, Renderer};
use crate::scene::{NextScene, Outcome, Start};
use crate::time::FixedStep;

pub struct FrameLoop {
    pub options: Options,
    pub stage: Stage,
    screen: Option<Screen>,
    clock: FixedStep,
    meter: Meter,
}

/// All that drawing takes.
pub struct Screen {
    target: Target,
    artist: Artist,
}

struct Artist {
    gpu: Gpu,
    renderer: Renderer,
    canvas: Canvas,
}

impl Screen {
    pub fn new(target: Target, gpu: Gpu, options: &Options) -> Result<Self> {
        let bloom = options.bloom.unwrap_or(!gpu.adapter().is_software());
        let quality = Quality { render_scale: options.render_scale, bloom };
        let renderer = Renderer::new(&gpu, target.format(), quality);
        gpu.check()?;
        Ok(Self { target, artist: Artist { gpu, renderer, canvas: Canvas::new(options.view) } })
    }
}

impl Artist {
    fn draw(
        &mut self,
        stage: &mut Stage,
        (progress, fps): (f32, f32),
        texture: &wgpu::Texture,
        times: &mut Stages<Duration>,
    ) -> Result<()> {
        let Self { renderer, canvas, .. } = self;
        canvas.begin(if stage.simulation.is_still { 1.0 } else { progress }, fps);
        timed(&mut times.draw, || stage.scene.draw(canvas));
        let size = uvec2(texture.width(), texture.height());
        let frame =
            timed(&mut times.prepare, || renderer.prepare(canvas, &mut stage.simulation, size))?;
        timed(&mut times.paint, || renderer.paint(canvas, &frame, texture))
    }
}

impl FrameLoop {
    pub fn new(
        options: Options,
        simulation: Simulation,
        screen: Option<Screen>,
        start: Start,
    ) -> Self {
        let stage = Stage::new(simulation, NextScene { seed: options.seed, start });
        let meter = Meter::new(options.warm_up);
        Self { options, stage, screen, clock: FixedStep::default(), meter }
    }

    pub fn is_over(&self) -> bool {
        let ends_with_the_run =
            self.options.ticks.is_some() || self.options.display != Display::Window;
        self.stage.has_quit
            || self.options.ticks.is_some_and(|ticks| self.stage.ticks() >= ticks)
            || (ends_with_the_run && self.stage.scene.status().outcome != Outcome::Running)
    }

    /// Runs the ticks that are due and draws. Returns whether anything was shown.
    pub fn frame(&mut self, player: &mut Latch) -> Result<bool> {
        let lockstep = self.options.lockstep || self.options.display != Display::Window;
        let mut times = Stages::default();
        let mut ticks = 0;
        if lockstep {
            timed(&mut times.step, || self.stage.simulation.wait())?;
            self.tick(player, &mut times)?;
            ticks += 1;
        } else {
            self.clock.add(self.meter.last_frame);
            // When a report is late, the input stays latched and the tick stays due.
            while self.clock.is_due() && !self.is_over() && self.stage.simulation.is_ready()? {
                self.tick(player, &mut times)?;
                self.clock.ticked();
                ticks += 1;
            }
        }

        let draws = self.options.display != Display::Nothing;
        let Some(Screen { target, artist }) = self.screen.as_mut().filter(|_| draws) else {
            return Ok(false);
        };
        let moment = (if lockstep { 1.0 } else { self.clock.progress() }, self.meter.fps);
        let (gpu, started) = (artist.gpu.clone(), Instant::now());
        let shown = target
            .frame(&gpu, |texture| artist.draw(&mut self.stage, moment, texture, &mut times))?;
        if lockstep {
            gpu.wait()?;
        }
        times.present = started.elapsed().saturating_sub(times.draw + times.prepare + times.paint);
        self.meter.end_frame(shown.then_some(&times), ticks);
        Ok(shown)
    }

    fn tick(&mut self, player: &mut Latch, times: &mut Stages<Duration>) -> Result<()> {
        let input = match self.options.pilot {
            Pilot::Player => player.take(),
            Pilot::Idle => Input::default(),
            Pilot::Bot => timed(&mut times.tick, || self.stage.scene.bot()),
        };
        self.stage.tick(input, times)
    }

    pub fn finish(mut self) -> Result<Summary> {
        Ok(Summary {
            screenshot: if self.options.screenshot { self.screenshot()? } else { None },
            seed: self.stage.seed,
            ticks: self.stage.ticks(),
            status: self.stage.scene.status(),
            state_hash: pollster::block_on(self.stage.state_hash())?,
            sim: self.stage.simulation.runs_on(),
            adapter: self.screen.map(|screen| screen.artist.gpu.adapter().clone()),
            speed: self.meter.speed(),
            frames: self.meter.frames,
            stages: self.meter.stages,
        })
    }

    fn screenshot(&mut self) -> Result<Option<Image>> {
        let Some(Screen { target, artist }) = &mut self.screen else { return Ok(None) };
        let copy = Offscreen::new(&artist.gpu, target.size(), target.format())?;
        artist.draw(
            &mut self.stage,
            (1.0, self.meter.fps),
            copy.texture(),
            &mut Stages::default(),
        )?;
        pollster::block_on(copy.read(&artist.gpu)).map(Some)
    }
}
