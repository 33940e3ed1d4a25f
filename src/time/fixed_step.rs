use std::time::Duration;

use super::TICK_RATE;

/// Turns the time between frames into whole ticks and a remainder to interpolate by.
#[derive(Debug, Default)]
pub struct FixedStep {
    /// Time not yet simulated, in ticks.
    owed: f64,
    /// Seconds that snapping has held back, or if negative lent.
    drift: f64,
}

impl FixedStep {
    /// Adds a frame's time, run at `speed`. What is still owed from before, past one tick, is
    /// dropped: chasing it would only stall this frame too.
    pub fn add(&mut self, delta: Duration, refresh: Option<Duration>, speed: f32) {
        let seconds = self.snap(delta.as_secs_f64(), refresh);
        self.owed = self.owed.min(1.0) + seconds * f64::from(TICK_RATE) * f64::from(speed);
    }

    /// Frames are shown a whole number of refreshes apart, however unevenly they start. Using that
    /// time keeps steady motion steady, and the difference is paid back before it can add up.
    fn snap(&mut self, seconds: f64, refresh: Option<Duration>) -> f64 {
        let Some(refresh) = refresh.map(|refresh| refresh.as_secs_f64()) else { return seconds };
        let snapped = (seconds / refresh).round() * refresh;
        if (seconds - snapped).abs() > refresh / 4.0 {
            return seconds;
        }
        self.drift += seconds - snapped;
        let repaid = self.drift - self.drift.clamp(-refresh / 2.0, refresh / 2.0);
        self.drift -= repaid;
        snapped + repaid
    }

    pub fn is_due(&self) -> bool {
        // Sixty sixtieths of a second, each rounded to nanoseconds, still make sixty ticks.
        self.owed >= 1.0 - 1e-4
    }

    pub fn ticked(&mut self) {
        self.owed -= 1.0;
    }

    /// How far the frame is from the previous tick's state to the latest one's.
    pub fn progress(&self) -> f32 {
        self.owed.clamp(0.0, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the game time that the frame shows, from the last one's.
    fn run(step: &mut FixedStep, delta: Duration, refresh: Option<Duration>) -> f32 {
        let mut ticks = -step.progress();
        step.add(delta, refresh, 1.0);
        while step.is_due() {
            step.ticked();
            ticks += 1.0;
        }
        ticks + step.progress()
    }

    #[test]
    fn any_frame_rate_gives_sixty_ticks_a_second_even_with_the_wrong_refresh() {
        for (fps, refresh) in [(20, 60), (60, 60), (75, 60), (144, 144), (66, 60), (500, 60)] {
            let (mut step, refresh) =
                (FixedStep::default(), Some(Duration::from_secs(1) / refresh));
            let ticks: f32 =
                (0..10 * fps).map(|_| run(&mut step, Duration::from_secs(1) / fps, refresh)).sum();
            assert!((ticks - 600.0).abs() < 0.6, "{ticks} ticks at {fps} fps");
        }
    }

    #[test]
    fn noisy_frame_times_under_vsync_give_even_motion() {
        let (mut step, refresh) = (FixedStep::default(), Duration::from_secs(1) / 60);
        for micros in [15_000, 18_333, 16_667, 19_000, 14_333] {
            assert!(
                (run(&mut step, Duration::from_micros(micros), Some(refresh)) - 1.0).abs() < 1e-3
            );
        }
    }

    #[test]
    fn ticks_that_could_not_run_are_not_chased() {
        let mut step = FixedStep::default();
        (0..100).for_each(|_| step.add(Duration::from_millis(50), None, 1.0));
        step.add(Duration::ZERO, None, 1.0);
        step.ticked();
        assert!(!step.is_due());
    }
}
