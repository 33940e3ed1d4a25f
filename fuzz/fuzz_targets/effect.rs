//! Any bytes as an effect. One that opens must play.

#![no_main]

use std::cell::RefCell;
use std::num::NonZeroUsize;

use motefield::particles::Simulation;
use motefield::prelude::*;

thread_local! {
    static SIMULATION: RefCell<Simulation> = Simulation::on_cpu(Some(NonZeroUsize::MIN)).into();
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(effect) = Effect::parse(data) else { return };
    if effect.capacities().iter().sum::<u64>() > 5_000 {
        return;
    }
    SIMULATION.with_borrow_mut(|simulation| {
        simulation.restart(0);
        simulation.particles_mut().play(&effect, Vec2::ZERO);
        for _ in 0..3 {
            simulation.wait().and_then(|()| simulation.step()).unwrap();
        }
    });
});
