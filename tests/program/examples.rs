use std::path::Path;
use std::process::Command;

use motefield::Image;

/// A plain `cargo test` has built them beside the program. Sandfall, a folder, has tests of its own.
#[test]
fn every_example_runs_and_draws_something() {
    let (built, folder) = (
        Path::new(env!("CARGO_BIN_EXE_motefield")).with_file_name("examples"),
        tempfile::tempdir().unwrap(),
    );
    let sources = Path::new("examples").read_dir().unwrap().map(|it| it.unwrap().path());
    let sources: Vec<_> =
        sources.filter(|it| it.extension().is_some_and(|it| it == "rs")).collect();
    assert!(sources.len() > 10);
    for name in sources.iter().map(|it| it.file_stem().unwrap()) {
        let shot = folder.path().join(name).with_extension("png");
        let output = Command::new(built.join(name)).env("MOTEFIELD_SNAPSHOT", &shot).output();
        assert!(output.as_ref().is_ok_and(|it| it.status.success()), "{name:?}: {output:?}");
        let picture = Image::load(shot).unwrap();
        let drawn = picture.pixels().iter().filter(|&it| *it != picture.pixels()[0]).count();
        assert!(drawn > 2_000, "{name:?}: {drawn}");
    }
}
