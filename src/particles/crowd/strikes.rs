//! The rows of strikes, and the rosters of their targets.

use super::board::MOST_CELLS;
use super::gait::Scaled;
use super::planner::Planner;
use super::report::Meaning;
use crate::effect::Strike;
use crate::kernels::{CELL, IS_STRIKER, IS_TARGET, Span, StrikeRow, TIME_BITS};
use crate::limits;
use crate::math::fixed::{to_fixed, to_float};
use crate::particles::plan::speed;
use crate::time::TICK;

/// A shot that can hit more targets than this, or whose radius spans more cells, mows: to find them in order would
/// take it too long.
const MOST_IN_ORDER: u32 = 16;
const WIDEST_IN_ORDER: f32 = 8.0;

/// In pixels. A target that moves further in a tick is listed more than once.
const USUAL_STRIDE: f32 = 4.0;

impl Planner<'_> {
    /// Adds the strikes of the emitter with this `role`.
    pub fn add_strikes(&mut self, role: usize) {
        let (live, first) = (self.member(role), self.tables.strikes.len());
        for strike in &live.definition.strikes {
            let mut target = 0;
            while let Some(next) = self.next_named(&strike.target, target) {
                target = next;
                let (count, victim) = (self.tables.strikes.len(), self.member(target));
                let excess = [
                    (count - first, "emitters that one strikes", limits::TARGETS),
                    (count, "pairs of a striker and a target", limits::STRIKES),
                ];
                if let Some((_, what, most)) = excess.into_iter().find(|it| it.0 >= it.2 as usize) {
                    live.reviewer(self.warnings).too_many("strikes", what, most);
                } else if self.has_bounds(target, "strikes") {
                    self.tables.roles[target].duties |= IS_TARGET;
                    self.tables.strikes.push(StrikeRow {
                        role: target as u32,
                        radius: to_fixed(
                            (live.hit_radius()
                                + victim.hit_radius()
                                + strike.reach * live.placement.scale)
                                .min(2.0 * limits::COLLIDER_SIZE),
                        ),
                        tally: self.tables.expected.add(live.serial, Meaning::Hits(strike.damage)),
                        ..row(strike, live.placement.scale)
                    });
                }
            }
        }
        let row = &mut self.tables.roles[role];
        row.strikes = Span::new(first, self.tables.strikes.len());
        row.remembers = live.definition.strikes.iter().any(Strike::pierces).into();
        row.duties |= if row.strikes.range().is_empty() { 0 } else { IS_STRIKER };
    }

    /// Gives a target its roster, once all strikes have been added.
    pub fn add_roster(&mut self, role: usize) {
        let live = self.member(role);
        let Some(area) = live.area().filter(|_| self.tables.roles[role].duties & IS_TARGET != 0)
        else {
            return;
        };
        let own = || self.tables.strikes.iter().filter(|it| it.role == role as u32);
        let least = own().map(|it| to_float(it.radius)).fold(f32::MAX, f32::min);
        // Targets that do not overlap then have a cell each, and a shot that crosses a cell hits what it lists. For
        // one that hits only once, any of those that are close together will do.
        let finest = least / if own().any(pierces) { limits::STRIKE_CELLS / 2.0 } else { 4.0 };
        let roster =
            self.board(area, (1.4 * live.hit_radius()).clamp(finest, 0.7 * least), MOST_CELLS, 2);
        let walk = live.definition.crowd.as_ref().map_or(USUAL_STRIDE, |it| {
            Scaled::new(it, live.placement.scale).speed
                * (1.1 + it.speed_spread)
                * TICK
                * live.clock.rate()
        });
        let stride = roster.width().max(walk.clamp(1.0, 4.0 * roster.width()));
        for strike in self.tables.strikes.iter_mut().filter(|it| it.role == role as u32) {
            let cells = to_float(strike.radius) / roster.width();
            if cells > limits::STRIKE_CELLS {
                let most = limits::STRIKE_CELLS * roster.width();
                let message = format_args!(
                    "a strike on it is too wide beside its own size, and was held to {most:.0} px"
                );
                live.reviewer(self.warnings).warn("add", "strikes", message);
                strike.radius = to_fixed(most);
            }
            strike.mows = (pierces(strike)
                && (cells > WIDEST_IN_ORDER || !(1..=MOST_IN_ORDER).contains(&strike.most_hits)))
            .into();
            // The last part allows for rounding.
            strike.reach = ((to_float(strike.radius) + stride / 2.0) / roster.width() * CELL as f32)
                as i32
                + CELL / 32;
        }
        let row = &mut self.tables.roles[role];
        // Where most cells are shared, a second word would hardly find more.
        row.depth = if live.occupancy.live() > roster.cells() / 4 { 1 } else { 2 };
        (row.roster, row.stride) = (roster, to_fixed(stride));
        row.taken = self.tables.expected.add(live.serial, Meaning::Taken);
    }
}

fn pierces(strike: &StrikeRow) -> bool {
    strike.rate == 0 && strike.most_hits != 1
}

fn row(strike: &Strike, scale: f32) -> StrikeRow {
    let tag = |it: Option<u8>| it.map_or(0, |it| u32::from(it) + 1);
    let share = |rate: f32| f64::from(rate * TICK) * f64::from(1 << (32 - TIME_BITS));
    StrikeRow {
        damage: strike.damage,
        knock_back: speed((strike.knock_back * scale).clamp(-limits::SPEED, limits::SPEED)) / 256,
        most_hits: if strike.lasts { 0 } else { strike.pierce + 1 },
        rate: strike.rate.map_or(0, |it| share(it).ceil() as u32),
        tag: tag(strike.tag),
        own_tag: tag(strike.takes_tag),
        given_tag: tag(strike.gives_tag),
        ..Default::default()
    }
}
