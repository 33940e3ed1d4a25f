//! The items and the monsters.

use std::f32::consts::{PI, TAU};

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;

use super::art::{self, Art};
use super::{GRAVITY, SCREEN, STATION};
use crate::games::place;

/// Things appear this far ahead of the hamster, out of sight, and go this far behind it.
const AHEAD: f32 = SCREEN.x - STATION + 120.0;
const BEHIND: f32 = STATION + 700.0;
/// Two things are never nearer than the first, nor further apart than the second.
const SPACING: (f32, f32) = (190.0, 800.0);
/// The difficulty is at its height from here on.
const HARDEST_METRES: f32 = 1_500.0;
const ITEM_RADIUS: f32 = 34.0;
const LEAVING: f32 = 1.2;

/// A little inside what is drawn.
const IMP: [Vec2; 8] = [
    vec2(-11.0, -20.0),
    vec2(11.0, -20.0),
    vec2(19.0, -6.0),
    vec2(31.0, -4.0),
    vec2(10.0, 20.0),
    vec2(-10.0, 20.0),
    vec2(-31.0, -4.0),
    vec2(-19.0, -6.0),
];
const GHOST: [Vec2; 7] = [
    vec2(-22.0, -18.0),
    vec2(4.0, -20.0),
    vec2(28.0, -6.0),
    vec2(14.0, 16.0),
    vec2(-12.0, 20.0),
    vec2(-28.0, 12.0),
    vec2(-32.0, -4.0),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Star,
    Mushroom,
    /// Some of them bob.
    Imp,
    /// Some of them pulse.
    Ghost,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Star, Self::Mushroom, Self::Imp, Self::Ghost];

    pub fn is_monster(self) -> bool {
        matches!(self, Self::Imp | Self::Ghost)
    }

    pub fn color(self) -> Color {
        [art::GOLD, art::SHIELD, Color::hex(0xff9080), Color::hex(0xf0b0ff)][self as usize]
    }

    fn collider(self, scale: f32) -> Collider {
        let outline = |corners: &[Vec2]| {
            let scaled: Vec<_> = corners.iter().map(|&corner| corner * scale).collect();
            Collider::polygon(&scaled).expect("a monster's outline is a polygon")
        };
        match self {
            Self::Star | Self::Mushroom => Collider::circle(ITEM_RADIUS).sensor(),
            Self::Imp => outline(&IMP).sensor(),
            Self::Ghost => outline(&GHOST).sensor(),
        }
    }
}

/// What is being sent.
#[derive(Clone, Copy)]
pub struct Menu {
    /// How likely each kind is.
    pub weights: [f32; 4],
    /// The chance that a monster bobs or pulses.
    pub liveliness: f32,
    /// The mean seconds between two things.
    pub interval: f32,
    /// The highest and the lowest that they appear.
    pub heights: (f32, f32),
}

impl Menu {
    pub const EMPTY: Self =
        Self { weights: [0.0; 4], liveliness: 0.0, interval: 1.0, heights: (330.0, 540.0) };

    pub fn at(metres: u64) -> Self {
        let hardness = (metres as f32 / HARDEST_METRES).min(1.0);
        let monsters = 0.22.lerp(0.4, hardness);
        Self {
            weights: [0.3.lerp(0.14, hardness), 0.16.lerp(0.05, hardness), monsters, monsters],
            liveliness: 0.25.lerp(0.8, hardness),
            interval: 1.25.lerp(0.42, hardness),
            heights: (170.0, 620.0),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub kind: Kind,
    body: BodyId,
    home: Vec2,
    /// Which way it starts to bob or pulse, or 0 if it does not.
    verve: f32,
    seconds: f32,
}

impl Thing {
    /// Where it will be in `seconds`, and how much larger than usual.
    pub fn pose_in(&self, seconds: f32) -> (Vec2, f32) {
        let time = self.seconds + seconds;
        match self.kind {
            Kind::Star => (self.home, 1.0),
            Kind::Mushroom => {
                // On the ground for the first of its seven frames.
                let flight = ((time / 0.7).fract() * 7.0 - 1.0).max(0.0) / 6.0;
                (self.home - Vec2::Y * 26.0 * direction(flight * PI).y, 1.0)
            }
            Kind::Imp => {
                (self.home + Vec2::Y * 65.0 * self.verve * direction(time * TAU / 3.0).y, 1.0)
            }
            Kind::Ghost => {
                (self.home, 1.0 + 0.4 * self.verve.abs() * (1.0 - direction(time * TAU / 1.3).x))
            }
        }
    }
}

#[derive(Default)]
pub struct Things {
    pub all: Vec<Thing>,
    /// Those that were taken or defeated, and for how many seconds they have been leaving.
    pub leaving: Vec<(Thing, f32)>,
    /// Where the last appeared, and the seconds until the next is due.
    last: f32,
    wait: f32,
}

impl Things {
    /// `frontier` is the furthest that the hamster has been.
    pub fn tick(&mut self, physics: &mut Physics, frontier: f32, menu: Menu, rng: &mut Rng) {
        self.wait -= TICK;
        let gap = frontier + AHEAD - self.last;
        if gap > SPACING.1 || (gap > SPACING.0 && self.wait <= 0.0) {
            (self.last, self.wait) = (frontier + AHEAD, menu.interval * rng.range(0.6..1.4));
            let mut ticket = rng.range(0.0..menu.weights.iter().sum());
            let drawn = Kind::ALL.into_iter().find(|&kind| {
                ticket -= menu.weights[kind as usize];
                ticket < 0.0
            });
            let home = vec2(self.last, rng.range(menu.heights.0..menu.heights.1));
            let verve =
                f32::from(rng.chance(menu.liveliness)) * if rng.chance(0.5) { 1.0 } else { -1.0 };
            drawn.into_iter().for_each(|kind| self.add(physics, kind, home, verve));
        }
        for thing in self.all.extract_if(.., |thing| thing.home.x < frontier - BEHIND) {
            physics.remove(thing.body);
        }
        for thing in &mut self.all {
            thing.seconds += TICK;
            let (position, scale) = thing.pose_in(0.0);
            physics.move_to(thing.body, position);
            if scale != 1.0 {
                physics.reshape(thing.body, thing.kind.collider(scale));
            }
        }
        self.leaving.iter_mut().for_each(|(_, seconds)| *seconds += TICK);
        self.leaving.retain(|&(_, seconds)| seconds < LEAVING);
    }

    pub fn add(&mut self, physics: &mut Physics, kind: Kind, home: Vec2, verve: f32) {
        let body = physics.add(Body::new(Motion::Kinematic, home), [kind.collider(1.0)]);
        self.all.push(Thing { kind, body, home, verve, seconds: 0.0 });
    }

    pub fn kind_of(&self, body: BodyId) -> Option<Kind> {
        self.all.iter().find(|thing| thing.body == body).map(|thing| thing.kind)
    }

    /// From now on it is only a picture.
    pub fn take(&mut self, physics: &mut Physics, body: BodyId) {
        physics.remove(body);
        self.leaving
            .extend(self.all.extract_if(.., |thing| thing.body == body).map(|thing| (thing, 0.0)));
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        let leaving = self.leaving.iter_mut().map(|(thing, _)| thing);
        self.all.iter_mut().chain(leaving).for_each(|thing| thing.home -= origin);
        self.last -= origin.x;
    }

    pub fn draw(&self, canvas: &mut Canvas, physics: &Physics, art: &Art) {
        for thing in &self.all {
            let (at, (_, scale)) =
                (physics.shown_at(thing.body, canvas.progress()), thing.pose_in(-canvas.lag()));
            place(canvas, art.things[thing.kind as usize].at(thing.seconds), at).scale(scale);
        }
        for (thing, seconds) in &self.leaving {
            let ((at, scale), time) = (thing.pose_in(0.0), (seconds - canvas.lag()).max(0.0));
            let sprite = art.things[thing.kind as usize].at(thing.seconds);
            if thing.kind.is_monster() {
                let drop = vec2(160.0 * time, 150.0 * time + GRAVITY * time * time);
                place(canvas, sprite, at + drop).scale(scale).flip_y(true).rotated(2.0 * time);
            } else {
                let fading = Color::WHITE.faded(1.0 - time * 4.0);
                place(canvas, sprite, at - Vec2::Y * 200.0 * time)
                    .scale(1.0 + 4.0 * time)
                    .tint(fading);
            }
        }
    }
}
