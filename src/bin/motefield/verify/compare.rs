//! Compares a picture with the right one.

use base64::prelude::{BASE64_STANDARD, Engine};
use motefield::math::{IVec2, UVec2, ivec2};
use motefield::{Image, Result};

use super::finding::Finding;

/// How far a healthy adapter may be from the right picture, in 8-bit levels of any channel.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub worst: u8,
    pub mean: f64,
    /// Whether a pixel may look like one of its neighbours instead. Vulkan lets corners be snapped
    /// to a sixteenth of a pixel, which decides some pixels along any sharp edge.
    pub edges_move: bool,
}

impl Tolerance {
    /// Each store may round either way, and each blend as well.
    pub const fn rounding(steps: u8) -> Self {
        Self { worst: steps, mean: 0.5 + steps as f64 / 4.0, edges_move: false }
    }
}

pub fn compare(expected: &Image, actual: &Image, tolerance: Tolerance) -> Result<Finding> {
    let size = expected.size();
    if actual.size() != size {
        return Ok(Finding::judged(false, format!("it is {}, and not {size}", actual.size())));
    }
    let reach = i32::from(tolerance.edges_move);
    let (mut worst, mut sum) = ((0, UVec2::ZERO), 0.0);
    let difference = Image::from_fn(size, |at| {
        // Both ways, so that a missing thing counts as much as an extra one.
        let stray = stray(expected, actual, at, reach).max(stray(actual, expected, at, reach));
        let [a, b] = [expected, actual].map(|image| color(image, at.as_ivec2()));
        let [r, g, b] = [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]));
        sum += (f64::from(r) + f64::from(g) + f64::from(b)) / 3.0;
        worst = if stray > worst.0 { (stray, at) } else { worst };
        let gray = r.max(g).max(b).saturating_mul(8);
        if stray > tolerance.worst { [255, 0, 0, 255] } else { [gray, gray, gray, 255] }
    });
    let ((worst, at), mean) = (worst, sum / f64::from(size.element_product()));
    let detail = format!(
        "worst {worst} at {at} (up to {}), mean {mean:.2} (up to {})",
        tolerance.worst, tolerance.mean
    );
    let encode = |image: &Image| image.to_png().map(|png| BASE64_STANDARD.encode(png));
    Ok(Finding {
        pictures: Some([encode(expected)?, encode(actual)?, encode(&difference)?]),
        ..Finding::judged(worst <= tolerance.worst && mean <= tolerance.mean, detail)
    })
}

fn color(image: &Image, at: IVec2) -> [u8; 4] {
    let at = at.clamp(IVec2::ZERO, image.size().as_ivec2() - 1).as_uvec2();
    image.pixel(at.x, at.y).unwrap_or_default()
}

/// How far a pixel of `image` is outside the range of those within `reach` of it in `other`.
fn stray(image: &Image, other: &Image, at: UVec2, reach: i32) -> u8 {
    let (own, mut least, mut most) = (color(image, at.as_ivec2()), [u8::MAX; 3], [0; 3]);
    for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
        let near = color(other, at.as_ivec2() + ivec2(x, y));
        least = [0, 1, 2].map(|channel| least[channel].min(near[channel]));
        most = [0, 1, 2].map(|channel| most[channel].max(near[channel]));
    }
    (0..3).map(|c| own[c].abs_diff(own[c].clamp(least[c], most[c]))).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verify::finding::Verdict;

    #[test]
    fn an_edge_may_move_but_one_dot_may_not_come_or_go() {
        let picture = |edge: u32, has_dot: bool| {
            let is_lit = |at: UVec2| at.x < edge || (has_dot && at == UVec2::splat(300));
            Image::from_fn(UVec2::splat(400), |at| [if is_lit(at) { 200 } else { 0 }; 4])
        };
        let lax = Tolerance { worst: 30, mean: 1.0, edges_move: true };
        let passes = |a, b| compare(&a, &b, lax).unwrap().verdict == Verdict::Passed;
        assert!(passes(picture(50, true), picture(51, true)));
        assert!(!passes(picture(50, true), picture(50, false)));
        assert!(!passes(picture(50, false), picture(50, true)));
    }
}
