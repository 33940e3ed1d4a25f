//! Decides where each emitter's slots are: in pages, each of which will be one buffer.
//!
//! An emitter is cut into parts of one full page each, and a last, smaller part. Small ones share pages.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::kernels::{GROUP_SLOTS, LANES};
use crate::particles::tables::{BYTES_PER_PARTICLE, Tables};

/// A new page has room for as many slots as there are already, within these bounds, so that many small
/// emitters need few pages.
const SHARED_PAGE: Range<u32> = 1 << 17..1 << 22;

/// A run of one emitter's slots in one page.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub page: usize,
    pub first_slot: u32,
    pub first_id: u32,
    pub slots: u32,
    /// Its extra slots follow it in `extra_slots` runs, each this far from the last.
    pub stride: u32,
    pub extra_slots: u32,
}

impl Part {
    /// Those of `ids` that it has, if any.
    pub fn narrowed(self, ids: &Range<u32>) -> Option<Self> {
        let (first_id, end) =
            (ids.start.max(self.first_id), ids.end.min(self.first_id + self.slots));
        let first_slot = self.first_slot + (first_id - self.first_id);
        (first_id < end).then(|| Self { first_slot, first_id, slots: end - first_id, ..self })
    }

    /// Its offset and size in the page's buffer.
    pub fn bytes(self) -> (u64, u64) {
        (bytes_for(self.first_slot), bytes_for(self.slots))
    }

    fn ids(self) -> Range<u32> {
        self.first_id..self.first_id + self.slots
    }

    /// Its own slots for 0, and then each run of its extra ones.
    pub fn column(self, index: u32) -> Self {
        Self { first_slot: self.first_slot + index * self.stride, ..self }
    }

    /// A whole part, together with its extra slots.
    pub fn with_extras(self) -> Self {
        Self { slots: self.slots * (1 + self.extra_slots), ..self }
    }
}

/// What has to be done to the pages' buffers.
#[derive(Default)]
pub struct Changes {
    pub added: Vec<Part>,
    /// From where to where.
    pub moved: Vec<(Part, Part)>,
}

pub fn bytes_for(slots: u32) -> u64 {
    u64::from(slots) * BYTES_PER_PARTICLE
}

#[derive(Default)]
struct Page {
    /// 0 if the page is not in use.
    slots: u32,
    /// The end of each run of free slots, by its first.
    gaps: BTreeMap<u32, u32>,
    /// The length and the first of each.
    by_length: BTreeSet<(u32, u32)>,
}

impl Page {
    fn new(slots: u32) -> Self {
        let mut page = Self { slots, ..Self::default() };
        page.add_gap(0..slots);
        page
    }

    /// Takes the start of the tightest gap that has room.
    fn take(&mut self, slots: u32) -> Option<u32> {
        let &(_, first) = self.by_length.range((slots, 0)..).next()?;
        let end = self.remove_gap(first)?;
        self.add_gap(first + slots..end);
        Some(first)
    }

    /// Frees a part's slots, and joins them to the gaps on either side.
    fn free(&mut self, part: &Part) {
        let (first, end) = (part.first_slot, part.first_slot + part.slots);
        let before = self.gaps.range(..first).next_back().filter(|gap| *gap.1 == first);
        let first = before.map_or(first, |gap| *gap.0);
        self.remove_gap(first);
        let end = self.remove_gap(end).unwrap_or(end);
        self.add_gap(first..end);
        if end - first == self.slots {
            *self = Self::default();
        }
    }

    fn add_gap(&mut self, gap: Range<u32>) {
        if !gap.is_empty() {
            self.gaps.insert(gap.start, gap.end);
            self.by_length.insert((gap.end - gap.start, gap.start));
        }
    }

    /// Returns its end.
    fn remove_gap(&mut self, first: u32) -> Option<u32> {
        self.gaps.remove(&first).inspect(|end| _ = self.by_length.remove(&(end - first, first)))
    }
}

pub struct Layout {
    largest_page: u32,
    pages: Vec<Page>,
    /// By serial. An emitter's parts are in the order of both their ids and their pages.
    emitters: BTreeMap<u64, Vec<Part>>,
}

impl Layout {
    /// For a device that can bind so many bytes.
    pub fn new(largest_binding: u64) -> Self {
        // Some drivers keep offsets in signed words.
        let slots = (largest_binding.min(i32::MAX as u64) / BYTES_PER_PARTICLE) as u32;
        Self {
            largest_page: (slots / GROUP_SLOTS).max(1) * GROUP_SLOTS,
            pages: Vec::new(),
            emitters: BTreeMap::new(),
        }
    }

    /// The slots of each page.
    pub fn page_sizes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.pages.iter().map(|page| page.slots)
    }

    pub fn parts_of(&self, serial: u64) -> &[Part] {
        self.emitters.get(&serial).map_or(&[], Vec::as_slice)
    }

    /// Frees the room of emitters that have gone, and finds room for those that are new or need more.
    pub fn arrange(&mut self, tables: &Tables) -> Changes {
        let mut changes = Changes::default();
        if !self.emitters.keys().eq(&tables.serials) {
            for (_, parts) in
                self.emitters.extract_if(.., |&serial, _| tables.index_of(serial).is_none())
            {
                parts.iter().for_each(|part| self.pages[part.page].free(&part.with_extras()));
            }
        }
        let has_room = |parts: &Vec<Part>, slots| parts.iter().all(|it| it.extra_slots == slots);
        let mut known = self.emitters.values();
        let wanting = tables.serials.iter().zip(&tables.emitters);
        let wanting = wanting
            .filter(|(_, it)| known.next().is_none_or(|parts| !has_room(parts, it.extra_slots)));
        let mut outgrown = Vec::new();
        for (&serial, emitter) in Vec::from_iter(wanting) {
            let parts = self.place(emitter.capacity, emitter.extra_slots);
            for old in self.emitters.insert(serial, parts.clone()).unwrap_or_default() {
                let shared = |new: &Part| old.narrowed(&new.ids()).zip(new.narrowed(&old.ids()));
                changes.moved.extend(parts.iter().filter_map(shared));
                outgrown.push(old);
            }
            changes.added.extend(parts);
        }
        // Only now, so that nothing is placed over what has yet to be copied.
        outgrown.iter().for_each(|part| self.pages[part.page].free(&part.with_extras()));
        changes
    }

    fn place(&mut self, capacity: u32, extra_slots: u32) -> Vec<Part> {
        let most = (self.largest_page / GROUP_SLOTS / (1 + extra_slots)).max(1) * GROUP_SLOTS;
        let mut parts: Vec<Part> = Vec::new();
        for first_id in (0..capacity).step_by(most as usize) {
            let slots = (capacity - first_id).min(most).next_multiple_of(LANES);
            let room = slots * (1 + extra_slots);
            let first_page = parts.last().map_or(0, |part| part.page + 1);
            let (page, first_slot) = loop {
                let mut pages = self.pages.iter_mut().enumerate().skip(first_page);
                match pages.find_map(|(index, page)| Some((index, page.take(room)?))) {
                    Some(place) => break place,
                    None => self.add_page(first_page, room),
                }
            };
            let stride = if extra_slots > 0 { slots } else { 0 };
            parts.push(Part { page, first_slot, first_id, slots, stride, extra_slots });
        }
        parts
    }

    fn add_page(&mut self, first_page: usize, least_slots: u32) {
        let roomy = self
            .page_sizes()
            .fold(0, u32::saturating_add)
            .clamp(SHARED_PAGE.start, SHARED_PAGE.end);
        let slots = if least_slots >= SHARED_PAGE.start {
            least_slots
        } else {
            roomy.min(self.largest_page).max(least_slots)
        };
        let index = (first_page..self.pages.len())
            .find(|&it| self.pages[it].slots == 0)
            .unwrap_or(self.pages.len());
        self.pages.resize_with(self.pages.len().max(index + 1), Page::default);
        self.pages[index] = Page::new(slots);
    }
}
