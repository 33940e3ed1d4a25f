//! The games. They sit in the program, so the compiler holds them to the library's public API.

mod swarm;

use std::rc::Rc;

use motefield::shell::Game;

/// In the menu's order.
pub fn all() -> Vec<Rc<dyn Game>> {
    vec![Rc::new(swarm::SwarmGame::default())]
}
