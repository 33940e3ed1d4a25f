//! Checking a friend's replay, and adding it to its board.

use std::cell::OnceCell;
use std::path::Path;
use std::time::Duration;

use crate::error::Error;
use crate::render::Canvas;
use crate::replay::{Playback, Replay};
use crate::scene::{Flow, Host, Pace, Rerun, Staging, Tick};
use crate::shell::menu::Item;
use crate::shell::names::shown_name;
use crate::shell::page::{Page, PageScene};
use crate::shell::{Arcade, theme};

pub struct Import {
    playback: Playback,
    first_drawn: OnceCell<Duration>,
}

impl Import {
    /// Starts on the file at `path`, or says what is wrong with it. A run that no board takes is shown.
    pub fn begin(arcade: &Arcade, path: &Path) -> Flow {
        let opened = Replay::load(path).and_then(|replay| {
            if !replay.header.ranked {
                return Ok(super::Viewer::begin(arcade, Ok(replay)));
            }
            let (seed, own) = (replay.header.seed, arcade.clone());
            let start = arcade.check_importable(&replay).and_then(|()| arcade.playback(replay));
            let start = start.map_err(|error| Error::file(path, error))?;
            let scene = move |cx: &mut Tick| {
                let page = Self { playback: start(cx), first_drawn: OnceCell::new() };
                PageScene::new(cx, own, page)
            };
            Ok(Flow::push(scene).seeded(seed))
        });
        opened.unwrap_or_else(|error| arcade.notice().refuse(error))
    }
}

impl Page for Import {
    type Choice = ();

    fn items(&self, _: &Arcade, _: &Host) -> Vec<Item<()>> {
        vec![Item::new((), theme::centered(420.0, 200.0, 46.0), "Cancel")]
    }

    fn choose(&mut self, (): (), _: i8, _: &Arcade, _: &mut Tick) -> Flow {
        Flow::pop()
    }

    fn tick(&mut self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        if self.playback.verdict().is_none() {
            self.playback.tick(cx, false);
            return Flow::Continue;
        }
        match arcade.import(&self.playback) {
            Ok(imported) => arcade.notice().tell(imported),
            Err(error) => _ = arcade.notice().refuse(error),
        }
        Flow::pop()
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        let (now, done, run) =
            (canvas.frame().time, self.playback.progress(), &self.playback.replay().header);
        let spent = now.saturating_sub(*self.first_drawn.get_or_init(|| now)).as_secs_f32();
        canvas.background = theme::NIGHT;
        let hud = canvas.hud();
        theme::panel(hud, theme::centered(220.0, 620.0, 276.0), "Checking the score");
        theme::note(
            hud,
            format_args!("{} claims {}", shown_name(&run.name), theme::grouped(run.score)),
            310.0,
        );
        theme::bar(hud, theme::centered(346.0, 520.0, 8.0), done, theme::ACCENT);
        if spent > 0.3 && done > 0.0 {
            theme::note(
                hud,
                format_args!("About {:.0} s left", (spent * (1.0 - done) / done).ceil()),
                382.0,
            );
        }
    }

    fn staging(&self) -> Staging<'_> {
        Staging { pace: Pace::Flat, ..Staging::default() }
    }

    fn rerun(&self) -> Option<Rerun> {
        Some(self.playback.rerun())
    }
}
