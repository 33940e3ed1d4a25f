//! Everything that can go wrong, each with a message that says what would work.

use std::path::PathBuf;

/// The result of an engine call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure of the engine, or a misuse of it.
///
/// It prints the same with `{:?}` as with `{}`, so `main` can return it.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No graphics adapter meets the request.
    #[error("{problem}\n{advice}")]
    NoAdapter {
        /// What was asked for, and why each candidate was turned down.
        problem: String,
        /// What this system offers instead.
        advice: String,
    },
    /// A window could not be opened.
    #[error("cannot open a window: {0}")]
    NoWindow(String),
    /// The graphics driver reported a fault.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// The graphics device has gone, as when its driver restarts. The app recovers from this.
    #[error("the graphics device was lost: {0}")]
    DeviceLost(String),
    /// The graphics device has no memory left.
    #[error("the GPU ran out of memory; a smaller window or render scale needs less")]
    OutOfGpuMemory,
    /// The system refused memory that seemed to be free, as it does past a limit on the process.
    #[error("the system refused the memory for {0} more particles; fewer would work")]
    OutOfMemory(u64),
    /// A GPU does not compute what the CPU does.
    #[error("the GPU differs from the CPU: {0}")]
    Inexact(String),
    /// There is no room for this many particles.
    #[error("{wanted} particles do not fit in {place}; up to about {fits} would")]
    TooManyParticles {
        /// The total capacity of all emitters.
        wanted: u64,
        /// The capacity that there is room for.
        fits: u64,
        /// What ran out.
        place: &'static str,
    },
    /// A value is outside its documented range.
    #[error("{what} is {value}, but must be from {min} to {max}")]
    OutOfRange {
        /// The name of the value.
        what: &'static str,
        /// What it was.
        value: f64,
        /// The least allowed.
        min: f64,
        /// The most allowed.
        max: f64,
    },
    /// A test asked for warnings to be errors, and there was one.
    #[error("{0}")]
    Warning(String),
    /// Image data could not be used.
    #[error("cannot use the image: {0}")]
    Image(String),
    /// An atlas could not be read, or lacks what was asked of it.
    #[error("cannot use the atlas: {0}")]
    Atlas(String),
    /// An effect could not be read, or breaks a rule.
    #[error("cannot use the effect: {0}")]
    Effect(String),
    /// Font data could not be used.
    #[error("cannot use the font: {0}")]
    Font(String),
    /// Corners do not make a polygon.
    #[error("a polygon needs three or more corners round some area, and edges that do not cross")]
    Polygon,
    /// Sound data could not be used.
    #[error("cannot use the sound: {0}")]
    Sound(String),
    /// A replay cannot be played, or does not do what it claims.
    #[error("the replay was refused: {0}")]
    Replay(String),
    /// Something of a program's own went wrong, and this says what.
    #[error("{0}")]
    Other(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong with it.
        cause: String,
    },
}

impl Error {
    /// An [`Error::File`].
    pub fn file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// Passes `value` through if it lies in `min..=max`. NaN never does.
pub(crate) fn within<T>(what: &'static str, value: T, min: T, max: T) -> Result<T>
where
    T: Copy + PartialOrd + Into<f64>,
{
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(Error::OutOfRange { what, value: value.into(), min: min.into(), max: max.into() })
    }
}
