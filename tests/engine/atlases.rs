//! Every atlas format, over one small sheet.

use std::path::Path;

use motefield::asset::{Asset, Direction, Grid};
use motefield::math::{UVec2, uvec2};
use motefield::prelude::*;

/// A 10x8 picture with a 4x3 body at (1, 3), in which every pixel differs.
pub fn original() -> Image {
    Image::from_fn(uvec2(10, 8), |UVec2 { x, y }| match (x, y) {
        (1..5, 3..6) => [50 * x as u8, 0, 40 * y as u8, 255 - 20 * x as u8],
        _ => [0; 4],
    })
}

/// The body upright at (2, 2) and turned clockwise at (9, 1), each in a rim of `padding`, on green.
pub fn sheet(padding: u32) -> Image {
    let original = original();
    let pads = |at: UVec2, min: UVec2, max: UVec2| {
        at.cmpge(min - padding).all() && at.cmplt(max + padding).all()
    };
    Image::from_fn(uvec2(16, 8), |at| match (at.x, at.y) {
        (x @ 2..6, y @ 2..5) => original.pixel(x - 1, y + 1).unwrap(),
        (x @ 9..12, y @ 1..5) => original.pixel(y, 14 - x).unwrap(),
        _ if pads(at, uvec2(2, 2), uvec2(6, 5)) || pads(at, uvec2(9, 1), uvec2(12, 5)) => [0; 4],
        _ => [0, 255, 0, 255],
    })
}

pub const XML: &str = r#"<TextureAtlas imagePath="art.png">
    <SubTexture name="walk_2.png" x="2" y="2" width="4" height="3" frameX="-1" frameY="-3" frameWidth="10" frameHeight="8" pivotX="5" pivotY="8"/>
    <SubTexture name="walk_10.png" x="9" y="1" width="3" height="4" rotated="true" frameX="-1" frameY="-3" frameWidth="10" frameHeight="8"/>
</TextureAtlas>"#;

fn plist(frames: [&str; 2]) -> String {
    let [upright, turned] = frames.map(|keys| {
        let entry = |pair: &str| match pair.split_once('=').unwrap() {
            (key, "true") => format!("<key>{key}</key><true/>"),
            (key, text) if text.starts_with('{') => {
                format!("<key>{key}</key><string>{text}</string>")
            }
            ("alias", name) => format!("<key>aliases</key><array><string>{name}</string></array>"),
            (key, real) if real.contains('.') => format!("<key>{key}</key><real>{real}</real>"),
            (key, whole) => format!("<key>{key}</key><integer>{whole}</integer>"),
        };
        keys.split(';').map(entry).collect::<String>()
    });
    format!(
        "<?xml version=\"1.0\"?><plist version=\"1.0\"><dict><key>frames</key><dict>\
        <key>walk_2.png</key><dict>{upright}</dict><key>walk_10.png</key><dict>{turned}</dict>\
        </dict></dict></plist>"
    )
}

fn json(frames: &str, more: &str) -> String {
    let trim = r#""spriteSourceSize":{"x":1,"y":3,"w":4,"h":3},"sourceSize":{"w":10,"h":8}"#;
    let frames = frames
        .replace("UPRIGHT", &format!(r#""frame":{{"x":2,"y":2,"w":4,"h":3}},{trim}"#))
        .replace("PADDED", &format!(r#""frame":{{"x":1,"y":1,"w":6,"h":5}},{trim}"#))
        .replace(
            "TURNED",
            &format!(r#""frame":{{"x":9,"y":1,"w":4.0,"h":3}},"rotated":true,{trim}"#),
        );
    format!("{{{frames}{more}}}")
}

fn every_format() -> Vec<String> {
    let zero =
        "x=2;y=2;width=4;height=3.0;offsetX=-2;offsetY=-0.5;originalWidth=-10;originalHeight=8";
    let one = "frame={{2,2},{4,3}};offset={-2,-0.5};sourceSize={10,8}";
    let two = "frame={{9, 1}, {4, 3}};rotated=true;offset={-2, -1};sourceSize={10, 8};sourceColorRect={{1,3},{4,3}}";
    let three = "spriteSize={4,3};spriteOffset={-2,-0.5};spriteSourceSize={10,8}";
    let turned = |size| format!("{three};textureRotated=true;textureRect={{{{9,1}},{size}}}");
    let upright = format!("{three};textureRect={{{{2,2}},{{4,3}}}}");
    let array = r#""frames":[{"filename":"walk_2.png",PADDED},{"filename":"walk_10.png",TURNED}]"#;
    vec![
        XML.to_owned(),
        plist([zero, zero]),
        plist([one, two]),
        plist([&upright, &turned("{4,3}")]),
        plist([&upright, &turned("{3,4}")]),
        json(r#""frames":{"walk_2.png":{UPRIGHT},"walk_10.png":{TURNED}}"#, ""),
        json(array, r#","meta":{"scale":"1"}"#),
        json(&format!(r#""textures":[{{{array}}}]"#), r#","meta":{"scale":1}"#),
    ]
}

fn parse(text: &str) -> Atlas {
    Atlas::parse(text.as_bytes(), &sheet(0)).unwrap_or_else(|error| panic!("{error}: {text}"))
}

#[test]
fn every_format_gives_back_the_original_however_it_was_saved() {
    for text in every_format() {
        let retyped = format!("\u{feff}\r\n{}\r\n", text.replace("><", ">\r\n<"));
        let utf16 = retyped.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut binary = text.clone().into_bytes();
        if let Ok(value) = plist::Value::from_reader_xml(text.as_bytes()).map_err(drop)
            && text.contains("<plist")
        {
            binary.clear();
            value.to_writer_binary(&mut binary).unwrap();
        }
        for (data, padding) in [(binary, 0), (retyped.into_bytes(), 1), (utf16, 1)] {
            let atlas = Atlas::parse(&data, &sheet(padding)).unwrap();
            let names: Vec<_> = atlas.frames().iter().map(|frame| &*frame.name).collect();
            assert_eq!(names, ["walk_2.png", "walk_10.png"], "{text}");
            for frame in atlas.frames() {
                assert_eq!(frame.sprite.to_image().pixels(), original().pixels(), "{text}");
            }
        }
    }
}

/// A frame of a polygon-packed sheet, with its lists as a plist writes them.
#[derive(Clone, Copy)]
struct Polygon<'a> {
    /// Its corner in the sheet, and its upright size.
    rect: [u32; 4],
    is_rotated: bool,
    vertices_uv: &'a str,
    triangles: &'a str,
}

impl<'a> Polygon<'a> {
    fn new(rect: [u32; 4], vertices_uv: &'a str, triangles: &'a str) -> Self {
        Self { rect, is_rotated: false, vertices_uv, triangles }
    }

    /// It has a clear border of 1 trimmed off.
    fn json(&self, name: &str) -> String {
        let Self { rect: [x, y, w, h], is_rotated, .. } = *self;
        let [uv, triangles] = [(self.vertices_uv, 2), (self.triangles, 3)].map(|(list, width)| {
            let words: Vec<_> = list.split_whitespace().collect();
            let items = words.chunks(width).map(|item| format!("[{}]", item.join(",")));
            items.collect::<Vec<_>>().join(",")
        });
        let (width, height) = (w + 2, h + 2);
        format!(
            r#""{name}":{{"frame":{{"x":{x},"y":{y},"w":{w},"h":{h}}},"rotated":{is_rotated},
            "spriteSourceSize":{{"x":1,"y":1,"w":{w},"h":{h}}},"sourceSize":{{"w":{width},"h":{height}}},
            "verticesUV":[{uv}],"triangles":[{triangles}]}}"#
        )
    }

    fn plist(&self, name: &str) -> String {
        let Self { rect: [x, y, w, h], is_rotated, vertices_uv, triangles } = *self;
        let (width, height) = (w + 2, h + 2);
        format!(
            "<key>{name}</key><dict><key>textureRect</key><string>{{{{{x},{y}}},{{{w},{h}}}}}</string>\
            <key>spriteSourceSize</key><string>{{{width},{height}}}</string>\
            <key>textureRotated</key><{is_rotated}/><key>triangles</key><string>{triangles}</string>\
            <key>verticesUV</key><string>{vertices_uv}</string></dict>"
        )
    }
}

/// As JSON and as a plist, with the frames named `p0`, `p1` and so on.
fn polygon_files(frames: &[Polygon]) -> [String; 2] {
    let named = || frames.iter().enumerate().map(|(index, it)| (it, format!("p{index}")));
    let json: Vec<_> = named().map(|(it, name)| it.json(&name)).collect();
    let plist: String = named().map(|(it, name)| it.plist(&name)).collect();
    [
        format!(r#"{{"frames":{{{}}}}}"#, json.join(",")),
        format!("<plist><dict><key>frames</key><dict>{plist}</dict></dict></plist>"),
    ]
}

/// Every pixel differs, and none is clear.
fn full_sheet(side: u32) -> Image {
    Image::from_fn(UVec2::splat(side), |at| [at.x as u8, at.y as u8, 7, 200])
}

#[test]
fn a_polygon_keeps_its_own_pixels_and_none_of_its_neighbours() {
    let sheet = full_sheet(12);
    // An L, a turned piece that fills its notch, and two halves of a square that share a diagonal.
    let ell = Polygon::new([1, 0, 6, 5], "1 0 3 0 3 3 7 3 7 5 1 5", "0 1 2 0 2 5 5 4 2 2 3 4");
    let notch = Polygon::new([3, 0, 5, 7], "3 0 10 0 10 5 7 5 7 3 3 3", "0 1 4 0 4 5 1 2 4 2 3 4");
    type Owns = fn(u32, u32) -> bool;
    let owned: [(Polygon, Owns); 7] = [
        (ell, |x, y| x < 3 || y >= 3),
        (Polygon { is_rotated: true, ..notch }, |x, y| x >= 7 || y < 3),
        (Polygon::new([0, 6, 6, 6], "0 6 6 6 6 12", "0 1 2"), |x, y| x + 6 >= y),
        (Polygon::new([0, 6, 6, 6], "0 6 0 12 6 12", "0 1 2"), |x, y| x + 6 < y),
        // One that reaches past its rectangle, one with no triangles, and a repeat.
        (Polygon::new([9, 9, 3, 3], "7.5 8 20 8 7.5 20", "0 1 2 0 0 1"), |_, _| true),
        (Polygon::new([7, 6, 4, 2], "", ""), |_, _| true),
        (ell, |x, y| x < 3 || y >= 3),
    ];
    for text in polygon_files(&owned.map(|it| it.0)) {
        let atlas = Atlas::parse(text.as_bytes(), &sheet).unwrap();
        for (frame, (polygon, owns)) in atlas.frames().iter().zip(owned) {
            let [left, top, w, h] = polygon.rect;
            let expected = Image::from_fn(uvec2(w + 2, h + 2), |at| {
                if !(1..=w).contains(&at.x) || !(1..=h).contains(&at.y) {
                    return [0; 4];
                }
                let stored = if polygon.is_rotated { uvec2(h - at.y, at.x - 1) } else { at - 1 };
                let (x, y) = (left + stored.x, top + stored.y);
                sheet.pixel(x, y).filter(|_| owns(x, y)).unwrap_or_default()
            });
            assert_eq!(frame.sprite.to_image().pixels(), expected.pixels(), "{}", frame.name);
        }
        assert_eq!(atlas.sprite("p0").unwrap(), atlas.sprite("p6").unwrap());
    }
}

#[test]
fn triangles_leave_no_seam_wherever_they_meet() {
    let (sheet, mut rng) = (full_sheet(9), Rng::new(1));
    for round in 0..200 {
        // On halves, edges run through the middles of pixels.
        let hub = [0; 2].map(|_| rng.range(0.0..9.0));
        let [x, y] = if round % 2 == 0 { hub.map(|it| (it * 2.0).round() / 2.0) } else { hub };
        let corners = format!("0 0 9 0 9 9 0 9 {x} {y}");
        let fan = Polygon::new([0, 0, 9, 9], &corners, "0 1 4 4 2 1 2 3 4 0 3 4");
        let [text, _] = polygon_files(&[fan]);
        let sprite = Atlas::parse(text.as_bytes(), &sheet).unwrap().sprite("p0").unwrap();
        assert_eq!(sprite.part(UVec2::ONE, sheet.size()).to_image().pixels(), sheet.pixels());
    }
}

#[test]
fn a_bad_polygon_is_named_with_its_frame() {
    let sheet = full_sheet(1_024);
    let assert_refused = |text: &str, frame: &str, cause: &str| {
        let message = Atlas::parse(text.as_bytes(), &sheet).unwrap_err().to_string();
        assert!(message.contains(frame) && message.contains(cause), "{cause}: {message}");
    };
    let (rect, corners) = ([0, 0, 1_000, 1_000], "0 0 1000 0 0 1000");
    let (stacked, slivers) = ("0 1 2 ".repeat(10_000), "0 0 2 ".repeat(10_000));
    for (polygon, causes) in [
        (Polygon::new(rect, corners, "0 1 3"), ["vertex 3, and it has 3 vertices"; 2]),
        (Polygon::new(rect, corners, "0 1 -1"), ["vertex -1"; 2]),
        (Polygon::new(rect, corners, "0 1 1.5"), ["vertex 1.5"; 2]),
        (Polygon::new(rect, corners, "0 1 2 0"), ["item 1 of its triangles", "multiple of 3"]),
        (Polygon::new(rect, "0 0 9 0 0", "0 1 2"), ["item 2 of its verticesUV", "odd"]),
        (Polygon::new(rect, "0 0 9 0 0 null", "0 1 2"), ["not 2 numbers", "not a number"]),
        (Polygon::new(rect, "0 0 9 0 0 1e300", "0 1 2"), ["(0.0, 1e300) is far outside"; 2]),
        (Polygon::new(rect, "0 0 9 0 -17 9", "0 1 2"), ["far outside"; 2]),
        (Polygon::new(rect, corners, &stacked), ["10000 triangles overlap"; 2]),
        (Polygon::new(rect, corners, &slivers), ["too thin"; 2]),
        (Polygon::new([0, 0, 1_025, 1_000], corners, "0 1 2"), ["outside its 1024x1024"; 2]),
        (Polygon::new([0, 0, 99_999, 1_000], corners, "0 1 2"), ["the limit is 16384"; 2]),
    ] {
        for (text, cause) in polygon_files(&[polygon]).iter().zip(causes) {
            assert_refused(text, r#"frame "p0""#, cause);
        }
    }
    let [text, _] = polygon_files(&[Polygon::new(rect, corners, "0 1 2")]);
    assert_refused(&text.replace("verticesUV", "vertices"), "p0", "no verticesUV");
    let uneven = text.replace(r#""triangles""#, r#""vertices":[[0,0]],"triangles""#);
    assert_refused(&uneven, "p0", "vertices has 2 numbers, and its verticesUV 6");

    // Sixteen of these fit along each side of the largest sheet.
    let shifted =
        |index: u32| Polygon::new([index % 17, index / 17, 1_000, 1_000], corners, "0 1 2");
    for text in polygon_files(&(0..257).map(shifted).collect::<Vec<_>>()) {
        assert_refused(&text, r#"frame "p256""#, "past the limit of 16384 a side");
    }
}

#[test]
fn a_part_of_a_turned_frame_is_that_part_of_the_original() {
    let [packed, whole] = [parse(XML).sprite("walk_10").unwrap(), original().into()];
    for (corner, size) in [([0, 0], [3, 8]), ([2, 4], [9, 9]), ([6, 0], [2, 2])] {
        let [a, b] = [&packed, &whole].map(|it| it.part(corner.into(), size.into()).to_image());
        assert_eq!(a.pixels(), b.pixels());
    }
}

#[test]
fn pivots_and_aliases_are_read() {
    let pivots = |text: &str| [0, 1].map(|index| parse(text).frames()[index].sprite.pivot());
    assert_eq!(pivots(XML), [vec2(0.5, 1.0); 2]);
    let frames = r#""frames":[{UPRIGHT,"pivot":{"x":0,"y":1}},{TURNED,"anchor":{"x":0.25,"y":0}}]"#;
    assert_eq!(pivots(&json(frames, "")), [vec2(0.0, 1.0), vec2(0.25, 0.0)]);
    let slice = r#","meta":{"slices":[{"keys":[{"frame":1,"bounds":{"x":1,"y":2,"w":4,"h":4},"pivot":{"x":4,"y":4}}]}]}"#;
    assert_eq!(pivots(&json(r#""frames":[{UPRIGHT},{TURNED}]"#, slice))[1], vec2(0.5, 0.75));

    let text =
        plist(["textureRect={{2,2},{4,3}}", "textureRect={{0,0},{1,1}};alias=dot;anchor={0,0}"]);
    assert_eq!(pivots(&text), [vec2(0.5, 0.5), vec2(0.0, 1.0)]);
    assert_eq!(parse(&text).sprite("dot").unwrap().size(), uvec2(1, 1));
    assert_eq!(parse(&text).frames().len(), 2);
}

#[test]
fn tags_play_in_their_direction_with_each_frames_time() {
    // Keys that sort the other way round, and one twice.
    let frames = [("z", 1, 100), ("y", 2, 200), ("y", 3, 100)].map(|(name, width, ms)| {
        format!(r#""{name}":{{"frame":{{"x":0,"y":0,"w":{width},"h":1}},"duration":{ms}}}"#)
    });
    for (tag, direction, widths) in [
        (r#""direction":"forward""#, Direction::Forward, "122312231223"),
        (r#""direction":"reverse","repeat":"2""#, Direction::Reverse, "322132211111"),
        (r#""direction":"pingpong""#, Direction::Pingpong, "122322122322"),
        (r#""direction":"pingpong","repeat":"2""#, Direction::Pingpong, "122322111111"),
        (
            r#""direction":"pingpong_reverse","repeat":3"#,
            Direction::PingpongReverse,
            "322122322111",
        ),
    ] {
        let meta = format!(r#","meta":{{"frameTags":[{{"name":"go","from":0,"to":2,{tag}}}]}}"#);
        let atlas = parse(&json(&format!(r#""frames":{{{}}}"#, frames.join(",")), &meta));
        let clip = atlas.clip("go").unwrap();
        let shown = (0..12u16).map(|step| clip.at(f32::from(step * 6) * TICK).size().x.to_string());
        assert_eq!((atlas.tags()[0].direction, &*shown.collect::<String>()), (direction, widths));
    }
}

#[test]
fn numbered_frames_and_lists_make_animations() {
    let atlas = Atlas::from_rects(&sheet(0), [("run/10", [0, 0, 2, 2]), ("run/9", [0, 0, 1, 1])]);
    let widths = |clip: Clip| clip.sprites().map(|it| it.size().x).collect::<Vec<_>>();
    assert_eq!(widths(atlas.unwrap().clip("run").unwrap()), [1, 2]);
    let frames = r#""frames":{"a":{UPRIGHT},"b":{"frame":{"x":0,"y":0,"w":2,"h":2}}}"#;
    let atlas = parse(&json(frames, r#","animations":{"go":["b","a","b"]}"#));
    assert_eq!(widths(atlas.clip("go").unwrap()), [2, 10, 2]);
    assert!(atlas.clip("stop").unwrap_err().to_string().contains(r#"no animation "stop""#));
}

#[test]
fn odd_animations_leave_the_others_usable() {
    let tags = r#","meta":{"slices":null,"frameTags":[{"name":"go","from":0,"to":1},{"name":"go","from":0,"to":0}]}"#;
    let atlas = parse(&json(r#""frames":[{UPRIGHT}]"#, tags));
    assert!(atlas.clip("go").unwrap_err().to_string().contains(r#"tag "go" runs from 0 to 1"#));
    assert!(atlas.clip("go (2)").is_ok());

    let names = ["a_1@2x.png", "a_2@2x.png", "b 10000", "b 10001", "b 20000", "c_00009", "c_00010"];
    let atlas = Atlas::from_rects(&sheet(0), names.map(|name| (name, [0, 0, 1, 1]))).unwrap();
    assert_eq!(atlas.animations().collect::<Vec<_>>(), ["a", "b 1", "c"]);
}

#[test]
fn a_grid_skips_its_margin_and_spacing() {
    let grid = Grid { margin: uvec2(2, 2), spacing: uvec2(1, 0), ..Grid::new(uvec2(4, 3)) };
    let atlas = Atlas::from_grid(&sheet(0), grid).unwrap();
    assert_eq!(atlas.frames().len(), 6);
    assert_eq!(atlas.sprite("0").unwrap().to_image().pixel(0, 0), original().pixel(1, 3));
    assert_eq!(atlas.sprite("1").unwrap().to_image().pixel(2, 0), sheet(0).pixel(9, 2));
    assert!(Atlas::from_grid(&sheet(0), Grid::new(uvec2(17, 1))).is_err());
}

fn load(folder: &Path, text: &str) -> motefield::Result<Asset> {
    std::fs::write(folder.join("hero.data"), text).unwrap();
    Asset::load(folder.join("hero.data"))
}

#[test]
fn the_sheet_is_found_under_the_names_that_exporters_write() {
    for (written, saved) in [
        ("art.png", "art.png"),
        ("art.png", "ART.PNG"),
        ("art.png", "hero.png"),
        ("", "hero.png"),
        (r"C:\Users\artist\art.png", "art.png"),
        (r"Sheets\art.png", "sheets/art.png"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("sheets")).unwrap();
        sheet(0).save(folder.path().join(saved)).unwrap();
        let asset = load(folder.path(), &XML.replace("art.png", written));
        assert!(matches!(asset, Ok(Asset::Atlas(_))), "{written} as {saved}: {asset:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_file() {
    let folder = tempfile::tempdir().unwrap();
    sheet(0).save(folder.path().join("art.png")).unwrap();
    std::fs::write(folder.path().join("cut.png"), b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    let tagged =
        |tag| format!(r#","meta":{{"image":"art.png","frameTags":[{{"name":"go",{tag}}}]}}"#);
    let one = r#""frames":[{UPRIGHT}]"#;
    for (text, cause) in [
        (XML.replace("art.png", "lost.png"), r#"image "lost.png" is missing"#),
        (XML.replace("art.png", "cut.png"), "cut.png: cannot use the image"),
        (
            XML.replace(r#"x="9""#, r#"x="14""#),
            r#""walk_10.png", 3x4 at (14, 1), is outside its 16x8"#,
        ),
        (
            XML.replace(r#"x="9""#, r#"x="nine""#),
            r#""walk_10.png": its x, "nine", is not a number"#,
        ),
        (XML.replace(r#"x="9""#, r#"x="-9""#), "position is (-9, 1)"),
        (XML.replace(r#"Width="10""#, r#"Width="99999""#), "the limit is 16384"),
        (XML.replace("SubTexture", "sprite"), "<sprite> is not supported"),
        (XML[..90].to_owned(), "bad XML"),
        (plist(["x=1", "x=1"]), r#""walk_2.png": it has no textureRect"#),
        (plist(["frame={{2,2},{4,3}};triangles={}", "x=1"]), r#"its triangles has "{}""#),
        (json(one, &tagged(r#""from":0,"to":0,"direction":"up""#)), "unknown variant `up`"),
        (json(r#""frames":[{}]"#, ""), "missing field `frame` at line 1"),
        (json(r#""frames":[]"#, ""), "no frames"),
        (String::new(), "it is empty"),
    ] {
        let message = load(folder.path(), &text).unwrap_err().to_string();
        assert!(message.contains("hero.data") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_jpeg_opens_and_a_vast_image_is_refused_from_its_header() {
    let (mut jpeg, orange) = (Vec::new(), image::Rgb([250u8, 120, 10]));
    let encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    image::RgbImage::from_pixel(9, 5, orange).write_with_encoder(encoder).unwrap();
    let [r, g, b, a] = Image::decode(&jpeg).unwrap().pixel(8, 4).unwrap();
    assert!(r > 245 && g.abs_diff(120) < 4 && b < 15 && a == 255);

    assert!(Image::decode(&jpeg[..jpeg.len() - 3]).unwrap_err().to_string().contains("cut short"));
    let size = jpeg.windows(4).position(|bytes| bytes == [0, 5, 0, 9]).unwrap();
    jpeg[size..size + 4].fill(0xf0);
    assert!(Image::decode(&jpeg).unwrap_err().to_string().contains("limit of 16384x16384"));
}
