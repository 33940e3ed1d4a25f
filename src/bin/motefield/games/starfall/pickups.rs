//! What destroyed enemies drop.

use motefield::prelude::*;

use super::FIELD;
use super::art::{self, Art};

/// The enemies' points that earn the first gift. Each costs more than the last.
const FIRST_PRICE: u64 = 1_200;
const PRICE_RISE: u64 = 900;
const FALL_SPEED: f32 = 95.0;
/// From this near, a gift flies to the ship.
const PULL_RADIUS: f32 = 130.0;
const TAKE_RADIUS: f32 = 34.0;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Gift {
    Power,
    Repair,
    Bomb,
}

impl Gift {
    pub const ALL: [Self; 3] = [Self::Power, Self::Repair, Self::Bomb];
    const ORDER: [Self; 7] =
        [Self::Power, Self::Power, Self::Repair, Self::Power, Self::Bomb, Self::Repair, Self::Bomb];

    pub fn name(self) -> &'static str {
        ["Power up", "Repair", "Bomb"][self as usize]
    }

    pub fn draw(self, layer: &mut Layer, art: &Art, center: Vec2, angle: f32) {
        art::place(layer, &art.gifts[self as usize], center).scale(1.15).rotated(angle);
        layer.text(["P", "+", "B"][self as usize], center).size(19.0).bold().centered();
    }
}

pub struct Pickup {
    pub position: Vec2,
    gift: Gift,
    velocity: Vec2,
}

#[derive(Default)]
pub struct Pickups {
    pub all: Vec<Pickup>,
    dropped: usize,
    savings: u64,
}

impl Pickups {
    pub fn earn(&mut self, points: u64, at: Vec2) {
        self.savings += points;
        if let Some(change) =
            self.savings.checked_sub(FIRST_PRICE + PRICE_RISE * self.dropped as u64)
        {
            self.drop(Gift::ORDER[self.dropped % Gift::ORDER.len()], at);
            (self.savings, self.dropped) = (change, self.dropped + 1);
        }
    }

    pub fn drop(&mut self, gift: Gift, at: Vec2) {
        self.all.push(Pickup {
            gift,
            position: FIELD.grown(-40.0).clamp(at),
            velocity: Vec2::ZERO,
        });
    }

    pub fn tick(&mut self, ship: Vec2) {
        for pickup in &mut self.all {
            let to_ship = ship - pickup.position;
            let is_pulled = to_ship.length() < PULL_RADIUS;
            let wish =
                if is_pulled { to_ship.normalize_or_zero() * 420.0 } else { Vec2::Y * FALL_SPEED };
            pickup.velocity = pickup.velocity.lerp(wish, 0.12);
            pickup.position += pickup.velocity * TICK;
        }
        self.all.retain(|pickup| FIELD.grown(40.0).contains(pickup.position));
    }

    pub fn take(&mut self, ship: Vec2) -> Option<Gift> {
        let near = self.all.iter().position(|it| it.position.distance(ship) < TAKE_RADIUS)?;
        Some(self.all.remove(near).gift)
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self.savings);
        self.all.iter().for_each(|it| _ = hasher.add(it.gift).add_vec2(it.position));
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        for Pickup { gift, position, velocity } in &self.all {
            let at = *position - *velocity * canvas.lag();
            gift.draw(canvas, art, at, at.y / 40.0);
        }
    }
}
