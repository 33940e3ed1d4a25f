//! Swarm: steer a dot through streaming enemies and a storm of motes.

mod backdrop;
mod bot;
mod enemies;
mod fronts;
mod game;
mod glow;
mod hud;
mod pickups;
mod player;
mod powers;
mod ribbons;
mod sounds;
mod sparks;
mod storm;
mod style;
#[cfg(test)]
mod tests;

pub use game::SwarmGame;
use motefield::prelude::*;
use motefield::shell::theme::{clock, grouped};

use self::enemies::Enemies;
use self::pickups::{Kind, Pickups};
use self::player::Player;
use self::powers::{Power, Powers};
use self::sounds::Sounds;
use self::sparks::{Debris, Sparks};
use self::storm::Storm;
use self::style::Art;

crate::games::emitters!("swarm");

const ARENA: Rect = Rect::new(Vec2::ZERO, vec2(1280.0, 720.0));
const DEFAULT_MOTES: u32 = 1_000_000;

const LEVEL_TICKS: u32 = ticks(10.0);
const TICKS_PER_POINT: u32 = 6;
const KILL_POINTS: u64 = 20;
/// The storm is heard on the music's eighth notes.
const STORM_BEAT: u32 = ticks(0.25);

/// One run.
struct Swarm {
    rng: Rng,
    /// Ticks survived.
    age: u32,
    kills: u64,
    /// As of the last tick that was survived.
    score: u64,
    player: Player,
    enemies: Enemies,
    pickups: Pickups,
    powers: Powers,
    /// `None` in the classic game.
    storm: Option<Storm>,
    sparks: Sparks,
    art: Art,
    sounds: Sounds,
    /// The storm's points and burns at the last beat.
    heard: (u64, u64),
}

impl Swarm {
    fn new(cx: &mut Tick, motes: u32, sounds: Sounds) -> Self {
        let mut rng = Rng::new(cx.seed);
        Self {
            age: 0,
            kills: 0,
            score: 0,
            player: Player::new(),
            enemies: Enemies::new(&mut rng),
            pickups: Pickups::new(),
            powers: Powers::new(),
            storm: (motes > 0).then(|| Storm::new(cx.particles, motes, &mut rng)),
            sparks: Sparks::new(cx.particles),
            art: Art::new(),
            sounds,
            heard: (0, 0),
            rng,
        }
    }

    fn level(&self) -> u32 {
        self.age / LEVEL_TICKS
    }

    fn points(&self) -> u64 {
        let from_storm = self.storm.as_ref().map_or(0, Storm::points);
        u64::from(self.age / TICKS_PER_POINT) + self.kills * KILL_POINTS + from_storm
    }

    fn play(&mut self, cx: &mut Tick) {
        self.age += 1;
        if self.age.is_multiple_of(LEVEL_TICKS) {
            self.enemies.reinforce(&mut self.rng);
            cx.audio.play(&self.sounds.level).at(ARENA.center(), ARENA);
        }
        self.player.tick(&cx.input);
        self.move_world(cx);
        self.take_pickup(cx);
        self.meet_enemies(cx);
        if let Some(storm) = self.storm.as_mut().filter(|_| self.player.lives > 0) {
            storm.touch(cx.particles, &self.player, &self.powers, &self.sparks);
            if storm.heat >= 1.0 && !self.player.is_recovering() {
                self.hurt(cx);
            }
        }
        self.sound_storm(cx);
    }

    /// All that goes on with or without a player.
    fn move_world(&mut self, cx: &mut Tick) {
        self.powers.tick();
        if self.powers.starts_to_fade() {
            cx.audio.play(&self.sounds.fading).at(self.player.position, ARENA);
        }
        let (level, field) = (self.level(), self.powers.field(&self.player));
        self.enemies.tick(level, &self.powers, field.as_ref(), &mut self.rng);
        self.pickups.tick(&mut self.rng);
        self.sparks.tick(cx.dt);
        if let Some(storm) = &mut self.storm {
            storm.blow(cx.particles, self.powers.pace);
            if storm.fronts.send_if_due(cx.particles, level, &mut self.rng) {
                cx.audio.play(&self.sounds.front).at(ARENA.max, ARENA);
            }
        }
    }

    fn take_pickup(&mut self, cx: &mut Tick) {
        let reach = Circle::new(self.player.position, self.powers.reach());
        let Some(kind) = self.pickups.take(reach, self.player.motion, &mut self.rng) else {
            return;
        };
        match kind {
            Kind::Power(power) => self.powers.grant(power),
            Kind::Life => self.player.lives += 1,
        }
        self.sparks.label(kind.name(), reach.center, kind.color());
        self.sparks.burst(cx.particles, reach.center, Debris::Gift);
        cx.audio.play(&self.sounds.pickup).at(reach.center, ARENA);
    }

    fn meet_enemies(&mut self, cx: &mut Tick) {
        let motion = self.player.motion;
        if let Some(shield) = self.powers.shield(&self.player) {
            while let Some(at) = self.enemies.take_one_touching(shield, motion, &mut self.rng) {
                self.kills += 1;
                self.sparks.label(format!("+{KILL_POINTS}"), at, Power::Shield.color());
                self.explode(cx.particles, at, Debris::Enemy, 110.0);
                cx.audio.play(&self.sounds.kill).at(at, ARENA);
            }
        } else if self.is_vulnerable()
            && self.enemies.take_one_touching(self.player.body(), motion, &mut self.rng).is_some()
        {
            self.hurt(cx);
        }
    }

    fn is_vulnerable(&self) -> bool {
        !self.powers.protect() && !self.player.is_recovering()
    }

    fn hurt(&mut self, cx: &mut Tick) {
        self.player.hurt();
        let (sound, reach) = if self.player.lives > 0 {
            (self.sounds.hit.clone(), 230.0)
        } else {
            (self.sounds.over.clone(), 520.0)
        };
        self.explode(cx.particles, self.player.position, Debris::Player, reach);
        cx.audio.play(&sound).at(self.player.position, ARENA);
        if self.player.lives == 0 {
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

    fn sound_storm(&mut self, cx: &mut Tick) {
        let Some(storm) = self.storm.as_ref().filter(|_| self.age.is_multiple_of(STORM_BEAT))
        else {
            return;
        };
        let (points, burned) =
            std::mem::replace(&mut self.heard, (storm.points(), storm.counts.burned));
        if storm.points() > points {
            self.sounds.chime(cx.audio, storm.points() - points, self.player.position);
        }
        if storm.counts.burned > burned || storm.heat > 0.4 {
            cx.audio.play(&self.sounds.sizzle).at(self.player.position, ARENA);
        }
    }
}

impl Scene for Swarm {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if self.player.lives > 0 {
            self.play(cx);
            self.score = self.points();
        } else {
            self.move_world(cx);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        style::set_stage(canvas);
        canvas.shake(self.sparks.shake);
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
    }

    fn staging(&self) -> Staging<'_> {
        Staging {
            music: Some(&self.sounds.music),
            cursor: Some(self.player.position),
            ..Staging::default()
        }
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        let mut details = vec![
            ("Survived", clock(self.age.into()).to_string()),
            ("Level", grouped(self.level() + 1).to_string()),
            ("Enemies destroyed", grouped(self.kills).to_string()),
        ];
        details.extend(self.storm.iter().flat_map(|Storm { counts, .. }| {
            [
                ("Motes harvested", grouped(counts.harvested).to_string()),
                ("Burned by the shield", grouped(counts.burned).to_string()),
                ("Parted by the field", grouped(counts.parted).to_string()),
                ("Blown away", grouped(counts.blasted).to_string()),
            ]
        }));
        details
    }

    fn status(&self) -> Status {
        let outcome = if self.player.lives == 0 { Outcome::Lost } else { Outcome::Running };
        Status { score: self.score, outcome }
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
}
