//! Builds `shaders/sim/step.wgsl`.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::arena::{self, Page};
use super::kernel::Kernel;
use crate::error::Result;
use crate::gpu::{Compiling, Gpu, Module, READ, UNIFORM, WRITE};
use crate::particles::tables::{
    AIM, DEFLECT, EmitterRow, ORBIT, SPIRAL, THRUST, TURN, Tables, WAVE,
};
use crate::platform::Shared;

/// The force rows that are also bound as a uniform buffer: the 16 KiB that every adapter allows.
pub const FIRST_FORCES: usize = 512;

/// The shader's flags, and whether a step needs each.
const FLAGS: [&str; 11] = [
    "HAS_BIRTHS",
    "HAS_WAVES",
    "HAS_DEFLECTORS",
    "HAS_PHASES",
    "HAS_CIRCLES",
    "HAS_FATES",
    "HAS_DELAYS",
    "HAS_WRAPS",
    "HAS_COLLIDERS",
    "HAS_TILES",
    "HAS_MANY_FORCES",
];
type Needs = [bool; FLAGS.len()];
/// Each takes a moment to compile, so past this many a page makes do with one that there is.
const MOST_VARIANTS: usize = 48;
const EVERYTHING: Needs = [true; FLAGS.len()];

/// A GPU jumps over a branch that no thread takes, so it gets one pipeline and never stops to
/// compile another. A software adapter runs every branch, so it gets one for each set of needs.
#[derive(Clone)]
pub struct StepKernel {
    module: wgpu::ShaderModule,
    /// The layout of the tables, which all variants share.
    pub layout: wgpu::BindGroupLayout,
    whole: Kernel,
    variants: Shared<Mutex<Variants>>,
}

type Variants = HashMap<Needs, Compiling<Kernel>>;

impl StepKernel {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.compile(Module::STEP);
        let whole = build(gpu, &module, EVERYTHING);
        Self { module, layout: whole.layout.clone(), whole, variants: Shared::default() }
    }

    pub fn for_page(&self, gpu: &Gpu, page: &Page, tables: &Tables) -> Result<Kernel> {
        if !gpu.adapter().is_software() {
            return Ok(self.whole.clone());
        }
        let any = |test: &dyn Fn(&EmitterRow) -> bool| page.emitters(tables).any(test);
        let has_force =
            |kind| any(&|it| tables.forces[it.forces.range()].iter().any(|f| f.kind == kind));
        let needs = [
            any(&|emitter| emitter.births + emitter.brood > 0),
            has_force(WAVE),
            has_force(DEFLECT),
            [AIM, TURN, THRUST].into_iter().any(has_force),
            [SPIRAL, ORBIT].into_iter().any(has_force),
            any(&|it| (it.watched | it.reports_deaths | it.brood) != 0),
            any(&|emitter| emitter.has_delays != 0),
            any(&|emitter| emitter.wrap.x != 0),
            any(&|emitter| !emitter.colliders.range().is_empty()),
            any(&|it| tables.colliders[it.colliders.range()].iter().any(|row| row.pose.tiles != 0)),
            any(&|emitter| emitter.forces.range().end > FIRST_FORCES),
        ];
        let variants = &mut *self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        if variants.len() < MOST_VARIANTS {
            variants.entry(needs).or_insert_with(|| {
                let module = self.module.clone();
                gpu.compile_in_background(move |gpu| build(gpu, &module, needs))
            });
        }
        leanest_ready(variants, needs).map_or_else(|| Ok(self.whole.clone()), Compiling::wait)
    }
}

fn leanest_ready(variants: &Variants, needs: Needs) -> Option<&Compiling<Kernel>> {
    let covers = |has: &Needs| has.iter().zip(needs).all(|(&has, needs)| has || !needs);
    let usable = variants.iter().filter(|(has, kernel)| covers(has) && kernel.is_usable());
    let leanest = usable.min_by_key(|(has, _)| (has.iter().filter(|&&it| it).count(), **has));
    leanest.map(|(_, kernel)| kernel)
}

fn build(gpu: &Gpu, module: &wgpu::ShaderModule, needs: Needs) -> Kernel {
    let flags: Vec<_> = FLAGS.into_iter().zip(needs.map(f64::from)).collect();
    let own = [READ, READ, READ, READ, READ, WRITE, UNIFORM];
    Kernel::with_flags(gpu, module, ("step_block", &flags), Some(&arena::write_layout(gpu)), &own)
}
