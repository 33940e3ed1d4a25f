//! The ways in which a draw call can differ, which each need a pipeline.

use wgpu::BlendFactor::{Constant, Dst, One, OneMinusSrc, OneMinusSrcAlpha, SrcAlpha, Zero};

use super::pipeline::{Recipe, encodes};
use super::textures::Sampler;
use crate::effect::Blend;
use crate::gpu::Gpu;
use crate::kernels::{
    QUAD_BUMPY, QUAD_KIND, QUAD_LIT, QUAD_NEAREST, QUAD_PLAIN, QUAD_SHRUNK, QUAD_SPRITE,
    QUAD_TRIANGLE,
};

/// How premultiplied colour is combined with a target's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixing {
    /// With an alpha of 0, this adds.
    Over,
    Multiply,
    Screen,
    /// The target is kept where the colour is opaque.
    Keep,
    /// It is erased there.
    Cut,
}

impl From<Blend> for Mixing {
    #[inline]
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Alpha | Blend::Additive => Self::Over,
            Blend::Multiply => Self::Multiply,
            Blend::Screen => Self::Screen,
        }
    }
}

impl Mixing {
    /// `Screen` needs the target's gain as the pass's blend constant.
    pub fn state(self) -> wgpu::BlendState {
        let [color, alpha] = match self {
            Self::Over => [(One, OneMinusSrcAlpha); 2],
            Self::Multiply => [(Dst, OneMinusSrcAlpha), (Zero, One)],
            Self::Screen => [(Constant, OneMinusSrc), (One, OneMinusSrcAlpha)],
            Self::Keep => [(Zero, SrcAlpha); 2],
            Self::Cut => [(Zero, OneMinusSrcAlpha); 2],
        }
        .map(|(src_factor, dst_factor)| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        });
        wgpu::BlendState { color, alpha }
    }
}

/// A kind of target, and a way of mixing into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Brush {
    pub format: wgpu::TextureFormat,
    pub mixing: Mixing,
    pub is_lit: bool,
}

impl Brush {
    pub const fn over(format: wgpu::TextureFormat) -> Self {
        Self { format, mixing: Mixing::Over, is_lit: false }
    }

    /// A pipeline for a module that uses `shaders/draw/view.wgsl`.
    pub fn pipeline(
        self,
        gpu: &Gpu,
        (module, [vertex, fragment]): (&wgpu::ShaderModule, [&str; 2]),
        groups: &[&wgpu::BindGroupLayout],
        instance: &[wgpu::VertexAttribute],
        flags: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        let Self { format, mixing, is_lit } = self;
        let is_factor = matches!(mixing, Mixing::Multiply | Mixing::Screen);
        let flags = &[
            &[encodes(format), ("IS_FACTOR", is_factor.into()), ("IS_SCENE_LIT", is_lit.into())],
            flags,
        ]
        .concat();
        Recipe {
            module,
            vertex,
            fragment,
            groups,
            instance,
            format,
            blend: Some(mixing.state()),
            flags,
        }
        .build(gpu)
    }
}

/// What a run of quads has in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contents(u8);

impl Contents {
    const SHAPES: u8 = 1;
    const LINEAR: u8 = 2;
    const NEAREST: u8 = QUAD_NEAREST as u8;
    const SHRUNK: u8 = QUAD_SHRUNK as u8;
    const LIT: u8 = QUAD_LIT as u8;
    const BUMPY: u8 = QUAD_BUMPY as u8;

    /// Those of one quad with this style.
    #[inline]
    pub fn of(style: u32) -> Self {
        let sampled = style as u8 & (Self::NEAREST | Self::SHRUNK)
            | if style & QUAD_NEAREST == 0 { Self::LINEAR } else { 0 };
        Self(
            style as u8 & (Self::LIT | Self::BUMPY)
                | match style & QUAD_KIND {
                    QUAD_SPRITE => sampled,
                    QUAD_TRIANGLE if style & QUAD_PLAIN == 0 => sampled | Self::SHAPES,
                    _ => Self::SHAPES,
                },
        )
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn is_lit(self) -> bool {
        self.0 & Self::LIT != 0
    }

    /// The cheapest way to draw them.
    pub fn variant(self) -> (Variant, Sampler) {
        match self.0 & !Self::LIT {
            bits if bits & Self::BUMPY != 0 => (Variant::Bumpy, Sampler::Mipmapped),
            Self::SHAPES => (Variant::Shapes, Sampler::Linear),
            Self::LINEAR => (Variant::Sprites, Sampler::Linear),
            Self::NEAREST => (Variant::Sprites, Sampler::Nearest),
            bits if bits == Self::LINEAR | Self::SHRUNK => (Variant::Shrunk, Sampler::Mipmapped),
            bits if bits & Self::SHRUNK == 0 => (Variant::Mixed, Sampler::Linear),
            _ => (Variant::Full, Sampler::Mipmapped),
        }
    }
}

/// What `shaders/draw/batch.wgsl` is compiled to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    Shapes,
    Sprites,
    /// Sprites with mipmaps.
    Shrunk,
    /// Anything with no mipmap.
    Mixed,
    Full,
    /// With normal maps too, by `shaders/draw/bumps.wgsl`.
    Bumpy,
}

impl Variant {
    pub const USUAL: [Self; 5] =
        [Self::Shapes, Self::Sprites, Self::Shrunk, Self::Mixed, Self::Full];

    pub fn flags(self) -> [(&'static str, f64); 3] {
        [
            ("SHAPES", (!matches!(self, Self::Sprites | Self::Shrunk)).into()),
            ("SPRITES", (self != Self::Shapes).into()),
            ("MIPMAPS", matches!(self, Self::Shrunk | Self::Full | Self::Bumpy).into()),
        ]
    }
}
