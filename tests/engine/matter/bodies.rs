//! Matter pushes back.

use motefield::physics::{Body, Collider, Motion, Physics};

use super::*;

/// A body of some `density` that has been dropped into matter 160 deep, and the depth beside it.
fn dropped(matter: Matter, size: Vec2, density: f32) -> (Body, f32) {
    let (mut tank, mut physics) =
        (Tank::new(320.0, [standing(matter, 0.0, 320.0, 160.0)]), Physics::new(Vec2::Y * GRAVITY));
    for wall in [
        rect(-50.0, 0.0, 420.0, 50.0),
        rect(-50.0, -400.0, 50.0, 400.0),
        rect(320.0, -400.0, 50.0, 400.0),
    ] {
        physics.add(Body::new(Motion::Fixed, wall.center()), [Collider::rect(wall.size())]);
    }
    let mut collider = Collider::rect(size);
    collider.density = density;
    let body = physics
        .add(Body { angle: 0.2, ..Body::new(Motion::Dynamic, vec2(150.0, -230.0)) }, [collider]);
    tank.run(1_100, |_, particles, emitter| {
        physics.step();
        physics.couple(body, particles, emitter);
    });
    let body = physics.body(body);
    assert!(body.velocity.length() < 2.0 && body.spin.abs() < 0.06, "{body:?}");
    (body, depth_at(&tank.all(0), if body.position.x > 160.0 { 30.0 } else { 290.0 }))
}

#[test]
fn a_box_floats_as_deep_as_its_density_says() {
    for (density, size) in [(0.5, vec2(100.0, 50.0)), (0.1, vec2(80.0, 40.0))] {
        let (body, depth) = dropped(Matter::water(2.0), size, density);
        assert_near(
            (depth + body.position.y) / size.y + 0.5,
            density,
            if density == 0.5 { 0.05 } else { 0.1 },
        );
        assert!(body.angle.abs() < 0.08, "{body:?}");
    }
}

#[test]
fn a_heavy_box_sinks_in_water_but_not_in_sand() {
    assert_near(dropped(Matter::water(2.0), Vec2::splat(40.0), 3.0).0.position.y, -20.0, 1.0);
    assert!(dropped(Matter::sand(2.0), vec2(60.0, 30.0), 3.0).0.position.y < -145.0);
}

#[test]
fn a_wall_reports_the_weight_on_it_and_its_moment() {
    let emitters = [
        standing(Matter::water(2.0), 0.0, 200.0, 60.0),
        block(Matter::oil(2.0), rect(0.0, -120.0, 200.0, 60.0)),
    ];
    let mut tank = Tank::new(200.0, emitters);
    tank.wait(300);
    let (mut impulse, mut torque, oil) = (Vec2::ZERO, 0.0, tank.emitters[1]);
    tank.run(60, |_, particles, water| {
        let floor = particles.contacts(water, FLOOR);
        assert_eq!(floor.impulse, particles.contacts(oil, FLOOR).impulse);
        (impulse, torque) = (impulse + floor.impulse, torque + floor.torque);
    });
    let weight = 200.0 * 60.0 * 1.7 * GRAVITY;
    assert_near(impulse.y / weight, 1.0, 0.05);
    assert_near(impulse.x / weight, 0.0, 0.01);
    // The floor's middle is at 650.
    assert_near(torque / impulse.y, 100.0 - 650.0, 3.0);
}

#[test]
fn probes_find_how_deep_and_how_fast() {
    let mut tank = Tank::new(200.0, [standing(Matter::oil(2.0), 0.0, 200.0, 120.0)]);
    let point = |y| Rect::centered(vec2(100.0, y), Vec2::ZERO);
    let areas = [point(-30.0), point(-300.0), rect(60.0, -160.0, 80.0, 80.0), point(9_000.0)];
    tank.run(200, |_, it, id| {
        (0..).zip(areas).for_each(|(probe, area)| it.probe(id, ProbeId(probe), area))
    });
    let [deep, dry, half, far] =
        [0, 1, 2, 3].map(|it| tank.simulation.particles().sounding(tank.emitters[0], ProbeId(it)));
    assert_near(deep.depth, 90.0, 4.0);
    assert_near(deep.weight, 0.7, 0.01);
    assert_near(half.fill, 0.5, 0.05);
    assert!(deep.fill == 1.0 && deep.velocity.length() < 3.0 && deep.firmness == 0.0);
    assert_eq!([dry, far], [Default::default(); 2]);

    let river =
        Source { velocity: vec2(240.0, -60.0), ..Source::new(rect(0.0, -500.0, 200.0, 200.0)) };
    let mut tank = Tank::new(
        900.0,
        [Emitter {
            source: river,
            forces: Vec::new(),
            ..standing(Matter::water(2.0), 0.0, 200.0, 200.0)
        }],
    );
    tank.run(10, |_, it, id| it.probe(id, ProbeId(7), rect(100.0, -420.0, 30.0, 30.0)));
    let found = tank.simulation.particles().sounding(tank.emitters[0], ProbeId(7));
    assert!(found.velocity.distance(vec2(240.0, -60.0)) < 5.0, "{found:?}");
}
