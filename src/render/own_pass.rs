//! A game's own wgpu work.

use std::rc::{Rc, Weak};

use glam::UVec2;

use super::pipeline::begin_pass;
use super::{FIELD_FORMAT, FIELD_RANGE};
use crate::gpu::Gpu;
use crate::math::Rect;
use crate::time::Work;

type Record = Box<dyn FnMut(Field)>;
type SetUp = dyn Fn(&Gpu) -> Record;

/// Passes of your own, for [`Canvas::own_pass`](super::Canvas::own_pass). They run when the world is
/// in the field, before the bloom, the camera pass and the HUD. Clones share it.
#[derive(Clone)]
pub struct OwnPass(Rc<SetUp>);

/// What an [`OwnPass`] works on.
#[non_exhaustive]
pub struct Field<'a> {
    /// The device.
    pub gpu: &'a Gpu,
    /// Where to record.
    pub encoder: &'a mut wgpu::CommandEncoder,
    /// The field, to draw into or to sample.
    pub view: &'a wgpu::TextureView,
    /// In pixels.
    pub size: UVec2,
    /// The part of the world that it holds.
    pub area: Rect,
    /// The four numbers that the pass was asked for with.
    pub params: [f32; 4],
}

impl Field<'_> {
    /// The format of its texture.
    pub const FORMAT: wgpu::TextureFormat = FIELD_FORMAT;
    /// What it stores for white, which leaves room above.
    pub const WHITE: f32 = 1.0 / FIELD_RANGE;

    /// Begins a render pass over what is in it.
    pub fn begin_pass(&mut self) -> wgpu::RenderPass<'_> {
        begin_pass(self.gpu, Work::GpuField, self.encoder, self.view, None)
    }
}

impl OwnPass {
    /// `set_up` makes pipelines and buffers, and returns what records each frame. It runs on first
    /// use, and again if the device is lost.
    pub fn new<R: FnMut(Field) + 'static>(set_up: impl Fn(&Gpu) -> R + 'static) -> Self {
        Self(Rc::new(move |gpu| Box::new(set_up(gpu))))
    }
}

impl std::fmt::Debug for OwnPass {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("OwnPass")
    }
}

/// Those that have been set up on one device.
#[derive(Default)]
pub(super) struct ReadyPasses(Vec<(Weak<SetUp>, Record)>);

impl ReadyPasses {
    pub fn record(&mut self, pass: &OwnPass, field: Field) {
        let own = Rc::downgrade(&pass.0);
        match self.0.iter_mut().find(|(known, _)| known.ptr_eq(&own)) {
            Some((_, record)) => record(field),
            None => self.0.push_mut((own, pass.0(field.gpu))).1(field),
        }
    }

    pub fn end_frame(&mut self) {
        self.0.retain(|(pass, _)| pass.strong_count() > 0);
    }
}
