//! Compares pictures with the images in this folder.

use std::path::PathBuf;

use motefield::Image;

/// The worst and the mean difference of any channel.
pub fn difference(a: &Image, b: &Image) -> (u8, f64) {
    assert_eq!(a.size(), b.size());
    let levels = a.pixels().as_flattened().iter().zip(b.pixels().as_flattened());
    let gaps: Vec<u8> = levels.map(|(a, b)| a.abs_diff(*b)).collect();
    let mean = gaps.iter().map(|&gap| f64::from(gap)).sum::<f64>() / gaps.len() as f64;
    (gaps.into_iter().max().unwrap(), mean)
}

/// Run with `MOTEFIELD_BLESS=1` to write the image instead, then look at it.
pub fn assert_golden(name: &str, actual: &Image) {
    let golden = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
    if std::env::var_os("MOTEFIELD_BLESS").is_some() {
        actual.save(&golden).unwrap();
    }
    let (worst, mean) = difference(&Image::load(&golden).unwrap(), actual);
    if worst > 8 || mean > 0.5 {
        let kept = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        actual.save(&kept).unwrap();
        panic!("{name} differs by up to {worst}, {mean:.2} on average: see {}", kept.display());
    }
}
