//! What a frame costs, and showing it.

use motefield::input::{Button, Key, Signal};
use motefield::prelude::*;
use motefield::{Display, Harness};

use crate::support::*;

#[test]
fn f3_shows_the_profiler_and_hides_it_again() {
    let _turn = gpu_turn();
    let options = Options { display: Display::Offscreen, ..Default::default() };
    let mut app = Harness::new(options, |_| |_: &mut Canvas| ()).unwrap();
    let light = [(); 3].map(|()| {
        let shown = mean(&app.screenshot().unwrap().unwrap(), 2);
        // The second press is the key repeating.
        for signal in [Signal::Press, Signal::Press, Signal::Release] {
            app.signal(signal(Button::Key(Key::F3)));
            app.tick().unwrap();
        }
        shown
    });
    assert!(light[0] == 0.0 && light[1] > 0.5 && light[2] == 0.0, "{light:?}");
}
