//! Births and deaths.

use motefield::limits;
use motefield::particles::Simulation;
use motefield::prelude::*;

use crate::support::*;

fn born(source: Source) -> Vec<motefield::particles::Particle> {
    let simulation = &mut Simulation::on_cpu(None);
    let emitter = tick(simulation, |particles| particles.add(burst(20_000, source)));
    live(simulation, emitter)
}

#[test]
fn areas_are_filled_evenly() {
    let center = vec2(300.0, -200.0);
    let share = |area: Area, test: fn(Vec2) -> bool| {
        born(Source::new(area)).iter().filter(|it| test(it.position - center)).count() as f32
            / 20_000.0
    };
    let (disc, rect) =
        (Circle::new(center, 100.0).into(), Rect::centered(center, vec2(200.0, 50.0)).into());
    let line = Area::Line(center - 40.0, center + 40.0);
    assert_eq!(share(center.into(), |at| at == Vec2::ZERO), 1.0);
    assert_eq!(share(disc, |at| at.length() < 100.1), 1.0);
    assert_eq!(share(rect, |at| at.abs().cmple(vec2(100.0, 25.0)).all()), 1.0);
    assert_eq!(share(line, |at| (at.x - at.y).abs() < 0.01 && at.x.abs() <= 40.0), 1.0);
    for quarter in [
        share(disc, |at| at.length() < 50.0),
        share(disc, |at| at.x > 0.0 && at.y < 0.0),
        share(rect, |at| at.x < 0.0 && at.y > 0.0),
        share(line, |at| at.x > 20.0),
    ] {
        assert!((quarter - 0.25).abs() < 0.012, "{quarter}");
    }
}

#[test]
fn velocities_fill_their_fan() {
    let fan = born(Source { speed: 100.0..=200.0, directions: 1.0..=2.0, ..Source::default() });
    let span = |of: fn(Vec2) -> f32| {
        fan.iter()
            .map(|it| of(it.velocity))
            .fold(vec2(f32::MAX, f32::MIN), |s, v| vec2(s.x.min(v), s.y.max(v)))
    };
    assert!(span(Vec2::length).abs_diff_eq(vec2(100.0, 200.0), 0.2));
    assert!(span(Vec2::to_angle).abs_diff_eq(vec2(1.0, 2.0), 0.002));
}

#[test]
fn a_fractional_rate_adds_up() {
    let simulation = &mut Simulation::on_cpu(None);
    let emitter = simulation.particles_mut().add(Emitter { rate: 7.5, ..Default::default() });
    idle(simulation, 600);
    assert_eq!(live(simulation, emitter).len(), 75);
}

#[test]
fn deaths_are_spread_over_the_lifetime_and_reported() {
    on_both_executors(|simulation| {
        let definition = Emitter { lifetime: Some(0.5..=1.5), ..burst(10_000, Source::default()) };
        let emitter = simulation.particles_mut().add(definition);
        let mut counts = Vec::new();
        for now in 0..92usize {
            let reported = tick(simulation, |particles| particles.live(emitter));
            counts.push(live(simulation, emitter).len() as u32);
            assert_eq!(reported, now.checked_sub(2).map_or(0, |then| counts[then]));
        }
        assert_eq!((counts[28], counts[89]), (10_000, 0));
        assert!(counts[59].abs_diff(5_000) < 200);
    });
}

#[test]
fn a_full_emitter_recycles_its_oldest_or_refuses_and_says_so() {
    on_both_executors(|simulation| {
        for (when_full, tags, refusals) in
            [(WhenFull::Recycle, [3, 3, 1, 2, 2], 0), (WhenFull::Refuse, [1, 1, 1, 2, 2], 2)]
        {
            let emitter = simulation.particles_mut().add(Emitter {
                capacity: 5,
                when_full,
                ..Default::default()
            });
            for (tag, count) in [(1, 3), (2, 2), (3, 2)] {
                tick(simulation, |it| {
                    it.emit(emitter, &Source { tag, ..Source::default() }, count)
                });
            }
            idle(simulation, 1);
            assert_eq!(
                tick(simulation, |it| (it.live(emitter), it.refused(emitter))),
                (5, refusals)
            );
            assert_eq!(live(simulation, emitter).iter().map(|it| it.tag).collect::<Vec<_>>(), tags);
        }
    });
}

#[test]
fn particles_die_outside_their_bounds_and_at_the_edge_of_the_world() {
    let simulation = &mut Simulation::on_cpu(None);
    let bounds = Some(Rect::centered(Vec2::ZERO, Vec2::splat(25.0)));
    let bounded = Emitter { bounds, ..burst(1, moving(Vec2::ZERO, vec2(0.0, -600.0))) };
    let free = burst(1, moving(vec2(limits::WORLD - 15.0, 0.0), vec2(600.0, 0.0)));
    let emitters = [bounded, free].map(|emitter| simulation.particles_mut().add(emitter));
    for expected in [1, 0] {
        idle(simulation, 1);
        assert_eq!(emitters.map(|emitter| live(simulation, emitter).len()), [expected; 2]);
    }
}

#[test]
fn hundreds_of_emitters_come_and_go_without_touching_each_other() {
    on_both_executors(|simulation| {
        let add = |particles: &mut Particles, count: u32| {
            let source = Source::new(vec2(count as f32, 0.0));
            (
                particles.add(Emitter {
                    burst: count / 2,
                    forces: vec![
                        Force::Vortex {
                            center: Vec2::ZERO,
                            strength: 9.0,
                            reach: Some(0.5)
                        };
                        4
                    ],
                    ..burst(count, source)
                }),
                count,
            )
        };
        let mut emitters: Vec<_> =
            tick(simulation, |it| (0..257).map(|count| add(it, count)).collect());
        tick(simulation, |particles| {
            emitters
                .extract_if(.., |(_, count)| *count % 3 == 0)
                .for_each(|(id, _)| particles.remove(id));
            emitters.extend((60..70).map(|count| add(particles, count)));
        });
        for (emitter, count) in emitters {
            let positions: Vec<_> =
                live(simulation, emitter).iter().map(|it| it.position.x).collect();
            assert_eq!(positions, vec![count as f32; count as usize / 2]);
        }
    });
}

#[test]
fn a_capsule_may_reach_past_the_edge_of_the_world() {
    let mut simulation = Simulation::on_cpu(None);
    let emitter = simulation.particles_mut().add(burst(1, Source::new(vec2(15_990.0, 0.0))));
    let wall = Capsule::new(vec2(15_000.0, 0.0), vec2(16_500.0, 0.0), 4.0);
    simulation.particles_mut().collide(emitter, ColliderId(0), wall, Response::Kill);
    simulation.step().unwrap();
    assert!(live(&simulation, emitter).is_empty());
}

#[test]
fn a_shift_of_the_origin_brings_the_same_ticks_commands_into_the_world() {
    for shift in [8_000, 0] {
        let (mut simulation, far) = (Simulation::on_cpu(None), vec2(16_100.0, 0.0));
        let particles = simulation.particles_mut();
        let emitter = particles.add(Emitter::default());
        particles.collide(emitter, ColliderId(0), Circle::new(far, 9.0), Response::Kill);
        particles.apply(emitter, Force::Attractor { center: far, strength: 1.0, reach: None });
        particles.set_bounds(emitter, Rect::centered(far, Vec2::splat(50.0)));
        particles.set_stream(emitter, Source::new(far), 60.0);
        particles.shift_origin([shift, 0].into());
        simulation.step().unwrap();
        assert_eq!(simulation.particles().warnings().len(), if shift > 0 { 0 } else { 4 });
    }
}

#[test]
fn two_emitters_differ_and_no_setting_shifts_another_random_number() {
    on_both_executors(|simulation| {
        let mut places = |source: Source| {
            simulation.restart(1);
            let twins = tick(simulation, |particles| {
                [(); 2].map(|()| {
                    let emitter = particles.add(burst(99, source.clone()));
                    particles.set_time_scale(emitter, 0.0);
                    emitter
                })
            });
            twins.map(|it| live(simulation, it).iter().map(|it| it.position).collect::<Vec<_>>())
        };
        let still = Source::new(Circle::new(Vec2::ZERO, 50.0));
        let varied = Source { jitter: Vec2::ONE, speed: 0.0..=9.0, tag_spread: 3, ..still.clone() };
        let [first, second] = places(still);
        assert!(first != second && [first, second] == places(varied));
    });
}

#[test]
fn counts_of_emitters_round_a_workgroups_size_all_run() {
    on_both_executors(|simulation| {
        for count in [63, 64, 65, 255, 256, 257] {
            simulation.restart(0);
            let add = |it: &mut Particles| it.add(burst(3, Source::new(Vec2::ZERO)));
            let emitters: Vec<_> = tick(simulation, |it| (0..count).map(|_| add(it)).collect());
            idle(simulation, 1);
            assert!(tick(simulation, |it| emitters.iter().all(|&id| it.live(id) == 3)), "{count}");
        }
    });
}

#[test]
fn a_stream_and_a_look_can_be_changed() {
    let options = Options { ticks: Some(9), ..snapshot() };
    let shot = picture(options, |cx| {
        let emitter = cx.particles.add(Emitter { capacity: 99, ..Default::default() });
        cx.particles.set_stream(emitter, Source::new(vec2(50.0, 50.0)), 60.0);
        cx.particles.set_look(emitter, Look::glow(Color::rgb8(0, 10, 0), 2.0));
        move |canvas: &mut Canvas| canvas.particles(emitter)
    });
    assert_eq!(rgb(&shot, 50, 50), [0, 90, 0]);
}
