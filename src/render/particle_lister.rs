//! Turns a layer's emitters into draw calls.

use std::ops::Range;

use super::DrawMethod;
use super::brush::Mixing;
use super::grain::{Fabric, Grain};
use super::instances::sampling;
use super::item::{Kind, Subject};
use super::lister::Lister;
use super::painter::{Source, State};
use super::shown::{Drawn, Shown};
use super::swatches::Sampled;
use crate::effect::{Blend, Finish};
use crate::error::Result;
use crate::kernels::QUAD_SHRUNK;
use crate::math::fixed::to_fixed;
use crate::particles::{EmitterView, ParticleView};

/// A step in a stretch of a layer that starts and ends with particles.
#[derive(Clone)]
pub enum Entry {
    /// With its grain, if it can be splatted.
    Emitter(Drawn, Option<Grain>),
    /// What an emitter's particles leave behind them.
    Trail(Drawn),
    Ribbons(Drawn),
    /// The places of the other items between two emitters.
    Cover(Range<usize>),
}

/// What the emitters of a stretch share.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub scene: usize,
    pub view: ParticleView<'a>,
    /// How much of the last tick has yet to be shown.
    pub rewind: f32,
    pub state: State,
    /// `QUAD_LIT`, unless they are kept out of the light.
    lighting: u32,
}

impl<'a> Stretch<'a> {
    pub fn shown(&self, entry: &Entry) -> Option<Shown<'a>> {
        let Entry::Emitter(drawn, _) = entry else { return None };
        Shown::new(self.view, drawn, self.rewind)
    }

    /// `QUAD_LIT` if an emitter is lit. One that gives light is not, unless it is a liquid, which sees to that itself.
    pub fn lighting_of(&self, Shown { emitter: EmitterView { look, .. }, .. }: Shown) -> u32 {
        let is_lit = look.blend == Blend::Alpha
            && (look.light == 0.0 || matches!(look.finish, Some(Finish::Liquid(_))));
        if is_lit { self.lighting } else { 0 }
    }

    pub fn capacity(&self, entries: &[Entry]) -> u64 {
        entries
            .iter()
            .filter_map(|it| self.shown(it))
            .map(|it| u64::from(it.emitter.row.capacity))
            .sum()
    }
}

impl Lister<'_> {
    /// Lists the particles at `first`, and all up to the last that have the same scene and clip. It counts them
    /// off those that are `left` in the layer, and returns the next place.
    pub(super) fn list_particles(&mut self, first: usize, left: &mut usize) -> Result<usize> {
        let (layer, leader) = (self.layer, self.layer.nth(first));
        let scene = self.scene_of(leader);
        let (Some(state), Some(&view)) = (self.state_of(leader), self.context.views.get(scene))
        else {
            *left -= 1;
            return Ok(first + 1);
        };
        let stretch = Stretch {
            scene,
            view,
            rewind: 1.0 - self.context.progress[scene],
            lighting: self.lighting_of(leader),
            state,
        };
        let (mut entries, mut end) = (std::mem::take(&mut self.easel.scratch.entries), first);
        entries.clear();
        let most_cells = view.most_splat_cells(&self.studio.gpu);
        for place in first..layer.items.len() {
            let item = layer.nth(place);
            let Kind::Particles(index) = item.kind else { continue };
            if (self.scene_of(item), item.pen.clip, self.lighting_of(item))
                != (scene, leader.pen.clip, stretch.lighting)
            {
                break;
            }
            match entries.last_mut() {
                _ if end == place => {}
                // The particles within it have nothing to show.
                Some(Entry::Cover(places)) => places.end = place,
                _ => entries.push(Entry::Cover(end..place)),
            }
            let (subject, method) = layer.particles[index as usize];
            let mut add = |emitter| {
                let drawn = Drawn { emitter, method, shift: item.quad.center };
                let Some(shown) = Shown::new(view, &drawn, stretch.rewind) else { return };
                let grain = Grain::of(shown, &self.target, most_cells)
                    .filter(|_| method != Some(DrawMethod::Quads));
                let (look, is_light) =
                    (shown.emitter.look, grain.is_some_and(|it| it.fabric == Fabric::Light));
                let has_trail = look.trail_span().is_some();
                entries.extend(has_trail.then_some(Entry::Trail(drawn)));
                entries.extend(look.ribbon.is_some().then_some(Entry::Ribbons(drawn)));
                // A trail has the particles in it, as light.
                entries.extend((!has_trail || !is_light).then_some(Entry::Emitter(drawn, grain)));
            };
            match subject {
                Subject::Emitter(emitter) => add(emitter),
                Subject::Effects(one) => view.emitters_playing(one).for_each(add),
            }
            (end, *left) = (place + 1, *left - 1);
            if *left == 0 {
                break;
            }
        }
        let mut rest = entries.as_slice();
        while let Some(entry) = rest.first() {
            let count = match entry {
                Entry::Emitter(_, Some(grain)) => self.list_splattable(rest, *grain, &stretch)?,
                _ => {
                    let count = rest
                        .iter()
                        .take_while(|it| !matches!(it, Entry::Emitter(_, Some(_))))
                        .count();
                    self.list_as_quads(&rest[..count], &stretch).map(|()| count)?
                }
            };
            rest = &rest[count..];
        }
        self.easel.scratch.entries = entries;
        Ok(end)
    }

    pub(super) fn list_cover(&mut self, places: Range<usize>) -> Result<()> {
        let layer = self.layer;
        places
            .map(|it| layer.nth(it))
            .filter(|it| !matches!(it.kind, Kind::Particles(_)))
            .try_for_each(|it| self.list(it))
    }

    pub(super) fn list_as_quads(&mut self, mut entries: &[Entry], stretch: &Stretch) -> Result<()> {
        let mut before = None;
        while let Some(entry) = entries.split_off_first() {
            match entry {
                Entry::Cover(places) => self.list_cover(places.clone())?,
                Entry::Trail(drawn) => self.list_trail(drawn, stretch)?,
                Entry::Ribbons(drawn) => self.list_ribbons(drawn, stretch)?,
                Entry::Emitter(..) => {}
            }
            let Some(shown) = stretch.shown(entry) else { continue };
            let (sampled, state) = (
                self.sample(shown, stretch)?,
                State { mixing: shown.emitter.look.blend.into(), ..stretch.state },
            );
            if shown.emitter.look.sorts_by_y
                && let Some(count) = self.list_sorted((shown, sampled), entries, stretch, state)?
            {
                entries = &entries[count..];
                continue;
            }
            let (quads, painter) =
                (&mut self.easel.particle_quads[stretch.scene], &mut self.easel.painter);
            quads.add(
                stretch.view,
                (shown, before.replace(shown)),
                (sampled, &self.studio.square),
                state,
                painter,
            );
        }
        Ok(())
    }

    /// Sorts one emitter together with as many of the `next` as can be, and returns how many that is. It
    /// does nothing if the first alone is too large.
    fn list_sorted(
        &mut self,
        first: (Shown, Sampled),
        next: &[Entry],
        stretch: &Stretch,
        state: State,
    ) -> Result<Option<usize>> {
        let mut room = stretch.view.most_sorted(&self.studio.gpu);
        let mut count = 0;
        for shown in std::iter::once(first.0).chain(next.iter().map_while(|it| stretch.shown(it))) {
            let (look, capacity) = (shown.emitter.look, u64::from(shown.emitter.row.capacity));
            if !look.sorts_by_y
                || Mixing::from(look.blend) != state.mixing
                || capacity > room
                || self.sample(shown, stretch)?.page != first.1.page
            {
                break;
            }
            (room, count) = (room - capacity, count + 1);
        }
        let Some(more) = usize::checked_sub(count, 1) else { return Ok(None) };
        let rows = || {
            std::iter::once(first.0).chain(next[..more].iter().filter_map(|it| stretch.shown(it)))
        };
        let (mut sorted, square) = (
            std::mem::take(&mut self.easel.particle_quads[stretch.scene].sorted),
            self.studio.square.clone(),
        );
        let target = self.target;
        sorted.plan(
            stretch.view,
            rows().filter_map(|it| Some((it, self.sample(it, stretch).ok()?))),
            &square,
            &target,
            to_fixed(stretch.rewind),
        );
        sorted.draw(
            &self.studio.gpu,
            stretch.view,
            rows(),
            (state, Source::Page(first.1.page)),
            &mut self.easel.painter,
        )?;
        self.easel.particle_quads[stretch.scene].sorted = sorted;
        Ok(Some(more))
    }

    /// Puts an emitter's sheet in a page, with mipmaps if even its largest particles shrink it.
    fn sample(&mut self, shown: Shown, stretch: &Stretch) -> Result<Sampled> {
        let (look, studio) = (shown.emitter.look, &mut *self.studio);
        let shrink = look
            .sprites
            .first()
            .map_or(1.0, |it| it.size().x as f32 / (look.widest() * self.target.density));
        let (sheet, style) = (
            &look.sprites.first().unwrap_or(&studio.square).image,
            sampling(self.target.filter, shrink),
        );
        let block =
            studio.images.place(&mut studio.pages, sheet, false, style & QUAD_SHRUNK != 0)?;
        Ok(Sampled {
            page: block.page,
            corner: block.corner.as_vec2(),
            style: style | stretch.lighting_of(shown),
        })
    }
}
