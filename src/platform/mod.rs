//! All that differs between a desktop and a browser. The two files have the same items.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(not(feature = "shell"), allow(unused, reason = "only the shell manages files"))]
mod system;

#[cfg_attr(not(feature = "shell"), allow(unused, reason = "only the shell has runs to save"))]
mod panics;

#[cfg(feature = "shell")]
pub use panics::before_aborting;
pub use panics::report_panics;
pub use system::*;

use crate::error::{Error, Result};

/// A page can neither wait for the GPU nor close itself.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// The future's output, or in a browser an error if that is not there at once.
pub fn wait<T>(future: impl Future<Output = T>) -> Result<T> {
    settle(std::pin::pin!(future))
        .ok_or_else(|| Error::Other("a page cannot wait for the GPU".into()))
}
