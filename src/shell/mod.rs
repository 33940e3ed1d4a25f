//! The arcade round a game: menu, title, pause, result, scores, replays and settings.
//!
//! Implement [`Game`], and start one of an [`Arcade`]'s scenes. They are laid out for the default
//! view of 1280x720, and work by keyboard, mouse, touch or pad.

mod arcade;
mod calibration;
mod catalogue;
mod game;
pub mod hud;
mod lobby;
mod menu;
mod names;
mod notice;
mod page;
mod pages;
mod preload;
mod recording;
mod run;
mod scores;
mod settings;
pub mod theme;

pub use arcade::{Arcade, Overrides};
pub use game::{Game, GameInfo, Mode};
pub use preload::{Preload, Task};
pub use scores::{Board, Entry, Imported};
