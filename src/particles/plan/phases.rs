use std::f32::consts::PI;

use glam::{IVec2, Vec2, ivec2};

use super::forces::push;
use super::{Clock, age, point, speed};
use crate::effect::Phase;
use crate::error::{Result, within};
use crate::limits;
use crate::math::direction;
use crate::math::fixed::to_fixed;
use crate::particles::tables::{AIM, ForceRow, IMMORTAL, THRUST, TURN};
use crate::time::TICK;

/// Adds the rows of `phases`, which are sorted by tag and then by start.
pub fn add(rows: &mut Vec<ForceRow>, phases: &[Phase], target: Vec2, clock: Clock) -> Result<()> {
    within("the number of phases of an emitter", phases.len() as u32, 0, limits::PHASES)?;
    let start_of = |phase: &Phase| age("a phase's start", phase.start, 0.0);
    for (index, phase) in phases.iter().enumerate() {
        let next = phases.get(index + 1).filter(|next| next.tag == phase.tag);
        let (start, end) = (start_of(phase)?, next.map_or(Ok(IMMORTAL), start_of)?);
        // A phase begins on the tick that takes an age past its start, so no time scale can make a
        // particle miss the beginning or have it twice.
        let (inner, amount) = (start - clock.scale, phase.tag.into());
        let throughout = ForceRow { amount, inner, outer: end - clock.scale, ..Default::default() };
        let at_first = ForceRow { outer: start, ..throughout };

        if phase.aims {
            rows.push(ForceRow { kind: AIM, center: point("a target", target)?, ..at_first });
        }
        rows.extend(turn(within("a phase's turn", phase.turn, -1e4, 1e4)?, at_first));
        let turn_rate = within("a phase's turn rate", phase.turn_rate, -20.0, 20.0)?;
        rows.extend(turn(turn_rate * TICK * clock.rate(), throughout));

        let (least, most) = phase.speed.clone().into_inner();
        within("a phase's top speed", most, least, limits::SPEED)?;
        let [least, most] = [least, most].map(|limit| speed("a phase's speed", limit.max(1.0)));
        let gain = push("a phase's acceleration", phase.acceleration, clock)?;
        if gain != 0 || phase.speed != Phase::default().speed {
            let (center, vector) = (ivec2(gain, 0), ivec2(least?, most?));
            rows.push(ForceRow { kind: THRUST, center, vector, ..throughout });
        }
    }
    Ok(())
}

fn turn(angle: f32, window: ForceRow) -> Option<ForceRow> {
    // Shears reach a quarter turn either way, and a change of sign gives the other half.
    let half_turns = (angle / PI).round();
    let (reverses, rest) = (half_turns as i32 % 2 != 0, angle - PI * half_turns);
    let (whole, half) = (direction(rest), direction(rest / 2.0));
    (angle != 0.0).then(|| ForceRow {
        kind: TURN,
        center: IVec2::splat(if reverses { -1 } else { 1 }),
        vector: ivec2(to_fixed((half.y / half.x).clamp(-1.0, 1.0)), to_fixed(whole.y)),
        ..window
    })
}
