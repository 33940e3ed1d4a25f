//! Turns what goes wrong with a device into errors. wgpu's default is to panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Gpu;
use crate::error::{Error, Result};

/// The first fault, or the loss of the device, which would explain any other.
#[derive(Clone, Debug, Default)]
pub struct Fault(Arc<Mutex<Option<Error>>>);

impl Fault {
    pub fn watching(device: &wgpu::Device) -> Self {
        let fault = Self::default();
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get().get_or_insert_with(|| match error {
                wgpu::Error::OutOfMemory { .. } => Error::OutOfGpuMemory,
                other => Error::Device(other.to_string()),
            });
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.lose(if message.is_empty() { format!("{reason:?}") } else { message });
        });
        fault
    }

    fn get(&self) -> MutexGuard<'_, Option<Error>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lose(&self, cause: String) {
        *self.get() = Some(Error::DeviceLost(cause));
    }
}

impl Gpu {
    /// Fails if the device has reported any fault so far.
    pub(crate) fn check(&self) -> Result<()> {
        if self.fault.get().is_none() {
            return Ok(());
        }
        // A loss may be reported only once the queue has drained.
        self.pump(wgpu::PollType::wait_indefinitely());
        self.fault.get().clone().map_or(Ok(()), Err)
    }

    /// The error for something that the device failed to do.
    pub(super) fn blame(&self, cause: String) -> Error {
        let error = self.fault.get().get_or_insert(Error::Device(cause)).clone();
        self.check().err().unwrap_or(error)
    }

    /// Treats the device as lost although the driver has not said so.
    pub(crate) fn declare_lost(&self, cause: &str) -> Error {
        self.fault.lose(cause.to_owned());
        Error::DeviceLost(cause.to_owned())
    }

    pub(crate) fn is_out_of_memory(&self) -> bool {
        matches!(*self.fault.get(), Some(Error::OutOfGpuMemory))
    }

    /// Forgets the fault, once whatever caused it has been given up.
    pub(crate) fn forgive(&self) {
        self.fault.get().take_if(|fault| !matches!(fault, Error::DeviceLost(_)));
    }

    /// Blocks until all submitted work is done. In a browser it returns at once.
    pub(crate) fn wait(&self) -> Result<()> {
        self.wait_for(None)
    }

    /// Blocks until one submission, or with `None` the latest, is done.
    pub(crate) fn wait_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.poll(wgpu::PollType::Wait { submission_index, timeout: None })
    }

    /// Takes in what the device has finished, and any fault, without waiting.
    pub(crate) fn glance(&self) -> Result<()> {
        self.poll(wgpu::PollType::Poll)
    }

    fn poll(&self, how: wgpu::PollType) -> Result<()> {
        self.pump(how);
        self.check()
    }

    fn pump(&self, how: wgpu::PollType) {
        if matches!(*self.fault.get(), Some(Error::DeviceLost(_))) {
            return;
        }
        // wgpu has no error for a driver that fails during a poll: it panics.
        match catch_unwind(AssertUnwindSafe(|| self.device.poll(how))) {
            Ok(Ok(_)) => {}
            Ok(Err(error)) => _ = self.fault.get().get_or_insert(Error::Device(error.to_string())),
            Err(_) => self.fault.lose("it failed while it was waited for".to_owned()),
        }
    }
}
