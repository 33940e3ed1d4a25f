//! The scratch words that keep the highest value that they are given: those of the elbows and the rosters.
//!
//! Atomics would pass each cache line from core to core. So threads note their marks by band, and then each band
//! is marked by one thread.

use rayon::prelude::*;

use super::workers::Worker;
use crate::error::Result;
use crate::particles::cpu::zeroed;

const BANDS: usize = 16;
/// Fewer marks are not worth sharing among threads.
const FEW: usize = 4_096;

/// One thread's marks: each a word and a value.
#[derive(Default)]
pub struct Notes {
    bands: [Vec<[u32; 2]>; BANDS],
    band_bits: u32,
}

impl Notes {
    #[inline(always)]
    pub fn add(&mut self, word: u32, value: u32) {
        self.bands[(word >> self.band_bits) as usize % BANDS].push([word, value]);
    }
}

/// It is all zeros between steps.
#[derive(Default)]
pub struct Marks {
    pub words: Vec<u32>,
    band_bits: u32,
    /// How many of each thread's notes in each band have been applied.
    applied: Vec<[usize; BANDS]>,
}

impl Marks {
    pub fn begin(&mut self, workers: &mut [Worker], words: u64) -> Result<()> {
        if (self.words.len() as u64) < words {
            self.words = zeroed(words.try_into().unwrap_or(usize::MAX))?;
        }
        self.band_bits = words.div_ceil(BANDS as u64).next_power_of_two().ilog2();
        self.applied.clear();
        self.applied.resize(workers.len(), [0; BANDS]);
        for Notes { bands, band_bits } in workers.iter_mut().map(|it| &mut it.notes) {
            bands.iter_mut().for_each(Vec::clear);
            *band_bits = self.band_bits;
        }
        Ok(())
    }

    /// Takes in what has been noted since the last call.
    pub fn apply(&mut self, workers: &[Worker]) {
        let Self { words, band_bits, applied } = self;
        by_band(words, *band_bits, workers, |band, words, first| {
            for (worker, applied) in workers.iter().zip(&*applied) {
                for &[word, value] in &worker.notes.bands[band][applied[band]..] {
                    words[word as usize - first] = words[word as usize - first].max(value);
                }
            }
        });
        for (worker, applied) in workers.iter().zip(applied) {
            *applied = worker.notes.bands.each_ref().map(Vec::len);
        }
    }

    pub fn erase(&mut self, workers: &[Worker]) {
        by_band(&mut self.words, self.band_bits, workers, |band, words, first| {
            let notes = workers.iter().map(|it| &it.notes.bands[band]);
            match notes.clone().map(Vec::len).sum::<usize>() > words.len() / 16 {
                true => words.fill(0),
                false => notes.flatten().for_each(|it| words[it[0] as usize - first] = 0),
            }
        });
    }
}

/// Gives `work` the number, the words and the first word of each band.
fn by_band(
    words: &mut [u32],
    bits: u32,
    workers: &[Worker],
    work: impl Fn(usize, &mut [u32], usize) + Sync,
) {
    let notes: usize = workers.iter().flat_map(|it| &it.notes.bands).map(Vec::len).sum();
    let bands = words.par_chunks_mut(1 << bits).take(BANDS).enumerate();
    bands
        .with_min_len(if notes < FEW { BANDS } else { 1 })
        .for_each(|(band, words)| work(band, words, band << bits));
}
