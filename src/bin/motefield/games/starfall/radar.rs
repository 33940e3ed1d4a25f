//! A rough reckoning of where the bullets that were fired must be by now, for the bot. The game
//! never sees a particle, and nothing in it depends on this.

use motefield::prelude::*;

use super::FIELD;

pub struct Radar {
    /// How near a blip is dangerous.
    pub radius: f32,
    pub blips: Vec<Blip>,
    /// Sorted by start for each tag, each with its turn in a tick.
    phases: Vec<(Phase, Vec2)>,
}

pub struct Blip {
    pub position: Vec2,
    pub velocity: Vec2,
    /// In ticks, and negative while it waits.
    pub age: i32,
    tag: u8,
}

impl Radar {
    pub fn new(phases: Vec<Phase>, radius: f32) -> Self {
        let with_turn = |phase: Phase| {
            let turn = direction(phase.turn_rate * TICK);
            (phase, turn)
        };
        Self { radius, blips: Vec::new(), phases: phases.into_iter().map(with_turn).collect() }
    }

    pub fn note(&mut self, Shot { position, velocity, tag, delay, .. }: Shot) {
        self.blips.push(Blip { position, velocity, age: -((delay / TICK).ceil() as i32), tag });
    }

    pub fn tick(&mut self, target: Vec2, sweep: Option<Circle>) {
        self.blips.retain_mut(|blip| {
            blip.age += 1;
            if blip.age <= 0 {
                return true;
            }
            let began = |phase: &Phase| blip.age - 1 - ticks(phase.start) as i32;
            let mut phases = self.phases.iter().filter(|(phase, _)| phase.tag == blip.tag);
            if let Some((phase, turn)) = phases.rfind(|(phase, _)| began(phase) >= 0) {
                let aims = phase.aims && began(phase) == 0;
                let way = if aims { target - blip.position } else { blip.velocity };
                let speed = blip.velocity.length() + phase.acceleration * TICK;
                let speed = speed.clamp(phase.speed.start().max(1.0), *phase.speed.end());
                blip.velocity = turn.rotate(way.normalize_or(Vec2::Y)) * speed;
            }
            blip.position += blip.velocity * TICK;
            let is_swept = sweep.is_some_and(|it| it.overlaps(Circle::new(blip.position, 0.0)));
            FIELD.grown(60.0).contains(blip.position) && !is_swept
        });
    }
}
