//! The paths of particles that have ribbons. They are noted after each step, and are only picture.

use std::sync::Arc;

use glam::IVec2;

use super::commands::Particles;
use super::cpu::CpuTrack;
use super::executor::Executor;
use super::gpu::GpuTrack;
use super::plan::Clock;
use super::tables::Tables;
use crate::error::Result;
use crate::kernels::{Marking, TIME_BITS, TRACK_POINTS, TrackUniform};
use crate::limits;
use crate::time::TICK_RATE;

/// The units of an emitter's clock in a second.
pub const CLOCK_RATE: f32 = (TICK_RATE << TIME_BITS) as f32;
const POINTS: usize = TRACK_POINTS as usize;

/// Those of one simulation.
#[derive(Default)]
pub struct Tracks {
    /// In the order of their emitters.
    all: Vec<Track>,
    /// The world's origin at the last step.
    pub origin: IVec2,
    /// It tells these particles from any others, even those whose emitters have the same ids.
    pub token: Arc<()>,
}

/// Those of one emitter.
pub struct Track {
    serial: u64,
    /// The steps that the emitter had had at the latest point.
    steps: u64,
    pub uniform: TrackUniform,
    /// The time of each point on the emitter's clock, from the head back.
    times: [u64; POINTS],
    pub points: TrackPoints,
}

pub enum TrackPoints {
    Cpu(CpuTrack),
    Gpu(Box<GpuTrack>),
}

/// An origin in whole pixels, as a [`Marking`] has it.
pub fn marked_origin(origin: IVec2) -> IVec2 {
    origin << 16
}

impl Tracks {
    pub fn of(&self, serial: u64) -> Option<&Track> {
        self.all.binary_search_by_key(&serial, |it| it.serial).ok().map(|index| &self.all[index])
    }

    /// For when the executor is replaced.
    pub fn forget(&mut self) {
        *self = Self { origin: self.origin, ..Self::default() };
    }

    /// Notes where the step of these `tables` has left the particles.
    pub fn note(
        &mut self,
        particles: &Particles,
        tables: &Tables,
        executor: &Executor,
    ) -> Result<()> {
        self.origin = particles.origin;
        let (mut known, mut encoder) = (std::mem::take(&mut self.all).into_iter().peekable(), None);
        for (row, live) in (0..).zip(&particles.emitters) {
            let Some(seconds) = live.look().ribbon.as_ref().and_then(|it| it.span()) else {
                continue;
            };
            while known.next_if(|it| it.serial < live.serial).is_some() {}
            let slots = live.definition.capacity.min(limits::RIBBONS);
            let track = known.next_if(|it| (it.serial, it.uniform.slots) == (live.serial, slots));
            let track = self.all.push_mut(
                track.unwrap_or_else(|| Track::new(live.serial, slots, live.clock, executor)),
            );
            // It stands still while another is prewarmed.
            if live.clock.steps == track.steps {
                continue;
            }
            track.advance(live.clock, seconds, self.origin);
            track.uniform.emitter = row;
            match (&mut track.points, executor) {
                (TrackPoints::Cpu(points), Executor::Cpu(cpu)) => {
                    points.note(cpu, tables, &track.uniform)
                }
                (TrackPoints::Gpu(points), Executor::Gpu(gpu)) => {
                    points.note(gpu, encoder.get_or_insert_with(|| gpu.encoder()), track.uniform)?
                }
                _ => unreachable!("the tracks are dropped when the executor is replaced"),
            }
        }
        if let (Some(encoder), Executor::Gpu(gpu)) = (encoder, executor) {
            gpu.submit(encoder);
        }
        Ok(())
    }
}

impl Track {
    fn new(serial: u64, slots: u32, clock: Clock, executor: &Executor) -> Self {
        // No empty mark has the stamp before the first round's.
        let marking = Marking { stamp: 1, steps: 1, ..Default::default() };
        Self {
            serial,
            steps: clock.steps.saturating_sub(1),
            uniform: TrackUniform { marking, slots, ..Default::default() },
            times: [clock.now.saturating_sub(clock.scale as u64); POINTS],
            points: match executor {
                Executor::Cpu(_) => TrackPoints::Cpu(CpuTrack::new(slots)),
                Executor::Gpu(gpu) => TrackPoints::Gpu(Box::new(GpuTrack::new(gpu, slots))),
            },
        }
    }

    fn advance(&mut self, clock: Clock, seconds: f32, origin: IVec2) {
        // The head's stretch can be of no length, so the others must cover the ribbon.
        let interval = (seconds * CLOCK_RATE / (POINTS - 2) as f32).ceil() as u64;
        let (uniform, advances) = (&mut self.uniform, self.times[0] - self.times[1] >= interval);
        if advances {
            self.times.rotate_right(1);
            uniform.head = (uniform.head + 1) % TRACK_POINTS;
        }
        (self.times[0], self.steps, uniform.advances) = (clock.now, clock.steps, advances.into());
        uniform.marking.origin = marked_origin(origin);
        uniform.marking.stamp = uniform.marking.stamp.wrapping_add(1);
    }

    /// How far along a ribbon of so many `seconds` each point is, when the emitter's clock shows `now`.
    pub fn alongs(&self, now: f64, seconds: f32) -> [f32; POINTS] {
        let mut alongs = self
            .times
            .map(|it| (now - it as f64 / f64::from(CLOCK_RATE)).max(0.0) as f32 / seconds);
        alongs[0] = 0.0;
        alongs
    }
}
