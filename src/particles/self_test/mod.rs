//! Checks that a GPU computes what the CPU does. Each fails with [`Error::Inexact`] if it does not.

mod arithmetic;

use std::hash::Hasher;

use super::gpu::kernel::{Kernel, Kernels};
use super::simulation::{Sim, Simulation};
use crate::effect::{
    Area, ColliderId, Deflector, Effect, Emitter, FlowField, Force, Parent, Phase, Response, Shape,
    Source, Trigger, Volley,
};
use crate::error::{Error, Result};
use crate::gpu::{Compiling, Gpu};
use crate::math::{Capsule, Circle, Rect, StateHasher, UVec2, Vec2, vec2};
use crate::tiles::{Solidity, TileGrid};

/// Tries each operation of the step and of behaviours on its edge cases, and on both sides of every square.
/// Returns the number of results that were compared.
pub async fn arithmetic(gpu: &Gpu) -> Result<usize> {
    arithmetic::check(gpu, &Kernel::arithmetic(gpu), 1).await
}

/// The short test that [`Sim::Auto`] makes at start-up. Returns an empty
/// simulation with the kernels that passed it.
pub async fn start_up(gpu: &Gpu) -> Result<Simulation> {
    try_kernels(gpu, Kernels::compile(gpu).wait()).await
}

async fn try_kernels(gpu: &Gpu, kernels: Result<Kernels>) -> Result<Simulation> {
    let kernels = kernels?;
    arithmetic::check(gpu, &kernels.arithmetic, 97).await?;
    // The general step has all the code that any variant has, and is the one that is compiled by now.
    let general = Kernels { step: kernels.step.without_variants(), ..kernels.clone() };
    let mut candidate = Simulation::with_kernels(gpu, general);
    let mut reference = Simulation::on_cpu(None);
    let agree = exercise(&mut candidate).await? == exercise(&mut reference).await?;
    let fault = || Error::Inexact("a short scene ended in another state".to_owned());
    agree.then(|| Simulation::with_kernels(gpu, kernels)).ok_or_else(fault)
}

impl Simulation {
    /// A simulation where `sim` says. Only [`Sim::Auto`] ever falls back.
    pub async fn choose(sim: Sim, gpu: &Gpu) -> Result<Self> {
        Self::choose_with(sim, gpu, || Kernels::compile(gpu)).await
    }

    /// The same, with kernels that may have been compiled already.
    pub(crate) async fn choose_with(
        sim: Sim,
        gpu: &Gpu,
        kernels: impl FnOnce() -> Compiling<Kernels>,
    ) -> Result<Self> {
        match sim {
            _ if !sim.tries(gpu.adapter()) => Ok(Self::on_cpu(None)),
            Sim::Gpu => Ok(Self::with_kernels(gpu, kernels().wait()?)),
            _ => Ok(fall_back_unless_exact(gpu, kernels().wait()).await),
        }
    }
}

/// A simulation on `gpu` if that passes, and otherwise on the CPU.
async fn fall_back_unless_exact(gpu: &Gpu, kernels: Result<Kernels>) -> Simulation {
    try_kernels(gpu, kernels).await.unwrap_or_else(|error| {
        // A driver that cannot compile the step can still draw.
        gpu.forgive();
        let name = &gpu.adapter().name;
        log::warn!("{name} failed the self-test, so particles run on the CPU: {error}");
        Simulation::on_cpu(None)
    })
}

/// Runs every kind of source, force and collider briefly, and hashes the state and the reports.
async fn exercise(simulation: &mut Simulation) -> Result<u64> {
    let (center, velocity) = (vec2(-20.0, 10.0), vec2(90.0, -40.0));
    let mut effect = Effect::from(Emitter {
        reports_deaths: true,
        reports_tags: true,
        most_hits: 40,
        capacity: 1_600,
        burst: 1_500,
        rate: 3_000.0,
        lifetime: Some(0.1..=0.4),
        source: Source { speed: 0.0..=900.0, ..Source::new(Circle::new(Vec2::ZERO, 120.0)) },
        forces: vec![
            Force::Flow(FlowField::default()),
            Force::Vortex { center, strength: 900.0, reach: Some(200.0) },
            Force::Deflector(Deflector { center, velocity, core: 30.0, reach: 90.0 }),
        ],
        phases: vec![
            Phase { turn_rate: 3.0, acceleration: -900.0, ..Phase::default() },
            Phase { start: 0.05, aims: true, turn: 2.0, speed: 200.0..=300.0, ..Phase::default() },
        ],
        bounds: Some(Rect::centered(Vec2::ZERO, Vec2::splat(260.0))),
        wraps: true,
        ..Default::default()
    });
    effect.emitters.push(Emitter {
        parent: Some(Parent { emitter: String::new(), on: Trigger::Hit, count: 3, inherit: 0.5 }),
        source: Source {
            tag_spread: 5,
            ..Source::new(Area::Ring { center, inner: 2.0, outer: 9.0 })
        },
        forces: vec![
            Force::Orbit { center, turn_rate: [-2.0, 9.0], last_radius: Some([0.0, 50.0]) },
            Force::Spiral { center, outward: [-900.0, 90.0], clockwise: [0.0, 500.0] },
        ],
        lifetime: Some(0.1..=0.4),
        ..Default::default()
    });
    let effect = simulation.particles_mut().play(&effect, Vec2::ZERO);
    let emitter = simulation.particles().emitters_of(effect).next().expect("it has two");
    let mut grid = TileGrid::new(Vec2::splat(-100.0), UVec2::new(18, 7), UVec2::new(11, 30))?;
    for cell in grid.cells_in(grid.bounds()).filter(|cell| (cell.x * 3 + cell.y) % 11 == 0) {
        grid.set(cell, if cell.y % 2 == 0 { Solidity::Solid } else { Solidity::OneWay });
    }
    let mut hasher = StateHasher::default();
    for tick in 0..12u8 {
        simulation.arrival().await?;
        let particles = simulation.particles_mut();
        let moving = Circle::new(vec2(f32::from(tick) * 9.0, 0.0), 25.0);
        let bar = Capsule::new(vec2(-90.0, -70.0), vec2(60.0, -40.0), 3.0);
        let pit = Rect::new(vec2(-50.0, 70.0), vec2(80.0, 20.0));
        particles.collide(emitter, ColliderId(0), moving, Response::Sense);
        particles.collide(emitter, ColliderId(1), bar, Response::Bounce(0.5));
        particles.collide(emitter, ColliderId(2), pit, Response::Kill);
        particles.collide(emitter, ColliderId(3), Circle::new(center, 40.0), Response::Once);
        particles.collide_tiles(emitter, ColliderId(4), &grid, Response::Bounce(0.7));
        let wedge = Shape::Polygon([Vec2::ZERO, vec2(50.0, 9.0), vec2(9.0, 30.0)].into());
        let belt = Response::Surface { bounce: 0.3, friction: 0.5, belt: 70.0 };
        particles.collide(
            emitter,
            ColliderId(5),
            wedge.placed(center, f32::from(tick) / 9.0),
            belt,
        );
        let zigzag = [0.0, 20.0, 40.0, 60.0].map(|x| vec2(x, x % 40.0 - 110.0));
        particles.collide_chain(emitter, ColliderId(6), &zigzag, 1.0, Response::Bounce(0.9));
        particles.fire(emitter, Volley::spiral(center, 9, 2.0, 0.1, 400.0).shots());
        for contacts in (0..7).map(|id| particles.contacts(emitter, ColliderId(id))) {
            hasher.add((contacts.inside, contacts.entered, contacts.hits().last().map(|h| h.id)));
            hasher.add_vec2(contacts.centroid.unwrap_or_default());
        }
        hasher.add((particles.tagged_deaths(emitter, 0), particles.recycled(emitter)));
        hasher.add(particles.dead(emitter).last().map(|it| it.id));
        simulation.step()?;
    }
    hasher.add(simulation.state_hash().await?);
    Ok(hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::GpuOptions;

    fn chosen(options: GpuOptions) -> Sim {
        let gpu = pollster::block_on(Gpu::open(&options)).unwrap();
        let simulation =
            pollster::block_on(fall_back_unless_exact(&gpu, Kernels::compile(&gpu).wait()));
        gpu.wait().expect("it is left fit to draw");
        simulation.runs_on()
    }

    #[test]
    fn a_healthy_adapter_is_trusted() {
        assert_eq!(chosen(GpuOptions::default()), Sim::Gpu);
    }

    #[test]
    fn one_that_faults_or_miscalculates_is_not() {
        // Too small for the step's uniform buffer, so that the first dispatch fails.
        let limits = wgpu::Limits { max_uniform_buffer_binding_size: 1_024, ..Default::default() };
        assert_eq!(chosen(GpuOptions { limits: Some(limits), ..Default::default() }), Sim::Cpu);

        let folder = tempfile::tempdir().unwrap();
        let wrong =
            include_str!("../../../shaders/sim/fixed.wgsl").replace("> square", ">= square");
        crate::store::write(&folder.path().join("sim/fixed.wgsl"), wrong.as_bytes()).unwrap();
        let shaders = Some(folder.path().to_owned());
        assert_eq!(chosen(GpuOptions { shaders, ..Default::default() }), Sim::Cpu);
    }
}
