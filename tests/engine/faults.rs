//! A lost device and a panic cost no run.

use std::path::Path;
use std::rc::Rc;

use motefield::input::{Button, Event, Key, Signal};
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::replay::Replay;
use motefield::scene::Rerun;
use motefield::shell::{Arcade, Game, GameInfo, Mode, Overrides};
use motefield::{Display, Error, Harness, Pilot};

use crate::support::*;

const NET: ColliderId = ColliderId(0);

/// Scores the drops that the pointer catches, and panics if Up is pressed.
struct Catch;

struct Catching {
    drops: EmitterId,
    score: u64,
}

impl Game for Catch {
    fn info(&self) -> GameInfo {
        GameInfo { particles: 3_000, ..GameInfo::new("catch", "") }
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let source = Source { speed: 0.0..=200.0, ..Source::new(Rect::new(Vec2::ZERO, VIEW)) };
        let drops = cx.particles.add(Emitter { rate: 900.0, ..burst(particles, source) });
        Box::new(Catching { drops, score: 0 })
    }
}

impl Scene for Catching {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        assert!(!cx.input.pressed(Action::UP), "the game's own fault");
        self.score += u64::from(cx.particles.contacts(self.drops, NET).entered);
        cx.particles.collide(
            self.drops,
            NET,
            Circle::new(cx.input.pointer(), 30.0),
            Response::Kill,
        );
        if cx.input.held(Action::DOWN) {
            cx.particles.hold();
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.drops);
    }

    fn status(&self) -> Status {
        Status { score: self.score, ..Default::default() }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self.score);
    }
}

fn options(sim: Sim) -> Options {
    let options = Options { display: Display::Offscreen, ticks: None, ..snapshot() };
    preferring(options, |it| it.sim = sim)
}

fn arcade(data: &Path) -> Arcade {
    Arcade::new(vec![Rc::new(Catch)], Some(data.into()), Overrides::default()).unwrap()
}

fn play(arcade: &Arcade, options: Options) -> Harness {
    let arcade = arcade.clone();
    Harness::new(options, move |cx| arcade.run(cx, Rc::new(Catch), true)).unwrap()
}

fn lose_device(app: &mut Harness) {
    let device = app.host().gpu.as_ref().unwrap().device();
    // A destroyed device reports its loss only once its queue is empty.
    _ = device.poll(motefield::wgpu::PollType::wait_indefinitely());
    device.destroy();
}

fn sweep(app: &mut Harness, ticks: u16) {
    for tick in 0..ticks {
        app.signal(Signal::Pointer(vec2((tick * 2).into(), 90.0)));
        let down = Button::Key(Key::KeyS);
        app.signal(if (3..6).contains(&(tick % 20)) {
            Signal::Press(down)
        } else {
            Signal::Release(down)
        });
        app.tick().unwrap();
    }
}

fn rescued(data: &Path) -> Replay {
    let files: Vec<_> = data.join("rescued").read_dir().unwrap().flatten().collect();
    Replay::load(files[0].path()).unwrap()
}

/// Watches it on the GPU, which is lost on the way.
fn verdict(arcade: &Arcade, replay: Replay) -> motefield::Result<u64> {
    let mut app = Harness::new(options(Sim::Gpu), arcade.viewer(replay)?)?;
    (0..20).try_for_each(|_| app.tick())?;
    lose_device(&mut app);
    while arcade.verdict().is_none() {
        app.tick()?;
    }
    arcade.verdict().unwrap()
}

#[test]
fn a_lost_device_saves_the_run_and_pauses_it_in_the_same_state() {
    let _turn = gpu_turn();
    // Around the 120th tick, the hash of a checkpoint is on its way.
    let cases = [(Sim::Cpu, 50), (Sim::Gpu, 119), (Sim::Gpu, 120), (Sim::Gpu, 121)];
    let cases = cases.map(|case| (BACKENDS[0], case)).into_iter();
    for (backend, (sim, ticks)) in cases.chain(BACKENDS[1..].iter().map(|&it| (it, (Sim::Gpu, 30))))
    {
        let data = tempfile::tempdir().unwrap();
        let arcade = arcade(data.path());
        let mut app = play(&arcade, on_backend(backend, options(sim)));
        sweep(&mut app, ticks);
        lose_device(&mut app);
        (0..9).for_each(|_| app.tick().unwrap());
        let paused = app.summary().unwrap();
        assert!(paused.sim == sim && mean(&paused.screenshot.unwrap(), 0) > 5.0);
        let saved = rescued(data.path());
        assert!((0..2).contains(&(saved.header.ticks - u64::from(ticks))));

        // Lost again in the pause, and then played on.
        lose_device(&mut app);
        (0..3).for_each(|_| app.tick().unwrap());
        assert_eq!(app.summary().unwrap().state_hash, paused.state_hash);
        app.signal(Signal::Press(Button::Key(Key::Enter)));
        sweep(&mut app, 130);
        let end = app.summary().unwrap();
        assert!(end.ticks > paused.ticks + 90 && end.status.score > paused.status.score);
        drop(app);
        assert_eq!(verdict(&arcade, saved).unwrap(), paused.state_hash);
        let fresh = self::arcade(data.path());
        assert_eq!(verdict(&fresh, arcade.finish(None).unwrap()).unwrap(), end.state_hash);
    }
}

#[test]
fn a_scene_that_is_not_recorded_is_told_and_gets_its_bursts_again() {
    struct Plain(EmitterId, u64);
    impl Scene for Plain {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            let was_told = cx.host.events.contains(&Event::ParticlesLost) || self.1 > 0;
            self.1 = if was_told { 1 + u64::from(cx.particles.live(self.0)) } else { 0 };
            Flow::Continue
        }
        fn draw(&self, _: &mut Canvas) {}
        fn status(&self) -> Status {
            Status { score: self.1, ..Default::default() }
        }
    }
    let _turn = gpu_turn();
    let start = |cx: &mut Tick| Plain(cx.particles.add(burst(500, Source::default())), 0);
    let mut app = Harness::new(options(Sim::Gpu), start).unwrap();
    sweep(&mut app, 5);
    lose_device(&mut app);
    sweep(&mut app, 9);
    assert_eq!(app.summary().unwrap().status.score, 501);
}

#[test]
fn a_device_that_keeps_going_is_given_up_with_the_run_saved() {
    let (_turn, data) = (gpu_turn(), tempfile::tempdir().unwrap());
    let mut app = play(&arcade(data.path()), Options { pilot: Pilot::Idle, ..options(Sim::Cpu) });
    sweep(&mut app, 5);
    let error = (0..200).find_map(|_| (lose_device(&mut app), app.tick()).1.err());
    assert!(matches!(error, Some(Error::DeviceLost(_))), "{error:?}");
    assert!(rescued(data.path()).header.ticks >= 5);
}

#[test]
#[should_panic(expected = "it first differs at the checkpoint")]
fn a_game_that_remembers_its_last_run_is_found_not_to_replay() {
    struct Forgetless(std::cell::Cell<u32>);
    impl Game for Forgetless {
        fn info(&self) -> GameInfo {
            Catch.info()
        }
        fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
            Catch.start(cx, particles + self.0.replace(1))
        }
    }
    motefield::assert_replays(Forgetless(0.into()), 130);
}

#[test]
fn a_panic_leaves_the_replay_that_caused_it_and_says_where() {
    // The test runs itself again, to see what a panicking program prints.
    const DATA: &str = "MOTEFIELD_TEST_PANIC";
    if let Some(data) = std::env::var_os(DATA) {
        motefield::run(Options { ticks: Some(1), ..unseen() }, |_| |_: &mut Canvas| ()).unwrap();
        let mut app = play(&arcade(data.as_ref()), unseen());
        sweep(&mut app, 50);
        app.signal(Signal::Press(Button::Key(Key::KeyW)));
        return app.tick().unwrap();
    }
    let data = tempfile::tempdir().unwrap();
    let mut inner = std::process::Command::new(std::env::current_exe().unwrap());
    let output = inner.args(["a_panic_leaves", "--nocapture"]).env(DATA, data.path()).output();
    let said = String::from_utf8(output.unwrap().stderr).unwrap();
    let place = format!("saved in {}", data.path().join("rescued").display());
    assert!(said.contains("the game's own fault") && said.contains(&place), "{said}");

    assert_eq!(rescued(data.path()).header.ticks, 51);
    let board = arcade(data.path()).board(&Catch, Mode::Standard);
    assert_eq!(board.entries[0].header.ticks, 50);
}

#[test]
fn a_scene_that_was_paused_is_run_again_without_the_pause() {
    struct Pausing(Box<dyn Scene>, Vec<Input>);
    struct Pause;
    fn start(cx: &mut Tick) -> Pausing {
        Pausing(Catch.start(cx, 500), Vec::new())
    }
    impl Scene for Pause {
        fn tick(&mut self, _: &mut Tick) -> Flow {
            Flow::pop()
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    impl Scene for Pausing {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            self.1.push(cx.input);
            if self.1.len() == 5 { Flow::push(|_| Pause) } else { self.0.tick(cx) }
        }
        fn draw(&self, _: &mut Canvas) {}
        fn rerun(&self) -> Option<Rerun> {
            Some(Rerun::new(start, self.1.clone()))
        }
    }
    let _turn = gpu_turn();
    let [kept, lost] = [false, true].map(|is_lost| {
        let options = Options { ticks: Some(20), lockstep: true, ..options(Sim::Gpu) };
        let mut app = Harness::new(options, start).unwrap();
        app.ticks(12).unwrap();
        if is_lost {
            lose_device(&mut app);
        }
        app.run_out().unwrap().state_hash
    });
    assert_eq!(kept, lost);
}

#[test]
fn two_games_with_one_id_and_a_replay_with_another_seed_are_named_errors() {
    let twins = Arcade::new(vec![Rc::new(Catch), Rc::new(Catch)], None, Overrides::default());
    assert!(twins.err().unwrap().to_string().contains("id \"catch\""));

    let data = tempfile::tempdir().unwrap();
    let arcade = arcade(data.path());
    play(&arcade, Options { seed: 7, ..unseen() }).ticks(9).unwrap();
    let viewer = arcade.viewer(arcade.finish(None).unwrap()).unwrap();
    Harness::new(unseen(), viewer).unwrap().ticks(9).unwrap();
    assert!(arcade.verdict().unwrap().unwrap_err().to_string().contains("scene of seed 0"));
}
