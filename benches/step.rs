//! The CPU's particle step alone, with no drawing. `motefield bench` times whole frames.

use criterion::{Criterion, Throughput};
use motefield::particles::Simulation;
use motefield::prelude::*;

const COUNT: u32 = 1_000_000;
const SCREEN: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));

fn main() {
    let pull = Force::Attractor { center: SCREEN.center(), strength: 60.0, reach: None };
    let cases = [
        ("pull and drag", vec![pull, Force::Drag(0.1)], 0),
        ("flow field", vec![Force::Flow(FlowField::default())], 0),
        ("64 sensors", vec![pull, Force::Drag(0.1)], 64),
    ];
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("step");
    group.throughput(Throughput::Elements(COUNT.into()));
    for (name, forces, sensors) in cases {
        let mut simulation = Simulation::on_cpu(None);
        let source = Source { jitter: Vec2::splat(120.0), ..Source::new(SCREEN) };
        let definition =
            Emitter { capacity: COUNT, burst: COUNT, source, forces, ..Default::default() };
        let emitter = simulation.particles_mut().add(definition);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                simulation.wait()?;
                for id in 0..sensors {
                    let center =
                        SCREEN.size() * (vec2((id % 8) as f32, (id / 8) as f32) + 0.5) / 8.0;
                    let sensor = Circle::new(center, 16.0);
                    simulation.particles_mut().collide(
                        emitter,
                        ColliderId(id),
                        sensor,
                        Response::Sense,
                    );
                }
                simulation.step()
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
