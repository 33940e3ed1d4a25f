//! Draws the particles of some emitters together, from the top of the view down.

use super::brush::Contents;
use super::painter::{Draw, Instances, Painter, Source, State};
use super::shown::Shown;
use super::swatches::{Sampled, push_swatches};
use super::target::Target;
use crate::error::Result;
use crate::gpu::Gpu;
use crate::kernels::{BANDS, OrderUniform, Palette, Quad, Swatch, band_of};
use crate::particles::{ParticleView, Slots, Sorter};
use crate::picture::Sprite;

/// A sprite whose middle is this many of its widths outside the field cannot reach it.
const TALLEST: f32 = 8.0;

#[derive(Default)]
pub struct SortedQuads {
    palettes: Vec<Palette>,
    swatches: Vec<Swatch>,
    order: OrderUniform,
    contents: Contents,
    /// For particles in main memory: their quads, and each one's band and place there.
    quads: Vec<Quad>,
    keys: Vec<u64>,
    /// For those on the GPU: one for each list of a frame.
    sorters: Vec<Sorter>,
    lists: usize,
}

impl SortedQuads {
    pub fn begin_frame(&mut self) {
        self.sorters.truncate(std::mem::take(&mut self.lists));
    }

    /// Sets out the palettes and the bands of a list.
    pub fn plan<'a>(
        &mut self,
        view: ParticleView,
        rows: impl Iterator<Item = (Shown<'a>, Sampled)>,
        square: &Sprite,
        target: &Target,
        rewind: i32,
    ) {
        self.palettes.clear();
        self.palettes.resize(view.emitter_count(), Palette::default());
        self.swatches.clear();
        let (mut slots, mut widest) = (0, 0.0f32);
        self.contents = Contents::default();
        for (shown, sampled) in rows {
            self.contents = self.contents.and(Contents::of(sampled.style));
            let first = push_swatches(&mut self.swatches, shown, sampled, square);
            self.palettes[shown.emitter.index] =
                Palette { first_slot: slots, ..shown.palette(first) };
            (slots, widest) =
                (slots + shown.emitter.row.capacity, widest.max(shown.emitter.look.widest()));
        }
        let field = target.area.grown(TALLEST * widest + 1.0);
        let (density, pixel) = (BANDS as f32 / field.size().y, 1.0 / target.density);
        self.order =
            OrderUniform { top: field.min.y, density, rewind, pixel, slots, ..Default::default() };
    }

    /// Adds the draw for the list that has been planned.
    pub fn draw<'a>(
        &mut self,
        gpu: &Gpu,
        view: ParticleView,
        rows: impl Iterator<Item = Shown<'a>>,
        (state, source): (State, Source),
        painter: &mut Painter,
    ) -> Result<()> {
        let Self { palettes, swatches, order, contents, quads, keys, sorters, lists } = self;
        let sorter = move || {
            let sorters = sorters;
            *lists += 1;
            sorters.resize_with(sorters.len().max(*lists), || Sorter::new(gpu));
            &mut sorters[*lists - 1]
        };
        if let Some(sorted) = view.sort(sorter, *order, palettes, swatches) {
            let instances = Instances::Sorted(sorted?.clone(), order.slots);
            painter.add(Draw { state, source: Some(source), contents: *contents, instances });
            return Ok(());
        }
        quads.clear();
        keys.clear();
        for shown in rows {
            let Slots::InMemory(particles) = view.slots(shown.emitter.index) else { continue };
            let palette = &palettes[shown.emitter.index];
            for particle in particles {
                let band = band_of(order, shown.emitter.row, palette, &particle.0);
                if (1..BANDS - 1).contains(&band) {
                    keys.push(u64::from(band) << 32 | quads.len() as u64);
                    quads.push(shown.quad(palette, particle, order.rewind, order.pixel, swatches));
                }
            }
        }
        keys.sort_unstable();
        painter.extend(state, source, *contents, keys.iter().map(|&it| quads[it as u32 as usize]));
        Ok(())
    }
}
