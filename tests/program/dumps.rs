//! `--dump`, and the state hash of `view`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

const HEADER: &str = "emitter,id,tag,x,y,vx,vy\n";
/// The first emitter stays empty, the second moves a pixel a tick, and the third has a behaviour.
const EFFECT: &str = "version = 2
[[emitter]]
name = 'idle'
[[emitter]]
name = 'steady'
burst = 2
lifetime = 1
source = { area = { point = [10, -20.5] }, velocity = [60, 0], tag = 7 }
[[emitter]]
name = 'wild'
burst = 300
lifetime = 1
source.speed = [10, 90]
behaviour.wgsl = '''
fn update(before: Particle) -> Particle {
    var p = before;
    p.velocity += sin(p.position.yx) * 40.0 * DT;
    return p;
}'''
";

fn effect_in(folder: &Path) -> PathBuf {
    let path = folder.join("effect.toml");
    fs::write(&path, EFFECT).unwrap();
    path
}

fn dumped(arguments: &str, folder: &Path) -> (Value, String) {
    let mut command =
        motefield(&format!("{arguments} --headless --size 64x36 --json --dump out.csv"));
    let result = json_of(command.current_dir(folder).output().unwrap());
    (result, fs::read_to_string(folder.join("out.csv")).unwrap())
}

#[test]
fn an_effect_is_dumped_after_exactly_its_ticks_and_alike_on_both_executors() {
    let folder = tempfile::tempdir().unwrap();
    effect_in(folder.path());
    let view = |flags: &str| dumped(&format!("view effect.toml {flags}"), folder.path());
    let [(cpu, rows), (gpu, gpu_rows)] =
        ["cpu", "gpu"].map(|sim| view(&format!("--ticks 25 --sim {sim}")));
    assert!(
        rows.starts_with(&format!("{HEADER}1,0,7,35,-20.5,60,0\n1,1,7,35,-20.5,60,0\n2,0,0,")),
        "{rows}"
    );
    assert_eq!((rows.lines().count(), &rows), (303, &gpu_rows));
    assert_eq!((&cpu["state_hash"], &gpu["sim"]), (&gpu["state_hash"], &"gpu".into()));
    assert_ne!(view("--ticks 26 --sim cpu").0["state_hash"], cpu["state_hash"]);
    assert_eq!(view("--ticks 90 --sim cpu").1, HEADER, "it must not start again");
}

#[test]
fn a_benchmark_is_dumped_alike_on_both_executors() {
    let folder = tempfile::tempdir().unwrap();
    let bench = |sim| {
        dumped(&format!("bench behaviour --count 2k --frames 2 --sim {sim}"), folder.path()).1
    };
    let [cpu, gpu] = ["cpu", "gpu"].map(bench);
    assert!(cpu == gpu && cpu.starts_with(HEADER));
    let xs = cpu.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().parse::<f32>().unwrap());
    assert!((xs.sum::<f32>() / 2_000.0 - 640.0).abs() < 30.0);
}

#[test]
fn a_dump_that_cannot_be_made_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (effect, out) = (effect_in(folder.path()), folder.path().join("out.csv"));
    let refuses = |arguments: &str, path: &Path, status, words| {
        assert_fails(
            motefield(arguments).args(["--headless", "--dump"]).arg(path),
            status,
            &[words],
        );
    };
    refuses("view assets/art/forest-far.png", &out, 1, "--dump is for an effect");
    refuses("bench", &out, 2, "--dump needs one scene");
    refuses("bench particles --hold", &out, 2, "--dump needs one scene");
    refuses("bench particles", &folder.path().join("no/out.csv"), 2, "there is no folder");
    refuses("bench particles", folder.path(), 2, "not an ordinary file");
    refuses("bench particles", &effect, 2, "left alone");
    let too_long = folder.path().join("a".repeat(300));
    refuses("bench particles --count 9 --frames 1", &too_long, 1, "cannot save");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "only the effect is there");
}
