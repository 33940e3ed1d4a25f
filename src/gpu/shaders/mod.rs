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
    "draw": bloom camera gradient grid output particle_quads resolve settle shaded shaded_screen shaded_sprite shape shown splat sprite view,
    "sim": arena arithmetic collide count_pass digest fate fixed forces gather geometry hash particle spawn steer step
        tables tiles
);

/// The files that are joined, in order, to make one module.
#[derive(Clone, Copy, Debug)]
pub struct Module(&'static [&'static [&'static str]]);

impl Module {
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
    pub const COUNT_PASS: Self = Self(&[&["sim/count_pass"]]);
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
    /// These two follow a game's own WGSL.
    pub const SHADED_SPRITE: Self =
        Self(&[Self::QUAD, &["draw/sprite", "draw/shaded", "draw/shaded_sprite"]]);
    pub const SHADED_SCREEN: Self =
        Self(&[&["draw/output", "draw/camera", "draw/shaded", "draw/shaded_screen"]]);
    pub const BLOOM: Self = Self(&[&["draw/bloom"]]);

    /// Its built-in text, after a game's `own`, whose lines so keep their numbers.
    pub fn after(self, own: &str) -> String {
        let text = |name| FILES.iter().find(|(known, _)| *known == name).map_or("", |file| file.1);
        [own, "\n"].into_iter().chain(self.files().map(text)).collect()
    }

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
            texts.insert(name, read_wgsl(&path)? + "\n");
        }
        Ok(Self(texts))
    }

    fn of(&self, shader: Module) -> String {
        shader.files().map(|name| self.0[name].as_str()).collect()
    }
}

pub fn read_wgsl(path: &Path) -> Result<String> {
    let text = String::from_utf8(store::read(path, limits::FILE_BYTES)?);
    let text = text.map_err(|_| Error::file(path, "it is not text in UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

impl Gpu {
    pub(crate) fn compile(&self, shader: Module) -> wgpu::ShaderModule {
        self.compile_text(shader.files().last(), self.sources.of(shader))
    }

    pub(crate) fn compile_text(&self, label: Option<&str>, wgsl: String) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
    }
}
