//! When and where births happen, and effects that are prewarmed, turned and scaled.

use std::f32::consts::FRAC_PI_2;

use motefield::effect::{Collider, Parent, Trigger};
use motefield::particles::{Particle, Simulation};
use motefield::prelude::*;

use crate::support::*;

fn stream(source: Source) -> Emitter {
    Emitter { capacity: 9_000, rate: 6_100.0, source, ..Default::default() }
}

/// The widest gap between neighbouring values, over the mean gap.
fn unevenness(particles: &[Particle], value: impl Fn(&Particle) -> f32) -> f32 {
    let mut all: Vec<_> = particles.iter().map(value).collect();
    all.sort_by(f32::total_cmp);
    let widest = all.array_windows().map(|[a, b]| b - a).fold(0.0, f32::max);
    widest * all.len() as f32 / (all[all.len() - 1] - all[0])
}

/// Plays `effect` for 30 ticks of `commands`, and returns its first emitter's particles.
fn after(effect: &Effect, commands: impl Fn(u32, &mut Particles, EffectId)) -> Vec<Particle> {
    let simulation = &mut Simulation::on_cpu(None);
    let playing = simulation.particles_mut().play(effect, Vec2::ZERO);
    run(simulation, 30, |now, particles| commands(now, particles, playing));
    live(simulation, simulation.particles().emitters_of(playing).next().unwrap())
}

#[test]
fn a_jet_a_drip_and_a_sprinkler_have_no_stripes() {
    let jet = stream(moving(Vec2::ZERO, Vec2::X * 2_000.0)).into();
    assert!(unevenness(&after(&jet, |_, _, _| ()), |it| it.position.x) < 1.1);
    let drip =
        Emitter { forces: vec![Force::Gravity(Vec2::Y * 900.0)], ..stream(Source::default()) };
    assert!(unevenness(&after(&drip.into(), |_, _, _| ()), |it| it.position.y) < 2.2);
    let sprinkler =
        stream(Source { speed: 900.0..=900.0, directions: 0.0..=0.0, ..Source::default() });
    let spun =
        after(&sprinkler.into(), |now, particles, it| particles.turn_effect(it, now as f32 * 0.1));
    assert!(unevenness(&spun, |it| it.velocity.to_angle()) < 1.5);
}

#[test]
fn a_trail_is_unbroken_and_can_inherit_its_sources_velocity_unless_it_is_teleported() {
    let rocket = Emitter { inherit_velocity: 0.25, ..stream(Source::default()) }.into();
    let trail =
        after(&rocket, |now, particles, it| particles.move_effect(it, Vec2::X * 40.0 * now as f32));
    let flown: Vec<_> = trail.into_iter().filter(|it| it.velocity.x != 0.0).collect();
    assert!(flown.len() > 2_900 && flown.iter().all(|it| (it.velocity.x - 600.0).abs() < 0.1));
    assert!(unevenness(&flown, |it| it.position.x) < 1.1);
    let dots = after(&rocket, |now, particles, it| {
        particles.teleport_effect(it, Vec2::X * 40.0 * now as f32)
    });
    assert!(dots.iter().all(|it| it.position.x % 40.0 == 0.0));

    let shared =
        after(&Emitter { rate: 1e-3, ..stream(Source::default()) }.into(), |now, particles, it| {
            let emitter = particles.emitters_of(it).next().unwrap();
            particles.emit_along(
                emitter,
                &Source::new(Vec2::X * 40.0 * now as f32),
                10,
                Vec2::X * 40.0,
            );
        });
    assert!(shared.len() == 300 && unevenness(&shared, |it| it.position.x) < 1.1);
}

fn fountain() -> Effect {
    let floor = Collider {
        id: ColliderId(0),
        shape: rect(60.0, -90.0, 9.0, 900.0).into(),
        response: Response::Kill,
    };
    let water = Emitter {
        name: "water".into(),
        forces: vec![
            Force::Drag(0.5),
            Force::Vortex { center: vec2(30.0, 9.0), strength: 400.0, reach: Some(90.0) },
        ],
        colliders: vec![floor],
        ..stream(Source {
            velocity: vec2(200.0, 20.0),
            jitter: vec2(40.0, 9.0),
            ..Source::new(rect(5.0, 0.0, 20.0, 4.0))
        })
    };
    let parent =
        Some(Parent { emitter: "water".into(), on: Trigger::Death, count: 2, inherit: 0.1 });
    Effect {
        emitters: vec![water, Emitter { parent, lifetime: Some(0.2..=0.2), ..Default::default() }],
        import: None,
    }
}

#[test]
fn a_turned_and_scaled_effect_is_the_same_effect() {
    let plain = after(&fountain(), |_, _, _| ());
    let placed = after(&fountain(), |_, particles, it| {
        particles.move_effect(it, vec2(500.0, 70.0));
        particles.turn_effect(it, FRAC_PI_2);
        particles.scale_effect(it, 2.0);
    });
    assert!(plain.len() < 2_000 && plain.len().abs_diff(placed.len()) < 3);
    for one in &plain {
        let twin = placed.iter().find(|it| it.id == one.id);
        assert!(twin.is_none_or(|it| {
            it.position.distance(vec2(500.0, 70.0) + one.position.perp() * 2.0) < 0.05
        }));
    }
}

#[test]
fn a_prewarmed_effect_starts_full_and_disturbs_no_other() {
    on_both_executors(|simulation| {
        let [alone, beside] = [false, true].map(|prewarms| {
            simulation.restart(0);
            let old = simulation.particles_mut().play(&fountain(), Vec2::ZERO);
            idle(simulation, 60);
            let new = prewarms
                .then(|| simulation.particles_mut().play(&fountain().prewarmed(1.0), Vec2::ZERO));
            idle(simulation, 1);
            let of = |simulation: &Simulation, effect| -> Vec<_> {
                simulation.particles().emitters_of(effect).map(|it| live(simulation, it)).collect()
            };
            let (olds, news) = (of(simulation, old), new.map(|it| of(simulation, it)));
            idle(simulation, 1);
            simulation.wait().unwrap();
            for (effect, news) in new.iter().zip(&news) {
                for ((id, new), old) in
                    simulation.particles().emitters_of(*effect).zip(news).zip(&olds)
                {
                    assert!(old.len() > 900 && new.len().abs_diff(old.len()) < 90);
                    assert_eq!(simulation.particles().live(id) as usize, new.len());
                }
            }
            olds
        });
        assert!(alone == beside);
    });
}

#[test]
fn drag_gives_the_same_distance_and_final_speed_at_any_time_scale() {
    for (drag, time_scale) in
        [1.0, 10.0, 60.0].into_iter().flat_map(|it| [0.05, 0.3, 1.0, 4.0].map(|scale| (it, scale)))
    {
        let simulation = &mut Simulation::on_cpu(None);
        let forces = vec![Force::Drag(drag), Force::Gravity(Vec2::Y * 300.0)];
        let one = simulation
            .particles_mut()
            .add(Emitter { forces, ..burst(1, moving(Vec2::ZERO, Vec2::X * 600.0)) });
        simulation.particles_mut().set_time_scale(one, time_scale);
        idle(simulation, 9 + (480.0 / drag / time_scale) as u32);
        let Particle { position, velocity, .. } = live(simulation, one)[0];
        let errors = vec2(position.x / 600.0, velocity.y / 300.0) * drag - 1.0;
        assert!(errors.abs().max_element() < 0.01, "{errors} for {drag} at {time_scale}");
    }
}

#[test]
fn the_smallest_stated_speed_and_force_act() {
    let simulation = &mut Simulation::on_cpu(None);
    let pull = Force::Attractor { center: Vec2::Y * 900.0, strength: 0.1, reach: None };
    let [slow, pulled, light] =
        [(0.001, None), (0.0, Some(pull)), (0.0, Some(Force::Gravity(Vec2::Y * 0.01)))].map(
            |(speed, force)| {
                let forces = force.into_iter().collect();
                simulation
                    .particles_mut()
                    .add(Emitter { forces, ..burst(1, moving(Vec2::ZERO, Vec2::Y * speed)) })
            },
        );
    idle(simulation, 600);
    let [slow, pulled, light] = [slow, pulled, light].map(|it| live(simulation, it)[0].position.y);
    assert!(slow > 0.009 && pulled > 2.0 && (light - 0.5).abs() < 0.01, "{slow} {pulled} {light}");
}
