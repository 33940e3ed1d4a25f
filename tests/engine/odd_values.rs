//! Values that are negative, zero, huge or NaN end no game, and leave no mark once they stop.

use std::cell::Cell;
use std::hash::Hasher;
use std::rc::Rc;

use motefield::asset::Map;
use motefield::math::{ivec2, uvec2};
use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;
use motefield::render::{DrawMethod, Drawing};
use motefield::scene::Pace;
use motefield::tiles::{Block, Character, Solidity, TileGrid};
use motefield::{Error, Harness};

use crate::support::*;

const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e12, -1e12, -1.0, 0.0, 1e-30];

struct Props {
    image: Image,
    maps: [Map; 3],
}

type Draw = fn(&mut Canvas, f32, &Props);

/// Each is drawn over a plain scene, with an odd value.
const DRAWS: &[(&str, Draw)] = &[
    ("zoom", |canvas, odd, _| canvas.camera.zoom = odd),
    ("centre", |canvas, odd, _| canvas.camera.center.x = odd),
    ("far zoom", |canvas, odd, _| canvas.camera = Camera { center: Vec2::splat(odd), zoom: odd }),
    ("field size", |canvas, odd, _| canvas.field = Some(Rect::new(Vec2::ZERO, vec2(odd, 90.0)))),
    ("field place", |canvas, odd, _| canvas.field = Some(Rect::new(vec2(odd, 0.0), VIEW))),
    ("vast field", |canvas, odd, _| {
        canvas.field = Some(Rect::new(Vec2::ZERO, vec2(odd / 1e4, 1.0)))
    }),
    ("pixel art", |canvas, odd, _| canvas.pixel_art = Some(odd as u32)),
    ("pixel art camera", |canvas, odd, _| {
        (canvas.pixel_art, canvas.camera) =
            (Some(2), Camera { center: Vec2::splat(odd), zoom: odd })
    }),
    ("light", |canvas, odd, _| (canvas.bloom, canvas.background.r) = (odd, odd)),
    ("shake", |canvas, odd, _| {
        let mut shake = Shake::default();
        shake.kick(odd);
        canvas.shake(shake);
    }),
    ("parallax", |canvas, odd, props| {
        canvas.parallax(Vec2::splat(odd), |canvas| canvas.map(&props.maps[1], 0.0));
    }),
    ("backdrop", |canvas, odd, props| {
        for [top, bottom, parallax] in [[odd, 9.0, 0.5], [0.0, odd, 0.5], [0.0, 9.0, odd]] {
            canvas.backdrop(&Backdrop::band(props.image.clone(), top, bottom, parallax));
        }
    }),
    ("text size", |canvas, odd, _| _ = canvas.text("two words", VIEW / 2.0).size(odd)),
    ("text wrap", |canvas, odd, _| _ = canvas.text("two words", VIEW / 2.0).wrap(odd)),
    ("text size and wrap", |canvas, odd, _| _ = canvas.text("a b", Vec2::ZERO).size(odd).wrap(odd)),
    ("text anchor", |canvas, odd, _| _ = canvas.text("two words", VIEW / 2.0).anchor(odd, odd)),
    ("text place", |canvas, odd, _| _ = canvas.hud().text("two words", Vec2::splat(odd))),
    ("sprites", |canvas, odd, Props { image, .. }| {
        canvas.sprite(image, Vec2::splat(odd));
        canvas.sprite(image, VIEW / 2.0).scale(odd).tint(Color::WHITE.faded(odd));
        canvas.sprite(image, VIEW / 2.0).rotated(odd).pivot(odd, odd);
        canvas.sprite(image, VIEW / 2.0).size(Vec2::splat(odd)).keep_ends(1, odd as u32, 1, 1);
    }),
    ("shapes", |canvas, odd, _| {
        canvas.circle(VIEW / 2.0, odd, Color::WHITE).outline(odd);
        canvas
            .rect(Rect::new(Vec2::ZERO, Vec2::splat(odd)), Color::WHITE)
            .rounded(odd)
            .rotated(odd);
        canvas.line(Vec2::ZERO, Vec2::splat(odd), odd, Color::WHITE.brightened(odd));
        let stops = [(odd, Color::WHITE), (1.0, Color::BLACK)];
        canvas.radial_gradient(VIEW / 2.0, odd, stops).inner_radius(odd);
    }),
    ("drawings", |canvas, odd, _| {
        for size in [vec2(odd, 9.0), vec2(odd, -odd), Vec2::splat(9.0)] {
            let drawing = Drawing::new(size, |layer| _ = layer.text("a", Vec2::ZERO));
            canvas.drawing(&drawing, Vec2::ZERO).scale(odd).rotated(odd);
        }
    }),
    ("maps", |canvas, odd, props| {
        for camera in [Camera::at(Vec2::splat(odd)), Camera { center: Vec2::ZERO, zoom: odd }] {
            canvas.camera = camera;
            props.maps.iter().for_each(|map| canvas.map(map, odd));
        }
    }),
];

/// Draws dust and words, and then the odd thing if there is one.
struct Gallery {
    dust: EmitterId,
    props: Props,
    odd: Rc<Cell<Option<(Draw, f32)>>>,
}

impl Scene for Gallery {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles_by(self.dust, DrawMethod::Quads);
        canvas.particles_by(self.dust, DrawMethod::Splat);
        canvas.text("two words", Vec2::splat(20.0));
        self.odd.get().inspect(|&(draw, odd)| draw(canvas, odd, &self.props));
    }
}

#[test]
fn drawing_goes_on_and_the_next_frame_is_whole() {
    let (_turn, odd) = (gpu_turn(), Rc::new(Cell::new(None)));
    let map = |name| Map::load(format!("tests/fixtures/maps/{name}.tmx")).unwrap();
    let props = Props {
        image: Image::load("tests/fixtures/maps/sets/square.png").unwrap(),
        maps: ["orthogonal", "isometric", "hexagonal"].map(map),
    };
    let options = preferring(snapshot(), |it| it.bloom = Some(true));
    let (shared, dust) = (odd.clone(), burst(2_000, Source::new(Circle::new(VIEW / 2.0, 60.0))));
    let start = move |cx: &mut Tick| Gallery { dust: cx.particles.add(dust), props, odd: shared };
    let mut app = Harness::new(options, start).unwrap();
    app.tick().unwrap();
    let plain = app.screenshot().unwrap().unwrap();
    let mut failures = Vec::new();
    for &(name, draw) in DRAWS {
        for value in ODD {
            odd.set(Some((draw, value)));
            match std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.screenshot())) {
                Ok(Ok(_)) => {}
                other => {
                    failures.push(format!("{name} of {value}: {:?}", other.map(|it| it.err())))
                }
            }
        }
        odd.set(None);
        assert_eq!(difference(&app.screenshot().unwrap().unwrap(), &plain).0, 0, "after {name}");
    }
    assert!(failures.is_empty(), "{failures:#?}");
    let warnings = app.summary().unwrap().warnings;
    let calls = [
        "Canvas::camera: the zoom",
        "Canvas::camera: the centre",
        "Canvas::field",
        "Canvas::pixel_art",
        "Shake::kick",
    ];
    for call in calls {
        assert_eq!(warnings.iter().filter(|it| it.starts_with(call)).count(), 1, "{warnings:#?}");
    }
}

#[test]
fn a_zoom_is_shown_at_its_limit() {
    let at = |zoom| {
        picture(snapshot(), move |_| {
            move |canvas: &mut Canvas| {
                canvas.camera.zoom = zoom;
                let radius = canvas.visible().size().y / 3.0;
                canvas.circle(VIEW / 2.0, radius, Color::WHITE);
                canvas.circle(VIEW / 2.0, 0.5, Color::BLACK);
            }
        })
    };
    assert_eq!(difference(&at(500.0), &at(64.0)).0, 0);
}

/// Does something on each tick, at a pace.
struct Doing(fn(&mut Tick), f32);

impl Scene for Doing {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.0(cx);
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}

    fn staging(&self) -> Staging<'_> {
        Staging { pace: Pace::Times(self.1), ..Staging::default() }
    }
}

#[test]
fn a_warning_is_given_once_and_ends_only_a_strict_run() {
    let scenes: [(fn() -> Doing, _); 5] = [
        (
            || Doing(|cx| _ = cx.particles.play(&Emitter::default().into(), Vec2::NAN), 1.0),
            "in `play`",
        ),
        (
            || Doing(|cx| _ = cx.audio.play(&Sound::new(&b""[..])).pitch(f32::NAN), 1.0),
            "Audio::play: the pitch",
        ),
        (|| Doing(|cx| cx.host.preferences.render_scale = 0.0, 1.0), "Preferences::render_scale"),
        (|| Doing(|_| (), f32::NAN), "Pace::Times"),
        (|| Doing(|_| (), -3.0), "Pace::Times"),
    ];
    let run = |scene: fn() -> Doing, strict| {
        let mut app = Harness::new(Options { strict, ..unseen() }, move |_| scene())?;
        app.ticks(5).and_then(|()| app.summary())
    };
    for (scene, call) in scenes {
        let summary = run(scene, false).unwrap();
        assert!(matches!(&summary.warnings[..], [only] if only.starts_with(call)), "{summary:?}");
        assert_eq!(summary.ticks, 5);
        assert!(matches!(run(scene, true), Err(Error::Warning(it)) if it == summary.warnings[0]));
    }
    assert_eq!(run(|| Doing(|_| (), 1.0), true).unwrap().warnings, [""; 0]);

    let (_turn, strict) = (gpu_turn(), Options { strict: true, ..snapshot() });
    let drawn = motefield::run(strict, |_| |canvas: &mut Canvas| canvas.camera.zoom = 100.0);
    let words = "Canvas::camera: the zoom is 100.0, and is held to 64.0";
    assert!(matches!(drawn, Err(Error::Warning(it)) if it == words));
}

#[test]
fn a_follower_finds_its_target_again() {
    let calls: [fn(&mut Follow, f32); 10] = [
        |it, odd| *it = Follow::new(Vec2::splat(odd), VIEW),
        |it, odd| it.tick(Vec2::splat(odd), Vec2::ZERO),
        |it, odd| it.tick(Vec2::ZERO, Vec2::splat(odd)),
        |it, odd| it.jump_to(Vec2::splat(odd)),
        |it, odd| it.shift_origin(Vec2::splat(odd)),
        |it, odd| it.zoom = odd,
        |it, odd| it.lag = odd,
        |it, odd| (it.dead_zone, it.look_ahead) = (Vec2::splat(odd), Vec2::splat(odd)),
        |it, odd| it.bounds = Some(Rect::new(Vec2::splat(odd), Vec2::splat(odd))),
        |it, odd| it.screen = Vec2::splat(odd),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        for odd in ODD {
            let mut follow = Follow::new(Vec2::ZERO, VIEW);
            let reset = |it: &mut Follow| {
                (it.zoom, it.lag, it.screen) = (1.0, 0.1, VIEW);
                (it.dead_zone, it.look_ahead) = (Vec2::ZERO, Vec2::ONE);
                it.bounds = Some(Rect::centered(Vec2::ZERO, Vec2::splat(5_000.0)));
            };
            reset(&mut follow);
            call(&mut follow, odd);
            follow.tick(Vec2::ONE, Vec2::ONE);
            assert!(follow.camera(0.5).center.is_finite(), "call {index} with {odd}");
            reset(&mut follow);
            (0..900).for_each(|_| follow.tick(Vec2::splat(70.0), Vec2::ZERO));
            let center = follow.camera(1.0).center;
            assert!(center.distance(Vec2::splat(70.0)) < 0.1, "call {index} with {odd}: {center}");
        }
    }
    let mut follow = Follow::new(Vec2::ONE, VIEW);
    (0..3).for_each(|_| follow.tick(Vec2::NAN, Vec2::ZERO));
    assert_eq!(follow.camera(1.0).center, Vec2::ONE);
    assert_eq!(follow.warnings(), ["Follow::tick: the target is not a number, and is left out"]);
}

#[test]
fn a_shake_dies_away_and_a_backdrop_stays_in_place() {
    let image = Image::load("tests/fixtures/maps/sets/square.png").unwrap();
    let (mut shake, mut backdrop) = (Shake::default(), Backdrop::band(image, 0.0, 50.0, 0.5));
    for odd in ODD {
        shake.kick(odd);
        backdrop.shift_origin(Vec2::splat(odd));
    }
    assert!((backdrop.tile.size().y - 50.0).abs() < 0.01);
    (0..120).for_each(|_| shake.tick());
    let shown = |shake| {
        picture(snapshot(), move |_| {
            move |canvas: &mut Canvas| {
                canvas.shake(shake);
                canvas.circle(VIEW / 2.0, 9.0, Color::WHITE);
            }
        })
    };
    assert_eq!(difference(&shown(shake), &shown(Shake::default())).0, 0);
}

#[test]
fn a_character_stays_in_its_room_and_walks_on() {
    let mut room = TileGrid::new(Vec2::ZERO, uvec2(16, 16), uvec2(8, 8)).unwrap();
    for cell in (0..8).flat_map(|it| [ivec2(it, 0), ivec2(it, 7), ivec2(0, it), ivec2(7, it)]) {
        room.set(cell, Solidity::Solid);
    }
    let lift = Rect::new(vec2(40.0, 80.0), vec2(40.0, 8.0));
    let lift = Block { id: 0, area: lift, motion: Vec2::ZERO, solidity: Solidity::Solid };
    let changes: [fn(&mut Character, &mut Block, f32); 6] = [
        |it, _, odd| it.velocity.x = odd,
        |it, _, odd| it.velocity = Vec2::splat(odd),
        |it, _, odd| (it.head_room, it.velocity.y) = (odd, -9_000.0),
        |_, block, odd| block.motion.x = odd,
        |_, block, odd| block.motion.y = odd,
        |_, block, odd| (block.area.min.y, block.motion.x) = (odd, 1.0),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        for odd in ODD {
            let (mut hero, mut block) =
                (Character::new(Rect::new(vec2(50.0, 69.0), Vec2::splat(10.0))), lift);
            hero.velocity.y = 300.0;
            hero.step(&room, &[lift]);
            change(&mut hero, &mut block, odd);
            hero.step(&room, &[block]);
            assert!(hero.velocity.is_finite());
            hero.velocity = Vec2::splat(9_000.0);
            hero.step(&room, &[]);
            assert_eq!(
                hero.area,
                Rect::new(Vec2::splat(102.0), Vec2::splat(10.0)),
                "change {index} with {odd}"
            );
        }
    }
}

/// Adds a body over the ball, on a rope from it.
fn tied(physics: &mut Physics, ball: BodyId, change: impl FnOnce(&mut Body, &mut Collider)) {
    let (mut body, mut collider) =
        (Body::new(Motion::Dynamic, vec2(1.0, -19.0)), Collider::circle(10.0));
    change(&mut body, &mut collider);
    let other = physics.add(body, [collider]);
    physics.tie([(ball, Vec2::ZERO), (other, Vec2::ZERO)], 50.0);
}

#[test]
fn bodies_stay_finite_and_go_on_moving() {
    let calls: [fn(&mut Physics, BodyId, f32); 17] = [
        |it, ball, odd| it.set_velocity(ball, Vec2::splat(odd)),
        |it, ball, odd| it.move_to(ball, Vec2::splat(odd)),
        |it, ball, odd| it.teleport(ball, Vec2::splat(odd)),
        |it, ball, odd| it.reshape(ball, Collider::circle(odd)),
        |it, _, odd| it.shift_origin(Vec2::splat(odd)),
        |it, _, odd| it.world.gravity.y = odd,
        |it, ball, odd| {
            let peg = it.add(Body::new(Motion::Fixed, Vec2::X * 40.0), []);
            it.tie([(peg, Vec2::ZERO), (ball, Vec2::ZERO)], odd);
            it.tie([(ball, Vec2::ZERO), (ball, Vec2::X)], 5.0);
        },
        |it, ball, odd| {
            let peg = it.add(Body::new(Motion::Fixed, Vec2::X * 40.0), []);
            it.tie([(peg, Vec2::ZERO), (ball, Vec2::splat(odd))], 50.0);
        },
        |it, ball, odd| tied(it, ball, |body, _| body.position.x = odd),
        |it, ball, odd| tied(it, ball, |body, _| body.velocity.y = odd),
        |it, ball, odd| tied(it, ball, |body, _| (body.angle, body.spin) = (odd, odd)),
        |it, ball, odd| tied(it, ball, |_, shape| *shape = Collider::circle(odd)),
        |it, ball, odd| tied(it, ball, |_, shape| *shape = Collider::rect(vec2(odd, 9.0))),
        |it, ball, odd| tied(it, ball, |_, shape| shape.offset.x = odd),
        |it, ball, odd| tied(it, ball, |_, shape| shape.density = odd),
        |it, ball, odd| tied(it, ball, |_, shape| shape.friction = odd),
        |it, ball, odd| tied(it, ball, |_, shape| shape.restitution = odd),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        for odd in ODD {
            let mut physics = Physics::new(Vec2::Y * 600.0);
            physics
                .add(Body::new(Motion::Fixed, Vec2::Y * 20.0), [Collider::rect(vec2(500.0, 20.0))]);
            let ball =
                physics.add(Body::new(Motion::Dynamic, Vec2::ZERO), [Collider::circle(10.0)]);
            physics.step();
            call(&mut physics, ball, odd);
            (0..30).for_each(|_| physics.step());
            // Rapier turns off a body that is no longer finite.
            let is_sound = |(_, it): (_, &motefield::physics::rapier::prelude::RigidBody)| {
                it.is_enabled() && it.translation().is_finite() && it.linvel().is_finite()
            };
            assert!(physics.world.bodies.iter().all(is_sound), "call {index} with {odd}");
            let is_named = physics.warnings().iter().any(|it| it.starts_with("Physics::"));
            assert!(is_named || odd.is_finite(), "call {index} with {odd}");
        }
    }
}

#[test]
fn timers_and_tweens_keep_time() {
    for odd in ODD {
        let (mut once, mut every) = (Timer::once(odd), Timer::every(odd));
        assert_eq!(
            [once.advance(TICK).ended, every.advance(TICK).changed],
            [odd.is_nan() || odd < 1.0; 2]
        );

        let mut beat = Timer::every(1.0);
        beat.advance(odd);
        beat.advance(3.0);
        assert!(beat.rings() >= 3 && beat.remaining() <= 1.0, "{odd}");

        let mut tween =
            Tween::new(0.0).to(4.0, odd, Ease::Blend(odd)).to(8.0, 1.0, Ease::Linear).bounce();
        tween.advance(odd);
        assert!(tween.value_before(odd).is_finite(), "{odd}");
        tween.advance(f32::INFINITY);
        assert!(!tween.is_running() && tween.value().is_finite(), "{odd}");
    }
    let mut tween = Tween::new(Vec2::ONE).to(Vec2::NAN, 1.0, Ease::Linear);
    assert!(tween.advance(1.0).ended && tween.value() == Vec2::ONE);
}

#[test]
fn an_odd_range_takes_one_draw_and_every_nan_hashes_alike() {
    let (mut rng, mut plain) = (Rng::new(1), Rng::new(1));
    for odd in ODD {
        rng.range(odd..1.0);
        plain.range(0.0..1.0);
        assert_eq!(rng, plain);
    }
    let hash = |value| StateHasher::default().add_f32(value).finish();
    assert_eq!(hash(f32::NAN), hash(-f32::NAN));
}
