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
