//! The graphics device: choosing an adapter, catching its faults and reading results back.

mod adapters;
mod buffers;
mod pipelines;
mod readback;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use adapters::WindowHandles;
pub use adapters::{Adapter, Backend, GpuOptions, adapters};
pub(crate) use buffers::GrowingBuffer;
pub(crate) use pipelines::{READ, UNIFORM, WRITE, shader};
pub(crate) use readback::Readback;

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
struct Fault(Arc<Mutex<Option<String>>>);

impl Fault {
    fn get(&self) -> MutexGuard<'_, Option<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) raw_adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    adapter: Adapter,
    /// The first fault. wgpu's default is to panic.
    fault: Fault,
}

impl Gpu {
    /// Opens the best adapter that meets `options`, for drawing off-screen.
    pub async fn open(options: &GpuOptions) -> Result<Self> {
        Ok(adapters::open_best(options, None).await?.0)
    }

    /// Opens the best adapter that meets `options` and can present to `window`.
    pub(crate) async fn open_for(
        options: &GpuOptions,
        window: WindowHandles,
    ) -> Result<(Self, wgpu::Surface<'static>)> {
        let (gpu, surface) = adapters::open_best(options, Some(window)).await?;
        Ok((gpu, surface.expect("an adapter is only chosen for a window if it has a surface")))
    }

    async fn on(
        instance: &wgpu::Instance,
        raw_adapter: wgpu::Adapter,
        limits: wgpu::Limits,
    ) -> Result<Self, wgpu::RequestDeviceError> {
        let adapter = Adapter::describe(&raw_adapter, &limits);
        if adapter.is_software() {
            keep_freed_memory();
        }
        let descriptor = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
        let (device, queue) = raw_adapter.request_device(&descriptor).await?;
        let fault = Fault::default();
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get().get_or_insert_with(|| error.to_string());
        }));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get().get_or_insert_with(|| format!("it was lost ({message})"));
        });
        Ok(Self { instance: instance.clone(), raw_adapter, device, queue, adapter, fault })
    }

    /// The adapter that this device is on.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// Fails if the device has reported any fault so far.
    pub(crate) fn check(&self) -> Result<()> {
        self.fault.get().clone().map_or(Ok(()), |fault| Err(Error::Device(fault)))
    }

    /// Forgets the fault, once whatever caused it has been given up.
    pub(crate) fn forgive(&self) {
        self.fault.get().take();
    }

    /// Blocks until all submitted work is done. In a browser it returns at once.
    pub(crate) fn wait(&self) -> Result<()> {
        self.wait_for(None)
    }

    /// Blocks until one submission, or with `None` the latest, is done.
    pub(crate) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.poll(wgpu::PollType::Wait { submission_index, timeout: None })
    }

    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.device.poll(how).map_err(|error| Error::Device(error.to_string()))?;
        self.check()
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
