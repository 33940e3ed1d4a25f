//! One tick for one shard: births, forces, its behaviour, motion, colliders, then ageing.

use multiversion::multiversion;

use super::births::Nursery;
use super::block::{Block, lanes_in};
use super::broad_phase::near_colliders;
use super::forces::accelerate;
use super::interpreter::Interpreter;
use super::matter::Carrier;
use super::shard::{Recorder, Shard, extras_of};
use super::vicinity::Vicinity;
use crate::kernels::{
    ALIVE, Befallen, EmitterRow, HAS_COLLIDERS, HAS_DELAYS, HAS_FATES, HAS_HEALTH, HAS_SHIFT,
    HAS_STREAM, HAS_WRAPS, collide, cut_short, grow_older, halted, has_fate, hit_of, is_newborn,
    is_slain, is_waiting, record_fates, recovered, set_off, shifted, start_of_move, travel, wait,
    without_marker, wounded, wrap,
};
use crate::particles::prefetch::prefetch;
use crate::particles::tables::{LANES, SHARD, Tables, Tally};

/// What the shards of one emitter share, besides their births.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub tallies: &'a [Tally],
    pub vicinity: Option<&'a Vicinity>,
    /// With this, the particles have been shifted and have had their forces already.
    pub matter: Option<Carrier<'a>>,
    /// Whether its blocks have had their [`begin`].
    pub has_begun: bool,
}

/// What the blocks of one shard [`begin`] with.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    matter: Option<Carrier<'a>>,
    has_births: bool,
}

impl<'a> Start<'a> {
    pub fn new(
        nursery: &Nursery,
        matter: Option<Carrier<'a>>,
        first_id: u32,
        shard: &Shard,
    ) -> Self {
        Self {
            matter,
            has_births: nursery.is_due(first_id, SHARD, shard.earlier_vacancies, shard.vacancies),
        }
    }
}

/// Shifts or carries a block, has it `steered`, and gives birth in it. Returns whether there may have been any.
#[inline(always)]
pub fn begin(
    nursery: &Nursery,
    start: Start,
    first_id: u32,
    block: &mut Block,
    shard: &mut Shard,
    steered: impl FnOnce(&mut Block),
) -> bool {
    if let Some(matter) = start.matter {
        matter.carry(first_id, block);
    } else if nursery.emitter.features & HAS_SHIFT != 0 {
        for lane in 0..LANES {
            block.position.set(lane, shifted(nursery.emitter, block.position.get(lane)));
        }
    }
    steered(block);
    start.has_births && nursery.give_birth(first_id, block, shard)
}

/// Dead lanes are stepped along with live ones, which is cheaper than skipping them.
#[multiversion(targets = "simd")]
pub fn step(
    nursery: &Nursery<'_>,
    Setting { tallies, vicinity, matter, has_begun }: Setting<'_>,
    mut behaviour: Option<&mut Interpreter<'_>>,
    first_id: u32,
    blocks: &mut [Block],
    shard: &mut Shard,
) {
    let (tables, emitter) = (nursery.tables, &{ *nursery.emitter });
    let has = |features: u32| emitter.features & features != 0;
    let start = Start::new(nursery, matter, first_id, shard);
    let (mut live, mut copy, mut harm) = (0, Block::EMPTY, [0; LANES]);
    for (index, first_id) in (0..blocks.len()).zip((first_id..).step_by(LANES)) {
        let (block, later) = blocks[index..].split_first_mut().expect("the index is in range");
        let has_newborn = match has_begun {
            true => block.has_newborn(),
            false => begin(nursery, start, first_id, block, shard, |_| {}),
        };
        if block.is_empty() {
            continue;
        }
        later.iter().skip(1).take(1).for_each(prefetch);
        if has(HAS_HEALTH) {
            let later = shard
                .extras
                .get(extras_of(emitter, first_id).start + 2 * emitter.extra_slots as usize);
            later.into_iter().for_each(|own| prefetch(&own.status));
        }
        if has(HAS_DELAYS) {
            for lane in 0..LANES {
                block.store(lane, set_off(&block.load(lane)));
            }
        }
        let wants_lanes = has(HAS_COLLIDERS | HAS_FATES | HAS_HEALTH) || behaviour.is_some();
        let moving = if wants_lanes { block.moving() } else { 0 };
        let is_copied = has_newborn || has(HAS_COLLIDERS | HAS_DELAYS);
        if is_copied {
            copy = *block;
        }
        if has_newborn || has(HAS_DELAYS) {
            for lane in 0..LANES {
                block.bend[lane] = without_marker(&block.load(lane)).bend;
            }
        }
        if matter.is_none() {
            accelerate(&tables.forces[emitter.forces.range()], emitter, first_id, block);
        }
        let (mut events, mut ended, mut slain, mut at_end) = (0, 0, 0, None);
        if let Some(interpreter) = &mut behaviour {
            let (before, extras) = (
                if is_copied { &copy } else { &Block::EMPTY },
                &mut shard.extras[extras_of(emitter, first_id)],
            );
            events = moving & interpreter.run(first_id, before, block, extras);
            ended = moving & !block.alive();
            if is_copied && interpreter.program.writes(0..2) {
                for lane in lanes_in(moving) {
                    copy.position.set(
                        lane,
                        start_of_move(emitter, &copy.load(lane), block.position.get(lane)),
                    );
                }
            }
        }
        if has(HAS_HEALTH) {
            slain =
                moving & slain_lanes(emitter, &shard.extras[extras_of(emitter, first_id).start]);
            (ended, harm) = (ended | slain, [0; LANES]);
        }
        if ended != 0 {
            at_end = Some(*block);
        }
        let (before, going) = (&copy, moving & !ended);
        for lane in 0..LANES {
            block.store(lane, travel(emitter, &block.load(lane)));
        }
        if has_newborn && has(HAS_STREAM) {
            for lane in (0..LANES).filter(|&lane| is_newborn(&before.load(lane))) {
                block.store(lane, cut_short(emitter, &before.load(lane), &block.load(lane)));
            }
        }
        if let Some(at_end) = &at_end {
            lanes_in(ended).for_each(|lane| block.store(lane, halted(&at_end.load(lane))));
        }
        let recorder = &mut Recorder { tallies, shard, harm: &mut harm };
        if has(HAS_COLLIDERS) {
            let near = near_colliders(tables, emitter, vicinity, &before.position, block, going);
            collide_lanes(tables, emitter, first_id, near, before, block, recorder);
        }
        let killed = if has(HAS_FATES) { going & !block.alive() } else { 0 };
        if has(HAS_HEALTH) {
            let own = &mut recorder.shard.extras[extras_of(emitter, first_id).start];
            take_harm(&mut own.status, recorder.harm);
            slain = moving & slain_lanes(emitter, own);
        }
        if has(HAS_WRAPS) {
            for lane in 0..LANES {
                block.position.set(lane, wrap(emitter, &block.load(lane)));
            }
        }
        lanes_in(slain).for_each(|lane| block.status[lane] &= !ALIVE);
        for lane in 0..LANES {
            block.status[lane] = grow_older(emitter, first_id + lane as u32, &block.load(lane));
        }
        if has(HAS_DELAYS) {
            keep_waiting(emitter, before, block);
        }
        if has(HAS_FATES) {
            for lane in lanes_in(events | moving & block.lanes_where(has_fate)) {
                let [was_killed, was_slain, has_event] =
                    [killed, slain, events].map(|it| (it >> lane) & 1 != 0);
                let befallen = Befallen { was_killed, was_slain, has_event };
                record_fates(
                    emitter,
                    first_id + lane as u32,
                    &block.load(lane),
                    &befallen,
                    recorder,
                );
            }
        }
        live += block.count_alive();
    }
    shard.population.gained += live as i32 - std::mem::replace(&mut shard.live, live) as i32;
    for (_, hit) in &mut shard.hits {
        let slot = (hit.id - first_id) as usize;
        *hit = hit_of(&blocks[slot / LANES].load(slot % LANES), hit.id);
    }
}

/// Apart, so that the compiler knows that the two do not overlap.
#[multiversion(targets = "simd")]
fn take_harm(vitals: &mut [u32; LANES], harm: &[u32; LANES]) {
    vitals
        .iter_mut()
        .zip(harm)
        .for_each(|(vitals, &harm)| *vitals = wounded(recovered(*vitals), harm));
}

#[inline(always)]
fn slain_lanes(emitter: &EmitterRow, own: &Block) -> u64 {
    own.lanes_where(|it| is_slain(emitter.health, it.status))
}

/// Undoes the tick for the lanes that are still waiting.
#[inline(always)]
fn keep_waiting(emitter: &EmitterRow, before: &Block, block: &mut Block) {
    for lane in 0..LANES {
        if is_waiting(&before.load(lane)) {
            block.store(lane, wait(emitter, &before.load(lane)));
        }
    }
}

/// Apart from the step, whose loops would otherwise share their registers with it.
#[multiversion(targets = "simd")]
fn collide_lanes(
    tables: &Tables,
    emitter: &EmitterRow,
    first_id: u32,
    near: u64,
    before: &Block,
    block: &mut Block,
    recorder: &mut Recorder<'_>,
) {
    let Tables { colliders, strips, grids, .. } = tables;
    for lane in lanes_in(near) {
        let (id, before, moved) = (first_id + lane as u32, before.load(lane), block.load(lane));
        block.store(
            lane,
            collide(emitter, id, &before, &moved, colliders, strips, &grids.words, recorder),
        );
    }
}
