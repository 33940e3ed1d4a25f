//! The cells of tile grids, fields and routes, and the pixels of sources. They are kept from tick to tick, and emitters share them.

use crate::limits;

/// The digest of words that are reserved.
const RESERVED: u64 = u64::MAX;

/// One grid's part of the words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stored {
    digest: u64,
    pub first: usize,
    pub end: usize,
}

#[derive(Debug, Default)]
pub struct GridCells {
    pub words: Vec<u32>,
    /// In the order that they were first asked for in a tick.
    stored: Vec<Stored>,
    /// How many of those this tick has asked for.
    used: usize,
}

impl GridCells {
    pub fn begin_tick(&mut self) {
        self.used = 0;
    }

    pub fn in_use(&self) -> &[Stored] {
        &self.stored[..self.used]
    }

    /// The first word of the grid with this `digest` and these `words`, unless there is no room for it.
    pub fn find_or_add(&mut self, digest: u64, words: &[u32]) -> Option<u32> {
        let is_same = |it: &&Stored| (it.digest, it.end - it.first) == (digest, words.len());
        if let Some(known) = self.in_use().iter().find(is_same) {
            return Some(known.first as u32);
        }
        let (first, is_new) = self.add(digest, words.len())?;
        if is_new {
            self.words[first..][..words.len()].copy_from_slice(words);
        }
        Some(first as u32)
    }

    /// The same for words that the executor fills in itself.
    pub fn reserve(&mut self, words: u32) -> Option<u32> {
        self.add(RESERVED, words as usize).map(|(first, _)| first as u32)
    }

    /// Returns its first word, and whether the last tick had anything else there.
    fn add(&mut self, digest: u64, words: usize) -> Option<(usize, bool)> {
        let first = self.in_use().last().map_or(0, |it| it.end);
        let wanted = Stored { digest, first, end: first + words };
        if wanted.end > limits::GRID_CELLS as usize / 16 {
            return None;
        }
        let is_new = self.stored.get(self.used) != Some(&wanted);
        if self.stored.get(self.used).is_none_or(|it| it.end != wanted.end) {
            self.stored.truncate(self.used);
            self.stored.push(wanted);
            self.words.resize(wanted.end, 0);
        }
        self.stored[self.used] = wanted;
        self.used += 1;
        Some((first, is_new))
    }
}
