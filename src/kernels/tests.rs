use glam::{IVec2, ivec2};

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
    for (a, b) in samples(3).zip(samples(4)).map(|(a, b)| (a.unsigned_abs(), b.unsigned_abs())) {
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

#[test]
fn each_channel_saturates_alone() {
    for (a, b) in (0..1024).flat_map(|a| (0..1024).map(move |b| (a, b))) {
        let sum = add_levels(a | 7 << 10 | b << 20, b | 1 << 10 | a << 20);
        assert_eq!(sum, (a + b).min(1023) * (1 | 1 << 20) + (8 << 10), "{a} + {b}");
    }
}
