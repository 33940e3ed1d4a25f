//! Which part of the world is shown, and ways to move it.

use glam::Vec2;

use crate::hold::{Call, FAR};
use crate::math::{Rect, direction};
use crate::time::TICK;
use crate::warnings::Warnings;

/// The least and the greatest zoom.
pub(super) const ZOOMS: std::ops::RangeInclusive<f32> = 1.0 / 16.0..=64.0;

/// Which part of the world is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The world position in the middle of the view.
    pub center: Vec2,
    /// How much it enlarges the world, held from 1/16 to 64.
    pub zoom: f32,
}

impl Camera {
    /// A camera on `center`, at a zoom of 1.
    pub const fn at(center: Vec2) -> Self {
        Self { center, zoom: 1.0 }
    }

    /// A camera that sees `screen` of `field`, and is as far along its range as `target` is across
    /// the field. So the target is at the same share of the screen as of the field.
    pub fn proportional(target: Vec2, field: Rect, screen: Vec2) -> Self {
        let share = (target - field.min) / field.size();
        let corner = field.min + share * (field.size() - screen);
        Self::at(corner + screen / 2.0).inside(field, screen)
    }

    /// This camera, moved as little as keeps it from seeing past `bounds`. Along an axis on which
    /// they are too small for that, it is centred. `screen` is what it sees at a zoom of 1.
    pub fn inside(self, bounds: Rect, screen: Vec2) -> Self {
        let range = (bounds.size() - screen / self.zoom).max(Vec2::ZERO);
        Self { center: Rect::centered(bounds.center(), range).clamp(self.center), ..self }
    }

    /// The place in the world that it shows at a `point` of a view of the size `view`, such as the
    /// one under the pointer. For [pixel art](super::Canvas::pixel_art), multiply the zoom by its size first.
    ///
    /// ```
    /// use motefield::prelude::*;
    ///
    /// let (camera, view) = (Camera { center: vec2(500.0, 0.0), zoom: 2.0 }, vec2(1280.0, 720.0));
    /// assert_eq!(camera.to_world(vec2(740.0, 360.0), view), vec2(550.0, 0.0));
    /// assert_eq!(camera.to_view(vec2(550.0, 0.0), view), vec2(740.0, 360.0));
    /// ```
    #[doc(alias = "screen_to_world")]
    pub fn to_world(self, point: Vec2, view: Vec2) -> Vec2 {
        self.center + (point - view / 2.0) / self.zoom
    }

    /// The opposite: where in the view it shows a `place` in the world.
    #[doc(alias = "world_to_screen")]
    pub fn to_view(self, place: Vec2, view: Vec2) -> Vec2 {
        view / 2.0 + (place - self.center) * self.zoom
    }

    /// This camera within its limits, with `other`'s centre or zoom for one that is NaN.
    pub(super) fn held(self, other: Self) -> Self {
        let center = if self.center.is_nan() { other.center } else { self.center };
        let zoom = if self.zoom.is_nan() { other.zoom } else { self.zoom };
        Self {
            center: center.clamp(Vec2::splat(-FAR), Vec2::splat(FAR)),
            zoom: zoom.clamp(*ZOOMS.start(), *ZOOMS.end()),
        }
    }
}

/// A camera that follows a target. Keep it in the scene, and tick it after the target has moved.
///
/// ```
/// use motefield::prelude::*;
///
/// let mut follow = Follow::new(Vec2::ZERO, vec2(1280.0, 720.0));
/// follow.dead_zone = vec2(80.0, 200.0);
/// follow.tick(vec2(100.0, 50.0), Vec2::ZERO);
/// assert_eq!(follow.camera(1.0).center, vec2(60.0, 0.0));
/// ```
#[derive(Clone, Debug)]
pub struct Follow {
    /// What the camera sees at a zoom of 1.
    pub screen: Vec2,
    /// The camera's zoom.
    pub zoom: f32,
    /// It never sees past this.
    pub bounds: Option<Rect>,
    /// The size of the box in which the target moves without moving the camera.
    pub dead_zone: Vec2,
    /// The seconds of the target's velocity, on each axis, by which it looks ahead.
    pub look_ahead: Vec2,
    /// About how many seconds it takes to catch up. With 0, it is always there.
    pub lag: f32,
    /// The middle of the dead zone.
    anchor: Vec2,
    lead: Vec2,
    center: Vec2,
    previous: Vec2,
    warnings: Warnings,
}

impl Follow {
    /// The seconds over which the look-ahead builds up, so that a turn does not jerk the picture.
    const LEAD_LAG: f32 = 0.5;

    /// A camera that stays centred on its target, starting at `center`.
    pub fn new(center: Vec2, screen: Vec2) -> Self {
        let mut warnings = Warnings::default();
        let center = Call::new("Follow::new", &mut warnings).vector("the centre", center, FAR);
        let center = center.unwrap_or_default();
        Self {
            screen,
            zoom: 1.0,
            bounds: None,
            dead_zone: Vec2::ZERO,
            look_ahead: Vec2::ZERO,
            lag: 0.0,
            anchor: center,
            lead: Vec2::ZERO,
            center,
            previous: center,
            warnings,
        }
    }

    /// Follows for one tick. With a target that is NaN, it keeps to the last one.
    pub fn tick(&mut self, target: Vec2, velocity: Vec2) {
        let share = |lag: f32| TICK / (TICK + lag.max(0.0));
        let call = &mut Call::new("Follow::tick", &mut self.warnings);
        let dead_zone = call.vector("the dead zone", self.dead_zone, FAR);
        if let Some(target) = call.vector("the target", target, FAR) {
            self.anchor = Rect::centered(target, dead_zone.unwrap_or_default()).clamp(self.anchor);
        }
        let lead = call.vector("the look-ahead", velocity * self.look_ahead, FAR);
        self.lead = self.lead.lerp(lead.unwrap_or(self.lead), share(Self::LEAD_LAG));
        self.previous = self.center;
        let goal = self.held(self.anchor + self.lead).center;
        self.center = self.center.lerp(goal, share(self.lag));
    }

    /// Goes to `target` at once, as after a respawn.
    pub fn jump_to(&mut self, target: Vec2) {
        let call = &mut Call::new("Follow::jump_to", &mut self.warnings);
        let Some(target) = call.vector("the target", target, FAR) else { return };
        (self.anchor, self.lead) = (target, Vec2::ZERO);
        [self.center, self.previous] = [self.held(target).center; 2];
    }

    /// Keeps the picture still when `origin` becomes the world's (0, 0).
    pub fn shift_origin(&mut self, origin: Vec2) {
        let call = &mut Call::new("Follow::shift_origin", &mut self.warnings);
        let Some(origin) = call.vector("the origin", origin, FAR) else { return };
        [&mut self.anchor, &mut self.center, &mut self.previous]
            .into_iter()
            .for_each(|it| *it -= origin);
        self.bounds = self.bounds.map(|bounds| bounds.moved(-origin));
    }

    /// The camera for a frame that is `progress` of the way through the last tick.
    pub fn camera(&self, progress: f32) -> Camera {
        self.held(self.previous.lerp(self.center, progress))
    }

    /// The place in the world at a `point` of a view of the size `view`, as of the last tick. It
    /// allows for pixel art, whose `screen` is smaller than the view.
    pub fn to_world(&self, point: Vec2, view: Vec2) -> Vec2 {
        self.camera(1.0).to_world(point * self.screen / view, self.screen)
    }

    /// The opposite: where in the view a `place` in the world is.
    pub fn to_view(&self, place: Vec2, view: Vec2) -> Vec2 {
        self.camera(1.0).to_view(place, self.screen) * view / self.screen
    }

    /// What has been held to a limit or left out so far. Each cause is listed, and logged, once.
    pub fn warnings(&self) -> &[String] {
        self.warnings.all()
    }

    fn held(&self, center: Vec2) -> Camera {
        let free = Camera { center, zoom: self.zoom };
        // By the zoom that will be shown. The canvas warns of any other.
        let shown = free.held(Camera::at(center));
        let inside = self.bounds.map(|bounds| shown.inside(bounds, self.screen).center);
        let inside = inside.filter(|it| it.abs().cmple(Vec2::splat(FAR)).all());
        Camera { center: inside.unwrap_or(center), ..free }
    }
}

/// A tremor that dies away, for [`Canvas::shake`](super::Canvas::shake).
#[derive(Clone, Copy, Debug, Default)]
pub struct Shake {
    reach: f32,
    age: u16,
    /// The last kick that was NaN or too hard, for the canvas to warn of.
    pub(super) odd_kick: Option<f32>,
}

impl Shake {
    pub(super) const HARDEST: f32 = 10_000.0;

    /// Throws the picture this many world pixels, up to 10,000, unless it is already going further.
    pub fn kick(&mut self, pixels: f32) {
        if pixels.is_nan() || pixels > Self::HARDEST {
            self.odd_kick = Some(pixels);
        }
        self.reach = self.reach.max(pixels).min(Self::HARDEST);
    }

    /// Lets it settle for one tick.
    pub fn tick(&mut self) {
        self.reach = (self.reach * 0.9 - 0.1).max(0.0);
        self.age = self.age.wrapping_add(1);
    }

    /// In whole pixels, which keeps fine particles crisp.
    pub(super) fn offset(self) -> Vec2 {
        const GOLDEN_ANGLE: f32 = 2.399_963;
        (direction(f32::from(self.age) * GOLDEN_ANGLE) * self.reach).round()
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    const SCREEN: Vec2 = vec2(320.0, 320.0);
    const FIELD: Rect = Rect::new(Vec2::ZERO, vec2(440.0, 360.0));

    #[test]
    fn the_proportional_camera_covers_its_range_as_the_target_covers_the_field() {
        let corner = |x, y| Camera::proportional(vec2(x, y), FIELD, SCREEN).center - SCREEN / 2.0;
        assert_eq!(corner(110.0, 180.0), vec2(30.0, 20.0));
        assert_eq!(corner(-50.0, 360.0), vec2(0.0, 40.0));
    }

    #[test]
    fn bounds_hold_at_any_zoom_and_centre_when_too_small() {
        let center = |zoom| Camera { center: vec2(900.0, 0.0), zoom }.inside(FIELD, SCREEN).center;
        assert_eq!(center(2.0), vec2(360.0, 80.0));
        assert_eq!(center(0.8), vec2(240.0, 180.0));
    }

    #[test]
    fn a_follower_leads_a_runner_smoothly_and_stops_at_its_bounds() {
        let mut follow = Follow::new(Vec2::ZERO, SCREEN);
        follow.look_ahead = vec2(0.5, 0.0);
        follow.bounds = Some(Rect::new(Vec2::splat(-500.0), Vec2::splat(1_500.0)));
        let mut run_to = |tick: u16| {
            follow.tick(Vec2::splat(f32::from(tick) * 2.0), Vec2::splat(120.0));
            follow.camera(1.0).center
        };
        let path: Vec<_> = (1..=600).map(&mut run_to).collect();
        assert!(path[299].abs_diff_eq(vec2(660.0, 600.0), 0.1), "{}", path[299]);
        assert!(path.array_windows().all(|[a, b]| (0.0..4.0).contains(&(b.x - a.x))));
        assert_eq!(path[599], Vec2::splat(840.0));
    }

    #[test]
    fn a_shake_dies_away() {
        let mut shake = Shake::default();
        shake.kick(10.0);
        assert_eq!(shake.offset().length(), 10.0);
        (0..30).for_each(|_| shake.tick());
        assert_eq!(shake.offset(), Vec2::ZERO);
    }
}
