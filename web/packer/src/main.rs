//! Packs a program for the page, from standard input to standard output, in the xz format.

use lzma_rust2::{XzOptions, XzWriter};
use std::io;

fn main() -> io::Result<()> {
    let mut options = XzOptions::with_preset(8);
    // WebAssembly is a stream of bytes with no alignment.
    (options.lzma_options.lc, options.lzma_options.pb) = (4, 0);
    options.lzma_options.nice_len = 273;
    let mut writer = XzWriter::new(io::stdout(), options)?;
    io::copy(&mut io::stdin(), &mut writer)?;
    io::Write::flush(&mut writer.finish()?)
}
