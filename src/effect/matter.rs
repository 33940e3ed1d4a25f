use serde::{Deserialize, Serialize};

/// Makes an emitter's particles push on each other, so that they pour, pool and pile up.
///
/// They meet on a grid that covers the emitter's [`bounds`](super::Emitter::bounds). Emitters whose bounds
/// overlap share one grid, and all of their walls.
///
/// ```
/// # use motefield::prelude::*;
/// let honey = Matter { viscosity: 20_000.0, weight: 1.4, ..Matter::water(2.0) };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Matter {
    /// What it is, which decides how it is drawn unless its look says otherwise.
    pub kind: MatterKind,
    /// The distance between particles at rest, in pixels. Each takes up the square of this.
    pub spacing: f32,
    /// Its mass for each square pixel, from 0.25 to 8. Water's is 1, as is a physics collider's.
    pub weight: f32,
    /// How thick it is, in square pixels a second. Water's is 0, and lava's 6,000.
    pub viscosity: f32,
    /// The rise over the run of the slope that it stands at, from 0 for a liquid up to 1.
    pub friction: f32,
    /// The width of the grid's cells, in pixels: a power of two up to 64. With `None` it is 4, or enough
    /// for two particles side by side. A grid that is shared has the largest that is asked for.
    pub cell: Option<u32>,
    /// Emitters with different numbers here pass through each other.
    pub layer: u8,
}

/// A kind of [`Matter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatterKind {
    /// A thin liquid.
    Water,
    /// A liquid that floats on water.
    Oil,
    /// A thick, heavy liquid that glows.
    Lava,
    /// Grains that pile up.
    Sand,
}

impl Matter {
    /// Matter with the usual numbers for its `kind`.
    pub const fn new(kind: MatterKind, spacing: f32) -> Self {
        let (weight, viscosity, friction) = match kind {
            MatterKind::Water => (1.0, 0.0, 0.0),
            MatterKind::Oil => (0.7, 0.0, 0.0),
            MatterKind::Lava => (2.5, 6_000.0, 0.0),
            MatterKind::Sand => (2.0, 0.0, 0.65),
        };
        Self { kind, spacing, weight, viscosity, friction, cell: None, layer: 0 }
    }

    /// Water whose particles rest `spacing` apart.
    pub const fn water(spacing: f32) -> Self {
        Self::new(MatterKind::Water, spacing)
    }

    /// The same for oil.
    pub const fn oil(spacing: f32) -> Self {
        Self::new(MatterKind::Oil, spacing)
    }

    /// The same for lava.
    pub const fn lava(spacing: f32) -> Self {
        Self::new(MatterKind::Lava, spacing)
    }

    /// The same for sand.
    pub const fn sand(spacing: f32) -> Self {
        Self::new(MatterKind::Sand, spacing)
    }

    /// The particles that fill `area` square pixels at rest.
    pub fn count_for(&self, area: f32) -> u32 {
        (area / (self.spacing * self.spacing)).round() as u32
    }
}

/// A file leaves out the numbers that are usual for the kind.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    kind: MatterKind,
    #[serde(default = "usual_spacing")]
    spacing: f32,
    weight: Option<f32>,
    viscosity: Option<f32>,
    friction: Option<f32>,
    cell: Option<u32>,
    layer: Option<u8>,
}

fn usual_spacing() -> f32 {
    2.0
}

impl From<Written> for Matter {
    fn from(it: Written) -> Self {
        let usual = Self::new(it.kind, it.spacing);
        Self {
            weight: it.weight.unwrap_or(usual.weight),
            viscosity: it.viscosity.unwrap_or(usual.viscosity),
            friction: it.friction.unwrap_or(usual.friction),
            cell: it.cell,
            layer: it.layer.unwrap_or(usual.layer),
            ..usual
        }
    }
}

impl From<Matter> for Written {
    fn from(it: Matter) -> Self {
        let usual = Matter::new(it.kind, it.spacing);
        let unusual = |value: f32, usual: f32| (value != usual).then_some(value);
        Self {
            kind: it.kind,
            spacing: it.spacing,
            weight: unusual(it.weight, usual.weight),
            viscosity: unusual(it.viscosity, usual.viscosity),
            friction: unusual(it.friction, usual.friction),
            cell: it.cell,
            layer: (it.layer != usual.layer).then_some(it.layer),
        }
    }
}
