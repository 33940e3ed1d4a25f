//! Tiled maps. The pictures in `tests/fixtures/maps` are Tiled's own.

use std::path::{Path, PathBuf};

use motefield::asset::{Asset, Content, Figure, Map};
use motefield::math::{ivec2, uvec2};
use motefield::prelude::*;
use motefield::{Display, Harness};

use crate::support::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps").join(name)
}

/// A map that is read as if it were among the fixtures.
fn read(text: &str) -> motefield::Result<Map> {
    Map::read(fixture("made.tmx"), |path| match path.ends_with("made.tmx") {
        true => Ok(text.into()),
        false => motefield::store::read(path, 1 << 20),
    })
}

fn orthogonal(side: u32, more: &str, body: &str) -> String {
    let size = format!(r#"width="{side}" height="{side}""#);
    let body = body.replace("SIZE", &size);
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16" {more}>
        <tileset firstgid="1" source="sets/square.tsx"/>
        {body}</map>"#
    )
}

fn drawn(map: &Map, area: Rect, seconds: f32) -> Image {
    let map = map.clone();
    picture(Options { view: area.size(), ..snapshot() }, move |_| {
        move |canvas: &mut Canvas| {
            (canvas.camera, canvas.filter) = (Camera::at(area.center()), Some(Filter::Nearest));
            canvas.map(&map, seconds);
        }
    })
}

#[test]
fn every_orientation_is_drawn_as_tiled_draws_it_whole_and_in_part() {
    for name in
        ["orthogonal", "isometric", "staggered", "hexagonal", "hexagonal-columns", "infinite"]
    {
        let map = Map::load(fixture(&format!("{name}.tmx"))).unwrap();
        let (tileds, bounds) =
            (Image::load(fixture(&format!("{name}.png"))).unwrap(), map.bounds());
        let parts = [vec2(5.0, 3.0), vec2(41.0, 27.0), vec2(70.0, 30.0)]
            .map(|at| Rect::new(bounds.min + at, vec2(30.0, 22.0)));
        for area in parts.into_iter().chain([bounds]) {
            let (ours, corner) = (drawn(&map, area, 0.0), (area.min - bounds.min).as_uvec2());
            let on_black = Image::from_fn(ours.size(), |at| {
                let [r, g, b, a] = tileds.pixel(corner.x + at.x, corner.y + at.y).unwrap();
                let [r, g, b] =
                    [r, g, b].map(|level| (u32::from(level) * u32::from(a) / 255) as u8);
                [r, g, b, 255]
            });
            assert!(difference(&ours, &on_black).0 <= 2, "{name} differs in {area:?}");
        }
    }
}

#[test]
fn every_encoding_reads_the_same_however_it_was_saved() {
    // The cells 1, 0, 2 flipped, and 3.
    for data in [
        r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/></data>"#,
        "<data encoding=\"CSV\">\r\n1, 0,\r\n2147483650,3,\r\n</data>",
        "<data encoding=\"base64\">AQAAAAAAAAAC\n   AACAAwAAAA==</data>",
        r#"<data encoding="base64" compression="zlib">eJxjZIAAJgaGBmYgDQACvACH</data>"#,
        r#"<data encoding="base64" compression="gzip">H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA</data>"#,
        r#"<data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA==</data>"#,
    ] {
        let map = read(&format!(
            "\u{feff}\n{}",
            orthogonal(2, "", &format!("<layer SIZE>{data}</layer>"))
        ))
        .unwrap();
        let Content::Tiles(tiles) = &map.layers[0].content else { panic!("{data}") };
        let cells: Vec<_> = tiles.cells().map(|(at, cell)| (at, cell.flips_x)).collect();
        assert_eq!(
            cells,
            [(ivec2(0, 0), false), (ivec2(0, 1), true), (ivec2(1, 1), false)],
            "{data}"
        );
    }
}

#[test]
fn tiles_animate_and_have_classes_and_properties() {
    let map =
        read(&orthogonal(1, "", r#"<layer SIZE><data encoding="csv">4</data></layer>"#)).unwrap();
    let colors = [0.05, 0.15, 0.35].map(|seconds| rgb(&drawn(&map, map.bounds(), seconds), 1, 1));
    assert_eq!(colors, [[240, 210, 60], [230, 70, 70], [240, 210, 60]]);
    let Content::Tiles(tiles) = &map.layers[0].content else { panic!() };
    let tile = map.tile(tiles.get(ivec2(0, 0)).unwrap());
    assert_eq!((&*tile.class, tile.properties.number("watts")), ("lamp", Some(40.0)));
}

#[test]
fn objects_take_templates_parts_of_images_and_their_groups_offsets() {
    let map = read(&orthogonal(9, "", r#"
        <tileset firstgid="9" tilewidth="9" tileheight="9">
            <tile id="2" x="19" y="1" width="10" height="6"><image source="sets/square.png"/></tile>
        </tileset>
        <group offsetx="5" parallaxx="0.5"><objectgroup offsetx="2" parallaxx="0.5" draworder="index">
            <object template="sets/crate.tx" x="10" y="50"/>
            <object gid="11" x="0" y="20"/>
            <object class="door" x="10" y="10" width="20" height="4" rotation="90"/>
        </objectgroup></group>"#)).unwrap();
    let [from_template, part, door] = &map.objects().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(
        (&*from_template.name, from_template.bounds()),
        ("crate", Rect::new(vec2(17.0, 30.0), vec2(24.0, 20.0)))
    );
    let Figure::Tile(cell, _) = part.figure else { panic!() };
    let image = map.tile(cell).sprite(0.0).to_image();
    assert_eq!((image.size(), image.pixel(0, 0)), (uvec2(10, 6), Some([70, 200, 90, 255])));
    assert_eq!(
        (&*door.class, door.bounds().min.round(), door.bounds().size().round()),
        ("door", vec2(13.0, 10.0), vec2(4.0, 20.0))
    );
    assert_eq!((map.layers[1].depth, map.layers[1].parallax), (1, vec2(0.25, 1.0)));
}

#[test]
fn a_parallax_layer_lines_up_at_the_origin_and_lags_away_from_it() {
    let layer = r#"<layer parallaxx="0.5" SIZE><data encoding="csv">1</data></layer>"#;
    let map = read(&orthogonal(1, r#"parallaxoriginx="40""#, layer)).unwrap();
    let left_edge = |center: f32| {
        let image = drawn(&map, Rect::centered(vec2(center, 8.0), vec2(200.0, 16.0)), 0.0);
        (0..200).position(|x| rgb(&image, x, 1) != [0; 3])
    };
    assert_eq!([40.0, 100.0].map(left_edge), [Some(60), Some(30)]);
}

#[test]
fn a_large_map_draws_no_more_than_a_small_one() {
    let _turn = gpu_turn();
    let [small, large] = [100, 1_000].map(|side| {
        let cells = format!(
            r#"<layer SIZE><data encoding="csv">{}</data></layer>"#,
            "1,".repeat(side * side)
        );
        let map = read(&orthogonal(side as u32, "", &cells)).unwrap();
        let scene = move |canvas: &mut Canvas| {
            canvas.camera.center = Vec2::splat(800.0);
            canvas.map(&map, 0.0);
        };
        let options = Options { display: Display::Offscreen, lockstep: true, ..snapshot() };
        let mut app = Harness::new(options, |_| scene).unwrap();
        // The first frame's lists grow to hold all that is drawn.
        let heap = allocation_counter::measure(|| app.tick().unwrap());
        (heap.bytes_max, app.summary().unwrap().draw_calls)
    });
    assert!(large.0 < small.0 * 11 / 10 && large.1 == 1, "{small:?} and {large:?}");
}

#[test]
fn a_fault_is_named_with_its_file() {
    let layer = |data: &str| orthogonal(2, "", &format!("<layer SIZE>{data}</layer>"));
    let tileset = |rest: &str| {
        orthogonal(
            1,
            "",
            &format!(
                r#"<tileset firstgid="9" {rest}<layer SIZE><data encoding="csv">9</data></layer>"#
            ),
        )
    };
    for (text, cause) in [
        (layer(r#"<data encoding="csv">1,2,3</data>"#), "line 3: it has 3 cells, and 2x2 is 4"),
        (layer(r#"<data encoding="base64">AQAAAA==</data>"#), "fewer cells than its size says"),
        (layer(r#"<data encoding="csv">1,2,-3,4</data>"#), "a stray '-'"),
        (
            layer(r#"<data encoding="base64" compression="lzma">AA==</data>"#),
            r#""lzma" is not supported"#,
        ),
        (
            orthogonal(90_000, "", r#"<layer SIZE><data encoding="base64">AA==</data></layer>"#),
            "the limit of 33554432 cells",
        ),
        (tileset(r#"source="lost.tsx"/>"#), "lost.tsx"),
        (
            tileset(r#"tilewidth="8" tileheight="8"><image source="lost.png"/></tileset>"#),
            "lost.png",
        ),
        (
            tileset(
                r#"tilewidth="8" tileheight="8"><image format="png"><data>AA==</data></image></tileset>"#,
            ),
            "embedded",
        ),
        (
            orthogonal(1, "", "").replace(r#"tilewidth="16""#, r#"tilewidth="0""#),
            "its tiles are 0x16",
        ),
        (orthogonal(1, "", &("<group>".repeat(99) + &"</group>".repeat(99))), "nested deeper"),
        (orthogonal(1, "", "<layer"), "bad XML"),
        (r#"{"tiledversion":"1.10"}"#.to_owned(), "JSON is not supported"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains("made.tmx") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_template_that_refers_to_itself_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let object = r#"<object template="loop.tx"/>"#;
    std::fs::write(folder.path().join("loop.tx"), format!("<template>{object}</template>"))
        .unwrap();
    let map = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"><objectgroup>{object}</objectgroup></map>"#
    );
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    assert!(
        Asset::load(folder.path().join("map.tmx"))
            .unwrap_err()
            .to_string()
            .contains("refers to itself")
    );
}

#[test]
fn a_layer_can_multiply_or_screen_and_a_text_is_turned_about_its_corner() {
    let drawn = |layers: &str| {
        let text = format!(
            r##"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8" backgroundcolor="#404040">
                <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tile.png"/></tileset>{layers}</map>"##
        );
        let open = |path: &std::path::Path| match path.ends_with("tile.png") {
            true => Image::from_fn([8, 8].into(), |_| [255, 128, 0, 255]).to_png(),
            false => Ok(text.clone().into_bytes()),
        };
        let map = Map::read("map.tmx", open).unwrap();
        picture(snapshot(), move |_| move |canvas: &mut Canvas| canvas.map(&map, 0.0))
    };
    let layer = |mode| {
        format!(
            r#"<layer width="1" height="1" mode="{mode}"><data encoding="csv">1</data></layer>"#
        )
    };
    assert_eq!(
        ["multiply", "screen"].map(|it| rgb(&drawn(&layer(it)), 4, 4)),
        [[64, 32, 0], [255, 160, 64]]
    );
    let ink = ink(&drawn(
        r##"<objectgroup><object id="1" x="100" y="20" width="90" height="30" rotation="90">
            <text pixelsize="20" color="#ffffff" underline="1">EXIT here</text></object></objectgroup>"##,
    ));
    assert!(
        rect(70.0, 19.0, 30.0, 95.0).union(ink) == rect(70.0, 19.0, 30.0, 95.0)
            && ink.size().y > 70.0,
        "{ink:?}"
    );
}
