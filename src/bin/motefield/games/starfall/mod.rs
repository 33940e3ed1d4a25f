//! Starfall: fly through seven waves and a boss, in a sky full of bullets.

mod art;
mod boss;
mod bot;
mod bullets;
mod bursts;
mod enemies;
mod game;
mod gun;
mod hud;
mod patterns;
mod pickups;
mod radar;
mod ship;
mod sky;
#[cfg(test)]
mod tests;
mod waves;

use std::rc::Rc;

pub use game::StarfallGame;
use motefield::prelude::*;
use motefield::shell::theme::{clock, grouped};

use self::art::Art;
use self::boss::{Boss, News};
use self::bullets::{Bullets, Sweep};
use self::bursts::Bursts;
use self::enemies::Enemies;
use self::gun::Gun;
use self::pickups::{Gift, Pickups};
use self::ship::Ship;
use self::sky::Sky;

crate::games::emitters!("starfall");
crate::games::sounds!("starfall": music, boss_music, gun, pop, boom, graze, hit, pickup, bomb, alarm, won, over);

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const FIELD: Rect = Rect::new(Vec2::ZERO, vec2(1440.0, 810.0));
const DEFAULT_MOTES: u32 = 500_000;

const BOMB: Action = Action::new(0, "bomb");
const FOCUS: Action = Action::new(1, "slow");

const SPARE_GIFT_POINTS: u64 = 1_000;
const PHASE_POINTS: u64 = 10_000;
/// For each point of hull and each bomb that is left at the end.
const THRIFT_POINTS: u64 = 5_000;

/// One run.
struct Starfall {
    rng: Rng,
    age: u32,
    score: u64,
    kills: u64,
    outcome: Outcome,
    ship: Ship,
    gun: Gun,
    bullets: Bullets,
    enemies: Enemies,
    boss: Option<Boss>,
    pickups: Pickups,
    sky: Sky,
    bursts: Bursts,
    is_touched: bool,
    art: Rc<Art>,
    sounds: Sounds,
}

impl Starfall {
    fn new(cx: &mut Tick, motes: u32, art: Rc<Art>, sounds: Sounds) -> Self {
        Self {
            rng: Rng::new(cx.seed),
            age: 0,
            score: 0,
            kills: 0,
            outcome: Outcome::Running,
            ship: Ship::new(),
            gun: Gun::new(cx.particles, &art),
            bullets: Bullets::new(cx.particles, &art),
            enemies: Enemies::default(),
            boss: None,
            pickups: Pickups::default(),
            sky: Sky::new(cx.particles, motes, cx.seed),
            bursts: Bursts::new(cx.particles, motes),
            is_touched: false,
            art,
            sounds,
        }
    }

    fn award(&mut self, points: u64) {
        self.score += if self.outcome == Outcome::Running { points } else { 0 };
    }

    fn thrift_points(&self) -> u64 {
        THRIFT_POINTS * u64::from(self.ship.hull + self.ship.bombs)
    }

    fn is_victorious(&self) -> bool {
        self.boss.as_ref().is_some_and(Boss::is_beaten)
    }

    fn fly(&mut self, cx: &mut Tick) {
        self.is_touched = cx.input.is_touch();
        let on_button = self.is_touched && hud::BOMB_BUTTON.contains(cx.input.pointer());
        let wants_bomb = cx.input.pressed(BOMB) || (on_button && cx.input.pressed(Action::CONFIRM));
        self.ship.tick(&cx.input);
        let at = self.ship.position();
        if self.gun.tick(cx.particles, at, cx.input.held(Action::CONFIRM)) {
            cx.audio.play(&self.sounds.gun).at(at, FIELD);
        }
        let is_safe =
            self.is_victorious() || (self.bullets.is_sweeping() && !self.ship.is_vulnerable());
        if wants_bomb && !is_safe && self.ship.take_bomb() {
            self.bullets.sweep(Sweep::bomb(at));
            self.bursts.shake.kick(9.0);
            cx.audio.play(&self.sounds.bomb);
        }
        self.bursts.exhaust(cx.particles, at, self.ship.motion());
        while let Some(gift) = self.pickups.take(at) {
            self.receive(cx, gift);
        }
    }

    fn receive(&mut self, cx: &mut Tick, gift: Gift) {
        let was_needed = match gift {
            Gift::Power => self.gun.upgrade(),
            Gift::Repair => self.ship.repair(),
            Gift::Bomb => self.ship.stow_bomb(),
        };
        self.award(if was_needed { 0 } else { SPARE_GIFT_POINTS });
        let label =
            if was_needed { gift.name().to_owned() } else { format!("+{SPARE_GIFT_POINTS}") };
        self.bursts.labels.add(label, self.ship.position() - Vec2::Y * 44.0, art::GAIN);
        cx.audio.play(&self.sounds.pickup).at(self.ship.position(), FIELD);
    }

    fn fight_enemies(&mut self, cx: &mut Tick) {
        waves::spawn(self.age, &mut self.enemies, &mut self.rng);
        self.enemies.tick(cx.particles, self.ship.position(), &mut self.bullets, &mut self.rng);
        self.enemies.take_blast(self.bullets.blast());
        self.enemies.take_fire(cx.particles, &self.gun, &self.bursts);
        while let Some((kind, at)) = self.enemies.take_wreck() {
            let traits = kind.traits();
            self.kills += 1;
            self.award(traits.points);
            self.pickups.earn(traits.points, at);
            self.bursts.explode(cx.particles, at, traits.radius);
            self.bursts.labels.add(
                traits.points.to_string(),
                at - Vec2::Y * 2.0 * traits.radius,
                art::GAIN,
            );
            let sound = if kind.is_heavy() { &self.sounds.boom } else { &self.sounds.pop };
            cx.audio.play(sound).at(at, FIELD);
        }
    }

    fn fight_boss(&mut self, cx: &mut Tick) {
        if self.age == waves::END {
            self.boss = Some(Boss::new(&mut self.rng));
            cx.audio.play(&self.sounds.alarm);
        }
        let Some(boss) = &mut self.boss else { return };
        boss.take_fire(cx.particles, &self.gun, &self.bursts);
        let news =
            boss.tick(cx.particles, self.ship.position(), &mut self.bullets, &mut self.enemies);
        let at = boss.position;
        match news {
            Some(News::PhaseOver { was_broken }) => {
                self.bullets.sweep(Sweep::bomb(at));
                self.bursts.explode(cx.particles, at, 90.0);
                cx.audio.play(&self.sounds.bomb);
                if was_broken {
                    self.award(PHASE_POINTS);
                    self.bursts.labels.add(grouped(PHASE_POINTS), at + Vec2::Y * 120.0, art::GAIN);
                }
            }
            Some(News::Burning) => {
                let near = self.rng.point_in(Rect::centered(at, vec2(380.0, 170.0)));
                self.bursts.explode(cx.particles, near, 34.0);
                cx.audio.play(&self.sounds.pop).at(near, FIELD);
            }
            Some(News::Destroyed) => {
                self.bursts.explode(cx.particles, at, 220.0);
                cx.audio.play(&self.sounds.boom).pitch(0.6);
                cx.audio.play(&self.sounds.won);
            }
            Some(News::Gone) if self.outcome == Outcome::Running => {
                self.award(self.thrift_points());
                self.outcome = Outcome::Won;
            }
            Some(News::Gone) | None => {}
        }
    }

    fn meet_bullets(&mut self, cx: &mut Tick) {
        let is_exposed = self.ship.is_vulnerable() && !self.is_victorious();
        let (at, body) = (self.ship.position(), self.ship.body());
        let report = self.bullets.tick(cx.particles, at, is_exposed);
        self.award(report.points);
        self.ship.fade(report.is_near);
        if let Some(graze) = report.graze {
            self.bursts.sparkle(cx.particles, graze);
            if self.age.is_multiple_of(4) {
                cx.audio.play(&self.sounds.graze).at(at, FIELD);
            }
        }
        self.bursts.harvest(cx.particles, self.bullets.harvested(), at);
        let is_rammed = self.enemies.touch(body) || self.boss.iter().any(|boss| boss.touches(body));
        if is_exposed && (report.is_hit || is_rammed) {
            self.hurt(cx);
        }
    }

    fn hurt(&mut self, cx: &mut Tick) {
        let at = self.ship.position();
        self.ship.hurt();
        self.bullets.sweep(Sweep::mercy(at));
        self.bursts.explode(cx.particles, at, if self.ship.hull > 0 { 36.0 } else { 110.0 });
        self.bursts.shake.kick(12.0);
        cx.audio.play(if self.ship.hull > 0 { &self.sounds.hit } else { &self.sounds.over });
        if self.ship.hull == 0 {
            self.outcome = Outcome::Lost;
        }
    }

    fn sky_pace(&self) -> f32 {
        match &self.boss {
            Some(boss) if boss.is_gone() => 4.0,
            Some(_) => 2.5,
            None => waves::at(self.age).map_or(1.0, |(_, wave)| wave.pace),
        }
    }
}

impl Scene for Starfall {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        match self.outcome {
            Outcome::Running => self.fly(cx),
            Outcome::Won => {
                self.ship.leave();
                self.bursts.exhaust(cx.particles, self.ship.position(), self.ship.motion());
            }
            Outcome::Lost => self.ship.rest(),
        }
        self.fight_enemies(cx);
        self.fight_boss(cx);
        self.meet_bullets(cx);
        self.pickups.tick(self.ship.position());
        self.sky.tick(cx.particles, self.sky_pace());
        self.bursts.tick();
        self.age += u32::from(self.outcome == Outcome::Running);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.camera = Camera::proportional(self.ship.shown_at(canvas.progress()), FIELD, SCREEN);
        canvas.shake(self.bursts.shake);
        // All the motes come first and together, so that they are one splat.
        self.sky.draw(canvas);
        self.bursts.draw_motes(canvas);
        self.bullets.draw_threads(canvas);

        canvas.particles(self.gun.bolts);
        self.boss.iter().for_each(|boss| boss.draw(canvas, &self.art));
        self.enemies.draw(canvas, &self.art);
        self.bursts.draw(canvas, &self.art);
        self.pickups.draw(canvas, &self.art);
        if self.outcome != Outcome::Lost {
            self.ship.draw(canvas, &self.art);
        }
        self.bullets.draw(canvas);
        hud::draw(canvas, self);
    }

    fn staging(&self) -> Staging<'_> {
        let is_duel = self.boss.as_ref().is_some_and(|boss| !boss.is_gone());
        Staging {
            music: Some(if is_duel { &self.sounds.boss_music } else { &self.sounds.music }),
            cursor: Some(ship::to_screen(self.ship.position())),
            ..Staging::default()
        }
    }

    fn status(&self) -> Status {
        Status { score: self.score, outcome: self.outcome }
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        let bonus = self
            .is_victorious()
            .then(|| ("Hull and bombs left", grouped(self.thrift_points()).to_string()));
        let rows = [
            ("Flown", clock(self.age.into()).to_string()),
            ("Reached", hud::stage_name(self).to_string()),
            ("Enemies destroyed", grouped(self.kills).to_string()),
            ("Bullets grazed", grouped(self.bullets.grazed).to_string()),
            ("Bullets turned to score", grouped(self.bullets.swept).to_string()),
            ("Most bullets at once", grouped(self.bullets.peak).to_string()),
        ];
        rows.into_iter().chain(bonus).collect()
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((&self.rng, self.age, self.score, self.kills, self.gun.level));
        self.ship.hash(hasher);
        self.enemies.hash(hasher);
        self.pickups.hash(hasher);
        self.boss.iter().for_each(|boss| boss.hash(hasher));
    }

    fn bot(&self) -> Input {
        bot::fly(self)
    }
}
