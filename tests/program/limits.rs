//! What is past a limit, or too much for memory, is refused and does not crash.

use std::process::Command;

use crate::support::*;

/// The program with so many MiB of memory and seconds of processor time.
fn capped(mebibytes: u32, seconds: u32, arguments: &str) -> Command {
    let mut command = Command::new("prlimit");
    command.arg(format!("--data={}", u64::from(mebibytes) << 20)).arg(format!("--cpu={seconds}"));
    command.arg(env!("CARGO_BIN_EXE_motefield")).args(arguments.split_whitespace());
    command
}

#[test]
fn past_a_limit_the_refusal_comes_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let sparse = |name: &str, start: &str, size: u64| {
        write(name, start.as_bytes());
        let file = std::fs::File::options().write(true).open(folder.path().join(name));
        file.unwrap().set_len(size).unwrap();
    };
    sparse("vast.png", "", 2 << 30);
    sparse("vast.replay", "motefield replay 1\n", 65 << 20);
    sparse("vast.json", "{", 900 << 20);
    sparse("vast.toml", "version = 1\n", 65 << 20);

    let mut png = motefield::Image::from_fn([1, 1].into(), |_| [0; 4]).to_png().unwrap();
    png[16..24].copy_from_slice(&[40_000u32.to_be_bytes(); 2].concat());
    let sum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&sum.to_be_bytes());
    write("wide.png", &png);
    write("many.toml", b"version = 1\n[[emitter]]\ncapacity = 2_000_000_000\n");
    let size = r#"width="60000" height="60000""#;
    let layer = format!(r#"<layer {size}><data encoding="csv">0</data></layer>"#);
    let map = format!(
        r#"<map orientation="orthogonal" {size} tilewidth="8" tileheight="8">{layer}</map>"#
    );
    write("wide.tmx", map.as_bytes());
    let header = r#"{"game":"swarm","rules":1,"release":"","seed":1,"particles":1,"ranked":true,"name":"","ticks":9000000,"score":9,"outcome":"lost"}"#;
    let long = format!("motefield replay 1\n{header}\n").into_bytes();
    write("long.replay", &[&long[..], &crc32fast::hash(&long).to_le_bytes()].concat());

    for (arguments, status, words) in [
        ("play swarm --particles 501M", 2, ["--particles", "500M"]),
        ("play swarm --size 16385x9", 2, ["--size", "16384"]),
        ("view vast.png", 1, ["vast.png", "limit"]),
        ("view wide.png", 1, ["wide.png", "16384x16384"]),
        ("view vast.json", 1, ["vast.json", "limit"]),
        ("lab vast.toml", 1, ["vast.toml", "limit"]),
        ("view many.toml", 1, ["many.toml", "1000000000"]),
        ("view wide.tmx", 1, ["wide.tmx", "limit"]),
        ("replay vast.replay", 1, ["vast.replay", "limit"]),
        ("replay long.replay", 1, ["long.replay", "a day"]),
    ] {
        assert_fails(capped(200, 2, arguments).current_dir(&folder), status, &words);
    }
}

/// A software adapter's memory is the process's own, so a cap on that stands for a full GPU.
#[test]
fn running_out_of_memory_is_an_error() {
    let bench = "bench particles --headless --frames 1 --backend vulkan --adapter llvmpipe";
    for (how, words) in [
        ("--count 90M --sim cpu", "refused the memory"),
        ("--count 90M --sim gpu", "the GPU's memory"),
        ("--count 1k --size 16000x16000", "ran out of memory"),
    ] {
        assert_fails(&mut capped(900, 60, &format!("{bench} {how}")), 1, &[words]);
    }
}
