//! Turns a Particle Designer emitter into one of the engine's: see `docs/effects.md`.

use std::path::Path;

use base64::Engine;
use glam::{Vec2, vec2};

use super::keys::Keys;
use crate::asset::document::{self, Fault};
use crate::effect::{Area, Blend, Effect, Emitter, Force, Import, Look, Source, Texture, Variety};
use crate::limits;
use crate::math::{Color, Rect};
use crate::store;
use crate::time::TICK;

/// Stands for "the same as at birth", and in a duration for "for ever".
const UNCHANGED: f32 = -1.0;
/// A particle in the very centre would have no angle to keep.
const LEAST_RADIUS: f32 = 0.5;

// OpenGL's blend factors.
const ZERO: u32 = 0;
const ONE: u32 = 1;
const SRC_COLOR: u32 = 768;
const ONE_MINUS_SRC_COLOR: u32 = 769;
const SRC_ALPHA: u32 = 770;
const ONE_MINUS_SRC_ALPHA: u32 = 771;
const DST_ALPHA: u32 = 772;
const DST_COLOR: u32 = 774;
const ONE_MINUS_DST_COLOR: u32 = 775;

pub fn import(keys: &Keys, folder: &Path) -> Result<Effect, Fault> {
    keys.text("maxParticles").ok_or("it has no maxParticles, so it is not a particle effect")?;
    let most = keys.number("maxParticles")?;
    if most < 0.0 {
        return Err(format!("maxParticles is {most}, which is negative"));
    }
    // Cocos has y up, unless the file says otherwise, and Starling has it down.
    let down = if keys.is_plist && keys.number("yCoordFlipped")? >= 0.0 { -1.0 } else { 1.0 };
    let (source, forces) = match keys.number("emitterType")? {
        0.0 => gravity_mode(keys, down)?,
        1.0 => radius_mode(keys, down)?,
        other => {
            return Err(format!("emitterType is {other}, and must be 0 (gravity) or 1 (radius)"));
        }
    };
    let name = keys.text("configName").unwrap_or("particles").to_owned();
    let emitter =
        Emitter { name, source, forces, look: look(keys, folder)?, ..births(keys, most)? };
    let format = if keys.is_plist { "Cocos plist" } else { "pex" };
    let effect =
        Effect { import: Some(Import { format, max_particles: most as u32 }), ..emitter.into() };
    effect.check().map_err(|flaw| flaw.to_string().replace("emitter.0.", "its "))?;
    Ok(effect)
}

/// The format has no rate. It gives birth at `most / lifespan`, while it has fewer than `most`.
fn births(keys: &Keys, most: f32) -> Result<Emitter, Fault> {
    let [shortest, longest] = keys.range("particleLifespan", "particleLifespanVariance")?;
    let lifespan = shortest.midpoint(longest).max(0.0);
    // Those with a life of less than nothing are never seen.
    let seen = if shortest < 0.0 && longest > 0.0 { longest / (longest - shortest) } else { 1.0 };
    // A particle is drawn only if it outlives the tick that it is born on.
    let (shortest, longest) = (shortest.max(0.0), longest.max(2.0 * TICK));
    let shortest = if lifespan == 0.0 && seen == 1.0 { longest } else { shortest };
    let mean = shortest.midpoint(longest);
    let duration = Some(keys.number("duration")?)
        .filter(|&it| it >= 0.0 && keys.text("duration").is_some())
        .map(|it| it.max(TICK));
    let filling = duration.map_or(mean, |duration| duration.min(mean));
    let is_blast = lifespan == 0.0 && filling < mean;
    let rate = if is_blast { 0.0 } else { (most * seen / lifespan).min(most / filling) };
    let room = rate * duration.map_or(longest, |duration| duration.min(longest));
    Ok(Emitter {
        capacity: room.max(most).ceil() as u32,
        burst: if is_blast { most as u32 } else { 0 },
        rate: if most == 0.0 { 0.0 } else { rate },
        duration,
        lifetime: Some(shortest..=longest),
        ..Emitter::default()
    })
}

/// Degrees as radians, clockwise on the screen and the smaller first.
fn clockwise([least, most]: [f32; 2], down: f32) -> [f32; 2] {
    let [least, most] = [least, most].map(|degrees| (degrees * down).to_radians());
    [least.min(most), least.max(most)]
}

fn gravity_mode(keys: &Keys, down: f32) -> Result<(Source, Vec<Force>), Fault> {
    let vector = |key: &str| {
        Ok::<_, Fault>(vec2(
            keys.number(&format!("{key}x"))?,
            keys.number(&format!("{key}y"))? * down,
        ))
    };
    let spread = vector("sourcePositionVariance")?.abs();
    let [slowest, fastest] =
        keys.range("speed", "speedVariance")?.map(|it| it.clamp(-limits::SPEED, limits::SPEED));
    let [first, last] = clockwise(keys.range("angle", "angleVariance")?, down);
    let source = Source {
        speed: slowest..=fastest,
        directions: first..=last,
        ..Source::new(Rect::centered(Vec2::ZERO, 2.0 * spread))
    };

    let gravity = vector("gravity")?;
    let outward = keys.range("radialAcceleration", "radialAccelVariance")?;
    let clockwise =
        keys.range("tangentialAcceleration", "tangentialAccelVariance")?.map(|it| it * down);
    let forces = [
        (gravity != Vec2::ZERO).then_some(Force::Gravity(gravity)),
        ([outward, clockwise] != [[0.0; 2]; 2]).then_some(Force::Spiral {
            center: Vec2::ZERO,
            outward,
            clockwise,
        }),
    ];
    Ok((source, forces.into_iter().flatten().collect()))
}

fn radius_mode(keys: &Keys, down: f32) -> Result<(Source, Vec<Force>), Fault> {
    let [inner, outer] =
        keys.range("maxRadius", "maxRadiusVariance")?.map(|it| it.max(LEAST_RADIUS));
    let last_radius = keys.range("minRadius", "minRadiusVariance")?.map(|it| it.max(0.0));
    let last_radius = (keys.number("minRadius")? != UNCHANGED).then_some(last_radius);
    // A particle is on the far side of the centre from its angle.
    let [first, last] = clockwise(keys.range("angle", "angleVariance")?.map(|it| it + 180.0), down);
    let turn_rate = clockwise(keys.range("rotatePerSecond", "rotatePerSecondVariance")?, down);
    let source = Source {
        directions: first..=last,
        ..Source::new(Area::Ring { center: Vec2::ZERO, inner, outer })
    };
    Ok((source, vec![Force::Orbit { center: Vec2::ZERO, turn_rate, last_radius }]))
}

fn look(keys: &Keys, folder: &Path) -> Result<Look, Fault> {
    let (blend, fades) = blend(keys)?;
    let color = |key: &str, opaque: f32| -> Result<Color, Fault> {
        let [r, g, b, a] = ["Red", "Green", "Blue", "Alpha"]
            .map(|channel| keys.number(&format!("{key}{channel}")).map(|it| it.abs().min(1.0)));
        Ok(Color { r: r?, g: g?, b: b?, a: if fades { a? } else { opaque } })
    };
    let spread = |key| keys.number(key).map(f32::abs);
    let (first_size, last_size) =
        (keys.number("startParticleSize")?.max(0.0), keys.number("finishParticleSize")?);
    let [first_turn, last_turn] =
        ["rotationStart", "rotationEnd"].map(|key| keys.number(key).map(f32::to_radians));
    let mut look = Look {
        colors: vec![[(0.0, color("startColor", 1.0)?), (1.0, color("finishColor", 1.0)?)].into()],
        size: [
            (0.0, first_size),
            (1.0, if last_size == UNCHANGED { first_size } else { last_size.max(0.0) }),
        ]
        .into(),
        rotation: [(0.0, first_turn?), (1.0, last_turn?)].into(),
        variety: Variety {
            color: [color("startColorVariance", 0.0)?, color("finishColorVariance", 0.0)?],
            size: [spread("startParticleSizeVariance")?, spread("finishParticleSizeVariance")?],
            rotation: [
                spread("rotationStartVariance")?.to_radians(),
                spread("rotationEndVariance")?.to_radians(),
            ],
        },
        blend,
        texture: texture(keys, folder)?,
        ..Look::default()
    };
    if last_size == UNCHANGED {
        look.size_spread =
            (std::mem::take(&mut look.variety.size)[0] / first_size.max(1.0)).min(1.0);
    }
    let sprites = look.texture.as_ref().map(|texture| texture.load(folder)).transpose();
    look.sprites = sprites.map_err(|error| format!("its texture: {error}"))?.unwrap_or_default();
    Ok(look)
}

/// The nearest blend, and whether alpha has any effect.
fn blend(keys: &Keys) -> Result<(Blend, bool), Fault> {
    let factor =
        |key, usual| keys.text(key).map_or(Ok(usual), |_| keys.number(key).map(|it| it as u32));
    // The screen is opaque.
    let plain = |factor| if factor == DST_ALPHA { ONE } else { factor };
    let (source, destination) =
        (factor("blendFuncSource", ONE)?, factor("blendFuncDestination", ONE_MINUS_SRC_ALPHA)?);
    Ok(match (plain(source), plain(destination)) {
        (SRC_ALPHA, ONE) => (Blend::Additive, true),
        (ONE, ONE) => (Blend::Additive, false),
        (ONE | SRC_ALPHA, ONE_MINUS_SRC_ALPHA) => (Blend::Alpha, true),
        (DST_COLOR, ONE_MINUS_SRC_ALPHA) => (Blend::Multiply, true),
        (DST_COLOR, ZERO) | (ZERO, SRC_COLOR) => (Blend::Multiply, false),
        (ONE, ONE_MINUS_SRC_COLOR) | (ONE_MINUS_DST_COLOR, ONE) => (Blend::Screen, false),
        (_, kept) => {
            let blend = match kept {
                ONE if source != ZERO => Blend::Additive,
                ONE_MINUS_SRC_COLOR if source != ZERO => Blend::Screen,
                _ => Blend::Alpha,
            };
            log::warn!(
                "the blend factors {source} and {destination} are drawn as the nearest blend, {blend:?}"
            );
            (blend, true)
        }
    })
}

/// A file wins over embedded data, as in Cocos. It is embedded too, so that the effect can be saved anywhere.
fn texture(keys: &Keys, folder: &Path) -> Result<Option<Texture>, Fault> {
    let name = keys.text("textureFileName");
    let bare = name.and_then(|name| name.rsplit(['/', '\\']).next());
    let file = bare.into_iter().chain(name).find_map(|name| document::find(folder, name));
    let data = match (file, keys.text("textureImageData"), name) {
        (Some(file), ..) => {
            let bytes = store::read(&file, limits::FILE_BYTES / 2)
                .map_err(|error| format!("its texture {error}"))?;
            base64::engine::general_purpose::STANDARD.encode(bytes)
        }
        (None, Some(data), _) => data.split_whitespace().collect(),
        (None, None, Some(name)) => return Err(format!("its texture {name:?} is missing")),
        (None, None, None) => return Ok(None),
    };
    Ok(Some(Texture::Embedded(data)))
}
