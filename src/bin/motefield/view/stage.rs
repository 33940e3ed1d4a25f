//! What an effect that gives light is shown in front of.

use motefield::prelude::*;
use motefield::render::{Cap, Join};

const FLOOR: Color = Color::hex(0x8c8478);
const JOINT: Color = Color::hex(0x5c564e);
const WALL: Color = Color::hex(0x9098a8);
const BRICK: Vec2 = vec2(96.0, 40.0);

/// Draws the effects that are playing. If `effect` gives light, that falls on a wall of bricks, and its colliders
/// cast shadows. Its origin is at `position`. Set the camera first.
pub fn draw_effect(canvas: &mut Canvas, effect: &Effect, position: Vec2) {
    if effect.emitters.iter().any(|it| it.look.light > 0.0) {
        (canvas.background, canvas.lighting) =
            (FLOOR, Some(Lighting::ambient(Color::hex(0x14161e))));
        draw_joints(canvas);
        let colliders = effect
            .emitters
            .iter()
            .flat_map(|it| &it.colliders)
            .filter(|it| it.response != Response::Sense);
        canvas.with_optics(Optics::Blocks, |canvas| {
            colliders.for_each(|it| draw_shape(canvas, it.shape.placed(position, 0.0)))
        });
    }
    canvas.effects();
}

fn draw_joints(canvas: &mut Canvas) {
    let Rect { min, max } = canvas.visible();
    let [first, last] = [min, max].map(|it| (it / BRICK).floor().as_ivec2());
    // From far away they would only be noise.
    for row in (first.y..=last.y).filter(|_| last.y - first.y < 100) {
        let top = row as f32 * BRICK.y;
        canvas.rect(Rect::new(vec2(min.x, top), vec2(max.x - min.x, 2.0)), JOINT);
        for column in first.x..=last.x {
            let left = (column as f32 + (row & 1) as f32 / 2.0) * BRICK.x;
            canvas.rect(Rect::new(vec2(left, top), vec2(2.0, BRICK.y)), JOINT);
        }
    }
}

fn draw_shape(canvas: &mut Canvas, shape: Shape) {
    match shape {
        Shape::Circle(Circle { center, radius }) => _ = canvas.circle(center, radius, WALL),
        Shape::Capsule(Capsule { start, end, radius }) => {
            _ = canvas.line(start, end, 2.0 * radius, WALL)
        }
        Shape::Box { center, size, angle } => {
            _ = canvas.rect(Rect::centered(center, size), WALL).rotated(angle)
        }
        Shape::Polygon(corners) => _ = canvas.polygon(&corners, WALL),
        Shape::Chain { points, radius } => {
            _ = canvas
                .polyline(&points, (2.0 * radius).max(2.0), WALL)
                .join(Join::Round)
                .cap(Cap::Round)
        }
    }
}
