//! Builds `shaders/sim/step.wgsl`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::arena::{Arena, Page};
use super::kernel::Kernel;
use crate::gpu::{Gpu, Module, READ, UNIFORM, WRITE};
use crate::particles::tables::{
    AIM, DEFLECT, EmitterRow, ORBIT, SPIRAL, THRUST, TURN, Tables, WAVE,
};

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
    variants: Rc<RefCell<HashMap<Needs, Kernel>>>,
}

impl StepKernel {
    pub fn new(gpu: &Gpu, arena: &Arena) -> Self {
        let module = gpu.compile(Module::STEP);
        let whole = build(gpu, &module, arena, EVERYTHING);
        let layout = whole.layout.clone();
        Self { module, layout, variants: Rc::new(RefCell::new([(EVERYTHING, whole)].into())) }
    }

    pub fn for_page(&self, gpu: &Gpu, arena: &Arena, page: &Page, tables: &Tables) -> Kernel {
        let any = |test: &dyn Fn(&EmitterRow) -> bool| {
            !gpu.adapter().is_software() || page.emitters(tables).any(test)
        };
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
        let variants = &mut *self.variants.borrow_mut();
        let needs = if variants.len() < MOST_VARIANTS { needs } else { leanest(variants, needs) };
        variants.entry(needs).or_insert_with(|| build(gpu, &self.module, arena, needs)).clone()
    }
}

fn leanest(variants: &HashMap<Needs, Kernel>, needs: Needs) -> Needs {
    let covers = |has: &Needs| has.iter().zip(needs).all(|(&has, needs)| has || !needs);
    let known = variants.keys().copied().filter(covers);
    known.min_by_key(|has| (has.iter().filter(|&&it| it).count(), *has)).unwrap_or(EVERYTHING)
}

fn build(gpu: &Gpu, module: &wgpu::ShaderModule, arena: &Arena, needs: Needs) -> Kernel {
    let flags: Vec<_> = FLAGS.into_iter().zip(needs.map(f64::from)).collect();
    let own = [READ, READ, READ, READ, READ, WRITE, UNIFORM];
    Kernel::with_flags(gpu, module, ("step_block", &flags), Some(&arena.write_layout), &own)
}
