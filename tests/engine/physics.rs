//! Bodies, touches and ropes.

use std::f32::consts::TAU;
use std::hash::Hasher;

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;

use crate::support::*;

const GRAVITY: f32 = 600.0;

fn pendulum(length: f32, start: Vec2, velocity: Vec2) -> (Physics, BodyId) {
    let mut physics = Physics::new(Vec2::Y * GRAVITY);
    let peg = physics.add(Body::new(Motion::Fixed, Vec2::ZERO), []);
    let bob = physics
        .add(Body { velocity, ..Body::new(Motion::Dynamic, start) }, [Collider::circle(20.0)]);
    physics.tie([(peg, Vec2::ZERO), (bob, Vec2::ZERO)], length);
    (physics, bob)
}

/// The exact period, which is the small swing's over an arithmetic-geometric mean.
fn true_period(length: f32, amplitude: f32) -> f32 {
    let means =
        (0..6).fold((1.0f32, (amplitude / 2.0).cos()), |(a, b), _| ((a + b) / 2.0, (a * b).sqrt()));
    TAU * (length / GRAVITY).sqrt() / means.0
}

#[test]
fn a_free_swing_keeps_a_pendulums_period_and_gains_no_energy() {
    for (length, amplitude) in
        [(150.0, 0.1f32), (150.0, 0.8), (400.0, 0.8), (400.0, 1.4), (900.0, 0.5)]
    {
        let (mut physics, bob) =
            pendulum(length, vec2(amplitude.sin(), amplitude.cos()) * length, Vec2::ZERO);
        let height = |body: Body| {
            body.velocity.length_squared() / (2.0 * GRAVITY) + length - body.position.y
        };
        let (start, mut crossings) = (height(physics.body(bob)), Vec::new());
        for tick in 0..3_600u16 {
            let before = physics.body(bob).position.x;
            physics.step();
            let body = physics.body(bob);
            if before > 0.0 && body.position.x <= 0.0 {
                crossings.push((f32::from(tick) + before / (before - body.position.x)) * TICK);
            }
            assert!(height(body) <= start * 1.005 + 0.01, "{} from {start}", height(body));
        }
        let error = (crossings[2] - crossings[0]) / 2.0 / true_period(length, amplitude) - 1.0;
        assert!(error.abs() < 0.02, "{error} for {length} px and {amplitude} rad");
    }
}

#[test]
fn a_rope_goes_slack_and_holds_within_one_percent_when_it_snaps_taut() {
    let mut rng = Rng::new(1);
    for _ in 0..60 {
        let (length, heading) = (rng.range(100.0..900.0), direction(rng.range(0.0..TAU)));
        let start = direction(rng.range(0.0..TAU)) * length * 0.5;
        let (mut physics, bob) = pendulum(length, start, heading * rng.range(0.0..1_500.0));
        let free = physics.body(bob).velocity + Vec2::Y * GRAVITY * TICK;
        physics.step();
        assert!(physics.body(bob).velocity.distance(free) < 0.01);
        let distances = (0..200).map(|_| {
            physics.step();
            physics.body(bob).position.length() / length
        });
        let furthest = distances.fold(0.0, f32::max);
        assert!((0.99..1.01).contains(&furthest), "{furthest} of {length}");
    }
}

fn cup() -> Collider {
    let corners =
        [(-40, -30), (-30, -30), (-30, 20), (30, 20), (30, -30), (40, -30), (40, 30), (-40, 30)];
    Collider::polygon(&corners.map(|(x, y): (i8, i8)| vec2(x.into(), y.into()))).unwrap()
}

#[test]
fn a_ball_passes_a_sensor_and_settles_in_a_hollow_polygon() {
    let mut physics = Physics::new(Vec2::Y * GRAVITY);
    let gate = physics
        .add(Body::new(Motion::Fixed, Vec2::Y * 60.0), [Collider::rect(vec2(90.0, 4.0)).sensor()]);
    let cup = physics.add(Body::new(Motion::Fixed, Vec2::Y * 200.0), [cup()]);
    let ball = physics.add(Body::new(Motion::Dynamic, Vec2::ZERO), [Collider::circle(10.0)]);
    let mut heard = Vec::new();
    for _ in 0..120 {
        physics.step();
        heard.extend(physics.touches_of(ball).map(|it| (it.other, it.began, it.normal.round())));
    }
    assert_eq!(heard, [(gate, true, Vec2::Y), (gate, false, Vec2::NEG_Y), (cup, true, Vec2::Y)]);
    assert!(physics.body(ball).position.distance(Vec2::Y * 210.0) < 0.5);
    physics.remove(cup);
    physics.set_velocity(cup, Vec2::X);
    physics.step();
    assert!(!physics.contains(cup) && physics.touches().is_empty());
}

#[test]
fn what_is_no_polygon_is_refused() {
    let bow_tie = [vec2(0.0, 0.0), vec2(9.0, 9.0), vec2(9.0, 0.0), vec2(0.0, 20.0)];
    for corners in [&[][..], &[Vec2::ZERO, Vec2::X, Vec2::X * 2.0], &[Vec2::NAN; 3], &bow_tie] {
        assert!(Collider::polygon(corners).is_err(), "{corners:?}");
    }
}

/// A lift that carries a heap of boxes, and a ball on a rope.
fn yard() -> (Physics, BodyId) {
    let (mut physics, _) = pendulum(90.0, vec2(-70.0, 30.0), Vec2::ZERO);
    let lift =
        Body { velocity: Vec2::NEG_Y * 30.0, ..Body::new(Motion::Kinematic, vec2(110.0, 130.0)) };
    physics.add(lift, [cup(), Collider::circle(12.0).at(vec2(60.0, 0.0)).sensor()]);
    let boxes = (0..6u8).map(|index| {
        let at = vec2(104.0 + 3.0 * f32::from(index), 110.0 - 24.0 * f32::from(index));
        physics.add(
            Body { angle: index.into(), ..Body::new(Motion::Dynamic, at) },
            [Collider::rect(Vec2::splat(16.0))],
        )
    });
    let last = boxes.last().unwrap();
    (physics, last)
}

#[test]
fn the_same_calls_give_the_same_bits() {
    let hash = |nudge: f32| {
        let ((mut physics, last), mut hasher) = (yard(), StateHasher::default());
        physics.set_velocity(last, Vec2::X * nudge);
        (0..200).for_each(|_| physics.step());
        physics.add_to_hash(&mut hasher);
        hasher.finish()
    };
    assert!(hash(0.0) == hash(0.0) && hash(0.0) != hash(0.01));
}

#[test]
fn a_shift_of_the_origin_changes_only_the_numbers() {
    let origin = vec2(4_096.0, -512.0);
    let [(mut still, bob), (mut shifted, _)] =
        [(); 2].map(|()| pendulum(300.0, Vec2::X * 300.0, Vec2::ZERO));
    for tick in 0..100 {
        [&mut still, &mut shifted].into_iter().for_each(Physics::step);
        if tick == 40 {
            shifted.shift_origin(origin);
        }
        let gap = still.shown_at(bob, 0.5) - shifted.shown_at(bob, 0.5);
        assert!(gap.distance(if tick < 40 { Vec2::ZERO } else { origin }) < 0.1, "{gap}");
    }
}

#[test]
fn the_debug_drawing_shows_every_part() {
    let (mut physics, _) = yard();
    (0..50).for_each(|_| physics.step());
    let image = picture(snapshot(), |_| {
        move |canvas: &mut Canvas| {
            canvas.camera.center = vec2(60.0, 60.0);
            physics.draw(canvas);
        }
    });
    assert_golden("physics", &image);
}
