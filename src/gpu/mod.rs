//! The graphics device: choosing an adapter, catching its faults and reading results back.

mod adapters;
mod buffers;
mod compiler;
mod faults;
mod pipeline_cache;
mod pipelines;
mod readback;
mod shaders;
mod timer;
mod traffic;

use std::sync::Arc;

use futures_channel::oneshot;

pub(crate) use adapters::WindowHandles;
pub use adapters::{Adapter, Backend, GpuOptions, adapters};
pub(crate) use buffers::GrowingBuffer;
pub(crate) use compiler::Compiling;
pub(crate) use pipelines::{DYNAMIC_UNIFORM, KeptGroup, READ, UNIFORM, WRITE, first_row};
pub(crate) use readback::Readback;
pub(crate) use shaders::Module;
pub use traffic::Traffic;
pub(crate) use traffic::TrafficMeter;

use self::compiler::Compiler;
use self::faults::Fault;
use self::pipeline_cache::PipelineCache;
use self::shaders::Sources;
use self::timer::PassTimer;
use crate::error::Result;
use crate::platform;

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) raw_adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) traffic: TrafficMeter,
    adapter: Adapter,
    fault: Fault,
    sources: Arc<Sources>,
    timer: PassTimer,
    has_window: bool,
    compiler: Arc<Compiler>,
    cache: Option<PipelineCache>,
}

impl Gpu {
    /// Opens the best adapter that meets `options`, for drawing off-screen.
    pub async fn open(options: &GpuOptions) -> Result<Self> {
        Ok(adapters::open_best(options, None, true).await?.0)
    }

    /// Opens the best adapter that meets `options` and can present to `window`. Unless it
    /// `keeps_to_budget`, it may use more memory than the system would like.
    pub(crate) async fn open_for(
        options: &GpuOptions,
        window: WindowHandles,
        keeps_to_budget: bool,
    ) -> Result<(Self, wgpu::Surface<'static>)> {
        let (gpu, surface) = adapters::open_best(options, Some(window), keeps_to_budget).await?;
        Ok((gpu, surface.expect("an adapter is only chosen for a window if it has a surface")))
    }

    async fn on(
        instance: &wgpu::Instance,
        raw_adapter: wgpu::Adapter,
        limits: wgpu::Limits,
        sources: Arc<Sources>,
        has_window: bool,
    ) -> Result<Self, wgpu::RequestDeviceError> {
        let adapter = Adapter::describe(&raw_adapter, &limits);
        if adapter.is_software() {
            keep_freed_memory();
        }
        let optional = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::PIPELINE_CACHE;
        let descriptor = wgpu::DeviceDescriptor {
            required_features: raw_adapter.features() & optional,
            required_limits: limits,
            ..Default::default()
        };
        // On another thread, because wgpu compiles shaders of its own here.
        let ((sender, request), opener) = (oneshot::channel(), raw_adapter.clone());
        platform::spawn(move || _ = sender.send(opener.request_device(&descriptor)));
        let (device, queue) = request.await.expect("the driver starts or refuses").await?;
        let fault = Fault::watching(&device);
        Ok(Self {
            cache: has_window.then(|| PipelineCache::open(&raw_adapter, &device)).flatten(),
            has_window,
            traffic: TrafficMeter::default(),
            compiler: Arc::default(),
            instance: instance.clone(),
            raw_adapter,
            device,
            queue,
            adapter,
            fault,
            sources,
            timer: PassTimer::default(),
        })
    }

    /// The adapter that this device is on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// wgpu's device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// wgpu's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    pub(crate) fn has_window(&self) -> bool {
        self.has_window
    }

    pub(crate) fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }
}

/// Mesa's rasteriser frees up to 36 MB of bins after each frame. glibc hands them back to the system,
/// to be faulted in again, unless it has seen a block of half that size freed before.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}
