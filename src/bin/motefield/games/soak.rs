//! Each game under a player who presses anything, in the game and in its menus.

use std::cell::Cell;
use std::rc::Rc;

use motefield::input::{Button, Key, MouseButton, PadButton, Signal, TouchPhase};
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::shell::{Arcade, Game, GameInfo, Overrides};
use motefield::{Display, Harness};

const TICKS: u64 = 100_000;
const PARTICLES: u32 = 500;

/// A game that counts its runs and their ticks, and has few particles whatever the settings say.
#[derive(Clone)]
struct Watched(Rc<dyn Game>, Rc<Cell<(u32, u64)>>);

struct Counted(Box<dyn Scene>, Watched);

impl Game for Watched {
    fn info(&self) -> GameInfo {
        self.0.info()
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        self.1.update(|(runs, ticks)| (runs + 1, ticks));
        Box::new(Counted(self.0.start(cx, particles.min(PARTICLES)), self.clone()))
    }

    fn backdrop(&self, cx: &mut Tick, _: u32) -> Box<dyn Scene> {
        self.0.backdrop(cx, PARTICLES)
    }

    fn draw_help(&self, _: &mut Layer, _: Rect) {}
}

impl Scene for Counted {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let is_running = self.0.status().outcome == Outcome::Running;
        self.1.1.update(|(runs, ticks)| (runs, ticks + u64::from(is_running)));
        self.0.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }

    fn status(&self) -> Status {
        self.0.status()
    }
}

/// Starts a run whenever the last has been left.
struct Doorman(Arcade, Watched);

impl Scene for Doorman {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        let (arcade, game, seed) = (self.0.clone(), Rc::new(self.1.clone()), self.1.1.get().1);
        Flow::push(move |cx| arcade.run(cx, game, true)).seeded(seed)
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn anything(rng: &mut Rng, is_playing: bool) -> Signal {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Enter, KeyX, KeyZ, ShiftLeft, Space};
    let keys = [
        ArrowLeft, ArrowRight, ArrowRight, ArrowUp, ArrowDown, Space, Enter, KeyZ, KeyX, ShiftLeft,
    ];
    let others = [Button::Mouse(MouseButton::Left), Button::Pad(PadButton::South)];
    let buttons = [&keys.map(Button::Key)[..], &others].concat();
    let (button, escape) = (buttons[rng.below(buttons.len())], Button::Key(Key::Escape));
    let place = rng.point_in(Rect::new(Vec2::splat(-99.0), vec2(1_500.0, 900.0)));
    match rng.below(if is_playing { 1_000 } else { 110 }) {
        0..2 => Signal::Press(escape),
        2..20 => Signal::Release(escape),
        20 => Signal::Focus(rng.chance(0.5)),
        21 => Signal::PadLost,
        22..25 => Signal::Stick(direction(place.x) * rng.range(0.0..1.0)),
        25..31 => {
            let phase = [TouchPhase::Start, TouchPhase::Move, TouchPhase::End][rng.below(3)];
            Signal::Touch(rng.below(2) as u64, phase, place)
        }
        other => [Signal::Press(button), Signal::Release(button), Signal::Pointer(place)]
            [other % 3]
            .clone(),
    }
}

/// All on one thread, because the heap is counted by thread.
fn soak(index: usize, sim: Sim, ticks_a_frame: u64) {
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    thread.install(|| press_anything(index, sim, ticks_a_frame));
}

/// Any validation error would be an `Err`.
fn press_anything(index: usize, sim: Sim, ticks_a_frame: u64) {
    let (data, rng) = (tempfile::tempdir().unwrap(), &mut Rng::new(index as u64));
    let game = Watched(super::all(None).unwrap().remove(index), Rc::default());
    let overrides = Overrides { sim: Some(sim), ..Default::default() };
    let games = vec![Rc::new(game.clone()) as _];
    let arcade = Arcade::new(games, Some(data.path().into()), overrides).unwrap();
    let options = Options {
        display: Display::Nothing,
        screenshot: true,
        size: Some([160, 90].into()),
        preferences: arcade.preferences(),
        ..Default::default()
    };
    let doorman = Doorman(arcade, game.clone());
    let (mut app, mut heap, mut pauses) = (Harness::new(options, |_| doorman).unwrap(), 0, 0);
    // The least that was in use during each fifth.
    let (mut floors, mut is_playing) = ([i64::MAX; 5], false);
    for tick in 0..20 * TICKS {
        let before = game.1.get().1;
        let Some(floor) = floors.get_mut((before * 5 / TICKS) as usize) else { break };
        let used = allocation_counter::measure(|| {
            app.signal(anything(rng, is_playing));
            app.host().preferences.sim = sim;
            app.host().wants_screenshot = tick % ticks_a_frame == 0;
            app.tick().unwrap();
        });
        heap += used.bytes_current;
        *floor = heap.min(*floor);
        let was_playing = std::mem::replace(&mut is_playing, game.1.get().1 > before);
        pauses += u32::from(was_playing && !is_playing);
    }
    let (runs, ticks) = game.1.get();
    println!("{runs} runs, {pauses} pauses, {ticks} ticks; the heap's floors are {floors:?}");
    assert!(ticks >= TICKS && runs > 20 && pauses > 50);
    // Pipelines are compiled as they are first drawn with, which goes on into the second fifth.
    assert!(floors[4] - floors[2] < 640 << 10);
}

#[test]
fn swarm_survives() {
    soak(0, Sim::Cpu, 400);
}

#[test]
fn starfall_survives() {
    soak(1, Sim::Cpu, 400);
}

#[test]
fn swing_survives() {
    soak(2, Sim::Cpu, 400);
}

#[test]
fn ledge_survives() {
    soak(3, Sim::Cpu, 400);
}

#[test]
#[ignore = "it takes many minutes on a software adapter"]
fn swarm_survives_on_the_gpu() {
    soak(0, Sim::Gpu, 100);
}

#[test]
#[ignore = "it takes many minutes on a software adapter"]
fn starfall_survives_on_the_gpu() {
    soak(1, Sim::Gpu, 100);
}

#[test]
#[ignore = "it takes many minutes on a software adapter"]
fn swing_survives_on_the_gpu() {
    soak(2, Sim::Gpu, 100);
}

#[test]
#[ignore = "it takes many minutes on a software adapter"]
fn ledge_survives_on_the_gpu() {
    soak(3, Sim::Gpu, 100);
}
