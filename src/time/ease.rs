use std::f64::consts::{FRAC_PI_2, TAU};

/// How a tween's progress maps onto its value. Every ease starts at exactly 0 and ends at exactly
/// 1, and gives the same bits on every platform.
#[derive(Clone, Copy, Debug)]
pub enum Ease {
    /// An even pace.
    Linear,
    /// The curve, at the start.
    In(Curve),
    /// The curve turned round, at the end.
    Out(Curve),
    /// The curve at both ends.
    InOut(Curve),
    /// A blend from `In(Quad)` at -1, through `Linear`, to `Out(Quad)` at 1.
    Blend(f32),
    /// A function of your own, from 0 to 1.
    Custom(fn(f32) -> f32),
}

/// The shape of an ease's slow end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    /// The square.
    Quad,
    /// The cube.
    Cubic,
    /// The fourth power.
    Quart,
    /// The fifth power.
    Quint,
    /// Any power.
    Power(f32),
    /// A quarter of a sine wave.
    Sine,
    /// A quarter of a circle.
    Circ,
    /// A step back before going on: `BackBy(1.7)`.
    Back,
    /// A step back of any size.
    BackBy(f32),
    /// Bounces, like a dropped ball.
    Bounce,
    /// Swings, like a spring: an amplitude of 1 and a period of 0.3, or 0.45 in `InOut`.
    Elastic,
    /// Swings of any kind.
    ElasticBy {
        /// At least 1.
        amplitude: f32,
        /// As a share of the curve's length.
        period: f32,
    },
}

impl Ease {
    /// The eased share of the way, at a `progress` from 0 to 1.
    pub fn at(self, progress: f32) -> f32 {
        if progress <= 0.0 || progress >= 1.0 {
            return progress.clamp(0.0, 1.0);
        }
        let t = f64::from(progress);
        let eased = match self {
            Self::Linear => t,
            Self::In(curve) => curve.at(t),
            Self::Out(curve) => 1.0 - curve.at(1.0 - t),
            Self::InOut(curve) if t < 0.5 => curve.for_half().at(2.0 * t) / 2.0,
            Self::InOut(curve) => 1.0 - curve.for_half().at(2.0 - 2.0 * t) / 2.0,
            Self::Blend(amount) => t + f64::from(amount.clamp(-1.0, 1.0)) * t * (1.0 - t),
            Self::Custom(curve) => curve(progress).into(),
        };
        eased as f32
    }
}

impl Curve {
    fn at(self, t: f64) -> f64 {
        match self {
            Self::Quad => t * t,
            Self::Cubic => t * t * t,
            Self::Quart => t * t * t * t,
            Self::Quint => t * t * t * t * t,
            Self::Power(power) => libm::pow(t, power.into()),
            Self::Sine => 1.0 - libm::cos(t * FRAC_PI_2),
            Self::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Self::Back => Self::BackBy(1.7).at(t),
            Self::BackBy(amount) => t * t * (t + f64::from(amount) * (t - 1.0)),
            Self::Bounce => bounce_height(1.0 - t),
            Self::Elastic => Self::ElasticBy { amplitude: 1.0, period: 0.3 }.at(t),
            Self::ElasticBy { amplitude, period } => {
                let (amplitude, before_end) = (f64::from(amplitude.max(1.0)), 1.0 - t);
                let phase = TAU * before_end / f64::from(period) + libm::asin(1.0 / amplitude);
                amplitude * libm::exp2(-10.0 * before_end) * libm::sin(phase)
            }
        }
    }

    /// The curve that looks as strong when it is squeezed into half the range.
    fn for_half(self) -> Self {
        match self {
            Self::Back => Self::BackBy(1.7).for_half(),
            Self::BackBy(amount) => Self::BackBy(amount * 1.525),
            Self::Elastic => Self::ElasticBy { amplitude: 1.0, period: 0.45 },
            other => other,
        }
    }
}

/// The height of a ball that is dropped from 1, keeps half its speed on each of three bounces, and
/// stops at a `time` of 1.
fn bounce_height(time: f64) -> f64 {
    // Measured in the time of the first fall: each arc's top, and half its width.
    let falls = time * 2.75;
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    arcs.map(|(top, half)| half * half - (falls - top) * (falls - top))
        .into_iter()
        .fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::Curve::*;
    use super::*;

    const CURVES: [Curve; 9] = [Quad, Cubic, Quart, Quint, Sine, Circ, Back, Bounce, Elastic];

    #[test]
    fn every_ease_is_exact_at_its_ends_and_has_no_jump() {
        for ease in CURVES.into_iter().flat_map(|c| [Ease::In(c), Ease::Out(c), Ease::InOut(c)]) {
            assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|t| ease.at(t)), [0.0, 0.0, 1.0, 1.0]);
            let step = |i: u16| ease.at(f32::from(i + 1) / 1e4) - ease.at(f32::from(i) / 1e4);
            assert!((0..10_000).all(|i| step(i).abs() < 0.02), "{ease:?}");
        }
    }

    #[test]
    fn values_follow_their_formulas() {
        for (ease, t, expected) in [
            (Ease::Linear, 0.3, 0.3),
            (Ease::In(Cubic), 0.5, 0.125),
            (Ease::Out(Quad), 0.5, 0.75),
            (Ease::InOut(Quart), 0.25, 0.031_25),
            (Ease::In(Power(0.5)), 0.25, 0.5),
            (Ease::Out(Sine), 1.0 / 3.0, 0.5),
            (Ease::In(Circ), 0.6, 0.2),
            (Ease::In(Back), 0.5, -0.087_5),
            (Ease::Out(Bounce), 1.0 / 2.75, 1.0),
            (Ease::Out(Bounce), 1.5 / 2.75, 0.75),
            (Ease::In(Elastic), 0.7, 0.125),
            (Ease::Blend(-1.0), 0.5, 0.25),
            (Ease::Custom(f32::sqrt), 0.09, 0.3),
        ] {
            assert!((ease.at(t) - expected).abs() < 1e-5, "{ease:?} at {t} is {}", ease.at(t));
        }
    }
}
