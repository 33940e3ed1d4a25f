//! However a run ends, its board has the score that it ended with.

use std::path::Path;
use std::rc::Rc;

use motefield::Harness;
use motefield::input::{Button, Key, Signal};
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::replay::Replay;
use motefield::scene::Peril;
use motefield::shell::{Arcade, Game, GameInfo, Mode, Overrides};

use crate::support::*;

/// Scores a point on every tick, even after it is lost, and holds its particles on some.
#[derive(Clone, Copy)]
struct Counter {
    lost_at: u64,
    holds: fn(u64) -> bool,
}

const ENDLESS: Counter = Counter { lost_at: u64::MAX, holds: |_| false };

struct Counting(Counter, u64);

impl Game for Counter {
    fn info(&self) -> GameInfo {
        GameInfo { particles: 50, scales: true, ..GameInfo::new("counter", "Counter") }
    }

    fn fewest_ranked_particles(&self) -> u32 {
        50
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        cx.particles.add(burst(particles, Source { speed: 9.0..=90.0, ..Source::default() }));
        Box::new(Counting(*self, 0))
    }
}

impl Scene for Counting {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.1 += 1;
        if (self.0.holds)(self.1) {
            cx.particles.hold();
        }
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status {
            score: self.1,
            outcome: if self.1 < self.0.lost_at { Outcome::Running } else { Outcome::Lost },
        }
    }
}

fn arcade(game: Counter, data: &Path, particles: Option<u32>) -> Arcade {
    Arcade::new(
        vec![Rc::new(game)],
        Some(data.into()),
        Overrides { particles, ..Default::default() },
    )
    .unwrap()
}

fn play(arcade: &Arcade, sim: Sim) -> Harness {
    let (arcade, options) = (arcade.clone(), preferring(unseen(), |it| it.sim = sim));
    Harness::new(options, move |cx| arcade.run(cx, arcade.game("counter").unwrap(), true)).unwrap()
}

/// The score of each file, whether or not it is the best.
fn stored(data: &Path) -> Vec<u64> {
    let files = data.join("scores/counter").read_dir().into_iter().flatten();
    files.map(|file| Replay::load(file.unwrap().path()).unwrap().header.score).collect()
}

#[test]
fn a_run_is_saved_as_it_ended_and_replays_whenever_it_holds_its_particles() {
    let _turn = gpu_turn();
    let holds: [fn(u64) -> bool; 4] =
        [|_| false, |at| at > 300, |at| at >= 300, |at| (9..290).contains(&at)];
    for (holds, [played_on, watched_on]) in
        holds.into_iter().zip([[Sim::Cpu, Sim::Gpu], [Sim::Gpu, Sim::Cpu]].into_iter().cycle())
    {
        let (game, data) = (Counter { lost_at: 300, holds }, tempfile::tempdir().unwrap());
        let arcade = arcade(game, data.path(), None);
        let mut app = play(&arcade, played_on);
        app.ticks(303).unwrap();
        assert_eq!(stored(data.path()), [300]);
        app.ticks(100).unwrap();
        assert_eq!(app.summary().unwrap().status, Status { score: 300, outcome: Outcome::Lost });

        let replay = arcade.replay_of(&arcade.board(&game, Mode::Standard).entries[0]).unwrap();
        let (hash, options) =
            (replay.final_hash().unwrap(), preferring(unseen(), |it| it.sim = watched_on));
        Harness::new(options, arcade.viewer(replay).unwrap()).unwrap().ticks(304).unwrap();
        assert_eq!(arcade.verdict().unwrap().unwrap(), hash);
    }
}

#[test]
fn a_paused_run_is_on_the_board_until_a_later_part_takes_its_place() {
    let data = tempfile::tempdir().unwrap();
    let mut app = play(&arcade(ENDLESS, data.path(), None), Sim::Cpu);
    for score in [20, 40] {
        app.signal(Signal::Focus(true));
        app.ticks(20).unwrap();
        app.signal(Signal::Focus(false));
        app.ticks(5).unwrap();
        assert_eq!(stored(data.path()), [score]);
        app.hold(Button::Key(Key::Enter), 1).unwrap();
    }
    app.ticks(5).unwrap();
    // Nobody calls `finish`.
    drop(app);
    assert_eq!(stored(data.path()), [45]);
}

/// As when macOS quits a program from the Dock: `exiting`, and then the process ends.
#[test]
fn a_program_that_is_ended_from_outside_has_saved_its_run_and_its_recording() {
    struct Doomed(Box<dyn Scene>);
    impl Scene for Doomed {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            let flow = self.0.tick(cx);
            if self.0.status().score == 30 {
                self.0.rescue(Peril::Closing);
            }
            flow
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let data = tempfile::tempdir().unwrap();
    let (arcade, record) = (arcade(ENDLESS, data.path(), None), data.path().join("record"));
    arcade.rescue_run_to(record.clone());
    let start = move |cx: &mut Tick| Doomed(Box::new(arcade.run(cx, Rc::new(ENDLESS), true)));
    let mut app = Harness::new(unseen(), start).unwrap();
    app.ticks(30).unwrap();
    assert_eq!((stored(data.path()), Replay::load(record).unwrap().header.ticks), (vec![30], 30));
}

#[test]
fn a_run_with_too_few_particles_is_neither_ranked_nor_imported() {
    let data = tempfile::tempdir().unwrap();
    let arcade = arcade(ENDLESS, data.path(), Some(49));
    play(&arcade, Sim::Cpu).ticks(9).unwrap();
    let mut replay = arcade.finish(None).unwrap();
    assert!(!replay.header.ranked && stored(data.path()).is_empty());
    replay.header.ranked = true;
    assert!(
        arcade
            .check_importable(&replay)
            .unwrap_err()
            .to_string()
            .contains("only with 50 particles or more")
    );
}
