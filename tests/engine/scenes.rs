//! The loop round a scene.

use std::cell::RefCell;
use std::rc::Rc;

use motefield::input::{Button, Key, Signal};
use motefield::prelude::*;
use motefield::{Harness, Pilot};

use crate::support::*;

/// Scores its seed for each tick in which Confirm is held, and wins at 50.
struct Counter {
    score: u64,
}

impl Scene for Counter {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.seed == 0 {
            return Flow::replace(|_| Counter { score: 0 }).seeded(5);
        }
        self.score += cx.seed * u64::from(cx.input.held(Action::CONFIRM));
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
        Input::default().holding(Action::CONFIRM)
    }
}

#[test]
fn a_run_ends_with_its_outcome_or_its_ticks_and_needs_no_adapter() {
    let [won, idle] = [Pilot::Bot, Pilot::Idle].map(|pilot| {
        let options = Options { ticks: Some(30), pilot, ..unseen() };
        motefield::run(options, |_| Counter { score: 0 }).unwrap()
    });
    assert_eq!(
        (won.seed, won.ticks, won.status),
        (5, 10, Status { score: 50, outcome: Outcome::Won })
    );
    assert_eq!((idle.ticks, idle.status), (30, Status::default()));
    assert!(won.state_hash != idle.state_hash && won.adapter.is_none());
}

type Log = Rc<RefCell<String>>;

/// Writes its letter on each tick, as a capital if it sees Confirm, and does what its script says.
struct Actor {
    letter: char,
    beneath: Beneath,
    log: Log,
    script: Vec<Flow>,
}

impl Scene for Actor {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let sees_input = cx.input.held(Action::CONFIRM);
        self.log.borrow_mut().push(if sees_input {
            self.letter.to_ascii_uppercase()
        } else {
            self.letter
        });
        if self.script.is_empty() { Flow::Continue } else { self.script.remove(0) }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.background = Color::WHITE;
    }

    fn staging(&self) -> Staging<'_> {
        Staging { beneath: self.beneath, ..Default::default() }
    }
}

#[test]
fn the_stack_pushes_pops_and_replaces_and_only_its_top_gets_input() {
    let log = Log::default();
    let actor = |letter, beneath, script| {
        let log = log.clone();
        move |_: &mut Tick| Actor { letter, beneath, log, script }
    };
    let hiding = actor('h', Beneath::Hidden, vec![Flow::Continue, Flow::pop()]);
    let freezing = actor('f', Beneath::Frozen, vec![Flow::Continue, Flow::replace(hiding)]);
    let overlay = actor('o', Beneath::Running, vec![Flow::push(freezing), Flow::pop()]);
    let bottom = actor(
        'b',
        Beneath::Hidden,
        vec![Flow::push(overlay), Flow::Continue, Flow::Continue, Flow::pop()],
    );
    let mut app = Harness::new(unseen(), bottom).unwrap();
    app.signal(Signal::Press(Button::Key(Key::Space)));
    while !app.is_over() {
        app.tick().unwrap();
        log.borrow_mut().push(' ');
    }
    assert_eq!(*log.borrow(), "B bO F F H H bO B ");
}

#[test]
fn a_fade_goes_to_black_and_changes_the_scene_there() {
    let (_turn, log) = (gpu_turn(), Log::default());
    let actor =
        |letter, script| Actor { letter, beneath: Beneath::Hidden, log: log.clone(), script };
    let second = actor('b', Vec::new());
    let first = actor('a', vec![Flow::replace(|_| second).faded()]);
    let mut app =
        Harness::new(Options { ticks: None, lockstep: true, ..snapshot() }, |_| first).unwrap();
    let levels: Vec<_> = (0..20)
        .map(|_| (app.tick(), rgb(&app.screenshot().unwrap().unwrap(), 0, 0)[0]).1)
        .collect();
    assert!(levels[..10].is_sorted_by(|a, b| a > b) && levels[9..].is_sorted(), "{levels:?}");
    assert_eq!((levels[9], levels[19], &log.borrow()[..]), (0, 255, "abbbbbbbbbb"));
}

#[test]
fn an_overlay_draws_its_own_particles_over_those_beneath() {
    struct Dot(EmitterId, Option<Flow>);
    impl Scene for Dot {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            self.1.take_if(|_| cx.particles.tick() > 0).unwrap_or(Flow::Continue)
        }
        fn draw(&self, canvas: &mut Canvas) {
            canvas.particles(self.0);
        }
        fn staging(&self) -> Staging<'_> {
            Staging { beneath: Beneath::Running, ..Default::default() }
        }
    }
    let dot = |cx: &mut Tick, x, color, next| {
        let look = Look::glow(Color::hex(color), 8.0);
        Dot(cx.particles.add(Emitter { look, ..burst(1, Source::new(vec2(x, 10.0))) }), next)
    };
    for sim in [motefield::particles::Sim::Cpu, motefield::particles::Sim::Gpu] {
        let options = preferring(Options { ticks: Some(4), ..snapshot() }, |it| it.sim = sim);
        let over = Flow::push(move |cx| dot(cx, 30.0, 0x00ff00, None));
        let image = picture(options, move |cx| dot(cx, 10.0, 0xff0000, Some(over)));
        assert_eq!([rgb(&image, 10, 10), rgb(&image, 30, 10)], [[255, 0, 0], [0, 255, 0]]);
    }
}
