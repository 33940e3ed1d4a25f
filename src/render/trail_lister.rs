//! Turns an emitter's fading trail into a draw call, or into the field itself.

use glam::{UVec2, Vec2, Vec4, uvec2};

use super::Filter;
use super::brush::{Contents, Mixing};
use super::grain::Grain;
use super::instances::sampling;
use super::lister::Lister;
use super::painter::State;
use super::particle_lister::Stretch;
use super::shown::{Drawn, Shown};
use super::splat_plan::levels_of;
use super::studio::Studio;
use super::trails::{Exposure, Plate};
use crate::error::Result;
use crate::kernels::{QUAD_UNSNAPPED, Quad};
use crate::math::Color;

impl Lister<'_> {
    /// Splats the particles as light, with what is left of their earlier frames.
    pub(super) fn list_trail(&mut self, drawn: &Drawn, stretch: &Stretch) -> Result<()> {
        let (view, state) = (stretch.view, State { mixing: Mixing::Over, ..stretch.state });
        let (most_cells, largest) =
            (view.most_splat_cells(&self.studio.gpu), self.studio.gpu.largest_texture());
        let Some(shown) = Shown::new(view, drawn, stretch.rewind) else { return Ok(()) };
        let look = shown.emitter.look;
        let Some((seconds, grain)) =
            look.trail_span().zip(Grain::of_trail(look, &self.target, most_cells))
        else {
            return Ok(());
        };
        let fits = &|pixels: UVec2| {
            pixels.max_element() < largest
                && u64::from(pixels.x + 8) * u64::from(pixels.y + 8) <= most_cells
        };
        let mut trails = std::mem::take(&mut self.easel.trails);
        let trail = trails.of(view, drawn.emitter);
        let Plate { grain, target, is_aligned, mut uniform } = trail.advance(&Exposure {
            target: &self.target,
            grain,
            fits,
            view,
            row: shown.emitter.row,
            shift: drawn.shift,
            now: shown.emitter.seconds,
            seconds,
        });

        // With only the background under it, the picture can be the field, which saves a pass.
        let is_field =
            is_aligned && self.easel.painter.is_empty() && state == self.unclipped(state.mixing);
        let ground = self.ground.as_mut().filter(|_| is_field);
        let ground = ground.and_then(|it| Some((it.field, it.color.take()?)));
        let pixels = grain.pixels(&target).min(UVec2::splat(largest));
        let sheet = ground.is_none().then(|| self.splat_sheet(pixels));
        let texture = sheet.as_ref().map(|it| &it.texture).or(ground.map(|it| it.0));
        uniform.emitter = shown.emitter.index as u32;
        uniform.base = levels_of(ground.map_or(Color::BLACK, |it| it.1));

        let Studio { gpu, splat, splatter, .. } = &mut *self.studio;
        splat.begin(grain, 1 << grain.footprint, &target, stretch.rewind);
        splat.place_patches();
        splat.fill(view.emitter_count(), Color::BLACK, std::iter::once((shown, grain, 0)));
        let picture = trail.pixels.splat((gpu, splatter), view, &splat.job, &uniform)?;
        splat.deliver(gpu, picture, texture.expect("it has a sheet or the field"), None);
        self.easel.trails = trails;

        if let Some(sheet) = &sheet {
            let filter = if is_aligned { Filter::Nearest } else { Filter::Linear };
            let style = sampling(filter, 1.0) | QUAD_UNSNAPPED;
            let quad = grain.quad(&target, Vec4::from((Vec2::ZERO, pixels.as_vec2())), Vec2::ZERO);
            let (source, quad) =
                (self.easel.painter.source_of(sheet), Quad { style: uvec2(style, 0), ..quad });
            self.easel.painter.extend(state, source, Contents::of(style), std::iter::once(quad));
        }
        Ok(())
    }
}
