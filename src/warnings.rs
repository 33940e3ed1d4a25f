//! What a game is told about odd values that arose in play, and were held to a limit or left out.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};

use crate::error::{Error, Result};
use crate::math::StateHasher;

/// Past this many, a game that keeps finding new ways to go wrong is told no more.
const MOST: usize = 256;

/// Logs each warning once, however often its cause comes back.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    topics: BTreeSet<u64>,
    messages: Vec<String>,
}

impl Warnings {
    /// Logs `message`, unless there has been one on this `topic`.
    pub fn add(&mut self, topic: impl Hash, message: impl FnOnce() -> String) {
        let topic = StateHasher::default().add(topic).finish();
        if self.messages.len() < MOST && self.topics.insert(topic) {
            let message = message();
            log::warn!("{message}");
            self.messages.push(message);
        }
    }

    /// Takes in those of `other`, which have been logged already.
    pub fn absorb(&mut self, other: &Self) {
        for message in &other.messages {
            if self.messages.len() < MOST && !self.messages.contains(message) {
                self.messages.push(message.clone());
            }
        }
    }

    /// Oldest first.
    pub fn all(&self) -> &[String] {
        &self.messages
    }

    /// Fails with the first, for a test that wants none.
    pub fn forbid(&self) -> Result<()> {
        self.messages.first().map_or(Ok(()), |first| Err(Error::Warning(first.clone())))
    }
}
