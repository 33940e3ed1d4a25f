use std::time::Duration;

use super::TICK_RATE;

/// Turns the time between frames into whole ticks and a remainder to interpolate by.
#[derive(Debug, Default)]
pub struct FixedStep {
    /// Time not yet simulated, in ticks.
    owed: f64,
}

impl FixedStep {
    /// A longer stall is dropped, because chasing it would only stall the next frame.
    const MOST_TICKS_PER_FRAME: f64 = 5.0;

    pub fn add(&mut self, elapsed: Duration) {
        let ticks = elapsed.as_secs_f64() * f64::from(TICK_RATE);
        self.owed = (self.owed + ticks).min(Self::MOST_TICKS_PER_FRAME);
    }

    pub fn is_due(&self) -> bool {
        self.owed >= 1.0
    }

    pub fn ticked(&mut self) {
        self.owed -= 1.0;
    }

    /// How far the frame is from the previous tick's state to the latest one's.
    pub fn progress(&self) -> f32 {
        self.owed.min(1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(step: &mut FixedStep, elapsed: Duration) -> u32 {
        step.add(elapsed);
        let mut ticks = 0;
        while step.is_due() {
            step.ticked();
            ticks += 1;
        }
        ticks
    }

    #[test]
    fn any_frame_rate_gives_sixty_ticks_a_second() {
        for fps in [20, 30, 60, 75, 144] {
            let mut step = FixedStep::default();
            let frame = Duration::from_secs(1) / fps;
            let ticks: u32 = (0..10 * fps).map(|_| run(&mut step, frame)).sum();
            assert!((599..=600).contains(&ticks), "{ticks} ticks at {fps} fps");
        }
    }

    #[test]
    fn a_stall_is_not_chased() {
        let mut step = FixedStep::default();
        assert_eq!(run(&mut step, Duration::from_secs(9)), 5);
        assert_eq!(run(&mut step, Duration::ZERO), 0);
    }
}
