//! The one frame that the window, headless runs and benchmarks all go through.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::executors::Executors;
use super::losses::Losses;
use super::meter::Meter;
use super::screen::{FrameSetup, Screen};
use super::stack::Stack;
use super::stopwatch::Stopwatch;
use super::{Display, Options, Pilot, Summary};
use crate::audio::Mixer;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::hold::Call;
use crate::input::{Event, Input, Latch};
use crate::particles::REPORT_DELAY;
use crate::picture::Image;
use crate::platform;
use crate::render::{Moment, Quality};
use crate::scene::{Host, Outcome, Pace, Start};
use crate::time::{FixedStep, Span, Ticker, Timing, Work};

/// A longer stall is dropped, because chasing it would only stall the next frame.
const LONGEST_FRAME: Duration = Duration::from_millis(84);
/// How long a hurrying scene may tick before a frame is drawn.
const HURRY: Duration = Duration::from_millis(60);
/// The most that [`Pace::Times`] can ask for.
const FASTEST_PACE: f32 = 1e6;

pub struct FrameLoop {
    pub options: Options,
    pub stack: Stack,
    pub host: Host,
    pub latch: Latch,
    pub ticker: Ticker,
    pub mixer: Option<Mixer>,
    /// The display's period, while frames are tied to it.
    pub refresh: Option<Duration>,
    /// Wait for a late report, so that the same frames always give the same ticks.
    pub never_slips: bool,
    pub screen: Option<Screen>,
    /// Whether the device has been lost. There must be no frame until another is adopted.
    pub needs_device: bool,
    pub losses: Losses,
    /// Whether the desktop has stopped asking for frames, so that one with vsync would never be shown.
    pub is_hidden: bool,
    step: FixedStep,
    watch: Stopwatch,
    /// When the last frame ended, by `watch`.
    last_end: Duration,
    meter: Meter,
}

impl FrameLoop {
    pub fn new(
        options: Options,
        (screen, executors): (Option<Screen>, Option<Executors>),
        clock: impl Fn() -> Duration + 'static,
        start: Start,
    ) -> Result<Self> {
        let gpu = screen.as_ref().map(|screen| screen.gpu.clone());
        let executors = executors.unwrap_or_else(|| Executors::new(gpu.clone(), false));
        let mut host = Host { preferences: options.preferences.clone(), gpu, ..Host::default() };
        let stack = Stack::new(executors, &mut host, options.seed, start)?;
        let mut ticker = Ticker::new(clock, options.timing, options.fps.into());
        ticker.max_delta = Some(LONGEST_FRAME.max(2 * ticker.interval()));
        Ok(Self {
            watch: Stopwatch::new(options.traces),
            last_end: Duration::ZERO,
            meter: Meter::new(options.warm_up),
            options,
            stack,
            host,
            latch: Latch::default(),
            ticker,
            mixer: None,
            refresh: None,
            never_slips: false,
            screen,
            needs_device: false,
            step: FixedStep::default(),
            losses: Losses::default(),
            is_hidden: false,
        })
    }

    pub fn is_over(&self) -> bool {
        let limit = self.options.ticks;
        let runs_unwatched = self.options.lockstep && self.options.display != Display::Window;
        let is_done = limit.is_some_and(|ticks| self.stack.base().ticks() >= ticks)
            || ((limit.is_some() || runs_unwatched) && self.has_outcome());
        self.stack.has_quit
            || self.options.stop.load(Ordering::Relaxed)
            || (is_done && !self.stack.is_recovering())
    }

    pub fn has_outcome(&self) -> bool {
        self.stack.base().scene.status().outcome != Outcome::Running
    }

    pub fn pace(&self) -> Pace {
        match (self.stack.is_recovering(), self.options.lockstep) {
            (true, _) => Pace::Flat,
            (_, true) => Pace::Lockstep,
            _ => match self.stack.staging().pace {
                // With no ticks, the scene could never put it right.
                Pace::Times(speed) if speed.is_nan() || speed < 0.0 => Pace::Times(1.0),
                Pace::Times(speed) => Pace::Times(speed.min(FASTEST_PACE)),
                pace => pace,
            },
        }
    }

    /// Whether frames wait for the display.
    pub fn has_vsync(&self) -> bool {
        self.options.vsync && matches!(self.pace(), Pace::Times(_))
    }

    /// If the ticker wants a frame, runs the ticks that are due and draws. Returns whether anything
    /// was shown.
    pub fn frame(&mut self) -> Result<bool> {
        self.try_frame().or_else(|error| self.survive(error).map(|()| false))
    }

    /// For a loss that the device does not report.
    pub fn lose_device(&mut self, cause: &str) -> Result<()> {
        let loss = self.host.gpu.as_ref().map(|gpu| gpu.declare_lost(cause));
        loss.map_or(Ok(()), |loss| self.survive(loss))
    }

    /// Passes `error` on, unless another device would get round it.
    fn survive(&mut self, error: Error) -> Result<()> {
        let is_full = self.host.gpu.iter().any(Gpu::is_out_of_memory);
        match error {
            Error::DeviceLost(_) if self.losses.count(self.ticker.time()) => {}
            _ if is_full && self.stack.could_leave_gpu() => {
                self.losses.precautions.avoids_gpu_step = true
            }
            _ => return Err(error),
        }
        self.give_up_device(&error);
        Ok(())
    }

    fn give_up_device(&mut self, cause: &Error) {
        let moves = self.losses.precautions.avoids_gpu_step && self.stack.could_leave_gpu();
        log::warn!(
            "{cause}; opening it again{}",
            if moves { ", with the particles on the CPU" } else { "" }
        );
        // First, because a driver may not make a new device while any of the old one is held, and
        // may crash in the attempt.
        self.stack.abandon_gpu();
        (self.screen, self.host.gpu, self.needs_device) = (None, None, true);
    }

    pub fn adopt(&mut self, screen: Screen, executors: Executors) {
        self.host.gpu = Some(screen.gpu.clone());
        (self.screen, self.stack.executors, self.needs_device) = (Some(screen), executors, false);
        self.latch.post(Event::Interrupted);
    }

    fn try_frame(&mut self) -> Result<bool> {
        let pace = self.pace();
        self.ticker.timing =
            if matches!(pace, Pace::Times(_)) { self.options.timing } else { Timing::Display };
        let Some(frame) = self.ticker.poll() else { return Ok(false) };

        let changes = self.stack.changes;
        let times_gpu = self.options.times_gpu;
        #[cfg(feature = "shell")]
        let times_gpu = times_gpu || self.stack.profiler.is_shown;
        if times_gpu {
            self.host.gpu.iter().for_each(Gpu::begin_timing);
        }
        if let Pace::Times(speed) = pace {
            self.step.add(frame.delta, self.refresh, speed);
        }
        let ticks = match self.stack.is_recovering() {
            true => self.recover().map(|()| 0)?,
            false => self.run_ticks(pace)?,
        };
        // In lockstep, the wait for a report is part of the next frame's time.
        if pace == Pace::Lockstep && ticks == 0 && !self.is_over() {
            return Ok(false);
        }
        self.ticker.set_paused(self.stack.is_paused());
        self.hold_odd_values();
        self.play_sound()?;
        let shown = self.show()?;
        self.forbid_warnings()?;
        self.hear_from_gpu(pace)?;
        if std::mem::take(&mut self.host.wants_screenshot) && !platform::IS_BROWSER {
            self.host.screenshot = self.screenshot()?;
        }
        self.measure(shown, ticks);
        if changes != self.stack.changes {
            self.meter.forget_speed();
        }
        self.host.speed = self.meter.recent_speed;
        self.ticker.end_tick();
        Ok(shown)
    }

    fn hear_from_gpu(&mut self, pace: Pace) -> Result<()> {
        let Some(gpu) = &self.host.gpu else { return Ok(()) };
        gpu.end_timing();
        let waits = pace == Pace::Lockstep && self.options.display != Display::Nothing;
        self.watch.time(Work::Wait, || if waits { gpu.wait() } else { gpu.glance() })?;
        if gpu.resolve_timings() && waits {
            self.watch.time(Work::Wait, || gpu.wait())?;
        }
        gpu.take_timings(self.watch.now(), |span| self.watch.add(span))
    }

    /// A frame is everything since the last one ended.
    fn measure(&mut self, was_shown: bool, ticks: u64) {
        let start = std::mem::replace(&mut self.last_end, self.watch.now());
        let (frame, timings) = (self.last_end - start, std::mem::take(&mut self.watch.timings));
        self.watch.add(Span { work: None, start, length: frame });
        (self.host.frame_time, self.host.timings) = (frame, timings);
        if was_shown {
            let traffic = self.host.gpu.as_ref().map(|gpu| gpu.traffic.take());
            self.meter.record(frame, &timings, ticks, traffic.unwrap_or_default());
        }
        #[cfg(feature = "shell")]
        if let Some(screen) = self.screen.as_ref().filter(|_| self.stack.profiler.is_shown) {
            let particles = self.stack.shown().map(|it| it.live_particles).sum();
            let draw_calls = screen.draw_calls();
            self.stack.profiler.record(super::profiler::Sample {
                frame,
                timings,
                draw_calls,
                particles,
            });
        }
    }

    /// Goes on with a recovery for about a frame.
    pub fn recover(&mut self) -> Result<()> {
        let started = self.watch.now();
        while self.stack.is_recovering()
            && self.watch.now() - started < HURRY
            && self.stack.recover(&mut self.latch, &mut self.watch)?
        {}
        self.losses.recovering(self.ticker.time());
        self.meter.forget_speed();
        Ok(())
    }

    fn run_ticks(&mut self, pace: Pace) -> Result<u64> {
        let (started, mut ticks) = (self.watch.now(), 0);
        while !self.is_over() && self.pace() == pace {
            let has_time = ticks == 0 || self.watch.now() - started < HURRY;
            let is_due = match pace {
                Pace::Times(speed) => self.step.is_due() && (speed <= 1.0 || has_time),
                Pace::Flat => has_time,
                Pace::Lockstep => ticks == 0,
            };
            // When a report from an earlier frame is late, the input stays latched and the tick
            // stays due. One from this very frame cannot be here yet, and is waited for.
            let may_slip = platform::IS_BROWSER
                || matches!(pace, Pace::Times(_)) && ticks < REPORT_DELAY && !self.never_slips;
            if !is_due || (may_slip && !self.stack.is_ready()?) {
                break;
            }
            self.watch.time(Work::Wait, || self.stack.wait())?;
            self.tick()?;
            if let Pace::Times(_) = pace {
                self.step.ticked();
            }
            ticks += 1;
        }
        Ok(ticks)
    }

    fn tick(&mut self) -> Result<()> {
        #[cfg(feature = "shell")]
        self.stack.profiler.listen(&self.latch);
        let played = self.latch.take(&self.host.preferences.bindings, &mut self.host.events);
        let input = match self.options.pilot {
            Pilot::Player => played,
            Pilot::Idle => Input::default(),
            Pilot::Bot => self.watch.time(Work::Bot, || self.stack.top().scene.bot()),
        };
        self.stack.tick(input, &mut self.host, &mut self.watch)?;
        self.forbid_warnings()
    }

    /// Those that the ticks have left for the app. The canvas holds its own.
    fn hold_odd_values(&mut self) {
        let pace = self.stack.staging().pace;
        let (warnings, preferences) = (&mut self.stack.warnings, &mut self.host.preferences);
        self.stack.audio.cues.iter_mut().for_each(|cue| cue.hold(warnings));
        preferences.volumes.hold(warnings);
        preferences.render_scale = Call::new("Preferences::render_scale", warnings)
            .number("the scale", preferences.render_scale, 0.25..=2.0)
            .unwrap_or(1.0);
        if let Pace::Times(speed) = pace
            && !(0.0..=FASTEST_PACE).contains(&speed)
        {
            let problem = format_args!("is {speed}, which no scene can tick at");
            Call::new("Pace::Times", warnings).warn("the speed", problem);
        }
    }

    fn forbid_warnings(&self) -> Result<()> {
        if self.options.strict { self.stack.all_warnings().forbid() } else { Ok(()) }
    }

    fn play_sound(&mut self) -> Result<()> {
        if let Some(mixer) = &mut self.mixer {
            mixer.update(
                self.stack.music(),
                self.host.preferences.volumes,
                self.stack.is_paused(),
            )?;
            self.stack.audio.cues.iter().try_for_each(|cue| mixer.play(cue))?;
        }
        self.stack.audio.cues.clear();
        Ok(())
    }

    fn show(&mut self) -> Result<bool> {
        let (setup, has_vsync) = (self.setup(), self.has_vsync());
        let is_unseen = self.options.display == Display::Nothing || (self.is_hidden && has_vsync);
        if self.options.display == Display::Nothing && self.options.screenshot {
            self.screen.iter_mut().try_for_each(|it| it.keep_trails(&mut self.stack, setup))?;
        }
        match self.screen.as_mut().filter(|_| !is_unseen) {
            Some(screen) => {
                screen.target.set_vsync(has_vsync);
                #[cfg(feature = "panels")]
                self.watch
                    .time(Work::Draw, || screen.lay_out_panels(&mut self.stack, &mut self.host))?;
                screen.show(&mut self.stack, setup, &mut self.watch)
            }
            None => Ok(false),
        }
    }

    fn setup(&self) -> FrameSetup {
        let (preferences, bloom) = (&self.host.preferences, self.host.has_bloom());
        let fps = self.meter.fps.filter(|_| preferences.show_fps);
        let interpolates = matches!(self.pace(), Pace::Times(_)) && !self.is_over();
        FrameSetup {
            moment: Moment { frame: self.ticker.latest(), fps, is_calm: preferences.calm },
            progress: if interpolates { self.step.progress() } else { 1.0 },
            quality: Quality {
                render_scale: preferences.render_scale,
                bloom,
                light: self.host.light_quality(),
                is_still: false,
            },
        }
    }

    pub fn screenshot(&mut self) -> Result<Option<Image>> {
        self.hold_odd_values();
        let setup = self.setup();
        let image = self.screen.as_mut().map(|screen| screen.capture(&mut self.stack, setup));
        self.forbid_warnings().and(image.transpose())
    }

    pub fn summary(&mut self) -> Result<Summary> {
        if self.stack.is_recovering() {
            return Err(Error::DeviceLost("the run was ended before it was back".to_owned()));
        }
        let screenshot = if self.options.screenshot { self.screenshot()? } else { None };
        self.forbid_warnings()?;
        let base = self.stack.base();
        let particles = match self.options.reads_back {
            true => platform::wait(base.simulation.read_back_all())??,
            false => Vec::new(),
        };
        Ok(Summary {
            particles,
            warnings: self.stack.all_warnings().all().to_vec(),
            screenshot,
            draw_calls: self.screen.as_ref().map_or(0, Screen::draw_calls),
            seed: base.origin.seed,
            ticks: base.ticks(),
            status: base.scene.status(),
            state_hash: platform::wait(base.state_hash())??,
            sim: base.simulation.runs_on(),
            adapter: self.host.adapter().cloned(),
            speed: self.meter.speed(),
            frames: self.meter.frames.clone(),
            stages: self.meter.stages(),
            traffic: self.meter.traffic(),
            trace: self.watch.trace.clone().unwrap_or_default(),
            gpu_bytes: self.host.gpu.as_ref().and_then(Gpu::allocated_bytes),
        })
    }
}
