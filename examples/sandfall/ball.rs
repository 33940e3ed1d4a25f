//! The ball, and what it bounces off.

use std::f32::consts::FRAC_PI_2;

use motefield::prelude::*;

use crate::{COURT, wall::Brick};

pub const RADIUS: f32 = 10.0;
/// In radians from straight up, off the very end of the paddle.
const WIDEST_AIM: f32 = 1.05;

pub struct Ball {
    pub center: Vec2,
    pub heading: Vec2,
}

impl Ball {
    /// Moves it, and gives the brick that it hits. One axis at a time tells which side that was.
    pub fn fly<'a>(&mut self, distance: f32, wall: &'a mut [Brick]) -> Option<&'a mut Brick> {
        for axis in Vec2::AXES {
            let next = self.center + self.heading * axis * distance;
            let is_hit = |it: &Brick| it.crumbled.is_none() && it.area.grown(RADIUS).contains(next);
            let hit = wall.iter().position(is_hit);
            if hit.is_some() || next.min_element() < RADIUS || next.x > COURT.max.x - RADIUS {
                self.heading = self.heading.reflect(axis);
            } else {
                self.center = next;
            }
            if let Some(index) = hit {
                return Some(&mut wall[index]);
            }
        }
        None
    }

    /// Sends it back up if it has met the paddle: the further from the middle, the flatter.
    pub fn rebound(&mut self, paddle: Rect) -> bool {
        let reach = paddle.grown(RADIUS);
        let has_met = self.heading.y > 0.0 && reach.contains(self.center);
        if has_met {
            let offset = (self.center.x - reach.center().x) / (reach.size().x / 2.0);
            self.heading = direction(offset * WIDEST_AIM - FRAC_PI_2);
        }
        has_met
    }
}
