//! Any bytes as the files of a data folder: the settings, and a run on a score board.

#![no_main]

mod sealing;

use std::rc::Rc;

use motefield::prelude::*;
use motefield::shell::{Arcade, Game, GameInfo, Mode};

struct Blank;

impl Game for Blank {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: "game",
            title: "",
            blurb: "",
            rules: 1,
            particles: 1,
            actions: &[],
            scales: true,
            has_classic_mode: true,
        }
    }

    fn start(&self, _: &mut Tick, _: u32) -> Box<dyn Scene> {
        Box::new(|_: &mut Canvas| ())
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        self.start(cx, particles)
    }

    fn draw_help(&self, _: &mut Layer, _: Rect) {}
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("scores/game");
    std::fs::create_dir_all(&board).unwrap();
    std::fs::write(board.join("run.replay"), sealing::sealed(data)).unwrap();
    std::fs::write(folder.path().join("settings.toml"), data).unwrap();

    let (games, folder) = (vec![Rc::new(Blank) as _], Some(folder.path().to_owned()));
    let arcade = Arcade::new(games, folder, Default::default()).unwrap();
    assert!((0.25..=2.0).contains(&arcade.preferences().render_scale));
    let entries = [Mode::Storm, Mode::Classic].map(|mode| arcade.board(&Blank, mode).entries);
    for entry in entries.as_slice().concat() {
        assert!(!entry.header.name.is_empty() && !entry.header.name.contains(char::is_control));
        _ = arcade.replay_of(&entry).and_then(|replay| arcade.playback(replay));
    }
    assert!(!arcade.player_name().contains(char::is_control));
});
