//! Reads the values of flags, as people type them.

use std::io::Read;
use std::path::PathBuf;

use motefield::limits;

/// Reads `1000000`, `1_000_000`, `250k` or `1.5M`.
pub fn count(text: &str) -> Result<u64, String> {
    let typed = text.trim().replace('_', "").to_lowercase();
    let (number, zeros) = match (typed.strip_suffix('k'), typed.strip_suffix('m')) {
        (Some(thousands), _) => (thousands, 3),
        (_, Some(millions)) => (millions, 6),
        _ => (typed.as_str(), 0),
    };
    let (whole, decimals) = number.trim_end().split_once('.').unwrap_or((number.trim_end(), ""));
    let all_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    // "250.000" is a quarter of a million in much of the world, so it must not be read as 250.
    let is_grouped = zeros == 0 && decimals.len() == 3;
    let decimals = decimals.trim_end_matches('0');
    if whole.is_empty()
        || !all_digits(whole)
        || !all_digits(decimals)
        || decimals.len() > zeros
        || is_grouped
    {
        return Err("write a whole number, such as 1000000, 1_000_000, 250k or 1.5M".to_owned());
    }
    format!("{whole}{decimals:0<zeros$}").parse().map_err(|_| "it is too large".to_owned())
}

pub fn particle_count(text: &str) -> Result<u32, String> {
    // Games add a few emitters of their own on top.
    let most = limits::CHOSEN_PARTICLES;
    let count = u32::try_from(count(text)?).ok().filter(|&count| count <= most);
    count.ok_or_else(|| format!("the most is {}M", most / 1_000_000))
}

pub fn frame_count(text: &str) -> Result<u64, String> {
    let frames = Some(count(text)?).filter(|frames| (1..=1_000_000_000).contains(frames));
    frames.ok_or_else(|| "it must be from 1 to 1000M".to_owned())
}

pub fn screenshot_path(text: &str) -> Result<PathBuf, String> {
    let is_png = text.to_lowercase().ends_with(".png");
    if is_png { new_file(text) } else { Err("the name must end in .png".to_owned()) }
}

/// A slip in a name must not cost a file of another kind.
pub fn replay_path(text: &str) -> Result<PathBuf, String> {
    let path = new_file(text)?;
    let is_in_use = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
    match is_in_use && motefield::replay::Replay::load_header(&path).is_err() {
        true => {
            Err("it exists and is not a replay that this release can read, so it is left alone"
                .to_owned())
        }
        false => Ok(path),
    }
}

pub fn trace_path(text: &str) -> Result<PathBuf, String> {
    file_starting(text, r#"{"traceEvents""#, "a trace")
}

pub fn dump_path(text: &str) -> Result<PathBuf, String> {
    file_starting(text, crate::dump::HEADER, "a dump")
}

/// A new file, or one of the `kind` that has this `opening`.
fn file_starting(text: &str, opening: &str, kind: &str) -> Result<PathBuf, String> {
    let (path, mut start) = (new_file(text)?, Vec::new());
    _ = std::fs::File::open(&path)
        .and_then(|file| file.take(opening.len() as u64).read_to_end(&mut start));
    match opening.as_bytes().starts_with(&start) {
        true => Ok(path),
        false => Err(format!("it exists and is not {kind}, so it is left alone")),
    }
}

/// Checked now, so that a long run does not end in a file that cannot be saved.
fn new_file(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(missing) => Err(format!("there is no folder {}", missing.display())),
        None if path.exists() && !path.is_file() => Err("it is not an ordinary file".to_owned()),
        None => Ok(path),
    }
}

/// The name that the command line has for `value`.
pub fn name_of(value: impl clap::ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in
            ["1500000", "1_500_000", "1500k", "1500K", "1.5M", " 1.50m ", "1.5 M", "1500000.0"]
        {
            assert_eq!(count(text), Ok(1_500_000), "{text}");
        }
    }

    #[test]
    fn unclear_counts_are_refused() {
        for text in [
            "",
            "k",
            "-1",
            "1.5",
            "1.0005k",
            "250.000",
            "1,5M",
            "1e6",
            "1MM",
            "99999999999999999999",
        ] {
            assert!(count(text).is_err(), "{text}");
        }
    }
}
