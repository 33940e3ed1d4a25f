//! Each force against its formula.

use motefield::particles::{Particle, Simulation};
use motefield::prelude::*;

use crate::support::*;

fn after(ticks: u32, time_scale: f32, forces: Vec<Force>, sources: &[Source]) -> Vec<Particle> {
    let simulation = &mut Simulation::on_cpu(None);
    let particles = simulation.particles_mut();
    let emitter = particles.add(Emitter { forces, ..Default::default() });
    particles.set_time_scale(emitter, time_scale);
    sources.iter().for_each(|source| particles.emit(emitter, source, 1));
    idle(simulation, ticks);
    live(simulation, emitter)
}

#[test]
fn gravity_drag_attractor_and_vortex_follow_their_formulas() {
    let (center, mut position, mut velocity) =
        (vec2(40.0, 30.0), vec2(-150.0, 80.0), vec2(20.0, -110.0));
    let forces = vec![
        Force::Gravity(vec2(5.0, 40.0)),
        Force::Attractor { center, strength: 60.0, reach: None },
        Force::Vortex { center, strength: 90.0, reach: Some(400.0) },
        Force::Drag(0.5),
    ];
    let actual = after(120, 1.0, forces, &[moving(position, velocity)])[0];
    for _ in 0..120 {
        let (away, distance) = (position - center).normalize_and_length();
        velocity +=
            (vec2(5.0, 40.0) - away * 60.0 + away.perp() * 90.0 * (1.0 - distance / 400.0)) * TICK;
        velocity /= 1.0 + 0.5 * TICK;
        position += velocity * TICK;
    }
    assert!(actual.position.distance(position) < 0.3 && actual.velocity.distance(velocity) < 0.3);
}

#[test]
fn drag_brings_a_particle_to_a_dead_stop_either_way() {
    let sources = [90.0, -90.0].map(|speed| moving(Vec2::ZERO, Vec2::splat(speed)));
    assert!(
        after(600, 1.0, vec![Force::Drag(2.0)], &sources)
            .iter()
            .all(|it| it.velocity == Vec2::ZERO)
    );
}

#[test]
fn half_the_time_scale_takes_twice_as_long_and_zero_freezes() {
    let forces = || vec![Force::Gravity(vec2(0.0, 80.0)), Force::Flow(FlowField::default())];
    let source = [moving(Vec2::ZERO, vec2(100.0, 0.0))];
    let (full, half) =
        (after(60, 1.0, forces(), &source)[0], after(120, 0.5, forces(), &source)[0]);
    assert!(full.position.length() > 30.0 && full.position.distance(half.position) < 2.0);
    assert_eq!(after(60, 0.0, forces(), &source)[0].position, Vec2::ZERO);
}

#[test]
fn a_flow_swirls_round_its_wind_without_sources_or_sinks() {
    // With full grip, one tick gives each particle half of the field's own velocity.
    let flow = FlowField { wind: vec2(30.0, -10.0), swirl: 80.0, grip: 60.0, ..Default::default() };
    let mut rng = Rng::new(5);
    let crosses: Vec<_> = (0..250)
        .map(|_| vec2(rng.range(-4_000.0..4_000.0), rng.range(-4_000.0..4_000.0)))
        .flat_map(|at| {
            [Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y].map(|arm| Source::new(at + arm * 4.0))
        })
        .collect();
    let field: Vec<_> = after(1, 1.0, vec![Force::Flow(flow)], &crosses)
        .iter()
        .map(|it| it.velocity * 2.0)
        .collect();
    let (mut divergence, mut curl) = (0.0, 0.0);
    for [right, left, down, up] in field.as_chunks().0 {
        divergence += (right.x - left.x + down.y - up.y).abs();
        curl += (right.y - left.y - down.x + up.x).abs();
    }
    let typical_swirl = field.iter().map(|v| v.distance(flow.wind)).sum::<f32>() / 1_000.0;
    assert!(divergence < curl / 50.0, "{divergence} against {curl}");
    assert!((field.iter().sum::<Vec2>() / 1_000.0).distance(flow.wind) < 12.0);
    assert!((60.0..90.0).contains(&typical_swirl), "{typical_swirl}");
}

#[test]
fn a_shock_wave_reaches_near_things_first_and_ends_at_its_reach() {
    let simulation = &mut Simulation::on_cpu(None);
    let emitter = tick(simulation, |particles| {
        let emitter = particles.add(Emitter::default());
        for x in [-100.0, 200.0, 400.0] {
            particles.emit(emitter, &Source::new(vec2(x, 0.0)), 1);
        }
        let wave = Shockwave {
            center: Vec2::ZERO,
            speed: 600.0,
            reach: 300.0,
            width: 40.0,
            strength: 2_000.0,
        };
        particles.apply(emitter, Force::Shockwave(wave));
        emitter
    });
    let mut signs_after = |ticks| {
        idle(simulation, ticks);
        live(simulation, emitter)
            .iter()
            .map(|it| it.velocity.x.total_cmp(&0.0) as i8)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [signs_after(5), signs_after(9), signs_after(60)],
        [[0, 0, 0], [-1, 0, 0], [-1, 1, 0]]
    );
}
