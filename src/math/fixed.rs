//! 16.16 fixed-point arithmetic: the twin of `shaders/sim/fixed.wgsl`.
//!
//! Every operation rounds towards zero, so negating the input negates the output. Nothing here
//! branches or needs 64 bits, which lets the compiler run it on whole SIMD registers.

use glam::{IVec2, Vec2, ivec2};

/// 1.0.
pub const ONE: i32 = 1 << 16;
/// A quarter turn, where a whole turn is 2^32.
const QUARTER_TURN: u32 = 1 << 30;

/// The fixed-point number nearest to `value`.
pub fn to_fixed(value: f32) -> i32 {
    (value * ONE as f32).round() as i32
}

pub fn to_fixed2(value: Vec2) -> IVec2 {
    ivec2(to_fixed(value.x), to_fixed(value.y))
}

#[inline(always)]
pub fn to_float2(value: IVec2) -> Vec2 {
    value.as_vec2() / ONE as f32
}

/// Radians as a fraction of 2^32, wrapped.
pub fn to_turns(radians: f32) -> u32 {
    (f64::from(radians) / std::f64::consts::TAU * (1u64 << 32) as f64).round() as i64 as u32
}

/// `magnitude` with the sign of `sign`.
#[inline(always)]
fn with_sign(magnitude: u32, sign: i32) -> i32 {
    if sign < 0 { -(magnitude as i32) } else { magnitude as i32 }
}

/// `value / 2^bits`.
#[inline(always)]
pub fn shrink(value: i32, bits: u32) -> i32 {
    with_sign(value.unsigned_abs() >> (bits & 31), value)
}

#[inline(always)]
pub fn shrink2(value: IVec2, bits: u32) -> IVec2 {
    ivec2(shrink(value.x, bits), shrink(value.y, bits))
}

/// `value * factor`, for a factor from -1 to 1.
#[inline(always)]
pub fn scale(value: i32, factor: i32) -> i32 {
    let (a, b) = (value.unsigned_abs(), factor.unsigned_abs());
    with_sign((a >> 16) * b + (((a & 0xffff) * b) >> 16), value ^ factor)
}

#[inline(always)]
pub fn scale2(value: IVec2, factor: i32) -> IVec2 {
    ivec2(scale(value.x, factor), scale(value.y, factor))
}

/// The vector that goes `length` along the unit vector `unit`.
#[inline(always)]
pub fn along(unit: IVec2, length: i32) -> IVec2 {
    ivec2(scale(length, unit.x), scale(length, unit.y))
}

/// How far `value` goes along the unit vector `unit`.
#[inline(always)]
pub fn project(value: IVec2, unit: IVec2) -> i32 {
    scale(value.x, unit.x) + scale(value.y, unit.y)
}

/// `value` turned a quarter turn, from +x towards +y.
#[inline(always)]
pub fn perpendicular(value: IVec2) -> IVec2 {
    ivec2(-value.y, value.x)
}

/// The whole number nearest to `estimate`, which is from 0 to 2^22. An `as` cast would saturate,
/// and that keeps loops from being vectorised.
#[inline(always)]
fn nearest(estimate: f32) -> u32 {
    (estimate + (1 << 23) as f32).to_bits() & 0x7f_ffff
}

/// The square root of `square` (below 2^31), rounded down. The float only estimates it: any error
/// under one half leaves the estimate right or one too high, and the correction settles which.
#[inline(always)]
pub fn root(square: u32) -> u32 {
    let estimate = nearest((square.max(1) as i32 as f32).sqrt());
    estimate - u32::from(estimate * estimate > square)
}

/// `dividend / divisor`, both below 2^31, for a result up to 2^20. Exact in the way of [`root`].
#[inline(always)]
pub fn quotient(dividend: u32, divisor: u32) -> u32 {
    let estimate = nearest(dividend as i32 as f32 / divisor as i32 as f32);
    estimate - u32::from(estimate * divisor > dividend)
}

/// `part / whole`, held between 0 and 1. `whole` is positive.
#[inline(always)]
pub fn fraction(part: i32, whole: i32) -> i32 {
    let lead = (whole as u32).leading_zeros() & 31;
    let top = ((part.max(0).min(whole) as u32) << lead) >> 17;
    (quotient(top << 15, ((whole as u32) << lead) >> 17) << 1) as i32
}

/// Smoothstep: an S-curve from 0 to 1.
#[inline(always)]
pub fn ease(t: i32) -> i32 {
    scale(3 * ONE - 2 * t, scale(t, t)).min(ONE)
}

/// A vector as a direction and a length.
#[derive(Clone, Copy)]
pub struct Polar {
    /// Zero for the zero vector.
    pub unit: IVec2,
    pub length: i32,
}

/// Splits a vector of any size into direction and length, to 14 bits.
#[inline(always)]
pub fn polar(value: IVec2) -> Polar {
    let (size_x, size_y) = (value.x.unsigned_abs(), value.y.unsigned_abs());
    let lead = (size_x | size_y | 1).leading_zeros() & 31;
    let (x, y) = ((size_x << lead) >> 17, (size_y << lead) >> 17);
    let length = root(x * x + y * y);
    let inverse = quotient(1 << 30, length.max(1 << 14));
    Polar {
        unit: ivec2(
            with_sign((x * inverse) >> 14, value.x),
            with_sign((y * inverse) >> 14, value.y),
        ),
        length: ((length << 16) >> (lead.wrapping_sub(1) & 31)).min(i32::MAX as u32) as i32,
    }
}

/// The sine of `turns`, within 0.0003, from a fifth-order polynomial on a quarter wave.
#[inline(always)]
pub fn sine(turns: u32) -> i32 {
    let in_half = turns & 0x7fff_ffff;
    let z = in_half.min(2 * QUARTER_TURN - in_half) >> 15;
    let square = (z * z) >> 15;
    let slope = 102_873 - ((square * (41_906 - ((square * 4_569) >> 15))) >> 15);
    with_sign(((z * slope) >> 15).min(ONE as u32), turns as i32)
}

/// The unit vector at an angle of `turns`.
#[inline(always)]
pub fn heading(turns: u32) -> IVec2 {
    ivec2(sine(turns.wrapping_add(QUARTER_TURN)), sine(turns))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    /// Values of every magnitude and both signs, the extremes first.
    fn samples(seed: u64) -> impl Iterator<Item = i32> {
        let mut rng = Rng::new(seed);
        let edges = [0, 1, -1, ONE - 1, ONE, -ONE, i32::MAX, -i32::MAX];
        edges.into_iter().chain((0..20_000).map(move |_| (rng.bits() as i32 | 1) >> rng.below(31)))
    }

    #[test]
    fn scale_is_the_wide_product_rounded_towards_zero() {
        for (value, other) in samples(1).zip(samples(2)) {
            for factor in [other % ONE, ONE, -ONE] {
                let wide = i64::from(value) * i64::from(factor) / i64::from(ONE);
                assert_eq!(i64::from(scale(value, factor)), wide, "{value} * {factor}");
            }
        }
    }

    #[test]
    fn root_is_exact_on_both_sides_of_every_square() {
        for side in 1..=46_340u32 {
            assert_eq!([root(side * side - 1), root(side * side)], [side - 1, side]);
        }
        assert_eq!(root(i32::MAX as u32), 46_340);
    }

    #[test]
    fn quotient_is_exact() {
        for divisor in 1 << 14..=46_341 {
            assert_eq!(quotient(1 << 30, divisor), (1 << 30) / divisor);
        }
        for (a, b) in samples(3).zip(samples(4)).map(|(a, b)| (a.unsigned_abs(), b.unsigned_abs()))
        {
            let divisor = b.max((a >> 16) + 1);
            assert_eq!(quotient(a, divisor), a / divisor, "{a} / {divisor}");
        }
    }

    #[test]
    fn fraction_is_close_and_clamped() {
        for (part, whole) in samples(5).zip(samples(6).map(|whole| whole.abs().max(1))) {
            let exact = (f64::from(part) / f64::from(whole)).clamp(0.0, 1.0) * f64::from(ONE);
            assert!((f64::from(fraction(part, whole)) - exact).abs() <= 8.0, "{part} / {whole}");
        }
    }

    #[test]
    fn polar_is_close_and_mirror_symmetric_at_every_size() {
        for vector in samples(7).zip(samples(8).skip(1)).map(IVec2::from) {
            let (split, exact) = (polar(vector), vector.as_dvec2());
            let length = exact.length().min(f64::from(i32::MAX));
            assert!((f64::from(split.length) - length).abs() <= 1.0 + length * 2e-4, "{vector}");
            let unit = split.unit.as_dvec2() / f64::from(ONE);
            assert!(unit.distance(exact.normalize_or_zero()) < 2e-4, "{vector}");
            assert!(split.unit.abs().max_element() <= ONE);
            assert_eq!(polar(vector * ivec2(-1, 1)).unit, split.unit * ivec2(-1, 1));
        }
    }

    #[test]
    fn sine_is_close_and_odd() {
        for turns in (0..=u32::MAX).step_by(40_009).chain([QUARTER_TURN, 2 * QUARTER_TURN]) {
            let exact = (f64::from(turns) / 2f64.powi(32) * std::f64::consts::TAU).sin();
            assert!((f64::from(sine(turns)) / f64::from(ONE) - exact).abs() < 3e-4);
            assert_eq!(sine(turns.wrapping_neg()), -sine(turns));
        }
    }
}
