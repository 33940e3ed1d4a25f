//! TexturePacker's polygon packing, in which frames' rectangles overlap. Each frame's own pixels are
//! copied to a new sheet, where it is an ordinary rectangle.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use glam::{DVec2, IVec2, UVec2, uvec2};

use super::layout::{Entry, in_frame};
use crate::asset::document::Fault;
use crate::limits::{IMAGE_PIXELS, SIDE};
use crate::picture::{Cut, Image};

/// Steps to a pixel. In whole numbers, two triangles agree exactly on the edge that they share.
const ONE: i32 = 256;
/// How many pixels a vertex may be outside its frame's rectangle. What lies there is cut off.
const SLACK: f64 = 16.0;
/// Filling a frame may take this many times its pixels, and [`WORK_PER_TRIANGLE`] more for each
/// triangle. Those of a real packer do not overlap, and take little more than once.
const WORK_PER_PIXEL: u64 = 4;
const WORK_PER_TRIANGLE: u64 = 64;

// So a sheet that is within the one limit is within the other.
const _: () = assert!(SIDE as u64 * SIDE as u64 <= IMAGE_PIXELS);

/// A frame's keys as the file has them, each flattened to a list of numbers.
pub struct Mesh {
    /// In the picture. The frame's trim and rotation say the same, so these are only counted.
    pub vertices: Option<Vec<f64>>,
    /// In the sheet's pixels, and so already turned if the frame is.
    pub vertices_uv: Option<Vec<f64>>,
    pub triangles: Vec<f64>,
}

/// Its corners from the top down, in steps from the top left corner of the frame's stored pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Triangle([IVec2; 3]);

impl Mesh {
    /// The triangles of the frame at `cut`.
    pub fn checked(self, cut: &Cut) -> Result<Vec<Triangle>, Fault> {
        let (indices, []) = self.triangles.as_chunks::<3>() else {
            let count = self.triangles.len();
            return Err(format!("its triangles has {count} numbers, which is not a multiple of 3"));
        };
        if indices.is_empty() {
            return Ok(Vec::new());
        }
        let points = self.points(cut)?;
        let point = |index: f64| {
            let is_whole = index >= 0.0 && index.fract() == 0.0;
            points.get(index as usize).copied().filter(|_| is_whole).ok_or_else(|| {
                format!("a triangle uses vertex {index}, and it has {} vertices", points.len())
            })
        };
        let triangles = indices.iter().map(|&[a, b, c]| {
            let mut corners = [point(a)?, point(b)?, point(c)?];
            corners.sort_by_key(|corner| corner.y);
            Ok(Triangle(corners))
        });
        let triangles = triangles.collect::<Result<Vec<_>, Fault>>()?;

        let (size, count) = (cut.stored(), triangles.len() as u64);
        let work: u64 = triangles.iter().map(|triangle| triangle.work(size)).sum();
        if work > WORK_PER_PIXEL * area(size) + WORK_PER_TRIANGLE * count {
            return Err(format!("its {count} triangles overlap too much, or are too thin"));
        }
        Ok(triangles)
    }

    fn points(&self, cut: &Cut) -> Result<Vec<IVec2>, Fault> {
        let numbers = self.vertices_uv.as_deref().ok_or("it has triangles, but no verticesUV")?;
        let count = numbers.len();
        let (pairs, []) = numbers.as_chunks::<2>() else {
            return Err(format!("its verticesUV has {count} numbers, which is odd"));
        };
        if let Some(other) = self.vertices.as_ref().map(Vec::len).filter(|&it| it != count) {
            return Err(format!("its vertices has {other} numbers, and its verticesUV {count}"));
        }
        let (corner, size) = (cut.corner, cut.stored());
        if size.max_element() > SIDE {
            return Err(format!("it is {}x{}; the limit is {SIDE} a side", size.x, size.y));
        }
        let point = |&[x, y]: &[f64; 2]| {
            let at = DVec2::new(x, y) - corner.as_dvec2();
            if at.cmpge(DVec2::splat(-SLACK)).all() && at.cmple(size.as_dvec2() + SLACK).all() {
                return Ok((at * f64::from(ONE)).round().as_ivec2());
            }
            Err(format!(
                "its vertex at ({x:?}, {y:?}) is far outside its rectangle, {}x{} at ({}, {})",
                size.x, size.y, corner.x, corner.y
            ))
        };
        pairs.iter().map(point).collect()
    }
}

impl Triangle {
    /// About how many rows and pixels it takes to fill, in a frame of `size`.
    fn work(self, size: UVec2) -> u64 {
        let [a, b, c] = self.0.map(|corner| corner.as_dvec2() / f64::from(ONE));
        let pixels = ((b - a).perp_dot(c - a).abs() / 2.0) as u64;
        self.rows(size).len() as u64 + pixels.min(area(size))
    }

    fn rows(self, size: UVec2) -> Range<u32> {
        let [top, _, bottom] = self.0.map(|corner| first_pixel(corner.y.into(), 1, size.y));
        top..bottom
    }

    /// The pixels of one of its rows whose middles it holds. As on a GPU, a middle that is on a top or
    /// a left edge counts and one on another edge does not, so it belongs to exactly one side.
    fn columns(self, row: u32, size: UVec2) -> Range<u32> {
        let [top, middle, bottom] = self.0;
        let y = row as i32 * ONE + ONE / 2;
        let crossing = |from: IVec2, to: IVec2| {
            let [x, run, rise, down] =
                [from.x, to.x - from.x, to.y - from.y, y - from.y].map(i64::from);
            first_pixel(x * rise + run * down, rise, size.x)
        };
        let long = crossing(top, bottom);
        let short = if y < middle.y { crossing(top, middle) } else { crossing(middle, bottom) };
        long.min(short)..long.max(short)
    }
}

/// The first pixel whose middle is at or past `steps / divisor`, held from 0 to `most`.
fn first_pixel(steps: i64, divisor: i64, most: u32) -> u32 {
    let pixel = i64::from(ONE) * divisor;
    (steps + pixel / 2 - 1).div_euclid(pixel).clamp(0, most.into()) as u32
}

fn area(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y)
}

/// Copies every frame to one new sheet, with a clear pixel all round, and points the entries at it.
pub fn repack(entries: &mut [Entry], sheets: &[Image]) -> Result<Image, Fault> {
    // JSON has no aliases: a picture that is packed once is listed again under each of its names.
    let (mut seen, mut distinct, mut slots) = (HashMap::new(), Vec::new(), Vec::new());
    for entry in &*entries {
        entry.check(sheets[entry.sheet].size())?;
        let key = (entry.sheet, entry.cut.corner, entry.cut.stored(), &entry.triangles);
        slots.push(*seen.entry(key).or_insert_with(|| {
            distinct.push(entry);
            distinct.len() - 1
        }));
    }
    let (corners, size) = arrange(&distinct)?;
    let mut pixels = vec![[0; 4]; area(size) as usize];
    for (entry, &corner) in distinct.iter().zip(&corners) {
        copy(entry, &sheets[entry.sheet], &mut pixels, size.x, corner);
    }
    for (entry, slot) in entries.iter_mut().zip(slots) {
        (entry.sheet, entry.cut.corner) = (0, corners[slot]);
    }
    Ok(Image::new(size, pixels.into_flattened()))
}

/// Each frame's corner on the new sheet, and that sheet's size. Frames go in rows, tallest first,
/// which wastes little and needs no search for a gap.
fn arrange(entries: &[&Entry]) -> Result<(Vec<UVec2>, UVec2), Fault> {
    let padded = |index: usize| entries[index].cut.stored().saturating_add(UVec2::ONE);
    let mut order: Vec<_> = (0..entries.len()).collect();
    order.sort_by_key(|&index| Reverse(padded(index).y));
    let within = |width: u32| {
        let mut corners = vec![UVec2::ZERO; entries.len()];
        let (mut next, mut size) = (UVec2::ONE, UVec2::ONE);
        for &index in &order {
            if next.x.saturating_add(padded(index).x) > width {
                next = uvec2(1, size.y);
            }
            corners[index] = next;
            size = size.max(next.saturating_add(padded(index)));
            if size.max_element() > SIDE {
                let fault = format!("repacking takes its sheet past the limit of {SIDE} a side");
                return Err(in_frame(&entries[index].name)(fault));
            }
            next.x += padded(index).x;
        }
        Ok((corners, size))
    };
    // Near a square if that fits, since an adapter may allow less than the limit.
    let total = order.iter().map(|&index| area(padded(index))).fold(0, u64::saturating_add);
    within((total.isqrt() + 1).min(SIDE.into()) as u32).or_else(|_| within(SIDE))
}

/// Copies a frame's own pixels to `corner` in `target`, which is `width` wide.
fn copy(entry: &Entry, sheet: &Image, target: &mut [[u8; 4]], width: u32, corner: UVec2) {
    let size = entry.cut.stored();
    let mut copy_row = |row: u32, columns: Range<u32>| {
        let span = |corner: UVec2, width: u32| {
            let at = corner + uvec2(columns.start, row);
            let start = at.y as usize * width as usize + at.x as usize;
            start..start + columns.len()
        };
        let source = &sheet.pixels()[span(entry.cut.corner, sheet.size().x)];
        target[span(corner, width)].copy_from_slice(source);
    };
    if entry.triangles.is_empty() {
        (0..size.y).for_each(|row| copy_row(row, 0..size.x));
    }
    for triangle in &entry.triangles {
        triangle.rows(size).for_each(|row| copy_row(row, triangle.columns(row, size)));
    }
}
