//! Steers a block of agents. The look-ups have loops of their own, so that the rest is vectorised.

use bytemuck::Zeroable;
use glam::{IVec2, IVec3, UVec4, ivec2};
use multiversion::multiversion;

use crate::kernels::{
    Board, CELL, EmitterRow, Jostle, MEAN_VELOCITY, RoleRow, Route, SLOPE, Urge, cell_number,
    elbow_word, elbowing, fleeing, flocking, is_moving, jostled, place_in_press, place_within,
    plane_start, point_word, press_at, route_word, second_of, seeking, steered,
};
use crate::particles::cpu::block::{Block, Vectors};
use crate::particles::tables::{LANES, Tables};

type Words = [u32; LANES];

/// A vector and a number for each lane: an [`Urge`], or a [`Jostle`].
#[derive(Clone, Copy, Zeroable)]
struct Lanes(Vectors, [i32; LANES]);

impl Lanes {
    #[inline(always)]
    fn urge(&self, lane: usize) -> Urge {
        Urge { way: self.0.get(lane), pace: self.1[lane], ..Default::default() }
    }

    #[inline(always)]
    fn jostle(&self, lane: usize) -> Jostle {
        Jostle { push: self.0.get(lane), block: self.1[lane], ..Default::default() }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, vector: IVec2, number: i32) {
        self.0.set(lane, vector);
        self.1[lane] = number;
    }
}

/// For each lane, the word that is `by` after its own, and the next.
#[inline(always)]
fn pairs_at(all: &[u32], words: &Words, by: u32) -> [Words; 2] {
    let (mut pairs, mut halves) = ([0u64; LANES], [[0; LANES]; 2]);
    for lane in 0..LANES {
        let word = words[lane].wrapping_add(by) as usize;
        pairs[lane] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&all[word..word + 2]));
    }
    for lane in 0..LANES {
        [halves[0][lane], halves[1][lane]] = bytemuck::cast(pairs[lane]);
    }
    halves
}

/// The nodes round each lane's cell.
struct Corners([Words; 2], [Words; 2]);

impl Corners {
    #[inline(always)]
    fn read(cells: &[u32], board: &Board, plane: u32, places: &Vectors) -> Self {
        let mut words = [0; LANES];
        for (lane, word) in words.iter_mut().enumerate() {
            *word = plane_start(board, plane) + cell_number(board, places.get(lane));
        }
        Self(pairs_at(cells, &words, 0), pairs_at(cells, &words, board.columns))
    }

    #[inline(always)]
    fn get(&self, lane: usize) -> UVec4 {
        UVec4::new(self.0[0][lane], self.0[1][lane], self.1[0][lane], self.1[1][lane])
    }
}

/// Each lane's way, and the point that that ends at.
#[inline(always)]
fn ways(cells: &[u32], route: &Route, block: &Block) -> (Words, Vectors) {
    let (mut ways, mut words, mut points) = ([0; LANES], [0; LANES], Vectors::zeroed());
    for (lane, word) in words.iter_mut().enumerate() {
        *word = route_word(route, block.position.get(lane));
    }
    for lane in 0..LANES {
        ways[lane] = cells[words[lane] as usize];
    }
    for lane in 0..LANES {
        words[lane] = point_word(route, ways[lane]);
    }
    let is_one = words.iter().fold(0, |any, it| any | (it ^ words[0])) == 0;
    let [x, y] = match is_one {
        true => [[cells[words[0] as usize]; LANES], [cells[words[0] as usize + 1]; LANES]],
        false => pairs_at(cells, &words, 0),
    };
    for lane in 0..LANES {
        points.set(lane, ivec2(x[lane] as i32, y[lane] as i32));
    }
    (ways, points)
}

pub fn steer(
    tables: &Tables,
    emitter: &EmitterRow,
    marks: &[u32],
    first_id: u32,
    block: &mut Block,
) {
    let (roles, cells) = (&tables.roles.roles, &tables.grids.words);
    let (role, mut urges, mut jostles) =
        (&roles[emitter.role as usize], Lanes::zeroed(), Lanes::zeroed());
    if role.goals.size.x != 0 {
        seek(role, cells, first_id, block, &mut urges);
    }
    if role.gait.flies != 0 {
        flock(role, cells, first_id, block, &mut urges);
    }
    if role.threats.size.x != 0 {
        flee(role, cells, block, &mut urges);
    }
    let later =
        |it: &u32| Some(roles[*it as usize].next_in_layer).filter(|&next| next != emitter.role);
    let layer = std::iter::successors(Some(emitter.role), later).map(|it| &roles[it as usize]);
    for theirs in layer.filter(|it| it.elbows.columns != 0) {
        jostle(role, theirs, marks, first_id, block, &urges.0, &mut jostles);
    }
    finish(role, emitter.births.seed, cells, first_id, block, &urges, &jostles);
}

#[multiversion(targets = "simd")]
fn seek(role: &RoleRow, cells: &[u32], first_id: u32, block: &Block, urges: &mut Lanes) {
    let (ways, goals) = ways(cells, &role.goals, block);
    for (lane, &way) in ways.iter().enumerate() {
        let urge =
            seeking(role, first_id + lane as u32, block.position.get(lane), way, goals.get(lane));
        urges.set(lane, urge.way, urge.pace);
    }
}

#[multiversion(targets = "simd")]
fn flee(role: &RoleRow, cells: &[u32], block: &Block, urges: &mut Lanes) {
    let (ways, threats) = ways(cells, &role.threats, block);
    for (lane, &way) in ways.iter().enumerate() {
        let urge = fleeing(&urges.urge(lane), block.position.get(lane), way, threats.get(lane));
        urges.set(lane, urge.way, urge.pace);
    }
}

#[multiversion(targets = "simd")]
fn flock(role: &RoleRow, cells: &[u32], first_id: u32, block: &Block, urges: &mut Lanes) {
    let mut places = Vectors::zeroed();
    for lane in 0..LANES {
        places.set(lane, place_within(&role.census, block.position.get(lane)));
    }
    let velocities = Corners::read(cells, &role.census, MEAN_VELOCITY, &places);
    let slopes = Corners::read(cells, &role.census, SLOPE, &places);
    for lane in 0..LANES {
        let (id, velocity) = (first_id + lane as u32, block.velocity.get(lane));
        let urge = flocking(
            &role.gait,
            id,
            velocity,
            &urges.urge(lane),
            places.get(lane),
            velocities.get(lane),
            slopes.get(lane),
        );
        urges.set(lane, urge.way, urge.pace);
    }
}

#[multiversion(targets = "simd")]
fn jostle(
    role: &RoleRow,
    theirs: &RoleRow,
    marks: &[u32],
    first_id: u32,
    block: &Block,
    ways: &Vectors,
    jostles: &mut Lanes,
) {
    let (board, mut words, mut own) = (&theirs.elbows, [0; LANES], [0; LANES]);
    let among = elbowing(&role.gait, &theirs.gait, board);
    for lane in 0..LANES {
        let place = place_within(board, block.position.get(lane));
        words[lane] = board.first + 2 * cell_number(board, place - CELL);
        own[lane] = elbow_word(place, first_id + lane as u32);
    }
    for cell in 0..9 {
        let cells = ivec2(cell % 3, cell / 3);
        let [highest, mut second] = pairs_at(marks, &words, 2 * cell_number(board, cells * CELL));
        for lane in 0..LANES {
            second[lane] = second_of(highest[lane], second[lane]);
        }
        for others in [&highest, &second] {
            if others.iter().fold(0, |any, it| any | it) == 0 {
                continue;
            }
            for lane in 0..LANES {
                let sum = jostled(
                    &jostles.jostle(lane),
                    &among,
                    ways.get(lane),
                    own[lane],
                    cells - 1,
                    others[lane],
                );
                jostles.set(lane, sum.push, sum.block);
            }
        }
    }
}

#[multiversion(targets = "simd")]
fn finish(
    role: &RoleRow,
    seed: u32,
    cells: &[u32],
    first_id: u32,
    block: &mut Block,
    urges: &Lanes,
    jostles: &Lanes,
) {
    let mut press = Lanes::zeroed();
    if role.press.columns != 0 {
        for lane in 0..LANES {
            press.0.set(lane, place_in_press(role, first_id + lane as u32, &block.load(lane)));
        }
        let nodes = Corners::read(cells, &role.press, 0, &press.0);
        for lane in 0..LANES {
            let IVec3 { x: density, y, z } = press_at(press.0.get(lane), nodes.get(lane));
            press.set(lane, ivec2(y, z), density);
        }
    }
    for lane in 0..LANES {
        let (id, state, slope) = (first_id + lane as u32, block.load(lane), press.0.get(lane));
        let press = IVec3::new(press.1[lane], slope.x, slope.y);
        let velocity = steered(
            &role.gait,
            seed,
            id,
            state.velocity,
            &urges.urge(lane),
            &jostles.jostle(lane),
            press,
        );
        block.velocity.set(lane, if is_moving(&state) { velocity } else { state.velocity });
    }
}
