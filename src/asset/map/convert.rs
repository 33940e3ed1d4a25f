//! Turns the `tiled` crate's map into the engine's.

use std::path::Path;

use glam::{UVec2, Vec2, ivec2, vec2};
use tiled::{ChunkData, DrawOrder, LayerType, ObjectShape, TilesetLocation};

use super::object::{box_corners, color, outline};
use super::sources::Sources;
use super::tilesets::{Tilesets, anchor};
use super::{
    Cell, Content, Figure, ImageLayer, Lattice, Map, MapLayer, Object, Properties, TileLayer,
};
use crate::effect::Blend;
use crate::error::{Error, Result};
use crate::math::{Color, Rect, direction};

pub fn map(path: &Path, sources: Sources) -> Result<Map> {
    let mut loader = tiled::Loader::with_reader(sources);
    let parsed = loader.load_tmx_map(path).map_err(|error| explain(path, error))?;
    let (_, mut sources) = loader.into_inner();
    let facts = sources.facts.take().unwrap_or_default();
    let lattice = Lattice::of(&parsed).map_err(|fault| Error::file(path, fault))?;
    let listed = parsed.tilesets().iter().map(|it| &**it).zip(facts.first_gids).collect();
    let mut converter =
        Converter { tilesets: Tilesets::new(sources, listed, lattice), layers: Vec::new() };
    parsed.layers().try_for_each(|layer| converter.add(layer, None))?;

    let Tilesets { sources, tiles, .. } = converter.tilesets;
    Ok(Map {
        lattice,
        size: (!facts.is_infinite).then(|| {
            UVec2::new(parsed.width, parsed.height).clamp(UVec2::ONE, UVec2::splat(1 << 20))
        }),
        background: parsed.background_color.map(color),
        parallax_origin: vec2(parsed.parallax_origin_x, parsed.parallax_origin_y),
        layers: converter.layers,
        properties: Properties(parsed.properties.clone()),
        files: sources.paths,
        fingerprint: sources.checksum.finalize(),
        tiles,
    })
}

fn explain(path: &Path, error: tiled::Error) -> Error {
    match error {
        tiled::Error::ResourceLoadingError { path, err } => {
            err.downcast().map_or_else(|other| Error::file(&path, other), |own| *own)
        }
        tiled::Error::InvalidTileFound => {
            Error::file(path, "a layer has fewer cells than its size says")
        }
        other => Error::file(path, other),
    }
}

struct Converter<'a> {
    tilesets: Tilesets<'a>,
    layers: Vec<MapLayer>,
}

impl Converter<'_> {
    /// `group` is the index of the layer that it is in.
    fn add(&mut self, source: tiled::Layer, group: Option<usize>) -> Result<()> {
        if !["", "normal", "add", "multiply", "screen"].contains(&&*source.blend_mode) {
            log::warn!(
                "layer {:?} is drawn without its blend mode, {:?}",
                source.name,
                source.blend_mode
            );
        }
        let mut layer = MapLayer {
            name: source.name.clone(),
            class: source.user_type.clone(),
            depth: 0,
            is_visible: source.visible,
            offset: vec2(source.offset_x, source.offset_y),
            parallax: vec2(source.parallax_x, source.parallax_y),
            tint: source.tint_color.map_or(Color::WHITE, color).faded(source.opacity),
            blend: match source.blend_mode.as_str() {
                "add" => Blend::Additive,
                "multiply" => Blend::Multiply,
                "screen" => Blend::Screen,
                _ => Blend::Alpha,
            },
            properties: Properties(source.properties.clone()),
            content: Content::Group,
        };
        if let Some(group) = group.map(|index| &self.layers[index]) {
            layer.depth = group.depth + 1;
            layer.is_visible &= group.is_visible;
            layer.offset += group.offset;
            layer.parallax *= group.parallax;
            layer.tint = layer.tint.tinted(group.tint);
        }
        layer.content = match source.layer_type() {
            LayerType::Tiles(tiles) => Content::Tiles(self.tiles(tiles)?),
            LayerType::Objects(objects) => Content::Objects(self.objects(objects, layer.offset)?),
            LayerType::Image(it) => Content::Image(ImageLayer {
                image: it
                    .image
                    .as_ref()
                    .map(|image| self.tilesets.sources.image(image))
                    .transpose()?,
                repeats: [it.repeat_x, it.repeat_y],
            }),
            LayerType::Group(_) => Content::Group,
        };
        let index = self.layers.len();
        self.layers.push(layer);
        source
            .as_group_layer()
            .iter()
            .flat_map(|it| it.layers())
            .try_for_each(|child| self.add(child, Some(index)))
    }

    fn tiles(&mut self, source: tiled::TileLayer) -> Result<TileLayer> {
        let mut layer = TileLayer::default();
        // A layer with no data at all is the only finite kind that is left.
        let tiled::TileLayer::Infinite(source) = source else { return Ok(layer) };
        let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
        for ((column, row), chunk) in source.chunk_data() {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let Some(data) = chunk.get_tile_data(x, y) else { continue };
                let (tileset, id, third) = self.tilesets.untangle(data.tileset_index(), data.id());
                let cell = self.tilesets.cell(
                    tileset,
                    id,
                    [data.flip_h, data.flip_v, data.flip_d, third],
                )?;
                layer.set(ivec2(column * width + x, row * height + y), Some(cell));
                let reach = self.reach(cell);
                layer.reach = Some(layer.reach.map_or(reach, |others| others.union(reach)));
            }
        }
        Ok(layer)
    }

    /// What a cell's picture may cover, from the corner of the cell's box.
    fn reach(&self, cell: Cell) -> Rect {
        let (tile, foot) =
            (&self.tilesets.tiles[cell.tile as usize], self.tilesets.lattice.cell.y as f32);
        let upright = Rect::new(tile.offset + Vec2::Y * (foot - tile.size.y), tile.size);
        upright.grown(if cell.twelfths == 0 { 0.0 } else { tile.size.max_element() })
    }

    fn objects(&mut self, source: tiled::ObjectLayer, offset: Vec2) -> Result<Vec<Object>> {
        let mut ordered: Vec<_> = source.object_data().iter().collect();
        if source.draw_order == DrawOrder::TopDown {
            ordered.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        ordered.into_iter().map(|object| self.object(object, offset)).collect()
    }

    fn object(&mut self, source: &tiled::ObjectData, offset: Vec2) -> Result<Object> {
        let (lattice, mut class) = (self.tilesets.lattice, source.user_type.clone());
        let (mut figure, mut corners) = outline(&source.shape, &lattice);
        if let Some(data) = source.tile_data() {
            let (tileset, id, third) = match data.tileset_location() {
                TilesetLocation::Map(index) => self.tilesets.untangle(*index, data.id()),
                TilesetLocation::Template(tileset) => (&**tileset, data.id(), false),
            };
            let cell =
                self.tilesets.cell(tileset, id, [data.flip_h, data.flip_v, data.flip_d, third])?;
            let tile = &self.tilesets.tiles[cell.tile as usize];
            let natural = tile.sprite(0.0).size().as_vec2();
            let size = match source.shape {
                ObjectShape::Rect { width, height } if width > 0.0 && height > 0.0 => {
                    vec2(width, height)
                }
                _ => natural,
            };
            let shift =
                glam::IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * size / natural;
            let foot = shift + (Vec2::Y - anchor(tileset, lattice.orientation)) * size;
            corners = box_corners(foot - Vec2::Y * cell.stance(size).y, cell.stance(size));
            figure = Figure::Tile(cell, size);
            if class.is_empty() {
                class.clone_from(&tile.class);
            }
        }
        let (position, angle) =
            (lattice.project(vec2(source.x, source.y)) + offset, source.rotation.to_radians());
        Ok(Object {
            id: source.id(),
            name: source.name.clone(),
            class,
            position,
            angle,
            is_visible: source.visible,
            opacity: source.opacity,
            corners: corners
                .into_iter()
                .map(|corner| position + direction(angle).rotate(corner))
                .collect(),
            figure,
            properties: Properties(source.properties.clone()),
        })
    }
}
