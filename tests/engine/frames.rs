//! The game at different frame rates, and what is drawn between ticks.

use std::time::Duration;

use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::DrawMethod;
use motefield::time::Timing;
use motefield::{Display, Harness};

use crate::support::*;

const SECOND: Duration = Duration::from_secs(1);
const SPEED: f32 = 600.0;

/// In lanes from the top: a splatted particle and a quad, each born again every ten ticks; a sprite
/// that wraps as often; and a post that the camera passes, if it `pans`.
struct Lanes {
    dots: [EmitterId; 2],
    image: Image,
    x: Tween<f32>,
    pans: bool,
}

impl Lanes {
    fn new(cx: &mut Tick, pans: bool) -> Self {
        let dots =
            [(); 2].map(|()| cx.particles.add(Emitter { capacity: 1, ..Default::default() }));
        let x = Tween::new(20.0).to(120.0, 10.0 * TICK, Ease::Linear).forever();
        Self { dots, image: Image::from_fn([2, 2].into(), |_| [255; 4]), x, pans }
    }
}

impl Scene for Lanes {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        for (dot, y) in self
            .dots
            .into_iter()
            .zip([10.0, 20.0])
            .filter(|_| cx.particles.tick().is_multiple_of(10))
            .collect::<Vec<_>>()
        {
            cx.particles.emit(dot, &moving(vec2(20.0, y), vec2(SPEED, 0.0)), 1);
        }
        self.x.advance(cx.dt);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let x = self.x.value_before(canvas.lag());
        if self.pans {
            canvas.camera.center.x -= x;
            canvas.sprite(&self.image, vec2(0.0, 40.0));
            return;
        }
        canvas.particles_by(self.dots[0], DrawMethod::Splat);
        canvas.particles_by(self.dots[1], DrawMethod::Quads);
        canvas.sprite(&self.image, vec2(x, 30.0));
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add_f32(self.x.value());
    }
}

#[test]
fn the_game_is_the_same_at_any_frame_rate_and_timing() {
    let end = |display: u32, timing, fps| {
        let options = Options { ticks: Some(120), timing, fps, ..unseen() };
        let mut app = Harness::new(options, |cx| Lanes::new(cx, false)).unwrap();
        let frames =
            (1..).find(|_| (app.frame(SECOND / display).unwrap(), app.is_over()).1).unwrap();
        let seconds = f64::from(frames) / f64::from(display);
        assert!((1.99..2.11).contains(&seconds), "120 ticks took {seconds} s");
        app.summary().unwrap().state_hash
    };
    let hashes = [
        end(30, Timing::Display, 60.0),
        end(60, Timing::Display, 60.0),
        end(144, Timing::Display, 60.0),
        end(144, Timing::Synced, 60.0),
        end(1_000, Timing::Timer, 10.0),
    ];
    assert_eq!(hashes, [hashes[0]; 5]);
}

#[test]
fn a_long_stall_is_clamped_and_not_chased() {
    let mut app = Harness::new(unseen(), |cx| Lanes::new(cx, false)).unwrap();
    [30 * SECOND, SECOND / 60].into_iter().try_for_each(|gap| app.frame(gap)).unwrap();
    assert_eq!(app.summary().unwrap().ticks, 6);
}

#[test]
fn particles_sprites_and_camera_move_on_every_frame_at_144_hz_and_never_streak() {
    let _turn = gpu_turn();
    for (sim, pans, lanes) in [
        (Sim::Cpu, false, &[10, 20, 30][..]),
        (Sim::Gpu, false, &[10, 20]),
        (Sim::Cpu, true, &[40]),
    ] {
        let options = preferring(Options { ticks: None, ..snapshot() }, |it| it.sim = sim);
        let mut app = Harness::new(options, move |cx| Lanes::new(cx, pans)).unwrap();
        app.frame(SECOND / 60 + SECOND / 1_000).unwrap();
        for frame in 1..60 {
            app.frame(SECOND / 144).unwrap();
            let image = app.screenshot().unwrap().unwrap();
            // One tick behind the clock, and straight back to the start on a birth or a wrap.
            let expected = 20.0 + (SPEED * (0.001 + frame as f32 / 144.0)) % 100.0;
            for &y in lanes {
                let lit: Vec<_> = (0..320)
                    .filter(|&x| rgb(&image, x, y)[0] > 0)
                    .map(|x| x as f32 + 0.5)
                    .collect();
                assert!(
                    !lit.is_empty() && lit.iter().all(|x| (x - expected).abs() < 1.6),
                    "lane {y}: {lit:?}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_frame_says_its_delta_and_run_time_stands_still_in_a_pause() {
    use std::{cell::RefCell, rc::Rc};
    struct Watcher(Rc<RefCell<Vec<(bool, u128, u128)>>>, u32);
    struct Pause;
    impl Scene for Watcher {
        fn tick(&mut self, _: &mut Tick) -> Flow {
            self.1 += 1;
            if self.1 == 2 { Flow::push(|_| Pause) } else { Flow::Continue }
        }
        fn draw(&self, canvas: &mut Canvas) {
            let frame = canvas.frame();
            self.0.borrow_mut().push((
                frame.paused,
                frame.delta.as_millis(),
                frame.run_time.as_millis(),
            ));
        }
    }
    impl Scene for Pause {
        fn tick(&mut self, _: &mut Tick) -> Flow {
            Flow::Continue
        }
        fn draw(&self, _: &mut Canvas) {}
        fn staging(&self) -> Staging<'_> {
            Staging { beneath: Beneath::Frozen, ..Default::default() }
        }
    }
    let (_turn, seen) = (gpu_turn(), Rc::new(RefCell::new(Vec::new())));
    let watcher = Watcher(seen.clone(), 0);
    let mut app =
        Harness::new(Options { display: Display::Offscreen, ticks: None, ..snapshot() }, |_| {
            watcher
        })
        .unwrap();
    (0..4).try_for_each(|_| app.frame(SECOND / 50)).unwrap();
    assert_eq!(*seen.borrow(), [(false, 20, 20), (false, 20, 40), (true, 20, 40), (true, 20, 40)]);
}

#[test]
fn a_harness_never_drifts_and_runs_out_when_the_run_is_won() {
    struct Marathon(u32);
    impl Scene for Marathon {
        fn tick(&mut self, _: &mut Tick) -> Flow {
            self.0 += 1;
            Flow::Continue
        }
        fn draw(&self, _: &mut Canvas) {}
        fn status(&self) -> Status {
            Status {
                score: 0,
                outcome: if self.0 < 30_000 { Outcome::Running } else { Outcome::Won },
            }
        }
    }
    let mut app = Harness::new(unseen(), |_| Marathon(0)).unwrap();
    app.ticks(20_000).unwrap();
    assert_eq!(app.summary().unwrap().ticks, 20_000);
    assert_eq!(app.run_out().unwrap().ticks, 30_000);
}
