//! Brings results back from the GPU, with proof that the work behind them was done.
//!
//! Metal reports a command buffer that failed as finished, so a read-back can hold an earlier tick's
//! bytes. Each pass therefore ends by adding one to a counter, which comes back with the results.

use std::cell::Cell;

use super::pipeline::Kernel;
use crate::error::Result;
use crate::gpu::{Gpu, GrowingBuffer, Readback};

const COUNTER_BYTES: u64 = 4;

/// Counts compute passes, both as they are recorded and as they finish.
pub struct PassCounter {
    kernel: Kernel,
    finished: GrowingBuffer,
    binding: wgpu::BindGroup,
    recorded: Cell<u32>,
}

impl PassCounter {
    pub fn new(gpu: &Gpu, kernel: Kernel) -> Self {
        let finished = GrowingBuffer::storage(gpu, "finished passes");
        let binding = gpu.bind_buffers(&kernel.layout, [&finished]);
        Self { kernel, finished, binding, recorded: Cell::new(0) }
    }

    /// Call this last in `pass`.
    pub fn count(&self, pass: &mut wgpu::ComputePass) {
        self.kernel.dispatch(pass, &[&self.binding], 1, 1);
        self.recorded.set(self.recorded.get().wrapping_add(1));
    }
}

/// A reusable carrier for one submission's results.
pub struct Download {
    gpu: Gpu,
    readback: Readback,
    submission: Option<wgpu::SubmissionIndex>,
    bytes: u64,
    expected_passes: u32,
}

impl Download {
    pub fn new(gpu: &Gpu) -> Self {
        let readback = Readback::new(gpu);
        Self { gpu: gpu.clone(), readback, submission: None, bytes: 0, expected_passes: 0 }
    }

    /// Submits `encoder`, and sends for so many bytes from the start of each buffer.
    pub fn submit(
        &mut self,
        mut encoder: wgpu::CommandEncoder,
        parts: &[(&wgpu::Buffer, u64)],
        passes: &PassCounter,
    ) {
        self.bytes = parts.iter().map(|(_, bytes)| bytes).sum();
        self.expected_passes = passes.recorded.get();
        let arrival = self.readback.begin(&self.gpu, &encoder, self.bytes + COUNTER_BYTES);
        let mut offset = 0;
        for &(buffer, bytes) in parts.iter().chain(&[(&*passes.finished, COUNTER_BYTES)]) {
            encoder.copy_buffer_to_buffer(buffer, 0, arrival, offset, bytes);
            offset += bytes;
        }
        self.gpu.traffic.add_bytes(offset);
        self.submission = Some(self.gpu.queue.submit([encoder.finish()]));
    }

    /// Reads the bytes if they have arrived. Never blocks.
    pub fn try_read<T>(&mut self, read: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
        let read = if_fresh(&self.gpu, self.bytes, self.expected_passes, read);
        self.readback.try_read(&self.gpu, read)?.transpose()
    }

    /// Reads the bytes, however long they take.
    pub async fn read<T>(self, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let read = if_fresh(&self.gpu, self.bytes, self.expected_passes, read);
        self.readback.read(&self.gpu, read).await?
    }

    /// Blocks until the bytes have arrived, but not for later work.
    pub fn wait(&self) -> Result<()> {
        self.gpu.wait_for(self.submission.clone())
    }
}

fn if_fresh<T>(
    gpu: &Gpu,
    length: u64,
    expected_passes: u32,
    read: impl FnOnce(&[u8]) -> T,
) -> impl FnOnce(&[u8]) -> Result<T> {
    move |bytes| {
        let (results, counter) = bytes.split_at(length as usize);
        match counter.starts_with(&expected_passes.to_le_bytes()) {
            true => Ok(read(results)),
            false => Err(gpu.declare_lost("it reported work as done that was not")),
        }
    }
}
