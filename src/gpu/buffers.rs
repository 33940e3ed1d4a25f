use bytemuck::Pod;

use super::Gpu;
use crate::error::{Error, Result};

/// A buffer that is reused from frame to frame, and replaced when it is too small.
#[derive(Debug)]
pub struct GrowingBuffer {
    label: &'static str,
    buffer: wgpu::Buffer,
}

impl GrowingBuffer {
    /// Room for one row of any table, because an empty binding is not valid.
    const SMALLEST: u64 = 512;

    pub fn new(gpu: &Gpu, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Self { label, buffer: gpu.buffer(label, Self::SMALLEST, usage) }
    }

    /// A buffer that shaders read and write, and that can be copied from.
    pub fn storage(gpu: &Gpu, label: &'static str) -> Self {
        Self::new(gpu, label, wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC)
    }

    /// Makes room for `bytes`. Growing loses the contents.
    pub fn reserve(&mut self, gpu: &Gpu, bytes: u64) {
        if bytes > self.buffer.size() {
            let roomy = (bytes + bytes / 4).next_multiple_of(Self::SMALLEST);
            let size = roomy.min(gpu.largest_binding()).max(bytes);
            self.buffer = gpu.buffer(self.label, size, self.buffer.usage());
        }
    }

    /// Makes room for `bytes`, and has `encoder` bring the contents along.
    pub fn grow(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, bytes: u64) {
        if bytes > self.buffer.size() {
            let old = self.buffer.clone();
            self.reserve(gpu, bytes);
            encoder.copy_buffer_to_buffer(&old, 0, &self.buffer, 0, old.size());
        }
    }

    /// Replaces the contents, as of the next submission.
    pub fn write<T: Pod>(&mut self, gpu: &Gpu, rows: &[T]) {
        if !rows.is_empty() {
            self.reserve(gpu, size_of_val(rows) as u64);
            gpu.write(&self.buffer, bytemuck::cast_slice(rows));
        }
    }
}

impl std::ops::Deref for GrowingBuffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.buffer
    }
}

impl Gpu {
    /// A buffer full of zeros.
    pub(crate) fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    /// Replaces the start of a buffer, as of the next submission.
    pub(crate) fn write(&self, buffer: &wgpu::Buffer, bytes: &[u8]) {
        self.write_at(buffer, 0, bytes);
    }

    pub(crate) fn write_at(&self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.traffic.add_bytes(bytes.len() as u64);
        self.queue.write_buffer(buffer, offset, bytes);
    }

    /// Zeroes the start of a buffer.
    pub(crate) fn clear(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
        bytes: u64,
    ) {
        self.traffic.add_bytes(bytes);
        encoder.clear_buffer(buffer, 0, Some(bytes));
    }

    /// Whether a buffer of this size could be made now. A browser does not say.
    pub(crate) fn has_room_for(&self, bytes: u64) -> bool {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        self.buffer("probe", bytes, wgpu::BufferUsages::STORAGE);
        crate::platform::wait(scope.pop()).is_ok_and(|refusal| refusal.is_none())
    }

    pub(crate) fn allocated_bytes(&self) -> Option<u64> {
        self.device.generate_allocator_report().map(|report| report.total_allocated_bytes)
    }

    /// The longest side that a texture can have.
    pub(crate) fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Fails if `what` needs more `bytes` than one storage binding can have.
    pub(crate) fn check_binding(&self, what: &str, bytes: u64) -> Result<()> {
        let [needs, has] = [bytes, self.largest_binding()].map(|it| it >> 20);
        let problem = || {
            format!(
                "{what} needs a buffer of {needs} MiB, and this GPU's largest has {has}; the CPU can run it"
            )
        };
        if bytes > self.largest_binding() { Err(Error::Other(problem())) } else { Ok(()) }
    }

    /// The most bytes that a shader can reach through one storage binding.
    pub(crate) fn largest_binding(&self) -> u64 {
        let limits = self.device.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) & !3
    }
}
