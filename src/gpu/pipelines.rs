//! Short ways to say the wgpu descriptors that the engine uses again and again.

use super::Gpu;

pub(crate) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

/// One row of a uniform buffer, which each dispatch picks by an offset.
pub(crate) const DYNAMIC_UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: true,
    min_binding_size: None,
};

/// What to bind for that.
pub(crate) fn first_row<T>(buffer: &wgpu::Buffer) -> wgpu::BindingResource<'_> {
    let size = wgpu::BufferSize::new(size_of::<T>() as u64);
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
}

/// A storage buffer that a shader only reads.
pub(crate) const READ: wgpu::BindingType = storage(true);
/// A storage buffer that a shader may write.
pub(crate) const WRITE: wgpu::BindingType = storage(false);

const fn storage(read_only: bool) -> wgpu::BindingType {
    wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only },
        has_dynamic_offset: false,
        min_binding_size: None,
    }
}

/// A group of buffers, which is made again only when one of them has been replaced.
#[derive(Default)]
pub(crate) struct KeptGroup {
    buffers: Vec<wgpu::Buffer>,
    group: Option<wgpu::BindGroup>,
}

impl KeptGroup {
    pub fn of<const N: usize>(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        buffers: [&wgpu::Buffer; N],
    ) -> &wgpu::BindGroup {
        if !self.buffers.iter().eq(buffers) {
            *self = Self { buffers: buffers.map(Clone::clone).into(), group: None };
        }
        self.group.get_or_insert_with(|| gpu.bind_buffers(layout, buffers))
    }

    pub fn latest(&self) -> Option<&wgpu::BindGroup> {
        self.group.as_ref()
    }
}

impl Gpu {
    /// A layout whose bindings are numbered from 0.
    pub(crate) fn bind_layout(
        &self,
        visibility: wgpu::ShaderStages,
        types: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        let entries: Vec<_> = (0..)
            .zip(types)
            .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            })
            .collect();
        let descriptor = wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries };
        self.device.create_bind_group_layout(&descriptor)
    }

    /// A group whose bindings are numbered from 0.
    pub(crate) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource; N],
    ) -> wgpu::BindGroup {
        let mut next = 0;
        let entries = resources.map(|resource| {
            next += 1;
            wgpu::BindGroupEntry { binding: next - 1, resource }
        });
        let descriptor = wgpu::BindGroupDescriptor { label: None, layout, entries: &entries };
        self.device.create_bind_group(&descriptor)
    }

    pub(crate) fn bind_buffers<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        buffers: [&wgpu::Buffer; N],
    ) -> wgpu::BindGroup {
        self.bind(layout, buffers.map(wgpu::Buffer::as_entire_binding))
    }

    pub(crate) fn pipeline_layout(
        &self,
        groups: &[&wgpu::BindGroupLayout],
    ) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        })
    }
}
