//! `replay` and `scores`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use motefield::replay::{Header, Replay, SIMULATION};

use crate::support::*;

/// A stored run in a version of the format. The first was played in a window and lost.
fn fixture(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/swarm-v{version}.replay"))
}

/// A run of this very program, marked as a person's.
static RUN: LazyLock<Replay> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let (path, how) = (folder.path().join("run"), "--particles 5k --seed 8 --no-draw --sim cpu");
    json_with(&format!("play swarm --bot play --ticks 400 {how} --record"), &path);
    let mut run = Replay::load(path).unwrap();
    run.header.ranked = true;
    run
});

/// That run's file.
fn honest(folder: &Path) -> PathBuf {
    let path = folder.join("honest.replay");
    RUN.save(&path).unwrap();
    path
}

/// That run as a well-formed file that says something else.
fn forged(folder: &Path, change: fn(&mut Header)) -> PathBuf {
    let (mut replay, path) = (RUN.clone(), folder.join("forged.replay"));
    change(&mut replay.header);
    replay.save(&path).unwrap();
    path
}

fn in_data(arguments: &str, data: &Path) -> std::process::Command {
    let mut command = motefield("--sim cpu --json --data-dir");
    command.arg(data).args(arguments.split_whitespace());
    command
}

fn list(data: &Path) -> serde_json::Value {
    json_of(in_data("scores list swarm", data).output().unwrap())
}

#[test]
fn a_recording_replays_to_the_same_state_on_either_executor_checked_or_watched() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("run.replay");
    for ending in ["--bot play --ticks 250", "--bot idle --seed 3"] {
        let played = json_with(
            &format!("play swarm --particles 3k --no-draw --sim cpu {ending} --record"),
            &record,
        );
        for how in ["--check --sim cpu", "--check --sim gpu", "--headless --size 160x90"] {
            let replayed = json_with(&format!("replay {how}"), &record);
            for key in ["game", "seed", "particles", "ticks", "score", "outcome", "state_hash"] {
                assert!(replayed[key] == played[key] && !played[key].is_null(), "{key} with {how}");
            }
        }
    }
    assert_fails(
        in_data("scores import", folder.path()).arg(&record),
        1,
        &["run.replay", "a bot's"],
    );
}

#[test]
fn a_friends_score_is_imported_once_listed_and_exported_again() {
    let (mine, theirs) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (header, sent) = (&RUN.header, mine.path().join("sent"));
    assert_fails(in_data("scores export swarm", mine.path()).arg(&sent), 1, &["no swarm score"]);
    let import = |file| json_of(in_data("scores import", mine.path()).arg(file).output().unwrap());
    let imports = [
        import(honest(mine.path())),
        import(forged(mine.path(), |it| it.name = "Named".to_owned())),
        import(forged(mine.path(), |it| it.name = "Thief".to_owned())),
    ];
    assert_eq!(
        imports.map(|it| format!("{} {}", it["name"], it["added"])),
        ["\"Player\" true", "\"Named\" true", "\"Named\" false"]
    );
    let notes = mine.path().join("notes.txt");
    std::fs::write(&notes, "not a replay").unwrap();
    assert_fails(in_data("scores export swarm", mine.path()).arg(&notes), 2, &["left alone"]);
    json_of(in_data("scores export SWARM", mine.path()).arg(&sent).output().unwrap());
    json_of(in_data("scores import", theirs.path()).arg(&sent).output().unwrap());
    let listed = list(theirs.path());
    assert_eq!(
        (&listed[0]["score"], &listed[0]["verified"], &listed[1]),
        (&header.score.into(), &true.into(), &().into())
    );
    assert_eq!(listed, list(mine.path()));
}

#[test]
fn a_false_cut_or_oversized_replay_is_refused_and_adds_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let refused = |file: &Path, words: &str| {
        let name = file.file_name().unwrap().to_str().unwrap();
        assert_fails(in_data("scores import", folder.path()).arg(file), 1, &[name, words]);
        assert_fails(in_data("replay --check", folder.path()).arg(file), 1, &[name, words]);
    };
    refused(&forged(folder.path(), |it| it.score += 1), "but its inputs give");
    refused(
        &forged(folder.path(), |it| it.seed += 1),
        "first differs at the checkpoint of tick 120",
    );
    let mut watch = in_data("replay --headless --size 160x90", folder.path());
    assert_fails(watch.arg(folder.path().join("forged.replay")), 1, &["first differs"]);
    refused(
        &forged(folder.path(), |it| it.rules = 77),
        &format!("release {:?} made it under version 77", env!("CARGO_PKG_VERSION")),
    );
    refused(
        &forged(folder.path(), |it| *it.assets.get_mut("swarm.toml").unwrap() ^= 1),
        "made it with [\"swarm.toml\"], and the files in use differ",
    );
    refused(&forged(folder.path(), |it| it.game = "../x".to_owned()), "not a game here");
    refused(&forged(folder.path(), |it| it.particles = u32::MAX), "do not fit");

    let (file, bytes) = (folder.path().join("bad.replay"), RUN.to_bytes());
    refused(&file, "os error 2");
    for (content, words) in
        [(&bytes[..bytes.len() - 9], "cut short"), (b"", "not a Motefield replay")]
    {
        std::fs::write(&file, content).unwrap();
        refused(&file, words);
    }
    std::fs::File::create(&file).unwrap().set_len(65 << 20).unwrap();
    refused(&file, "larger than the limit");
    assert_eq!(list(folder.path()), serde_json::json!([]));
}

#[test]
fn a_score_from_older_rules_stays_on_the_board_but_hides_nothing_and_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("scores/swarm")).unwrap();
    forged(&folder.path().join("scores/swarm"), |it| it.rules = 0);
    let entry = &list(folder.path())[0];
    assert!(entry["score"].as_u64() > Some(0) && entry["verified"] == false && entry["rules"] == 0);

    let sent = folder.path().join("sent");
    assert_fails(
        in_data("scores export swarm", folder.path()).arg(&sent),
        1,
        &["could not be imported", "version 0"],
    );
    forged(&folder.path().join("scores/swarm"), |it| (it.rules, it.score) = (0, 9_999));
    json_of(in_data("scores import", folder.path()).arg(honest(folder.path())).output().unwrap());
    assert_eq!(list(folder.path())[1]["verified"], true);
    json_of(in_data("scores export swarm", folder.path()).arg(&sent).output().unwrap());
    json_of(in_data("scores import", folder.path()).arg(&sent).output().unwrap());
}

#[test]
fn every_version_of_the_format_opens_whole_and_is_saved_again_as_the_same_run() {
    let expected =
        [(1, 463, 472, 0, 0x3848_9612_20dd_e627), (2, 400, 164, 1, 0x631c_fa14_2c83_82ee)];
    for (version, ticks, score, assets, id) in expected {
        let mut run = Replay::load(fixture(version)).unwrap();
        let Header { simulation, release, seed, .. } = &run.header;
        assert_eq!((*simulation, &**release, *seed), (version, "0.1.0", 8));
        assert_eq!(
            (run.header.ticks, run.header.score, run.header.assets.len()),
            (ticks, score, assets)
        );
        assert!(run.final_hash().is_some());
        run.header.name = "Renamed".to_owned();
        let again = Replay::parse(&run.to_bytes()).unwrap();
        assert_eq!((again.id(), again), (id, run));
    }
}

#[test]
fn a_run_of_an_older_simulation_keeps_its_score_and_is_never_called_false() {
    let folder = tempfile::tempdir().unwrap();
    let (data, sent) = (folder.path(), folder.path().join("sent"));
    std::fs::create_dir_all(data.join("scores/swarm")).unwrap();
    std::fs::copy(fixture(1), data.join("scores/swarm/old.replay")).unwrap();
    for (command, file) in [
        ("replay", fixture(1)),
        ("replay --check", fixture(1)),
        ("replay --headless", fixture(1)),
        ("scores import", fixture(1)),
        ("scores export swarm", sent.clone()),
    ] {
        let words = "release \"0.1.0\" made it under version 1 of the engine's simulation";
        assert_fails(in_data(command, data).arg(file), 1, &[words, "cannot be played"]);
    }

    json_of(in_data("scores import", data).arg(honest(data)).output().unwrap());
    let listed = list(data);
    let line = |simulation: u32| {
        let row =
            listed.as_array().unwrap().iter().find(|it| it["simulation"] == simulation).unwrap();
        (row["name"].as_str().unwrap(), row["score"].as_u64().unwrap(), row["verified"] == true)
    };
    assert_eq!(
        [1, SIMULATION].map(line),
        [("Player", 472, false), ("Player", RUN.header.score, true)]
    );
    json_of(in_data("scores export swarm", data).arg(&sent).output().unwrap());
    assert_eq!(Replay::load(sent).unwrap().id(), RUN.id());
}

#[test]
fn each_games_replay_covers_its_effect_file() {
    let folder = tempfile::tempdir().unwrap();
    for game in ["swarm", "starfall", "swing", "ledge"] {
        let (record, name) = (folder.path().join(game), format!("{game}.toml"));
        json_with(
            &format!("play {game} --particles 1k --no-draw --sim cpu --ticks 2 --record"),
            &record,
        );
        let effects = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/effects");
        let hash =
            motefield::effect::Effect::fingerprint(&std::fs::read(effects.join(&name)).unwrap());
        assert_eq!(Replay::load_header(record).unwrap().assets[&name], hash);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("precious");
    RUN.save(&target).unwrap();
    json_of(in_data("scores import", folder.path()).arg(&target).output().unwrap());
    // No file may grow, which fails a write just as a full disk does.
    let mut command = std::process::Command::new("sh");
    command.args([
        "-c",
        "trap '' XFSZ; ulimit -f 0; exec \"$@\"",
        "sh",
        env!("CARGO_BIN_EXE_motefield"),
    ]);
    command.args(["scores", "export", "swarm"]).arg(&target).arg("--data-dir").arg(folder.path());
    assert_fails(&mut command, 1, &["precious", "cannot save"]);
    assert_eq!(Replay::load(&target).unwrap(), *RUN);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}
