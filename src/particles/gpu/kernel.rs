//! The compute pipelines, and what each binds.

use super::arena::{read_layout, write_layout};
use super::lazy::Lazy;
use super::matter::MatterKernels;
pub use super::pipeline::Kernel;
use super::roles::RoleKernels;
use super::schedule::BirthKind;
use super::variants::StepVariants;
use super::{sort, track, trail};
use crate::behaviour::program::Program;
use crate::error::Error;
use crate::gpu::{Compiling, DYNAMIC_UNIFORM, Gpu, Module, READ, UNIFORM, WRITE};
use crate::kernels::HAS_EXTRA_SLOTS;

/// What the three kernels that fill in the ledgers all bind.
const LEDGERS: [wgpu::BindingType; 4] = [WRITE, READ, READ, WRITE];

#[derive(Clone)]
pub struct Kernels {
    pub survey: Kernel,
    pub count: Kernel,
    pub scan: Kernel,
    /// By [`BirthKind`].
    pub births: [Kernel; 3],
    pub step: StepVariants,
    pub matter: Lazy<MatterKernels>,
    pub roles: Lazy<RoleKernels>,
    /// By `ROUND`.
    pub sort: Lazy<[Kernel; 4]>,
    /// For the strokes and for the pixels.
    pub trail: Lazy<[Kernel; 2]>,
    /// For the paths and for the pieces.
    pub ribbon: Lazy<[Kernel; 2]>,
    pub gather: Kernel,
    pub digest: Kernel,
    /// For emitters whose particles have no style, and for the others.
    pub splat: [Kernel; 2],
    pub settle: Kernel,
    pub resolve: Kernel,
    pub count_pass: Kernel,
    /// For the self-test.
    pub arithmetic: Kernel,
}

/// The layout of group 1 in every kernel that works on a page: its batch, the jobs and the emitters.
pub fn batch_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    gpu.bind_layout(wgpu::ShaderStages::COMPUTE, &[DYNAMIC_UNIFORM, READ, READ])
}

fn step(gpu: &Gpu, features: u32, program: Option<&Program>) -> Kernel {
    let wgsl = program.map(Program::wgsl);
    let (shared, own) =
        ([&write_layout(gpu), &batch_layout(gpu)], [WRITE, READ, READ, READ, READ, UNIFORM]);
    Kernel::with_behaviour(
        gpu,
        (Module::STEP, wgsl.as_deref()),
        &[("FEATURES", features.into())],
        &shared,
        &own,
    )
}

impl Kernel {
    pub fn arithmetic(gpu: &Gpu) -> Self {
        Self::new(gpu, Module::ARITHMETIC, &[], &[], &[READ, WRITE])
    }
}

impl Kernels {
    /// Starts compiling them all.
    pub fn compile(gpu: &Gpu) -> Compiling<Self> {
        if !gpu.adapter().has_compute {
            let name = &gpu.adapter().name;
            return Compiling::failed(Error::NoAdapter {
                problem: format!("{name} lacks the compute shaders that step particles"),
                advice: "The CPU can step them.".to_owned(),
            });
        }
        gpu.compile_in_background(|gpu| {
            let (batch, reading, writing) =
                (&batch_layout(gpu), &read_layout(gpu), &write_layout(gpu));
            let birth = |kind: BirthKind| {
                let overrides = [
                    ("OF_CHILDREN", (kind == BirthKind::Children).into()),
                    (
                        "FEATURES",
                        if kind == BirthKind::Plain { 0.0 } else { HAS_EXTRA_SLOTS.into() },
                    ),
                ];
                Kernel::new(
                    gpu,
                    Module::BIRTH,
                    &overrides,
                    &[writing, batch],
                    &[WRITE, READ, READ, READ, READ],
                )
            };
            let reader = |module, own: &[_]| Kernel::new(gpu, module, &[], &[reading, batch], own);
            let plain = |module, own: &[_]| Kernel::new(gpu, module, &[], &[], own);
            Self {
                survey: reader(Module::SURVEY, &LEDGERS),
                count: reader(Module::COUNT, &LEDGERS),
                scan: reader(Module::SCAN, &LEDGERS),
                births: [BirthKind::Plain, BirthKind::WithExtras, BirthKind::Children].map(birth),
                step: StepVariants::new(gpu, step),
                matter: Lazy::new(MatterKernels::new),
                roles: Lazy::new(RoleKernels::new),
                sort: Lazy::new(sort::kernels),
                trail: Lazy::new(trail::kernels),
                ribbon: Lazy::new(track::kernels),
                gather: reader(Module::GATHER, &[WRITE, READ, WRITE, WRITE, WRITE]),
                digest: reader(Module::DIGEST, &[WRITE]),
                splat: [false, true].map(|styles| {
                    let own = [UNIFORM, READ, READ, WRITE, WRITE, READ];
                    Kernel::new(
                        gpu,
                        Module::SPLAT,
                        &[("STYLES", styles.into())],
                        &[reading, batch],
                        &own,
                    )
                }),
                settle: plain(Module::SETTLE, &[UNIFORM, WRITE, WRITE]),
                resolve: plain(Module::RESOLVE, &[UNIFORM, READ, WRITE]),
                count_pass: plain(Module::COUNT_PASS, &[WRITE]),
                arithmetic: Kernel::arithmetic(gpu),
            }
        })
    }
}
