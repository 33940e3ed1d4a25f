use serde::{Deserialize, Serialize};

use super::notation::{angle_pair, optional_pair, pair};
use crate::math::Vec2;

/// Something that changes how particles move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Force {
    /// The same acceleration everywhere.
    Gravity(Vec2),
    /// The rate at which a particle loses its velocity, per second, from 0 to 60. It coasts for its speed
    /// divided by this.
    Drag(f32),
    /// An acceleration towards a point, or away from it if `strength` is negative.
    Attractor {
        /// The point.
        center: Vec2,
        /// The acceleration next to it.
        strength: f32,
        /// The distance at which it has faded to nothing. With `None` it does not fade.
        reach: Option<f32>,
    },
    /// An acceleration round a point: clockwise on screen, unless `strength` is negative.
    Vortex {
        /// The point.
        center: Vec2,
        /// The acceleration next to it.
        strength: f32,
        /// The distance at which it has faded to nothing. With `None` it does not fade.
        reach: Option<f32>,
    },
    /// Accelerations from and round a point, of which each particle has its own between two values.
    Spiral {
        /// The point.
        center: Vec2,
        /// Away from it.
        #[serde(with = "pair")]
        outward: [f32; 2],
        /// Round it.
        #[serde(with = "pair")]
        clockwise: [f32; 2],
    },
    /// Carries particles round a point, whatever their velocity was. Each has its own turn rate and
    /// last radius, between two values.
    Orbit {
        /// The point.
        center: Vec2,
        /// Radians a second, clockwise. It is kept to within a third of a degree a second, and 0.2%.
        #[serde(with = "angle_pair")]
        turn_rate: [f32; 2],
        /// The distance that they come to evenly by the end of their life. With `None` they keep theirs.
        #[serde(default, with = "optional_pair")]
        last_radius: Option<[f32; 2]>,
    },
    /// A swirling wind that particles ride.
    Flow(FlowField),
    /// A ring that spreads and throws particles outwards.
    Shockwave(Shockwave),
    /// A field that particles flow round.
    Deflector(Deflector),
    /// An acceleration that one of the emitter's [fields](super::Emitter::fields) gives. It acts after the
    /// other forces.
    Field {
        /// Which, from 0.
        #[serde(default)]
        index: u8,
        /// The acceleration where the field's vector is 1 long.
        strength: f32,
    },
}

impl Force {
    /// Its centre, unless it is the same everywhere.
    pub fn center_mut(&mut self) -> Option<&mut Vec2> {
        match self {
            Self::Gravity(_) | Self::Drag(_) | Self::Flow(_) | Self::Field { .. } => None,
            Self::Attractor { center, .. }
            | Self::Vortex { center, .. }
            | Self::Spiral { center, .. }
            | Self::Orbit { center, .. }
            | Self::Shockwave(Shockwave { center, .. })
            | Self::Deflector(Deflector { center, .. }) => Some(center),
        }
    }

    /// Moves its centre, if it has one.
    pub fn move_by(&mut self, by: Vec2) {
        self.center_mut().into_iter().for_each(|center| *center += by);
    }
}

/// A wind with slowly changing eddies. It neither piles air up nor thins it out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FlowField {
    /// The average velocity.
    pub wind: Vec2,
    /// The typical speed of the eddies.
    pub swirl: f32,
    /// The width of the largest eddy pair, at least 16 pixels.
    pub size: f32,
    /// About how many times a second the pattern renews itself.
    pub churn: f32,
    /// How quickly particles take on the wind's velocity, per second, up to 60. Below about 3 they
    /// are flung out of the eddies and gather in filaments.
    pub grip: f32,
    /// Picks the pattern. Emitters of the same age and time scale with equal fields flow alike.
    pub pattern: u32,
}

impl Default for FlowField {
    fn default() -> Self {
        Self { wind: Vec2::ZERO, swirl: 80.0, size: 600.0, churn: 0.05, grip: 3.0, pattern: 0 }
    }
}

/// A ring that starts at a point and weakens as it spreads.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shockwave {
    /// Where it starts.
    pub center: Vec2,
    /// How fast its radius grows; at least 1.
    pub speed: f32,
    /// The radius at which it is spent.
    pub reach: f32,
    /// The thickness of the ring.
    pub width: f32,
    /// The outward acceleration in the middle of the ring, at the start.
    pub strength: f32,
}

/// A field that bends paths smoothly round its core, and leaves velocities as it found them.
///
/// It turns a particle's velocity, relative to its own, towards the nearer tangent: not at all at
/// `reach`, and fully at `core`. Inside the core it also pushes outwards. The bend is kept apart
/// from the velocity and follows at 20% a tick, so it eases in and dies away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deflector {
    /// Its middle.
    pub center: Vec2,
    /// How fast it is moving.
    #[serde(default)]
    pub velocity: Vec2,
    /// The radius that it keeps clear.
    pub core: f32,
    /// The radius at which it starts to act; more than `core`.
    pub reach: f32,
}
