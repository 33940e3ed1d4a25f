//! The step's pipelines. Each leaves out the features that its emitters do not use, which on a GPU frees
//! registers, and on a software adapter saves running every branch.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::pipeline::Kernel;
use crate::behaviour::program::Program;
use crate::error::Result;
use crate::gpu::{Backend, Compiling, Gpu};
use crate::platform::Shared;

/// Past this many, a dispatch makes do with one that has more features than it needs.
const MOST_VARIANTS: usize = 32;
/// The same for each program.
const MOST_OF_A_PROGRAM: usize = 8;
/// Up to this many programs keep their pipelines after they have gone, as a restart may bring them back.
const KEPT_PROGRAMS: usize = 32;

/// Clones share their pipelines.
#[derive(Clone)]
pub struct StepVariants {
    /// It has every feature, and stands in while a window compiles a leaner one.
    pub general: Kernel,
    build: Build,
    most: usize,
    /// By key, which is 0 for no program.
    by_program: Shared<Mutex<HashMap<u64, Family>>>,
}

type Build = fn(&Gpu, u32, Option<&Program>) -> Kernel;

#[derive(Default)]
struct Family {
    program: Weak<Program>,
    by_features: HashMap<u32, Compiling<Kernel>>,
}

impl StepVariants {
    pub fn new(gpu: &Gpu, build: Build) -> Self {
        // OpenGL compiles on the window's thread, where a real GPU's driver would stall a frame.
        let stalls = gpu.has_window()
            && gpu.adapter().backend == Backend::Gl
            && !gpu.adapter().is_software();
        let most = if stalls { 0 } else { MOST_VARIANTS };
        Self { general: build(gpu, u32::MAX, None), build, most, by_program: Shared::default() }
    }

    pub fn without_variants(&self) -> Self {
        Self { most: 0, by_program: Shared::default(), ..self.clone() }
    }

    /// The leanest that has `features` and is ready. A program's first is waited for.
    pub fn for_features(
        &self,
        gpu: &Gpu,
        features: u32,
        program: Option<&Arc<Program>>,
    ) -> Result<Kernel> {
        let families = &mut *self.by_program.lock().unwrap_or_else(PoisonError::into_inner);
        let key = program.map_or(0, |it| it.key);
        if families.len() > KEPT_PROGRAMS && !families.contains_key(&key) {
            families.retain(|&key, it| key == 0 || it.program.strong_count() > 0);
        }
        let family = families.entry(key).or_default();
        family.program = program.map(Arc::downgrade).unwrap_or_default();
        let variants = &mut family.by_features;
        let has_room =
            variants.len() < program.map_or(self.most, |_| self.most.min(MOST_OF_A_PROGRAM));
        // In a window, one with every feature is made ready to stand in when the features change.
        // FXC would take half a minute over each.
        let has_time = gpu.has_window() && gpu.adapter().backend != Backend::Dx12;
        let wants_general = program.is_some() && (!has_room || has_time);
        for features in
            [has_room.then_some(features), wants_general.then_some(u32::MAX)].into_iter().flatten()
        {
            variants.entry(features).or_insert_with(|| {
                let (build, program) = (self.build, program.cloned());
                gpu.compile_in_background(move |gpu| build(gpu, features, program.as_deref()))
            });
        }
        let enough = variants.iter().filter(|(has, _)| features & !**has == 0);
        match enough.min_by_key(|(has, kernel)| (!kernel.is_usable(), has.count_ones(), **has)) {
            Some((_, kernel)) if kernel.is_usable() || program.is_some() => kernel.wait(),
            _ => Ok(self.general.clone()),
        }
    }
}
