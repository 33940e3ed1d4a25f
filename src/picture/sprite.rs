use glam::{IVec2, UVec2, Vec2, Vec4, uvec2};

use super::Image;

/// A part of an image, with a pivot: one frame of an [`Atlas`](crate::asset::Atlas), or a whole
/// [`Image`]. However it is packed, it behaves as the upright, untrimmed picture that it was made
/// from. Clones share the pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub(crate) image: Image,
    pub(crate) cut: Cut,
}

/// A borrowed [`Sprite`] or [`Image`], for drawing.
#[derive(Clone, Copy, Debug)]
pub struct SpriteRef<'a> {
    pub(crate) image: &'a Image,
    pub(crate) cut: Cut,
}

/// Where a sprite's pixels are in its image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cut {
    /// The top left corner of the stored pixels, in the image.
    pub corner: UVec2,
    /// Their size when upright.
    pub kept: UVec2,
    /// Whether they are stored a quarter turn clockwise.
    pub is_rotated: bool,
    /// Their top left corner in the untrimmed picture.
    pub offset: IVec2,
    /// The size of the untrimmed picture.
    pub size: UVec2,
    pub pivot: Vec2,
}

/// A cut as a quad, in pixels from its pivot: what becomes a `Picture` in
/// `shaders/draw/particle_look.wgsl`.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// The stored pixels' top left and bottom right corners.
    pub corners: Vec4,
    pub center: Vec2,
    /// Half its upright size.
    pub extent: Vec2,
    pub is_rotated: bool,
    /// The width of the untrimmed picture.
    pub width: f32,
}

impl Cut {
    /// An upright, untrimmed rectangle, with its pivot in the middle.
    pub fn plain(corner: UVec2, size: UVec2) -> Self {
        let (offset, pivot) = (IVec2::ZERO, Vec2::splat(0.5));
        Self { corner, kept: size, is_rotated: false, offset, size, pivot }
    }

    /// The size that it takes up in the image.
    #[inline]
    pub fn stored(&self) -> UVec2 {
        if self.is_rotated { uvec2(self.kept.y, self.kept.x) } else { self.kept }
    }

    #[inline]
    pub fn patch(&self) -> Patch {
        let extent = self.kept.as_vec2() / 2.0;
        Patch {
            corners: Vec4::from((self.corner.as_vec2(), (self.corner + self.stored()).as_vec2())),
            center: self.offset.as_vec2() + extent - self.pivot * self.size.as_vec2(),
            extent,
            is_rotated: self.is_rotated,
            width: self.size.x as f32,
        }
    }

    /// Where in the image a pixel of the untrimmed picture is, or would be if it had been kept.
    pub fn locate(&self, pixel: IVec2) -> IVec2 {
        let IVec2 { x, y } = pixel - self.offset;
        let turned = IVec2::new(self.kept.y as i32 - 1 - y, x);
        self.corner.as_ivec2() + if self.is_rotated { turned } else { IVec2::new(x, y) }
    }

    /// The same picture, keeping the pixels from `min` up to `max`.
    pub fn keeping(self, min: IVec2, max: IVec2) -> Self {
        if min.cmpge(max).any() {
            return Self { kept: UVec2::ZERO, offset: IVec2::ZERO, ..self };
        }
        let corner = self.locate(min).min(self.locate(max - 1)).as_uvec2();
        Self { corner, kept: (max - min).as_uvec2(), offset: min, ..self }
    }

    /// The same picture, without what is stored outside the rectangle from `min` up to `max`.
    pub fn clipped(self, min: IVec2, max: IVec2) -> Self {
        self.keeping(self.offset.max(min), (self.offset + self.kept.as_ivec2()).min(max))
    }
}

impl Sprite {
    /// Width and height, untrimmed.
    pub fn size(&self) -> UVec2 {
        self.cut.size
    }

    /// The point that is placed, and that it turns and scales about: from (0, 0) at its top left
    /// corner to (1, 1) at its bottom right. Unless an atlas says otherwise, the middle.
    pub fn pivot(&self) -> Vec2 {
        self.cut.pivot
    }

    /// This sprite with another [`pivot`](Self::pivot).
    pub fn with_pivot(mut self, pivot: Vec2) -> Self {
        self.cut.pivot = pivot;
        self
    }

    /// A rectangle of it, as a sprite with its pivot in the middle.
    pub fn part(&self, corner: UVec2, size: UVec2) -> Self {
        Self { image: self.image.clone(), cut: SpriteRef::from(self).part(corner, size).cut }
    }

    /// A copy of its pixels, upright and untrimmed.
    pub fn to_image(&self) -> Image {
        let Cut { offset, kept, size, .. } = self.cut;
        Image::from_fn(size, |at| {
            let is_kept = (at.as_ivec2() - offset).as_uvec2().cmplt(kept).all();
            let stored = self.cut.locate(at.as_ivec2()).as_uvec2();
            self.image.pixel(stored.x, stored.y).filter(|_| is_kept).unwrap_or_default()
        })
    }
}

impl SpriteRef<'_> {
    #[inline]
    pub(crate) fn patch(self) -> Patch {
        self.cut.patch()
    }

    pub(crate) fn part(self, corner: UVec2, size: UVec2) -> Self {
        let [min, max] = [corner, corner.saturating_add(size)].map(|at| at.min(self.cut.size));
        let cut = self.cut.clipped(min.as_ivec2(), max.as_ivec2());
        let offset = cut.offset - min.as_ivec2();
        Self { cut: Cut { offset, size, pivot: Vec2::splat(0.5), ..cut }, ..self }
    }
}

impl From<Image> for Sprite {
    fn from(image: Image) -> Self {
        Self { cut: SpriteRef::from(&image).cut, image }
    }
}

impl<'a> From<&'a Image> for SpriteRef<'a> {
    #[inline]
    fn from(image: &'a Image) -> Self {
        Self { image, cut: Cut::plain(UVec2::ZERO, image.size()) }
    }
}

impl<'a> From<&'a Sprite> for SpriteRef<'a> {
    #[inline]
    fn from(sprite: &'a Sprite) -> Self {
        Self { image: &sprite.image, cut: sprite.cut }
    }
}
