use motefield::prelude::*;

/// Sizes and dims motes so that a storm of any count gives the same light.
#[derive(Clone, Copy)]
pub struct Glow {
    size: f32,
    gain: f32,
}

impl Glow {
    pub fn of_storm(weight: f32) -> Self {
        let size = (weight / 2.0).sqrt().ceil().clamp(1.0, 3.0);
        Self { size, gain: (weight / (size * size)).min(8.0) }
    }

    /// The emitter with this name, which is made for the default storm.
    pub fn emitter(self, name: &str, capacity: u32) -> Emitter {
        let mut emitter = super::emitter(name).sized(capacity, self.gain);
        emitter.look.size = Ramp::constant(self.size);
        emitter
    }
}
