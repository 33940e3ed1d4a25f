//! The same commands give the same bits on every executor.

use std::cell::RefCell;
use std::collections::HashSet;
use std::mem::discriminant;
use std::num::NonZeroUsize;

use motefield::effect::{Collider, Field, Parent, Trigger};
use motefield::limits;
use motefield::math::{UVec2, ivec2};
use motefield::particles::{Deaths, Particle, Simulation};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};
use motefield::wgpu::Limits;
use pollster::block_on;
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any, prop_oneof};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{option, sample};

use crate::support::*;

const TICKS: u32 = 14;

/// How far the numbers of an effect range.
#[derive(Clone, Copy)]
struct Scale {
    place: f32,
    size: f32,
    speed: f32,
    push: f32,
}

const CROWDED: Scale = Scale { place: 120.0, size: 70.0, speed: 700.0, push: 4_000.0 };
const EXTREME: Scale = Scale {
    place: limits::WORLD - 2.0 * limits::COLLIDER_SIZE,
    size: limits::COLLIDER_SIZE * 0.7,
    speed: limits::SPEED,
    push: limits::ACCELERATION,
};

#[derive(Clone, Debug)]
struct Actor {
    emitter: Emitter,
    /// The ticks on which it is added and removed.
    ticks: (u32, u32),
    time_scale: f32,
    /// Each the child of the one before.
    descendants: Vec<Emitter>,
    /// Each with its velocity, and the tick on which it is missing.
    colliders: Vec<(Shape, Response, Vec2, u32)>,
    /// Each with its tick.
    emits: Vec<(u32, Source, u32)>,
    passing: Vec<(u32, Force)>,
    volleys: Vec<(u32, Volley)>,
    tiles: Option<(TileGrid, Response, u32)>,
}

fn signed(most: f32) -> impl Strategy<Value = f32> {
    prop_oneof![6 => -most..most, 1 => sample::select(vec![0.0, most, -most])]
}

fn vector(most: f32) -> impl Strategy<Value = Vec2> {
    (signed(most), signed(most)).prop_map(Vec2::from)
}

fn length(most: f32) -> impl Strategy<Value = f32> {
    signed(most).prop_map(f32::abs)
}

fn count() -> impl Strategy<Value = u32> {
    sample::select(vec![0, 1, 2, 63, 64, 65, 255, 256, 257, 1_000, 8_191, 8_193])
}

fn source(s: Scale) -> impl Strategy<Value = Source> {
    let area = (0..5, vector(s.place), vector(s.place)).prop_map(|(kind, a, b)| match kind {
        0 => Area::Point(a),
        1 => Area::Line(a, b),
        2 => Area::Circle(Circle::new(a, b.x.abs())),
        3 => Area::Ring { center: a, inner: b.abs().min_element(), outer: b.abs().max_element() },
        _ => Area::Box(Rect { min: a.min(b), max: a.max(b) }),
    });
    let motion = (vector(s.speed), vector(s.speed), length(s.speed), signed(7.0), length(7.0));
    (area, motion, prop_oneof![0..3u8, any::<u8>()], length(0.1)).prop_map(
        |(area, motion, tag, age)| {
            let (velocity, jitter, speed, angle, fan) = motion;
            Source {
                area,
                velocity,
                jitter,
                speed: 0.0..=speed,
                directions: angle..=angle + fan,
                tag,
                tag_spread: tag.saturating_sub(1),
                age,
                ..Default::default()
            }
        },
    )
}

fn force(s: Scale) -> impl Strategy<Value = Force> {
    let numbers = (vector(s.place), vector(s.speed), signed(s.push), length(s.size), length(60.0));
    (0..10, numbers, any::<bool>()).prop_map(
        |(kind, (center, velocity, strength, size, rate), fades)| {
            let reach = fades.then_some(size * 3.0);
            match kind {
                0 => Force::Gravity(vec2(strength, velocity.y)),
                1 => Force::Drag(rate),
                2 => Force::Attractor { center, strength, reach },
                3 => Force::Vortex { center, strength, reach },
                4 => Force::Flow(FlowField {
                    wind: velocity,
                    swirl: velocity.x,
                    size: 16.0 + size,
                    churn: rate,
                    grip: rate,
                    pattern: rate as u32,
                }),
                5 => Force::Shockwave(Shockwave {
                    center,
                    speed: 900.0,
                    reach: size * 3.0,
                    width: size,
                    strength,
                }),
                6 => Force::Spiral {
                    center,
                    outward: [strength, -velocity.x],
                    clockwise: [velocity.y, -strength],
                },
                7 => Force::Orbit {
                    center,
                    turn_rate: [rate, -rate / 2.0],
                    last_radius: reach.map(|it| [size, it]),
                },
                8 => Force::Field { index: 0, strength },
                _ => Force::Deflector(Deflector {
                    center,
                    velocity,
                    core: 1.0 + size,
                    reach: 3.0 + size * 2.0,
                }),
            }
        },
    )
}

#[test]
fn random_effects_have_every_kind_of_force() {
    // serde lists the variants in its error, each in backticks after the unknown one.
    let error = serde_json::from_str::<Force>("\"?\"").unwrap_err().to_string();
    let runner = &mut TestRunner::deterministic();
    let drawn = (0..500).map(|_| discriminant(&force(CROWDED).new_tree(runner).unwrap().current()));
    assert_eq!(drawn.collect::<HashSet<_>>().len(), error.matches('`').count() / 2 - 1, "{error}");
}

fn collider(s: Scale) -> impl Strategy<Value = (Shape, Response, Vec2, u32)> {
    let shape = (0..5, vector(s.place), vector(s.size), length(s.size), signed(7.0)).prop_map(
        |(kind, center, half, radius, angle)| match kind {
            0 => Circle::new(center, radius).into(),
            1 => Capsule::new(center - half, center + half, radius / 4.0).into(),
            2 => Shape::Box { center, size: half.abs() * 2.0, angle },
            3 => Shape::Chain {
                points: [-half, Vec2::X * radius, half].into(),
                radius: radius / 9.0,
            }
            .placed(center, angle),
            _ => Shape::Polygon(
                [Vec2::NEG_ONE, Vec2::X * (1.0 + radius), half.abs() * Vec2::Y + Vec2::Y].into(),
            )
            .placed(center, angle),
        },
    );
    let surface = (length(1.0), length(limits::FRICTION), signed(s.speed))
        .prop_map(|(bounce, friction, belt)| Response::Surface { bounce, friction, belt });
    let response = prop_oneof![3 => Just(Response::Sense), 2 => Just(Response::Once), 1 => Just(Response::Kill), 2 => length(1.0).prop_map(Response::Bounce), 2 => surface];
    (shape, response, vector(s.size * 3.0), 0..2 * TICKS)
}

fn phase(s: Scale) -> impl Strategy<Value = Phase> {
    let steering = (signed(7.0), signed(20.0), signed(s.push), length(s.speed), length(1.0));
    (0..3u8, length(0.15), any::<bool>(), steering).prop_map(
        |(tag, start, aims, (turn, turn_rate, acceleration, top, least))| Phase {
            tag,
            start,
            aims,
            turn,
            turn_rate,
            acceleration,
            speed: top * least..=top,
        },
    )
}

fn volley(s: Scale) -> impl Strategy<Value = Volley> {
    (vector(s.place), 0..150u32, length(0.15), length(s.speed * 0.99), 0..3u8).prop_map(
        |(origin, count, seconds, speed, tag)| {
            Volley::spiral(origin, count, 2.0, seconds, speed).tagged(tag)
        },
    )
}

fn tiles(s: Scale) -> impl Strategy<Value = (TileGrid, Response, u32)> {
    let side = || 2..(s.size / 3.0) as u32;
    (vector(s.place), (side(), side()), any::<u64>(), collider(s)).prop_map(
        |(center, cell, seed, (_, response, _, id))| {
            let (cell, mut rng) = (UVec2::from(cell), Rng::new(seed));
            let mut grid =
                TileGrid::new(center - cell.as_vec2() * 8.0, cell, UVec2::new(16, 13)).unwrap();
            for cell in grid.cells_in(grid.bounds()) {
                grid.set(
                    cell,
                    *[Solidity::Solid, Solidity::OneWay]
                        .get(rng.below(6))
                        .unwrap_or(&Solidity::Empty),
                );
            }
            (grid, response, id % 2 * 100)
        },
    )
}

fn child(s: Scale) -> impl Strategy<Value = Emitter> {
    let parent = (any::<bool>(), 1..4u32, signed(1.0)).prop_map(|(on_hit, count, inherit)| {
        let on = if on_hit { Trigger::Hit } else { Trigger::Death };
        Parent { emitter: String::new(), on, count, inherit }
    });
    (parent, source(s), length(0.1), any::<bool>(), collider(s)).prop_map(
        |(parent, source, life, refuses, (shape, response, ..))| Emitter {
            parent: Some(parent),
            source,
            lifetime: Some(0.0..=life),
            when_full: if refuses { WhenFull::Refuse } else { WhenFull::Recycle },
            colliders: vec![Collider { id: ColliderId(0), shape, response }],
            reports_deaths: refuses,
            ..Default::default()
        },
    )
}

fn family(actor: &Actor) -> Effect {
    let mut effect = Effect::from(Emitter { name: "0".to_owned(), ..actor.emitter.clone() });
    for (generation, child) in actor.descendants.iter().enumerate() {
        let parent =
            child.parent.clone().map(|it| Parent { emitter: generation.to_string(), ..it });
        effect.emitters.push(Emitter {
            name: (generation + 1).to_string(),
            parent,
            ..child.clone()
        });
    }
    effect
}

fn actor(s: Scale) -> impl Strategy<Value = Actor> {
    let births = (count(), count(), length(30_000.0), any::<bool>(), option::of(length(0.2)));
    let emitter = (births, source(s), vec(force(s), 0..4), length(s.size / 10.0), any::<bool>())
        .prop_map(
            move |(
                (capacity, burst, rate, refuses, life),
                source,
                forces,
                hit_radius,
                is_bounded,
            )| Emitter {
                capacity,
                burst,
                rate,
                when_full: if refuses { WhenFull::Refuse } else { WhenFull::Recycle },
                lifetime: life.map(|life| life..=life + 0.2),
                bounds: is_bounded.then(|| Rect::centered(Vec2::ZERO, Vec2::splat(s.place * 2.5))),
                source,
                forces,
                fields: vec![
                    Field::from_fn(
                        Rect::centered(Vec2::ZERO, Vec2::splat(s.place)),
                        [5, 4].into(),
                        |at| at.perp() / s.place,
                    )
                    .unwrap(),
                ],
                hit_radius,
                ..Default::default()
            },
        );
    let emitter =
        (emitter, vec(phase(s), 0..4), any::<bool>()).prop_map(|(emitter, phases, wraps)| {
            Emitter {
                reports_deaths: phases.len() > 1,
                reports_tags: emitter.forces.len() > 1,
                most_hits: [0, 8, 30][phases.len() % 3],
                prewarm: if phases.len() == 1 { 0.05 } else { 0.0 },
                inherit_velocity: 0.5,
                phases,
                wraps: wraps && emitter.bounds.is_some(),
                ..emitter
            }
        });
    let time_scale = prop_oneof![Just(1.0), length(limits::TIME_SCALE)];
    let colliders = prop_oneof![5 => vec(collider(s), 0..5), 1 => vec(collider(s), 31..35)];
    let events = (vec((0..TICKS, source(s), count()), 0..4), vec((0..TICKS, force(s)), 0..3));
    let volleys = vec((0..TICKS, volley(s)), 0..3);
    (
        emitter,
        (0..5u32, 6..3 * TICKS),
        time_scale,
        colliders,
        events,
        (volleys, option::of(tiles(s)), prop_oneof![Just(Vec::new()), vec(child(s), 1..3)]),
    )
        .prop_map(
            |(
                emitter,
                ticks,
                time_scale,
                colliders,
                (emits, passing),
                (volleys, tiles, descendants),
            )| Actor {
                // The smallest bindings here have no room for a copy of more.
                descendants: if emitter.capacity < 300 { descendants } else { Vec::new() },
                tiles,
                volleys,
                emitter,
                ticks,
                time_scale,
                colliders,
                emits,
                passing,
            },
        )
}

/// All that can be seen of a run.
#[derive(Debug, Default, PartialEq)]
struct Trace {
    populations: Vec<(u32, u32, u32)>,
    contacts: Vec<Contacts>,
    deaths: Vec<Deaths>,
    listed: Vec<Particle>,
    tagged: Vec<u32>,
    hash: u64,
}

fn play(simulation: &mut Simulation, seed: u64, actors: &[Actor]) -> Trace {
    simulation.restart(seed);
    let mut trace = Trace::default();
    let mut ids = vec![None; actors.len()];
    for now in 0..TICKS {
        tick(simulation, |particles| {
            particles.shift_origin(ivec2(9, -4) * i32::from(now % 5 == 3));
            for (actor, id) in actors.iter().zip(&mut ids) {
                if now == actor.ticks.0 {
                    *id = Some(particles.play(&family(actor), Vec2::ZERO));
                } else if now == actor.ticks.1 {
                    particles.remove_effect(id.take().unwrap());
                }
                if let Some(effect) = id.filter(|_| now > 8) {
                    particles.move_effect(effect, Vec2::X * now as f32);
                    particles.turn_effect(effect, now as f32 * 0.02);
                    particles.scale_effect(effect, 0.9);
                }
                let members: Vec<_> = id.iter().flat_map(|&it| particles.emitters_of(it)).collect();
                trace.populations.extend(members.iter().map(|&it| {
                    (particles.live(it), particles.refused(it), particles.recycled(it))
                }));
                trace.deaths.extend(members.iter().map(|&it| particles.deaths(it)));
                let Some(&id) = members.first() else { continue };
                particles.set_time_scale(id, actor.time_scale);
                trace.listed.extend(particles.dead(id));
                trace.tagged.push(particles.tagged_deaths(id, 1));
                for (&(shape, response, velocity, missing), name) in actor.colliders.iter().zip(1..)
                {
                    if now != missing {
                        // Some turn about the origin as well.
                        let shape = &mut shape.placed(Vec2::ZERO, (now * (name % 3)) as f32 * 0.01);
                        shape.move_by(velocity * now as f32 * TICK);
                        particles.collide(id, ColliderId(name), *shape, response);
                    }
                    trace.contacts.push(particles.contacts(id, ColliderId(name)));
                    trace.listed.extend(particles.hits(id, ColliderId(name)));
                    let tagged = particles.tagged_contacts(id, ColliderId(name), 0);
                    trace.tagged.extend([tagged.inside, tagged.entered]);
                }
                for (_, source, count) in actor.emits.iter().filter(|emit| emit.0 == now) {
                    particles.emit(id, source, *count);
                }
                for &(_, force) in actor.passing.iter().filter(|force| force.0 == now) {
                    particles.apply(id, force);
                }
                for (_, volley) in actor.volleys.iter().filter(|volley| volley.0 == now) {
                    particles.set_target(id, volley.origin);
                    particles.fire(id, volley.clone().shots());
                }
                if let Some((grid, response, name)) = &actor.tiles {
                    let mut grid = grid.clone();
                    grid.move_by(vec2(2.5, -7.0) * (now / 2) as f32);
                    particles.collide_tiles(id, ColliderId(*name), &grid, *response);
                    trace.contacts.push(particles.contacts(id, ColliderId(*name)));
                }
            }
        });
    }
    Trace { hash: block_on(simulation.state_hash()).unwrap(), ..trace }
}

/// Checks `others` against one thread of the CPU, and returns the contacts that were compared.
fn agree(others: Vec<Simulation>, scale: Scale, cases: u32) -> u32 {
    let one_thread = Simulation::on_cpu(Some(NonZeroUsize::MIN));
    let state = RefCell::new((one_thread, others, 0));
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome =
        TestRunner::new(config).run(&(any::<u64>(), vec(actor(scale), 1..4)), |(seed, actors)| {
            let (reference, others, entered) = &mut *state.borrow_mut();
            let expected = play(reference, seed, &actors);
            *entered += expected.contacts.iter().map(|contacts| contacts.entered).sum::<u32>();
            for (index, other) in others.iter_mut().enumerate() {
                proptest::prop_assert!(
                    play(other, seed, &actors) == expected,
                    "executor {index} differs"
                );
            }
            Ok(())
        });
    outcome.unwrap();
    state.into_inner().2
}

fn every_executor() -> Vec<Simulation> {
    let gpus = BACKENDS.iter().map(|&backend| on_gpu(backend, None));
    gpus.chain([Simulation::on_cpu(NonZeroUsize::new(2))]).collect()
}

#[test]
fn random_effects_agree() {
    let _turn = gpu_turn();
    assert!(agree(every_executor(), CROWDED, 150) > 10_000);
}

#[test]
fn effects_at_the_limits_agree_and_never_overflow() {
    let _turn = gpu_turn();
    assert!(agree(every_executor(), EXTREME, 150) > 1_000);
}

#[test]
fn small_limits_split_the_arena_and_change_nothing() {
    let _turn = gpu_turn();
    // Pages of 7,680 slots, and dispatches of 2,560.
    let small_binding = Limits { max_storage_buffer_binding_size: 190_000, ..Limits::default() };
    let small_dispatch = Limits { max_compute_workgroups_per_dimension: 5, ..Limits::default() };
    let gpus = [small_binding, small_dispatch].map(|limits| on_gpu(BACKENDS[0], Some(limits)));
    assert!(agree(gpus.into(), CROWDED, 40) > 1_000);
}

#[test]
fn the_hash_follows_the_seed_and_every_particle() {
    let hash = |seed, count| {
        let mut simulation = Simulation::on_cpu(None);
        simulation.restart(seed);
        let source = Source::new(Circle::new(Vec2::ZERO, 50.0));
        tick(&mut simulation, |particles| particles.add(burst(count, source)));
        block_on(simulation.state_hash()).unwrap()
    };
    assert_eq!(hash(1, 500), hash(1, 500));
    assert_ne!(hash(1, 500), hash(2, 500));
    assert_ne!(hash(1, 500), hash(1, 501));
}

#[test]
fn motion_is_mirror_symmetric() {
    on_both_executors(|simulation| {
        let mirrors = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0)];
        let emitters = mirrors.map(|m| {
            let center = vec2(30.0, -10.0) * m;
            let forces = vec![
                Force::Gravity(vec2(7.0, 90.0) * m),
                Force::Drag(0.4),
                Force::Attractor { center, strength: 200.0, reach: Some(300.0) },
                Force::Vortex { center, strength: 90.0 * m.x * m.y, reach: None },
                Force::Deflector(Deflector {
                    center,
                    velocity: Vec2::ZERO,
                    core: 20.0,
                    reach: 60.0,
                }),
            ];
            let emitter = simulation.particles_mut().add(Emitter { forces, ..Default::default() });
            let mut rng = Rng::new(3);
            for _ in 0..300 {
                let [place, velocity] =
                    [(); 2].map(|()| vec2(rng.range(-150.0..150.0), rng.range(-150.0..60.0)));
                simulation.particles_mut().emit(emitter, &moving(place * m, velocity * m), 1);
            }
            emitter
        });
        let mut bounces = 0;
        for _ in 0..120 {
            tick(simulation, |particles| {
                for (emitter, m) in emitters.into_iter().zip(mirrors) {
                    let ramp = Capsule::new(vec2(-200.0, 90.0) * m, vec2(180.0, 140.0) * m, 4.0);
                    particles.collide(emitter, ColliderId(0), ramp, Response::Bounce(0.7));
                    bounces += particles.contacts(emitter, ColliderId(0)).entered;
                }
            });
        }
        let [plain, across, down] = [0, 1, 2].map(|index| {
            let unmirror = |it: motefield::particles::Particle| {
                (it.position * mirrors[index], it.velocity * mirrors[index])
            };
            live(simulation, emitters[index]).into_iter().map(unmirror).collect::<Vec<_>>()
        });
        assert!(bounces > 100 && plain.len() == 300);
        assert!(plain == across && plain == down);
    });
}
