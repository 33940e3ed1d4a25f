//! All that differs between a desktop and a browser. `browser` and `desktop` have the same items.

#[cfg(target_family = "wasm")]
#[cfg_attr(not(feature = "shell"), allow(unused, reason = "only the shell manages files"))]
mod browser;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(not(feature = "shell"), allow(unused, reason = "only the shell manages files"))]
mod desktop;
#[cfg_attr(not(feature = "shell"), allow(unused, reason = "only the shell has runs to save"))]
mod panics;

#[cfg(target_family = "wasm")]
pub use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
#[cfg(feature = "shell")]
pub use panics::before_aborting;
pub use panics::report_panics;

use crate::error::{Error, Result};

/// A page can neither wait for the GPU nor close itself.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The future's output, or in a browser an error if that is not there at once.
pub fn wait<T>(future: impl Future<Output = T>) -> Result<T> {
    settle(std::pin::pin!(future))
        .ok_or_else(|| Error::Other("a page cannot wait for the GPU".into()))
}
