//! A web page. Files are entries in its local storage: see `bridge.js`.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::task::{Context, Poll, Waker};

use log::{Level, Record};
use wasm_bindgen::JsValue;
use winit::dpi::Size;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::{Window, WindowAttributes};

mod bridge {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(module = "/src/platform/bridge.js")]
    extern "C" {
        pub fn attach();
        pub fn announce(state: &str, words: &str);
        pub fn print(level: &str, message: &str);
        #[wasm_bindgen(js_name = hasHadGesture)]
        pub fn has_had_gesture() -> bool;
        #[wasm_bindgen(js_name = isWebGlLost)]
        pub fn is_webgl_lost(canvas: &JsValue) -> bool;
        pub fn read(path: &str) -> Option<Vec<u8>>;
        #[wasm_bindgen(catch)]
        pub fn write(path: &str, bytes: &[u8]) -> Result<(), JsValue>;
        pub fn remove(path: &str);
        pub fn list(folder: &str) -> Vec<String>;
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = askForFile)]
        pub fn ask_for_file();
        #[wasm_bindgen(js_name = nextDropped)]
        pub fn next_dropped() -> Option<String>;
    }
}

pub use bridge::{announce, ask_for_file, has_had_gesture as may_play_sound};

/// Whether the browser has taken away the WebGL context of a window that has had a device.
pub fn is_webgl_lost(window: &Window) -> bool {
    window.canvas().is_some_and(|canvas| bridge::is_webgl_lost(&canvas))
}

/// A pointer for sharing with a [spawned](spawn) job.
pub type Shared<T> = std::rc::Rc<T>;

/// A page has one thread, so this runs `job` at once.
pub fn spawn(job: impl FnOnce()) -> Option<std::thread::JoinHandle<()>> {
    job();
    None
}

pub fn stop_on_signals(_: &Arc<AtomicBool>) {}

pub fn event_loop() -> Result<EventLoop<()>, EventLoopError> {
    EventLoop::new()
}

pub fn hide_app(_: &ActiveEventLoop) {}

pub fn cache_dir() -> Option<PathBuf> {
    None
}

pub fn remove(path: &Path) -> io::Result<()> {
    bridge::remove(&path.to_string_lossy());
    Ok(())
}

/// An entry is replaced in one step, so there are no drafts.
pub fn remove_drafts(_: &Path) {}

/// Nothing wakes the future, so it has to be tried again on a later frame.
pub fn settle<T>(future: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    }
}

/// The page's style sheet sizes the canvas.
pub fn window_of_size(_: Size) -> WindowAttributes {
    bridge::attach();
    WindowAttributes::default().with_append(true)
}

/// A console hides the finer levels until it is asked for them.
pub const LOG_LEVEL: Level = Level::Debug;

pub fn print(record: &Record) {
    bridge::print(&record.level().as_str().to_lowercase(), &record.args().to_string());
}

pub fn data_dir(app: &str) -> Option<PathBuf> {
    Some(PathBuf::from(app))
}

pub fn refuge() -> PathBuf {
    PathBuf::from("rescued")
}

pub fn open(path: &Path) -> io::Result<(impl Read + use<>, u64)> {
    let missing = || io::Error::other("a page has no such file; embed it in the program");
    let bytes = bridge::read(&path.to_string_lossy()).ok_or_else(missing)?;
    let length = bytes.len() as u64;
    Ok((Cursor::new(bytes), length))
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let refusal = |why: JsValue| io::Error::other(why.as_string().unwrap_or_default());
    bridge::write(&path.to_string_lossy(), bytes).map_err(refusal)
}

pub fn exists(path: &Path) -> bool {
    bridge::read(&path.to_string_lossy()).is_some()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let from = from.to_string_lossy();
    write(to, &bridge::read(&from).unwrap_or_default()).map(|()| bridge::remove(&from))
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(bridge::list(&folder.to_string_lossy()).into_iter().map(PathBuf::from).collect())
}

pub fn download(name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    bridge::download(name, bytes);
    Ok(PathBuf::from(name))
}

pub fn next_dropped() -> Option<PathBuf> {
    bridge::next_dropped().map(PathBuf::from)
}
