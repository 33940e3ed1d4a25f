//! Turns a layer's items into draw calls.

use glam::{UVec2, Vec2, Vec4, uvec2};
use rustc_hash::FxHashSet;

use super::brush::{Brush, Contents, Mixing};
use super::easel::Easel;
use super::instances::sampling;
use super::item::{Item, Kind};
use super::light::{LightMap, Role};
use super::pages::Block;
use super::painter::{Source, State};
use super::particle_lister::Entry;
use super::shader_cache::Usage;
use super::studio::Studio;
use super::target::Target;
use super::textures::{Sheet, Texture};
use super::triangles::{self, Sampled};
use super::{FIELD_RANGE, Layer};
use crate::effect::Blend;
use crate::error::Result;
use crate::hold::warn_once;
use crate::kernels::{QUAD_BLOCKS, QUAD_BUMPY, QUAD_LIT, QUAD_SHRUNK, QUAD_UNSNAPPED, Quad};
use crate::math::fixed::to_fixed;
use crate::math::{Color, Rect};
use crate::particles::ParticleView;

/// What a layer's items can refer to.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// For each scene that drew: its particles, and how far it is between its ticks.
    pub views: &'a [ParticleView<'a>],
    pub progress: &'a [f32],
    /// Within a picture, the scene that shows it.
    pub scene: Option<usize>,
    /// The pictures of the canvas's viewports.
    pub viewports: &'a [Sheet],
    pub light: Option<&'a LightMap>,
}

/// A field that a splat can fill by itself, if nothing is under it.
pub struct Ground<'a> {
    pub field: &'a Texture,
    /// It is taken by that splat.
    pub color: &'a mut Option<Color>,
}

/// Working memory that an easel keeps for its lister.
#[derive(Default)]
pub struct Scratch {
    /// For each of the layer's sheets, where it is and whether it is known to have mipmaps.
    sheets: Vec<(Block, bool)>,
    /// One for no clip, and then one for each of the layer's.
    scissors: Vec<[UVec2; 2]>,
    pub entries: Vec<Entry>,
    /// The emitters of one splat; and its patches, each with the cover that it comes before.
    pub joined: FxHashSet<usize>,
    pub patches: Vec<(u32, Quad)>,
}

pub struct Lister<'a> {
    pub studio: &'a mut Studio,
    pub easel: &'a mut Easel,
    pub layer: &'a Layer,
    pub target: Target,
    pub context: Context<'a>,
    pub ground: Option<Ground<'a>>,
}

impl Lister<'_> {
    /// Leaves the easel ready to paint the layer.
    pub fn run(mut self) -> Result<()> {
        self.list_all()?;
        self.finish();
        Ok(())
    }

    pub fn list_all(&mut self) -> Result<()> {
        self.begin()?;
        self.light_ground();
        let (mut place, mut particles) = (0, self.layer.particles.len());
        while place < self.layer.items.len() {
            let item = self.layer.nth(place);
            if let Kind::Particles(_) = item.kind {
                place = self.list_particles(place, &mut particles)?;
            } else {
                self.list(item)?;
                place += 1;
            }
        }
        Ok(())
    }

    fn begin(&mut self) -> Result<()> {
        let Self { studio, easel, layer, target, context, .. } = self;
        easel.painter.begin(target, studio.gpu.adapter().is_software());
        easel.liquids.clear();
        easel.splat_count = 0;
        easel.trails.begin_frame();
        easel.ribbons.begin_frame();
        for ((quads, view), progress) in
            easel.particle_quads.iter_mut().zip(context.views).zip(context.progress)
        {
            let emitters = if layer.particles.is_empty() { 0 } else { view.emitter_count() };
            quads.begin(emitters, to_fixed(1.0 - progress), 1.0 / target.density);
        }
        let Scratch { sheets, scissors, .. } = &mut easel.scratch;
        scissors.clear();
        scissors.push([UVec2::ZERO, target.pixels]);
        for clip in &layer.clips {
            let ([min, max], [least, most]) =
                (target.pixels_in(clip.area), scissors[clip.outer as usize]);
            scissors.push([min.max(least), max.min(most)]);
        }
        sheets.clear();
        for (image, repeats) in &layer.sheets {
            sheets.push((studio.images.place(&mut studio.pages, image, *repeats, false)?, false));
        }
        Ok(())
    }

    /// A background that is lit is the light map in its colour.
    fn light_ground(&mut self) {
        let Some((map, Ground { color: Some(color), .. })) =
            self.context.light.zip(self.ground.as_mut())
        else {
            return;
        };
        let tint = Vec4::from(std::mem::replace(color, Color::BLACK).premultiplied()).truncate()
            * FIELD_RANGE;
        if tint.max_element() > 0.0 {
            let placing = Quad {
                color: tint.extend(1.0),
                style: uvec2(QUAD_UNSNAPPED, 0),
                ..Quad::default()
            };
            self.cover(self.unclipped(Mixing::Over), &map.light, map.area, placing);
        }
    }

    /// The flags of an item that is lit, or else 0.
    #[inline]
    pub fn lighting_of(&self, Item { pen, .. }: &Item) -> u32 {
        let is_lit = self.context.light.is_some()
            && pen.blend == Blend::Alpha
            && !matches!(pen.role, Role::Unlit | Role::Glows(_))
            && !self.layer.unlit.contains(&(pen.scene, pen.layer));
        if is_lit { QUAD_LIT | if pen.role == Role::Blocks { QUAD_BLOCKS } else { 0 } } else { 0 }
    }

    pub fn finish(self) {
        let Self { studio, easel, target, context, .. } = self;
        easel.painter.finish();
        easel.upload(studio, &target, context.light);
        for (quads, view) in easel.particle_quads.iter_mut().zip(context.views) {
            quads.upload(&studio.gpu, *view);
        }
        easel.splats.truncate(easel.splat_count);
        easel.liquids.end_listing(studio, &target);
        studio.draw_calls += easel.painter.draws.len();
    }

    /// `None` if it is clipped away.
    #[inline]
    pub fn state_of(&self, item: &Item) -> Option<State> {
        let scissor @ [min, max] = self.easel.scratch.scissors[item.pen.clip as usize];
        min.cmplt(max).all().then_some(State { mixing: item.pen.blend.into(), scissor })
    }

    /// The scene that an item belongs to.
    pub fn scene_of(&self, item: &Item) -> usize {
        self.context.scene.unwrap_or(item.pen.scene.into())
    }

    /// A rectangle round all that an item of `layer` draws, if that is known.
    pub fn bounds_of(&mut self, layer: &Layer, item: &Item) -> Option<Rect> {
        let bounds = match item.kind {
            #[cfg(feature = "text")]
            Kind::Text(index) => {
                Some(self.studio.typesetter.bounds(&layer.texts, index, &item.quad))
            }
            _ => layer.bounds_of(item),
        };
        bounds.filter(|it| it.min.is_finite() && it.max.is_finite())
    }

    /// Lists anything but particles.
    #[inline(always)]
    pub fn list(&mut self, item: &Item) -> Result<()> {
        let Some(state) = self.state_of(item) else { return Ok(()) };
        let mut quad = item.quad;
        quad.style.x |= self.lighting_of(item);
        if item.pen.blend == Blend::Additive {
            quad.color.w = 0.0;
        }
        match item.kind {
            Kind::Shape => self.easel.painter.push(state, None, quad),
            Kind::Sprite(sheet) => {
                let filter = item.pen.filter.unwrap_or(self.target.filter);
                quad.style.x |= sampling(filter, quad.resolution() / self.target.density);
                let block @ Block { page, corner, .. } = self.sheet(sheet, quad.style.x)?;
                if quad.style.x & QUAD_BUMPY != 0 {
                    quad.style = self.bumped(quad.style, sheet, block)?;
                }
                quad.detail += Vec4::from((corner.as_vec2(), corner.as_vec2()));
                self.show(item, state, Source::Page(page), quad)?;
            }
            _ => self.list_other(item, state, quad)?,
        }
        Ok(())
    }

    fn list_other(&mut self, item: &Item, state: State, quad: Quad) -> Result<()> {
        let (layer, target) = (self.layer, &self.target);
        match item.kind {
            Kind::Gradient(index) => {
                let mut gradient = layer.gradients[index as usize];
                gradient.center = quad.center;
                gradient.colors.iter_mut().for_each(|color| color[3] *= quad.color.w);
                self.easel.painter.push_gradient(state, gradient, Contents::of(quad.style.x));
            }
            #[cfg(feature = "text")]
            Kind::Text(index) => {
                let (Studio { typesetter, pages, .. }, painter) =
                    (&mut *self.studio, &mut self.easel.painter);
                typesetter.set(pages, (&layer.texts, index), &quad, target, |part, page| {
                    painter.push(
                        state,
                        page.map(Source::Page),
                        Quad {
                            color: part.color * quad.color,
                            style: part.style | quad.style,
                            ..part
                        },
                    );
                });
            }
            #[cfg(feature = "paths")]
            Kind::Path(index) => {
                // The second test leaves out one that is far too large, or whose scale is not a number.
                let bounds = quad.place_rect(layer.paths.bounds(index)).grown(1.0 / target.density);
                if bounds.overlaps(target.area)
                    && (bounds.size() * target.density).cmplt(Vec2::splat(1e8)).all()
                    && quad.extent.x != 0.0
                {
                    let facets =
                        self.studio.tessellator.quads(layer.paths.get(index), quad, target.density);
                    facets.for_each(|it| {
                        self.easel.painter.push_piece(
                            state,
                            None,
                            Quad { style: it.style | quad.style, ..it },
                        )
                    });
                }
            }
            Kind::Mesh(index) => self.list_mesh(index, item, state, quad)?,
            Kind::Ribbon(index) => self.list_ribbon(index, item, state, quad)?,
            Kind::Drawing(index) => {
                let (picture, density) = self.picture_of(&layer.drawings[index as usize], item)?;
                self.show_picture(item, state, (&picture, density), quad)?;
            }
            Kind::Viewport(index) => {
                let (viewports, density) = (self.context.viewports, target.density);
                if let Some(picture) = viewports.get(index as usize) {
                    self.show_picture(item, state, (picture, density), quad)?;
                }
            }
            Kind::Masked(index) => {
                if let Some((picture, area)) =
                    self.picture_through(&layer.masked[index as usize], item)?
                {
                    self.cover(state, &picture, area, quad);
                }
            }
            Kind::Shape | Kind::Sprite(_) | Kind::Particles(_) => {
                unreachable!("these are listed elsewhere")
            }
        }
        Ok(())
    }

    fn list_mesh(&mut self, index: u32, item: &Item, state: State, placing: Quad) -> Result<()> {
        let (meshes, density) = (&self.layer.meshes, self.target.density);
        let (texture, filter) =
            (meshes.texture(index), item.pen.filter.unwrap_or(self.target.filter));
        let block = texture.map(|it| self.easel.scratch.sheets[it.sheet as usize].0);
        let sampled = texture.zip(block).map(|(texture, block)| Sampled {
            texture,
            corner: block.corner,
            filter,
            density,
        });
        let mut flags = 0;
        let emit = &mut |quad: Quad| {
            flags |= quad.style.x;
            self.easel.painter.push_piece(
                state,
                block.map(|it| Source::Page(it.page)),
                Quad { style: quad.style | placing.style, ..quad },
            );
        };
        meshes
            .triangles_of(index)
            .iter()
            .for_each(|&it| triangles::quads(it, &placing, sampled, emit));
        texture.map_or(Ok(()), |it| self.sheet(it.sheet, flags).map(drop))
    }

    /// The style of a sprite of that `sheet` and `block`, given one that names the sheet of its normal map.
    #[cold]
    fn bumped(&mut self, style: UVec2, sheet: u32, block: Block) -> Result<UVec2> {
        let normals = self.sheet(style.y, style.x)?;
        let [size, their_size] = [sheet, style.y].map(|it| self.layer.sheets[it as usize].0.size());
        let fits = size == their_size && normals.page == block.page;
        if !fits {
            warn_once!(
                "SpriteStyle::normal_map: it must be as large as the sprite's sheet, and at most 4,096 pixels a side"
            );
        }
        let way = normals.corner + 32_768 - block.corner;
        Ok(if fits && style.x & QUAD_LIT != 0 {
            uvec2(style.x, way.x | way.y << 16)
        } else {
            uvec2(style.x & !QUAD_BUMPY, 0)
        })
    }

    /// Where one of the layer's sheets is, with the mipmaps that a quad of this `style` needs.
    #[inline]
    fn sheet(&mut self, index: u32, style: u32) -> Result<Block> {
        let (block, has_mipmaps) = &mut self.easel.scratch.sheets[index as usize];
        if style & QUAD_SHRUNK != 0 && !std::mem::replace(has_mipmaps, true) {
            let (image, repeats) = &self.layer.sheets[index as usize];
            self.studio.images.place(&mut self.studio.pages, image, *repeats, true)?;
        }
        Ok(*block)
    }

    /// Adds a textured quad, through the item's shader if it has one that is ready.
    #[inline(always)]
    fn show(&mut self, item: &Item, state: State, source: Source, quad: Quad) -> Result<()> {
        if let Some(index) = item.shading {
            let (shader, params) = &self.layer.shadings[index.get() as usize - 1];
            let usage = Usage::Sprite(Brush {
                format: self.target.format,
                mixing: state.mixing,
                is_lit: quad.style.x & QUAD_LIT != 0,
            });
            if let Some(ready) = self.studio.prepare_shader(shader, usage)? {
                self.easel.painter.push_shaded(state, source, ready, quad, (*params).into());
                return Ok(());
            }
            self.studio.stand_ins += 1;
        }
        self.easel.painter.push(state, Some(source), quad);
        Ok(())
    }

    /// Shows a picture that has `density` pixels to a unit, with its corner on a whole pixel.
    fn show_picture(
        &mut self,
        item: &Item,
        state: State,
        (picture, density): (&Sheet, f32),
        placing: Quad,
    ) -> Result<()> {
        let pixels = picture.texture.size().as_vec2();
        let placing = Quad { center: self.target.on_pixels(placing.center), ..placing };
        let (half, detail) = (pixels / density / 2.0, Vec4::from((Vec2::ZERO, pixels)));
        let quad =
            Quad { center: placing.place(half), extent: placing.extent * half, detail, ..placing };
        let source = self.easel.painter.source_of(picture);
        self.show(item, state, source, quad)
    }

    /// Draws all of `picture` over `area`, in a quad's colour and style.
    pub fn cover(
        &mut self,
        state: State,
        picture: &Sheet,
        area: Rect,
        Quad { color, style, .. }: Quad,
    ) {
        let corners = Vec4::from((Vec2::ZERO, picture.texture.size().as_vec2()));
        let source = self.easel.painter.source_of(picture);
        self.easel.painter.push(
            state,
            Some(source),
            Quad { style, ..Quad::picture(area, corners, color) },
        );
    }

    /// The state for drawing anywhere on the target.
    pub fn unclipped(&self, mixing: Mixing) -> State {
        State { mixing, scissor: [UVec2::ZERO, self.target.pixels] }
    }
}
