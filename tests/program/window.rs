//! Plays in a real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use motefield::Image;

use crate::support::*;

/// A child process that does not outlive its test.
struct Owned(Option<Child>);

impl Drop for Owned {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            _ = (child.kill(), child.wait());
        }
    }
}

struct Desktop {
    display: String,
    _server: Owned,
}

impl Desktop {
    fn start() -> Self {
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1000x800x24", "-noreset"])
            .stdout(Stdio::piped())
            .spawn()
            .expect("Xvfb is needed: scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: Owned(Some(server)) }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("timeout");
        command
            .args(["60", "xdotool"])
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display);
        let output = command.output().unwrap();
        assert!(
            output.status.success(),
            "xdotool {arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Tries to take the pointer out of the window until the game does, or does not, stop it.
    fn wait_for_confinement(&self, is_confined: bool, nudge: &str) {
        for _ in 0..300 {
            self.xdotool(nudge);
            sleep(Duration::from_millis(200));
            if self.xdotool("mousemove 900 700 getmouselocation").starts_with("x:900")
                != is_confined
            {
                return;
            }
        }
        panic!("the cursor's confinement never became {is_confined}");
    }
}

#[test]
fn a_player_starts_steers_pauses_and_finds_the_score_saved() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (shot, record) = (folder.path().join("last.png"), folder.path().join("run.replay"));
    // Half size, with a bar of 60 pixels above and below.
    let mut command = motefield("play swarm --particles 20k --seed 1 --size 640x480 --json");
    // A dense display, no audio device, and a French keyboard, on which the A key types a Q.
    command.env("WINIT_X11_SCALE_FACTOR", "2").env("ALSA_CONFIG_PATH", "/dev/null");
    let layout = Command::new("setxkbmap").arg("fr").env("DISPLAY", &desktop.display).status();
    assert!(layout.unwrap().success());
    command.stderr(Stdio::piped());
    command
        .arg("--screenshot")
        .arg(&shot)
        .arg("--record")
        .arg(&record)
        .arg("--data-dir")
        .arg(folder.path());
    let mut game = Owned(Some(
        command.env("DISPLAY", &desktop.display).stdout(Stdio::piped()).spawn().unwrap(),
    ));
    let window = desktop.xdotool("search --sync --onlyvisible --name ^Motefield");
    desktop.xdotool(&format!("windowfocus --sync {window}"));

    // Play, steer, and pause.
    desktop.wait_for_confinement(true, "mousemove 320 217 click 1");
    desktop.xdotool("mousemove 100 300 sleep 1 keydown q sleep 1.5 keyup q key Escape");
    desktop.wait_for_confinement(false, "sleep 0");
    // Going on puts the cursor back on the dot: at the mouse's height, and at the left wall.
    desktop.xdotool("mousemove 320 198 click 1");
    assert!(
        (0..300).any(|_| desktop.xdotool("sleep 0.1 getmouselocation").starts_with("x:3 y:300 "))
    );
    // Being told to terminate in mid-run loses nothing.
    let pid = game.0.as_ref().unwrap().id().to_string();
    assert!(Command::new("sh").args(["-c", "kill $0", &pid]).status().unwrap().success());

    let output = game.0.take().unwrap().wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("no audio device").count(), 1);
    let result = json_of(output);
    assert!(result["ticks"].as_u64() > Some(30) && result["outcome"] == "running", "{result}");
    assert_eq!(Image::load(&shot).unwrap().pixel(3, 30), Some([0, 0, 0, 255]));
    assert_eq!(json_with("replay --check", &record)["state_hash"], result["state_hash"]);
    assert_eq!(
        json_with("scores list swarm --data-dir", folder.path())[0]["score"],
        result["score"]
    );
}

#[test]
fn the_lab_changes_a_value_saves_it_and_opens_it_again() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let (path, text) =
        (folder.path().join("a.toml"), "version = 2\n\n[[emitter]]\nrate = 10 # mine\n");
    std::fs::write(&path, text).unwrap();
    let eventually = |keys: &str, is_done: &mut dyn FnMut() -> bool| {
        assert!((0..60).any(|_| (desktop.xdotool(keys), is_done()).1), "{keys}");
    };
    let open = || {
        let mut command = motefield("lab --size 1000x400 --json --data-dir");
        command.arg(folder.path()).arg(&path).env("DISPLAY", &desktop.display);
        let lab = Owned(Some(command.stdout(Stdio::piped()).spawn().unwrap()));
        let window = desktop.xdotool("search --sync --onlyvisible --name ^Motefield");
        desktop.xdotool(&format!("windowfocus --sync {window}"));
        lab
    };
    let enter = |y: u32, digit: u32| {
        format!(
            "mousemove 118 {y} sleep 0.4 click 1 sleep 0.4 key ctrl+a {digit} {digit} Return sleep 0.4"
        )
    };
    let saved = || std::fs::read_to_string(&path).unwrap();
    let (rate, burst) = (166, 190);

    let mut lab = open();
    eventually(&format!("{} key ctrl+s sleep 0.4", enter(rate, 7)), &mut || saved() != text);
    assert_eq!(saved(), text.replace("10", "77"));
    eventually("key ctrl+q sleep 0.4", &mut || {
        lab.0.as_mut().unwrap().try_wait().unwrap().is_some()
    });

    // With an edit, it asks and does not quit. Killed, it keeps the edit, and what it had opened.
    let mut lab = open();
    eventually("key F12 sleep 0.4", &mut || folder.path().join("a.png").exists());
    desktop.xdotool(&format!("{} sleep 1 key ctrl+q sleep 2", enter(burst, 5)));
    let mut child = lab.0.take().unwrap();
    assert!(child.try_wait().unwrap().is_none());
    assert!(
        Command::new("sh")
            .args(["-c", "kill $0", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(json_of(child.wait_with_output().unwrap())["kind"], "effect");
    let rescued = &json_with("inspect", &folder.path().join("unsaved/a.toml"))["emitters"][0];
    assert_eq!((rescued["rate"].as_f64(), rescued["burst"].as_u64()), (Some(77.0), Some(55)));
    assert_eq!(saved(), text.replace("10", "77"));
}

#[test]
fn resizing_shrinking_to_a_pixel_and_hiding_do_no_harm() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    for how in ["--backend vulkan --sim gpu --bloom on", "--backend gl"] {
        let mut command = motefield(&format!("play swarm --bot play --particles 20k --json {how}"));
        command.arg("--data-dir").arg(folder.path()).arg("--record").arg(folder.path().join("run"));
        command.args(["--seed", "1", "--size", "400x300"]).env("DISPLAY", &desktop.display);
        let mut game = Owned(Some(command.stdout(Stdio::piped()).spawn().unwrap()));
        let window = desktop.xdotool("search --sync --onlyvisible --name ^Motefield");
        sleep(Duration::from_secs(2));
        for step in 0..60 {
            let (width, height) = (1 + step * 137 % 900, 1 + step * 59 % 700);
            desktop.xdotool(&format!("windowsize {window} {width} {height} sleep 0.02"));
        }
        desktop.xdotool(&format!(
            "windowsize {window} 1 1 sleep 1 windowsize {window} 900 1 sleep 0.3 windowunmap {window} \
             sleep 0.5 windowmap {window} windowsize {window} 320 180 sleep 1"
        ));
        let pid = game.0.as_ref().unwrap().id().to_string();
        assert!(Command::new("kill").arg(pid).status().unwrap().success());
        let result = json_of(game.0.take().unwrap().wait_with_output().unwrap());
        let checked = json_with("replay --check --sim cpu", &folder.path().join("run"));
        assert!(
            result["ticks"].as_u64() > Some(10) && checked["state_hash"] == result["state_hash"]
        );
    }
}

#[test]
fn verify_presents_a_test_card_and_resizes_it() {
    let (desktop, mut command) = (Desktop::start(), motefield("verify --only presenting --json"));
    command.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", "1.5");
    for adapter in json_of(command.output().unwrap())["adapters"].as_array().unwrap() {
        let detail = adapter["checks"][0]["detail"].as_str().unwrap();
        let words = ["8Unorm", "Fifo", "scale factor 1.5", "768x384, 512x512, 256x128"];
        assert!(adapter["passed"] == 1 && words.iter().all(|it| detail.contains(it)), "{adapter}");
    }
}

#[test]
fn a_game_of_ones_own_fits_the_screen_takes_flags_and_keeps_its_run_when_terminated() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let game = || {
        let program = std::path::Path::new(env!("CARGO_BIN_EXE_motefield"));
        let mut command = Command::new(program.with_file_name("examples/replays"));
        command
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DISPLAY")
            .arg("--data-dir")
            .arg(folder.path());
        command
    };
    assert_fails(game().arg("--particles"), 1, &["Error: invalid option '--particles'", "--sim"]);
    let blind = String::from_utf8(game().output().unwrap().stderr).unwrap();
    assert!(blind.starts_with("Error: cannot open a window") && !blind.contains("--"), "{blind}");

    let mut command = game();
    command.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", "1.5");
    let mut child = Owned(Some(command.args(["--render-scale", "0.25"]).spawn().unwrap()));
    let window = desktop.xdotool("search --sync --onlyvisible --name ^Fireflies");
    assert!(desktop.xdotool(&format!("getwindowgeometry {window}")).contains("975x549"));
    // Play, until a pause shows that there is a score. Then go on, and be terminated.
    let scores = || {
        let files = folder.path().join("scores/fireflies").read_dir().into_iter().flatten();
        let headers =
            files.filter_map(|it| motefield::replay::Replay::load_header(it.ok()?.path()).ok());
        headers.map(|it| it.ticks).collect::<Vec<_>>()
    };
    let play = format!(
        "windowfocus --sync {window} key Return sleep 1 mousemove 480 200 sleep 0.5 key p sleep 1"
    );
    assert!((0..60).any(|_| (desktop.xdotool(&play), !scores().is_empty()).1));
    let paused_at = scores()[0];
    desktop.xdotool("key p sleep 2");
    let child = child.0.as_mut().unwrap();
    assert!(Command::new("kill").arg(child.id().to_string()).status().unwrap().success());
    assert!(child.wait().unwrap().success());
    assert!(matches!(scores()[..], [ticks] if ticks > paused_at), "{:?}", scores());
}
