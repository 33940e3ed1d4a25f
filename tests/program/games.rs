//! Each game, played by its bot.

use motefield::Image;

use crate::golden::assert_golden;
use crate::support::*;

/// Checks the picture of a run after `ticks`.
fn assert_frame(golden: &str, game: &str, ticks: u32) {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let how = "--bot play --seed 1 --particles 20k --no-draw --sim cpu --bloom off --size 640x360";
    json_with(&format!("play {game} {how} --ticks {ticks} --screenshot"), &shot);
    assert_golden(golden, &Image::load(shot).unwrap());
}

#[test]
fn starfall_shows_a_wave() {
    assert_frame("starfall-wave", "starfall", 4_560);
}

#[test]
fn starfall_shows_its_boss() {
    assert_frame("starfall-boss", "starfall", 10_200);
}

#[test]
fn swing_shows_its_forest() {
    assert_frame("swing", "swing", 700);
}

#[test]
fn a_run_recorded_on_the_cpu_replays_on_the_gpu() {
    let folder = tempfile::tempdir().unwrap();
    for (game, ticks) in [("starfall", 3_300), ("swing", 1_500)] {
        let file = folder.path().join(game);
        let play =
            format!("play {game} --bot play --ticks {ticks} --particles 2k --no-draw --sim cpu");
        let played = json_with(&format!("{play} --record"), &file);
        let checked = json_with("replay --check --sim gpu", &file);
        assert_eq!(
            (&checked["state_hash"], &checked["sim"]),
            (&played["state_hash"], &"gpu".into())
        );
        assert!(played["score"].as_u64() > Some(0));
    }
}
