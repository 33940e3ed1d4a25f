use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::notation::{angle_span, optional_span, span};
use super::{
    Behaviour, Collider, Crowd, Field, Force, Look, Matter, Phase, Pixels, Strike, Tiles, Watch,
};
use crate::math::{Circle, Color, Ramp, Rect, Vec2};
use crate::picture::Sprite;

/// A pool of particles, and how they are born, moved and drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    /// What its [`Effect`](super::Effect) knows it by, and so do the emitters that strike or watch it.
    pub name: String,
    /// The particles that give birth to its own. With one, its `source` is measured from each of them,
    /// its capacity follows from theirs, and it has no `burst` or `rate`.
    pub parent: Option<Parent>,
    /// The number of slots, at 24 bytes each. A behaviour, data, pixels, health or strikes take 24 more,
    /// and so does a `look` function. Shots that pierce take 96 in all.
    pub capacity: u32,
    /// What a birth does when no slot is free.
    pub when_full: WhenFull,
    /// Where the `burst` and the `rate` are born.
    pub source: Source,
    /// Particles born on the first tick.
    pub burst: u32,
    /// Particles born each second. They are spread over each tick, and along the source's move in it.
    pub rate: f32,
    /// Seconds that the `rate` goes on for. `None` is for ever.
    pub duration: Option<f32>,
    /// Seconds that it has been running already when it is added. A child has its parent's.
    pub prewarm: f32,
    /// The share of a moving source's velocity that its particles get, from -1 to 1.
    pub inherit_velocity: f32,
    /// Seconds that a particle lives, spread evenly over the range. `None` is for ever.
    #[serde(with = "optional_span")]
    pub lifetime: Option<RangeInclusive<f32>>,
    /// Particles die on leaving this rectangle.
    pub bounds: Option<Rect>,
    /// Whether they come in at its other side instead.
    pub wraps: bool,
    /// Makes its particles a liquid or grains. It needs `bounds`.
    pub matter: Option<Matter>,
    /// Makes its particles agents that chase, flee or flock. It needs `bounds`.
    pub crowd: Option<Crowd>,
    /// The damage that slays a particle, from 1 to 65,535. With `None`, nothing does.
    pub health: Option<u32>,
    /// What its particles do to those of other emitters.
    pub strikes: Vec<Strike>,
    /// What its behaviour's `density` and `mean_velocity` read, by their place in this list.
    pub watches: Vec<Watch>,
    /// A particle's radius for colliders and strikes, whatever size it is drawn.
    pub hit_radius: f32,
    /// Forces that act on every tick. Drag acts first, then gravity, then the rest in order.
    pub forces: Vec<Force>,
    /// How particles steer themselves, by tag and age. They act after the forces.
    pub phases: Vec<Phase>,
    /// The game's own program, which runs after the forces and the phases, and before the move.
    pub behaviour: Option<Behaviour>,
    /// What its behaviour finds in `params`. The rest of those are 0.
    pub params: Vec<[f32; 4]>,
    /// What [`Force::Field`] and its behaviour's `field` read, by their place in this list.
    pub fields: Vec<Field>,
    /// Colliders that are there on every tick, beside any that are placed for one.
    pub colliders: Vec<Collider>,
    /// The same for a grid of tiles.
    pub tiles: Option<Tiles>,
    /// Whether [`deaths`](crate::particles::Particles::deaths) has anything to say.
    pub reports_deaths: bool,
    /// Whether its reports are also [counted by tag](crate::particles::Particles::tagged_contacts).
    pub reports_tags: bool,
    /// How many [hits](crate::particles::Particles::hits) each collider lists in a tick, and how many
    /// [deaths](crate::particles::Particles::dead) are listed. Counts have no limit.
    pub most_hits: u32,
    /// How particles are drawn. It never affects the state.
    pub look: Look,
}

impl Emitter {
    /// This emitter with `capacity` slots, and its colours multiplied by `gain`: for a game whose
    /// player picks the particle count.
    pub fn sized(mut self, capacity: u32, gain: f32) -> Self {
        let brighten = |ramp: Ramp<Color>| ramp.map(|color| color.brightened(gain));
        self.look.colors = self.look.colors.into_iter().map(brighten).collect();
        Self { capacity, ..self }
    }

    /// This emitter with `sprites` from the game's own atlas.
    pub fn showing(mut self, sprites: impl IntoIterator<Item = Sprite>) -> Self {
        self.look.sprites = sprites.into_iter().collect();
        self
    }

    /// This emitter with another `pattern` for its flows.
    pub fn patterned(mut self, pattern: u32) -> Self {
        for force in &mut self.forces {
            if let Force::Flow(flow) = force {
                flow.pattern = pattern;
            }
        }
        self
    }

    /// Moves its source, forces, colliders, goals and bounds.
    pub fn move_by(&mut self, by: Vec2) {
        if self.parent.is_none() {
            self.source.area.move_by(by);
        }
        self.bounds = self.bounds.map(|bounds| bounds.moved(by));
        self.forces.iter_mut().for_each(|force| force.move_by(by));
        self.fields.iter_mut().for_each(|field| field.area = field.area.moved(by));
        self.colliders.iter_mut().for_each(|collider| collider.shape.move_by(by));
        self.tiles.iter_mut().for_each(|tiles| tiles.grid.move_by(by));
        let points =
            self.crowd.iter_mut().flat_map(|it| it.goals.iter_mut().chain(&mut it.threats));
        points.for_each(|point| *point += by);
    }
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            duration: None,
            colliders: Vec::new(),
            reports_deaths: false,
            reports_tags: false,
            most_hits: crate::limits::HITS as u32,
            prewarm: 0.0,
            inherit_velocity: 0.0,
            capacity: 1_000,
            when_full: WhenFull::Recycle,
            source: Source::default(),
            burst: 0,
            rate: 0.0,
            lifetime: None,
            bounds: None,
            wraps: false,
            matter: None,
            crowd: None,
            health: None,
            strikes: Vec::new(),
            watches: Vec::new(),
            tiles: None,
            hit_radius: 0.0,
            forces: Vec::new(),
            phases: Vec::new(),
            behaviour: None,
            params: Vec::new(),
            fields: Vec::new(),
            look: Look::default(),
        }
    }
}

/// Which particles give birth to an emitter's, on the tick after something befalls them.
///
/// The child has `count` slots for each of the parent's, and a child's tag is its source's plus its parent's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parent {
    /// The name of an earlier emitter of the same effect.
    pub emitter: String,
    /// What has to befall a particle.
    pub on: Trigger,
    /// The children that it then has.
    pub count: u32,
    /// The share of its velocity that they get, from -1 to 1.
    #[serde(default)]
    pub inherit: f32,
}

/// What gives a particle children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// It dies: of age, of damage, on a collider or out of bounds. Being recycled is not dying.
    Death,
    /// A collider kills it or bounces it. Lying or sliding on one is no hit.
    Hit,
    /// Its behaviour sets its `event`.
    Event,
    /// It runs out of health, or is spent by its own [strike](Strike).
    Slain,
}

/// What a birth does when every slot holds a live particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum WhenFull {
    /// It replaces one of the oldest, and is reported: right for decoration.
    Recycle,
    /// It does not happen, and is reported: right for gameplay, where a bullet must not vanish.
    Refuse,
}

/// Where and how fast particles start. The three parts of the velocity are added together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// Births are spread evenly over this.
    pub area: Area,
    /// A velocity that all share.
    pub velocity: Vec2,
    /// A random velocity of up to this much either way, on each axis.
    pub jitter: Vec2,
    /// A random speed from this range, in a random one of the `directions`.
    #[serde(with = "span")]
    pub speed: RangeInclusive<f32>,
    /// The angles that `speed` may point in. By default, all.
    #[serde(with = "angle_span")]
    pub directions: RangeInclusive<f32>,
    /// A label that picks the particle's colours, and comes back in its hits.
    pub tag: u8,
    /// Up to this much is added to the tag, at random.
    pub tag_spread: u8,
    /// Seconds of their life that particles have already used at birth.
    pub age: f32,
    /// What their `data` starts as, for a behaviour or a look.
    pub data: [f32; 4],
    /// A picture whose pixels they start at, with those colours. It is stretched over an area that is a
    /// box. Any other area gives only its middle.
    pub pixels: Option<Pixels>,
}

impl Source {
    /// A source of particles at rest in `area`.
    pub fn new(area: impl Into<Area>) -> Self {
        Self { area: area.into(), ..Self::default() }
    }

    /// Its area, which for pixels is always a box.
    pub(crate) fn area_of_births(&self) -> Area {
        let center = match self.area {
            Area::Box(_) => return self.area,
            Area::Point(center) | Area::Ring { center, .. } => center,
            Area::Circle(disc) => disc.center,
            Area::Line(start, end) => start.midpoint(end),
        };
        let round = |pixels: &Pixels| Area::Box(Rect::centered(center, pixels.size().as_vec2()));
        self.pixels.as_ref().map_or(self.area, round)
    }
}

impl Default for Source {
    fn default() -> Self {
        Self {
            area: Area::Point(Vec2::ZERO),
            velocity: Vec2::ZERO,
            jitter: Vec2::ZERO,
            speed: 0.0..=0.0,
            directions: -std::f32::consts::PI..=std::f32::consts::PI,
            tag: 0,
            tag_spread: 0,
            age: 0.0,
            data: [0.0; 4],
            pixels: None,
        }
    }
}

/// The places where particles can be born.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Area {
    /// One point.
    Point(Vec2),
    /// Anywhere between two points.
    Line(Vec2, Vec2),
    /// Anywhere in a disc.
    Circle(Circle),
    /// Anywhere in a rectangle.
    Box(Rect),
    /// Between two circles, in the direction that the source's `speed` then takes.
    Ring {
        /// Their middle.
        center: Vec2,
        /// The smaller radius.
        inner: f32,
        /// The larger radius.
        outer: f32,
    },
}

impl Area {
    /// Moves it.
    pub fn move_by(&mut self, by: Vec2) {
        match self {
            Self::Point(at) | Self::Ring { center: at, .. } => *at += by,
            Self::Line(start, end) => (*start, *end) = (*start + by, *end + by),
            Self::Circle(circle) => circle.center += by,
            Self::Box(rect) => *rect = rect.moved(by),
        }
    }
}

impl From<Vec2> for Area {
    fn from(point: Vec2) -> Self {
        Self::Point(point)
    }
}

impl From<Circle> for Area {
    fn from(circle: Circle) -> Self {
        Self::Circle(circle)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::Box(rect)
    }
}
