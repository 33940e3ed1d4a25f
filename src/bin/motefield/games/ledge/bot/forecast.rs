//! What the weather should do to the hero, from the level alone. The bot never sees a mote.

use motefield::prelude::*;
use motefield::tiles::Solidity;

use crate::games::ledge::hero::SIZE;
use crate::games::ledge::stream::{Element, Exposure, Stream};
use crate::games::ledge::world::World;

/// Reports are this late.
const DELAY: f32 = 2.0 * TICK;

pub fn exposure(world: &World) -> Exposure {
    let (body, mut exposure) = (&world.hero.body, Exposure::default());
    let center = body.area.center() - body.velocity * DELAY;
    for stream in world.level.streams.iter().filter(|it| it.area.overlaps(body.area)) {
        let side = if stream.element == Element::Snow { Vec2::Y } else { Vec2::X } * SIZE * 0.35;
        let reached = [center - side, center + side]
            .into_iter()
            .filter(|&at| reaches(world, stream, at))
            .count();
        match stream.element {
            Element::Rain => {
                let sweep =
                    (body.velocity - stream.velocity).abs().dot(vec2(SIZE.y, SIZE.x)) * TICK;
                exposure.burns += 1.25 * stream.element.density() * sweep * reached as f32 / 2.0;
            }
            Element::Spores => exposure.lifts |= reached > 0,
            Element::Snow if reached > 0 => exposure.gale = stream.velocity.x.signum(),
            Element::Snow => {}
        }
    }
    exposure
}

/// Whether it is blowing, with nothing upwind of `at`.
fn reaches(world: &World, stream: &Stream, at: Vec2) -> bool {
    if !stream.area.contains(at) || !stream.is_blowing(at, world.clock as f32 * TICK - DELAY) {
        return false;
    }
    let step = 6.0 / stream.velocity.length();
    let steps = (stream.seconds_to_edge(stream.area, at, -1.0) / step).min(80.0) as u32;
    let far = at - stream.velocity * step * steps as f32;
    let corridor = Rect { min: at.min(far), max: at.max(far) }.grown(1.0);
    let blocks: Vec<_> = world.blocks().filter(|block| block.area.overlaps(corridor)).collect();
    (1..=steps).map(|index| at - stream.velocity * step * index as f32).all(|upwind| {
        let is_open = match world.grid.get(world.grid.cell_at(upwind)) {
            Solidity::Empty => true,
            Solidity::OneWay => stream.element != Element::Rain,
            Solidity::Solid => false,
        };
        is_open && !blocks.iter().any(|block| block.area.contains(upwind))
    })
}
