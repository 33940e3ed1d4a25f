//! A report is read by exactly one tick, and a command is obeyed at most once, through any pause.

use motefield::Harness;
use motefield::particles::Sim;
use motefield::prelude::*;

use crate::support::*;

const NET: ColliderId = ColliderId(0);

/// Of 100 gems caught, of their deaths, and of 7 births refused.
const ALL_HEARD: u64 = 207;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pause {
    Menu,
    FadedMenu,
    Hold,
}

struct Menu;

impl Scene for Menu {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        Flow::pop()
    }

    fn draw(&self, _: &mut Canvas) {}
}

struct Collector {
    gems: EmitterId,
    heard: u64,
    age: u32,
    pause: Pause,
    first_paused: u32,
    /// Whether a pausing tick plays first, or returns at once.
    plays_first: bool,
}

impl Scene for Collector {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.age += 1;
        let pauses = (self.first_paused..self.first_paused + 3).contains(&self.age);
        if self.plays_first || !pauses {
            let particles = &mut *cx.particles;
            let heard = particles.contacts(self.gems, NET).entered
                + particles.deaths(self.gems).count
                + particles.refused(self.gems);
            self.heard += u64::from(heard);
            particles.collide(self.gems, NET, Circle::new(Vec2::ZERO, 9.0), Response::Kill);
        }
        match self.pause {
            _ if !pauses => {}
            Pause::Menu => return Flow::push(|_| Menu),
            Pause::FadedMenu => return Flow::push(|_| Menu).faded(),
            Pause::Hold => cx.particles.hold(),
        }
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        Status { score: self.heard, ..Default::default() }
    }
}

#[test]
fn every_report_is_heard_once_wherever_a_pause_falls() {
    let _turn = gpu_turn();
    for sim in [Sim::Cpu, Sim::Gpu] {
        let options = preferring(unseen(), |it| it.sim = sim);
        let mut app = Harness::new(options.clone(), |_| Menu).unwrap();
        for pause in [Pause::Menu, Pause::FadedMenu, Pause::Hold] {
            for (first_paused, plays_first) in (1..6).flat_map(|at| [(at, false), (at, true)]) {
                let gems =
                    Emitter { burst: 107, reports_deaths: true, ..burst(100, Source::default()) };
                let start = move |cx: &mut Tick| {
                    let gems = cx.particles.add(gems);
                    Collector { gems, heard: 0, age: 0, pause, first_paused, plays_first }
                };
                app = app.restart(options.clone(), start).unwrap();
                app.ticks(60).unwrap();
                let heard = app.summary().unwrap().status.score;
                assert_eq!(heard, ALL_HEARD, "{sim} {pause:?} {first_paused} {plays_first}");
            }
        }
    }
}

#[test]
fn a_force_is_not_doubled_by_a_menu_nor_dropped_by_one_before_the_first_tick() {
    struct Pushing(EmitterId, u32, &'static [u32]);
    impl Scene for Pushing {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            self.1 += 1;
            let pauses = self.2.contains(&self.1);
            if !(pauses && self.1 == 1) {
                cx.particles.apply(self.0, Force::Gravity(vec2(0.0, 600.0)));
            }
            if pauses { Flow::push(|_| Menu) } else { Flow::Continue }
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let [unpaused, paused] = [&[][..], &[1, 4]].map(|pauses| {
        let start = move |cx: &mut Tick| {
            let grain = cx.particles.add(burst(1, Source::default()));
            cx.particles.apply(grain, Force::Gravity(vec2(600.0, 0.0)));
            Pushing(grain, 0, pauses)
        };
        motefield::run(Options { ticks: Some(9), ..unseen() }, start).unwrap().state_hash
    });
    assert_eq!(paused, unpaused);
}
