//! The step's pipelines. Each leaves out the features that its emitters do not use, which on a GPU frees
//! registers, and on a software adapter saves running every branch.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::pipeline::Kernel;
use crate::error::Result;
use crate::gpu::{Backend, Compiling, Gpu};
use crate::platform::Shared;

/// Past this many, a dispatch makes do with one that has more features than it needs.
const MOST_VARIANTS: usize = 64;

/// Clones share their pipelines.
#[derive(Clone)]
pub struct StepVariants {
    /// It has every feature, and stands in while a window compiles a leaner one.
    pub general: Kernel,
    build: fn(&Gpu, u32) -> Kernel,
    most: usize,
    by_features: Shared<Mutex<HashMap<u32, Compiling<Kernel>>>>,
}

impl StepVariants {
    pub fn new(gpu: &Gpu, build: fn(&Gpu, u32) -> Kernel) -> Self {
        // OpenGL compiles on the window's thread, where a real GPU's driver would stall a frame.
        let stalls = gpu.has_window()
            && gpu.adapter().backend == Backend::Gl
            && !gpu.adapter().is_software();
        let most = if stalls { 0 } else { MOST_VARIANTS };
        Self { general: build(gpu, u32::MAX), build, most, by_features: Shared::default() }
    }

    pub fn without_variants(&self) -> Self {
        Self { most: 0, by_features: Shared::default(), ..self.clone() }
    }

    /// The leanest that has `features` and is ready.
    pub fn for_features(&self, gpu: &Gpu, features: u32) -> Result<Kernel> {
        let (build, variants) =
            (self.build, &mut *self.by_features.lock().unwrap_or_else(PoisonError::into_inner));
        if variants.len() < self.most {
            variants
                .entry(features)
                .or_insert_with(|| gpu.compile_in_background(move |gpu| build(gpu, features)));
        }
        let usable =
            variants.iter().filter(|(has, kernel)| features & !**has == 0 && kernel.is_usable());
        let leanest = usable.min_by_key(|(has, _)| (has.count_ones(), **has));
        leanest.map_or_else(|| Ok(self.general.clone()), |(_, kernel)| kernel.wait())
    }
}
