//! Counts contacts and deaths.

use glam::IVec2;

use crate::kernels::{CENTROID_SHIFT, HitRow, Host, Sums, Tally, add_sums, shrink2, widened};

/// One shard's tallies. Hits are noted by id alone, and filled in once their particles have settled.
pub struct Recorder<'a>(pub &'a mut [Tally]);

impl Host for Recorder<'_> {
    #[inline(always)]
    fn record(&mut self, tally: u32, id: u32, position: IVec2, inside: bool, entered: bool) {
        let (tally, coarse) = (&mut self.0[tally as usize], shrink2(position, CENTROID_SHIFT));
        if let Some(hit) = tally.hits.get_mut(tally.sums.entered as usize).filter(|_| entered) {
            hit.id = id;
        }
        let (x, y, inside, entered) =
            (widened(coarse.x), widened(coarse.y), inside.into(), entered.into());
        tally.sums = add_sums(
            &tally.sums,
            &Sums { x, y, touched: 1, inside, entered, ..Default::default() },
        );
    }
}

pub fn hits_of(tally: &mut Tally) -> impl Iterator<Item = &mut HitRow> {
    tally.hits.iter_mut().take(tally.sums.entered as usize)
}

/// Adds the tally of a shard with higher ids.
pub fn merge(total: &mut Tally, later: &Tally) {
    if later.sums.touched > 0 {
        let free = total.hits.iter_mut().skip(total.sums.entered as usize);
        free.zip(&later.hits[..])
            .take(later.sums.entered as usize)
            .for_each(|(place, hit)| *place = *hit);
        total.sums = add_sums(&total.sums, &later.sums);
    }
}
