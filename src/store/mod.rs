//! Files that are written whole or not at all.

use std::io::Read;
use std::path::Path;
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::platform;

#[cfg(feature = "shell")]
/// The platform's folder for an app's data, such as `~/.local/share/NAME` on Linux. In a browser,
/// files are entries in local storage, and this is the start of their names.
pub fn data_dir(app: &str) -> Option<std::path::PathBuf> {
    platform::data_dir(app)
}

/// Replaces a file, making its folder if need be. Whatever goes wrong, and whoever else is writing
/// it, the file is afterwards either the old one or one whole new one.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    platform::write(path, bytes)
        .map_err(|error| Error::file(path, format_args!("cannot save: {error}")))
}

/// The same for a file that its owner also edits: a link stays one. Other files replace a link, which
/// in a shared folder anyone could have planted.
#[cfg(any(feature = "assets", feature = "shell"))]
pub(crate) fn write_through(path: &Path, bytes: &[u8]) -> Result<()> {
    write(&path.canonicalize().unwrap_or(path.to_owned()), bytes)
}

/// Reads a file, or refuses it if it has more than `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    read_up_to(path, |_| most_bytes)
}

/// The same, with a limit that depends on its first few bytes.
pub(crate) fn read_up_to(path: &Path, limit: impl FnOnce(&[u8]) -> u64) -> Result<Vec<u8>> {
    let (mut file, length) = platform::open(path).map_err(|error| Error::file(path, error))?;
    let mut read_more = |bytes: &mut Vec<u8>, count| {
        (&mut file).take(count).read_to_end(bytes).map_err(|error| Error::file(path, error))
    };
    let mut bytes = Vec::new();
    read_more(&mut bytes, 32)?;
    let most = limit(&bytes);
    if length <= most {
        read_more(&mut bytes, most + 1)?;
    }
    match length.max(bytes.len() as u64) > most {
        true => Err(Error::file(path, format_args!("it is larger than the limit of {most} bytes"))),
        false => Ok(bytes),
    }
}

pub(crate) fn read_wgsl(path: &Path) -> Result<String> {
    let text = String::from_utf8(read(path, crate::limits::FILE_BYTES)?);
    let text = text.map_err(|_| Error::file(path, "it is not text in UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// When a file was saved and how long it is, for seeing that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(SystemTime, u64);

impl Stamp {
    /// `None` if the file is missing.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().and_then(|it| Some(Self(it.modified().ok()?, it.len())))
    }
}

#[cfg(any(feature = "assets", feature = "shell"))]
/// Refuses a format version that this build does not know.
pub(crate) fn check_version(found: u32, newest: u32) -> Result<(), String> {
    match found {
        0 => Err("it has format version 0, which has never existed".to_owned()),
        _ if found > newest => Err(format!(
            "it has format version {found}, from a newer release; this one reads up to {newest}"
        )),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use super::*;

    const SIZE: usize = 2 << 20;
    const WRITER: &str = "MOTEFIELD_TEST_WRITER";

    fn is_whole(path: &Path) -> bool {
        let bytes = read(path, SIZE as u64).unwrap();
        bytes.len() == SIZE && bytes.iter().all(|&byte| byte == bytes[0])
    }

    #[test]
    fn writers_that_race_and_are_killed_leave_a_whole_file() {
        // The test runs itself again, to have processes to kill.
        if let Some(path) = std::env::var_os(WRITER) {
            for fill in 0..=u8::MAX {
                write(Path::new(&path), &vec![fill; SIZE]).unwrap();
                println!("\nsaved");
            }
            return;
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new folder/file");
        for _ in 0..5 {
            let writers = [(); 2].map(|()| {
                let mut command = Command::new(std::env::current_exe().unwrap());
                command.args(["writers_that_race", "--nocapture"]).env(WRITER, &path);
                command.stdout(Stdio::piped()).spawn().unwrap()
            });
            for mut writer in writers {
                let mut lines = BufReader::new(writer.stdout.take().unwrap()).lines();
                assert!(lines.any(|line| line.unwrap() == "saved"));
                assert!((0..5).all(|_| is_whole(&path)));
                writer.kill().and_then(|()| writer.wait()).unwrap();
            }
            assert!(is_whole(&path));
        }
        write(&path, b"last").unwrap();
        assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1, "drafts were left");
    }

    #[test]
    #[cfg(all(unix, feature = "shell"))]
    fn only_writing_through_follows_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, b"first").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write_through(&link, b"second").and_then(|()| write(&link, b"third")).unwrap();
        assert_eq!(read(&file, 9).unwrap(), b"second");
    }

    #[test]
    fn a_file_past_its_limit_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(11).unwrap();
        assert!(read(file.path(), 11).is_ok());
        assert!(read(file.path(), 10).unwrap_err().to_string().contains("limit of 10 bytes"));
    }
}
