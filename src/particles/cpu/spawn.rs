//! Births.

use glam::ivec2;

use super::particle::{State, hold_within};
use crate::math::fixed::{along, heading, root, scale, scale2};
use crate::math::hash::{random, random_signed, random_unit};
use crate::particles::tables::{
    BOX, DISC, EmitterRow, FOR_ANGLE, FOR_JITTER_X, FOR_JITTER_Y, FOR_SPEED, FOR_TAG, FOR_X, FOR_Y,
    RING, SpawnRow, TAG_SHIFT, TOP_SPEED, Tables, WORLD,
};

/// A slot's place in the queue for births. Those below `emitter.births` get one this tick.
#[inline(always)]
pub fn birth_rank(emitter: &EmitterRow, id: u32) -> u32 {
    if id >= emitter.cursor { id - emitter.cursor } else { id + emitter.capacity - emitter.cursor }
}

/// The row that the birth of this rank belongs to.
pub fn find_spawn<'a>(tables: &'a Tables, emitter: &EmitterRow, rank: u32) -> &'a SpawnRow {
    let rows = &tables.spawns[emitter.spawns.range()];
    &rows[rows.partition_point(|row| row.earlier <= rank) - 1]
}

pub fn spawn(row: &SpawnRow, id: u32) -> State {
    let signed = |purpose| random_signed(row.seed, id, purpose);
    let way = heading(row.angle.wrapping_add(scale(row.fan, signed(FOR_ANGLE)) as u32));
    let offset = if row.area == RING {
        along(way, row.extent.x + scale(row.extent.y, random_unit(row.seed, id, FOR_X)))
    } else if row.area == DISC {
        let reach = root(random(row.seed, id, FOR_X) >> 2) << 1;
        along(heading(random(row.seed, id, FOR_Y)), scale(row.extent.x, reach as i32))
    } else if row.area == BOX {
        ivec2(scale(row.extent.x, signed(FOR_X)), scale(row.extent.y, signed(FOR_Y)))
    } else {
        scale2(row.extent, signed(FOR_X))
    };
    let jitter =
        ivec2(scale(row.jitter.x, signed(FOR_JITTER_X)), scale(row.jitter.y, signed(FOR_JITTER_Y)));
    let speed = row.slowest + scale(row.speed_spread, random_unit(row.seed, id, FOR_SPEED));
    State {
        position: hold_within(row.center + offset, WORLD),
        velocity: hold_within(row.velocity + jitter + along(way, speed), TOP_SPEED),
        bend: 0,
        status: add_to_tag(
            row.status,
            scale(row.tag_spread + 1, random_unit(row.seed, id, FOR_TAG)) as u32,
        ),
    }
}

fn add_to_tag(status: u32, more: u32) -> u32 {
    const TAG: u32 = 0xff << TAG_SHIFT;
    (status & !TAG) | (status.wrapping_add(more << TAG_SHIFT) & TAG)
}

/// `child` as it starts from where `parent` was when the last tick ended.
pub fn inherit(emitter: &EmitterRow, parent: &State, child: State) -> State {
    let origin = hold_within(parent.position + emitter.shift, WORLD);
    State {
        position: hold_within(origin + child.position, WORLD),
        velocity: hold_within(child.velocity + scale2(parent.velocity, emitter.inherit), TOP_SPEED),
        bend: 0,
        status: add_to_tag(child.status, (parent.status >> TAG_SHIFT) & 0xff),
    }
}
