//! Reading and writing the engine's own effect files.

use std::f32::consts::FRAC_PI_2;
use std::fs;

use motefield::effect::{Driver, Finish, Flock, Liquid, Parent, Tiles, Trigger, Watch};
use motefield::math::uvec2;
use motefield::particles::Simulation;
use motefield::prelude::*;
use motefield::tiles::TileGrid;
use pollster::block_on;

use crate::support::*;

const V1: &str = include_str!("../fixtures/effect-v1.toml");

/// Without its sprites, which are never equal to those of another reading.
fn plain(effect: Effect) -> Vec<Emitter> {
    effect.emitters.into_iter().map(|emitter| emitter.showing([])).collect()
}

fn parse(text: &str) -> Effect {
    Effect::parse(text.as_bytes()).unwrap()
}

fn horde() -> [Emitter; 2] {
    let flock =
        Some(Flock { sight: 40.0, separation: 2.0, alignment: 3.0, cohesion: 4.0, homing: 5.0 });
    let (goals, threats) = (vec![vec2(1.0, 2.0)], vec![vec2(3.0, 4.0)]);
    let [tag, takes_tag, gives_tag] = [1, 2, 3].map(Some);
    let (shape, response) =
        (Circle::new(Vec2::ZERO, 9.0).into(), Response::Hurt { once: 2, each_tick: 1 });
    let grid = TileGrid::from_text(vec2(-20.0, -10.0), uvec2(16, 8), "#.-\n.##").unwrap();
    let flash = Color::hex(0xff0000).brightened(2.0);
    let horde = Emitter {
        name: "horde".to_owned(),
        bounds: Some(Rect::centered(Vec2::ZERO, Vec2::splat(200.0))),
        health: Some(5),
        watches: vec![Watch { emitter: "horde".to_owned(), reach: 20.0 }],
        colliders: vec![motefield::effect::Collider { id: ColliderId(0), shape, response }],
        strikes: vec![
            Strike {
                knock_back: 50.0,
                pierce: 3,
                tag,
                takes_tag,
                gives_tag,
                ..Strike::new("horde", 2)
            },
            Strike { rate: Some(1.5), reach: 4.0, lasts: true, ..Strike::new("others", 1) },
        ],
        look: Look { facing: Facing::Mirror, flash, sorts_by_y: true, ..Look::default() },
        crowd: Some(Crowd {
            speed_spread: 0.25,
            agility: 4.0,
            goals,
            threats,
            wariness: 50.0,
            layer: 2,
            flock,
            ..Crowd::new(6.0, 70.0)
        }),
        tiles: Some(Tiles { id: ColliderId(1), grid, response: Response::Kill }),
        ..Default::default()
    };
    let parent =
        Some(Parent { emitter: "horde".to_owned(), on: Trigger::Slain, count: 1, inherit: 0.0 });
    [
        horde,
        Emitter {
            parent,
            look: Look { facing: Facing::Ways(4), ..Look::default() },
            ..Default::default()
        },
    ]
}

#[test]
fn version_2_means_what_it_always_did_and_is_saved_whole() {
    const V2: &str = include_str!("../fixtures/effect-v2.toml");
    let shapes = [
        Shape::Polygon([Vec2::ZERO, vec2(50.0, 0.0), vec2(0.0, 30.0)].into()),
        Shape::Chain {
            points: [vec2(0.0, 90.0), vec2(50.0, 110.0), vec2(90.0, 90.0)].into(),
            radius: 2.0,
        },
    ];
    let responses =
        [Response::rough(0.0, 0.6), Response::Surface { bounce: 0.25, friction: 1.0, belt: -80.0 }];
    let collider = |id: usize| motefield::effect::Collider {
        id: ColliderId(id as u32),
        shape: shapes[id],
        response: responses[id],
    };
    let mut expected = Effect::from(Emitter {
        rate: 100.0,
        prewarm: 1.5,
        inherit_velocity: 0.5,
        reports_tags: true,
        most_hits: 100,
        colliders: vec![collider(0), collider(1)],
        ..Default::default()
    });
    let driven = |driver| Look { driver, ..Look::default() };
    expected.emitters.push(Emitter {
        name: "programmed".to_owned(),
        behaviour: Behaviour::parse("fn update(before: Particle) -> Particle { return before; }\n")
            .ok(),
        params: vec![[1.0, 2.5, 0.0, 0.0]],
        forces: vec![Force::Field { index: 1, strength: 50.0 }],
        source: Source { data: [0.0, 1.0, 2.0, 3.0], ..Source::default() },
        look: driven(Driver::Data { index: 2, range: [0.0, 9.0] }),
        ..Default::default()
    });
    expected.emitters.push(Emitter {
        parent: Some(Parent {
            emitter: "programmed".to_owned(),
            on: Trigger::Event,
            count: 2,
            inherit: 0.0,
        }),
        look: driven(Driver::Speed([0.0, 300.0])),
        ..Default::default()
    });
    let liquid = Liquid { edge: 0.5, foam: 0.25, refraction: 4.0, glow: 0.1 };
    expected.emitters.push(Emitter {
        matter: Some(Matter {
            weight: 0.8,
            viscosity: 100.0,
            friction: 0.1,
            cell: Some(8),
            layer: 1,
            ..Matter::oil(1.5)
        }),
        bounds: Some(Rect::centered(Vec2::ZERO, Vec2::splat(200.0))),
        look: Look { finish: Some(Finish::Liquid(liquid)), ..Look::default() },
        ..Default::default()
    });
    expected.emitters.extend(horde());
    assert_eq!(parse(V2), expected);
    let folder = tempfile::tempdir().unwrap();
    expected.save(folder.path().join("a.toml")).unwrap();
    assert_eq!(Effect::load(folder.path().join("a.toml")).unwrap(), expected);

    for list in ["[1, 2.5, 0, 0", "[0, 1, 2, 3"] {
        let error = Effect::parse(V2.replace(list, &format!("{list}, 9")).as_bytes()).unwrap_err();
        assert!(error.to_string().contains("list of four"), "{error}");
    }
    let many = "[1, 1], ".repeat(31);
    for (corner, words) in [
        ("[0, 30, 1]", "list of two"),
        ("[9, 9], [0, 50]", "must be convex"),
        (&*many, "limit is 32"),
    ] {
        let error =
            Effect::parse(V2.replace("[0, 30]", corner).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("line 11"), "{error}");
    }
}

#[test]
fn version_1_means_what_it_always_did() {
    let effect = parse(V1);
    let shells = effect.emitter("Shells").unwrap();
    assert_eq!(effect.capacities(), [64, 320, 128]);
    assert_eq!((shells.phases[0].turn, shells.look.size.at(0.5)), (FRAC_PI_2, 2.0));
    assert_eq!(
        shells.look.colors[1].at(1.0),
        Color::hex(0x0000ff).faded(128.0 / 255.0).brightened(2.0)
    );
    assert_eq!(effect.emitters[2].look.sprites[0].to_image().pixels(), [[255, 0, 0, 255]]);
    on_both_executors(|simulation: &mut Simulation| {
        tick(simulation, |particles| particles.play(&effect, Vec2::ZERO));
        idle(simulation, 90);
        assert_eq!(block_on(simulation.state_hash()).unwrap(), 9_735_814_357_609_571_763);
    });
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16: Vec<u8> =
        format!("\u{feff}{V1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shouted = V1
        .replace("version", "Version")
        .replace("[emitter", "[EMITTER")
        .replace("\"kill\"", "'Kill'")
        .replace("gravity", "Gravity")
        .replace("#ff8800", "FF8800");
    let texts = [
        V1.replace('\n', "\r\n"),
        format!("\u{feff}\n{V1}\n\n"),
        V1.replace(" = ", "\t=   "),
        V1.replace("rate = 30", "rate = 3e1"),
        shouted,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(plain(Effect::parse(&bytes).unwrap()), plain(parse(V1)));
    }
}

#[test]
fn a_mistake_names_its_line_and_its_key() {
    let mistakes = [
        ("burst = 8", "brust = 8", "brust"),
        ("burst = 8", "burst = -8", "burst"),
        ("burst = 8", "burst = 8,", "burst"),
        ("duration = 2.5", "duration = '2,5'", "duration"),
        ("lifetime = [0.25, 0.5]", "lifetime = [0.25, 500]", "lifetime: it is 500"),
        ("{ drag = 0.5 }", "{ drag = nan }", "forces.drag"),
        ("{ drag = 0.5 }", "{ dreg = 0.5 }", "dreg"),
        ("strength = -40", "strenght = -40", "strenght"),
        ("gravity = [0, 90]", "gravity = 90", "like [0, 100]"),
        ("response = \"kill\"", "response = \"bounce\"", "{ bounce = 0.5 }"),
        ("core = 10", "core = 40", "deflector.reach"),
        ("jitter = [3, 4]", "jitter = [3, 4, 5]", "source.jitter"),
        ("id = 1", "id = 3", "colliders.id"),
        ("\"#ff8800\"", "\"orange\"", "look.color"),
        ("blend = \"alpha\"", "blend = \"alfa\"", "look.blend"),
        ("texture = \"disc\"", "texture.image = \"gone.png\"", "gone.png: it is missing"),
        (
            "emitter = \"Shells\", on = \"hit\"",
            "emitter = \"shells\", on = \"hit\"",
            "parent.emitter",
        ),
        ("count = 5", "count = 0", "parent.count"),
        ("lifetime = 1\n", "rate = 1\n", "rate"),
        ("lifetime = 1\n", "capacity = 1\n", "capacity"),
    ];
    for (good, bad, words) in mistakes {
        let line = V1[..V1.find(good).unwrap()].matches('\n').count() + 1;
        let error = Effect::parse(V1.replacen(good, bad, 1).as_bytes()).unwrap_err().to_string();
        assert!(
            error.contains(&format!("line {line},")) && error.contains(words),
            "{bad}: {error}"
        );
    }
    for (text, words) in [
        ("", "no version"),
        ("version = 1", "at least one"),
        ("version = 3\nnew = 1", "newer release"),
    ] {
        assert!(Effect::parse(text.as_bytes()).unwrap_err().to_string().contains(words), "{text}");
    }
}

#[test]
fn whatever_loads_also_runs() {
    let numbers =
        ["0", "-1", "1e9", "-16000", "16000", "240", "0.001", "60", "2048", "inf", "3840"];
    let (mut rng, mut simulation, mut loaded) = (Rng::new(1), Simulation::on_cpu(None), 0);
    let places: Vec<_> = V1
        .match_indices(|it: char| it.is_ascii_digit())
        .map(|it| it.0)
        .filter(|&at| V1[..at].ends_with([' ', '[']))
        .collect();
    for _ in 0..1_500 {
        let at = places[rng.below(places.len())];
        let rest = V1[at..].trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
        let Ok(effect) =
            Effect::parse([&V1[..at], numbers[rng.below(numbers.len())], rest].concat().as_bytes())
        else {
            continue;
        };
        loaded += 1;
        simulation.restart(0);
        tick(&mut simulation, |particles| particles.play(&effect, Vec2::ZERO));
    }
    assert!((500..1_400).contains(&loaded), "{loaded}");
}

#[test]
fn saving_keeps_everything_and_changes_only_what_differs() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut effect) = (folder.path().join("a.toml"), parse(V1));
    effect.save(&path).unwrap();
    assert_eq!(plain(Effect::load(&path).unwrap()), plain(effect.clone()));

    fs::write(&path, V1).unwrap();
    (effect.emitters[0].rate, effect.emitters[0].look.stretch) = (0.1, 0.0);
    effect.save(&path).unwrap();
    let expected = V1
        .replace("rate = 30 #", "rate = 0.1 #")
        .replace("stretch = 0.1", "stretch = 0")
        .replace("version = 1", "version = 2");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    effect.emitters.swap(1, 2);
    effect.emitters[2].name = "renamed \"x\"\n".to_owned();
    effect.emitters[2].source.area = Area::Point(Vec2::ONE);
    effect.emitters[1].look.texture = None;
    effect.emitters[0].look.colors.truncate(1);
    effect.emitters.insert(0, Emitter { name: "new".to_owned(), ..Default::default() });
    effect.save(&path).unwrap();
    assert_eq!(plain(Effect::load(&path).unwrap()), plain(effect));
}

#[test]
fn saving_leaves_any_other_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    for text in ["[package]\nname = 'x'", "version = 2", "<plist/>", &V1.replace("burst", "brust")]
    {
        fs::write(&path, text).unwrap();
        assert!(parse(V1).save(&path).unwrap_err().to_string().contains("not saved"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn textures_come_from_images_grids_and_atlases_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn(uvec2(8, 2), |_| [255; 4]).save(folder.path().join("Sheet.png")).unwrap();
    let frame =
        |name, x| format!(r#"<SubTexture name="{name}" x="{x}" y="0" width="1" height="2"/>"#);
    let frames = [frame("dot", 0), frame("burn_1", 1), frame("burn_2", 2)].concat();
    fs::write(folder.path().join("sheet.xml"), format!("<TextureAtlas>{frames}</TextureAtlas>"))
        .unwrap();
    let textures = [
        ("image = 'sheet.png'", 1),
        ("grid = { file = 'Sheet.png', cell = [2, 2] }", 4),
        ("atlas = { file = 'sheet.xml', frames = ['dot', 'burn'] }", 3),
    ];
    for (texture, count) in textures {
        let path = folder.path().join("a.toml");
        fs::write(&path, format!("version = 1\n[[emitter]]\nlook.texture.{texture}")).unwrap();
        assert_eq!(Effect::load(&path).unwrap().emitters[0].look.sprites.len(), count);
    }
}

#[test]
fn a_fingerprint_follows_only_what_can_change_the_state() {
    let of = |text: &str| Effect::fingerprint(text.as_bytes());
    let plain = "version = 1\n[[emitter]]\nrate = 8\nforces = [{ drag = 3 }]\n";
    assert_eq!(of(plain), 1_297_996_363, "stored replays hold these");
    for same in [
        &plain.replace('\n', "\r\n"),
        &format!("\u{feff}# Smoke\n{plain}[emitter.look]\nsize = 4\n"),
        "version = 1\nemitter = [{ forces = [{ drag = 3.0 }], look.size = 2, rate = 8 }]",
    ] {
        assert_eq!(of(same), of(plain), "{same}");
    }
    for (from, to) in [("8", "9"), ("3", "3.001"), ("rate", "burst"), ("]\nr", "]\n[[emitter]]\nr")]
    {
        assert_ne!(of(&plain.replace(from, to)), of(plain), "{to}");
    }
    assert!(of("<a>\r\n</a>") == of("<a>\n</a>") && of("<a>\n</a>") != of("<b>\n</b>"));
}

#[test]
fn fields_and_pixels_come_from_images_beside_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (path, image) = (folder.path().join("a.toml"), Image::soft_disc(8, Color::WHITE));
    image.save(folder.path().join("Dot.png")).unwrap();
    let text = "version = 2\n\n[[emitter]]\nsource.pixels = { image = \"Dot.png\" }\n\
        fields = [{ image = \"Dot.png\", numbers = true, area = { min = [0, 0], max = [9, 9] } }]\n";
    fs::write(&path, text).unwrap();
    let mut effect = Effect::load(&path).unwrap();
    let mut field =
        motefield::effect::Field::numbers_from_image(rect(0.0, 0.0, 9.0, 9.0), &image).unwrap();
    (field.image, field.numbers) = (Some("Dot.png".to_owned()), true);
    assert_eq!(effect.emitters[0].fields, [field]);
    assert_eq!(effect.emitters[0].source.pixels.as_ref().unwrap().size(), image.size());

    effect.emitters[0].fields[0].image = None;
    assert!(effect.save(&path).is_err() && fs::read_to_string(&path).unwrap() == text);
    fs::write(&path, text.replace("max = [9, 9]", "max = [0, 9]")).unwrap();
    assert!(Effect::load(&path).unwrap_err().to_string().contains("line 5, fields.area"));
}
