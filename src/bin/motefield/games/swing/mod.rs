//! Swing: carry a hamster through an endless forest, on a hook and one button.

mod air;
mod art;
mod bot;
mod forest;
mod game;
mod hamster;
mod hook;
mod hud;
mod lessons;
#[cfg(test)]
mod tests;
mod things;

use std::rc::Rc;

pub use game::SwingGame;
use motefield::math::ivec2;
use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;
use motefield::shell::hud::Labels;
use motefield::shell::theme::{clock, grouped};

use self::air::Air;
use self::art::Art;
use self::forest::Forest;
use self::hamster::Hamster;
use self::hook::{Hook, Twang};
use self::lessons::{Feat, Lessons};
use self::things::{Kind, Menu, Things};

crate::games::emitters!("swing");
crate::games::sounds!("swing": music, throw, latch, boost, bump, star, mushroom, stomp, praise, over);

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const DEFAULT_MOTES: u32 = 300_000;
/// The height that the hook catches at, and the height below which the hamster is lost.
const CEILING: f32 = 66.0;
const FLOOR: f32 = 740.0;
const GRAVITY: f32 = 600.0;
/// How far from the left of the screen the hamster stays.
const STATION: f32 = 270.0;
/// The origin moves up by this much whenever the hamster has gone that far from it.
const LEG: i32 = 4_096;

/// The pause before the first swing.
const READY: u32 = ticks(1.2);
const PIXELS_PER_POINT: f32 = 10.0;
const PIXELS_PER_METRE: f32 = 50.0;
const KILL_POINTS: u64 = 100;
/// How squarely the hamster must land on a monster: the cosine of the angle from straight above.
const STOMP: f32 = 0.6;

/// One run.
struct Swing {
    rng: Rng,
    age: u32,
    outcome: Outcome,
    score: u64,
    kills: u64,
    /// The furthest that the hamster has been, from the present origin.
    frontier: f32,
    /// Whole stretches of `PIXELS_PER_POINT` that it has covered, and what is left over.
    progress: (u64, f32),
    physics: Physics,
    ceiling: BodyId,
    hamster: Hamster,
    hook: Hook,
    things: Things,
    /// `None` outside the tutorial.
    lessons: Option<Lessons>,
    forest: Forest,
    air: Air,
    labels: Labels,
    shake: Shake,
    art: Rc<Art>,
    sounds: Sounds,
}

/// What the camera sees when the hamster is at `x`.
fn view_at(x: f32) -> Rect {
    Rect::new(vec2(x - STATION, 0.0), SCREEN)
}

impl Swing {
    fn new(
        cx: &mut Tick,
        motes: u32,
        lessons: Option<Lessons>,
        art: Rc<Art>,
        sounds: Sounds,
    ) -> Self {
        let mut physics = Physics::new(Vec2::Y * GRAVITY);
        let cloud = Collider::rect(vec2(4.0 * LEG as f32, 400.0)).at(Vec2::NEG_Y * 200.0);
        let ceiling = physics.add(
            Body::new(Motion::Fixed, Vec2::Y * CEILING),
            [cloud.surface(0.0, hamster::REBOUND)],
        );
        let hamster = Hamster::new(&mut physics);
        Self {
            rng: Rng::new(cx.seed),
            age: 0,
            outcome: Outcome::Running,
            score: 0,
            kills: 0,
            frontier: hamster::START.x,
            progress: (0, 0.0),
            hook: Hook::hung(&mut physics, hamster.body),
            things: Things::default(),
            lessons,
            forest: Forest::new(&art, cx.seed),
            air: Air::new(cx.particles, motes, view_at(hamster::START.x), &art, cx.seed),
            labels: Labels::default(),
            shake: Shake::default(),
            physics,
            ceiling,
            hamster,
            art,
            sounds,
        }
    }

    fn body(&self) -> Body {
        self.physics.body(self.hamster.body)
    }

    fn metres(&self) -> u64 {
        (self.progress.0 as f32 * PIXELS_PER_POINT / PIXELS_PER_METRE) as u64
    }

    fn play(&mut self, cx: &mut Tick) {
        let twang = self.hook.tick(&mut self.physics, self.hamster.body, &cx.input);
        match twang {
            Some(Twang::Thrown) => _ = cx.audio.play(&self.sounds.throw),
            Some(Twang::Latched) => _ = cx.audio.play(&self.sounds.latch),
            Some(Twang::Released { boost }) => {
                cx.audio.play(&self.sounds.boost).volume(boost);
                self.achieve(cx, (boost > 0.5).then_some(Feat::Swing));
            }
            None => {}
        }
        self.hamster.tick(&mut self.physics);
        let menu = self.lessons.as_ref().map_or(Menu::at(self.metres()), Lessons::menu);
        self.things.tick(&mut self.physics, self.frontier, menu, &mut self.rng);
        self.physics.step();
        self.advance();
        self.meet(cx);
        if self.body().position.y > FLOOR && self.outcome == Outcome::Running {
            self.fail(cx, "Catch the clouds before you get too low");
        }
    }

    /// Scores new ground. The remainder is kept, so that slow progress counts too.
    fn advance(&mut self) {
        let gained = (self.body().position.x - self.frontier).max(0.0);
        let (stretches, left) = &mut self.progress;
        let whole = ((*left + gained) / PIXELS_PER_POINT).floor();
        (*stretches, *left) =
            (*stretches + whole as u64, *left + gained - whole * PIXELS_PER_POINT);
        self.frontier += gained;
        self.score += whole as u64 * if self.hamster.doubled > 0 { 2 } else { 1 };
    }

    fn meet(&mut self, cx: &mut Tick) {
        let touches: Vec<_> =
            self.physics.touches_of(self.hamster.body).filter(|it| it.began).collect();
        for touch in touches {
            if touch.other == self.ceiling {
                cx.audio.play(&self.sounds.bump);
            }
            let Some(kind) =
                self.things.kind_of(touch.other).filter(|_| self.outcome == Outcome::Running)
            else {
                continue;
            };
            let is_stomp = kind.is_monster() && touch.normal.y > STOMP;
            if kind.is_monster() && !is_stomp && self.hamster.invincible == 0 {
                self.fail(cx, "Land on top of monsters, or keep clear");
                continue;
            }
            self.things.take(&mut self.physics, touch.other);
            self.air.burst(cx.particles, touch.point, kind);
            self.gain(cx, kind, is_stomp, touch.point);
        }
    }

    fn gain(&mut self, cx: &mut Tick, kind: Kind, is_stomp: bool, at: Vec2) {
        let (label, sound) = match kind {
            Kind::Star => ("Double score".to_owned(), &self.sounds.star),
            Kind::Mushroom => ("Invincible".to_owned(), &self.sounds.mushroom),
            Kind::Imp | Kind::Ghost => (format!("+{KILL_POINTS}"), &self.sounds.stomp),
        };
        cx.audio.play(sound);
        self.labels.add(label, at + vec2(280.0, -70.0), kind.color());
        match kind {
            Kind::Star => self.hamster.eat_star(&mut self.physics),
            Kind::Mushroom => self.hamster.eat_mushroom(),
            Kind::Imp | Kind::Ghost => {
                (self.kills, self.score) = (self.kills + 1, self.score + KILL_POINTS);
                self.shake.kick(5.0);
            }
        }
        if is_stomp {
            self.hamster.bounce(&mut self.physics);
        }
        self.achieve(cx, Some(if kind.is_monster() { Feat::Defeat } else { Feat::Collect }));
    }

    fn achieve(&mut self, cx: &mut Tick, feat: Option<Feat>) {
        let Some((lessons, feat)) = self.lessons.as_mut().zip(feat) else { return };
        if lessons.record(feat) {
            cx.audio.play(&self.sounds.praise);
        }
        if lessons.current().is_none() {
            self.outcome = Outcome::Won;
        }
    }

    /// In the tutorial, a mistake gets advice and a toss back up.
    fn fail(&mut self, cx: &mut Tick, advice: &'static str) {
        self.hook.drop(&mut self.physics);
        self.shake.kick(9.0);
        match &mut self.lessons {
            Some(lessons) => {
                lessons.advise(advice);
                self.hamster.toss(&mut self.physics);
                cx.audio.play(&self.sounds.bump);
            }
            None => {
                self.hamster.knock_out(&mut self.physics);
                self.outcome = Outcome::Lost;
                cx.audio.play(&self.sounds.over);
            }
        }
    }

    /// After the end, the hamster falls out of sight and everything else carries on.
    fn wind_down(&mut self) {
        self.hook.drop(&mut self.physics);
        if self.body().position.y > FLOOR + 100.0 {
            self.physics.teleport(self.hamster.body, vec2(self.body().position.x, FLOOR + 100.0));
            self.physics.set_velocity(self.hamster.body, self.body().velocity * vec2(0.9, 0.0));
        }
        self.things.tick(&mut self.physics, self.frontier, Menu::EMPTY, &mut self.rng);
        self.physics.step();
    }

    fn keep_near_origin(&mut self, cx: &mut Tick) {
        let legs = self.body().position.x as i32 / LEG;
        if legs == 0 {
            return;
        }
        let origin = ivec2(legs * LEG, 0);
        cx.particles.shift_origin(origin);
        let origin = origin.as_vec2();
        self.physics.shift_origin(origin);
        self.physics.teleport(self.ceiling, Vec2::Y * CEILING);
        self.hook.shift_origin(origin);
        self.things.shift_origin(origin);
        self.forest.shift_origin(origin);
        self.air.shift_origin(origin);
        self.labels.shift_origin(origin);
        self.frontier -= origin.x;
    }
}

impl Scene for Swing {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if self.outcome != Outcome::Running {
            self.wind_down();
        } else if self.age >= READY {
            self.play(cx);
        }
        self.age += u32::from(self.outcome == Outcome::Running);
        self.keep_near_origin(cx);
        let Body { position, velocity, .. } = self.body();
        self.forest.tick(view_at(position.x));
        self.air.tick(cx.particles, view_at(position.x), (position, velocity));
        self.lessons.iter_mut().for_each(Lessons::tick);
        self.labels.tick();
        self.shake.tick();
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let at = self.physics.shown_at(self.hamster.body, canvas.progress());
        canvas.camera = Camera::at(view_at(at.x).center());
        canvas.shake(self.shake);
        self.air.draw_motes(canvas);
        self.forest.draw(canvas, &self.art);
        self.air.draw(canvas);
        self.things.draw(canvas, &self.physics, &self.art);
        if self.outcome == Outcome::Running {
            self.hook.draw(canvas, at, &self.art);
        }
        self.hamster.draw(canvas, at, self.body().velocity, &self.art);
        self.labels.draw(canvas, 24.0);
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
            ("Distance", format!("{} m", grouped(self.metres()))),
            ("Time", clock(self.age.into()).to_string()),
            ("Monsters defeated", grouped(self.kills).to_string()),
        ]
    }

    fn hash(&self, hasher: &mut StateHasher) {
        hasher.add((
            &self.rng,
            self.age,
            self.score,
            self.hamster.doubled,
            self.hamster.invincible,
        ));
        self.physics.add_to_hash(hasher);
    }

    fn bot(&self) -> Input {
        bot::press(self)
    }
}
