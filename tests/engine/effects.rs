//! Playing whole effects: children, deaths, and being spent.

use motefield::effect::{Collider, Parent, Trigger};
use motefield::math::ivec2;
use motefield::particles::Simulation;
use motefield::prelude::*;

use crate::support::*;

fn child_of(parent: &str, on: Trigger, count: u32) -> Emitter {
    let parent = Some(Parent { emitter: parent.to_owned(), on, count, inherit: 0.0 });
    Emitter { parent, ..Default::default() }
}

fn start<const N: usize>(
    simulation: &mut Simulation,
    emitters: [Emitter; N],
) -> (EffectId, [EmitterId; N]) {
    let effect = Effect { emitters: emitters.into(), import: None };
    tick(simulation, |particles| {
        let id = particles.play(&effect, vec2(100.0, 0.0));
        (id, Vec::from_iter(particles.emitters_of(id)).try_into().unwrap())
    })
}

/// Particles that go down a pixel a tick.
fn falling(count: u32, source: Source) -> Emitter {
    Emitter { name: "a".to_owned(), ..burst(count, Source { velocity: Vec2::Y * 60.0, ..source }) }
}

#[test]
fn children_start_where_their_parent_died_on_the_next_tick() {
    on_both_executors(|simulation| {
        let shells =
            falling(70, Source { tag: 3, ..Source::new(Area::Line(Vec2::ZERO, Vec2::X * 500.0)) });
        let shells = Emitter { lifetime: Some(10.0 * TICK..=10.0 * TICK), ..shells };
        let mut stars = Emitter {
            source: Source { tag: 1, ..Source::new(Vec2::X * 2.0) },
            ..child_of("a", Trigger::Death, 7)
        };
        stars.parent.as_mut().unwrap().inherit = 0.5;
        let (_, [shells, stars]) = start(simulation, [shells, stars]);
        idle(simulation, 8);
        let last_seen = live(simulation, shells);
        idle(simulation, 1);
        assert_eq!((live(simulation, shells).len(), live(simulation, stars).len()), (0, 0));
        tick(simulation, |particles| particles.shift_origin(ivec2(40, 0)));
        let born = live(simulation, stars);
        assert_eq!(born.len(), 490);
        for star in &born {
            let expected = last_seen[star.id as usize / 7].position + vec2(2.0 - 40.0, 1.5);
            assert!(star.position.distance(expected) < 0.01 && star.tag == 4, "{star:?}");
        }
        // And only once.
        idle(simulation, 4);
        assert!(
            live(simulation, stars)[0].position.distance(born[0].position + Vec2::Y * 2.0) < 0.01
        );
    });
}

#[test]
fn a_hit_is_a_bounce_or_a_kill_and_a_death_is_any() {
    for (response, hits, deaths) in
        [(Response::Sense, 0, 5), (Response::Bounce(1.0), 5, 5), (Response::Kill, 5, 5)]
    {
        on_both_executors(|simulation| {
            let floor = Collider {
                id: ColliderId(0),
                shape: Rect::new(vec2(-9.0, 4.5), Vec2::splat(18.0)).into(),
                response,
            };
            let drops = Emitter {
                colliders: vec![floor],
                lifetime: Some(0.2..=0.2),
                ..falling(5, Source::default())
            };
            let (_, [_, splashes, ghosts]) = start(
                simulation,
                [drops, child_of("a", Trigger::Hit, 1), child_of("a", Trigger::Death, 1)],
            );
            idle(simulation, 20);
            let splashes = live(simulation, splashes);
            assert_eq!(
                (splashes.len(), live(simulation, ghosts).len()),
                (hits, deaths),
                "{response:?}"
            );
            assert!(splashes.iter().all(|it| it.position.distance(vec2(100.0, 4.5)) < 0.2));
        });
    }
}

#[test]
fn the_last_of_a_million_parents_finds_its_own_children() {
    on_both_executors(|simulation| {
        let dust = falling(1_000_000, Source::new(Rect::new(Vec2::ZERO, Vec2::splat(9_000.0))));
        let dust = Emitter { lifetime: Some(2.0 * TICK..=2.0 * TICK), ..dust };
        let (_, [dust, children]) = start(simulation, [dust, child_of("a", Trigger::Death, 3)]);
        let parents = live(simulation, dust);
        idle(simulation, 2);
        let born = live(simulation, children);
        assert_eq!(born.len(), 3_000_000);
        assert!(
            born.iter()
                .all(|it| it.position.distance(parents[it.id as usize / 3].position + Vec2::Y)
                    < 0.01)
        );
    });
}

#[test]
fn every_death_is_reported_once_with_its_place() {
    on_both_executors(|simulation| {
        let mortal = Emitter {
            lifetime: Some(0.1..=0.5),
            reports_deaths: true,
            ..falling(20_000, Source::default())
        };
        let (_, [mortal]) = start(simulation, [mortal]);
        let reports: Vec<_> = (0..34).map(|_| tick(simulation, |it| it.deaths(mortal))).collect();
        assert_eq!(reports.iter().map(|deaths| deaths.count).sum::<u32>(), 20_000);
        for deaths in reports.iter().filter(|deaths| deaths.count >= 8) {
            let place = vec2(100.0, deaths.tick as f32 + 1.0);
            assert!(deaths.centroid.unwrap().distance(place) < 0.1);
            assert!(deaths.first().len() == 8 && deaths.first()[7].position.distance(place) < 0.01);
        }
    });
}

#[test]
fn an_effect_goes_when_its_last_descendant_has_and_not_before() {
    let simulation = &mut Simulation::on_cpu(None);
    let stream = Emitter {
        name: "a".to_owned(),
        rate: 20.0,
        duration: Some(0.5),
        lifetime: Some(0.0..=0.0),
        ..Default::default()
    };
    let brief = Emitter {
        name: "b".to_owned(),
        lifetime: Some(0.0..=0.0),
        ..child_of("a", Trigger::Death, 2)
    };
    let lasting = Emitter { lifetime: Some(1.0..=1.0), ..child_of("b", Trigger::Death, 3) };
    let (effect, [.., lasting]) = start(simulation, [stream, brief, lasting]);
    idle(simulation, 55);
    assert_eq!(live(simulation, lasting).len(), 10 * 2 * 3);
    idle(simulation, 45);
    assert!(!simulation.particles().is_playing(effect));
    tick(simulation, |particles| particles.move_effect(effect, Vec2::ONE));
}

#[test]
fn an_effect_can_be_moved_revised_and_stopped() {
    let simulation = &mut Simulation::on_cpu(None);
    let stream = Emitter { rate: 60.0, lifetime: Some(1.0..=1.0), ..Default::default() };
    let (effect, [emitter]) = start(simulation, [stream.clone()]);
    tick(simulation, |particles| particles.move_effect(effect, Vec2::Y));
    let faster = Emitter { rate: 120.0, ..stream }.into();
    assert_eq!(tick(simulation, |particles| particles.revise(effect, &faster, Vec2::X)), effect);
    tick(simulation, |particles| particles.stop(effect));
    let places: Vec<_> = live(simulation, emitter).iter().map(|it| it.position).collect();
    assert_eq!(places, [vec2(100.0, 0.0), Vec2::Y, Vec2::splat(0.5), Vec2::X]);
    idle(simulation, 70);
    assert!(!simulation.particles().is_playing(effect));
}
