//! Decides how long a window sleeps between frames.

use std::time::Duration;

use crate::time::Timing;

pub struct Schedule {
    pub timing: Timing,
    /// When the ticker next wants a frame.
    pub deadline: Duration,
    /// The display's period.
    pub refresh: Duration,
    pub has_vsync: bool,
}

/// The ticker's time at which to try the next frame, after one that began at `began`.
///
/// Presenting should wait for the display, but it does not on every system, and not at all when a
/// frame is skipped or the window is hidden. So the display's period is kept here as well.
pub fn next_frame(began: Duration, was_shown: bool, schedule: Schedule) -> Duration {
    let Schedule { timing, deadline, refresh, has_vsync } = schedule;
    let display_ready = match (was_shown, has_vsync) {
        // A little early, so that a real vsync stays in charge.
        (true, true) => began + refresh.mul_f32(0.95),
        (true, false) => began,
        (false, _) => began + refresh,
    };
    match timing {
        Timing::Timer => deadline,
        Timing::Synced if !has_vsync => deadline,
        Timing::Synced | Timing::Display => display_ready,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_visible_window_with_no_vsync_and_no_target_never_sleeps() {
        let [began, refresh, deadline] = [1_000, 20, 1_050].map(Duration::from_millis);
        let sleep = |timing, was_shown, has_vsync| {
            (next_frame(began, was_shown, Schedule { timing, deadline, refresh, has_vsync })
                - began)
                .as_secs_f32()
                * 1e3
        };
        let shown = |timing| [true, false].map(|has_vsync| sleep(timing, true, has_vsync).round());
        assert_eq!(shown(Timing::Display), [19.0, 0.0]);
        assert_eq!(shown(Timing::Timer), [50.0, 50.0]);
        assert_eq!(shown(Timing::Synced), [19.0, 50.0]);
        for timing in [Timing::Display, Timing::Timer, Timing::Synced] {
            assert!(sleep(timing, false, false) > 19.9 && sleep(timing, false, true) > 19.9);
        }
    }
}
