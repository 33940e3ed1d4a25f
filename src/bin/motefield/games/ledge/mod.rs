//! Ledge: run and jump through three levels, each with weather that matters.

mod art;
mod bot;
mod controls;
mod game;
mod hero;
mod hud;
mod level;
mod stream;
#[cfg(test)]
mod tests;
mod things;
mod weather;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

pub use game::LedgeGame;
use motefield::asset::{Content, Map};
use motefield::prelude::*;
use motefield::shell::hud::Labels;
use motefield::shell::theme::{clock, grouped};

use self::art::Art;
use self::controls::{Controls, Thumb};
use self::level::Level;
use self::weather::{Puff, Weather};
use self::world::{Event, World};

crate::games::emitters!("ledge");
crate::games::sounds!("ledge": music, jump, land, coin, treasure, smash, stomp, sizzle, lamp, hurt, clear);

/// What the camera sees, in pixels of the art.
const SCREEN: Vec2 = vec2(640.0, 360.0);
const DEFAULT_MOTES: u32 = 200_000;
const LIVES: u32 = 5;

const DYING: u32 = ticks(1.0);
const CLEARING: u32 = ticks(2.2);
const CLEAR_POINTS: u64 = 500;
const POINTS_PER_SECOND: u64 = 5;
const POINTS_PER_LIFE: u64 = 200;

/// What is going on, and for how many ticks it has been.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Act {
    Playing,
    Dying(u32),
    Clearing(u32),
}

/// One run.
struct Ledge {
    levels: Rc<[Rc<Level>]>,
    /// An index into them.
    number: usize,
    age: u32,
    act: Act,
    outcome: Outcome,
    score: u64,
    coins: u32,
    lives: u32,
    world: World,
    /// The level's, without the bricks that have been broken.
    map: Map,
    thumb: Thumb,
    camera: Follow,
    weather: Weather,
    labels: Labels,
    shake: Shake,
    plan: RefCell<bot::Plan>,
    art: Rc<Art>,
    sounds: Sounds,
}

fn camera_on(world: &World) -> Follow {
    let mut camera = Follow::new(Vec2::ZERO, SCREEN);
    camera.bounds = Some(world.level.map.bounds());
    (camera.dead_zone, camera.look_ahead, camera.lag) = (vec2(24.0, 70.0), vec2(0.45, 0.0), 0.1);
    camera.jump_to(world.hero.body.area.center());
    camera
}

fn set_stage(canvas: &mut Canvas, camera: Camera) {
    (canvas.pixel_art, canvas.camera, canvas.bloom) = (Some(2), camera, 0.35);
    (canvas.background, canvas.headroom) = (Color::hex(0x181c34), false);
}

impl Ledge {
    fn new(
        cx: &mut Tick,
        motes: u32,
        levels: Rc<[Rc<Level>]>,
        art: Rc<Art>,
        sounds: Sounds,
    ) -> Self {
        let world = World::new(&levels[0]);
        Self {
            number: 0,
            age: 0,
            act: Act::Playing,
            outcome: Outcome::Running,
            score: 0,
            coins: 0,
            lives: LIVES,
            map: world.level.map.clone(),
            thumb: Thumb::default(),
            camera: camera_on(&world),
            weather: Weather::new(cx.particles, motes, cx.seed),
            labels: Labels::default(),
            shake: Shake::default(),
            plan: RefCell::default(),
            levels,
            world,
            art,
            sounds,
        }
    }

    fn time_bonus(&self) -> u64 {
        CLEAR_POINTS + POINTS_PER_SECOND * u64::from(self.world.ticks_left() / ticks(1.0))
    }

    fn play(&mut self, cx: &mut Tick) {
        let exposure = self.weather.exposure(cx.particles);
        if exposure.burns > 0.0 && self.age.is_multiple_of(6) {
            cx.audio.play(&self.sounds.sizzle).pitch(0.8 + self.world.hero.heat);
        }
        let (controls, mut events) = (Controls::read(&cx.input, &mut self.thumb), Vec::new());
        self.world.tick(controls, exposure, &mut events);
        events.into_iter().for_each(|event| self.show(cx, event));
        if self.act == Act::Playing && self.world.ticks_left() == 0 {
            self.lives = 1;
            self.show(cx, Event::Died("Out of time"));
        }
    }

    fn show(&mut self, cx: &mut Tick, event: Event) {
        let (sounds, feet) = (&self.sounds, self.world.hero.body.feet());
        let (sound, puff, at, points) = match event {
            Event::Jumped => (&sounds.jump, Puff::Dust, feet, 0),
            Event::Landed => (&sounds.land, Puff::Dust, feet, 0),
            Event::Coin(at) => (&sounds.coin, Puff::Glitter, at, 10),
            Event::Gem(at) => (&sounds.treasure, Puff::Glitter, at, 100),
            Event::Heart(at) => (&sounds.treasure, Puff::Glitter, at, 0),
            Event::Lit(at) => (&sounds.lamp, Puff::Glitter, at, 0),
            Event::Stomped(at) => (&sounds.stomp, Puff::Dust, at, 50),
            Event::Broke(cell) => {
                (&sounds.smash, Puff::Rubble, self.world.grid.area(cell).center(), 5)
            }
            Event::Died(_) => (&sounds.hurt, Puff::Rubble, feet, 0),
            Event::Arrived => (&sounds.clear, Puff::Glitter, feet, self.time_bonus()),
        };
        cx.audio.play(sound);
        self.weather.puff(cx.particles, puff, at);
        self.score += points;
        if points >= 50 {
            self.labels.add(grouped(points), at - Vec2::Y * 26.0, art::GOLD);
        }
        match event {
            Event::Coin(_) => self.coins += 1,
            Event::Heart(_) => self.lives += 1,
            Event::Broke(cell) => self.break_tile(cell),
            Event::Died(cause) => {
                let seen = Rect::centered(self.camera.camera(1.0).center, SCREEN).grown(-50.0);
                self.labels.add(cause, seen.clamp(feet - Vec2::Y * 36.0), art::HEAT);
                self.shake.kick(4.0);
                (self.lives, self.act) = (self.lives - 1, Act::Dying(0));
            }
            Event::Arrived => self.act = Act::Clearing(0),
            _ => {}
        }
    }

    fn break_tile(&mut self, cell: motefield::math::IVec2) {
        self.shake.kick(1.5);
        for &(layer, at) in self.world.level.bricks.get(&cell).into_iter().flatten() {
            if let Content::Tiles(tiles) = &mut self.map.layers[layer].content {
                tiles.set(at, None);
            }
        }
    }

    fn move_on(&mut self, cx: &mut Tick) {
        let Some(next) = self.levels.get(self.number + 1) else {
            self.score += POINTS_PER_LIFE * u64::from(self.lives);
            self.outcome = Outcome::Won;
            return;
        };
        (self.world, self.map) = (World::new(next), next.map.clone());
        (self.number, self.act, self.camera) =
            (self.number + 1, Act::Playing, camera_on(&self.world));
        self.weather.clear(cx.particles);
    }
}

impl Scene for Ledge {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.age += u32::from(self.outcome == Outcome::Running);
        match self.act {
            _ if self.outcome != Outcome::Running => self.world.idle(),
            Act::Playing => self.play(cx),
            Act::Dying(DYING) if self.lives == 0 => self.outcome = Outcome::Lost,
            Act::Dying(DYING) => {
                self.world.respawn();
                self.camera.jump_to(self.world.hero.body.area.center());
                self.act = Act::Playing;
            }
            Act::Clearing(CLEARING) => self.move_on(cx),
            Act::Dying(ref mut time) | Act::Clearing(ref mut time) => {
                *time += 1;
                self.world.idle();
            }
        }
        let hero = &self.world.hero.body;
        self.camera.tick(hero.area.center(), hero.velocity);
        self.weather.tick(cx.particles, &self.world, self.act == Act::Playing);
        self.labels.tick();
        self.shake.tick();
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        set_stage(canvas, self.camera.camera(canvas.progress()));
        canvas.shake(self.shake);
        let seconds = self.world.clock as f32 * TICK;
        canvas.map(&self.map, seconds);
        self.weather.draw(canvas);
        self.world.things.iter().for_each(|thing| thing.draw(canvas, &self.art, seconds));
        let dying = if let Act::Dying(time) = self.act { Some(time as f32 * TICK) } else { None };
        self.world.hero.draw(canvas, &self.art, seconds, dying);
        self.labels.draw(canvas, 10.0);
        hud::draw(canvas, self);
    }

    fn staging(&self) -> Staging<'_> {
        Staging { music: Some(&self.sounds.music), ..Staging::default() }
    }

    fn status(&self) -> Status {
        Status { score: self.score, outcome: self.outcome }
    }

    fn details(&self) -> Vec<(&'static str, String)> {
        vec![
            ("Reached", self.world.level.title.clone()),
            ("Time", clock(self.age.into()).to_string()),
            ("Coins", grouped(self.coins).to_string()),
            ("Lives left", grouped(self.lives).to_string()),
        ]
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((self.number as u32, self.age, self.act, self.score, self.lives));
        self.world.hash(hasher);
    }

    fn bot(&self) -> Input {
        let is_playing = self.act == Act::Playing;
        if is_playing {
            self.plan.borrow_mut().follow(&self.world).into_input()
        } else {
            Input::default()
        }
    }
}
