//! The four kinds of enemy.

use std::f32::consts::{FRAC_PI_2, TAU};

use motefield::prelude::*;

use super::FIELD;
use super::art::{self, Art};
use super::bullets::{Bullets, Orb, Thread};
use super::bursts::Bursts;
use super::gun::Gun;
use super::patterns::{self, Dashes};

const BOMB_DAMAGE: u32 = 40;
/// Nothing fires from nearer than this, where the shot could not be dodged.
const POINT_BLANK: f32 = 150.0;
/// How long the heavy kinds stay.
const STAY: u32 = ticks(9.5);

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Kind {
    /// It drifts at the ship, fires once, and flees.
    Dart,
    /// It homes hard, fires a fan, and veers off.
    Wasp,
    /// It hovers and spins out threads.
    Spinner,
    /// It hovers and fires wide arcs and seeds.
    Warden,
}

pub struct Traits {
    pub radius: f32,
    pub health: u32,
    pub points: u64,
}

impl Kind {
    pub fn traits(self) -> Traits {
        let (radius, health, points) = match self {
            Self::Dart => (19.0, 2, 100),
            Self::Wasp => (18.0, 2, 150),
            Self::Spinner => (30.0, 70, 1_000),
            Self::Warden => (46.0, 150, 2_500),
        };
        Traits { radius, health, points }
    }

    pub fn is_heavy(self) -> bool {
        matches!(self, Self::Spinner | Self::Warden)
    }
}

pub struct Enemy {
    pub kind: Kind,
    pub position: Vec2,
    pub velocity: Vec2,
    /// Its collider's. The boss has those below 8.
    id: u32,
    health: u32,
    age: u32,
    since_shot: u32,
    has_fired: bool,
    is_in_blast: bool,
}

#[derive(Default)]
pub struct Enemies {
    pub all: Vec<Enemy>,
    spawned: u32,
}

impl Enemies {
    pub fn add(&mut self, kind: Kind, position: Vec2, velocity: Vec2) {
        self.spawned += 1;
        let (id, health) = (8 + self.spawned, kind.traits().health);
        self.all.push(Enemy {
            kind,
            position,
            velocity,
            id,
            health,
            age: 0,
            since_shot: 99,
            has_fired: false,
            is_in_blast: false,
        });
    }

    pub fn tick(
        &mut self,
        particles: &mut Particles,
        ship: Vec2,
        bullets: &mut Bullets,
        rng: &mut Rng,
    ) {
        for enemy in &mut self.all {
            enemy.steer(ship);
            enemy.position += enemy.velocity * TICK;
            enemy.age += 1;
            if FIELD.grown(-30.0).contains(enemy.position)
                && enemy.position.distance(ship) > POINT_BLANK
            {
                enemy.fire(particles, ship, bullets, rng);
            }
        }
        self.all
            .retain(|enemy| enemy.age < ticks(3.0) || FIELD.grown(100.0).contains(enemy.position));
    }

    pub fn take_fire(&mut self, particles: &mut Particles, gun: &Gun, bursts: &Bursts) {
        for enemy in &mut self.all {
            let contacts = gun.strike(particles, enemy.id, enemy.body());
            enemy.health = enemy.health.saturating_sub(contacts.entered);
            enemy.since_shot = if contacts.entered > 0 { 0 } else { enemy.since_shot + 1 };
            contacts.centroid.into_iter().for_each(|at| bursts.sparkle(particles, at));
        }
    }

    /// Damages each once, when a bomb's ring reaches it.
    pub fn take_blast(&mut self, blast: Option<Circle>) {
        for enemy in &mut self.all {
            let is_caught = blast.is_some_and(|disc| disc.overlaps(enemy.body()))
                && FIELD.contains(enemy.position);
            if !std::mem::replace(&mut enemy.is_in_blast, is_caught) && is_caught {
                enemy.health = enemy.health.saturating_sub(BOMB_DAMAGE);
            }
        }
    }

    /// Removes one that has been destroyed.
    pub fn take_wreck(&mut self) -> Option<(Kind, Vec2)> {
        let wreck = self.all.remove(self.all.iter().position(|enemy| enemy.health == 0)?);
        Some((wreck.kind, wreck.position))
    }

    /// The wing tips do not count.
    pub fn touch(&self, ship: Circle) -> bool {
        self.all.iter().any(|it| Circle::new(it.position, it.body().radius * 0.7).overlaps(ship))
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        for enemy in &self.all {
            hasher.add((enemy.kind, enemy.health, enemy.age)).add_vec2(enemy.position);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        for enemy in &self.all {
            let at = enemy.position - enemy.velocity * canvas.lag();
            let seconds = enemy.age as f32 * TICK;
            let heading = angle_of(enemy.velocity) - FRAC_PI_2;
            let (sprite, angle) = match enemy.kind {
                Kind::Dart => (&art.dart, heading),
                Kind::Wasp => (art.wasp.at(seconds), heading),
                Kind::Spinner => (art.spinner.at(seconds), 0.0),
                Kind::Warden => (&art.warden, 0.0),
            };
            let tint = art::flash(enemy.since_shot, canvas.is_calm());
            art::place(canvas, sprite, at).rotated(angle).tint(tint);
        }
    }
}

impl Enemy {
    pub fn body(&self) -> Circle {
        Circle::new(self.position, self.kind.traits().radius)
    }

    fn steer(&mut self, ship: Vec2) {
        let toward = (ship.x - self.position.x).signum();
        let (wish, push) = match (self.kind, self.has_fired) {
            (Kind::Dart, false) => (vec2(toward * 45.0, 190.0), 150.0),
            (Kind::Dart, true) => (vec2(-toward * 240.0, -220.0), 380.0),
            (Kind::Wasp, false) => (vec2(toward * 260.0, 170.0), 420.0),
            (Kind::Wasp, true) => (vec2(-toward * 300.0, 200.0), 330.0),
            _ if self.age > STAY => (Vec2::NEG_Y * 140.0, 90.0),
            _ => (Vec2::ZERO, 130.0),
        };
        self.velocity = self.velocity.move_towards(wish, push * TICK);
    }

    fn fire(
        &mut self,
        particles: &mut Particles,
        ship: Vec2,
        bullets: &mut Bullets,
        rng: &mut Rng,
    ) {
        let at = self.position;
        let is_in_range = !self.has_fired && (ship.y - at.y < 260.0 || at.y > 330.0);
        let beat = |first: f32, every: f32| {
            let since = self.age.checked_sub(ticks(first)).filter(|_| self.age < STAY);
            since.is_some_and(|since| since.is_multiple_of(ticks(every)))
        };
        match self.kind {
            Kind::Dart if is_in_range => {
                bullets.fire_orbs(particles, Orb::Needle, Volley::single(at, 170.0).aimed_at(ship));
                self.has_fired = true;
            }
            Kind::Wasp if is_in_range => {
                bullets.fire_orbs(
                    particles,
                    Orb::Plain,
                    Volley::fan(at, 3, 0.7, 165.0).aimed_at(ship),
                );
                self.has_fired = true;
            }
            Kind::Spinner if beat(1.7, 1.6) => {
                let turn =
                    (rng.range(0.0..TAU), if self.id.is_multiple_of(2) { 1.0 } else { -1.0 });
                for arm in patterns::whorl(Circle::new(at, 38.0), (3, 0.6), turn, 125.0) {
                    let dashes = Dashes { count: 5, gap: 0.5, bulge: 0.0 };
                    bullets.fire_threads(particles, Thread::Rose, dashes.cut(arm.shots()));
                }
            }
            Kind::Warden if beat(1.8, 1.3) => {
                let fan = patterns::fan(at, 2.8, 115.0).aimed_at(ship).turned(rng.range(-0.2..0.2));
                let dashes = Dashes { count: 7, gap: 0.35, bulge: 0.05 };
                bullets.fire_threads(particles, Thread::Amber, dashes.cut(fan.shots()));
            }
            Kind::Warden if beat(2.5, 3.9) => {
                bullets.fire_orbs(particles, Orb::Seed, Volley::ring(at, 8, 190.0));
            }
            _ => {}
        }
    }
}
