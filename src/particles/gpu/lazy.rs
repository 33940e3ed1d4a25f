//! Pipelines that are compiled only when they may be needed.

use std::sync::OnceLock;

use crate::error::Result;
use crate::gpu::{Compiling, Gpu};
use crate::platform::Shared;

/// Clones share their pipelines.
pub struct Lazy<T> {
    build: fn(&Gpu) -> T,
    kernels: Shared<OnceLock<Compiling<Shared<T>>>>,
}

impl<T> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        Self { build: self.build, kernels: Shared::clone(&self.kernels) }
    }
}

impl<T: wgpu::WasmNotSendSync + 'static> Lazy<T> {
    pub fn new(build: fn(&Gpu) -> T) -> Self {
        Self { build, kernels: Shared::default() }
    }

    /// Starts compiling them, unless that has been done.
    pub fn start(&self, gpu: &Gpu) -> &Compiling<Shared<T>> {
        let build = self.build;
        self.kernels.get_or_init(|| gpu.compile_in_background(move |gpu| Shared::new(build(gpu))))
    }

    pub fn get(&self, gpu: &Gpu) -> Result<Shared<T>> {
        self.start(gpu).wait()
    }
}
