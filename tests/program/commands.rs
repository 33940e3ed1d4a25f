use motefield::Image;

use crate::support::*;

#[test]
fn a_game_ends_in_the_same_state_wherever_it_is_simulated_and_however_it_is_drawn() {
    let play = |how: &str| {
        json(&format!("play swarm --bot play --seed 4 --ticks 420 --particles 20k {how}"))
    };
    let reference = play("--no-draw --sim cpu");
    assert_eq!((&reference["ticks"], &reference["particles"]), (&420.into(), &20_000.into()));
    assert_eq!((&reference["outcome"], &reference["backend"]), (&"running".into(), &().into()));
    let gl = if cfg!(target_os = "linux") { "--backend gl" } else { "" };
    for how in
        ["--no-draw --sim gpu", &format!("--no-draw --sim gpu {gl}"), "--headless --size 200x300"]
    {
        let run = play(how);
        assert_eq!(
            (&run["state_hash"], &run["score"]),
            (&reference["state_hash"], &reference["score"]),
            "{how}"
        );
        assert_eq!(run["ms_median"].is_number(), how.contains("--headless"));
    }
}

#[test]
fn the_benchmark_draws_every_particle_and_reports_its_stages() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("a shot.PNG");
    for sim in ["cpu", "gpu"] {
        let mut command = motefield(&format!(
            "bench particles --count 50k --frames 3 --headless --json --sim {sim}"
        ));
        let result = json_of(command.arg("--screenshot").arg(&shot).output().unwrap());
        assert_eq!(
            (&result["count"], &result["frames"], &result["sim"]),
            (&50_000.into(), &3.into(), &sim.into())
        );
        assert!(
            result["ms_p99"].as_f64() >= result["ms_median"].as_f64()
                && result["stages"]["step"].is_number()
        );
        let blue: u32 =
            Image::load(&shot).unwrap().pixels().iter().map(|pixel| u32::from(pixel[2])).sum();
        assert!((48_000..=50_000).contains(&(blue / 16)), "{} particles on screen", blue / 16);
    }
}

#[test]
fn the_sprite_benchmark_draws_every_sprite_in_one_call() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let result = json_with("bench sprites --count 100 --frames 2 --headless --screenshot", &shot);
    assert_eq!((&result["scene"], &result["draw_calls"]), (&"sprites".into(), &1.into()));
    // A disc that fades evenly holds a third of the light of a solid one.
    let blue: f32 = Image::load(&shot).unwrap().pixels().iter().map(|it| f32::from(it[2])).sum();
    let discs = blue / 255.0 / (std::f32::consts::PI * 64.0 / 3.0);
    assert!((97.0..=101.0).contains(&discs), "{discs}");
}

#[test]
fn adapters_are_listed() {
    assert!(json("adapters")[0]["name"].is_string());
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_flag() {
    for (arguments, words) in [
        ("play swarm --particles lots", ["--particles", "250k"]),
        ("play swarm --particles 9000M", ["--particles", "the most is"]),
        ("play swarm --size 0x0", ["--size", "1920x1080"]),
        ("play swarm --screenshot no/such/folder.png", ["--screenshot", "no folder"]),
        ("play pong", ["pong", "swarm"]),
        ("bench --frames 0", ["--frames", "from 1"]),
    ] {
        assert_fails(&mut motefield(arguments), 2, &words);
    }
}

#[test]
fn a_missing_back_end_or_adapter_is_answered_with_those_that_exist() {
    let missing = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    let play = |how: &str| motefield(&format!("play swarm --headless --ticks 1 {how}"));
    assert_fails(
        &mut play(&format!("--backend {missing}")),
        1,
        &[missing, "This system has:", "--backend"],
    );
    assert_fails(play("").env("WGPU_BACKEND", missing), 1, &["WGPU_BACKEND", "This system has:"]);
    assert_fails(&mut play("--adapter voodoo"), 1, &["voodoo", "--adapter \""]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_driver_or_no_display_the_error_says_what_would_work() {
    let without_drivers = |arguments| {
        let mut command = motefield(arguments);
        for name in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
            command.env(name, "/dev/null");
        }
        command
    };
    assert_fails(
        &mut without_drivers("play swarm --headless"),
        1,
        &["no graphics adapter", "--no-draw"],
    );
    let output = without_drivers("play swarm --no-draw --ticks 5 --particles 1k --json").output();
    assert_eq!(json_of(output.unwrap())["sim"], "cpu");
    assert_fails(&mut motefield("play swarm"), 1, &["cannot open a window", "--headless"]);
}
