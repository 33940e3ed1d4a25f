//! A test card in a real window, which is resized, and loses its device.

use std::cell::RefCell;
use std::rc::Rc;

use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::scene::WindowInfo;
use motefield::{Display, Error, Result};

use super::pictures::{ramps, ramps_formula};
use super::{Bench, Finding, VIEW, Verdict};
use crate::verify::compare::{Tolerance, compare};

/// Ticks for which each size is shown, and the most that the desktop gets to grant one.
const SHOWN: u32 = 12;
const PATIENCE: u32 = 90;
/// In views. The last is the card's own.
const SIZES: [Vec2; 3] = [vec2(3.0, 3.0), vec2(2.0, 4.0), Vec2::ONE];

struct Card {
    /// The window at each size so far.
    seen: Rc<RefCell<Vec<WindowInfo>>>,
    age: u32,
}

impl Scene for Card {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let mut seen = self.seen.borrow_mut();
        let Some(wanted) = SIZES.get(seen.len()).map(|views| (views * VIEW).as_uvec2()) else {
            return Flow::Quit;
        };
        cx.host.wants_size = cx.host.wants_size.or((self.age == 0).then_some(wanted));
        self.age += 1;
        let has_settled =
            |it: &WindowInfo| self.age > if it.size == wanted { SHOWN } else { PATIENCE };
        if let Some(window) = cx.host.window.filter(has_settled) {
            seen.push(window);
            if let Some(gpu) = cx.host.gpu.as_ref().filter(|_| seen.len() == 1) {
                // A destroyed device reports its loss only once its queue is empty.
                _ = gpu.device().poll(motefield::wgpu::PollType::wait_indefinitely());
                gpu.device().destroy();
            }
            self.age = 0;
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        ramps(canvas);
    }
}

pub fn present(bench: &mut Bench) -> Result<Finding> {
    bench.close();
    let seen = Rc::new(RefCell::new(Vec::new()));
    let card = Card { seen: Rc::clone(&seen), age: 0 };
    let options = Options {
        title: "Motefield: verify".to_owned(),
        display: Display::Window,
        lockstep: false,
        ticks: None,
        ..bench.options(Sim::Cpu)
    };
    let summary = match motefield::run(options, |_| card) {
        Err(Error::NoWindow(why) | Error::NoAdapter { problem: why, .. })
            if !why.contains("failed to start") =>
        {
            return Ok(Finding::new(Verdict::Skipped, why));
        }
        ended => ended?,
    };
    let seen = seen.take();
    let Some(WindowInfo { format, present_mode, scale_factor, size, .. }) =
        seen.get(SIZES.len() - 1)
    else {
        return Ok(Finding::new(Verdict::Skipped, "the window was closed"));
    };
    let sizes: Vec<_> = seen.iter().map(|it| format!("{}x{}", it.size.x, it.size.y)).collect();
    let frames = summary.frames.count();
    let detail = format!(
        "{format:?}, {present_mode:?}, scale factor {scale_factor}; {frames} frames at {}",
        sizes.join(", ")
    );
    let shown = Finding::judged(frames > 0, &detail);
    // A desktop that tiles its windows keeps them at a size of its own.
    match summary.screenshot.filter(|_| *size == VIEW.as_uvec2()) {
        Some(card) => {
            let card = compare(&ramps_formula(), &card, Tolerance::rounding(1))?;
            Ok(shown.and(Finding { detail: format!("{detail}; {}", card.detail), ..card }))
        }
        None => Ok(shown),
    }
}
