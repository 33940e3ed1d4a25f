use std::fmt;
use std::hash::Hasher;

use crate::math::StateHasher;

/// A table for the executors, with the hash that tells them whether they have it already.
#[derive(Default)]
pub(crate) struct Words {
    pub all: Vec<u32>,
    pub digest: u64,
}

impl FromIterator<u32> for Words {
    fn from_iter<I: IntoIterator<Item = u32>>(words: I) -> Self {
        let (all, mut hasher) = (Vec::from_iter(words), StateHasher::default());
        all.iter().for_each(|&word| hasher.write_u32(word));
        Self { all, digest: hasher.finish() }
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} words", self.all.len())
    }
}
