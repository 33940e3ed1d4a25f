use std::f32::consts::PI;

use glam::Vec2;

use super::units::{Clock, age, point, push, speed};
use crate::effect::{Phase, Transform};
use crate::kernels::{AimForce, ForceRow, IMMORTAL, PhaseWindow, ThrustForce, TurnForce};
use crate::limits::ACCELERATION;
use crate::math::direction;
use crate::math::fixed::to_fixed;
use crate::time::TICK;

/// Adds the rows of `phases`, which are sorted by tag and then by start.
pub fn add(
    rows: &mut Vec<ForceRow>,
    phases: &[Phase],
    transform: Transform,
    target: Vec2,
    clock: Clock,
) {
    for (index, phase) in phases.iter().map(|it| transform.phase(it)).enumerate() {
        let next = phases.get(index + 1).filter(|next| next.tag == phase.tag);
        let (start, end) = (age(phase.start), next.map_or(IMMORTAL, |next| age(next.start)));
        // A phase begins on the tick that takes an age past its start, so no time scale can make a
        // particle miss the beginning or have it twice.
        let throughout = PhaseWindow {
            tag: phase.tag.into(),
            after: start - clock.scale,
            until: end - clock.scale,
        };
        let at_first = PhaseWindow { until: start, ..throughout };

        if phase.aims {
            rows.push(ForceRow::Aim(AimForce {
                window: at_first,
                goal: point(target),
                ..Default::default()
            }));
        }
        rows.extend(turn(phase.turn, at_first));
        rows.extend(turn(phase.turn_rate * TICK * clock.rate(), throughout));

        let gain = push(phase.acceleration.clamp(-ACCELERATION, ACCELERATION), clock);
        if gain != 0 || phase.speed != Phase::default().speed {
            let [slowest, fastest] =
                [phase.speed.start(), phase.speed.end()].map(|it| speed(it.max(1.0)));
            rows.push(ForceRow::Thrust(ThrustForce { window: throughout, gain, slowest, fastest }));
        }
    }
}

fn turn(angle: f32, window: PhaseWindow) -> Option<ForceRow> {
    // Shears reach a quarter turn either way, and a change of sign gives the other half.
    let half_turns = (angle / PI).round();
    let (reverses, rest) = (half_turns as i32 % 2 != 0, angle - PI * half_turns);
    let (whole, half) = (direction(rest), direction(rest / 2.0));
    let row = TurnForce {
        window,
        half_tangent: to_fixed((half.y / half.x).clamp(-1.0, 1.0)),
        sine: to_fixed(whole.y),
        flip: if reverses { -1 } else { 1 },
    };
    (angle != 0.0).then_some(ForceRow::Turn(row))
}
