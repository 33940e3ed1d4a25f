//! The row for one piece of a collider, from where it is and where it was.

use glam::{IVec2, Vec2};

use super::poses::Pose;
use super::units::{Clock, point, speed};
use crate::effect::Response;
use crate::kernels::{
    self, BOUNCE, ColliderRow, Frame, GRID, KILL, ONCE, ONE, ROUNDED_BOX, SENSE, SKIN, TOUCHING,
};
use crate::limits::{self, COLLIDER_SWEEP};
use crate::math::fixed::{to_fixed, to_float2};
use crate::tiles::Solidity;
use crate::time::TICK;

const _: () = assert!(
    Solidity::Solid as u32 == kernels::SOLID && Solidity::OneWay as u32 == kernels::ONE_WAY
);

/// The kind of response that the step knows it by.
pub fn kind_of(response: Response) -> u32 {
    match response {
        Response::Sense | Response::Hurt { .. } => SENSE,
        Response::Once => ONCE,
        Response::Kill => KILL,
        Response::Bounce(_) | Response::Surface { .. } => BOUNCE,
    }
}

/// `earlier` is its pose on the last tick, since when all positions have been moved by `shift` pixels.
pub fn row(
    pose: &Pose,
    earlier: Option<&Pose>,
    shift: IVec2,
    response: Response,
    clock: Clock,
) -> ColliderRow {
    let swept = earlier.and_then(|earlier| Some((earlier, previous_frame(pose, earlier, shift)?)));
    let (earlier, previous) = swept.unwrap_or((pose, pose.frame));
    let (bounce, friction, belt) = match response {
        Response::Bounce(bounce) => (bounce, 0.0, 0.0),
        Response::Surface { bounce, friction, belt } => (bounce, friction, belt),
        _ => Default::default(),
    };
    // A sensor with no thickness at all could be crossed unseen, by rounding.
    let thinnest = if matches!(kind_of(response), SENSE | ONCE) { TOUCHING / 2 } else { 0 };
    let [radius, earlier_radius] = [pose, earlier].map(|it| it.radius.max(thinnest));
    let [reach_min, reach_max] =
        reach(pose, earlier, previous, swept.map_or(IVec2::ZERO, |_| shift), clock);
    ColliderRow {
        reach_min,
        reach_max,
        previous,
        frame: pose.frame,
        extent: pose.extent,
        extent_gain: pose.extent - earlier.extent,
        radius,
        radius_gain: radius - earlier_radius,
        outline: pose.outline,
        response: kind_of(response),
        was_there: swept.is_some().into(),
        restitution: to_fixed(bounce),
        friction: to_fixed(friction / limits::FRICTION),
        belt: speed(belt),
        harm: if let Response::Hurt { once, each_tick } = response {
            once | each_tick << 16
        } else {
            0
        },
        grid: pose.grid,
        ..Default::default()
    }
}

/// `None` if it has jumped.
fn previous_frame(pose: &Pose, earlier: &Pose, shift: IVec2) -> Option<Frame> {
    let (now, then) = (pose.grid, earlier.grid);
    let cells = ((now.center_cell - then.center_cell).as_dvec2()) * now.cell_size.as_dvec2();
    let center = earlier.frame.center.as_dvec2() + (shift.as_dvec2() + cells) * f64::from(ONE);
    let moved = (pose.frame.center.as_dvec2() - center) / f64::from(ONE);
    // Other cells, a whole number of cells away, are another view of a larger map.
    let has_scrolled = pose.outline == GRID
        && pose.digest != earlier.digest
        && moved != glam::DVec2::ZERO
        && (moved / now.cell_size.as_dvec2()).fract() == glam::DVec2::ZERO;
    let is_same = (pose.outline, now.size, now.cell_size)
        == (earlier.outline, then.size, then.cell_size)
        && earlier.low.x <= earlier.high.x;
    // Half a turn leaves a box as it was.
    let is_reversed = pose.outline == ROUNDED_BOX
        && pose.frame.axis.as_dvec2().dot(earlier.frame.axis.as_dvec2()) < 0.0;
    let axis = if is_reversed { -earlier.frame.axis } else { earlier.frame.axis };
    (is_same && !has_scrolled && moved.abs().max_element() <= COLLIDER_SWEEP.into())
        .then(|| Frame { center: center.as_ivec2(), axis })
}

/// The box outside which no particle's move can touch it.
fn reach(pose: &Pose, earlier: &Pose, previous: Frame, shift: IVec2, clock: Clock) -> [IVec2; 2] {
    // A move is taken as straight in the frame of a collider that turns, and so is bent in the world.
    let turn = to_float2(pose.frame.axis - previous.axis).length();
    let carried = to_float2(pose.frame.center - previous.center).length()
        + turn * (pose.high - pose.low).max(Vec2::ZERO).length() / 2.0;
    let bend = turn * (carried + 1.5 * limits::SPEED * TICK * clock.rate());
    let margin = (pose.radius.max(earlier.radius) + 2 * SKIN) as f32 / ONE as f32 + bend.min(512.0);
    let (low, high) = (earlier.low + shift.as_vec2(), earlier.high + shift.as_vec2());
    [point(pose.low.min(low) - margin), point(pose.high.max(high) + margin)]
}
