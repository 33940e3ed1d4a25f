//! The loop round a scene.

use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::{Display, Pilot};

/// Scores its seed for each tick in which Confirm is held, and wins at 50.
struct Counter {
    score: u64,
}

impl Scene for Counter {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.seed == 0 {
            return Flow::replace(5, |_| Counter { score: 0 });
        }
        self.score += cx.seed * u64::from(cx.input.held(Action::Confirm));
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status {
            score: self.score,
            outcome: if self.score < 50 { Outcome::Running } else { Outcome::Won },
        }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self.score);
    }

    fn bot(&self) -> Input {
        Input::default().holding(Action::Confirm)
    }
}

#[test]
fn a_run_ends_with_its_outcome_or_its_ticks_and_needs_no_adapter() {
    let [won, idle] = [Pilot::Bot, Pilot::Idle].map(|pilot| {
        let options = Options {
            display: Display::Nothing,
            sim: Sim::Cpu,
            ticks: Some(30),
            pilot,
            ..Default::default()
        };
        motefield::run(options, |_| Counter { score: 0 }).unwrap()
    });
    assert_eq!(
        (won.seed, won.ticks, won.status),
        (5, 10, Status { score: 50, outcome: Outcome::Won })
    );
    assert_eq!((idle.ticks, idle.status), (30, Status::default()));
    assert!(won.state_hash != idle.state_hash && won.adapter.is_none());
}
