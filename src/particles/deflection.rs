use glam::{IVec2, Vec2};

use super::plan::{self, forces};
use super::reviewer::Reviewer;
use crate::effect::{Deflector, Force, Review, ranges};
use crate::error::Result;
use crate::kernels::{TOP_SPEED, deflect, hold_within, scale2};
use crate::limits;
use crate::math::fixed::to_float2;
use crate::time::TICK_RATE;
use crate::warnings::Warnings;

/// Steers one of the game's own objects round a [`Deflector`], just as it steers particles.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Deflection {
    bend: IVec2,
    id: u32,
    has_warned: bool,
}

impl Deflection {
    /// No bend yet. `id` decides which side the object passes on if it comes dead centre.
    pub fn new(id: u32) -> Self {
        Self { bend: IVec2::ZERO, id, has_warned: false }
    }

    /// Advances one tick, in which the object's time runs at `time_scale`, and returns the velocity
    /// to move it by. Call it without a deflector too, so that the bend dies away.
    ///
    /// It never fails. Odd values are held to their limits or left out, with one warning.
    pub fn steer(
        &mut self,
        position: Vec2,
        velocity: Vec2,
        deflector: Option<&Deflector>,
        time_scale: f32,
    ) -> Result<Vec2> {
        let given = (position, velocity, deflector.copied().map(Force::Deflector), time_scale);
        let review =
            |review: &mut Review,
             (position, velocity, force, rate): &mut (Vec2, Vec2, Option<Force>, f32)| {
                ranges::time_scale(review, rate);
                if let Some(force) = force {
                    ranges::force(review, force);
                    review.place("position", *position);
                    review.vector("velocity", velocity, limits::SPEED);
                }
            };
        let warnings = &mut Warnings::default();
        let admitted = if self.has_warned {
            Review::mend(given, review).0
        } else {
            Reviewer { warnings, label: None }.admit("Deflection::steer", given, review)
        };
        self.has_warned |= !warnings.all().is_empty();
        let (position, held, force, rate) = admitted.unwrap_or((position, velocity, None, 1.0));
        self.bend = scale2(self.bend, forces::bend_keep(rate));
        if let Some(Force::Deflector(deflector)) = &force {
            let force = forces::deflector(deflector, rate);
            let more = deflect(&force, plan::point(position), plan::velocity(held), self.id);
            self.bend = hold_within(self.bend + more, 4 * TOP_SPEED);
        }
        Ok(velocity + to_float2(self.bend) * TICK_RATE as f32)
    }
}
