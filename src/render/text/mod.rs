//! Text: a [`Font`] shapes it into a layout, and a typesetter turns that into quads of cached glyphs.

mod font;
mod glyphs;
mod layout;
mod raster;
mod shaper;
mod sizes;
mod style;
mod typesetter;

pub use font::Font;
pub use style::{TextStyle, Texts};
pub use typesetter::Typesetter;
