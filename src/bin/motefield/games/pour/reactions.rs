//! What the kinds of matter make of each other: water and lava turn to steam and stone, and oil burns.

use motefield::effect::{MatterKind, Parent, Trigger};
use motefield::prelude::*;

pub fn name_of(kind: MatterKind) -> String {
    format!("{kind:?}")
}

fn touch(target: MatterKind, rate: f32) -> Strike {
    Strike { rate: Some(rate), ..Strike::new(name_of(target), 1) }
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
                touch(MatterKind::Water, 6.0),
                Strike { lasts: true, ..touch(MatterKind::Oil, 2.0) },
            ];
            Emitter { strikes, hit_radius: hit_radius + 1.0, ..plain }
        }
        MatterKind::Sand => plain,
    }
}

fn left_by(kind: MatterKind) -> Option<Parent> {
    Some(Parent { emitter: name_of(kind), on: Trigger::Slain, count: 1, inherit: 0.5 })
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
    // Each stands for as much matter as its parent did.
    let glow = |colors: [u32; 4], light: f32| Look {
        colors: vec![
            Ramp::from([0, 1, 2, 3].map(|it| (it as f32 / 3.0, Color::hex(colors[it]))))
                .map(|it| it.brightened((light * spacing * spacing).min(4.0))),
        ],
        ..Look::glow(Color::WHITE, 3.0)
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
        source: Source { speed: 0.0..=50.0, ..Source::default() },
        forces: rising(150.0, 70.0),
        hit_radius: 2.0 + spacing,
        strikes: vec![Strike { lasts: true, ..touch(MatterKind::Oil, 9.0) }],
        look: glow([0xffd070, 0xff7018, 0xa01804, 0x000000], 0.5),
        ..plain.clone()
    };
    let steam = Emitter {
        name: "Steam".to_owned(),
        parent: left_by(MatterKind::Water),
        lifetime: Some(1.2..=2.8),
        source: Source { speed: 0.0..=120.0, ..Source::default() },
        forces: rising(110.0, 90.0),
        look: glow([0xe8f0ff, 0xa0b0c8, 0x505868, 0x000000], 0.12),
        ..plain.clone()
    };
    [stone, fire, steam]
}
