//! Each kind of emitter, force and collider, on the GPU and on the CPU.

use motefield::Result;
use motefield::effect::{Field, Flock, Parent, Pixels, Tiles, Trigger, Watch};
use motefield::math::{UVec2, ivec2};
use motefield::particles::{Deaths, Particle, Simulation};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};
use pollster::block_on;

use super::{Bench, Check, Finding};

const TICKS: u8 = 24;
const CENTER: Vec2 = vec2(-20.0, 10.0);
const RESPONSES: [Response; 4] = [
    Response::Sense,
    Response::Once,
    Response::Surface { bounce: 0.6, friction: 0.4, belt: 50.0 },
    Response::Kill,
];
const CORNERS: [Vec2; 4] = [vec2(-30.0, 0.0), vec2(0.0, 25.0), vec2(40.0, 9.0), vec2(9.0, -20.0)];

/// What is told to an emitter on a tick.
type Commands = fn(&mut Particles, EmitterId, u8);

pub fn checks() -> impl Iterator<Item = Check> {
    let (center, velocity, strength) = (CENTER, vec2(90.0, -40.0), 2_500.0);
    let wave = Shockwave { center, speed: 900.0, reach: 250.0, width: 60.0, strength };
    let forces = [
        ("exact: gravity and drag", vec![Force::Gravity(vec2(-70.0, 900.0)), Force::Drag(9.0)]),
        ("exact: attractor", vec![Force::Attractor { center, strength, reach: Some(150.0) }]),
        ("exact: vortex", vec![Force::Vortex { center, strength, reach: None }]),
        ("exact: shock wave", vec![Force::Shockwave(wave)]),
        ("exact: flow field", vec![Force::Flow(FlowField::default())]),
        (
            "exact: deflector",
            vec![Force::Deflector(Deflector { center, velocity, core: 30.0, reach: 120.0 })],
        ),
        (
            "exact: orbit and spiral",
            vec![
                Force::Orbit { center, turn_rate: [-2.0, 9.0], last_radius: Some([0.0, 50.0]) },
                Force::Spiral { center, outward: [-900.0, 90.0], clockwise: [0.0, 500.0] },
            ],
        ),
    ];
    let colliders: [(_, Commands); 6] = [
        ("exact: circles", |it, id, tick| place(it, id, tick, |at| Circle::new(at, 22.0).into())),
        ("exact: capsules", |it, id, tick| {
            place(it, id, tick, |at| Capsule::new(at, at + vec2(60.0, -45.0), 1.5).into())
        }),
        ("exact: boxes", |it, id, tick| {
            place(it, id, tick, |center| Shape::Box {
                center,
                size: vec2(70.0, 9.0),
                angle: center.x,
            })
        }),
        ("exact: polygons", |it, id, tick| {
            place(it, id, tick, |at| Shape::Polygon(CORNERS.into()).placed(at, at.y / 40.0))
        }),
        ("exact: chains", |it, id, tick| {
            place(it, id, tick, |at| {
                Shape::Chain { points: CORNERS.into(), radius: 1.0 }.placed(at, at.y / 40.0)
            })
        }),
        ("exact: tile colliders", tiles),
    ];
    let emitters: [(_, _, Commands); 7] = [
        ("exact: sources", sources(), |_, _, _| ()),
        ("exact: lives and bounds", lives(), |it, id, tick| {
            it.set_time_scale(id, f32::from(tick % 5) * 0.7);
            it.shift_origin(ivec2(7, -3) * i32::from(tick % 2));
        }),
        ("exact: shots and phases", shots(), |it, id, tick| {
            it.fire(id, Volley::spiral(CENTER, 90, 2.0, 0.1, 400.0).tagged(tick % 2).shots())
        }),
        ("exact: behaviours", programmed(), |it, id, tick| {
            it.set_param(id, 0, [f32::from(tick) * 9.0, -30.0, 0.0, 0.0]);
            it.collide(id, ColliderId(0), Circle::new(CENTER, 30.0), Response::Bounce(0.7));
        }),
        ("exact: matter", mixture(), |it, id, tick| {
            place(it, id, tick, |at| Shape::Polygon(CORNERS.into()).placed(at / 2.0, at.y / 40.0));
            it.collide(
                id,
                ColliderId(4),
                Capsule::new(vec2(-90.0, 30.0), vec2(90.0, 50.0), 0.0),
                RESPONSES[2],
            );
        }),
        ("exact: crowds, strikes and queries", battle(), |it, id, tick| {
            let at = direction(f32::from(tick) * 0.3) * 50.0;
            it.set_goals(id, [at, -at]);
            it.collide(
                id,
                ColliderId(0),
                Circle::new(at, 20.0),
                Response::Hurt { once: 2, each_tick: 1 },
            );
            it.find_nearest(id, ProbeId(0), Circle::new(3.0 * at, 90.0));
            it.cast_ray(id, ProbeId(1), Capsule::new(4.0 * at, CENTER, 1.0));
            it.count_in(id, ProbeId(2), Rect::centered(at, vec2(200.0, 90.0)), UVec2::new(9, 5));
        }),
        ("exact: children", family(), |it, id, tick| {
            place(it, id, tick, |at| Circle::new(at, 30.0).into())
        }),
    ];
    let forces = forces.map(|(name, forces)| {
        (name, Effect::from(Emitter { forces, ..cloud() }), (|_, _, _| ()) as Commands)
    });
    let colliders = colliders.map(|(name, commands)| (name, cloud().into(), commands));
    emitters.into_iter().chain(forces).chain(colliders).map(|(name, effect, commands)| {
        Check::computing(name, move |bench| compare(bench, &effect, commands))
    })
}

/// It fills more than one shard, and ends in part of a block.
fn cloud() -> Emitter {
    Emitter {
        capacity: 9_001,
        burst: 8_000,
        rate: 6_000.0,
        lifetime: Some(0.2..=0.9),
        source: Source { speed: 0.0..=900.0, ..Source::new(Circle::new(Vec2::ZERO, 130.0)) },
        ..Default::default()
    }
}

fn effect_of(emitters: impl IntoIterator<Item = Emitter>) -> Effect {
    let named = |(index, it): (usize, Emitter)| Emitter { name: index.to_string(), ..it };
    Effect { emitters: emitters.into_iter().enumerate().map(named).collect(), import: None }
}

fn sources() -> Effect {
    let areas = [
        Area::Point(vec2(-15_000.0, 15_000.0)),
        Area::Line(vec2(-900.0, 4.0), vec2(7_000.0, -300.0)),
        Area::Circle(Circle::new(CENTER, 2_000.0)),
        Area::Box(Rect::centered(CENTER, vec2(30_000.0, 3.0))),
        Area::Ring { center: CENTER, inner: 40.0, outer: 90.0 },
    ];
    let (velocity, jitter, speed) = (vec2(-300.0, 20.0), vec2(50.0, 3_000.0), 10.0..=3_800.0);
    let source = Source { velocity, jitter, speed, tag: 250, tag_spread: 5, ..Source::default() };
    effect_of(areas.map(|area| Emitter { source: Source { area, ..source.clone() }, ..cloud() }))
}

fn lives() -> Effect {
    let bounds = Some(Rect::centered(Vec2::ZERO, Vec2::splat(280.0)));
    effect_of([
        Emitter { bounds, wraps: true, prewarm: 0.2, rate: 40_000.0, ..cloud() },
        Emitter { bounds, when_full: WhenFull::Refuse, rate: 40_000.0, ..cloud() },
    ])
}

fn shots() -> Effect {
    let phases = vec![
        Phase { turn_rate: 3.0, acceleration: -900.0, ..Phase::default() },
        Phase {
            tag: 1,
            start: 0.05,
            aims: true,
            turn: 2.0,
            speed: 200.0..=300.0,
            ..Phase::default()
        },
    ];
    Emitter { phases, burst: 0, ..cloud() }.into()
}

fn family() -> Effect {
    let child = |parent: &str, on| Emitter {
        parent: Some(Parent { emitter: parent.to_owned(), on, count: 2, inherit: -0.5 }),
        lifetime: Some(0.0..=0.1),
        burst: 0,
        rate: 0.0,
        reports_deaths: true,
        ..cloud()
    };
    effect_of([
        Emitter { capacity: 3_000, ..cloud() },
        child("0", Trigger::Hit),
        child("1", Trigger::Death),
    ])
}

/// Small, because a software adapter is slow over each cell.
fn mixture() -> Effect {
    effect_of(
        [(Matter::water(1.5), -40.0), (Matter::sand(2.0), 0.0), (Matter::lava(1.0), 40.0)].map(
            |(matter, x)| Emitter {
                matter: Some(matter),
                burst: matter.count_for(3_000.0),
                rate: 600.0,
                lifetime: None,
                bounds: Some(Rect::centered(Vec2::ZERO, vec2(180.0, 120.0))),
                forces: vec![Force::Gravity(vec2(0.0, 900.0))],
                source: Source::new(Rect::centered(vec2(x, 0.0), vec2(50.0, 60.0))),
                ..cloud()
            },
        ),
    )
}

fn battle() -> Effect {
    const WARY: &str = "fn update(before: Particle) -> Particle {
        var p = before;
        p.velocity += mean_velocity(0, p.position) * density(0, p.position) * p.health;
        return p;
    }";
    let bounds = Some(Rect::centered(Vec2::ZERO, Vec2::splat(400.0)));
    let grid = TileGrid::from_text(vec2(-60.0, -40.0), UVec2::new(24, 16), "#.###\n#\n##.##")
        .expect("it is right");
    let tiles = Some(Tiles { id: ColliderId(1), grid, response: Response::Bounce(0.2) });
    let army = |crowd| Emitter {
        crowd: Some(crowd),
        health: Some(9),
        hit_radius: 1.0,
        burst: 2_000,
        rate: 900.0,
        bounds,
        tiles: tiles.clone(),
        ..cloud()
    };
    let birds =
        Crowd { flock: Some(Flock::default()), threats: vec![CENTER], ..Crowd::new(1.5, 200.0) };
    let shot = Strike { pierce: 2, knock_back: 90.0, gives_tag: Some(1), ..Strike::new("0", 2) };
    effect_of([
        Emitter {
            strikes: vec![Strike { rate: Some(9.0), lasts: true, ..Strike::new("1", 1) }],
            ..army(Crowd::new(4.0, 90.0))
        },
        army(birds),
        Emitter {
            strikes: vec![shot],
            behaviour: Behaviour::parse(WARY).ok(),
            watches: vec![Watch { emitter: "1".to_owned(), reach: 20.0 }],
            burst: 100,
            crowd: None,
            ..army(Crowd::default())
        },
        Emitter {
            parent: Some(Parent {
                emitter: "0".to_owned(),
                on: Trigger::Slain,
                count: 1,
                inherit: 0.5,
            }),
            burst: 0,
            rate: 0.0,
            ..cloud()
        },
    ])
}

fn programmed() -> Effect {
    let area = Rect::centered(CENTER, Vec2::splat(400.0));
    let image = Image::soft_disc(40, Color::WHITE);
    let parent = Parent { emitter: "0".to_owned(), on: Trigger::Event, count: 1, inherit: 0.5 };
    effect_of([
        Emitter {
            behaviour: Some(Behaviour::parse(include_str!("workout.wgsl")).expect("it is right")),
            fields: Vec::from_iter(Field::from_fn(area, UVec2::new(9, 7), Vec2::perp)),
            forces: vec![Force::Field { index: 0, strength: 5.0 }],
            source: Source {
                pixels: Pixels::new(&image).ok(),
                area: area.into(),
                ..cloud().source
            },
            reports_deaths: true,
            ..cloud()
        },
        Emitter { parent: Some(parent), burst: 0, rate: 0.0, ..cloud() },
    ])
}

/// Places a moving shape for each response.
fn place(particles: &mut Particles, emitter: EmitterId, tick: u8, shape: fn(Vec2) -> Shape) {
    for (id, response) in (0..).zip(RESPONSES) {
        let at = direction(f32::from(tick) * 0.1 + id as f32 * 1.6) * 80.0;
        particles.collide(emitter, ColliderId(id), shape(at), response);
    }
}

fn tiles(particles: &mut Particles, emitter: EmitterId, tick: u8) {
    for (id, response) in (0..).zip(RESPONSES) {
        let grid = TileGrid::new(
            vec2(-150.0, -120.0 - 1.5 * f32::from(tick)),
            UVec2::new(18, 7),
            UVec2::new(17, 43),
        );
        let mut grid = grid.expect("it is within the limits");
        for cell in grid.cells_in(grid.bounds()).filter(|it| (it.x * 3 + it.y) % 23 == id as i32) {
            grid.set(cell, if cell.y % 2 == 0 { Solidity::Solid } else { Solidity::OneWay });
        }
        particles.collide_tiles(emitter, ColliderId(id), &grid, response);
    }
}

/// All that can be seen of a run.
struct Trace {
    /// For each tick and emitter: the live, the refused or recycled, the dead, the contacts and the rest.
    reports: Vec<(u32, u32, Deaths, [Contacts; RESPONSES.len()], String)>,
    particles: Vec<Particle>,
    hash: u64,
}

fn trace(simulation: &mut Simulation, effect: &Effect, commands: Commands) -> Result<Trace> {
    simulation.restart(1);
    let playing = simulation.particles_mut().play(effect, Vec2::ZERO);
    let emitters: Vec<_> = simulation.particles().emitters_of(playing).collect();
    let (mut reports, mut particles) = (Vec::new(), Vec::new());
    for tick in 0..TICKS {
        simulation.wait()?;
        let it = simulation.particles_mut();
        emitters.iter().take(1).for_each(|&first| commands(it, first, tick));
        reports.extend(emitters.iter().map(|&id| {
            let contacts = std::array::from_fn(|index| it.contacts(id, ColliderId(index as u32)));
            let found = [0, 1].map(|probe| it.found(id, ProbeId(probe)));
            let rest =
                format!("{:?}", (it.dealt(id), it.taken(id), found, it.count_map(id, ProbeId(2))));
            (it.live(id), it.refused(id) + it.recycled(id), it.deaths(id), contacts, rest)
        }));
        simulation.step()?;
    }
    for emitter in emitters {
        particles.extend(block_on(simulation.read_back(emitter))?);
    }
    Ok(Trace { reports, particles, hash: block_on(simulation.state_hash())? })
}

fn compare(bench: &mut Bench, effect: &Effect, commands: Commands) -> Result<Finding> {
    let cpu = trace(&mut Simulation::on_cpu(None), effect, commands)?;
    let gpu = trace(bench.simulation()?, effect, commands)?;
    let particle = cpu.particles.iter().zip(&gpu.particles).find(|(a, b)| a != b);
    let report = cpu.reports.iter().zip(&gpu.reports).position(|(a, b)| a != b);
    let fault = match (particle, report) {
        (Some((expected, actual)), _) => {
            format!("the CPU has {expected:?}\nthe GPU has {actual:?}")
        }
        (_, Some(row)) => format!("the reports differ on tick {}", row / effect.emitters.len()),
        _ if cpu.hash != gpu.hash => {
            format!("the hash is {:016x}, not {:016x}", gpu.hash, cpu.hash)
        }
        _ => {
            let (count, contacts) = (cpu.particles.len(), cpu.reports.iter().flat_map(|it| it.3));
            let entered: u32 = contacts.map(|it| it.entered).sum();
            let detail = format!("{count} particles and {entered} contacts are the CPU's");
            return Ok(Finding::judged(count > 0, detail));
        }
    };
    Ok(Finding::judged(false, fault))
}
