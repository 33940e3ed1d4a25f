//! Most frames allocate nothing, and none allocates much.

use std::cell::RefCell;
use std::rc::Rc;

use allocation_counter::measure;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::scene::Preferences;
use motefield::shell::Game;
use motefield::{Display, Harness, Pilot};

/// A tick allocates when it starts an effect, or when a list outgrows its room.
const MOST: u64 = 128;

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

/// The allocations of each tick with its step, or else of each `draw`, fewest first.
fn allocations(game: Rc<dyn Game>, of_draws: bool) -> Vec<u64> {
    // With an adapter open, wgpu would allocate whenever it is polled.
    let options = Options {
        display: Display::Nothing,
        screenshot: of_draws,
        size: Some([160, 90].into()),
        pilot: Pilot::Bot,
        preferences: Preferences { sim: Sim::Cpu, ..Default::default() },
        ..Default::default()
    };
    let draws = Rc::new(RefCell::new(Vec::new()));
    let noted = Rc::clone(&draws);
    let mut app = Harness::new(options, move |cx| Counted(game.start(cx, 5_000), noted)).unwrap();
    let ticks = (0..600).map(|tick| {
        app.host().wants_screenshot = tick % 30 == 0;
        measure(|| app.tick().unwrap()).count_total
    });
    let ticks: Vec<_> = ticks.collect();
    let mut counts = if of_draws { draws.take() } else { ticks };
    counts.sort();
    counts
}

#[test]
fn most_ticks_and_draws_allocate_nothing_and_none_allocates_much() {
    // All on one thread, because allocations are counted by thread.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        for game in super::all(None).unwrap() {
            let [ticks, draws] = [false, true].map(|it| allocations(Rc::clone(&game), it));
            // Rapier allocates in each step, and for each piece of a wall that is drawn.
            let (rapiers, limit) = match game.info().id {
                "swing" => (7, MOST),
                "pour" => (7, 4 * MOST),
                _ => (0, MOST),
            };
            let [usual, most] = [50, 100].map(|percentile| {
                [&ticks, &draws].map(|counts| counts[(counts.len() - 1) * percentile / 100])
            });
            let found = format!("{}: usually {usual:?}, at most {most:?}", game.info().id);
            assert!(usual[0] <= rapiers && usual[1] == 0, "{found}");
            assert!(most.iter().all(|&it| it <= limit), "{found}");
        }
    });
}
