//! Unpacks the program in the page, a chunk at a time as it arrives. `web/start.js` calls this.
//!
//! It does without wasm-bindgen, whose tool is of the game's version, which may be any.

use lzma_rust2::{Action, Status, XzStream};
use std::cell::RefCell;

thread_local! {
    static STREAM: RefCell<XzStream> = RefCell::new(XzStream::new(false));
    static CHUNK: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PROGRAM: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write the next chunk, which has `length` bytes.
#[unsafe(no_mangle)]
pub extern "C" fn chunk(length: usize) -> *mut u8 {
    CHUNK.with_borrow_mut(|chunk| {
        chunk.resize(length, 0);
        chunk.as_mut_ptr()
    })
}

/// Unpacks that chunk. Gives the program's length once it is whole and its checksum is right, or else 0.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> usize {
    let chunk = CHUNK.take();
    let (mut rest, mut output) = (&chunk[..], vec![0; 1 << 16]);
    PROGRAM.with_borrow_mut(|program| {
        while let Ok(step) =
            STREAM.with_borrow_mut(|stream| stream.process(rest, &mut output, Action::Run))
        {
            rest = &rest[step.bytes_consumed..];
            program.extend_from_slice(&output[..step.bytes_produced]);
            if step.status == Status::StreamEnd {
                return program.len();
            } else if step.bytes_consumed + step.bytes_produced == 0 {
                break;
            }
        }
        0
    })
}

/// Where the program is.
#[unsafe(no_mangle)]
pub extern "C" fn program() -> *const u8 {
    PROGRAM.with_borrow(Vec::as_ptr)
}
