//! Images as plain pixels, and the parts of them that are drawn.

#[cfg(feature = "assets")]
mod files;
mod image;
#[cfg(feature = "text")]
mod lettering;
mod sprite;

pub use self::image::Image;
pub(crate) use self::sprite::{Cut, Patch};
pub use self::sprite::{Sprite, SpriteRef};
