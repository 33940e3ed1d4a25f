//! The console that Windows opens beside a program that is started from Explorer.

#![expect(unsafe_code, reason = "Windows has no other interface to its console")]

use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether there is a console that no shell or parent shares, and that no script is reading instead.
fn is_unshared() -> bool {
    let mut ids = [0; 2];
    // SAFETY: The length is that of the array.
    let users = unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) };
    users == 1 && std::io::IsTerminal::is_terminal(&std::io::stderr())
}

pub fn close_if_unshared() {
    if is_unshared() {
        // SAFETY: It has no preconditions, and std ignores writes to a console that has gone.
        WAS_CLOSED.store(unsafe { FreeConsole() } != 0, Ordering::Relaxed);
    }
}

/// Shows an error in a box if its console has been closed, or is about to close with the program.
pub fn show_if_unseen(error: &str) {
    if WAS_CLOSED.load(Ordering::Relaxed) || is_unshared() {
        let text: Vec<u16> = error.encode_utf16().chain([0]).collect();
        // SAFETY: The text ends in a zero, and the owner and the caption may be null.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), null_mut(), MB_ICONERROR) };
    }
}
