//! What comes when.

use motefield::prelude::*;

use super::FIELD;
use super::enemies::{Enemies, Kind};

const LEAD_IN: u32 = ticks(1.0);
const LENGTH: u32 = ticks(22.0);
/// Squads come only in this part of a wave, which leaves time to read the next one's name.
const BUSY: std::ops::Range<u32> = ticks(1.5)..ticks(18.5);
/// When the boss comes.
pub const END: u32 = LEAD_IN + LENGTH * WAVES.len() as u32 + ticks(3.0);

pub struct Wave {
    pub name: &'static str,
    /// How fast the stars fall.
    pub pace: f32,
    /// Each kind, and the seconds from one of its squads to the next.
    squads: &'static [(Kind, f32)],
}

pub const WAVES: [Wave; 7] = {
    use Kind::{Dart, Spinner, Warden, Wasp};
    [
        Wave { name: "Outriders", pace: 1.0, squads: &[(Dart, 1.7)] },
        Wave { name: "The Hive", pace: 1.8, squads: &[(Wasp, 2.6), (Dart, 4.1)] },
        Wave { name: "Spindles", pace: 0.8, squads: &[(Spinner, 4.2), (Dart, 3.3)] },
        Wave { name: "The Watch", pace: 1.0, squads: &[(Warden, 5.4), (Wasp, 4.3)] },
        Wave { name: "Slipstream", pace: 3.6, squads: &[(Dart, 1.0), (Wasp, 2.1)] },
        Wave { name: "The Loom", pace: 0.8, squads: &[(Spinner, 3.0), (Warden, 9.1)] },
        Wave {
            name: "Vanguard",
            pace: 1.6,
            squads: &[(Warden, 6.5), (Spinner, 5.3), (Dart, 2.3), (Wasp, 4.7)],
        },
    ]
};

/// The wave at `age` with its index, if there is one.
pub fn at(age: u32) -> Option<(usize, &'static Wave)> {
    let index = (age.checked_sub(LEAD_IN)? / LENGTH) as usize;
    Some((index, WAVES.get(index)?))
}

/// The ticks since the wave at `age` began.
pub fn elapsed(age: u32) -> u32 {
    age.saturating_sub(LEAD_IN) % LENGTH
}

pub fn spawn(age: u32, enemies: &mut Enemies, rng: &mut Rng) {
    let Some((_, wave)) = at(age).filter(|_| BUSY.contains(&elapsed(age))) else { return };
    for (place, &(kind, seconds)) in (0..).zip(wave.squads) {
        let Some(since) = (elapsed(age) - BUSY.start).checked_sub(place * ticks(1.2)) else {
            continue;
        };
        if since.is_multiple_of(ticks(seconds)) {
            send(kind, since / ticks(seconds) + place, enemies, rng);
        }
    }
}

/// Squads of one kind take the left and the right in turn.
fn send(kind: Kind, number: u32, enemies: &mut Enemies, rng: &mut Rng) {
    let side = if number.is_multiple_of(2) { -1.0 } else { 1.0 };
    let x = FIELD.center().x + side * rng.range(60.0..480.0);
    match kind {
        Kind::Dart => {
            for rank in [-1.0f32, 0.0, 1.0] {
                enemies.add(
                    kind,
                    vec2(x + rank * 56.0, -30.0 - rank.abs() * 36.0),
                    Vec2::Y * 190.0,
                );
            }
        }
        Kind::Wasp => {
            for rank in [0.0, 1.0, 2.0, 3.0, 4.0] {
                let start = vec2(x + side * rank * 34.0, -30.0 - rank * 48.0);
                enemies.add(kind, start, vec2(-side * 60.0, 170.0));
            }
        }
        Kind::Spinner | Kind::Warden => {
            enemies.add(kind, vec2(x, -60.0), Vec2::Y * rng.range(235.0..285.0))
        }
    }
}
