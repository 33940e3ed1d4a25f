//! Swarm: steer a dot through streaming enemies and a storm of motes.

mod bot;
mod enemies;
mod fronts;
mod hud;
mod panels;
mod pickups;
mod player;
mod powers;
mod ribbons;
mod sparks;
mod storm;
mod style;
#[cfg(test)]
mod tests;
mod title;

use motefield::prelude::*;
pub use title::Title;

use self::enemies::Enemies;
use self::pickups::{Kind, Pickups};
use self::player::Player;
use self::powers::{Power, Powers};
use self::sparks::{Debris, Sparks};
use self::storm::Storm;
use self::style::Art;

pub const ARENA: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));
pub const DEFAULT_MOTES: u32 = 1_000_000;

const LEVEL_TICKS: u32 = ticks(10.0);
const TICKS_PER_POINT: u32 = 6;
const KILL_POINTS: u64 = 20;
/// A click that was meant for the game should not dismiss its result.
const RESULT_DELAY: u32 = ticks(0.9);

/// One run.
pub struct Swarm {
    motes: u32,
    rng: Rng,
    phase: Phase,
    /// Ticks survived.
    age: u32,
    kills: u64,
    player: Player,
    enemies: Enemies,
    pickups: Pickups,
    powers: Powers,
    /// `None` in the classic game.
    storm: Option<Storm>,
    sparks: Sparks,
    live_particles: u32,
    art: Art,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Phase {
    Playing,
    Paused,
    Over { ticks_since: u32 },
}

impl Swarm {
    pub fn new(cx: &mut Tick, motes: u32) -> Self {
        let mut rng = Rng::new(cx.seed);
        Self {
            motes,
            phase: Phase::Playing,
            age: 0,
            kills: 0,
            player: Player::new(),
            enemies: Enemies::new(&mut rng),
            pickups: Pickups::new(),
            powers: Powers::new(),
            storm: (motes > 0).then(|| Storm::new(cx.particles, motes, &mut rng)),
            sparks: Sparks::new(cx.particles),
            live_particles: 0,
            art: Art::new(),
            rng,
        }
    }

    fn level(&self) -> u32 {
        self.age / LEVEL_TICKS
    }

    fn score(&self) -> u64 {
        let from_storm = self.storm.as_ref().map_or(0, Storm::points);
        u64::from(self.age / TICKS_PER_POINT) + self.kills * KILL_POINTS + from_storm
    }

    fn play(&mut self, cx: &mut Tick) {
        self.age += 1;
        if self.age.is_multiple_of(LEVEL_TICKS) {
            self.enemies.reinforce(&mut self.rng);
        }
        self.player.tick(&cx.input);
        self.move_world(cx.particles);
        self.take_pickup(cx.particles);
        self.meet_enemies(cx.particles);
        if let Some(storm) = &mut self.storm {
            storm.touch(cx.particles, &self.player, &self.powers, &self.sparks);
            if storm.heat >= 1.0 && !self.player.is_recovering() {
                self.hurt(cx.particles);
            }
        }
    }

    /// All that goes on with or without a player.
    fn move_world(&mut self, particles: &mut Particles) {
        self.powers.tick();
        let (level, pace) = (self.level(), self.powers.pace);
        let field = self.powers.field(&self.player);
        self.enemies.tick(level, &self.powers, field.as_ref(), &mut self.rng);
        self.pickups.tick(&mut self.rng);
        self.sparks.tick();
        if let Some(storm) = &mut self.storm {
            storm.blow(particles, pace);
            storm.fronts.send_if_due(particles, level, &mut self.rng);
        }
        self.live_particles = particles.total_live();
    }

    fn take_pickup(&mut self, particles: &mut Particles) {
        let reach = Circle::new(self.player.position, self.powers.reach());
        let Some(kind) = self.pickups.take(reach, self.player.motion, &mut self.rng) else {
            return;
        };
        match kind {
            Kind::Power(power) => self.powers.grant(power),
            Kind::Life => self.player.lives += 1,
        }
        self.sparks.label(kind.name(), self.player.position, kind.color());
        self.sparks.burst(particles, self.player.position, Debris::Gift);
    }

    fn meet_enemies(&mut self, particles: &mut Particles) {
        let motion = self.player.motion;
        if let Some(shield) = self.powers.shield(&self.player) {
            while let Some(at) = self.enemies.take_one_touching(shield, motion, &mut self.rng) {
                self.kills += 1;
                self.sparks.label(format!("+{KILL_POINTS}"), at, Power::Shield.color());
                self.explode(particles, at, Debris::Enemy, 110.0);
            }
        } else if self.is_vulnerable()
            && self.enemies.take_one_touching(self.player.body(), motion, &mut self.rng).is_some()
        {
            self.hurt(particles);
        }
    }

    fn is_vulnerable(&self) -> bool {
        !self.powers.protect() && !self.player.is_recovering()
    }

    fn hurt(&mut self, particles: &mut Particles) {
        self.player.hurt();
        let is_over = self.player.lives == 0;
        self.explode(
            particles,
            self.player.position,
            Debris::Player,
            if is_over { 520.0 } else { 230.0 },
        );
        if is_over {
            self.phase = Phase::Over { ticks_since: 0 };
            self.powers.revoke_all();
        }
    }

    fn explode(&mut self, particles: &mut Particles, center: Vec2, debris: Debris, reach: f32) {
        self.sparks.burst(particles, center, debris);
        self.sparks.ring(center, reach, debris);
        if let Some(storm) = &mut self.storm {
            storm.blast(particles, center, reach);
        }
    }

    fn tick_result(&mut self, cx: &mut Tick, ticks_since: u32) -> Flow {
        let (motes, seed) = (self.motes, self.rng.bits() >> 32);
        if ticks_since >= RESULT_DELAY && cx.input.pressed(Action::Confirm) {
            return Flow::replace(seed, move |cx| Self::new(cx, motes));
        }
        if cx.input.pressed(Action::Pause) {
            return Flow::replace(seed, move |cx| Title::new(cx, motes));
        }
        self.phase = Phase::Over { ticks_since: ticks_since.saturating_add(1) };
        self.move_world(cx.particles);
        Flow::Continue
    }
}

impl Scene for Swarm {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let input = cx.input;
        let toggles_pause = input.pressed(Action::Pause);
        match self.phase {
            Phase::Playing if toggles_pause || input.lost_focus() => self.phase = Phase::Paused,
            Phase::Playing => {}
            // Q is next to the movement keys, so it only works when the game is not being played.
            _ if input.pressed(Action::Quit) => return Flow::Quit,
            Phase::Paused if toggles_pause || input.pressed(Action::Confirm) => {
                self.phase = Phase::Playing
            }
            Phase::Paused => {}
            Phase::Over { ticks_since } => return self.tick_result(cx, ticks_since),
        }
        if self.phase == Phase::Paused {
            cx.particles.hold();
        } else {
            self.play(cx);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        style::set_stage(canvas);
        canvas.camera.center += self.sparks.shake();
        if let Some(storm) = &self.storm {
            storm.draw(canvas);
        }
        let is_alive = self.player.lives > 0;
        if is_alive {
            self.powers.draw(canvas, self.player.shown_at(canvas.progress()));
        }
        self.enemies.draw(canvas, &self.art);
        self.pickups.draw(canvas, &self.art);
        self.sparks.draw(canvas);
        if is_alive {
            self.player.draw(
                canvas,
                &self.art,
                self.storm.as_ref().map_or(0.0, |storm| storm.heat),
            );
        }
        hud::draw(canvas, self);
        match self.phase {
            Phase::Paused => panels::draw_pause(canvas.hud()),
            Phase::Over { ticks_since } => {
                panels::draw_result(canvas.hud(), self, ticks_since as f32 / RESULT_DELAY as f32);
            }
            Phase::Playing => {}
        }
    }

    fn status(&self) -> Status {
        let outcome = if self.player.lives == 0 { Outcome::Lost } else { Outcome::Running };
        Status { score: self.score(), outcome }
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((&self.rng, self.age, self.kills, self.player.lives));
        hasher.add_vec2(self.player.position);
        self.enemies.hash(hasher);
        self.pickups.hash(hasher);
        self.powers.hash(hasher);
        self.storm.iter().for_each(|storm| storm.hash(hasher));
    }

    fn bot(&self) -> Input {
        bot::steer(self)
    }

    fn captures_cursor(&self) -> bool {
        self.phase == Phase::Playing
    }
}
