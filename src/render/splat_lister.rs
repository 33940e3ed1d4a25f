//! Gathers emitters into as few splats as it can, whatever their sizes and whatever is drawn between them.

use glam::{UVec2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, uvec2};

use super::brush::Contents;
use super::grain::{Fabric, Grain, pays_off};
use super::instances::sampling;
use super::item::Kind;
use super::lister::Lister;
use super::painter::{Draw, Instances};
use super::particle_lister::{Entry, Stretch};
use super::shown::Shown;
use super::splat_plan::MOST_COVERS;
use super::studio::Studio;
use super::target::Target;
use super::textures::Sheet;
use super::{DrawMethod, Filter};
use crate::error::Result;
use crate::kernels::{QUAD_UNSNAPPED, Quad};
use crate::math::Color;

/// Entries that share one splat. They start and end with an emitter.
#[derive(Clone, Copy)]
struct Group<'a> {
    entries: &'a [Entry],
    stretch: &'a Stretch<'a>,
    /// The width of the widest look, unless all have one density by themselves.
    widest: Option<f32>,
}

fn is_cover(entry: &Entry) -> bool {
    matches!(entry, Entry::Cover(_))
}

impl<'a> Group<'a> {
    fn new(entries: &'a [Entry], stretch: &'a Stretch<'a>, target: &Target) -> Self {
        let entries = entries.split_last().filter(|it| is_cover(it.0)).map_or(entries, |it| it.1);
        let alone = Self { entries, stretch, widest: None };
        let mut densities = alone.members(target).map(|it| it.1.density);
        let is_even = densities.next().is_none_or(|first| densities.all(|it| it == first));
        let widest = alone.members(target).map(|it| it.0.emitter.look.widest()).fold(0.0, f32::max);
        Self { widest: (!is_even).then_some(widest), ..alone }
    }

    /// Each emitter, its grain here, and how many covers come before it.
    fn members(self, target: &Target) -> impl Iterator<Item = (Shown<'a>, Grain, u32)> + Clone {
        let stages = self.entries.split(is_cover).zip(0..);
        stages.flat_map(|(stage, covers)| stage.iter().map(move |it| (it, covers))).filter_map(
            move |(entry, covers)| {
                let (&Entry::Emitter(_, Some(own)), Some(shown)) =
                    (entry, self.stretch.shown(entry))
                else {
                    return None;
                };
                Some((
                    shown,
                    self.widest.map_or(own, |widest| {
                        own.shared(shown.emitter.look.widest(), widest, target)
                    }),
                    covers,
                ))
            },
        )
    }
}

impl Lister<'_> {
    /// Lists the first of `entries`, which has this `grain`, and as many more as go with it. Returns how many in all.
    pub(super) fn list_splattable(
        &mut self,
        entries: &[Entry],
        grain: Grain,
        stretch: &Stretch,
    ) -> Result<usize> {
        let target = &{ self.target };
        let is_worth_it = |entries: &[Entry]| {
            let is_asked_for = |it: &Entry| matches!(it, Entry::Emitter(drawn, _) if drawn.method == Some(DrawMethod::Splat));
            grain.fabric.is_mass()
                || entries.iter().any(is_asked_for)
                || pays_off(stretch.capacity(entries), target)
        };
        let alike = entries
            .iter()
            .take_while(|it| matches!(it, Entry::Emitter(_, it) if *it == Some(grain)))
            .count();
        let mut count = if grain.fabric.is_mass() {
            alike
        } else {
            self.count_joinable(entries, grain, stretch)
        };
        loop {
            // A few particles after a cover are cheaper as quads than the patches would be.
            let first_cover = entries[..count].iter().position(is_cover);
            count = first_cover.filter(|&at| !is_worth_it(&entries[at..count])).unwrap_or(count);
            let group = Group::new(&entries[..count], stretch, target);
            if !is_worth_it(group.entries) {
                return self.list_as_quads(group.entries, stretch).map(|()| group.entries.len());
            }
            match self.lay_out(group, grain) {
                Ok((grain, patches)) if count <= alike || self.fits(stretch, patches) => {
                    return self.list_splat(group, grain, patches).map(|()| group.entries.len());
                }
                Ok(_) => count = alike,
                Err(cover) => count = cover,
            }
        }
    }

    /// How many of `entries` could share a splat with the first.
    fn count_joinable(&mut self, entries: &[Entry], grain: Grain, stretch: &Stretch) -> usize {
        let lighting = stretch.shown(&entries[0]).map(|it| stretch.lighting_of(it));
        let (joined, mut covers) = (&mut self.easel.scratch.joined, 0);
        joined.clear();
        let can_join = |entry: &&Entry| match entry {
            // An emitter has one palette, and so can be in a splat only once.
            Entry::Emitter(_, own) => {
                own.is_some_and(|it| it.fabric == grain.fabric)
                    && stretch.shown(entry).map(|it| stretch.lighting_of(it)) == lighting
                    && stretch.shown(entry).is_some_and(|it| joined.insert(it.emitter.index))
            }
            Entry::Trail(_) | Entry::Ribbons(_) => false,
            Entry::Cover(_) => {
                covers += 1;
                covers <= MOST_COVERS
            }
        };
        entries.iter().take_while(can_join).count()
    }

    /// Plans the grid, and returns its grain and the size of its patches; or else the index of a cover that is too large.
    fn lay_out(&mut self, group: Group, first: Grain) -> Result<(Grain, UVec2), usize> {
        let (layer, target) = (self.layer, &{ self.target });
        let grain =
            group.members(target).map(|it| it.1).max_by_key(|it| it.footprint).unwrap_or(first);
        let footprints = group.members(target).fold(0, |bits, it| bits | 1 << it.1.footprint);
        self.studio.splat.begin(grain, footprints, target, group.stretch.rewind);
        for (index, entry) in group.entries.iter().enumerate() {
            let Entry::Cover(places) = entry else { continue };
            for item in places
                .clone()
                .map(|it| layer.nth(it))
                .filter(|it| !matches!(it.kind, Kind::Particles(_)))
            {
                let bounds = self.bounds_of(layer, item).ok_or(index)?;
                self.studio
                    .splat
                    .cover(bounds.grown(2.0 / target.density))
                    .then_some(())
                    .ok_or(index)?;
            }
            self.studio.splat.end_cover();
        }
        Ok((grain, self.studio.splat.place_patches()))
    }

    /// Whether the adapter has room for the planned grid.
    fn fits(&self, stretch: &Stretch, patches: UVec2) -> bool {
        let Studio { gpu, splat, .. } = &*self.studio;
        u64::from(splat.job.cell_count()) <= stretch.view.most_splat_cells(gpu)
            && patches.y <= gpu.largest_texture()
            // The GPU settles a row of cells with each row of workgroups.
            && splat.job.cell_count() / splat.job.grid.cell_stride <= u16::MAX.into()
    }

    fn list_splat(&mut self, group: Group, grain: Grain, patches: UVec2) -> Result<()> {
        let (target, &Stretch { view, state, .. }) = (&{ self.target }, group.stretch);
        // With only the background under it, the picture can be the field, which saves a pass.
        let is_field = self.easel.painter.is_empty()
            && grain.fabric == Fabric::Light
            && grain.matches(target)
            && state == self.unclipped(state.mixing);
        let ground = self
            .ground
            .as_mut()
            .filter(|_| is_field)
            .and_then(|it| Some((it.field, it.color.take()?)));
        let needs_sheet = ground.is_none() && !matches!(grain.fabric, Fabric::Liquid(..));
        let main = needs_sheet.then(|| self.splat_sheet(grain.pixels(target)));
        // It grows in steps, so that moving covers do not need a new texture in every frame.
        let height = patches.y.next_power_of_two().min(self.studio.gpu.largest_texture());
        let patches = (patches.y > 0).then(|| self.splat_sheet(uvec2(patches.x, height)));

        let lighting = group.members(target).next().map_or(0, |it| group.stretch.lighting_of(it.0));
        let Studio { gpu, textures, splat, splatter, occupied, blank, .. } = &mut *self.studio;
        splat.fill(
            view.emitter_count(),
            ground.map_or(Color::BLACK, |it| it.1),
            group.members(target),
        );
        let splatted = splatter.run(gpu, view, &splat.job);
        let parts = occupied.find(&splatted, &splat.job.grid, grain.fabric);
        if let Fabric::Liquid(liquid, dye) = grain.fabric {
            let (index, picture) = self.easel.liquids.add(
                (gpu, textures, blank),
                parts,
                (&splat.job.grid, grain.area(target)),
                (liquid, dye),
                (target, self.context.light),
            );
            splat.deliver(gpu, splatted, picture, None);
            self.easel.painter.add(Draw {
                state,
                source: None,
                contents: Contents::of(lighting),
                instances: Instances::Liquid(index),
            });
            return Ok(());
        }
        let texture = main
            .as_ref()
            .map(|it| &it.texture)
            .or(ground.map(|it| it.0))
            .expect("it has a sheet or the field");
        splat.deliver(gpu, splatted, texture, patches.as_ref().map(|it| &it.texture));

        let is_sharp = grain.matches(target) || grain.fabric == Fabric::Grains;
        let style = sampling(if is_sharp { Filter::Nearest } else { Filter::Linear }, 1.0)
            | QUAD_UNSNAPPED
            | lighting;
        let quad = |(corners, at): (Vec4, Vec2)| Quad {
            style: uvec2(style, 0),
            ..grain.quad(target, corners, at)
        };
        if let Some(main) = &main {
            let pixels = main.texture.size().as_vec2().xyxy();
            let quads = parts.iter().map(|&it| (it * pixels).round()).map(|it| quad((it, it.xy())));
            let spacing = group.members(target).last().map_or(0.0, |it| it.0.emitter.look.widest());
            let (shadows, source) = (
                quads.clone().filter_map(|it| grain.shadow(it, spacing)),
                self.easel.painter.source_of(main),
            );
            self.easel.painter.extend(state, source, Contents::of(style), shadows.chain(quads));
        }
        // A picture among the covers could splat too, so all the patches are found before any cover is listed.
        let mut due = std::mem::take(&mut self.easel.scratch.patches);
        due.clear();
        let covers = || group.entries.iter().filter(|it| is_cover(it));
        due.extend(
            (0..=covers().count() as u32)
                .flat_map(|cover| splat.patches_before(cover).map(move |it| (cover, quad(it)))),
        );
        let mut rest = due.as_slice();
        for (number, cover) in (0..).zip(covers().map(Some).chain([None])) {
            let now =
                rest.split_off(..rest.partition_point(|it| it.0 == number)).unwrap_or_default();
            if let Some(sheet) = patches.as_ref().filter(|_| !now.is_empty()) {
                let source = self.easel.painter.source_of(sheet);
                self.easel.painter.extend(
                    state,
                    source,
                    Contents::of(style),
                    now.iter().map(|it| it.1),
                );
            }
            if let Some(Entry::Cover(places)) = cover {
                self.list_cover(places.clone())?;
            }
        }
        self.easel.scratch.patches = due;
        Ok(())
    }

    /// The easel's next picture for a splat.
    pub(super) fn splat_sheet(&mut self, size: UVec2) -> Sheet {
        let (Studio { gpu, textures, .. }, easel) = (&*self.studio, &mut *self.easel);
        if easel.splat_count == easel.splats.len() {
            easel.splats.push(Sheet::new(gpu, textures, size));
        }
        easel.splat_count += 1;
        let sheet = &mut easel.splats[easel.splat_count - 1];
        sheet.resize(gpu, textures, size);
        sheet.clone()
    }
}
