//! `inspect` and `view`.

use std::path::{Path, PathBuf};

use motefield::Image;
use serde_json::json;

use crate::support::*;

/// Two 4x4 frames, red and then blue.
fn atlas_in(folder: &Path) -> PathBuf {
    let pixel =
        |at: motefield::math::UVec2| if at.x < 4 { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
    Image::from_fn([8, 4].into(), pixel).save(folder.join("blink.png")).unwrap();
    let frame = |x| json!({ "frame": { "x": x, "y": 0, "w": 4, "h": 4 }, "duration": 200 });
    let tag = json!({ "name": "blink", "from": 0, "to": 1, "direction": "forward" });
    let atlas =
        json!({ "frames": { "off": frame(0), "on": frame(4) }, "meta": { "frameTags": [tag] } });
    std::fs::write(folder.join("blink.json"), atlas.to_string()).unwrap();
    folder.join("blink.json")
}

#[test]
fn inspect_describes_and_extracts_and_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let (atlas, out) = (atlas_in(folder.path()), folder.path().join("new/frames"));
    let extract = |file: &Path| {
        let mut command = motefield("inspect --json --extract");
        command.arg(&out).arg(file);
        command
    };
    for _ in 0..2 {
        let result = json_of(extract(&atlas).output().unwrap());
        assert_eq!(
            (&result["kind"], &result["tags"][0]["direction"]),
            (&json!("atlas"), &json!("forward"))
        );
        assert_eq!(
            (&result["frames"][1]["name"], &result["frames"][1]["size"]),
            (&json!("on"), &json!([4, 4]))
        );
        assert_eq!(Image::load(out.join("1.png")).unwrap().pixels(), [[0, 0, 255, 255]; 16]);
    }
    assert_fails(&mut extract(&out.join("0.png")), 1, &["0.png", "nothing was written"]);
    std::fs::write(out.join("1.png"), "a drawing").unwrap();
    assert_fails(&mut extract(&atlas), 1, &["1.png", "nothing was written"]);
    assert_eq!(std::fs::read(out.join("1.png")).unwrap(), b"a drawing");

    let sheet = folder.path().join("blink.png");
    assert_eq!(json_with("inspect", &sheet), json!({ "kind": "image", "size": [8, 4] }));
    assert_eq!(json_with("inspect --grid 2x4", &sheet)["frames"][3]["name"], "3");
    std::fs::remove_file(sheet).unwrap();
    assert_fails(motefield("inspect").arg(&atlas), 1, &["blink.json", "blink.png is missing"]);
}

#[test]
fn view_shows_an_image_and_plays_an_atlas() {
    let folder = tempfile::tempdir().unwrap();
    let (atlas, shot) = (atlas_in(folder.path()), folder.path().join("shot.png"));
    let shown = |file: &Path, ticks, x, y| {
        let mut view = motefield(&format!("view --headless --json --ticks {ticks} --screenshot"));
        json_of(view.arg(&shot).arg(file).output().unwrap());
        Image::load(&shot).unwrap().pixel(x, y).unwrap()
    };
    let [red, blue] = [[255, 0, 0, 255], [0, 0, 255, 255]];
    assert_eq!([6, 18, 30].map(|ticks| shown(&atlas, ticks, 1080, 500)), [red, blue, red]);
    assert_eq!(shown(&folder.path().join("blink.png"), 1, 700, 360), blue);
}

#[test]
fn a_map_is_described_and_shown() {
    let map = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/maps/orthogonal.tmx");
    let result = json_with("inspect", &map);
    assert_eq!(
        (&result["orientation"], &result["tile_size"]),
        (&json!("orthogonal"), &json!([16, 16]))
    );
    assert_eq!(
        result["layers"][1],
        json!({ "name": "flips", "kind": "tile", "depth": 0, "non_empty": 8 })
    );
    assert_eq!(
        result["layers"][6],
        json!({ "name": "things", "kind": "object", "depth": 0, "objects": 3 })
    );

    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    json_of(motefield("view --headless --json --screenshot").arg(&shot).arg(map).output().unwrap());
    assert_eq!(Image::load(&shot).unwrap().pixel(262, 86), Some([230, 70, 70, 255]));
}

#[test]
fn every_preset_draws_and_opening_one_in_the_lab_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let presets = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/effects/presets"));
    for file in presets.unwrap().map(|entry| entry.unwrap().path()) {
        assert_eq!(json_with("inspect", &file)["kind"], "effect");
        let mut lab = motefield(
            "lab --headless --size 640x360 --ticks 40 --json --screenshot a.png --data-dir .",
        );
        json_of(lab.arg(file.file_stem().unwrap()).current_dir(&folder).output().unwrap());
        let shot = Image::load(folder.path().join("a.png")).unwrap();
        assert!(shot.pixels().iter().filter(|it| it[0].max(it[2]) > 60).count() > 20, "{file:?}");
        assert!(!folder.path().join("unsaved").exists(), "{file:?}");
    }
    assert_fails(&mut motefield("lab galaxi --headless"), 1, &["galaxi", "galaxy, fire"]);
}
