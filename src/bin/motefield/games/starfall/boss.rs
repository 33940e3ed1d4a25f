//! The boss, and its three phases.

use std::f32::consts::{PI, TAU};

use motefield::prelude::*;

use super::FIELD;
use super::art::{self, Art};
use super::bullets::{Bullets, Orb, Thread};
use super::bursts::Bursts;
use super::enemies::{Enemies, Kind};
use super::gun::Gun;
use super::patterns::{self, Dashes};

pub const NAME: &str = "The Seraph";
pub const PHASES: [&str; 3] = ["Blossom", "Whirlpool", "Starfall"];
const HEALTH: u32 = 1_500;
/// A phase that is not broken in this time ends anyway, for no points.
const TIME_LIMIT: u32 = ticks(38.0);
const HOME: Vec2 = vec2(FIELD.max.x / 2.0, 235.0);
const HULL_RADIUS: f32 = 78.0;

const ARRIVAL: u32 = ticks(4.0);
const REST: u32 = ticks(2.5);
const BURNING: u32 = ticks(3.0);
const FAREWELL: u32 = ticks(3.5);

pub enum News {
    PhaseOver {
        was_broken: bool,
    },
    /// Part of it blows up.
    Burning,
    Destroyed,
    /// The ending has been seen.
    Gone,
}

pub struct Boss {
    pub position: Vec2,
    /// An index into `PHASES`, or past them once it is beaten.
    pub phase: usize,
    health: u32,
    previous: Vec2,
    age: u32,
    /// Ticks since the last phase ended, or since it appeared.
    clock: u32,
    since_shot: u32,
    /// Where its counts of volleys start, which turns every pattern.
    first_beat: u32,
}

impl Boss {
    pub fn new(rng: &mut Rng) -> Self {
        let position = vec2(HOME.x, -220.0);
        Self {
            position,
            phase: 0,
            health: HEALTH,
            previous: position,
            age: 0,
            clock: 0,
            since_shot: 99,
            first_beat: rng.below(100) as u32,
        }
    }

    /// Ticks since this phase's attack began, if it has.
    pub fn attacking_for(&self) -> Option<u32> {
        let pause = if self.phase == 0 { ARRIVAL } else { REST };
        self.clock.checked_sub(pause).filter(|_| !self.is_beaten())
    }

    pub fn is_beaten(&self) -> bool {
        self.phase >= PHASES.len()
    }

    pub fn is_gone(&self) -> bool {
        self.is_beaten() && self.clock >= BURNING
    }

    pub fn health_left(&self) -> f32 {
        self.health as f32 / HEALTH as f32
    }

    pub fn seconds_left(&self) -> f32 {
        (TIME_LIMIT - self.attacking_for().unwrap_or(0)) as f32 * TICK
    }

    pub fn body(&self) -> Circle {
        Circle::new(self.position, HULL_RADIUS)
    }

    pub fn touches(&self, ship: Circle) -> bool {
        self.body().overlaps(ship)
    }

    pub fn take_fire(&mut self, particles: &mut Particles, gun: &Gun, bursts: &Bursts) {
        self.since_shot += 1;
        if self.is_beaten() {
            return;
        }
        let span = vec2(150.0, 0.0);
        let wings = Capsule::new(self.position - span, self.position + span, 36.0);
        for contacts in [gun.strike(particles, 0, self.body()), gun.strike(particles, 1, wings)] {
            contacts.centroid.into_iter().for_each(|at| bursts.sparkle(particles, at));
            if contacts.entered > 0 && self.attacking_for().is_some() {
                (self.health, self.since_shot) = (self.health.saturating_sub(contacts.entered), 0);
            }
        }
    }

    pub fn tick(
        &mut self,
        particles: &mut Particles,
        ship: Vec2,
        bullets: &mut Bullets,
        enemies: &mut Enemies,
    ) -> Option<News> {
        (self.age, self.clock, self.previous) = (self.age + 1, self.clock + 1, self.position);
        // It holds still for the whirlpool, whose bullets wait on its rim.
        let sway =
            if self.phase.is_multiple_of(2) { direction(self.age as f32 * 0.007).y } else { 0.0 };
        self.position = self.position.lerp(HOME + Vec2::X * sway * 190.0, 0.02);
        if self.is_beaten() {
            return match self.clock {
                ..BURNING if self.clock.is_multiple_of(9) => Some(News::Burning),
                BURNING => Some(News::Destroyed),
                clock => (clock == BURNING + FAREWELL).then_some(News::Gone),
            };
        }
        let time = self.attacking_for()?;
        if self.health == 0 || time >= TIME_LIMIT {
            let was_broken = self.health == 0;
            (self.phase, self.health, self.clock) = (self.phase + 1, HEALTH, 0);
            return Some(News::PhaseOver { was_broken });
        }
        let mut attack = Attack {
            time,
            first_beat: self.first_beat,
            at: self.position,
            ship,
            particles,
            bullets,
        };
        match self.phase {
            0 => attack.blossom(),
            1 => attack.whirlpool(enemies),
            _ => attack.starfall(),
        }
        None
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((self.phase as u32, self.health, self.clock)).add_vec2(self.position);
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        if self.is_gone() {
            return;
        }
        let at = self.previous.lerp(self.position, canvas.progress());
        let seconds = self.age as f32 * TICK - canvas.lag();
        // It is shot all the time, so a full flash would be a strobe.
        let tint = Color::WHITE.lerp(art::flash(self.since_shot, canvas.is_calm()), 0.25);
        let beat = 0.14 * direction(seconds * 1.7).y - 0.1;
        for side in [-1.0, 1.0] {
            art::place(canvas, &art.boss_wing, at + vec2(side * 84.0, -14.0))
                .scale(1.2)
                .flip_x(side < 0.0)
                .rotated(side * beat)
                .tint(tint);
        }
        art::place(canvas, &art.boss_hull, at).tint(tint);
        let anger = 1.0 + self.phase as f32;
        art::place(canvas, &art.boss_core, at)
            .rotated(seconds * anger)
            .tint(tint.brightened(0.9 + 0.1 * anger));
    }
}

/// One tick of a phase.
struct Attack<'a> {
    time: u32,
    first_beat: u32,
    at: Vec2,
    ship: Vec2,
    particles: &'a mut Particles,
    bullets: &'a mut Bullets,
}

impl Attack<'_> {
    /// If now is `first` seconds in or a multiple of `every` later, a number that counts the times.
    fn beat(&self, first: f32, every: f32) -> Option<f32> {
        let since = self.time.checked_sub(ticks(first))?;
        since.is_multiple_of(ticks(every)).then(|| (self.first_beat + since / ticks(every)) as f32)
    }

    fn threads(&mut self, kind: Thread, shots: impl Iterator<Item = Shot>) {
        self.bullets.fire_threads(self.particles, kind, shots);
    }

    fn orbs(&mut self, kind: Orb, volley: Volley) {
        self.bullets.fire_orbs(self.particles, kind, volley);
    }

    /// Rings of petals, each turned against the last, and needles to keep the ship moving.
    fn blossom(&mut self) {
        if let Some(number) = self.beat(0.0, 0.8) {
            let ring = Volley { radius: 50.0, ..patterns::ring(self.at, 115.0) }
                .turned(number * TAU / 20.0 * 0.382);
            let kind = if number % 2.0 == 0.0 { Thread::Rose } else { Thread::Amber };
            self.threads(kind, Dashes { count: 20, gap: 0.34, bulge: 0.045 }.cut(ring.shots()));
        }
        if let Some(number) = self.beat(2.0, 1.6) {
            let wing = self.at + Vec2::X * if number % 2.0 == 0.0 { -85.0 } else { 85.0 };
            self.orbs(Orb::Needle, Volley::fan(wing, 5, 0.8, 130.0).aimed_at(self.ship));
        }
    }

    /// Arms that wind both ways, a spiral of orbs that waits on the rim, and minions.
    fn whirlpool(&mut self, enemies: &mut Enemies) {
        let rim = Circle::new(self.at, 104.0);
        if let Some(number) = self.beat(0.0, 0.75) {
            let (kind, way) =
                if number % 2.0 == 0.0 { (Thread::Rose, 1.0) } else { (Thread::Curl, -1.0) };
            for arm in patterns::whorl(rim, (6, 1.2), (number * 0.47, way), 112.0) {
                self.threads(kind, Dashes { count: 3, gap: 0.4, bulge: 0.0 }.cut(arm.shots()));
            }
        }
        if let Some(number) = self.beat(1.0, 1.5) {
            let spiral =
                Volley { radius: 120.0, delay: 1.0..=2.5, ..Volley::ring(self.at, 30, 95.0) };
            self.orbs(Orb::Plain, spiral.turned(number * 0.13));
        }
        if self.beat(5.0, 7.0).is_some() {
            for angle in [0.2, 0.35, 0.65, 0.8] {
                enemies.add(Kind::Dart, self.at, direction(angle * PI) * 220.0);
            }
        }
    }

    /// Curtains from above, rings that hang and rush, and seeds.
    fn starfall(&mut self) {
        if let Some(number) = self.beat(0.0, 1.1) {
            let curtain = patterns::curtain(number * 67.0, 95.0);
            let shots = Dashes { count: 10, gap: 0.42, bulge: 0.04 }.cut(curtain);
            self.threads(
                Thread::Amber,
                shots.filter(|shot| FIELD.grown(20.0).contains(shot.position)),
            );
        }
        if let Some(number) = self.beat(0.5, 0.7) {
            let ring =
                Volley { radius: 50.0, ..patterns::ring(self.at, 260.0) }.turned(number * 0.11);
            self.threads(
                Thread::Surge,
                Dashes { count: 16, gap: 0.42, bulge: 0.06 }.cut(ring.shots()),
            );
        }
        if let Some(number) = self.beat(4.0, 5.0) {
            self.orbs(Orb::Seed, Volley::ring(self.at, 12, 270.0).turned(number));
        }
    }
}
