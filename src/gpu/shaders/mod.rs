//! The shaders, from the files under `shaders/`.

mod imports;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::Path;

use super::Gpu;
use crate::error::{Error, Result};
use crate::store::read_wgsl;

macro_rules! embed {
    ($($folder:literal: $($name:ident)+),+) => {
        &[$($((
            concat!($folder, "/", stringify!($name)),
            include_str!(concat!("../../../shaders/", $folder, "/", stringify!($name), ".wgsl")),
        )),+),+]
    };
}

const FILES: &[(&str, &str)] = embed!(
    "behaviour": real,
    "crowd": board count count_pass pass queries query_pass roster roster_pass steer steer_pass strike strike_pass
        suffer_pass summary_pass tables,
    "draw": batch bloom bumps camera gradient grid lighting liquid load_style mesh order output particle_look particle_quads resolve settle shaded
        shaded_screen shaded_sprite shape shown sort splat splat_cells sprite tables view,
    "draw": marks particle_ribbon ribbon ribbon_pass ribbon_piece stroke_pass track track_pass trail trail_pass,
    "light": cascades map media pass,
    "matter": carry_pass deposit_pass equations flow lattice relax reports stage_pass stencil survey sweep_pass tables
        transfer wake_pass wall_pass walls,
    "sim": accelerate arena arithmetic behaving birth blockers bounce broad_phase collide count count_pass digest fate fingerprint
        fixed forces gather geometry hash health jobs ledger no_behaviour operations page particle phases read scan sense shares
        spawn step store survey sweep tables tiles vacancies write_ledger generated_forces
);

/// A file that has entry points. It is compiled together with the files that it uses.
#[derive(Clone, Copy, Debug)]
pub struct Module(&'static str);

impl Module {
    pub const SURVEY: Self = Self("sim/survey");
    pub const COUNT: Self = Self("sim/count");
    pub const SCAN: Self = Self("sim/scan");
    pub const BIRTH: Self = Self("sim/birth");
    pub const STEP: Self = Self("sim/step");
    pub const GATHER: Self = Self("sim/gather");
    pub const DIGEST: Self = Self("sim/digest");
    pub const COUNT_PASS: Self = Self("sim/count_pass");
    pub const ARITHMETIC: Self = Self("sim/arithmetic");
    pub const DEPOSIT: Self = Self("matter/deposit_pass");
    pub const WAKE: Self = Self("matter/wake_pass");
    pub const STAGE: Self = Self("matter/stage_pass");
    pub const WALL_STAGE: Self = Self("matter/wall_pass");
    pub const SWEEP: Self = Self("matter/sweep_pass");
    pub const CARRY: Self = Self("matter/carry_pass");
    pub const CROWD_COUNT: Self = Self("crowd/count_pass");
    pub const SUMMARY: Self = Self("crowd/summary_pass");
    pub const STEER: Self = Self("crowd/steer_pass");
    pub const ROSTER: Self = Self("crowd/roster_pass");
    pub const STRIKE: Self = Self("crowd/strike_pass");
    pub const SUFFER: Self = Self("crowd/suffer_pass");
    pub const QUERY: Self = Self("crowd/query_pass");
    pub const SORT: Self = Self("draw/sort");
    pub const SPLAT: Self = Self("draw/splat");
    pub const SETTLE: Self = Self("draw/settle");
    pub const RESOLVE: Self = Self("draw/resolve");
    pub const STROKE: Self = Self("draw/stroke_pass");
    pub const TRAIL: Self = Self("draw/trail_pass");
    pub const TRACK: Self = Self("draw/track_pass");
    pub const RIBBON_PIECES: Self = Self("draw/ribbon_pass");
    pub const RIBBON: Self = Self("draw/ribbon");
    pub const BATCH: Self = Self("draw/batch");
    pub const BUMPS: Self = Self("draw/bumps");
    pub const LIGHT: Self = Self("light/pass");
    pub const GRADIENT: Self = Self("draw/gradient");
    pub const PARTICLE_QUADS: Self = Self("draw/particle_quads");
    pub const CAMERA: Self = Self("draw/camera");
    pub const BLOOM: Self = Self("draw/bloom");
    pub const LIQUID: Self = Self("draw/liquid");
    /// These two follow a game's own WGSL.
    pub const SHADED_SPRITE: Self = Self("draw/shaded_sprite");
    pub const SHADED_SCREEN: Self = Self("draw/shaded_screen");

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Its built-in text, after a game's `own`, whose lines so keep their numbers.
    pub fn after(self, own: &str) -> String {
        let text_of =
            |name: &str| FILES.iter().find(|(known, _)| *known == name).map_or("", |file| file.1);
        format!("{own}\n{}", self.joined(text_of))
    }

    fn joined<'a>(self, text_of: impl Fn(&str) -> &'a str) -> String {
        imports::files_of(self.0, &text_of).into_iter().map(text_of).collect()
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
        self.with_behaviour(shader, None)
    }

    fn with_behaviour(&self, shader: Module, behaviour: Option<&str>) -> String {
        shader.joined(|name| match behaviour.filter(|_| name == "sim/no_behaviour") {
            Some(wgsl) => wgsl,
            None => self.0.get(name).map_or("", String::as_str),
        })
    }
}

impl Gpu {
    pub(crate) fn compile(&self, shader: Module) -> wgpu::ShaderModule {
        self.compile_text(Some(shader.0), self.sources.of(shader))
    }

    /// The same, with a behaviour's program in place of `sim/no_behaviour.wgsl`.
    pub(crate) fn compile_with(
        &self,
        shader: Module,
        behaviour: Option<&str>,
    ) -> wgpu::ShaderModule {
        self.compile_text(Some(shader.0), self.sources.with_behaviour(shader, behaviour))
    }

    pub(crate) fn compile_text(&self, label: Option<&str>, wgsl: String) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source })
    }
}
