//! `motefield bench crowd` as a game would write it by hand, timed in turn with the engine's CPU step.
//!
//! Usage: `cargo bench --bench plain_crowd [-- COUNT...]`

#[path = "../src/bin/motefield/bench/scenes/crowd.rs"]
mod scene;

use std::collections::VecDeque;
use std::time::Instant;

use motefield::math::{IVec2, ivec2};
use motefield::particles::Simulation;
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};
use scene::*;

const TICKS: u64 = 300;
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone, Copy)]
struct Agent {
    position: Vec2,
    velocity: Vec2,
    health: i32,
}

struct Bullet {
    position: Vec2,
    velocity: Vec2,
    life: f32,
}

/// The agents of each cell, in buckets that a counting sort fills.
#[derive(Default)]
struct SpatialHash {
    cell: f32,
    starts: Vec<u32>,
    entries: Vec<u32>,
}

impl SpatialHash {
    fn cell_of(&self, position: Vec2) -> IVec2 {
        (position / self.cell).as_ivec2()
    }

    /// Cells that lie side by side have buckets that do.
    fn bucket(&self, cell: IVec2) -> usize {
        cell.y.wrapping_mul(7_919).wrapping_add(cell.x) as usize & (self.starts.len() - 2)
    }

    fn fill(&mut self, agents: &[Agent]) {
        self.starts.clear();
        self.starts.resize((2 * agents.len()).next_power_of_two() + 1, 0);
        self.entries.resize(agents.len(), 0);
        for agent in agents {
            let bucket = self.bucket(self.cell_of(agent.position));
            self.starts[bucket] += 1;
        }
        (1..self.starts.len()).for_each(|it| self.starts[it] += self.starts[it - 1]);
        for (index, agent) in (0..).zip(agents) {
            let bucket = self.bucket(self.cell_of(agent.position));
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = index;
        }
    }

    fn for_each_in(&self, area: Rect, mut visit: impl FnMut(usize)) {
        let [first, last] = [area.min, area.max].map(|it| self.cell_of(it));
        for y in first.y..=last.y {
            for bucket in (first.x..=last.x).map(|x| self.bucket(ivec2(x, y))) {
                let entries =
                    &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
                entries.iter().for_each(|&it| visit(it as usize));
            }
        }
    }
}

struct Plain {
    agents: Vec<Agent>,
    bullets: Vec<Bullet>,
    hash: SpatialHash,
    tiles: TileGrid,
    /// For each tile, the direction of the goal.
    ways: Vec<Vec2>,
    rng: Rng,
    hits: u64,
}

impl Plain {
    fn new(count: u32) -> Self {
        let mut rng = Rng::new(1);
        let agents = (0..count).map(|_| new_agent(&mut rng)).collect();
        let hash = SpatialHash { cell: spacing(count), ..Default::default() };
        Self { agents, bullets: Vec::new(), hash, tiles: arena(), ways: Vec::new(), rng, hits: 0 }
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.tiles.size().x as i32 + cell.x) as usize
    }

    fn is_solid(&self, position: Vec2) -> bool {
        self.tiles.get(self.tiles.cell_at(position)) == Solidity::Solid
    }

    fn find_ways(&mut self, goal: Vec2) {
        let mut steps = vec![u32::MAX; self.tiles.size().element_product() as usize];
        let mut front = VecDeque::from([self.tiles.cell_at(goal)]);
        steps[self.index(front[0])] = 0;
        self.ways = vec![Vec2::ZERO; steps.len()];
        while let Some(cell) = front.pop_front() {
            for step in STEPS.into_iter().filter(|&it| self.tiles.get(cell + it) != Solidity::Solid)
            {
                let (next, further) = (self.index(cell + step), steps[self.index(cell)] + 1);
                front.extend((steps[next] == u32::MAX).then_some(cell + step));
                if steps[next] >= further {
                    (steps[next], self.ways[next]) =
                        (further, (self.ways[next] - step.as_vec2()).normalize_or_zero());
                }
            }
        }
    }

    /// Agents push each other apart, and wait for those in their way.
    fn walk(&mut self) {
        let spacing = self.hash.cell;
        for index in 0..self.agents.len() {
            let Agent { position, velocity, .. } = self.agents[index];
            let (way, mut push, mut block) =
                (self.ways[self.index(self.tiles.cell_at(position))], Vec2::ZERO, 0.0);
            self.hash.for_each_in(Rect::centered(position, Vec2::splat(2.0 * spacing)), |other| {
                let apart = self.agents[other].position - position;
                if other != index && apart.length_squared() < spacing * spacing {
                    let (toward, distance) = apart.normalize_and_length();
                    push -= toward * (spacing - distance) * 0.15 / TICK;
                    block += toward.dot(way).max(0.0) * (7.0 * (1.0 - distance / spacing)).min(1.0);
                }
            });
            let wish = way * SPEED * (1.0 - block).max(0.0);
            self.agents[index].velocity = velocity.lerp(wish, 0.12 + 0.4 * block.min(1.0)) + push;
        }
        for index in 0..self.agents.len() {
            for axis in Vec2::AXES {
                let Agent { position, velocity, .. } = self.agents[index];
                match position + velocity * axis * TICK {
                    next if self.is_solid(next) => self.agents[index].velocity -= velocity * axis,
                    next => self.agents[index].position = next,
                }
            }
        }
    }

    /// Returns whether it flies on.
    fn fly(&mut self, bullet: &mut Bullet) -> bool {
        let (start, motion, radius) =
            (bullet.position, bullet.velocity * TICK, self.hash.cell / 2.0 + SHOT_RADIUS);
        let (path, mut first) =
            (Rect { min: start.min(start + motion), max: start.max(start + motion) }, None);
        self.hash.for_each_in(path.grown(radius), |index| {
            let offset = self.agents[index].position - start;
            let share = (offset.dot(motion) / motion.length_squared()).clamp(0.0, 1.0);
            if offset.distance_squared(motion * share) < radius * radius
                && first.is_none_or(|(best, _)| share < best)
            {
                first = Some((share, index));
            }
        });
        if let Some((_, index)) = first {
            self.agents[index].health -= 1;
            self.agents[index].velocity += motion.normalize() * KNOCK_BACK;
            self.hits += 1;
        }
        (bullet.position, bullet.life) = (start + motion, bullet.life - TICK);
        first.is_none() && bullet.life > 0.0 && !self.is_solid(bullet.position)
    }

    fn tick(&mut self, tick: u64) {
        self.find_ways(goal(tick));
        self.hash.fill(&self.agents);
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.extend((0..share(self.agents.len() as u32, tick, 600)).map(|_| Bullet {
            position: new_agent(&mut self.rng).position,
            velocity: direction(self.rng.range(0.0..std::f32::consts::TAU)) * SHOT_SPEED,
            life: SHOT_LIFE,
        }));
        bullets.retain_mut(|it| self.fly(it));
        self.bullets = bullets;
        self.walk();
        self.agents
            .iter_mut()
            .filter(|it| it.health <= 0)
            .for_each(|it| *it = new_agent(&mut self.rng));
    }
}

fn new_agent(rng: &mut Rng) -> Agent {
    let aisle = AISLES[rng.below(AISLES.len())];
    Agent { position: rng.point_in(aisle), velocity: Vec2::ZERO, health: HEALTH as i32 }
}

/// In milliseconds.
fn median_of(mut tick: impl FnMut(u64)) -> f64 {
    let mut times = Vec::from_iter((0..TICKS).map(|now| {
        let start = Instant::now();
        tick(now);
        start.elapsed()
    }));
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() {
    let asked = Vec::from_iter(std::env::args().filter_map(|it| it.parse().ok()));
    for count in if asked.is_empty() { vec![100_000, 1_000_000] } else { asked } {
        let (mut simulation, mut plain, mut hits) =
            (Simulation::on_cpu(None), Plain::new(count), 0);
        let siege = Siege::new(simulation.particles_mut(), count);
        let ours = median_of(|_| {
            simulation.wait().expect("the CPU does not fail");
            hits += simulation.particles().dealt(siege.shots).hits;
            siege.command(simulation.particles_mut());
            simulation.step().expect("the scene is sound");
        });
        let theirs = median_of(|tick| plain.tick(tick));
        println!(
            "{count} agents: {ours:.2} ms against {theirs:.2}, {:.1} times as fast; {hits} hits against {}",
            theirs / ours,
            plain.hits
        );
    }
}
