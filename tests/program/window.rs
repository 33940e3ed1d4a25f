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
    desktop.xdotool("mousemove 100 300 sleep 1 keydown Left sleep 1.5 keyup Left key Escape");
    desktop.wait_for_confinement(false, "sleep 0");
    // Going on puts the cursor back on the dot: at the mouse's height, and at the left wall.
    desktop.xdotool("mousemove 320 198 click 1");
    assert!(
        (0..300).any(|_| desktop.xdotool("sleep 0.1 getmouselocation").starts_with("x:3 y:300 "))
    );
    // Being told to terminate in mid-run loses nothing.
    let pid = game.0.as_ref().unwrap().id().to_string();
    assert!(Command::new("sh").args(["-c", "kill $0", &pid]).status().unwrap().success());

    let result = json_of(game.0.take().unwrap().wait_with_output().unwrap());
    assert!(result["ticks"].as_u64() > Some(30) && result["outcome"] == "running", "{result}");
    assert_eq!(Image::load(&shot).unwrap().pixel(3, 30), Some([0, 0, 0, 255]));
    assert_eq!(json_with("replay --check", &record)["state_hash"], result["state_hash"]);
    assert_eq!(
        json_with("scores list swarm --data-dir", folder.path())[0]["score"],
        result["score"]
    );
}
