//! Paints [`Drawing`]s and masked things into textures of their own.

use glam::{UVec2, Vec2};
use wgpu::TextureFormat;

use super::brush::Mixing;
use super::easel::Easel;
use super::item::Item;
use super::lister::{Context, Lister};
use super::scopes::Masked;
use super::studio::Studio;
use super::target::Target;
use super::textures::Sheet;
use super::{Drawing, Layer};
use crate::error::Result;
use crate::kernels::Quad;
use crate::math::{Color, Rect};

/// As many as an 8K screen has. A close zoom would otherwise take gigabytes.
const MOST_PIXELS: f32 = 7_680.0 * 4_320.0;
/// A mask's picture is a multiple of this many pixels wide and high, so that one that moves keeps its texture.
const MASK_STEP: u32 = 64;

/// That of pictures in frames for a `target`. It is the same where it can be, so that they share pipelines.
pub fn format_for(target: TextureFormat) -> TextureFormat {
    match target.remove_srgb_suffix() {
        TextureFormat::Bgra8Unorm => TextureFormat::Bgra8Unorm,
        _ => TextureFormat::Rgba8Unorm,
    }
}

pub struct Pictures {
    pub format: TextureFormat,
    /// Those of the drawings that the last frame showed.
    kept: Vec<Kept>,
    /// Those of this frame's masks, and those of the last frame's that are still free.
    used: Vec<Surface>,
    free: Vec<Surface>,
}

struct Surface {
    sheet: Sheet,
    easel: Easel,
}

struct Kept {
    drawing: Drawing,
    density: f32,
    /// The scene whose particles it shows, if it has any.
    scene: Option<usize>,
    /// Whether it would be the same if it were painted in another frame.
    is_final: bool,
    surface: Surface,
    was_used: bool,
}

impl Pictures {
    pub fn new(target: TextureFormat) -> Self {
        Self { format: format_for(target), kept: Vec::new(), used: Vec::new(), free: Vec::new() }
    }

    /// Frees those that the frame did not show.
    pub fn end_frame(&mut self) {
        self.kept.retain_mut(|kept| std::mem::take(&mut kept.was_used));
        self.free.clear();
        std::mem::swap(&mut self.used, &mut self.free);
    }
}

impl Surface {
    fn new(Studio { gpu, textures, pictures, .. }: &Studio, pixels: UVec2) -> Self {
        Self {
            sheet: Sheet::with_format(gpu, textures, pixels, pictures.format),
            easel: Easel::new(gpu),
        }
    }
}

impl Lister<'_> {
    /// The picture of a drawing that `item` shows, and its pixels to a unit.
    pub(super) fn picture_of(&mut self, drawing: &Drawing, item: &Item) -> Result<(Sheet, f32)> {
        let size = drawing.size();
        let fits_side = self.studio.gpu.largest_texture() as f32 / (size.max_element() + 1.0);
        let density =
            self.target.density.min(fits_side).min((MOST_PIXELS / size.element_product()).sqrt());
        let scene = drawing.has_particles().then(|| self.scene_of(item));
        let all = &mut self.studio.pictures.kept;
        let known = all
            .iter()
            .position(|it| (&it.drawing, it.density, it.scene) == (drawing, density, scene));
        if let Some(kept) =
            known.map(|index| &mut all[index]).filter(|it| it.was_used || it.is_final)
        {
            kept.was_used = true;
            self.studio.stand_ins += u64::from(!kept.is_final);
            return Ok((kept.surface.sheet.clone(), density));
        }

        let pixels = (size * density).ceil().as_uvec2().max(UVec2::ONE);
        let is_spare =
            |it: &Kept| it.drawing.has_no_clone() && it.surface.sheet.texture.size() == pixels;
        let spare = known
            .or_else(|| all.iter().position(is_spare))
            .map(|index| all.swap_remove(index).surface);
        let mut surface = spare.unwrap_or_else(|| Surface::new(self.studio, pixels));
        let target = self.picture_target(Vec2::ZERO, pixels, density);
        let target = Target { snaps: false, is_still: true, ..target };
        let Studio { stand_ins, draw_calls, .. } = *self.studio;
        self.paint_picture(&mut surface, drawing.layer(), target, item, None)?;
        // One that is painted only once is no part of what a frame costs.
        if scene.is_none() {
            self.studio.draw_calls = draw_calls;
        }
        let sheet = surface.sheet.clone();
        self.studio.pictures.kept.push(Kept {
            drawing: drawing.clone(),
            density,
            scene,
            is_final: scene.is_none() && self.studio.stand_ins == stand_ins,
            surface,
            was_used: true,
        });
        Ok((sheet, density))
    }

    /// The picture of what is seen through a mask, and the area that it covers, unless none of it is in view.
    pub(super) fn picture_through(
        &mut self,
        masked: &Masked,
        item: &Item,
    ) -> Result<Option<(Sheet, Rect)>> {
        let (shift, density) = (item.quad.center, self.target.density);
        let (mut min, mut max) = (UVec2::ZERO, self.target.pixels);
        for layer in [Some(&masked.content), (!masked.is_cutout).then_some(&masked.mask)]
            .into_iter()
            .flatten()
        {
            let bounds = layer
                .items
                .iter()
                .map(|it| self.bounds_of(layer, it))
                .reduce(|a, b| Some(a?.union(b?)));
            let Some(bounds) = bounds else { return Ok(None) };
            if let Some([least, most]) =
                bounds.map(|it| self.target.pixels_in(it.moved(shift).grown(2.0 / density)))
            {
                (min, max) = (min.max(least), max.min(most));
            }
        }
        if min.cmpge(max).any() {
            return Ok(None);
        }
        let pixels =
            (max - min).map(|side| side.next_multiple_of(MASK_STEP)).min(self.target.pixels);
        let target = self.picture_target(
            self.target.area.min + min.as_vec2() / density - shift,
            pixels,
            density,
        );
        let [mut mask, mut content] = [(); 2].map(|()| {
            let free = &mut self.studio.pictures.free;
            let fitting = free
                .iter()
                .position(|it| it.sheet.texture.size() == pixels)
                .map(|index| free.swap_remove(index));
            fitting.unwrap_or_else(|| Surface::new(self.studio, pixels))
        });
        self.paint_picture(&mut mask, &masked.mask, target, item, None)?;
        let mixing = if masked.is_cutout { Mixing::Cut } else { Mixing::Keep };
        self.paint_picture(
            &mut content,
            &masked.content,
            target,
            item,
            Some((&mask.sheet, mixing)),
        )?;
        let sheet = content.sheet.clone();
        self.studio.pictures.used.extend([mask, content]);
        Ok(Some((sheet, target.area.moved(shift))))
    }

    fn picture_target(&self, corner: Vec2, pixels: UVec2, density: f32) -> Target {
        let area = Rect::new(corner, pixels.as_vec2() / density);
        let (format, view) = (self.studio.pictures.format, area.size() * self.target.zoom);
        Target { format, area, corner: UVec2::ZERO, pixels, density, view, ..self.target }
    }

    /// Paints `layer` now, as a part of `item`, and then any `mask` over it.
    fn paint_picture(
        &mut self,
        Surface { sheet, easel }: &mut Surface,
        layer: &Layer,
        target: Target,
        item: &Item,
        mask: Option<(&Sheet, Mixing)>,
    ) -> Result<()> {
        let context = Context { scene: Some(self.scene_of(item)), light: None, ..self.context };
        let mut lister =
            Lister { studio: self.studio, easel, layer, target, context, ground: None };
        lister.list_all()?;
        if let Some((mask, mixing)) = mask {
            lister.cover(
                lister.unclipped(mixing),
                mask,
                target.area,
                Quad::placing(Vec2::ZERO, Color::WHITE),
            );
        }
        lister.finish();
        let mut encoder = self.studio.gpu.encoder();
        easel.paint_into(self.studio, &mut encoder, &sheet.texture, Some(wgpu::Color::TRANSPARENT));
        self.studio.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }
}
