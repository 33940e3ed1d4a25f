//! Linux, Windows and macOS.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use log::{Level, Record};
use winit::dpi::Size;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowAttributes};

pub use self::drafts::{remove_drafts, write};

#[cfg(windows)]
mod console;
mod drafts;

/// A pointer for sharing with a [spawned](spawn) job.
pub type Shared<T> = std::sync::Arc<T>;

/// Starts `job` on a thread of its own.
pub fn spawn(job: impl FnOnce() + Send + 'static) -> Option<std::thread::JoinHandle<()>> {
    Some(std::thread::spawn(job))
}

#[cfg(feature = "shell")]
pub fn stop_on_signals(stop: &std::sync::Arc<std::sync::atomic::AtomicBool>) {
    let stop = std::sync::Arc::downgrade(stop);
    let on_signal = move || {
        // A second one is for an app that has hung. With the app gone, there is nothing to wait for.
        if stop.upgrade().is_none_or(|it| it.swap(true, std::sync::atomic::Ordering::Relaxed)) {
            std::process::exit(1);
        }
    };
    if let Err(error) = ctrlc::set_handler(on_signal) {
        log::debug!("cannot catch Ctrl-C: {error}");
    }
}

pub fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // That menu's Quit ends the process there and then. Without it, Cmd-Q arrives as a key.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    builder.build()
}

/// What Cmd-H does on a Mac.
pub fn hide_app(_event_loop: &ActiveEventLoop) {
    #[cfg(target_os = "macos")]
    winit::platform::macos::ActiveEventLoopExtMacOS::hide_application(_event_loop);
}

pub fn is_webgl_lost(_: &Window) -> bool {
    false
}

/// The future's output, if it can be had now. Here it always can, by waiting.
pub fn settle<T>(mut future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    // Blocking allocates, and most futures are ready at once.
    match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => Some(pollster::block_on(future)),
    }
}

pub fn window_of_size(size: Size) -> WindowAttributes {
    WindowAttributes::default().with_inner_size(size)
}

pub fn may_play_sound() -> bool {
    true
}

/// Tells whatever surrounds the game that it is `running`, has `ended` or has `failed`.
pub fn announce(_state: &str, _words: &str) {
    #[cfg(windows)]
    match _state {
        "running" => console::close_if_unshared(),
        "failed" => console::show_if_unseen(_words),
        _ => {}
    }
}

pub const LOG_LEVEL: Level = Level::Warn;

pub fn print(record: &Record) {
    eprintln!("{}: {}", record.level().as_str().to_lowercase(), record.args());
}

/// Where to keep what can be made again. Only the `shell` feature knows the platform's folders.
pub fn cache_dir() -> Option<PathBuf> {
    #[cfg(feature = "shell")]
    return directories::ProjectDirs::from("", "", "motefield")
        .map(|it| it.cache_dir().join("pipelines"));
    #[cfg(not(feature = "shell"))]
    None
}

#[cfg(feature = "shell")]
pub fn data_dir(app: &str) -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", app).map(|folders| folders.data_dir().to_owned())
}

/// Where to save what the data folder refuses.
pub fn refuge() -> PathBuf {
    std::env::temp_dir()
}

/// A file's contents and its length, which for a pipe or a device is 0.
pub fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    let file = File::open(path)?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    Ok((file, length))
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(Vec::new());
    }
    folder.read_dir()?.map(|file| Ok(file?.path())).collect()
}

#[cfg(feature = "shell")]
/// Hands the player a file, and returns where it went.
pub fn download(name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    let user = directories::UserDirs::new().ok_or(io::Error::other("there is no home folder"))?;
    let path = user.download_dir().unwrap_or(user.home_dir()).join(name);
    write(&path, bytes).map(|()| path)
}

/// Asks the player for a file, which then counts as dropped. A desktop has only real drops.
pub fn ask_for_file() {}

/// A dropped file that the window has not reported itself.
pub fn next_dropped() -> Option<PathBuf> {
    None
}
