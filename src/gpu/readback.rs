use futures_channel::oneshot;

use super::{Gpu, GrowingBuffer};
use crate::error::{Error, Result};

type Mapped = Result<(), wgpu::BufferAsyncError>;

/// A reusable buffer that carries bytes from the GPU to the CPU.
#[derive(Debug)]
pub struct Readback {
    buffer: GrowingBuffer,
    mapped: Option<oneshot::Receiver<Mapped>>,
}

impl Readback {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = GrowingBuffer::new(gpu, "readback", wgpu::BufferUsages::MAP_READ);
        Self { buffer, mapped: None }
    }

    /// The buffer to copy `bytes` into. They can be read once `encoder` has been submitted and run.
    pub fn begin(
        &mut self,
        gpu: &Gpu,
        encoder: &wgpu::CommandEncoder,
        bytes: u64,
    ) -> &wgpu::Buffer {
        self.buffer.reserve(gpu, bytes);
        let (sender, receiver) = oneshot::channel();
        // Sending fails only if the reader has gone, and then nobody wants the result.
        encoder.map_buffer_on_submit(&self.buffer, wgpu::MapMode::Read, .., |r| _ = sender.send(r));
        self.mapped = Some(receiver);
        &self.buffer
    }

    /// Reads the bytes if they have arrived. Never blocks.
    pub fn try_read<T>(&mut self, gpu: &Gpu, read: impl FnOnce(&[u8]) -> T) -> Result<Option<T>> {
        gpu.glance()?;
        let receiver = self.mapped.as_mut().expect("`begin` comes before reading");
        let mapped = receiver.try_recv().map_err(|error| failure(gpu, error))?;
        mapped.map(|mapped| self.finish(gpu, mapped, read)).transpose()
    }

    /// Reads the bytes, however long they take: for tools, tests and the end of a run.
    pub async fn read<T>(mut self, gpu: &Gpu, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        gpu.wait()?;
        let receiver = self.mapped.take().expect("`begin` comes before reading");
        self.finish(gpu, receiver.await.map_err(|error| failure(gpu, error))?, read)
    }

    /// Submits `encoder`, and then reads part of `buffer`, however long that takes.
    pub async fn fetch<T>(
        gpu: &Gpu,
        mut encoder: wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        (offset, size): (u64, u64),
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T> {
        let mut readback = Self::new(gpu);
        let arrival = readback.begin(gpu, &encoder, size);
        encoder.copy_buffer_to_buffer(buffer, offset, arrival, 0, size);
        gpu.queue.submit([encoder.finish()]);
        readback.read(gpu, |bytes| read(&bytes[..size as usize])).await
    }

    fn finish<T>(&self, gpu: &Gpu, mapped: Mapped, read: impl FnOnce(&[u8]) -> T) -> Result<T> {
        mapped.map_err(|error| failure(gpu, error))?;
        let value = read(&self.buffer.get_mapped_range(..).map_err(|error| failure(gpu, error))?);
        self.buffer.unmap();
        Ok(value)
    }
}

fn failure(gpu: &Gpu, cause: impl std::fmt::Display) -> Error {
    gpu.blame(format!("reading back: {cause}"))
}
