//! The shell's pages, one to a file.

mod board;
mod calibrating;
mod ending;
mod home;
mod import;
mod keys;
mod name;
mod options;
mod pause;
mod title;
mod viewer;

pub use calibrating::Calibrating;
pub use ending::Ending;
pub use home::Home;
pub use import::Import;
pub use pause::Pause;
pub use title::Title;
pub use viewer::Viewer;
