use glam::{IVec2, Vec2};

use super::plan::{self, forces};
use crate::effect::{Deflector, Force, ranges};
use crate::error::{Error, Result, within};
use crate::kernels::{deflect, scale2};
use crate::limits;
use crate::math::fixed::to_float2;
use crate::time::TICK_RATE;

/// Steers one of the game's own objects round a [`Deflector`], just as it steers particles.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Deflection {
    bend: IVec2,
    id: u32,
}

impl Deflection {
    /// No bend yet. `id` decides which side the object passes on if it comes dead centre.
    pub fn new(id: u32) -> Self {
        Self { bend: IVec2::ZERO, id }
    }

    /// Advances one tick, in which the object's time runs at `time_scale`, and returns the velocity
    /// to move it by. Call it without a deflector too, so that the bend dies away.
    pub fn steer(
        &mut self,
        position: Vec2,
        velocity: Vec2,
        deflector: Option<&Deflector>,
        time_scale: f32,
    ) -> Result<Vec2> {
        let rate = within("a time scale", time_scale, 0.0, limits::TIME_SCALE)?;
        self.bend = scale2(self.bend, forces::bend_keep(rate));
        if let Some(deflector) = deflector {
            ranges::force(&Force::Deflector(*deflector))
                .and(ranges::point("position", position))
                .and(ranges::either_way("velocity", velocity.to_array(), limits::SPEED))
                .map_err(|flaw| Error::Effect(format!("in `Deflection::steer`, {flaw}")))?;
            let force = forces::deflector(deflector, rate);
            self.bend += deflect(&force, plan::point(position), plan::velocity(velocity), self.id);
        }
        Ok(velocity + to_float2(self.bend) * TICK_RATE as f32)
    }
}
