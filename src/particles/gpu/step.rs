//! Builds `shaders/sim/step.wgsl`.

use std::collections::HashMap;

use super::Kernel;
use super::arena::{Arena, Page};
use crate::gpu::{Gpu, READ, WRITE, shader};
use crate::particles::tables::{DEFLECT, EmitterRow, Tables};

/// Whether a step has births, deflectors and colliders.
type Needs = [bool; 3];
const EVERYTHING: Needs = [true; 3];

/// A GPU jumps over a branch that no thread takes, so it gets one pipeline and never stops to
/// compile another. A software adapter runs every branch, so it gets one for each set of needs.
pub struct StepKernel {
    module: wgpu::ShaderModule,
    variants: HashMap<Needs, Kernel>,
}

impl StepKernel {
    pub fn new(gpu: &Gpu, arena: &Arena) -> Self {
        let module = shader!(
            gpu,
            "sim/fixed",
            "sim/hash",
            "sim/tables",
            "sim/arena",
            "sim/particle",
            "sim/spawn",
            "sim/forces",
            "sim/geometry",
            "sim/collide",
            "sim/step"
        );
        let variants = [(EVERYTHING, build(gpu, &module, arena, EVERYTHING))].into();
        Self { module, variants }
    }

    /// The layout of the tables, which all variants share.
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.variants[&EVERYTHING].layout
    }

    pub fn for_page(&mut self, gpu: &Gpu, arena: &Arena, page: &Page, tables: &Tables) -> &Kernel {
        let any = |test: &dyn Fn(&EmitterRow) -> bool| {
            !gpu.adapter().is_software() || page.emitters(tables).any(test)
        };
        let needs = [
            any(&|emitter| emitter.births > 0),
            any(&|emitter| tables.forces[emitter.forces.range()].iter().any(|f| f.kind == DEFLECT)),
            any(&|emitter| !emitter.colliders.range().is_empty()),
        ];
        self.variants.entry(needs).or_insert_with(|| build(gpu, &self.module, arena, needs))
    }
}

fn build(gpu: &Gpu, module: &wgpu::ShaderModule, arena: &Arena, needs: Needs) -> Kernel {
    let [births, deflectors, colliders] = needs.map(f64::from);
    let flags =
        [("HAS_BIRTHS", births), ("HAS_DEFLECTORS", deflectors), ("HAS_COLLIDERS", colliders)];
    let own = [READ, READ, READ, READ, READ, WRITE];
    Kernel::with_flags(gpu, module, ("step_block", &flags), Some(&arena.write_layout), &own)
}
