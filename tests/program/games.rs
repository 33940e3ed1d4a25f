//! Each game, played by its bot.

use motefield::Image;

use crate::support::*;

/// Checks the picture of a run after `ticks`.
fn assert_frame(golden: &str, game: &str, ticks: u32) {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let how = "--bot play --seed 1 --particles 20k --no-draw --sim cpu --bloom off --size 640x360";
    json_with(&format!("play {game} {how} --ticks {ticks} --screenshot"), &shot);
    motefield::assert_golden(format!("tests/golden/{golden}.png"), &Image::load(shot).unwrap());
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
fn a_run_recorded_on_the_cpu_replays_on_the_gpu() {
    let folder = tempfile::tempdir().unwrap();
    for (game, ticks) in [("starfall", 3_300), ("swing", 1_500), ("ledge", 600), ("pour", 300)] {
        let file = folder.path().join(game);
        let play =
            format!("play {game} --bot play --ticks {ticks} --particles 2k --no-draw --sim cpu");
        let played = json_with(&format!("{play} --record"), &file);
        let checked = json_with("replay --check --sim gpu", &file);
        assert_eq!(
            (&checked["state_hash"], &checked["sim"]),
            (&played["state_hash"], &"gpu".into())
        );
        assert!(played["score"].as_u64() > Some(0) || game == "pour");
    }
}

#[test]
fn a_replay_of_a_players_level_needs_that_level() {
    let folder = tempfile::tempdir().unwrap();
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/updraft.tmx");
    let (replay, how) = (folder.path().join("run"), "--sim cpu --json");
    let mut play = motefield(&format!(
        "play ledge --bot play --ticks 200 --particles 0 --no-draw {how} --record"
    ));
    let played = json_of(play.arg(&replay).args(["--level", level]).output().unwrap());
    let mut check = motefield(&format!("replay --check {how}"));
    assert_fails(check.arg(&replay), 1, &["updraft.tmx", "differ"]);
    assert_eq!(
        json_of(check.args(["--level", level]).output().unwrap())["state_hash"],
        played["state_hash"]
    );
    assert_fails(motefield("play swarm --level").arg(level), 2, &["--level"]);
}
