//! Holds the numbers that a call is given in play to their limits.

use std::ops::RangeInclusive;

use glam::Vec2;

use crate::warnings::Warnings;

/// How far out a camera, a body or a character can be. Sums and squares of this are still finite.
pub const FAR: f32 = 1e9;

/// One public call, which its warnings name.
pub struct Call<'a> {
    name: &'static str,
    warnings: &'a mut Warnings,
}

impl<'a> Call<'a> {
    pub fn new(name: &'static str, warnings: &'a mut Warnings) -> Self {
        Self { name, warnings }
    }

    /// `value` held to `range`, or `None` if it is NaN.
    pub fn number(&mut self, what: &str, value: f32, range: RangeInclusive<f32>) -> Option<f32> {
        let held = value.clamp(*range.start(), *range.end());
        if value.is_nan() {
            self.warn(what, format_args!("is not a number, and is left out"));
        } else if held != value {
            self.warn(what, format_args!("is {value:?}, and is held to {held:?}"));
        }
        (!held.is_nan()).then_some(held)
    }

    /// `value` with each axis held to `limit` either way, or `None` if one is NaN.
    pub fn vector(&mut self, what: &str, value: Vec2, limit: f32) -> Option<Vec2> {
        let [x, y] = value.to_array().map(|axis| self.number(what, axis, -limit..=limit));
        Some(Vec2::new(x?, y?))
    }

    /// Warns once for each `what`.
    pub fn warn(&mut self, what: &str, problem: std::fmt::Arguments) {
        let name = self.name;
        self.warnings.add((name, what), || format!("{name}: {what} {problem}"));
    }
}

/// Logs a warning the first time that this line is reached, for plain values that have nowhere to
/// keep [`Warnings`]. Nothing but the log can tell that it has been.
macro_rules! warn_once {
    ($($message:tt)+) => {{
        static LOGGED: std::sync::Once = std::sync::Once::new();
        LOGGED.call_once(|| log::warn!($($message)+));
    }};
}
pub(crate) use warn_once;
