//! Decides which particles are splatted, and on what grid.

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::FIELD_RANGE;
use super::liquid::Dye;
use super::shown::Shown;
use super::target::Target;
use crate::effect::{Blend, Finish, Liquid, Look};
use crate::kernels::{Quad, WIDEST_FOOTPRINT};
use crate::math::Rect;

/// A splat costs a pass over the field however few particles it has. That is about what one quad
/// for every this many pixels of the view costs.
const PIXELS_PER_QUAD: f32 = 100.0;

/// The most cells to a pixel of the world.
const DENSEST: f32 = 16.0;
/// The least width of a liquid's cells, in view pixels.
const LIQUID_CELL: f32 = 2.0;

/// The grid that suits one look.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grain {
    /// Cells per world pixel.
    pub density: f32,
    /// Cells that a particle is wide.
    pub footprint: u32,
    pub fabric: Fabric,
}

/// What a splat's particles make up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fabric {
    Light,
    Squares,
    Grains,
    Liquid(Liquid, Dye),
    /// For the lighting: their light times this, and how much of each channel they stop.
    Glow(f32),
    Shadow(Vec3),
}

impl Fabric {
    /// A mass has no other way to be drawn.
    pub fn is_mass(self) -> bool {
        matches!(self, Self::Grains | Self::Liquid(..))
    }
}

impl Grain {
    /// `None` if the look needs quads.
    pub fn of(Shown { emitter, .. }: Shown, target: &Target, most_cells: u64) -> Option<Self> {
        let (look, zoom) = (emitter.look, target.zoom);
        // A mass's cells are whole pixels of the field, and at least as wide as its particles are far apart.
        let of_mass = |least: f32| {
            target.density / (look.widest().max(least) * target.density).round().max(1.0)
        };
        let (fabric, density) = match look.finish {
            Some(Finish::Liquid(liquid)) => {
                (Fabric::Liquid(liquid, Dye::of(look)), of_mass(LIQUID_CELL / zoom))
            }
            Some(Finish::Grains) => (Fabric::Grains, of_mass(1.0 / zoom)),
            _ if look.blend == Blend::Alpha && emitter.has_styles => return None,
            _ => {
                let density = density_for(look.splat_width(zoom)?, target);
                (if look.blend == Blend::Alpha { Fabric::Squares } else { Fabric::Light }, density)
            }
        };
        Self::fitted(fabric, density, look, target, most_cells)
    }

    /// That of a look's trail, which is light whatever its particles are.
    pub fn of_trail(look: &Look, target: &Target, most_cells: u64) -> Option<Self> {
        let density = density_for(look.widest(), target).clamp(1.0 / 16.0, DENSEST);
        Self::fitted(Fabric::Light, density, look, target, most_cells)
    }

    fn fitted(
        fabric: Fabric,
        density: f32,
        look: &Look,
        target: &Target,
        most_cells: u64,
    ) -> Option<Self> {
        let area = (target.area.size() + 8.0 / density).element_product();
        let density = density.min((most_cells as f32 / area).sqrt() * 0.99);
        let fits = (if fabric.is_mass() { 1.0 / 256.0 } else { 1.0 / 16.0 }..=DENSEST)
            .contains(&density)
            && target.area.size().max_element() < 30_000.0
            && target.area.min.abs().max_element() < 30_000.0;
        let is_narrow = !fabric.is_mass() && look.widest() * density < 1.5;
        fits.then_some(Self { density, footprint: if is_narrow { 1 } else { 2 }, fabric })
    }

    /// The grain of a look that is `width` wide, on a grid that it shares with looks that need others.
    pub fn shared(self, width: f32, widest: f32, target: &Target) -> Self {
        let density = target.density.min(WIDEST_FOOTPRINT as f32 / widest).min(DENSEST);
        Self {
            density,
            footprint: ((width * density).round() as u32).clamp(1, WIDEST_FOOTPRINT),
            ..self
        }
    }

    /// Whether its pixels are the target's own.
    pub fn matches(self, target: &Target) -> bool {
        self.density == target.density
    }

    pub fn pixels(self, target: &Target) -> UVec2 {
        let spare = u32::from(self.fabric.is_mass());
        (target.area.size() * self.density - 0.01).ceil().as_uvec2().max(UVec2::ONE) + spare
    }

    /// What its picture covers. The cells of a mass keep their places in the world, so that it does not crawl
    /// under a moving camera.
    pub fn area(self, target: &Target) -> Rect {
        let mut corner = target.area.min;
        if self.fabric.is_mass() {
            let cell = Vec2::splat(target.density / self.density).round().max(Vec2::ONE);
            corner -= (corner * target.density).round().rem_euclid(cell) / target.density;
        }
        Rect::new(corner, self.pixels(target).as_vec2() / self.density)
    }

    /// The quad that shows some `corners` of a picture of this grain, with the first of them at the pixel `at` of its area.
    pub fn quad(self, target: &Target, corners: Vec4, at: Vec2) -> Quad {
        let area = Rect::new(
            self.area(target).min + at / self.density,
            (corners.zw() - corners.xy()) / self.density,
        );
        Quad::picture(
            area,
            corners,
            Vec4::splat(FIELD_RANGE).with_w(f32::from(self.fabric != Fabric::Light)),
        )
    }

    /// The same quad as a shadow, if grains that are `spacing` apart would leave pinholes with none.
    pub fn shadow(self, quad: Quad, spacing: f32) -> Option<Quad> {
        let color = (Vec4::new(0.6, 0.55, 0.5, 0.0) * FIELD_RANGE).with_w(1.0);
        (self.fabric == Fabric::Grains && spacing * self.density > 0.7).then(|| Quad {
            center: quad.center + Vec2::Y / self.density,
            color,
            ..quad
        })
    }
}

/// Past two pixels the cells grow instead of the footprint, so 4K costs no more than 720p.
fn density_for(widest: f32, target: &Target) -> f32 {
    if widest * target.density < 2.5 { target.density } else { 2.0 / widest }
}

/// Whether so many particles are worth a splat.
pub fn pays_off(capacity: u64, target: &Target) -> bool {
    capacity as f32 * PIXELS_PER_QUAD >= target.view.element_product()
}
