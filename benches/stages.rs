//! Stages of a frame, each alone, on the CPU executor. `motefield bench` times whole scenes.

use std::time::Duration;

use criterion::{Criterion, Throughput};
use motefield::particles::{Sim, Simulation};
use motefield::prelude::*;
use motefield::scene::{Host, Preferences};
use motefield::time::Work;
use motefield::{Display, Harness};
use rayon::prelude::*;

const PARTICLES: u32 = 1_000_000;
const PARTICLE_BYTES: usize = 24;
const SPRITES: u32 = 100_000;
const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

fn cloud() -> Emitter {
    Emitter {
        capacity: PARTICLES,
        burst: PARTICLES,
        source: Source { jitter: Vec2::splat(120.0), ..Source::new(SCREEN) },
        forces: vec![Force::Attractor { center: SCREEN.center(), strength: 60.0, reach: None }],
        look: Look::glow(Color::rgb8(24, 12, 4), 2.0),
        // With these and no drag, it stays spread out however long it is timed.
        bounds: Some(SCREEN),
        wraps: true,
        ..Default::default()
    }
}

fn step(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    group.throughput(Throughput::Elements(PARTICLES.into()));
    let flowing = Emitter { forces: vec![Force::Flow(FlowField::default())], ..cloud() };
    for (name, emitter, sensors) in
        [("pull", cloud(), 0), ("flow field", flowing, 0), ("contacts", cloud(), 64)]
    {
        let mut simulation = Simulation::on_cpu(None);
        let emitter = simulation.particles_mut().add(emitter);
        let mut tick = || {
            simulation.wait()?;
            for id in 0..sensors {
                let center = SCREEN.size() * (vec2((id % 8) as f32, (id / 8) as f32) + 0.5) / 8.0;
                let sensor = Circle::new(center, 16.0);
                simulation.particles_mut().collide(
                    emitter,
                    ColliderId(id),
                    sensor,
                    Response::Sense,
                );
            }
            simulation.step()
        };
        group.bench_function(name, |bencher| bencher.iter(|| tick().expect("the step runs")));
    }
    // The floor under the step: reading and writing as many bytes, with no work in between.
    let mut words = vec![0u32; PARTICLES as usize * PARTICLE_BYTES / 4];
    group.bench_function("memory alone", |bencher| {
        bencher.iter(|| {
            words
                .par_chunks_mut(1 << 16)
                .for_each(|chunk| chunk.iter_mut().for_each(|it| *it ^= 1));
        });
    });
}

/// Draws whole frames off-screen, and counts the part of each that `part` picks.
fn frames<S: Scene>(
    criterion: &mut Criterion,
    name: &str,
    part: fn(&Host) -> Duration,
    start: fn(&mut Tick) -> S,
) {
    let preferences = Preferences { sim: Sim::Cpu, bloom: Some(false), ..Default::default() };
    let options =
        Options { display: Display::Offscreen, lockstep: true, preferences, ..Default::default() };
    let mut app = Harness::new(options, start).expect("there is an adapter");
    let mut frame = || {
        app.tick().expect("the frame is drawn");
        part(app.host())
    };
    criterion.bench_function(name, |bencher| {
        bencher.iter_custom(|count| (0..count).map(|_| frame()).sum())
    });
}

fn particles(cx: &mut Tick) -> impl Scene + use<> {
    let emitter = cx.particles.add(cloud());
    move |canvas: &mut Canvas| canvas.particles(emitter)
}

/// They are out of sight, which spares the rasteriser and none of the batching.
fn sprites(_: &mut Tick) -> impl Scene + use<> {
    let disc = Image::soft_disc(16, Color::WHITE);
    move |canvas: &mut Canvas| {
        (0..SPRITES).for_each(|index| _ = canvas.sprite(&disc, vec2(-99.0, index as f32)));
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    step(&mut criterion);
    frames(&mut criterion, "splat", |it| it.timings[Work::Prepare], particles);
    frames(
        &mut criterion,
        "sprite batching",
        |it| it.timings[Work::Draw] + it.timings[Work::Prepare],
        sprites,
    );
    frames(&mut criterion, "whole frame", |it| it.frame_time, particles);
    criterion.final_summary();
}
