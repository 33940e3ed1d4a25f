//! What the kinds of matter make of each other: water and lava turn to steam and stone, and oil burns.

use motefield::effect::{MatterKind, Parent, Trigger};
use motefield::math::Lerp;
use motefield::prelude::*;

pub fn name_of(kind: MatterKind) -> String {
    format!("{kind:?}")
}

/// Kinds of matter keep about a cell apart.
fn touch(target: MatterKind, rate: f32) -> Strike {
    Strike { rate: Some(rate), reach: 6.0, ..Strike::new(name_of(target), 1) }
}

/// Lets an emitter of `kind` take part.
pub fn reacting(kind: MatterKind, spacing: f32, plain: Emitter) -> Emitter {
    let (hit_radius, look) = (spacing / 2.0, Look { flash: Color::WHITE, ..Look::default() });
    match kind {
        MatterKind::Water | MatterKind::Oil => {
            Emitter { health: Some(1), hit_radius, look, ..plain }
        }
        MatterKind::Lava => {
            let strikes = vec![
                touch(MatterKind::Water, 3.0),
                Strike { lasts: true, ..touch(MatterKind::Oil, 2.0) },
            ];
            Emitter { strikes, hit_radius, ..plain }
        }
        MatterKind::Sand => plain,
    }
}

fn left_by(kind: MatterKind) -> Option<Parent> {
    Some(Parent { emitter: name_of(kind), on: Trigger::Slain, count: 1, inherit: 0.5 })
}

fn over_life<T: Lerp>(stops: [T; 4]) -> Ramp<T> {
    Ramp::from([0, 1, 2, 3].map(|it| (it as f32 / 3.0, stops[it])))
}

/// Stone, fire and steam. `plain` has the bounds and the gravity.
pub fn products(spacing: f32, plain: &Emitter) -> [Emitter; 3] {
    let rising = |lift: f32, swirl| {
        let wind = FlowField {
            wind: Vec2::NEG_Y * lift,
            swirl,
            size: 70.0,
            churn: 1.5,
            grip: 3.0,
            ..FlowField::default()
        };
        vec![Force::Flow(wind)]
    };
    // Each stands for as much matter as its parent did, so its sizes are in spacings.
    let disc = Sprite::from(Image::soft_disc(32, Color::WHITE));
    let puffs = |blend, colors: [(u32, f32); 4], sizes: [f32; 4]| Look {
        colors: vec![over_life(colors.map(|(hex, opacity)| Color::hex(hex).faded(opacity)))],
        size: over_life(sizes.map(|it| it * spacing)),
        sprites: vec![disc.clone()],
        blend,
        ..Look::default()
    };
    let stone = Emitter {
        name: "Stone".to_owned(),
        parent: left_by(MatterKind::Lava),
        matter: Some(Matter { weight: 2.2, friction: 0.9, ..Matter::sand(spacing) }),
        look: Look::glow(Color::hex(0x77727c), spacing),
        ..plain.clone()
    };
    let fire = Emitter {
        name: "Fire".to_owned(),
        parent: left_by(MatterKind::Oil),
        lifetime: Some(0.4..=1.1),
        source: Source { speed: 0.0..=150.0, ..Source::default() },
        forces: rising(150.0, 70.0),
        strikes: vec![Strike { lasts: true, ..touch(MatterKind::Oil, 8.0) }],
        look: puffs(
            Blend::Additive,
            [(0xffb040, 0.25), (0xff6010, 0.25), (0xc02806, 0.15), (0x801004, 0.0)],
            [6.0, 10.0, 10.0, 7.0],
        ),
        ..plain.clone()
    };
    let steam = Emitter {
        name: "Steam".to_owned(),
        parent: left_by(MatterKind::Water),
        lifetime: Some(1.2..=2.8),
        source: Source { speed: 0.0..=120.0, ..Source::default() },
        forces: rising(110.0, 90.0),
        look: puffs(
            Blend::Alpha,
            [(0xe8f0ff, 0.0), (0xe8f0ff, 0.13), (0xc0c8d8, 0.08), (0xc0c8d8, 0.0)],
            [6.0, 14.0, 20.0, 25.0],
        ),
        ..plain.clone()
    };
    [stone, fire, steam]
}
