//! The strokes that the player draws, which stop both matter and things.

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;

const RADIUS: f32 = 6.0;
/// The distance between the points of a stroke.
const STEP: f32 = 18.0;
/// Past this many, the oldest stroke goes.
const MOST_STROKES: usize = 120;
const MOST_POINTS: usize = 40;
const ROCK: Color = Color::hex(0x66759a);
const ROCK_EDGE: Color = Color::hex(0x171c30);

#[derive(Default)]
pub struct Walls {
    strokes: Vec<Stroke>,
    made: u32,
}

struct Stroke {
    /// Each has one that has never been used, so that it sweeps from nowhere.
    id: ColliderId,
    body: BodyId,
    points: Vec<Vec2>,
}

impl Walls {
    /// Adds a wall along some `corners`.
    pub fn build(&mut self, physics: &mut Physics, corners: &[Vec2]) {
        let between = |&[start, end]: &[Vec2; 2]| {
            let steps = (start.distance(end) / STEP).ceil();
            (0..steps as u32).map(move |step| start.lerp(end, step as f32 / steps))
        };
        self.add(
            physics,
            corners.array_windows().flat_map(between).chain(corners.last().copied()).collect(),
        );
    }

    /// Goes on with the last stroke, unless this one `is_new`.
    pub fn draw_to(&mut self, physics: &mut Physics, to: Vec2, is_new: bool) {
        let Some(last) = self.strokes.last().filter(|_| !is_new) else {
            return self.add(physics, vec![to, to]);
        };
        let end = last.points[last.points.len() - 1];
        if end.distance(to) >= STEP {
            let has_room = last.points.len() < MOST_POINTS;
            let mut points =
                if has_room { self.remove(physics, self.strokes.len() - 1) } else { vec![end] };
            let steps = (end.distance(to) / STEP).floor();
            points.extend((1..=steps as u32).map(|step| end.lerp(to, step as f32 / steps)));
            self.add(physics, points);
        }
    }

    pub fn erase(&mut self, physics: &mut Physics, eraser: Circle) {
        let is_under = |point: &Vec2| point.distance(eraser.center) < eraser.radius;
        while let Some(index) = self.strokes.iter().position(|it| it.points.iter().any(is_under)) {
            let points = self.remove(physics, index);
            points
                .split(is_under)
                .filter(|it| it.len() > 1)
                .for_each(|it| self.add(physics, it.to_vec()));
        }
    }

    fn add(&mut self, physics: &mut Physics, points: Vec<Vec2>) {
        if self.strokes.len() == MOST_STROKES {
            self.remove(physics, 0);
        }
        let pieces =
            points.array_windows().map(|&[start, end]| Collider::capsule(start, end, RADIUS));
        let body = physics.add(Body::new(Motion::Fixed, Vec2::ZERO), pieces);
        self.made += 1;
        self.strokes.push(Stroke { id: ColliderId(self.made), body, points });
    }

    fn remove(&mut self, physics: &mut Physics, index: usize) -> Vec<Vec2> {
        let Stroke { body, points, .. } = self.strokes.remove(index);
        physics.remove(body);
        points
    }

    pub fn place(&self, particles: &mut Particles, emitter: EmitterId) {
        for Stroke { id, points, .. } in &self.strokes {
            particles.collide_chain(emitter, *id, points, RADIUS, Response::rough(0.0, 0.1));
        }
    }

    pub fn draw(&self, layer: &mut Layer) {
        draw_rock(layer, self.strokes.iter().flat_map(|it| it.points.array_windows().copied()));
    }
}

/// A little wider than the wall, which hides the edge of the matter that lies on it.
pub fn draw_rock(layer: &mut Layer, pieces: impl Iterator<Item = [Vec2; 2]> + Clone) {
    for (width, color) in [(2.0 * RADIUS + 4.0, ROCK_EDGE), (2.0 * RADIUS - 1.0, ROCK)] {
        pieces.clone().for_each(|[start, end]| _ = layer.line(start, end, width, color));
    }
}
