//! Finds the richest preset that holds the frame rate, from a few timed trials.

use std::time::Duration;

use super::Overrides;
use super::settings::Settings;
use crate::particles::Sim;
use crate::platform::IS_BROWSER;
use crate::render::LightQuality;
use crate::scene::Host;

/// The particle counts that the settings offer.
pub const COUNTS: [u32; 9] =
    [50_000, 100_000, 250_000, 500_000, 1_000_000, 2_000_000, 4_000_000, 8_000_000, 16_000_000];
/// Below this, the particles have lost more than a softer picture would.
const FAIR_COUNT: u32 = 250_000;
/// A sixtieth of a second, less some for the busier moments of a real run.
pub const BUDGET: Duration = Duration::from_millis(14);
/// With no GPU, just showing a frame takes most of that, so the aim is 45 frames a second.
pub const SOFTWARE_BUDGET: Duration = Duration::from_millis(20);

/// A page draws no faster than its display, so it can tell only whether frames are being missed.
pub const BROWSER_BUDGET: Duration = Duration::from_millis(19);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preset {
    pub sim: Sim,
    pub particles: u32,
    pub render_scale: f32,
    pub bloom: bool,
}

impl Preset {
    /// What a run with `particles` has now.
    pub fn in_use(host: &Host, particles: u32) -> Self {
        let preferences = &host.preferences;
        Self {
            sim: preferences.sim,
            particles,
            render_scale: preferences.render_scale,
            bloom: host.has_bloom(),
        }
    }

    /// One step down, if there is one.
    pub fn lighter(self) -> Option<Self> {
        let fewer = COUNTS.into_iter().rfind(|&count| count < self.particles);
        match fewer {
            _ if self.bloom => Some(Self { bloom: false, ..self }),
            Some(particles) if particles >= FAIR_COUNT || self.render_scale <= 0.5 => {
                Some(Self { particles, ..self })
            }
            _ => (self.render_scale > 0.5)
                .then_some(Self { render_scale: (self.render_scale - 0.25).max(0.5), ..self }),
        }
    }

    fn heavier(self) -> Option<Self> {
        COUNTS
            .into_iter()
            .find(|&count| count > self.particles)
            .map(|particles| Self { particles, ..self })
    }

    /// The light that a machine can afford if it holds this. The game that is timed may have none of its own.
    pub fn light(self, has_gpu: bool) -> LightQuality {
        match self.particles {
            _ if !has_gpu || !self.bloom || self.sim == Sim::Cpu => LightQuality::Low,
            4_000_000.. => LightQuality::High,
            _ => LightQuality::Medium,
        }
    }

    /// Makes it the player's own choice.
    pub fn adopt(self, settings: &mut Settings, overrides: &mut Overrides) {
        // The classic game, or one that does not scale, has no count to lower.
        if self.particles > 0 {
            (settings.particles, overrides.particles) = (Some(self.particles), None);
        }
        (settings.render_scale, overrides.render_scale) = (self.render_scale, None);
        (settings.bloom, overrides.bloom) = (Some(self.bloom), None);
    }
}

/// The trials so far.
#[derive(Clone, Debug)]
pub struct Search {
    /// The first preset on each executor.
    openings: Vec<Preset>,
    trials: Vec<(Preset, Duration)>,
    budget: Duration,
}

impl Search {
    /// It starts at a million particles on each of `sims`.
    pub fn new(sims: &[Sim], bloom: bool, budget: Duration) -> Self {
        let opening = |&sim| Preset { sim, particles: 1_000_000, render_scale: 1.0, bloom };
        Self { openings: sims.iter().map(opening).collect(), trials: Vec::new(), budget }
    }

    pub fn record(&mut self, preset: Preset, frame_time: Duration) {
        self.trials.push((preset, frame_time));
    }

    /// What to time next, or `None` when the answer is known.
    pub fn next(&self) -> Option<Preset> {
        if let Some(&opening) = self.openings.get(self.trials.len()) {
            return Some(opening);
        }
        let (openings, later) = self.trials.split_at(self.openings.len());
        let fastest = openings.iter().min_by_key(|(_, time)| time)?;
        let (latest, time) = later.last().unwrap_or(fastest);
        match (fastest.1 <= self.budget, *time <= self.budget) {
            (true, true) if !IS_BROWSER => latest.heavier(),
            (false, false) => latest.lighter(),
            _ => None,
        }
    }

    /// The richest preset that held. If none did, the richest of those near the fastest, because
    /// giving up more would buy nothing.
    pub fn best(&self) -> Option<Preset> {
        let quickest = self.trials.iter().map(|&(_, time)| time).min()?;
        let allowed = if quickest <= self.budget { self.budget } else { quickest.mul_f32(1.15) };
        let held = self.trials.iter().filter(|&&(_, time)| time <= allowed);
        let richness = |&&(it, time): &&(Preset, Duration)| {
            ((it.render_scale * 100.0) as u32, it.particles, it.bloom, Duration::MAX - time)
        };
        held.max_by_key(richness).map(|&(preset, _)| preset)
    }

    pub fn trials(&self) -> usize {
        self.trials.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `cost` gives a frame's milliseconds from the executor and the millions of particles.
    fn chosen(sims: &[Sim], bloom: bool, cost: fn(Preset, f32) -> f32) -> (Sim, u32, f32, bool) {
        let mut search = Search::new(sims, bloom, BUDGET);
        while let Some(preset) = search.next() {
            search.record(
                preset,
                Duration::from_secs_f32(cost(preset, preset.particles as f32 / 1e6) / 1e3),
            );
        }
        assert!(search.trials() <= 9);
        search.best().map(|it| (it.sim, it.particles, it.render_scale, it.bloom)).unwrap()
    }

    #[test]
    fn each_machine_gets_the_most_that_it_can_hold() {
        let both = [Sim::Auto, Sim::Cpu];
        let strong_gpu =
            |it: Preset, millions| 1.0 + millions * if it.sim == Sim::Cpu { 4.0 } else { 0.1 };
        assert_eq!(chosen(&both, true, strong_gpu), (Sim::Auto, 16_000_000, 1.0, true));
        let weak_gpu =
            |it: Preset, millions| 2.0 + millions * if it.sim == Sim::Cpu { 4.0 } else { 9.0 };
        assert_eq!(chosen(&both, true, weak_gpu), (Sim::Cpu, 2_000_000, 1.0, true));
        let costly_bloom = |it: Preset, _| if it.bloom { 20.0 } else { 9.0 };
        assert_eq!(chosen(&[Sim::Cpu], true, costly_bloom), (Sim::Cpu, 1_000_000, 1.0, false));
        assert_eq!(
            chosen(&[Sim::Cpu], false, |_, millions| 9.0 + 9.0 * millions),
            (Sim::Cpu, 500_000, 1.0, false)
        );
        let many_pixels =
            |it: Preset, millions| 20.0 * it.render_scale * it.render_scale + millions;
        assert_eq!(chosen(&[Sim::Cpu], false, many_pixels), (Sim::Cpu, 250_000, 0.75, false));
    }

    #[test]
    fn light_is_finer_where_a_gpu_holds_more() {
        let light = |particles, bloom, has_gpu| {
            Preset { sim: Sim::Auto, particles, render_scale: 1.0, bloom }.light(has_gpu)
        };
        let found = [
            light(8_000_000, true, true),
            light(1_000_000, true, true),
            light(1_000_000, false, true),
            light(8_000_000, true, false),
        ];
        assert_eq!(
            found,
            [LightQuality::High, LightQuality::Medium, LightQuality::Low, LightQuality::Low]
        );
    }

    #[test]
    fn a_machine_that_holds_nothing_gives_up_only_what_helps() {
        assert_eq!(
            chosen(&[Sim::Cpu], false, |_, millions| 30.0 + 16.0 * millions),
            (Sim::Cpu, 250_000, 1.0, false)
        );
    }
}
