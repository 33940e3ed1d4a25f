//! Compiles shaders on other threads. FXC takes seconds over the step, and a window must not wait.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use wgpu::{ErrorFilter, WasmNotSendSync};

use super::{Backend, Gpu};
use crate::error::{Error, Result};
use crate::platform::{self, Shared};

/// Something that is being compiled. Clones share it.
#[derive(Clone)]
pub struct Compiling<T> {
    result: Shared<OnceLock<Result<T>>>,
    /// Off-screen, waiting harms nobody, and every run must draw the same pictures.
    may_wait: bool,
}

impl<T: Clone> Compiling<T> {
    pub fn failed(error: Error) -> Self {
        Self { result: Shared::new(Err(error).into()), may_wait: true }
    }

    /// Whether a frame may call [`wait`](Self::wait): it is done, or there is no window to freeze.
    pub fn is_usable(&self) -> bool {
        self.may_wait || self.result.get().is_some()
    }

    pub fn wait(&self) -> Result<T> {
        self.result.wait().clone()
    }
}

/// The compiler threads of one device.
#[derive(Debug, Default)]
pub struct Compiler {
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Gpu {
    /// Starts `build`. A fault in it is its own result, and not the device's.
    pub(crate) fn compile_in_background<T: WasmNotSendSync + 'static>(
        &self,
        build: impl FnOnce(&Self) -> T + wgpu::WasmNotSend + 'static,
    ) -> Compiling<T> {
        let result = Shared::new(OnceLock::new());
        let (gpu, slot) = (self.clone(), Shared::clone(&result));
        let job = move || {
            // Whoever waits for it must be woken, even if the compiler panics.
            let built = catch_unwind(AssertUnwindSafe(|| gpu.catching_faults(build)));
            let panicked = |_| Err(Error::Device("its shader compiler crashed".to_owned()));
            _ = slot.set(built.unwrap_or_else(panicked));
        };
        // OpenGL has one context. wgpu locks it to compile, and panics in any other thread that
        // then waits a second for it.
        if self.adapter().backend == Backend::Gl {
            job();
        } else {
            let mut threads = self.compiler.threads.lock().unwrap_or_else(PoisonError::into_inner);
            threads.retain(|thread| !thread.is_finished());
            threads.extend(platform::spawn(job));
        }
        Compiling { result, may_wait: !self.has_window }
    }

    /// Blocks until nothing is being compiled, because a driver may crash if it is unloaded meanwhile.
    pub(crate) fn finish_compiling(&self) {
        let mut threads = self.compiler.threads.lock().unwrap_or_else(PoisonError::into_inner);
        threads.drain(..).for_each(|thread| _ = thread.join());
    }

    fn catching_faults<T>(&self, build: impl FnOnce(&Self) -> T) -> Result<T> {
        if platform::IS_BROWSER {
            // WebGPU compiles in a process of its own, and reports a fault on first use.
            return Ok(build(self));
        }
        let filters = [ErrorFilter::Validation, ErrorFilter::Internal];
        let [outer, inner] = filters.map(|filter| self.device.push_error_scope(filter));
        let built = build(self);
        match platform::wait(inner.pop())?.or(platform::wait(outer.pop())?) {
            Some(fault) => Err(Error::Device(fault.to_string())),
            None => Ok(built),
        }
    }
}
