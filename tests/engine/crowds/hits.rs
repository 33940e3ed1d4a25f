//! Shots, health and damage.

use std::collections::BTreeSet;

use motefield::effect::{Parent, Trigger};
use motefield::particles::Damage;

use super::*;

/// The sums of a run's reports. Each tick's damage must balance.
#[derive(Debug, Default, PartialEq)]
struct Totals {
    hits: u32,
    damage: u64,
    spent: u32,
    slain: u32,
}

fn fight(
    simulation: &mut Simulation,
    [targets, shots]: [EmitterId; 2],
    ticks: u32,
    mut commands: impl FnMut(&mut Particles),
) -> Totals {
    let mut sum = Totals::default();
    run(simulation, ticks, |_, it| {
        let Damage { hits, total } = it.dealt(shots);
        assert_eq!(total, it.taken(targets));
        (sum.hits, sum.damage) = (sum.hits + hits, sum.damage + total);
        (sum.spent, sum.slain) =
            (sum.spent + it.deaths(shots).count, sum.slain + it.deaths(targets).count);
        commands(it);
    });
    sum
}

/// The share of a tick at which a shot first comes within `radius` of a target.
fn meeting(shot: &Particle, target: &Particle, radius: f64) -> Option<f64> {
    let (offset, closing) = (
        (target.position - shot.position).as_dvec2(),
        ((shot.velocity - target.velocity) * TICK).as_dvec2(),
    );
    let (along, gap) = (offset.dot(closing), offset.length_squared() - radius * radius);
    let share = (along - (along * along - closing.length_squared() * gap).sqrt())
        / closing.length_squared();
    if gap <= 0.0 { Some(0.0) } else { (0.0..=1.0).contains(&share).then_some(share) }
}

#[test]
fn hits_agree_with_brute_force_in_sparse_scenes() {
    for (target_speed, shot_speed, radii) in
        [(0.0, 900.0, [4.0, 1.0]), (200.0, 3_000.0, [6.0, 0.0]), (1_500.0, 300.0, [1.0, 9.0])]
    {
        let spread = |speed| Source {
            speed: speed..=speed,
            ..Source::new(rect(-450.0, -450.0, 900.0, 900.0))
        };
        let waiting = Emitter {
            hit_radius: radii[1],
            ..shots(500, spread(shot_speed), Strike { tag: Some(1), ..strike(1) })
        };
        // Their first tick gives them their places, and their tag.
        let armed = Behaviour::parse(
            "fn update(before: Particle) -> Particle { var p = before; p.tag = 1; return p; }",
        )
        .ok();
        let (mut simulation, ids) = on_cpu([
            targets(700, spread(target_speed), 1, radii[0]),
            Emitter { behaviour: armed, ..waiting },
        ]);
        idle(&mut simulation, 1);
        let mut hits = 0;
        for _ in 0..20 {
            let [targets, shots] = ids.map(|it| live(&simulation, it));
            // A shot that starts inside several may take any of those.
            let firsts = |shot: &Particle| {
                let radius = f64::from(radii[0] + radii[1]);
                let met = Vec::from_iter(
                    targets.iter().filter_map(|it| Some((meeting(shot, it, radius)?, it.id))),
                );
                let soonest = met.iter().map(|it| it.0).reduce(f64::min)?;
                Some((
                    shot.id,
                    BTreeSet::from_iter(met.iter().filter(|it| it.0 == soonest).map(|it| it.1)),
                ))
            };
            let (spent, victims): (BTreeSet<_>, Vec<_>) = shots.iter().filter_map(firsts).unzip();
            idle(&mut simulation, 1);
            let gone = |before: &[Particle], id| {
                let ids = |all: &[Particle]| BTreeSet::from_iter(all.iter().map(|it| it.id));
                &ids(before) - &ids(&live(&simulation, id))
            };
            let slain = gone(&targets, ids[0]);
            assert_eq!(gone(&shots, ids[1]), spent);
            assert!(victims.iter().all(|it| !it.is_disjoint(&slain)));
            assert!(slain.iter().all(|id| victims.iter().any(|it| it.contains(id))));
            hits += spent.len();
        }
        assert!(hits > 200, "{hits}");
    }
}

#[test]
fn no_shot_passes_through_a_dense_crowd_or_counts_twice() {
    for (count, radius) in [(200_000, 0.25), (3_000, 4.0)] {
        let wall = targets(count, Source::new(rect(300.0, -300.0, 60.0, 600.0)), 65_535, radius);
        let volley = Source {
            speed: 100.0..=3_800.0,
            directions: -0.5..=0.5,
            ..Source::new(rect(200.0, -200.0, 10.0, 400.0))
        };
        let (mut simulation, ids) = on_cpu([wall, shots(20_000, volley, strike(7))]);
        assert_eq!(
            fight(&mut simulation, ids, 90, |_| ()),
            Totals { hits: 20_000, damage: 140_000, spent: 20_000, slain: 0 }
        );
    }
}

#[test]
fn a_piercing_shot_hits_each_target_once_in_order_even_as_it_knocks_them_on() {
    on_both_executors(|simulation| {
        for (speed, pierce, lasts, hits) in
            [(200.0, 2, false, 3), (3_000.0, 5, false, 6), (400.0, 0, true, 30)]
        {
            let bullet = shots(
                1,
                moving(vec2(-20.0, 1.0), Vec2::X * speed),
                Strike { pierce, lasts, knock_back: 150.0, gives_tag: Some(9), ..strike(1) },
            );
            let row = Emitter {
                burst: 0,
                forces: vec![Force::Drag(9.0)],
                ..targets(30, Source::default(), 2, 4.0)
            };
            let ids = start(simulation, [row, bullet]);
            simulation
                .particles_mut()
                .fire(ids[0], (0..30).map(|it| shot(Vec2::X * 6.0 * it as f32, Vec2::ZERO)));
            assert_eq!(
                fight(simulation, ids, 40, |_| ()),
                Totals { hits, damage: hits.into(), spent: (!lasts).into(), slain: 0 }
            );
            for it in live(simulation, ids[0]) {
                assert_eq!(
                    [it.tag == 9, it.position.x > 6.0 * it.id as f32 + 5.0],
                    [it.id < hits; 2],
                    "{it:?}"
                );
            }
        }
    });
}

#[test]
fn a_wide_blade_hits_each_of_hundreds_once_and_those_born_later_too() {
    let lawn = || {
        (0..400).map(|it| shot(vec2((it % 20) as f32, (it / 20) as f32) * 10.0 - 95.0, Vec2::ZERO))
    };
    let blade = |speed| Emitter {
        hit_radius: 300.0,
        ..shots(
            1,
            moving(Vec2::NEG_X * speed / 6.0, Vec2::X * speed),
            Strike { lasts: true, ..strike(1) },
        )
    };
    on_both_executors(|simulation| {
        for speed in [0.0, 3_000.0] {
            let ids = start(
                simulation,
                [Emitter { burst: 0, ..targets(400, Source::default(), 2, 4.5) }, blade(speed)],
            );
            simulation
                .particles_mut()
                .fire(ids[0], lawn().map(|it| Shot { velocity: Vec2::X * speed / 4.0, ..it }));
            assert_eq!(
                fight(simulation, ids, 20, |_| ()),
                Totals { hits: 400, damage: 400, spent: 0, slain: 0 }
            );
        }
        let ids = start(
            simulation,
            [Emitter { rate: 60.0, burst: 0, ..targets(1, Source::default(), 1, 4.5) }, blade(0.0)],
        );
        assert_eq!(fight(simulation, ids, 22, |_| ()).slain, 20);
    });
}

#[test]
fn a_shot_that_rolls_on_a_floor_hits_what_stands_there() {
    let ball = Emitter {
        forces: vec![Force::Gravity(Vec2::Y * 900.0)],
        ..shots(1, moving(Vec2::NEG_Y * 0.2, Vec2::X * 1_800.0), strike(1))
    };
    let (mut simulation, ids) = on_cpu([targets(1, Source::new(vec2(315.0, -2.0)), 1, 3.0), ball]);
    assert_eq!(
        fight(&mut simulation, ids, 20, |it| it.collide(
            ids[1],
            WALLS,
            rect(-50.0, 0.0, 900.0, 9.0),
            Response::Bounce(0.0)
        ))
        .slain,
        1
    );
}

#[test]
fn nothing_is_hit_through_a_wall_but_what_stands_before_one_is() {
    on_both_executors(|simulation| {
        for (x, hits) in [(20.0, 1), (40.0, 0)] {
            let ids = start(
                simulation,
                [
                    targets(1, Source::new(Vec2::X * x), 1, 3.0),
                    shots(1, moving(Vec2::ZERO, Vec2::X * 3_600.0), strike(1)),
                ],
            );
            let mut stopped = 0;
            let totals = fight(simulation, ids, 4, |it| {
                it.collide(ids[1], WALLS, rect(30.0, -50.0, 1.0, 100.0), Response::Kill);
                stopped += it.contacts(ids[1], WALLS).entered;
            });
            assert_eq!(
                (totals.hits, totals.slain, totals.spent, stopped),
                (hits, hits, 1, 1 - hits)
            );
        }
    });
}

#[test]
fn a_touch_deals_its_rate_and_an_emitter_can_infect_itself() {
    let bite = Strike { rate: Some(3.0), lasts: true, ..strike(2) };
    let (mut simulation, ids) =
        on_cpu([targets(1, Source::default(), 9_999, 3.0), shots(50, Source::new(Vec2::X), bite)]);
    assert_eq!(
        fight(&mut simulation, ids, 122, |_| ()),
        Totals { hits: 300, damage: 600, spent: 0, slain: 0 }
    );

    let plague = Strike { tag: Some(1), gives_tag: Some(1), lasts: true, ..strike(0) };
    let (mut simulation, [id]) = on_cpu([Emitter {
        strikes: vec![plague],
        burst: 0,
        ..targets(21, Source::default(), 1, 3.0)
    }]);
    let places = (0..20).map(|it| (5.0 * it as f32, u8::from(it == 0))).chain([(200.0, 0)]);
    simulation
        .particles_mut()
        .fire(id, places.map(|(x, tag)| Shot { tag, ..shot(Vec2::X * x, Vec2::ZERO) }));
    idle(&mut simulation, 20);
    assert_eq!(
        Vec::from_iter(live(&simulation, id).iter().map(|it| it.tag)),
        [[1; 20].as_slice(), &[0]].concat()
    );
}

#[test]
fn a_blast_hurts_once_and_poison_by_the_tick() {
    on_both_executors(|simulation| {
        for (once, each_tick, lives) in [(9, 0, 30), (10, 0, 0), (0, 1, 9), (4, 2, 2)] {
            let [id] = start(simulation, [targets(5, Source::default(), 10, 0.0)]);
            let outlived = (0..30).take_while(|_| {
                tick(simulation, |it| {
                    it.collide(
                        id,
                        WALLS,
                        Circle::new(Vec2::ZERO, 9.0),
                        Response::Hurt { once, each_tick },
                    )
                });
                live(simulation, id).len() == 5
            });
            assert_eq!(outlived.count(), lives);
        }
    });
}

#[test]
fn the_slain_are_reported_by_tag_and_have_children_and_their_slots_start_whole() {
    let child = |of: &str| Emitter {
        parent: Some(Parent { emitter: of.to_owned(), on: Trigger::Slain, count: 3, inherit: 0.0 }),
        ..Default::default()
    };
    let victim = Source { tag: 7, ..Source::new(Vec2::X * 30.0) };
    let bullets = Emitter {
        name: "shots".to_owned(),
        lifetime: Some(0.1..=0.1),
        burst: 0,
        ..shots(9, Source::default(), strike(2))
    };
    let effect = Effect {
        emitters: vec![
            Emitter { reports_tags: true, ..targets(1, victim.clone(), 3, 5.0) },
            bullets,
            child("targets"),
            child("shots"),
        ],
        import: None,
    };
    on_both_executors(|simulation| {
        simulation.restart(1);
        let playing = simulation.particles_mut().play(&effect, Vec2::ZERO);
        let ids = Vec::from_iter(simulation.particles().emitters_of(playing));
        let mut deaths = Vec::new();
        run(simulation, 24, |tick, it| {
            if tick % 5 == 0 && tick < 15 {
                it.fire(ids[1], [1.0, -1.0].map(|way| shot(Vec2::ZERO, Vec2::X * way * 3_000.0)));
            }
            if tick == 8 {
                it.emit(ids[0], &victim, 1);
            }
            deaths.extend((it.tagged_deaths(ids[0], 7) == 1).then_some(tick));
        });
        assert_eq!((deaths, live(simulation, ids[0]).len()), (vec![7], 1));
        let [gore, sparks] = [2, 3].map(|it| {
            Vec::from_iter(live(simulation, ids[it]).iter().map(|it| it.position.x.round()))
        });
        assert_eq!((gore, sparks), (vec![30.0; 3], vec![25.0; 9]));
    });
}

#[test]
fn a_behaviour_sees_its_health_and_can_change_it() {
    let wgsl = "fn update(before: Particle) -> Particle {
        var p = before;
        p.tag = u32(p.health);
        if p.id == 0 && p.health == 0 { p.health = 8; }
        return p;
    }";
    let pair = Emitter {
        behaviour: Behaviour::parse(wgsl).ok(),
        burst: 0,
        ..targets(3, Source::default(), 10, 2.0)
    };
    let fading = Behaviour::parse(
        "fn update(before: Particle) -> Particle { var p = before; p.health = 0; return p; }",
    )
    .ok();
    on_both_executors(|simulation| {
        let bullets = Emitter { burst: 0, ..shots(9, Source::default(), strike(6)) };
        let [id, bullets, doomed] = start(
            simulation,
            [
                pair.clone(),
                bullets,
                Emitter {
                    behaviour: fading.clone(),
                    health: Some(5),
                    ..burst(1, Source::default())
                },
            ],
        );
        let at = |x| shot(Vec2::X * x, Vec2::ZERO);
        simulation.particles_mut().fire(id, [0.0, 50.0, 100.0].map(at));
        simulation.particles_mut().fire(bullets, [0.0, 0.0, 50.0, 50.0, 100.0].map(at));
        idle(simulation, 2);
        assert_eq!(
            Vec::from_iter(live(simulation, id).iter().map(|it| (it.id, it.tag))),
            [(0, 8), (2, 4)]
        );
        assert_eq!(live(simulation, doomed), []);
    });
}

#[test]
fn damage_is_read_once_through_a_pause() {
    let (mut simulation, ids) =
        on_cpu([targets(1, Source::default(), 99, 3.0), shots(4, Source::default(), strike(5))]);
    let mut ticks = 0;
    let totals = fight(&mut simulation, ids, 12, |it| {
        ticks += 1;
        (3..7).contains(&ticks).then(|| it.hold());
    });
    assert_eq!(totals, Totals { hits: 4, damage: 20, spent: 4, slain: 0 });
}

#[test]
fn a_target_with_no_bounds_is_warned_of() {
    let (mut simulation, ids) = on_cpu([
        Emitter { bounds: None, ..targets(1, Source::default(), 1, 3.0) },
        shots(4, Source::default(), strike(5)),
    ]);
    assert_eq!(fight(&mut simulation, ids, 4, |_| ()), Totals::default());
    assert!(
        matches!(simulation.particles().warnings(), [it] if it.contains("\"targets\"") && it.contains("`bounds`"))
    );
}
