//! The four powers that last a while.

use motefield::prelude::*;

use super::player::{self, Player};

const DURATION: u32 = ticks(8.0);
/// A power that has less than this left pulses.
const WARNING: u32 = ticks(2.0);
const SHIELD_RADIUS: f32 = 32.0;
const FIELD_CORE: f32 = 48.0;
pub const FIELD_REACH: f32 = 120.0;
const SLOW_PACE: f32 = 0.4;
const SHRUNK_SCALE: f32 = 0.45;
/// Slowing and shrinking ease in and out by this much a tick.
const EASING: f32 = 0.025;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Power {
    Shield,
    Gravity,
    Slow,
    Shrink,
}

impl Power {
    pub const ALL: [Self; 4] = [Self::Shield, Self::Gravity, Self::Slow, Self::Shrink];

    pub fn name(self) -> &'static str {
        ["Shield", "Gravity field", "Slow time", "Shrink"][self as usize]
    }

    pub fn color(self) -> Color {
        Color::hex([0x2effc8, 0x5b9dff, 0xc792ff, 0xf4ee4a][self as usize])
    }
}

pub struct Powers {
    ticks_left: [u32; 4],
    /// How fast time runs for enemies and the storm.
    pub pace: f32,
    pub enemy_scale: f32,
}

impl Powers {
    pub fn new() -> Self {
        Self { ticks_left: [0; 4], pace: 1.0, enemy_scale: 1.0 }
    }

    pub fn grant(&mut self, power: Power) {
        self.ticks_left[power as usize] = DURATION;
    }

    pub fn revoke_all(&mut self) {
        self.ticks_left = [0; 4];
    }

    pub fn tick(&mut self) {
        self.ticks_left = self.ticks_left.map(|left| left.saturating_sub(1));
        let eased = |now: f32, power, least: f32| {
            if self.has(power) { (now - EASING).max(least) } else { (now + EASING).min(1.0) }
        };
        (self.pace, self.enemy_scale) = (
            eased(self.pace, Power::Slow, SLOW_PACE),
            eased(self.enemy_scale, Power::Shrink, SHRUNK_SCALE),
        );
    }

    pub fn has(&self, power: Power) -> bool {
        self.ticks_left(power) > 0
    }

    pub fn ticks_left(&self, power: Power) -> u32 {
        self.ticks_left[power as usize]
    }

    pub fn starts_to_fade(&self) -> bool {
        self.ticks_left.contains(&WARNING)
    }

    /// The share of its time that a power has left.
    pub fn share_left(&self, power: Power) -> f32 {
        self.ticks_left(power) as f32 / DURATION as f32
    }

    /// Whether nothing can hurt the player. A flick can outrun the field, so it counts too.
    pub fn protect(&self) -> bool {
        self.has(Power::Shield) || self.has(Power::Gravity)
    }

    /// How close a pick-up has to come.
    pub fn reach(&self) -> f32 {
        match (self.has(Power::Gravity), self.has(Power::Shield)) {
            (true, _) => FIELD_CORE,
            (_, true) => SHIELD_RADIUS,
            _ => player::RADIUS,
        }
    }

    pub fn shield(&self, player: &Player) -> Option<Circle> {
        self.has(Power::Shield).then_some(Circle::new(player.position, SHIELD_RADIUS))
    }

    pub fn field(&self, player: &Player) -> Option<Deflector> {
        let (center, velocity) = (player.position, player.motion / TICK);
        self.has(Power::Gravity).then_some(Deflector {
            center,
            velocity,
            core: FIELD_CORE,
            reach: FIELD_REACH,
        })
    }

    /// 1, or a pulse or a steady half when the power is about to end.
    pub fn strength(&self, power: Power, is_calm: bool) -> f32 {
        match self.ticks_left(power) {
            ..WARNING if is_calm => 0.5,
            left @ ..WARNING => 0.6 + 0.4 * direction(left as f32 * 0.3).x,
            _ => 1.0,
        }
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self.ticks_left).add_f32(self.pace).add_f32(self.enemy_scale);
    }

    pub fn draw(&self, canvas: &mut Canvas, center: Vec2) {
        let is_calm = canvas.is_calm();
        let color_of = |power: Power| {
            self.has(power).then(|| power.color().faded(self.strength(power, is_calm)))
        };
        if let Some(color) = color_of(Power::Gravity) {
            let stops = [(0.0, color.faded(0.8)), (0.4, color.faded(0.3)), (1.0, color.faded(0.0))];
            canvas.radial_gradient(center, FIELD_REACH * 0.85, stops).inner_radius(player::RADIUS);
        }
        if let Some(color) = color_of(Power::Shield) {
            let stops =
                [(0.0, color.faded(0.0)), (0.6, color.faded(0.45)), (1.0, color.faded(0.0))];
            let halo = Circle::new(center, SHIELD_RADIUS + 10.0);
            canvas
                .radial_gradient(halo.center, halo.radius, stops)
                .inner_radius(SHIELD_RADIUS - 15.0)
                .additive();
            canvas.circle(center, SHIELD_RADIUS, color.brightened(1.3)).outline(2.5);
        }
    }
}
