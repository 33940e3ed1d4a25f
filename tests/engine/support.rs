use std::sync::{Mutex, MutexGuard};

use motefield::gpu::{Backend, Gpu, GpuOptions};
use motefield::math::uvec2;
use motefield::particles::{Particle, Sim, Simulation};
use motefield::prelude::*;
use motefield::scene::Preferences;
use motefield::{Display, wgpu};
use pollster::block_on;

pub fn assert_golden(name: &str, actual: &Image) {
    motefield::assert_golden(format!("tests/golden/{name}.png"), actual);
}

pub fn difference(a: &Image, b: &Image) -> (u8, f64) {
    a.difference(b).unwrap()
}

/// The back ends that this system must have.
pub const BACKENDS: &[Backend] = if cfg!(target_os = "linux") {
    &[Backend::Vulkan, Backend::Gl]
} else if cfg!(windows) {
    &[Backend::Dx12]
} else {
    &[Backend::Metal]
};

/// Drivers, GL's above all, do not like devices coming and going on many threads at once.
pub fn gpu_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn on_gpu(backend: Backend, limits: Option<wgpu::Limits>) -> Simulation {
    let options = GpuOptions { backend: Some(backend), limits, ..Default::default() };
    Simulation::on_gpu(&block_on(Gpu::open(&options)).unwrap()).unwrap()
}

pub fn on_both_executors(test: impl Fn(&mut Simulation)) {
    test(&mut Simulation::on_cpu(None));
    let _turn = gpu_turn();
    test(&mut on_gpu(BACKENDS[0], None));
}

/// Runs one tick, and returns what `commands` does.
pub fn tick<T>(simulation: &mut Simulation, commands: impl FnOnce(&mut Particles) -> T) -> T {
    simulation.wait().unwrap();
    let result = commands(simulation.particles_mut());
    simulation.step().unwrap();
    result
}

pub fn idle(simulation: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| tick(simulation, |_| ()));
}

/// Gives `commands` the number of each tick, from 0.
pub fn run(simulation: &mut Simulation, ticks: u32, mut commands: impl FnMut(u32, &mut Particles)) {
    (0..ticks).for_each(|now| tick(simulation, |particles| commands(now, particles)));
}

pub fn falling(count: u32, source: Source) -> Emitter {
    Emitter { forces: vec![Force::Gravity(Vec2::Y * 900.0)], ..burst(count, source) }
}

pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

pub fn live(simulation: &Simulation, emitter: EmitterId) -> Vec<Particle> {
    block_on(simulation.read_back(emitter)).unwrap()
}

pub fn burst(count: u32, source: Source) -> Emitter {
    Emitter { capacity: count, burst: count, source, ..Default::default() }
}

pub fn moving(position: Vec2, velocity: Vec2) -> Source {
    Source { velocity, ..Source::new(position) }
}

pub const VIEW: Vec2 = vec2(320.0, 180.0);

/// Options for a picture of one tick, at a pixel to a unit.
pub fn snapshot() -> Options {
    Options {
        view: VIEW,
        display: Display::Nothing,
        ticks: Some(1),
        screenshot: true,
        preferences: Preferences { bloom: Some(false), ..Default::default() },
        ..Default::default()
    }
}

pub fn on_backend(backend: Backend, options: Options) -> Options {
    Options { gpu: GpuOptions { backend: Some(backend), ..options.gpu }, ..options }
}

pub fn preferring(mut options: Options, change: impl FnOnce(&mut Preferences)) -> Options {
    change(&mut options.preferences);
    options
}

/// Options that need no adapter.
pub fn unseen() -> Options {
    preferring(Options { display: Display::Nothing, ..Default::default() }, |it| it.sim = Sim::Cpu)
}

pub fn sized(width: u32, height: u32) -> Options {
    Options { size: Some(uvec2(width, height)), ..snapshot() }
}

pub fn picture<S: Scene>(options: Options, start: impl FnOnce(&mut Tick) -> S + 'static) -> Image {
    let _turn = gpu_turn();
    motefield::run(options, start).unwrap().screenshot.unwrap()
}

pub fn rgb(image: &Image, x: u32, y: u32) -> [u8; 3] {
    let [r, g, b, _] = image.pixel(x, y).unwrap();
    [r, g, b]
}

/// The mean level of one channel.
pub fn mean(image: &Image, channel: usize) -> f64 {
    image.pixels().iter().map(|p| f64::from(p[channel])).sum::<f64>() / image.pixels().len() as f64
}

/// A font whose A is a square from 0.1 to 0.9 of its size, and whose B is a bar half as wide.
pub fn blocks() -> Font {
    Font::load("assets/fonts/blocks.otf").unwrap()
}

/// The rectangle round the pixels that are not black.
pub fn ink(image: &Image) -> Rect {
    let lit = (0..).zip(image.pixels()).filter(|(_, it)| it[..3].iter().any(|&level| level > 100));
    let dots =
        lit.map(|(index, _)| uvec2(index % image.size().x, index / image.size().x).as_vec2());
    dots.map(|it| Rect::new(it, Vec2::ONE)).reduce(Rect::union).expect("nothing is drawn")
}
