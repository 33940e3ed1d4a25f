//! What the readers of data files share.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::limits::FILE_BYTES;

/// Why a file cannot be used.
pub type Fault = String;

/// A file's characters. Adobe's tools write UTF-16, with a byte order mark.
pub fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Fault> {
    if bytes.len() as u64 > FILE_BYTES {
        return Err(format!("it is larger than the limit of {FILE_BYTES} bytes"));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        _ => Err("it is not a PNG, a JPEG, or text in UTF-8 or UTF-16".to_owned()),
    }
}

pub fn xml(text: &str) -> Result<roxmltree::Document<'_>, Fault> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|e| format!("bad XML: {e}"))
}

/// The file that `name` means to a data file in `folder`. Names are often written on another
/// system, so either slash and any letter case will do.
pub fn find(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim().replace('\\', "/");
    let found = Path::new(&name).iter().try_fold(folder.to_owned(), |folder, part| {
        Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| {
            let listed = folder.join(".").read_dir().ok()?.flatten().map(|it| it.file_name());
            Some(folder.join(listed.filter(|it| it.eq_ignore_ascii_case(part)).min()?))
        })
    });
    found.filter(|path| path.is_file())
}
