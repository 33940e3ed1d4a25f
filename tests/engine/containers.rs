//! Properties of walls, over seeded random scenes.

use std::f32::consts::TAU;

use motefield::limits;
use motefield::math::{ivec2, uvec2};
use motefield::particles::Simulation;
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

use crate::support::*;

/// A closed room round the origin. It need not be convex, and its corners can be sharp.
struct Room {
    corners: Vec<Vec2>,
    walls: Vec<(Shape, Response)>,
    /// It is the floor, if the room does not turn.
    floor: Option<TileGrid>,
    hit_radius: f32,
}

const FLOOR: f32 = 48.0;

impl Room {
    fn new(rng: &mut Rng, has_tiles: bool, is_smooth: bool) -> Self {
        let count = 3 + rng.below(7);
        let corner = |index| {
            direction((index as f32 + rng.range(-0.2..0.2)) * TAU / count as f32)
                * rng.range(110.0..400.0)
        };
        let corners: Vec<_> = (0..count).map(corner).collect();
        let mut walls = Vec::new();
        for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            // Half of them have no thickness at all.
            let thickness = rng.range(-9.0..9.0).max(0.0);
            let outward = -(end - start).normalize().perp();
            let shape = match rng.below(4) {
                0 => Capsule::new(start, end, thickness / 2.0).into(),
                1 => Shape::Chain {
                    points: [start, start.lerp(end, 0.3), end].into(),
                    radius: thickness / 2.0,
                },
                2 => Shape::Polygon(
                    [start, end, start.midpoint(end) + outward * (1.0 + thickness)].into(),
                ),
                _ => {
                    let size = vec2(start.distance(end), thickness);
                    Shape::Box { center: start.midpoint(end), size, angle: angle_of(end - start) }
                }
            };
            walls.push((shape, response(rng, is_smooth)));
            if rng.chance(0.3) {
                walls.push((
                    Circle::new(start, rng.range(0.0..30.0)).into(),
                    response(rng, is_smooth),
                ));
            }
        }
        let floor = has_tiles.then(|| {
            let mut grid =
                TileGrid::new(vec2(-420.0, FLOOR - 7.0), uvec2(12, 7), uvec2(70, 2)).unwrap();
            for x in 0..70 {
                grid.set(ivec2(x, 1), Solidity::Solid);
                grid.set(
                    ivec2(x, 0),
                    if rng.chance(0.2) { Solidity::Solid } else { Solidity::Empty },
                );
            }
            grid
        });
        Self { corners, walls, floor, hit_radius: rng.range(-3.0..3.0).max(0.0) }
    }

    fn load(&self, rng: &mut Rng, gravity: f32) -> Emitter {
        let fastest = [50.0, 900.0, limits::SPEED * 0.7][rng.below(3)];
        let source = Source { speed: 0.0..=fastest, ..Source::new(Circle::new(Vec2::ZERO, 4.0)) };
        let forces = vec![Force::Gravity(Vec2::Y * gravity)];
        Emitter { forces, hit_radius: self.hit_radius, ..burst(200, source) }
    }

    fn place(
        &self,
        particles: &mut Particles,
        load: EmitterId,
        at: Vec2,
        angle: f32,
        id: impl Fn(u32) -> u32,
    ) {
        for (&(shape, response), index) in self.walls.iter().zip(1..) {
            particles.collide(load, ColliderId(id(index)), shape.placed(at, angle), response);
        }
        if let Some(mut floor) = self.floor.clone() {
            floor.move_by(at);
            particles.collide_tiles(load, ColliderId(id(0)), &floor, Response::Bounce(0.5));
        }
    }

    fn holds(&self, point: Vec2) -> bool {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let turns: f32 = edges.map(|(&a, &b)| (a - point).angle_to(b - point)).sum();
        turns.abs() > 3.0 && (self.floor.is_none() || point.y < FLOOR)
    }
}

fn response(rng: &mut Rng, is_smooth: bool) -> Response {
    let bounce = rng.range(-0.3..1.3).clamp(0.0, 1.0);
    match rng.below(3) {
        0 => Response::Bounce(bounce),
        1 => Response::rough(bounce, rng.range(0.0..1.5)),
        _ if is_smooth => Response::Bounce(1.0),
        _ => Response::Surface { bounce, friction: 1.0, belt: rng.range(-300.0..300.0) },
    }
}

fn scenes(usual: u64) -> impl Iterator<Item = (u64, Rng)> {
    let count = std::env::var("MOTEFIELD_SCENES").map_or(usual, |it| it.parse().unwrap());
    (0..count).map(|seed| (seed, Rng::new(seed)))
}

#[test]
fn nothing_leaves_a_closed_room_however_it_moves_and_turns() {
    let (simulation, mut leaks) = (&mut Simulation::on_cpu(None), Vec::new());
    for (seed, mut rng) in scenes(60) {
        simulation.restart(seed);
        let room = Room::new(&mut rng, seed % 3 == 0, false);
        let load = simulation
            .particles_mut()
            .add(room.load(&mut rng, [0.0, 900.0, 9_000.0][seed as usize / 3 % 3]));
        let stride = [0.0, 0.5, 8.0, 150.0][rng.below(4)];
        let turn = if room.floor.is_some() { 0.0 } else { [0.0, 0.01, 0.1, 0.5][rng.below(4)] };
        let (time_scale, mut at, mut angle) = ([1.0, 1.0, 0.3, 4.0][rng.below(4)], Vec2::ZERO, 0.0);
        let (mut velocity, mut spin) = (Vec2::ZERO, 0.0);
        run(simulation, 240, |now, particles| {
            if now % 30 == 1 {
                velocity = direction(rng.range(0.0..TAU)) * stride - at / 100.0;
                spin = turn * rng.range(-1.0..1.0);
            }
            (at, angle) = (at + velocity, angle + spin);
            particles.set_time_scale(load, time_scale);
            room.place(particles, load, at, angle, |id| id);
        });
        let kept = live(simulation, load)
            .iter()
            .filter(|it| room.holds(direction(-angle).rotate(it.position - at)))
            .count();
        leaks.extend((kept != 200).then_some((seed, 200 - kept, stride, turn, time_scale)));
    }
    assert_eq!(leaks, []);
}

#[test]
fn renumbering_colliders_changes_nothing() {
    let simulation = &mut Simulation::on_cpu(None);
    for (seed, mut rng) in scenes(20) {
        let mut room = Room::new(&mut rng, seed % 2 == 0, false);
        for (index, response) in
            [Response::Kill, Response::Sense, Response::Once].repeat(2).into_iter().enumerate()
        {
            let center = direction(index as f32 * 0.3) * rng.range(40.0..60.0);
            room.walls.push((Circle::new(center, rng.range(2.0..20.0)).into(), response));
        }
        let definition = room.load(&mut rng, 900.0);
        let outcomes = [|id| id, |id| 99 - id].map(|id: fn(u32) -> u32| {
            simulation.restart(seed);
            let (load, mut heard) =
                (simulation.particles_mut().add(definition.clone()), Vec::new());
            run(simulation, 120, |now, particles| {
                room.place(particles, load, Vec2::X * now as f32, 0.0, id);
                heard.extend(
                    (0..30).map(|index| particles.contacts(load, ColliderId(id(index))).entered),
                );
            });
            (live(simulation, load), heard)
        });
        assert!(outcomes[0].0 == outcomes[1].0 && outcomes[0].1 == outcomes[1].1, "{seed}");
        assert!(outcomes[0].1.iter().sum::<u32>() > 100);
    }
}

#[test]
fn a_bounce_gains_no_energy_from_a_still_wall() {
    let simulation = &mut Simulation::on_cpu(None);
    for (seed, mut rng) in scenes(24) {
        simulation.restart(seed);
        let (room, gravity) =
            (Room::new(&mut rng, seed % 3 == 0, true), [0.0, 900.0][seed as usize % 2]);
        let (load, mut first) =
            (simulation.particles_mut().add(room.load(&mut rng, gravity)), Vec::new());
        for _ in 0..200 {
            tick(simulation, |particles| room.place(particles, load, Vec2::ZERO, 0.0, |id| id));
            let all = live(simulation, load);
            let energies =
                all.iter().map(|it| it.velocity.length_squared() / 2.0 - gravity * it.position.y);
            if first.is_empty() {
                first.extend(energies.clone());
            }
            // A wall can lift a particle through its skin, an eighth of a pixel. A velocity's last bit is 0.001 px/s.
            let roundings = all.iter().map(|it| it.velocity.length() * 0.004);
            let gains = energies
                .zip(&first)
                .zip(roundings)
                .map(|((now, first), rounding)| now - first - rounding);
            let most = gains.fold(0.0, f32::max);
            assert!(most <= gravity / 8.0, "{most} in scene {seed}");
        }
    }
}
