use std::path::Path;

use crate::picture::Image;

/// Healthy adapters differ by less than these, in 8-bit levels.
const WORST: u8 = 8;
const MEAN: f64 = 0.5;

/// For tests: checks a picture against the PNG file at `path`. With `MOTEFIELD_BLESS=1` in the
/// environment it writes that file first, for you to look at and keep.
///
/// # Panics
/// If the file is missing or differs. The picture is then saved beside it, as `NAME.actual.png`.
#[track_caller]
pub fn assert_golden(path: impl AsRef<Path>, actual: &Image) {
    let (path, kept) = (path.as_ref(), path.as_ref().with_extension("actual.png"));
    let blesses = std::env::var_os("MOTEFIELD_BLESS").is_some_and(|it| it == "1");
    let blessed = if blesses { actual.save(path) } else { Ok(()) };
    let fault =
        match blessed.and_then(|()| Image::load(path)).map(|golden| golden.difference(actual)) {
            Ok(Some((worst, mean))) if worst <= WORST && mean <= MEAN => return,
            Ok(Some((worst, mean))) => {
                format!("{}: it differs by up to {worst}, and {mean:.2} on average", path.display())
            }
            Ok(None) => format!("{}: it has another size", path.display()),
            Err(error) => error.to_string(),
        };
    let saved =
        actual.save(&kept).map_or_else(|it| it.to_string(), |()| format!("see {}", kept.display()));
    panic!("{fault}; {saved}. MOTEFIELD_BLESS=1 accepts the new picture.");
}
