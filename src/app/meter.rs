use std::time::Duration;

use web_time::Instant;

use super::Stages;
use crate::time::{FrameTimes, TICK_RATE};

/// Times frames.
pub struct Meter {
    pub frames: FrameTimes,
    pub stages: Stages<FrameTimes>,
    pub last_frame: Duration,
    /// Over the last half second, so that it holds still long enough to read.
    pub fps: Option<f32>,
    /// Game time as a share of real time, over the last three seconds.
    pub recent_speed: Option<f32>,
    last_end: Instant,
    warm_up: u64,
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
            stages: Stages::default(),
            last_frame: Duration::ZERO,
            fps: None,
            recent_speed: None,
            stretch: Default::default(),
            last_end: Instant::now(),
            warm_up,
            total: Default::default(),
            recent: Default::default(),
        }
    }

    /// A frame is everything since the last one ended. One that was not shown has no stages.
    pub fn end_frame(&mut self, stages: Option<&Stages<Duration>>, ticks: u64) {
        let now = Instant::now();
        self.last_frame = now - std::mem::replace(&mut self.last_end, now);
        let Some(stages) = stages else { return };
        self.recent = (self.recent.0 + self.last_frame, self.recent.1 + 1);
        if self.recent.0 >= Duration::from_millis(500) {
            let (time, frames) = std::mem::take(&mut self.recent);
            self.fps = Some(frames as f32 / time.as_secs_f32());
        }
        // One long stall, such as a dragged window, says nothing about the machine.
        self.stretch = (
            self.stretch.0 + self.last_frame.min(Duration::from_millis(250)),
            self.stretch.1 + ticks,
        );
        if self.stretch.0 >= Duration::from_secs(3) {
            self.recent_speed = Some(speed_of(std::mem::take(&mut self.stretch)) as f32);
        }
        if self.warm_up > 0 {
            self.warm_up -= 1;
            return;
        }
        self.frames.record(self.last_frame);
        self.stages.record(stages);
        self.total = (self.total.0 + self.last_frame, self.total.1 + ticks);
    }

    /// Game time as a share of real time, or 0 if no frame was recorded.
    pub fn speed(&self) -> f64 {
        speed_of(self.total)
    }

    /// A new scene has a speed of its own.
    pub fn forget_speed(&mut self) {
        (self.recent_speed, self.stretch) = (None, Default::default());
    }
}

fn speed_of((time, ticks): (Duration, u64)) -> f64 {
    ticks as f64 / f64::from(TICK_RATE) / time.as_secs_f64().max(f64::MIN_POSITIVE)
}
