use std::time::Duration;

use crate::gpu::Traffic;
use crate::time::{FrameTimes, TICK_RATE, Timings, Work};

/// Keeps the statistics of frames.
pub struct Meter {
    pub frames: FrameTimes,
    stages: [FrameTimes; Work::ALL.len()],
    /// Over the last half second, so that it holds still long enough to read.
    pub fps: Option<f32>,
    /// Game time as a share of real time, over the last three seconds.
    pub recent_speed: Option<f32>,
    warm_up: u64,
    /// Of the recorded frames.
    traffic: Traffic,
    /// The time and ticks of the recorded frames.
    total: (Duration, u64),
    /// The time and frames since `fps` was last worked out.
    recent: (Duration, u32),
    /// The time and ticks since `recent_speed` was.
    stretch: (Duration, u64),
}

impl Meter {
    /// The first `warm_up` frames that are shown are not recorded.
    pub fn new(warm_up: u64) -> Self {
        Self {
            frames: FrameTimes::default(),
            stages: Default::default(),
            fps: None,
            recent_speed: None,
            stretch: Default::default(),
            warm_up,
            traffic: Traffic::default(),
            total: Default::default(),
            recent: Default::default(),
        }
    }

    /// Adds a frame that was shown.
    pub fn record(&mut self, frame: Duration, timings: &Timings, ticks: u64, traffic: Traffic) {
        self.recent = (self.recent.0 + frame, self.recent.1 + 1);
        if self.recent.0 >= Duration::from_millis(500) {
            let (time, frames) = std::mem::take(&mut self.recent);
            self.fps = Some(frames as f32 / time.as_secs_f32());
        }
        // One long stall, such as a dragged window, says nothing about the machine.
        self.stretch =
            (self.stretch.0 + frame.min(Duration::from_millis(250)), self.stretch.1 + ticks);
        if self.stretch.0 >= Duration::from_secs(3) {
            self.recent_speed = Some(speed_of(std::mem::take(&mut self.stretch)) as f32);
        }
        if self.warm_up > 0 {
            self.warm_up -= 1;
            return;
        }
        self.frames.record(frame);
        self.traffic = self.traffic.plus(traffic);
        for work in Work::ALL.into_iter().filter(|&it| !it.is_on_gpu() || !timings[it].is_zero()) {
            self.stages[work as usize].record(timings[work]);
        }
        self.total = (self.total.0 + frame, self.total.1 + ticks);
    }

    pub fn stages(&self) -> Vec<(Work, FrameTimes)> {
        let all = Work::ALL.into_iter().zip(self.stages.iter().cloned());
        all.filter(|(work, times)| {
            if work.is_on_gpu() {
                times.count() > 0
            } else {
                *work != Work::Bot || times.p99_ms() > 0.0
            }
        })
        .collect()
    }

    /// Game time as a share of real time, or 0 if no frame was recorded.
    pub fn speed(&self) -> f64 {
        speed_of(self.total)
    }

    /// That of the mean frame.
    pub fn traffic(&self) -> Traffic {
        self.traffic.shared_among(self.frames.count().max(1))
    }

    /// A new scene has a speed of its own.
    pub fn forget_speed(&mut self) {
        (self.recent_speed, self.stretch) = (None, Default::default());
    }
}

fn speed_of((time, ticks): (Duration, u64)) -> f64 {
    ticks as f64 / f64::from(TICK_RATE) / time.as_secs_f64().max(f64::MIN_POSITIVE)
}
