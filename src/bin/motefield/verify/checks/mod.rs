//! The checks, and the adapter that they share.

mod composing;
mod executors;
mod games;
mod light;
mod particles;
mod pictures;
mod presenting;
mod splat;
mod trails;

use motefield::gpu::{Gpu, GpuOptions};
use motefield::particles::{Sim, Simulation, self_test};
use motefield::prelude::*;
use motefield::scene::Preferences;
use motefield::{Display, Harness, Result, Summary};
use pollster::block_on;

use super::finding::{Finding, Verdict};

pub const PRESENTING: &str = "presenting";
/// The size of most pictures, at a pixel to a unit.
const VIEW: Vec2 = vec2(256.0, 128.0);

type Run = dyn Fn(&mut Bench) -> Result<Finding>;

pub struct Check {
    pub name: &'static str,
    pub run: Box<Run>,
}

impl Check {
    fn new(name: &'static str, run: impl Fn(&mut Bench) -> Result<Finding> + 'static) -> Self {
        Self { name, run: Box::new(run) }
    }

    /// One that is skipped without compute shaders.
    fn computing(
        name: &'static str,
        run: impl Fn(&mut Bench) -> Result<Finding> + 'static,
    ) -> Self {
        Self::new(name, move |bench| match bench.gpu()?.adapter().has_compute {
            true => run(bench),
            false => Ok(Finding::new(Verdict::Skipped, "the adapter has no compute shaders")),
        })
    }
}

/// In the order that they run.
pub fn all() -> Vec<Check> {
    let first = [
        Check::computing("exact: arithmetic", |bench| {
            let results = block_on(self_test::arithmetic(&bench.gpu()?))?;
            Ok(Finding::judged(true, format!("{results} results")))
        }),
        Check::computing("exact: start-up self-test", |bench| {
            bench.simulation = Some(block_on(self_test::start_up(&bench.gpu()?))?);
            Ok(Finding::judged(true, "--sim auto can trust it"))
        }),
    ];
    let last = Check::new(PRESENTING, presenting::present);
    let (exact, pictures) = (executors::checks().chain(splat::checks()), pictures::checks());
    let pictures = pictures
        .chain(composing::checks())
        .chain(light::checks())
        .chain(trails::checks())
        .chain(particles::checks())
        .chain(games::checks());
    first.into_iter().chain(exact).chain(pictures).chain([last]).collect()
}

/// One adapter. It is opened once, because compiling shaders takes longer than the checks do.
pub struct Bench {
    gpu: GpuOptions,
    harness: Option<Harness>,
    simulation: Option<Simulation>,
    /// The last game that was played, for the check of its picture.
    played: Option<(&'static str, Summary)>,
}

impl Bench {
    pub fn new(gpu: GpuOptions) -> Self {
        Self { gpu, harness: None, simulation: None, played: None }
    }

    pub fn close(&mut self) {
        (self.harness, self.simulation) = (None, None);
    }

    fn gpu(&mut self) -> Result<Gpu> {
        let harness = match self.harness.take() {
            Some(harness) => harness,
            None => Harness::new(self.options(Sim::Cpu), |_| |_: &mut Canvas| ())?,
        };
        Ok(self.harness.insert(harness).host().gpu.clone().expect("a screenshot needs one"))
    }

    fn simulation(&mut self) -> Result<&mut Simulation> {
        let simulation =
            self.simulation.take().map_or_else(|| Simulation::on_gpu(&self.gpu()?), Ok);
        Ok(self.simulation.insert(simulation?))
    }

    /// Options for a picture of one tick.
    fn options(&self, sim: Sim) -> Options {
        Options {
            view: VIEW,
            display: Display::Nothing,
            lockstep: true,
            ticks: Some(1),
            screenshot: true,
            gpu: self.gpu.clone(),
            preferences: Preferences { sim, bloom: Some(false), ..Default::default() },
            ..Default::default()
        }
    }

    fn start<S: Scene>(
        &mut self,
        options: Options,
        start: impl FnOnce(&mut Tick) -> S + 'static,
    ) -> Result<&mut Harness> {
        let harness = match self.harness.take() {
            Some(harness) => harness.restart(options, start),
            None => Harness::new(options, start),
        };
        Ok(self.harness.insert(harness?))
    }

    fn picture<S: Scene>(
        &mut self,
        options: Options,
        start: impl FnOnce(&mut Tick) -> S + 'static,
    ) -> Result<Image> {
        Ok(self.start(options, start)?.run_out()?.screenshot.expect("the options ask for one"))
    }
}

/// The picture that has `levels` of red, green and blue at the middle of each pixel.
fn formula(size: Vec2, levels: impl Fn(Vec2) -> [f32; 3]) -> Image {
    Image::from_fn(size.as_uvec2(), |at| {
        let [r, g, b] = levels(at.as_vec2() + 0.5).map(|level| level.round() as u8);
        [r, g, b, 255]
    })
}
