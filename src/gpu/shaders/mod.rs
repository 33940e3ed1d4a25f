//! The shaders: which files under `shaders/` make each module.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;

use super::Gpu;
use crate::error::{Error, Result};
use crate::{limits, store};

macro_rules! embed {
    ($($folder:literal: $($name:ident)+),+) => {
        &[$($((
            concat!($folder, "/", stringify!($name)),
            include_str!(concat!("../../../shaders/", $folder, "/", stringify!($name), ".wgsl")),
        )),+),+]
    };
}

const FILES: &[(&str, &str)] = embed!(
    "draw": bloom camera gradient grid output particle_quads resolve settle shape shown splat sprite view,
    "sim": arena arithmetic collide digest fate fixed forces gather geometry hash particle spawn steer step
        tables tiles
);

/// The files that are joined, in order, to make one module.
#[derive(Clone, Copy, Debug)]
pub struct Shader(&'static [&'static [&'static str]]);

impl Shader {
    /// All that it takes to read a particle.
    const PARTICLE: &[&str] = &["sim/fixed", "sim/hash", "sim/tables", "sim/arena", "sim/particle"];
    const QUAD: &[&str] = &["draw/view", "draw/output"];

    pub const STEP: Self = Self(&[
        Self::PARTICLE,
        &["sim/spawn", "sim/forces", "sim/steer", "sim/geometry", "sim/tiles", "sim/collide"],
        &["sim/fate", "sim/step"],
    ]);
    pub const GATHER: Self = Self(&[&["sim/tables", "sim/arena", "sim/gather"]]);
    pub const DIGEST: Self = Self(&[&["sim/hash", "sim/tables", "sim/arena", "sim/digest"]]);
    pub const ARITHMETIC: Self = Self(&[&["sim/fixed", "sim/hash", "sim/arithmetic"]]);
    pub const SPLAT: Self = Self(&[Self::PARTICLE, &["draw/shown", "draw/grid", "draw/splat"]]);
    pub const SETTLE: Self = Self(&[&["draw/grid", "draw/settle"]]);
    pub const RESOLVE: Self = Self(&[&["draw/grid", "draw/resolve"]]);
    pub const SPRITE: Self = Self(&[Self::QUAD, &["draw/sprite"]]);
    pub const SHAPE: Self = Self(&[Self::QUAD, &["draw/shape"]]);
    pub const GRADIENT: Self = Self(&[Self::QUAD, &["draw/gradient"]]);
    pub const PARTICLE_QUADS: Self =
        Self(&[Self::PARTICLE, Self::QUAD, &["draw/shown", "draw/sprite", "draw/particle_quads"]]);
    pub const CAMERA: Self = Self(&[&["draw/output", "draw/camera"]]);
    pub const BLOOM: Self = Self(&[&["draw/bloom"]]);

    fn files(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied().flatten().copied()
    }
}

/// The text of each file, by name.
#[derive(Clone, Debug)]
pub struct Sources(HashMap<&'static str, String>);

impl Sources {
    /// The built-in files, except for those that `folder` has.
    pub fn new(folder: Option<&Path>) -> Result<Self> {
        let mut texts: HashMap<_, _> = FILES.iter().map(|&(name, it)| (name, it.into())).collect();
        let Some(folder) = folder else { return Ok(Self(texts)) };
        let paths = FILES.iter().map(|(name, _)| (*name, folder.join(name).with_extension("wgsl")));
        let found: Vec<_> = paths.filter(|(_, path)| path.exists()).collect();
        if found.is_empty() {
            return Err(Error::file(folder, "it has no shader, such as sim/step.wgsl"));
        }
        for (name, path) in found {
            let bytes = store::read(&path, limits::FILE_BYTES)?;
            texts.insert(name, encoding_rs::UTF_8.decode(&bytes).0.into_owned() + "\n");
        }
        Ok(Self(texts))
    }

    fn of(&self, shader: Shader) -> String {
        shader.files().map(|name| self.0[name].as_str()).collect()
    }
}

impl Gpu {
    pub(crate) fn compile(&self, shader: Shader) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: shader.files().last(),
            source: wgpu::ShaderSource::Wgsl(self.sources.of(shader).into()),
        })
    }
}
