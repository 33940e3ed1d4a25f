//! Ticks a game by hand, so that its tests can look inside it.

use motefield::particles::Simulation;
use motefield::prelude::*;

pub struct Rig<G> {
    pub game: G,
    pub simulation: Simulation,
    seed: u64,
}

impl<G: Scene> Rig<G> {
    pub fn start(seed: u64, start: impl FnOnce(&mut Tick) -> G) -> Self {
        let mut simulation = Simulation::on_cpu(None);
        simulation.restart(seed);
        let (audio, host) = (&mut Default::default(), &mut Default::default());
        let cx = &mut Tick::new(Input::default(), seed, simulation.particles_mut(), audio, host);
        Self { game: start(cx), simulation, seed }
    }

    pub fn tick(&mut self, input: Input) {
        self.tick_game(input);
        self.simulation.step().unwrap();
    }

    /// The first half of a tick. The simulation must then be stepped.
    pub fn tick_game(&mut self, input: Input) {
        self.simulation.wait().unwrap();
        let (audio, host) = (&mut Default::default(), &mut Default::default());
        let cx = &mut Tick::new(input, self.seed, self.simulation.particles_mut(), audio, host);
        assert!(matches!(self.game.tick(cx), Flow::Continue));
    }

    pub fn hold(&mut self, input: Input, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(input));
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Input::default(), ticks);
    }

    /// Lets `pilot` play until the run is over, or for `most` ticks. Returns how many it took.
    pub fn play(&mut self, pilot: impl Fn(&G) -> Input, most: u32) -> u32 {
        let is_over = |rig: &Self| rig.game.status().outcome != Outcome::Running;
        let last = (1..=most).find(|_| {
            self.tick(pilot(&self.game));
            is_over(self)
        });
        last.unwrap_or(most)
    }
}
