//! In steady play, a frame allocates nothing of its own.

use std::cell::RefCell;
use std::rc::Rc;

use allocation_counter::measure;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::scene::Preferences;
use motefield::{Display, Harness, Pilot};

/// A game that notes the allocations of each `draw`, and whose bot's do not count.
struct Counted(Box<dyn Scene>, Rc<RefCell<Vec<u64>>>);

impl Scene for Counted {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.0.tick(cx)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.1.borrow_mut().push(measure(|| self.0.draw(canvas)).count_total);
    }

    fn bot(&self) -> Input {
        let mut input = Input::default();
        allocation_counter::opt_out(|| input = self.0.bot());
        input
    }
}

#[test]
fn most_ticks_steps_and_draws_allocate_nothing() {
    // All on one thread, because allocations are counted by thread.
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let medians = thread.install(|| {
        let medians = super::all(None).unwrap().into_iter().map(|game| {
            let options = Options {
                display: Display::Nothing,
                screenshot: true,
                size: Some([160, 90].into()),
                pilot: Pilot::Bot,
                preferences: Preferences { sim: Sim::Cpu, ..Default::default() },
                ..Default::default()
            };
            let (id, draws) = (game.info().id, Rc::new(RefCell::new(Vec::new())));
            let noted = Rc::clone(&draws);
            let mut app =
                Harness::new(options, move |cx| Counted(game.start(cx, 5_000), noted)).unwrap();
            let ticks = (0..600).map(|tick| {
                _ = (tick % 30 == 0).then(|| app.screenshot().unwrap());
                measure(|| app.tick().unwrap()).count_total
            });
            let medians = [ticks.collect(), draws.take()].map(|mut counts: Vec<_>| {
                counts.sort();
                counts[counts.len() / 2]
            });
            (id, medians)
        });
        medians.collect::<Vec<_>>()
    });
    assert!(medians.iter().all(|it| it.1 == [0, 0]), "{medians:?}");
}
