//! Replaces a file by writing a draft beside it, and clears away the drafts of killed writers.
//!
//! A writer keeps its draft locked, and the system unlocks it when the writer dies.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const PREFIX: &str = ".motefield-draft-";
/// What release 0.1.0 called its drafts. Outside a data folder, such a file could be anybody's.
const OLD_PREFIX: &str = ".draft";
const RANDOM_LETTERS: usize = 6;
/// A folder with more files is not listed again for each of a series of writes.
const LARGE_FOLDER: usize = 256;

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    thread_local!(static SWEPT_LARGE: RefCell<PathBuf> = RefCell::default());
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    SWEPT_LARGE.with_borrow_mut(|large| {
        if large != folder && sweep(folder, &[PREFIX]) > LARGE_FOLDER {
            folder.clone_into(large);
        }
    });
    // Another writer can sweep the draft away in the instant before or after it is locked.
    let was_swept =
        |it: &io::Result<()>| it.as_ref().is_err_and(|it| it.kind() == io::ErrorKind::NotFound);
    let mut attempts = (0..8).map(|_| write_draft(folder, path, bytes));
    attempts.find(|it| !was_swept(it)).unwrap_or(Err(io::ErrorKind::NotFound.into()))
}

fn write_draft(folder: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Made as any other file is, so that it gets the user's usual permissions.
    let mut draft = tempfile::Builder::new()
        .prefix(PREFIX)
        .rand_bytes(RANDOM_LETTERS)
        .make_in(folder, |at| File::create_new(at))?;
    // On a file system without locks, no sweeper can take one either.
    _ = draft.as_file().lock();
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    // Windows would keep readers out of the finished file.
    _ = draft.as_file().unlock();
    draft.persist(path)?;
    Ok(())
}

/// For a folder that is the program's own.
pub fn remove_drafts(folder: &Path) {
    sweep(folder, &[PREFIX, OLD_PREFIX]);
}

/// Returns how many files it looked at.
fn sweep(folder: &Path, prefixes: &[&str]) -> usize {
    let is_random = |it: &str| it.len() == RANDOM_LETTERS && it.chars().all(char::is_alphanumeric);
    let is_draft =
        |name: &str| prefixes.iter().filter_map(|it| name.strip_prefix(it)).any(is_random);
    let mut count = 0;
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        count += 1;
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.file_type().is_ok_and(|it| it.is_file())
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_drafts_that_nobody_is_writing_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let names =
            [".motefield-draft-dead01", ".motefield-draft-alive1", ".draftOld123", ".drafts"];
        let paths = names.map(|name| folder.path().join(name));
        let files = paths.each_ref().map(|path| File::create(path).unwrap());
        files[1].lock().unwrap();
        write(&folder.path().join("file"), b"new").unwrap();
        assert_eq!(paths.each_ref().map(|it| it.exists()), [false, true, true, true]);
        remove_drafts(folder.path());
        assert_eq!(paths.each_ref().map(|it| it.exists()), [false, true, false, true]);
    }
}
