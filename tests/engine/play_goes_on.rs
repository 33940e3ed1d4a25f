//! Odd values in particle commands, and mistakes in definitions.

use motefield::effect::{Collider, Parent, Trigger};
use motefield::math::{ivec2, uvec2};
use motefield::particles::{Deflection, Simulation};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};
use motefield::{Error, limits};

use crate::support::*;

const IT: ColliderId = ColliderId(4);
const DOT: Circle = Circle::new(Vec2::new(90.0, 0.0), 1.0);

fn sparks() -> Emitter {
    Emitter { name: "sparks".into(), capacity: 500, ..falling(9, Source::default()) }
}

fn shot(velocity: Vec2) -> Shot {
    Shot { velocity, ..Default::default() }
}

#[test]
fn an_odd_command_gets_one_warning_that_names_the_emitter_and_the_call() {
    type Command = fn(&mut Particles, EmitterId);
    let cases: [(Command, &str); 11] = [
        (
            |it, id| it.apply(id, Force::Drag(f32::NAN)),
            "`apply` for \"sparks\", drag: it is NaN, but must be from 0 to 60; it was left out",
        ),
        (
            |it, id| it.set_time_scale(id, 9.0),
            "time scale: it is 9, but must be from 0 to 4; it was held to that",
        ),
        (
            |it, id| it.emit(id, &Source::new(vec2(1e6, 0.0)), 1),
            "`emit` for \"sparks\", area.point: it is 1000000",
        ),
        (
            |it, id| it.fire(id, [shot(Vec2::X * 4_000.0)]),
            "`fire` for \"sparks\", velocity: it is 4000",
        ),
        (|it, id| it.collide(id, IT, DOT, Response::Bounce(2.0)), "response.bounce: it is 2"),
        (
            |it, id| it.collide(id, IT, Circle { radius: -0.01, ..DOT }, Response::Kill),
            "radius: it is -0.01",
        ),
        (
            |it, id| (0..2).for_each(|_| it.collide(id, IT, DOT, Response::Kill)),
            "collider 4 was given twice",
        ),
        (
            |it, id| (0..1_001).for_each(|n| it.collide(id, ColliderId(n), DOT, Response::Kill)),
            "limit is 1000 colliders",
        ),
        (|it, id| it.fire(id, std::iter::repeat(shot(Vec2::X))), "limit is 262144 shots"),
        (
            |it, id| {
                it.collide(
                    id,
                    IT,
                    Shape::Polygon([Vec2::X, Vec2::Y, -Vec2::X, Vec2::Y / 2.0].into()),
                    Response::Kill,
                )
            },
            "convex",
        ),
        (
            |it, id| it.set_look(id, two_sheets()),
            "`set_look` for \"sparks\", sprites: they must all be from one sheet",
        ),
    ];
    for (command, words) in cases {
        let simulation = &mut Simulation::on_cpu(None);
        let emitter = simulation.particles_mut().add(sparks());
        run(simulation, 3, |_, particles| command(particles, emitter));
        let warnings = simulation.particles().warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
        assert!(live(simulation, emitter).len() >= 9);
    }
}

fn two_sheets() -> Look {
    let sprites = [4, 8].map(|size| Image::soft_disc(size, Color::WHITE).into()).into();
    Look { sprites, ..Look::default() }
}

#[test]
fn a_mistake_in_a_definition_is_an_error_when_it_is_added() {
    let twin = Collider { id: IT, shape: DOT.into(), response: Response::Kill };
    for (emitter, words) in [
        (
            Emitter { look: two_sheets(), ..sparks() },
            "look.sprites: they must all be from one sheet",
        ),
        (Emitter { forces: vec![Force::Drag(-1.0)], ..sparks() }, "forces.0.drag: it is -1"),
        (Emitter { colliders: vec![twin; 2], ..sparks() }, "another collider has this id"),
        (Emitter { most_hits: 100_000, ..sparks() }, "the limit is 65536"),
    ] {
        for plays in [false, true] {
            let mut simulation = Simulation::on_cpu(None);
            match plays {
                true => drop(simulation.particles_mut().play(&emitter.clone().into(), Vec2::ZERO)),
                false => drop(simulation.particles_mut().add(emitter.clone())),
            }
            let error = simulation.step().unwrap_err().to_string();
            assert!(error.contains(words) && error.contains("\"sparks\""), "{error}");
        }
    }
    let mut simulation = Simulation::on_cpu(None);
    simulation.particles_mut().add(burst(u32::MAX, Source::default()));
    assert!(matches!(simulation.step(), Err(Error::TooManyParticles { fits: 1.., .. })));
}

#[test]
fn a_shot_that_is_too_fast_keeps_its_heading() {
    let simulation = &mut Simulation::on_cpu(None);
    let gun = simulation.particles_mut().add(Emitter::default());
    tick(simulation, |particles| {
        particles.fire(gun, [vec2(8_000.0, -2_000.0), Vec2::NAN].map(shot))
    });
    let velocities: Vec<_> = live(simulation, gun).iter().map(|it| it.velocity).collect();
    assert_eq!(velocities, [vec2(limits::SPEED, -limits::SPEED / 4.0)]);
}

/// Overflow panics in tests, so this also shows that whatever is let through is within the step's ranges.
#[test]
fn no_number_in_any_command_ends_the_game_or_tells_the_executors_apart() {
    const ODD: [f32; 12] = [
        f32::NAN,
        f32::INFINITY,
        f32::MIN,
        1e9,
        -17_000.0,
        15_999.0,
        4_000.0,
        -0.01,
        0.0,
        1e-30,
        3.0,
        40.0,
    ];
    let hashes = std::cell::RefCell::new(Vec::new());
    on_both_executors(|simulation| {
        let mut rng = Rng::new(9);
        let mut odd =
            || if rng.chance(0.3) { ODD[rng.below(ODD.len())] } else { rng.range(-50.0..50.0) };
        let parent =
            Some(Parent { emitter: "sparks".into(), on: Trigger::Hit, count: 2, inherit: 1.0 });
        let phases = vec![Phase {
            aims: true,
            acceleration: 9_000.0,
            speed: 9.0..=900.0,
            ..Default::default()
        }];
        let sparks = Emitter { phases, inherit_velocity: 1.0, hit_radius: 2.0, ..sparks() };
        let effect = Effect {
            emitters: vec![sparks, Emitter { parent, ..Default::default() }],
            import: None,
        };
        let playing = simulation.particles_mut().play(&effect, Vec2::ZERO);
        let id = simulation.particles().emitters_of(playing).next().unwrap();
        let mut deflection = Deflection::new(0);
        let mut all = Vec::new();
        for now in 0..600u32 {
            tick(simulation, |it| {
                let [a, b, c] = [(); 3].map(|()| vec2(odd(), odd()));
                let [x, y, z] = [(); 3].map(|()| odd());
                let areas = [
                    Area::Line(a, b),
                    Rect { min: a, max: b }.into(),
                    Circle::new(a, x).into(),
                    Area::Ring { center: a, inner: x, outer: y },
                ];
                let source = Source {
                    velocity: c,
                    jitter: b,
                    speed: x..=y,
                    directions: y..=z,
                    age: z,
                    ..Source::new(areas[now as usize % 4])
                };
                it.emit(id, &source, 9);
                it.emit_along(id, &source, 9, c);
                it.set_stream(id, source, x.abs() + 1.0);
                it.fire(id, [Shot { position: a, velocity: b, delay: x, tag: 0, data: [x; 4] }]);
                it.set_target(id, c);
                it.set_time_scale(id, y);
                it.set_bounds(
                    id,
                    if now % 9 == 0 {
                        Rect { min: a, max: b }
                    } else {
                        Rect::centered(Vec2::ZERO, Vec2::splat(1e5))
                    },
                );
                let deflector = Deflector { center: a, velocity: b, core: x, reach: y };
                for force in [
                    Force::Gravity(a),
                    Force::Drag(x),
                    Force::Attractor { center: a, strength: x, reach: None },
                    Force::Vortex { center: b, strength: y, reach: Some(z) },
                    Force::Spiral { center: c, outward: [x, y], clockwise: [z, x] },
                    Force::Orbit { center: a, turn_rate: [x, y], last_radius: Some([y, z]) },
                    Force::Flow(FlowField {
                        wind: a,
                        swirl: x,
                        size: y,
                        churn: z,
                        grip: b.x,
                        pattern: 0,
                    }),
                    Force::Shockwave(Shockwave {
                        center: a,
                        speed: x,
                        reach: y,
                        width: z,
                        strength: b.x,
                    }),
                    Force::Deflector(deflector),
                ]
                .into_iter()
                .skip(now as usize % 9)
                .take(2)
                {
                    it.apply(id, force);
                }
                let surface = Response::Surface { bounce: x, friction: y, belt: z };
                let shapes = [
                    Circle::new(a, x).into(),
                    Capsule::new(a, b, y).into(),
                    Shape::Box { center: c, size: a, angle: z },
                    Shape::Polygon([a, b, c].into()),
                ];
                for (name, shape) in (0..).zip(shapes) {
                    it.collide(
                        id,
                        ColliderId(name),
                        shape,
                        if now % 7 < 5 { surface } else { Response::Sense },
                    );
                }
                it.collide_chain(id, ColliderId(5), &[a, b, c], z, surface);
                let mut grid = TileGrid::new(b, uvec2(9, 900), uvec2(40, 40)).unwrap();
                grid.set(ivec2(1, 0), Solidity::Solid);
                it.collide_tiles(id, ColliderId(6), &grid, surface);
                it.move_effect(playing, c);
                it.turn_effect(playing, x);
                it.scale_effect(playing, if now % 2 == 0 { 1.0 } else { y });
                if now % 50 == 0 {
                    it.shift_origin(a.as_ivec2());
                }
                deflection.steer(c, b, Some(&deflector), z).unwrap();
            });
            all.push(pollster::block_on(simulation.state_hash()).unwrap());
        }
        assert!(
            deflection.steer(Vec2::ZERO, Vec2::X, None, 1.0).unwrap().is_finite()
                && simulation.particles().total_live() > 0
        );
        hashes.borrow_mut().push(all);
    });
    let [cpu, gpu] = &hashes.take()[..] else { panic!() };
    assert_eq!(cpu.iter().zip(gpu).position(|(a, b)| a != b), None);
}

#[test]
fn a_torch_that_is_left_far_behind_is_exactly_where_it_was_on_the_way_back() {
    let simulation = &mut Simulation::on_cpu(None);
    let torch = Emitter {
        rate: 60.0,
        lifetime: Some(0.5..=0.5),
        source: Source::new(vec2(0.3, 0.0)),
        ..Default::default()
    };
    let playing = simulation.particles_mut().play(&torch.into(), vec2(100.0, 7.0));
    let id = simulation.particles().emitters_of(playing).next().unwrap();
    idle(simulation, 9);
    let home = live(simulation, id)[0].position;
    run(simulation, 100, |_, particles| particles.shift_origin(ivec2(90_001, 0)));
    assert!(live(simulation, id).is_empty() && simulation.particles().warnings().len() == 1);
    run(simulation, 100, |_, particles| particles.shift_origin(ivec2(-90_001, 0)));
    assert_eq!(live(simulation, id)[0].position, home);
}

#[test]
fn a_barrage_of_shock_waves_and_too_many_effects_are_thinned_out() {
    let simulation = &mut Simulation::on_cpu(None);
    let dust = simulation.particles_mut().add(burst(1, Source::new(Vec2::X * 5.0)));
    let wave =
        Shockwave { center: Vec2::ZERO, speed: 100.0, reach: 900.0, width: 40.0, strength: 9.0 };
    let floor = Collider { id: IT, shape: DOT.into(), response: Response::Kill };
    let puff = Effect::from(Emitter {
        reports_deaths: true,
        colliders: vec![floor],
        ..burst(1, Source::default())
    });
    run(simulation, 6, |_, particles| {
        (0..100).for_each(|_| particles.apply(dust, Force::Shockwave(wave)));
        (0..5_000).for_each(|_| _ = particles.play(&puff, Vec2::ZERO));
    });
    let particles = simulation.particles_mut();
    assert_eq!((particles.warnings().len(), particles.total_live()), (2, limits::EMITTERS));
    (0..3).for_each(|_| particles.remove(dust));
    assert!(
        particles.warnings().len() == 3 && particles.warnings()[2].contains("has been removed")
    );
}

#[test]
fn emitters_share_a_large_grid_which_is_sent_to_the_gpu_only_when_it_changes() {
    struct Cave(TileGrid, Vec<EmitterId>);
    impl Scene for Cave {
        fn tick(&mut self, cx: &mut Tick) -> Flow {
            if cx.particles.tick() == 20 {
                self.0.set(ivec2(0, 0), Solidity::Solid);
            }
            self.1
                .iter()
                .for_each(|&id| cx.particles.collide_tiles(id, IT, &self.0, Response::Kill));
            assert_eq!(
                cx.particles.total_live(),
                if (2..22).contains(&cx.particles.tick()) { 40 } else { 0 }
            );
            Flow::Continue
        }
        fn draw(&self, _: &mut Canvas) {}
    }
    let _turn = gpu_turn();
    let options = preferring(Options { ticks: Some(40), ..unseen() }, |it| {
        it.sim = motefield::particles::Sim::Gpu
    });
    let summary = motefield::run(options, |cx| {
        let grid = TileGrid::new(Vec2::splat(-9.0), uvec2(16, 16), uvec2(4_096, 4_096)).unwrap();
        Cave(grid, (0..40).map(|_| cx.particles.add(burst(1, Source::default()))).collect())
    });
    assert!(summary.unwrap().traffic.bytes < 1_000_000);
}
