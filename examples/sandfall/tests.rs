use motefield::input::{Button, Key, Signal};
use motefield::prelude::*;
use motefield::{Display, Harness, Pilot, Result, assert_golden, math::uvec2};

use crate::{Sandfall, assets::Assets, round::Round};

fn start(options: Options) -> Result<Harness> {
    let assets = Assets::new()?;
    Harness::new(Options { display: Display::Nothing, ..options }, |cx| Round::new(cx, assets))
}

#[test]
fn a_serve_bursts_a_brick_and_the_paddle_catches_its_sand() -> Result<()> {
    let mut options =
        Options { size: Some(uvec2(640, 360)), screenshot: true, ..Default::default() };
    options.preferences.bloom = Some(false);
    let mut app = start(options)?;
    app.hold(Button::Key(Key::ArrowLeft), 10)?;
    app.hold(Button::Key(Key::Space), 1)?;
    app.signal(Signal::Pointer(vec2(600.0, 600.0)));
    app.ticks(158)?;
    let summary = app.summary()?;
    assert!(summary.status.score > 0);
    assert_golden("tests/golden/sandfall.png", &summary.screenshot.unwrap());
    Ok(())
}

#[test]
fn the_bot_clears_the_wall() -> Result<()> {
    let options = Options { pilot: Pilot::Bot, ticks: Some(20_000), ..Default::default() };
    assert_eq!(start(options)?.run_out()?.status.outcome, Outcome::Won);
    Ok(())
}

#[test]
fn a_run_replays() -> Result<()> {
    motefield::assert_replays(Sandfall(Assets::new()?), 600);
    Ok(())
}
