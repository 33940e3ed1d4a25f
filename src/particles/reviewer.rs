//! Lets play go on past odd values, with a warning that names the emitter and the call.

use std::fmt::{self, Display};

use crate::effect::Review;
use crate::warnings::Warnings;

/// An emitter, as messages speak of it.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: &'a str,
    /// How many emitters the scene had added before it.
    pub number: u64,
    /// An effect that is played again and again gets its warnings once.
    pub is_in_effect: bool,
}

impl Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name {
            "" => write!(f, "unnamed emitter {}", self.number + 1),
            name => write!(f, "{name:?}"),
        }
    }
}

pub struct Reviewer<'a> {
    pub warnings: &'a mut Warnings,
    /// With none, the calls are not to one emitter.
    pub label: Option<Label<'a>>,
}

impl Reviewer<'_> {
    /// `value` as `review` mends it, or `None` if it is to be left out.
    pub fn admit<T>(
        &mut self,
        call: &str,
        value: T,
        review: impl FnOnce(&mut Review, &mut T),
    ) -> Option<T> {
        let (mended, flaw) = Review::mend(value, review);
        if let Some(flaw) = flaw {
            let outcome = if mended.is_some() { "held to that" } else { "left out" };
            self.warn(call, &flaw.key, format_args!("{flaw}; it was {outcome}"));
        }
        mended
    }

    /// Says that there is more of `what` than the limit of `most`.
    pub fn too_many(&mut self, call: &str, what: &str, most: u32) {
        self.warn(call, what, format_args!("the limit is {most} {what}; the rest were left out"));
    }

    /// Warns once for each emitter, call and `topic`.
    pub fn warn(&mut self, call: &str, topic: &str, message: impl Display) {
        let label = self.label;
        let is_alone = |it: &Label| it.name.is_empty() && !it.is_in_effect;
        let who = label.map(|it| (it.name, is_alone(&it).then_some(it.number)));
        self.warnings.add((who, call, topic), || match label {
            Some(label) => format!("in `{call}` for {label}, {message}"),
            None => format!("in `{call}`, {message}"),
        });
    }
}
