//! A player who searches ahead in copies of the world, and starts again when the real one differs.

mod forecast;
mod terrain;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::rc::Rc;

use motefield::prelude::*;
use motefield::tiles::Surface;

use self::terrain::Terrain;
use super::controls::Controls;
use super::hero::RUN_SPEED;
use super::level::Level;
use super::things::Kind;
use super::world::{Event, World};

/// The ticks that it keeps each choice for.
const STRIDE: u32 = 6;
const MOST_STATES: usize = 40_000;
/// A plan ends at a safe place that is this much nearer to the goal.
const PROGRESS: f32 = 130.0;
/// It leaves out things that are further off.
const SIGHT: f32 = 560.0;
/// What leaving the ground costs, in pixels, so that it tries waiting before it tries every jump.
const LEAP: f32 = 14.0;
/// It counts itself burnt here, because drops come at random.
const MOST_HEAT: f32 = 0.85;

#[derive(Default)]
pub struct Plan {
    /// For each tick to come: what to do, and the clock, place and heat that are expected before it.
    steps: VecDeque<(Controls, u32, Vec2, f32)>,
    terrain: Option<(Rc<Level>, Terrain)>,
}

struct Node {
    world: Option<World>,
    parent: usize,
    controls: Controls,
    /// What its fuss has cost so far.
    effort: f32,
}

impl Plan {
    pub fn follow(&mut self, world: &World) -> Controls {
        let hero = &world.hero;
        let holds = |&(_, clock, place, heat): &(Controls, u32, Vec2, f32)| {
            clock == world.clock
                && place.distance(hero.body.feet()) < 1.0
                && hero.heat < heat + 0.08
        };
        if !self.steps.front().is_some_and(holds) {
            self.terrain.take_if(|(level, _)| !Rc::ptr_eq(level, &world.level));
            let (_, terrain) = self
                .terrain
                .get_or_insert_with(|| (Rc::clone(&world.level), Terrain::new(&world.level)));
            let mut ahead = world.clone();
            let choices =
                search(world, terrain).into_iter().flat_map(|choice| [choice; STRIDE as usize]);
            let expect = |controls| {
                let step = (controls, ahead.clock, ahead.hero.body.feet(), ahead.hero.heat);
                ahead.tick(controls, forecast::exposure(&ahead), &mut Vec::new());
                step
            };
            self.steps = choices.map(expect).collect();
        }
        self.steps.pop_front().map(|step| step.0).unwrap_or_default()
    }
}

fn choices() -> impl Iterator<Item = Controls> {
    let moves = [1.0, 0.0, -1.0]
        .into_iter()
        .flat_map(|run| [false, true].map(|jump| Controls { run, jump, down: false }));
    moves.chain([Controls { down: true, ..Controls::default() }])
}

/// The choices that lead to the goal, to a safe place well on the way, or failing those as far as any.
fn search(start: &World, terrain: &Terrain) -> Vec<Controls> {
    let mut root = start.clone();
    let near = start.hero.body.area.grown(SIGHT);
    root.things
        .retain(|it| it.matters_to_moving() && (it.area.overlaps(near) || it.kind == Kind::Goal));
    let (distance, most_heat) =
        (terrain.distance(&root), MOST_HEAT.max(start.hero.heat.midpoint(1.0)));
    let mut nodes =
        vec![Node { world: Some(root), parent: 0, controls: Controls::default(), effort: 0.0 }];
    let (mut open, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
    let (mut best, mut events) = ((f32::MAX, 0), Vec::new());
    'search: while let Some(Reverse((_, parent))) = open.pop().filter(|_| nodes.len() < MOST_STATES)
    {
        let Some(before) = nodes[parent].world.take() else { continue };
        let (last, is_grounded) = (before.hero.controls, before.hero.body.ground.is_some());
        // In the air, pressing again is no use.
        for controls in choices().filter(|it| is_grounded || last.jump || !it.jump) {
            let leaps = is_grounded && controls.jump && !last.jump;
            let swerves = !is_grounded && controls.run != last.run;
            let effort =
                nodes[parent].effort + LEAP * (f32::from(leaps) + 0.5 * f32::from(swerves));
            let mut world = before.clone();
            events.clear();
            (0..STRIDE).for_each(|_| world.tick(controls, forecast::exposure(&world), &mut events));
            let ending =
                events.iter().find(|event| matches!(event, Event::Died(_) | Event::Arrived));
            let has_arrived = ending == Some(&Event::Arrived);
            if !has_arrived
                && (ending.is_some()
                    || world.hero.heat > most_heat
                    || !seen.insert(likeness(&world)))
            {
                continue;
            }
            let (left, is_safe) = (terrain.distance(&world), is_safe(&world));
            let delay = (world.clock - start.clock) as f32 * TICK * RUN_SPEED;
            open.push(Reverse((
                (left + 0.15 * delay + effort + 520.0 * world.hero.heat) as u32,
                nodes.len(),
            )));
            let worth =
                if has_arrived { f32::MIN } else { left + if is_safe { 0.0 } else { 1e4 - delay } };
            best = if worth < best.0 { (worth, nodes.len()) } else { best };
            nodes.push(Node { world: Some(world), parent, controls, effort });
            if has_arrived || (is_safe && left < distance - PROGRESS) {
                break 'search;
            }
        }
    }
    let lineage = std::iter::successors(Some(best.1), |&index| Some(nodes[index].parent));
    let mut path: Vec<_> =
        lineage.take_while(|&index| index != 0).map(|index| nodes[index].controls).collect();
    path.reverse();
    path
}

fn is_safe(World { hero, .. }: &World) -> bool {
    matches!(hero.body.ground, Some(Surface::Tile(_)))
        && hero.heat < 0.2
        && !hero.is_in_wind()
        && hero.body.velocity.x.abs() < 100.0
}

/// Two worlds with the same likeness are not both worth going on from.
fn likeness(world: &World) -> [i32; 8] {
    let (hero, near) = (&world.hero, world.hero.body.area.grown(330.0));
    let has_rhythm =
        world.level.streams.iter().any(|it| it.rhythm.is_some() && it.area.overlaps(near))
            || world
                .things
                .iter()
                .any(|it| matches!(it.kind, Kind::Mover { .. }) && it.area.overlaps(near));
    let [x, y] = (hero.body.feet() / 7.0).round().as_ivec2().into();
    let [across, down] = (hero.body.velocity / 110.0).round().as_ivec2().into();
    let flags = i32::from(hero.controls.jump)
        + 2 * i32::from(hero.is_pounding)
        + 4 * i32::from(hero.body.ground.is_some());
    let beat = if has_rhythm { world.clock as i32 / 18 } else { 0 };
    [
        x,
        y,
        across,
        down,
        flags + 8 * world.broken.min(1 << 20) as i32,
        (hero.heat * 10.0) as i32,
        beat,
        world.things.len() as i32,
    ]
}
