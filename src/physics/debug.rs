//! Draws what the physics sees.

use glam::Vec2;
use rapier2d::pipeline::{
    DebugColor, DebugRenderBackend, DebugRenderMode, DebugRenderObject, DebugRenderPipeline,
};

use super::Physics;
use crate::math::Color;
use crate::render::Layer;

const DYNAMIC: Color = Color::hex(0x50ff80);
const KINEMATIC: Color = Color::hex(0x50b0ff);
const FIXED: Color = Color::hex(0xb0b0b0);
const SENSOR: Color = Color::hex(0xffe040);
const ROPE: Color = Color::hex(0xff70e0);
const NORMAL: Color = Color::hex(0xff4040);

impl Physics {
    /// Outlines every collider (green dynamic, blue kinematic, grey fixed, yellow a sensor), with the
    /// ropes in pink and the last step's touches in red.
    pub fn draw(&self, layer: &mut Layer) {
        let (world, mode) =
            (&self.world, DebugRenderMode::COLLIDER_SHAPES | DebugRenderMode::JOINTS);
        DebugRenderPipeline::new(Default::default(), mode).render(
            &mut Pen { layer, physics: self },
            &world.bodies,
            &world.colliders,
            &world.impulse_joints,
            &world.multibody_joints,
            &world.narrow_phase,
            &world.soft_bodies,
        );
        for touch in self.touches() {
            layer.line(touch.point, touch.point + 16.0 * touch.normal, 2.0, NORMAL);
        }
    }
}

struct Pen<'a> {
    layer: &'a mut Layer,
    physics: &'a Physics,
}

impl DebugRenderBackend for Pen<'_> {
    fn draw_line(&mut self, object: DebugRenderObject, start: Vec2, end: Vec2, _: DebugColor) {
        let color = match object {
            DebugRenderObject::Collider(_, collider) if collider.is_sensor() => SENSOR,
            DebugRenderObject::Collider(_, collider) => {
                match collider.parent().map(|body| &self.physics.world.bodies[body]) {
                    Some(body) if body.is_dynamic() => DYNAMIC,
                    Some(body) if body.is_kinematic() => KINEMATIC,
                    _ => FIXED,
                }
            }
            _ => ROPE,
        };
        self.layer.line(start, end, 1.5, color);
    }
}
