//! Bodies, touches and ropes.

use std::f32::consts::TAU;
use std::hash::Hasher;

use motefield::physics::{Body, BodyId, Collider, Motion, Physics, Touch};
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

fn flying(motion: Motion, position: Vec2, velocity: Vec2) -> Body {
    Body { velocity, ..Body::new(motion, position) }
}

/// Steps, and returns all of `body`'s touches.
fn touches_over(physics: &mut Physics, body: BodyId, ticks: u32) -> Vec<Touch> {
    let step = |_| {
        physics.step();
        physics.touches_of(body).collect::<Vec<_>>()
    };
    (0..ticks).flat_map(step).collect()
}

fn slanting_plank() -> Collider {
    let corners = [(-301.0, -300.0), (-299.0, -300.0), (301.0, 300.0), (299.0, 300.0)];
    Collider::polygon(&corners.map(Vec2::from)).unwrap()
}

#[test]
fn a_ball_bounces_off_a_thin_paddle_of_any_motion_at_any_speed() {
    let mut rng = Rng::new(2);
    let paddles = [
        (Motion::Fixed, 0.0),
        (Motion::Kinematic, 0.0),
        (Motion::Kinematic, -2_500.0),
        (Motion::Kinematic, 200.0),
        (Motion::Dynamic, 0.0),
        (Motion::Dynamic, -2_500.0),
    ];
    for (motion, pace) in paddles {
        for _ in 0..150 {
            let (speed, radius) = (rng.range(600.0..9_000.0), rng.range(1.0..8.0));
            let mut physics = Physics::new(Vec2::ZERO);
            let mut blade = Collider::rect(vec2(rng.range(1.0..10.0), 400.0));
            blade.density = 100.0;
            let paddle = physics.add(flying(motion, Vec2::X * 300.0, Vec2::X * pace), [blade]);
            let ball = flying(Motion::Dynamic, Vec2::X * rng.range(0.0..150.0), Vec2::X * speed);
            let ball = physics.add(ball, [Collider::circle(radius).surface(0.0, 1.0)]);
            let heard = touches_over(&mut physics, ball, 60);
            let (ball, paddle) = (physics.body(ball), physics.body(paddle));
            let case = format!("{ball:?} at {speed} against {paddle:?}");
            assert!(ball.position.x < paddle.position.x, "{case}");
            let rebound = (paddle.velocity.x - ball.velocity.x) / (speed - pace);
            assert!((rebound - 1.0).abs() < 0.05, "{rebound}: {case}");
            assert!(heard.iter().map(|it| it.began).eq([true, false]), "{heard:?}: {case}");
        }
    }
}

#[test]
fn a_swipe_does_not_pass_through_a_sleeping_body() {
    for (index, shape) in
        [Collider::circle(3.0), Collider::rect(vec2(4.0, 9.0)), cup()].iter().enumerate()
    {
        for stride in (20..300u16).step_by(7).map(f32::from) {
            let mut physics = Physics::new(Vec2::ZERO);
            let bat = physics.add(Body::new(Motion::Kinematic, Vec2::ZERO), [slanting_plank()]);
            let body = physics.add(Body::new(Motion::Dynamic, Vec2::X * 170.0), [shape.clone()]);
            (0..60).for_each(|_| physics.step());
            assert!(physics.world.bodies[body.0].is_sleeping());
            for tick in 1..=(300.0 / stride) as u16 {
                physics.move_to(bat, Vec2::X * stride * f32::from(tick));
                physics.step();
                let apart = physics.body(body).position - physics.body(bat).position;
                assert!(apart.x > apart.y, "shape {index} at {stride} px a tick: {apart}");
            }
        }
    }
}

#[test]
fn a_turning_paddle_strikes_a_ball_and_never_passes_it() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let mut physics = Physics::new(Vec2::ZERO);
        let (spin, place) =
            (rng.range(3.0..40.0), direction(rng.range(0.4..1.5)) * rng.range(40.0..170.0));
        let blade = Collider::rect(vec2(400.0, 4.0));
        let flipper =
            physics.add(Body { spin, ..Body::new(Motion::Kinematic, Vec2::ZERO) }, [blade]);
        let ball = physics.add(Body::new(Motion::Dynamic, place), [Collider::circle(3.0)]);
        for _ in 0..90 {
            physics.step();
            let at = physics.body(ball).position;
            if at.length() > 195.0 {
                break;
            }
            let side = direction(physics.body(flipper).angle).perp_dot(at);
            assert!(side > 0.0, "{side} at {spin} rad/s from {place}");
        }
        assert!(physics.body(ball).position.length() > 195.0, "at {spin} rad/s from {place}");
    }
}

#[test]
fn two_bullets_meet_head_on_or_at_a_crossroads() {
    for speed in (300..9_000u16).step_by(97).map(f32::from) {
        for way in [Vec2::NEG_X, Vec2::Y] {
            let mut physics = Physics::new(Vec2::ZERO);
            let bullets = [Vec2::X, way].map(|way| {
                let bullet = flying(Motion::Dynamic, way * -200.0, way * speed);
                physics.add(bullet, [Collider::circle(2.0).surface(0.0, 0.0)])
            });
            (0..60).for_each(|_| physics.step());
            let shared = (Vec2::X + way) * speed / 2.0;
            for velocity in bullets.map(|it| physics.body(it).velocity) {
                assert!(
                    velocity.distance(shared) < speed / 20.0,
                    "{velocity} from {speed} along {way}"
                );
            }
        }
    }
}

#[test]
fn nothing_leaves_a_thin_box_that_is_shaken_and_turned() {
    let (mut physics, mut rng) = (Physics::new(Vec2::Y * GRAVITY), Rng::new(4));
    let walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .map(|side| Collider::rect(side.perp().abs() * 300.0 + 2.0).at(side * 150.0));
    let case = physics.add(Body { spin: 2.0, ..Body::new(Motion::Kinematic, Vec2::ZERO) }, walls);
    let balls: [_; 30] = std::array::from_fn(|index| {
        let place = rng.point_in(Rect::centered(Vec2::ZERO, Vec2::splat(250.0)));
        let ball = flying(Motion::Dynamic, place, direction(rng.range(0.0..TAU)) * 3_000.0);
        let shape =
            if index % 3 == 0 { Collider::circle(4.0) } else { Collider::rect(vec2(14.0, 6.0)) };
        physics.add(ball, [shape.surface(0.2, 0.8)])
    });
    for tick in 0..900u16 {
        physics.move_to(case, direction(f32::from(tick) * 0.2) * 80.0 - Vec2::X * 80.0);
        physics.step();
        let Body { position, angle, .. } = physics.body(case);
        for ball in balls {
            let within = direction(-angle).rotate(physics.body(ball).position - position);
            assert!(within.abs().max_element() < 150.0, "{within} on tick {tick}");
        }
    }
}

#[test]
fn a_crossing_is_one_meeting_and_one_parting_whichever_moves() {
    use Motion::{Dynamic, Fixed, Kinematic};
    let (solid, sensor): (fn(_) -> _, fn(_) -> _) = (|it| it, Collider::sensor);
    let cases = [
        ((Dynamic, solid), (Fixed, sensor)),
        ((Dynamic, solid), (Kinematic, sensor)),
        ((Dynamic, solid), (Dynamic, sensor)),
        ((Dynamic, sensor), (Fixed, solid)),
        ((Kinematic, sensor), (Dynamic, solid)),
        ((Kinematic, solid), (Fixed, sensor)),
        ((Kinematic, solid), (Kinematic, solid)),
    ];
    let mut rng = Rng::new(5);
    for (index, ((motion, kind), (other_motion, other_kind))) in cases.into_iter().enumerate() {
        for _ in 0..200 {
            let (mut physics, speed) = (Physics::new(Vec2::ZERO), rng.range(200.0..9_000.0));
            let gate = other_kind(Collider::rect(vec2(2.0, 100.0)));
            let gate = physics.add(Body::new(other_motion, Vec2::ZERO), [gate]);
            let shape = if rng.chance(0.5) {
                Collider::circle(3.0)
            } else {
                Collider::rect(Vec2::splat(6.0))
            };
            // Some go just past its end.
            let start = vec2(rng.range(-160.0..-10.0), if rng.chance(0.2) { 54.5 } else { 20.0 });
            let shot = physics.add(flying(motion, start, Vec2::X * speed), [kind(shape)]);
            let heard = touches_over(&mut physics, shot, 60);
            let expected = if start.y < 50.0 { &[(gate, true), (gate, false)][..] } else { &[] };
            let pairs: Vec<_> = heard.iter().map(|it| (it.other, it.began)).collect();
            assert_eq!(pairs, expected, "case {index} at {speed} from {start}");
            assert!((physics.body(shot).position.x - start.x - speed).abs() < 1.0);
        }
    }
}

#[test]
fn crossings_come_in_order_and_a_sensor_behind_a_paddle_hears_nothing() {
    let mut physics = Physics::new(Vec2::ZERO);
    let mut post = |motion, x, collider| physics.add(Body::new(motion, Vec2::X * x), [collider]);
    let plank = Collider::rect(vec2(2.0, 100.0));
    let [second, first, _] =
        [60.0, 30.0, 120.0].map(|x| post(Motion::Fixed, x, plank.clone().sensor()));
    let paddle = post(Motion::Kinematic, 90.0, plank);
    let shot = physics
        .add(flying(Motion::Dynamic, Vec2::ZERO, Vec2::X * 9_000.0), [Collider::circle(3.0)]);
    let heard = touches_over(&mut physics, shot, 5);
    let brief = |it: &Touch| (it.other, it.began, it.normal.x.round(), it.point.x.round());
    assert_eq!(
        heard.iter().map(brief).collect::<Vec<_>>(),
        [
            (first, true, 1.0, 29.0),
            (first, false, -1.0, 31.0),
            (second, true, 1.0, 59.0),
            (second, false, -1.0, 61.0),
            (paddle, true, 1.0, 89.0)
        ]
    );
}

#[test]
fn a_slow_drift_slide_or_spin_goes_on() {
    for speed in [0.1, 2.0] {
        let mut space = Physics::new(Vec2::ZERO);
        let rock = space
            .add(flying(Motion::Dynamic, Vec2::ZERO, Vec2::X * speed), [Collider::circle(20.0)]);
        let wheel = Body { spin: speed / 20.0, ..Body::new(Motion::Dynamic, Vec2::Y * 100.0) };
        let wheel = space.add(wheel, [Collider::circle(20.0)]);

        let (mut rink, ice) =
            (Physics::new(Vec2::Y * GRAVITY), |size| Collider::rect(size).surface(0.0, 0.0));
        rink.add(Body::new(Motion::Fixed, Vec2::Y * 20.0), [ice(vec2(500.0, 20.0))]);
        let puck = rink
            .add(flying(Motion::Dynamic, Vec2::ZERO, Vec2::X * speed), [ice(Vec2::splat(20.0))]);

        (0..600).for_each(|_| [&mut space, &mut rink].into_iter().for_each(Physics::step));
        let gone = [
            space.body(rock).position.x,
            space.body(wheel).angle * 20.0,
            rink.body(puck).position.x,
        ];
        assert!(gone.iter().all(|gone| (gone / speed - 10.0).abs() < 0.2), "{gone:?} at {speed}");
    }
}

#[test]
fn a_pyramid_a_tower_and_a_heap_come_to_rest_and_sleep() {
    let pyramid = (0..10u8).flat_map(|row| {
        (0..10 - row).map(move |x| {
            vec2(f32::from(2 * x + row) * 16.0 - 144.0, -15.0 - 30.0 * f32::from(row))
        })
    });
    let tower = (0..8u8).map(|row| vec2(0.0, -15.0 - 30.0 * f32::from(row)));
    let heap = (0..60u8).map(|it| {
        vec2(f32::from(it % 6) * 47.0 + f32::from(it) - 150.0, -40.0 - 47.0 * f32::from(it / 6))
    });
    for (places, is_tidy) in
        [(pyramid.collect::<Vec<_>>(), true), (tower.collect(), true), (heap.collect(), false)]
    {
        let mut physics = Physics::new(Vec2::Y * GRAVITY);
        let walls = [-210.0, 210.0].map(|x| Collider::rect(vec2(20.0, 2_000.0)).at(Vec2::X * x));
        physics.add(Body::new(Motion::Fixed, Vec2::Y * 10.0), [Collider::rect(vec2(500.0, 20.0))]);
        physics.add(Body::new(Motion::Fixed, Vec2::ZERO), walls);
        let add = |&place: &Vec2| {
            let body = Body {
                angle: if is_tidy { 0.0 } else { place.x },
                ..Body::new(Motion::Dynamic, place)
            };
            physics.add(body, [Collider::rect(Vec2::splat(30.0))])
        };
        let boxes: Vec<_> = places.iter().map(add).collect();
        let slept = (0..600).any(|_| {
            physics.step();
            boxes.iter().all(|it| physics.world.bodies[it.0].is_sleeping())
        });
        assert!(slept, "{} boxes", boxes.len());
        for (place, body) in places.iter().zip(boxes).filter(|_| is_tidy) {
            assert!(physics.body(body).position.distance(*place) < 2.0);
        }
    }
}

#[test]
fn a_pit_of_balls_far_from_the_origin_sleeps_too() {
    let (mut physics, mut rng) = (Physics::new(Vec2::Y * GRAVITY), Rng::new(6));
    let middle = Vec2::splat(3_000.0);
    let walls = [-110.0, 110.0].map(|x| Collider::rect(vec2(20.0, 2_000.0)).at(Vec2::X * x));
    physics.add(Body::new(Motion::Fixed, middle), walls);
    physics.add(Body::new(Motion::Fixed, middle), [Collider::rect(vec2(300.0, 20.0))]);
    for index in 0..60u8 {
        let place = vec2(f32::from(index % 6) - 2.5, -2.0 - f32::from(index / 6)) * 30.0;
        physics.add(
            Body::new(Motion::Dynamic, middle + place),
            [Collider::circle(rng.range(8.0..14.0))],
        );
    }
    (0..900).for_each(|_| physics.step());
    assert_eq!(physics.world.active_bodies().count(), 0);
}
