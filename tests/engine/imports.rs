//! Particle Designer's files, against the equations of the format.

use std::io::{Cursor, Write};

use base64::Engine;
use motefield::particles::Simulation;
use motefield::prelude::*;

use crate::support::*;

/// `keys` is `name=value` pairs, of which the last counts.
fn plist(keys: &str) -> String {
    let pairs = keys.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    let entry = |(key, value): (&str, &str)| {
        let kind = if value.parse::<f32>().is_ok() { "real" } else { "string" };
        format!("<key>{key}</key><{kind}>{value}</{kind}>")
    };
    format!(
        "<?xml version=\"1.0\"?><plist><dict>{}</dict></plist>",
        pairs.map(entry).collect::<String>()
    )
}

fn import(keys: &str) -> Effect {
    Effect::parse(
        plist(&format!("maxParticles=240 particleLifespan=4 duration=-1 {keys}")).as_bytes(),
    )
    .unwrap()
}

fn pex(elements: &str) -> Effect {
    let usual = r#"<maxParticles value="240"/><particleLifeSpan value="4"/><duration value="-1"/>"#;
    Effect::parse(
        format!("<particleEmitterConfig>{usual}{elements}</particleEmitterConfig>").as_bytes(),
    )
    .unwrap()
}

/// Checks the first particle against `step`, which takes it through a tick and says where it is.
fn follows(effect: &Effect, tolerance: f32, step: impl FnMut() -> Vec2 + Clone) {
    on_both_executors(|simulation| {
        let (emitter, mut step) =
            (simulation.particles_mut().add(effect.emitters[0].clone()), step.clone());
        // At 60 a second, the first is born as the first tick ends.
        idle(simulation, 1);
        for now in 0..200 {
            idle(simulation, 1);
            let (found, wanted) = (live(simulation, emitter)[0].position, step());
            assert!(found.distance(wanted) < tolerance, "tick {now}: {found} for {wanted}");
        }
    });
}

fn gravity_mode(flip: Vec2) -> impl FnMut() -> Vec2 + Clone {
    let (mut position, mut velocity) = (Vec2::ZERO, direction(30f32.to_radians()) * 200.0);
    move || {
        let radial = position.normalize_or_zero();
        velocity += (vec2(10.0, -50.0) + radial * -70.0 + radial.perp() * 25.0) * TICK;
        position += velocity * TICK;
        position * flip
    }
}

#[test]
fn gravity_mode_moves_as_the_format_says_with_y_either_way() {
    let keys = "angle=30 speed=200 gravityx=10 gravityy=-50 radialAcceleration=-70 tangentialAcceleration=25";
    follows(&import(keys), 0.7, gravity_mode(vec2(1.0, -1.0)));
    follows(&import(&format!("{keys} yCoordFlipped=-1")), 0.7, gravity_mode(Vec2::ONE));
    let elements = r#"<angle value="30"/><speed value="200"/><gravity x="10" y="-50"/>
        <radialAcceleration value="-70"/><TangentialAcceleration value="25"/>"#;
    follows(&pex(elements), 0.7, gravity_mode(Vec2::ONE));
}

#[test]
fn radius_mode_moves_as_the_format_says_inwards_and_outwards() {
    for (first, last, degrees) in [(200.0, 20.0, 90.0), (0.0, 150.0, -200.0), (80.0, -1.0, 360.0)] {
        let effect = import(&format!(
            "emitterType=1 angle=40 maxRadius={first} minRadius={last} rotatePerSecond={degrees}"
        ));
        let mut seconds = 0.0;
        follows(&effect, 4.0, move || {
            seconds += TICK;
            let radius = f32::lerp(first, if last < 0.0 { first } else { last }, seconds / 4.0);
            direction((40.0 + degrees * seconds).to_radians()) * radius * vec2(-1.0, 1.0)
        });
    }
}

#[test]
fn a_variance_spreads_evenly_either_way() {
    let simulation = &mut Simulation::on_cpu(None);
    let effect = import(
        "maxParticles=480000 sourcePositionVariancex=-9 speed=600 radialAcceleration=600 radialAccelVariance=1200 angle=90",
    );
    let emitter = simulation.particles_mut().add(effect.emitters[0].clone());
    idle(simulation, 30);
    let oldest = &live(simulation, emitter)[..2_000];
    // Half a second at -600 to 1800.
    for quarter in 0..4 {
        let speeds = 300.0 + 300.0 * quarter as f32..600.0 + 300.0 * quarter as f32;
        assert!(
            (400..600)
                .contains(&oldest.iter().filter(|it| speeds.contains(&-it.velocity.y)).count())
        );
    }
}

#[test]
fn the_population_is_the_formats_for_any_lifespan() {
    // The format's own loop, with lives that are spread evenly.
    let expected = |lifespan: f32, variance: f32| {
        let (mut rng, mut lives, mut owed, mut total) = (Rng::new(1), Vec::<f32>::new(), 0.0, 0);
        for now in 0..600 {
            owed = f32::min(owed + 2_000.0 / lifespan * TICK, (2_000 - lives.len()) as f32);
            lives.extend((0..owed as u32).map(|_| lifespan + variance * rng.range(-1.0..1.0)));
            owed = owed.fract();
            lives.retain_mut(|life| (*life -= TICK, *life > 0.0).1);
            total += if now >= 500 { lives.len() } else { 0 };
        }
        total as f32 / 100.0
    };
    for (lifespan, variance) in [(2.0, 0.0), (2.0, 1.9), (0.2, 2.2), (0.0, 1.5)] {
        let simulation = &mut Simulation::on_cpu(None);
        let effect = import(&format!(
            "maxParticles=2000 particleLifespan={lifespan} particleLifespanVariance={variance}"
        ));
        tick(simulation, |particles| particles.play(&effect, Vec2::ZERO));
        idle(simulation, 600);
        let ratio = simulation.particles().total_live() as f32 / expected(lifespan, variance);
        assert!((0.93..1.07).contains(&ratio), "{lifespan} and {variance}: {ratio}");
    }
    let blast = &import("particleLifespan=0 particleLifespanVariance=1 duration=0.1").emitters[0];
    assert_eq!((blast.burst, blast.rate), (240, 0.0));
    assert!(import("particleLifespan=0").emitters[0].rate.is_finite());
}

#[test]
fn blend_factors_become_the_nearest_blend() {
    for (source, destination, blend, alpha) in [
        (770, 1, Blend::Additive, 0.5),
        (770, 772, Blend::Additive, 0.5),
        (1, 1, Blend::Additive, 1.0),
        (1, 771, Blend::Alpha, 0.5),
        (770, 771, Blend::Alpha, 0.5),
        (775, 1, Blend::Screen, 1.0),
        (1, 769, Blend::Screen, 1.0),
        (774, 771, Blend::Multiply, 0.5),
        (774, 0, Blend::Multiply, 1.0),
    ] {
        let effect = import(&format!(
            "blendFuncSource={source} blendFuncDestination={destination} startColorAlpha=0.5"
        ));
        let look = &effect.emitters[0].look;
        assert_eq!((look.blend, look.colors[0].at(0.0).a), (blend, alpha));
    }
}

#[test]
fn an_embedded_texture_is_known_by_its_bytes_and_survives_saving() {
    let folder = tempfile::tempdir().unwrap();
    for format in [image::ImageFormat::Png, image::ImageFormat::Tiff] {
        let (mut file, mut zipped) = (
            Cursor::new(Vec::new()),
            flate2::write::GzEncoder::new(Vec::new(), Default::default()),
        );
        image::RgbaImage::from_pixel(3, 2, [1, 2, 3, 4].into())
            .write_to(&mut file, format)
            .unwrap();
        zipped.write_all(file.get_ref()).unwrap();
        let data = base64::engine::general_purpose::STANDARD.encode(zipped.finish().unwrap());
        import(&format!("textureFileName=gone.png textureImageData={data}"))
            .save(folder.path().join("a.toml"))
            .unwrap();
        let saved = Effect::load(folder.path().join("a.toml")).unwrap();
        assert_eq!(saved.emitters[0].look.sprites[0].to_image().pixels(), [[1, 2, 3, 4]; 6]);

        let damaged =
            plist(&format!("maxParticles=1 textureImageData={}{}", &data[..20], &data[23..]));
        assert!(Effect::parse(damaged.as_bytes()).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_fault_names_its_key() {
    for (keys, words) in [
        ("maxParticles=1 speed=fast", "speed"),
        ("maxParticles=1 emitterType=2", "emitterType"),
        ("maxParticles=1 textureFileName=gone.png", "gone.png"),
        ("speed=1", "maxParticles"),
        ("maxParticles=1e20", "limit"),
    ] {
        let error = Effect::parse(plist(keys).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
