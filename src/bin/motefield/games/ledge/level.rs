//! Reads a Tiled map as a level, by the conventions in `docs/ledge.md`.

use std::collections::{HashMap, HashSet};

use motefield::asset::{Content, Figure, Map, Object, Orientation};
use motefield::limits;
use motefield::math::IVec2;
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};
use motefield::{Error, Result};

use super::hero::SIZE;
use super::stream::{Element, Stream};
use super::things::{Kind, Thing};

const DEFAULT_SECONDS: f32 = 240.0;
const MOST_NUDGE: u8 = 32;
const LONGEST_TITLE: usize = 32;
const MOST_STREAMS: usize = 200;
/// Room round a level for what leaves it.
const FURTHEST: f32 = limits::WORLD - 2_000.0;

pub struct Level {
    pub title: String,
    /// Without the objects that the game draws itself.
    pub map: Map,
    pub grid: TileGrid,
    /// For each cell of the grid that can be broken, the layers and the cells of its pictures.
    pub bricks: HashMap<IVec2, Vec<(usize, IVec2)>>,
    pub start: Vec2,
    pub things: Vec<Thing>,
    pub streams: Vec<Stream>,
    pub time_limit: u32,
    spikes: HashSet<IVec2>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Solid,
    Platform,
    Brick,
    Spikes,
}

enum Part {
    Start(Vec2),
    Thing(Kind, Rect),
    Stream(Stream),
}

fn word(text: &str) -> String {
    text.trim().to_lowercase()
}

fn shortened(title: &str) -> String {
    match title.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.to_owned(),
    }
}

fn ground_called(name: &str) -> Option<Ground> {
    match &*word(name) {
        "solid" | "ground" => Some(Ground::Solid),
        "platform" | "platforms" => Some(Ground::Platform),
        "brick" | "bricks" => Some(Ground::Brick),
        "spike" | "spikes" => Some(Ground::Spikes),
        _ => None,
    }
}

impl Level {
    pub fn new(map: Map) -> Result<Self> {
        let path = map.files[0].clone();
        Self::from_map(map).map_err(|fault| Error::file(&path, fault))
    }

    fn from_map(map: Map) -> Result<Self, String> {
        let (bounds, cell) = (map.bounds(), map.lattice.cell);
        if map.lattice.orientation != Orientation::Orthogonal {
            return Err(format!(
                "it is {}, and a level must be orthogonal",
                map.lattice.orientation
            ));
        }
        check_place("the map", bounds)?;
        let size = (bounds.size() / cell.as_vec2()).as_uvec2();
        let stem = map.files[0].file_stem().unwrap_or_default().to_string_lossy();
        let seconds = number(&map.properties, "seconds", 1.0..=86_400.0)?;
        let mut level = Self {
            title: shortened(map.properties.text("title").unwrap_or(&stem)),
            grid: TileGrid::new(bounds.min, cell, size).map_err(|error| error.to_string())?,
            bricks: HashMap::new(),
            start: Vec2::NAN,
            things: Vec::new(),
            streams: Vec::new(),
            time_limit: ticks(seconds.unwrap_or(DEFAULT_SECONDS)),
            spikes: HashSet::new(),
            map,
        };
        let has_ground = level.read_tiles();
        level.read_objects()?;
        let has_goal = level.things.iter().any(|thing| thing.kind == Kind::Goal);
        let lacks = [
            (level.start.is_nan(), "no start: add an object of the class or the name \"start\""),
            (!has_goal, "no goal: add an object of the class or the name \"goal\""),
            (!has_ground, "no ground: give tiles the class \"solid\", or a tile layer that name"),
        ];
        let faults: Vec<_> = lacks.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        if faults.is_empty() {
            let footing = level.footing(level.start);
            level.start = footing.ok_or("the level's start is buried in solid tiles")?;
            Ok(level)
        } else {
            Err(format!("the level has {}", faults.join("; and ")))
        }
    }

    /// Returns whether there is anything to stand on.
    fn read_tiles(&mut self) -> bool {
        let mut has_ground = false;
        for (index, layer) in self.map.layers.iter().enumerate() {
            let Content::Tiles(tiles) = &layer.content else { continue };
            let of_layer = ground_called(&layer.class).or(ground_called(&layer.name));
            // A layer that slides past is scenery.
            for (at, tile) in tiles.cells().filter(|_| layer.parallax == Vec2::ONE) {
                let cell = self.grid.cell_at(self.map.lattice.area(at).center() + layer.offset);
                let Some(ground) = ground_called(&self.map.tile(tile).class).or(of_layer) else {
                    continue;
                };
                has_ground |= ground != Ground::Spikes;
                match ground {
                    Ground::Spikes => _ = self.spikes.insert(cell),
                    Ground::Platform if self.grid.get(cell) == Solidity::Solid => {}
                    Ground::Platform => self.grid.set(cell, Solidity::OneWay),
                    Ground::Solid | Ground::Brick => self.grid.set(cell, Solidity::Solid),
                }
                if ground == Ground::Brick {
                    self.bricks.entry(cell).or_default().push((index, at));
                }
            }
        }
        has_ground
    }

    fn read_objects(&mut self) -> Result<(), String> {
        for layer in &mut self.map.layers {
            let Content::Objects(objects) = &mut layer.content else { continue };
            for mut object in std::mem::take(objects) {
                // Tiled's text is black unless it is told otherwise, and Ledge's own sky is dark.
                if let (Figure::Text(sign), None) = (&mut object.figure, self.map.background)
                    && sign.color == Color::BLACK
                {
                    sign.color = Color::WHITE;
                }
                match part_for(&object).map_err(|fault| format!("object {}: {fault}", object.id))? {
                    Some(Part::Start(feet)) if self.start.is_nan() => self.start = feet,
                    Some(Part::Start(_)) => {
                        return Err(format!("object {} is a second start", object.id));
                    }
                    Some(Part::Thing(kind, area)) => {
                        self.things.push(Thing::new(self.things.len() as u32, kind, area))
                    }
                    Some(Part::Stream(stream)) => self.streams.push(stream),
                    None => objects.push(object),
                }
            }
        }
        let count = self.streams.len();
        if count > MOST_STREAMS {
            Err(format!("it has {count} streams, and the limit is {MOST_STREAMS}"))
        } else {
            Ok(())
        }
    }

    /// The nearest place to `feet` where the hero is clear of the ground: a hand is rarely exact.
    pub fn footing(&self, feet: Vec2) -> Option<Vec2> {
        let ways = [Vec2::NEG_Y, Vec2::X, Vec2::NEG_X, Vec2::Y];
        let nearby = (0..=MOST_NUDGE)
            .flat_map(|pixels| ways.map(|way| feet.round() + way * f32::from(pixels)));
        std::iter::once(feet).chain(nearby).find(|&feet| {
            let body = Rect::new(feet - vec2(SIZE.x / 2.0, SIZE.y), SIZE).grown(-0.01);
            self.grid.cells_in(body).all(|cell| self.grid.get(cell) != Solidity::Solid)
        })
    }

    /// Only the lower half of their cell hurts.
    pub fn has_spikes_in(&self, area: Rect) -> bool {
        self.grid.cells_in(area).filter(|cell| self.spikes.contains(cell)).any(|cell| {
            let Rect { min, max } = self.grid.area(cell);
            Rect { min: vec2(min.x + 2.0, min.y.midpoint(max.y)), max: max - Vec2::X * 2.0 }
                .overlaps(area)
        })
    }
}

fn check_place(what: &str, area: Rect) -> Result<(), String> {
    let reach = area.min.abs().max(area.max.abs()).max_element();
    let is_near = reach <= FURTHEST && area.min.is_finite() && area.max.is_finite();
    is_near
        .then_some(())
        .ok_or_else(|| format!("{what} must be within {FURTHEST} pixels of the origin"))
}

fn number(
    properties: &motefield::asset::Properties,
    name: &str,
    range: std::ops::RangeInclusive<f32>,
) -> Result<Option<f32>, String> {
    let fault = || {
        format!("its property {name:?} must be a number from {} to {}", range.start(), range.end())
    };
    properties
        .get(name)
        .map(|_| properties.number(name).filter(|it| range.contains(it)).ok_or_else(fault))
        .transpose()
}

/// `None` for an object that is only scenery.
fn part_for(object: &Object) -> Result<Option<Part>, String> {
    let (area, properties) = (object.bounds(), &object.properties);
    let feet = vec2(area.center().x, area.max.y);
    let standing = |kind, width: f32, height: f32| {
        Part::Thing(kind, Rect::new(feet - vec2(width / 2.0, height), vec2(width, height)))
    };
    let block = |kind| {
        let is_sized = area.size().min_element() >= 1.0
            && area.size().max_element() <= 2.0 * limits::COLLIDER_SIZE;
        is_sized
            .then_some(Part::Thing(kind, area))
            .ok_or("it must be a rectangle, from 1 to 4096 pixels a side")
    };
    let stream = |element, velocity| -> Result<Part, String> {
        let [on, off] = ["on", "off"].map(|name| number(properties, name, 0.1..=600.0));
        let rhythm = match (on?, off?) {
            (None, None) => None,
            (on, off) => Some(
                on.zip(off)
                    .ok_or("it needs both of the properties \"on\" and \"off\", or neither")?,
            ),
        };
        let stream = Part::Stream(Stream { element, area, velocity, rhythm });
        Ok((area.size().min_element() >= 1.0).then_some(stream).ok_or("it must be a rectangle")?)
    };
    let part = match &*word(if object.class.is_empty() { &object.name } else { &object.class }) {
        "start" => Part::Start(feet),
        "goal" => standing(Kind::Goal, area.size().x.max(12.0), area.size().y.max(96.0)),
        "checkpoint" => standing(Kind::Checkpoint { is_lit: false }, 16.0, 72.0),
        "coin" => standing(Kind::Coin, 14.0, 15.0),
        "gem" => standing(Kind::Gem, 14.0, 15.0),
        "heart" => standing(Kind::Heart, 14.0, 15.0),
        "beetle" => standing(Kind::BEETLE, 12.0, 8.0),
        "crumble" => block(Kind::Crumble { time: 0 })?,
        "mover" => {
            let [dx, dy] = ["dx", "dy"].map(|name| number(properties, name, -1_000.0..=1_000.0));
            let seconds = number(properties, "seconds", 0.5..=600.0)?.unwrap_or(3.0);
            block(Kind::Mover {
                journey: vec2(dx?.unwrap_or(0.0), dy?.unwrap_or(0.0)),
                ticks: ticks(seconds),
            })?
        }
        "rain" => stream(Element::Rain, Vec2::Y * 300.0)?,
        "vent" => stream(Element::Spores, Vec2::NEG_Y * 280.0)?,
        "gale" => match &*word(properties.text("direction").unwrap_or("left")) {
            "left" => stream(Element::Snow, vec2(-400.0, 110.0))?,
            "right" => stream(Element::Snow, vec2(400.0, 110.0))?,
            other => return Err(format!("its direction, {other:?}, must be left or right")),
        },
        "" => return Ok(None),
        other => {
            log::warn!(
                "object {} is a {other:?}, which Ledge does not know, so it is scenery",
                object.id
            );
            return Ok(None);
        }
    };
    check_place("it", area).map(|()| Some(part))
}
