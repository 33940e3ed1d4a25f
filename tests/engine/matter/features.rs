//! Matter works with all that particles have.

use motefield::effect::{Collider, Parent, Trigger};
use motefield::math::ivec2;
use pollster::block_on;

use super::*;
use crate::support::{idle, tick};

const WATER: Matter = Matter::water(2.0);

fn pond() -> Tank {
    Tank::new(200.0, [standing(WATER, 0.0, 100.0, 160.0)])
}

#[test]
fn an_attractor_gathers_it_into_a_still_ball() {
    let center = vec2(300.0, -300.0);
    let forces = vec![Force::Attractor { center, strength: 500.0, reach: None }, Force::Drag(1.0)];
    let all =
        Tank::new(600.0, [Emitter { forces, ..block(WATER, rect(200.0, -380.0, 160.0, 100.0)) }])
            .wait(500);
    let radius = (16_000.0 / std::f32::consts::PI).sqrt();
    assert_near(mean(&all, |it| it.position.distance(center)), radius * 2.0 / 3.0, 1.5);
    assert!(mean_speed(&all) < 5.0, "{}", mean_speed(&all));
}

#[test]
fn a_behaviour_can_push_it() {
    let text = "fn update(before: Particle) -> Particle { var p = before; p.velocity.x += 250.0 * DT; return p; }";
    let pushed = Emitter {
        behaviour: Some(Behaviour::parse(text).unwrap()),
        ..standing(WATER, 0.0, 200.0, 100.0)
    };
    let all = Tank::new(200.0, [pushed]).wait(700);
    assert_near(depth_at(&all, 150.0) - depth_at(&all, 50.0), 50.0, 8.0);
}

#[test]
fn its_time_can_be_slowed_and_stopped() {
    let reach = |scale: f32| {
        let mut tank = Tank::new(900.0, [standing(WATER, 0.0, 100.0, 160.0)]);
        tank.run((48.0 / scale) as u32, |_, it, id| it.set_time_scale(id, scale));
        (mean(&tank.all(0), |it| it.position.x), tank)
    };
    let (usual, mut tank) = reach(1.0);
    [0.25, 2.0].into_iter().for_each(|scale| assert_near(reach(scale).0, usual, 0.06 * usual));
    let before = tank.all(0);
    tank.run(20, |_, it, id| it.set_time_scale(id, 0.0));
    assert!(before.iter().zip(tank.all(0)).all(|(a, b)| a.position.distance(b.position) < 0.2));
}

#[test]
fn a_pause_changes_nothing() {
    let [mut steady, mut paused] = [pond(), pond()];
    steady.wait(40);
    paused.wait(20);
    paused.run(9, |_, it, _| it.hold());
    assert_eq!(paused.wait(20), steady.all(0));
}

#[test]
fn a_moving_bucket_carries_it() {
    for matter in [WATER, Matter::sand(2.0)] {
        let mut tank = Tank::new(1_200.0, [block(matter, rect(50.0, -160.0, 100.0, 60.0))]);
        let way = |tick: u32| {
            vec2(2.5, -1.0) * (tick as f32 - 60.0 * (1.0 - (tick as f32 / -60.0).exp()))
        };
        tank.run(360, |tick, it, id| {
            let corners = [(47.0, -260.0), (47.0, -97.0), (153.0, -97.0), (153.0, -260.0)];
            it.collide_chain(
                id,
                ColliderId(0),
                &corners.map(|it| Vec2::from(it) + way(tick)),
                3.0,
                Response::Bounce(0.0),
            );
        });
        let all = tank.all(0);
        assert_near(mean_height(&all) + way(359).y, 130.0, 2.5);
        assert_near(mean(&all, |it| it.position.x) - way(359).x, 100.0, 4.0);
        assert_near(mean(&all, |it| it.velocity.x), 150.0, 15.0);
    }
}

#[test]
fn bounds_that_follow_a_camera_and_a_shifting_origin_change_nothing() {
    let (mut still, mut moving, mut origin) = (pond(), pond(), Vec2::ZERO);
    for now in 0..90 {
        let by = ivec2(37, -11) * i32::from(now % 7 == 3);
        moving.walls.iter_mut().for_each(|wall| wall.move_by(-by.as_vec2()));
        origin += by.as_vec2();
        moving.simulation.particles_mut().shift_origin(by);
        moving.run(1, |_, it, id| {
            it.set_bounds(
                id,
                rect(-900.0 + 9.0 * now as f32, -1_000.0 + 3.0 * now as f32, 1_360.0, 1_100.0)
                    .moved(-origin),
            )
        });
    }
    let pairs = still.wait(90).into_iter().zip(moving.all(0));
    assert_eq!(
        pairs
            .filter(|(a, b)| a.velocity == b.velocity
                && a.position.distance(b.position + origin) < 0.01)
            .count(),
        4_000
    );
}

#[test]
fn sensors_drains_and_children_work_and_a_prewarmed_pool_has_settled() {
    let floor = Collider {
        id: FLOOR,
        shape: Shape::Chain {
            points: [(-4.0, -200.0), (-4.0, 4.0), (204.0, 4.0), (204.0, -200.0)]
                .map(Vec2::from)
                .into(),
            radius: 4.0,
        },
        response: Response::Bounce(0.0),
    };
    let water = Emitter {
        name: "water".into(),
        colliders: vec![floor],
        prewarm: 6.0,
        ..standing(WATER, 0.0, 100.0, 160.0)
    };
    let parent = Parent { emitter: "water".into(), on: Trigger::Death, count: 1, inherit: 0.0 };
    let effect = Effect {
        emitters: vec![water, Emitter { parent: Some(parent), ..Default::default() }],
        import: None,
    };
    let simulation = &mut Simulation::on_cpu(None);
    let playing = simulation.particles_mut().play(&effect, Vec2::ZERO);
    let ids: Vec<_> = simulation.particles().emitters_of(playing).collect();
    run(simulation, 3, |_, it| {
        it.collide(ids[0], ColliderId(0), rect(50.0, -50.0, 100.0, 40.0), Response::Sense)
    });
    assert_near(
        simulation.particles().contacts(ids[0], ColliderId(0)).inside as f32,
        1_000.0,
        40.0,
    );
    run(simulation, 60, |_, it| {
        it.collide(ids[0], ColliderId(0), Circle::new(vec2(100.0, 0.0), 12.0), Response::Kill)
    });
    idle(simulation, 1);
    let [left, drained] = [0, 1].map(|it| live(simulation, ids[it]).len());
    assert!(drained > 500 && left + drained == 4_000, "{left} {drained}");
}

#[test]
fn other_layers_and_other_places_have_grids_of_their_own() {
    let apart = Emitter {
        bounds: Some(rect(9_000.0, -400.0, 400.0, 9_000.0)),
        ..standing(WATER, 9_100.0, 100.0, 100.0)
    };
    let mut ghost = standing(Matter { layer: 1, ..WATER }, 0.0, 100.0, 160.0);
    ghost.forces.clear();
    let mut tank = Tank::new(200.0, [standing(WATER, 0.0, 100.0, 160.0), ghost, apart]);
    assert_eq!(tank.wait(30), pond().wait(30));
    assert!(mean_speed(&tank.all(1)) < 1.0 && mean_speed(&tank.all(2)) > 200.0);
}

#[test]
fn a_grid_as_large_as_the_world_still_holds_it() {
    let bounds = Some(Rect::centered(Vec2::ZERO, Vec2::splat(32_000.0)));
    let all = Tank::new(
        1_200.0,
        [Emitter { bounds, ..standing(Matter::water(8.0), 0.0, 1_200.0, 400.0) }],
    )
    .wait(60);
    assert_near(mean_height(&all), 200.0, 8.0);
}

#[test]
fn mistakes_are_named() {
    let error = |text: &str| {
        Effect::parse(format!("version = 2\n[[emitter]]\n{text}").as_bytes())
            .unwrap_err()
            .to_string()
    };
    const BOUNDS: &str = "bounds = { min = [0, 0], max = [9, 9] }\n";
    assert!(error("matter = { kind = \"water\", spacing = 2 }").contains("needs `bounds`"));
    for (matter, word) in [
        ("kind = \"mud\"", "mud"),
        ("kind = \"sand\", spacing = 0", "matter.spacing"),
        ("kind = \"sand\", cell = 3", "matter.cell"),
        ("kind = \"oil\", wieght = 1", "wieght"),
    ] {
        let error = error(&format!("{BOUNDS}matter = {{ {matter} }}"));
        assert!(error.contains(word), "{error}");
    }
}

#[test]
fn too_many_materials_and_a_stray_probe_are_warned_of() {
    let simulation = &mut Simulation::on_cpu(None);
    tick(simulation, |it| {
        (0..9).for_each(|index| {
            _ = it.add(standing(
                Matter { weight: 1.0 + index as f32 / 8.0, ..WATER },
                0.0,
                20.0,
                20.0,
            ))
        });
        let plain = it.add(Emitter::default());
        it.probe(plain, ProbeId(0), rect(0.0, 0.0, 1.0, 1.0));
    });
    let warnings = simulation.particles().warnings();
    assert!(
        warnings[0].contains("no `matter`") && warnings[1].contains("8 materials"),
        "{warnings:?}"
    );
    assert_ne!(block_on(simulation.state_hash()).unwrap(), 0);
}
