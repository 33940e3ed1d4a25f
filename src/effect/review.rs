//! Finds what is wrong with a value, and mends it if it can be mended.

use std::fmt::{self, Display};

use crate::limits::WORLD;
use crate::math::Vec2;

/// What is wrong with an [`Effect`](super::Effect).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The keys and indices that lead to it, with dots between them.
    pub key: String,
    /// What it should be.
    pub cause: String,
}

impl Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.key, self.cause)
    }
}

/// One pass over a value, which holds each of its numbers to its range.
///
/// In a definition, any flaw is an error. In play, the mended value is used, unless it is beyond mending.
#[derive(Default)]
pub(crate) struct Review {
    /// The first that cannot be mended, or else the first.
    pub flaw: Option<Flaw>,
    pub is_beyond_mending: bool,
}

impl Review {
    /// The first flaw that `review` finds.
    pub fn strictly(review: impl FnOnce(&mut Self)) -> Result<(), Flaw> {
        let mut it = Self::default();
        review(&mut it);
        it.flaw.map_or(Ok(()), Err)
    }

    /// `value` as `review` mends it, or `None` if it cannot, and what was wrong with it.
    pub fn mend<T>(
        mut value: T,
        review: impl FnOnce(&mut Self, &mut T),
    ) -> (Option<T>, Option<Flaw>) {
        let mut it = Self::default();
        review(&mut it, &mut value);
        ((!it.is_beyond_mending).then_some(value), it.flaw)
    }

    /// Notes a flaw that the caller has mended.
    pub fn mended(&mut self, key: &str, cause: impl Display) {
        self.flaw.get_or_insert_with(|| Flaw { key: key.to_owned(), cause: cause.to_string() });
    }

    /// A rule that nothing can be done about.
    pub fn rule(&mut self, key: &str, holds: bool, cause: impl Display) {
        if !holds && !std::mem::replace(&mut self.is_beyond_mending, true) {
            self.flaw = None;
            self.mended(key, cause);
        }
    }

    /// Puts `key` in front of the key of whatever `review` finds.
    pub fn inside(&mut self, key: impl Display, review: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        review(&mut inner);
        if let Some(Flaw { key: own, cause }) = inner.flaw {
            let key = format!("{key}.{own}");
            self.rule(&key, !inner.is_beyond_mending, &cause);
            self.mended(&key, cause);
        }
    }

    /// Reviews a copy of each item.
    pub fn each<T: Clone>(&mut self, key: &str, items: &[T], review: impl Fn(&mut Self, &mut T)) {
        for (index, item) in items.iter().enumerate() {
            self.inside(format_args!("{key}.{index}"), |it| review(it, &mut item.clone()));
        }
    }

    pub fn number(&mut self, key: &str, value: &mut f32, least: f32, most: f32) {
        if !(least..=most).contains(value) {
            let cause = format!("it is {value}, but must be from {least} to {most}");
            self.rule(key, !value.is_nan(), &cause);
            self.mended(key, cause);
            *value = value.max(least).min(most);
        }
    }

    /// For numbers that are only checked.
    pub fn numbers(
        &mut self,
        key: &str,
        all: impl IntoIterator<Item = f32>,
        least: f32,
        most: f32,
    ) {
        all.into_iter().for_each(|mut value| self.number(key, &mut value, least, most));
    }

    pub fn either_way(&mut self, key: &str, value: &mut f32, most: f32) {
        self.number(key, value, -most, most);
    }

    /// One that is too long on either axis keeps its direction.
    pub fn vector(&mut self, key: &str, value: &mut Vec2, most: f32) {
        let longest = value.abs().max_element();
        let shortened = *value * (most / longest);
        value.as_mut().iter_mut().for_each(|it| self.either_way(key, it, most));
        if longest > most && longest.is_finite() {
            *value = shortened.clamp(Vec2::splat(-most), Vec2::splat(most));
        }
    }

    /// A point that is held to the edge of the world.
    pub fn point(&mut self, key: &str, at: &mut Vec2) {
        at.as_mut().iter_mut().for_each(|it| self.either_way(key, it, WORLD));
    }

    /// Where something is that would mean nothing at the edge of the world.
    pub fn place(&mut self, key: &str, at: Vec2) {
        for value in at.to_array() {
            let cause = format_args!("it is {value}, but must be from -{WORLD} to {WORLD}");
            self.rule(key, value.abs() <= WORLD, cause);
        }
    }

    /// A file has it in degrees.
    pub fn angle(&mut self, key: &str, value: &mut f32, most: f32) {
        if !(-most..=most).contains(value) {
            let limit = most.to_degrees().floor();
            self.either_way(key, &mut value.to_degrees(), limit);
            *value = value.clamp(-most, most);
        }
    }

    pub fn finite(&mut self, key: &str, values: impl IntoIterator<Item = f32>) {
        for it in values {
            self.rule(key, it.is_finite(), format_args!("it is {it}, but must be a number"));
        }
    }

    pub fn in_order(&mut self, key: &str, pair: &mut [f32; 2]) {
        const CAUSE: &str = "it must be two numbers, the smaller first";
        self.rule(key, !pair.iter().any(|it| it.is_nan()), CAUSE);
        if pair[0] > pair[1] {
            self.mended(key, CAUSE);
            pair.reverse();
        }
    }

    pub fn count(&mut self, key: &str, count: usize, most: u32) {
        let cause = format_args!("that makes {count}, and the limit is {most}");
        self.rule(key, count <= most as usize, cause);
    }
}
