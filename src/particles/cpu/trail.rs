//! Keeps a fading trail in main memory. `shaders/draw/trail.wgsl` has the method.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use glam::{Vec2, uvec2};
use multiversion::multiversion;
use rayon::prelude::*;

use super::block::{SHARD_BLOCKS, lanes_in};
use super::executor::{CpuExecutor, Stretch};
use crate::kernels::{
    Ember, EmitterRow, Mark, TrailUniform, add_levels, dither, kindled, last_pixel, mark_at,
    rounded, sample_share, shown_position, stroke_corners, stroke_of, stroke_pixel, stroke_spot,
    stroke_word, style_of, styled_color, styled_shade,
};
use crate::particles::splat::Splat;
use crate::particles::tables::{LANES, SHARD, Tables};
use crate::particles::trail::marked_slots;

#[derive(Default)]
pub struct CpuTrail {
    embers: Vec<Ember>,
    /// The last frame's, while the picture moves.
    spare: Vec<Ember>,
    /// They are clear between frames.
    strokes: Vec<AtomicU32>,
    marks: Vec<Mark>,
}

impl CpuTrail {
    /// Adds the trail to the `picture` of `job`, and that to the trail.
    pub fn run(
        &mut self,
        (executor, tables): (&CpuExecutor, &Tables),
        job: &Splat,
        trail: &TrailUniform,
        picture: &mut [u32],
    ) {
        let (row, grid) = (trail.emitter as usize, &job.grid);
        let emitter = &tables.emitters[row];
        let mut shards = vec![None; emitter.capacity.div_ceil(SHARD) as usize];
        executor
            .shards(tables, row)
            .for_each(|it| shards[(it.first_id / SHARD) as usize] = Some(it));

        let Self { embers, spare, strokes, marks } = self;
        let has_moved =
            (trail.last_pixels, trail.scale, trail.offset) != (grid.pixels, 1.0, Vec2::splat(0.5));
        if has_moved {
            std::mem::swap(embers, spare);
        }
        embers.resize(picture.len(), Ember::default());
        strokes.resize_with(picture.len(), AtomicU32::default);
        marks.resize(marked_slots(emitter.capacity, trail.thinning) as usize, Mark::default());
        executor.install(|| {
            marks.par_chunks_mut(LANES).enumerate().with_min_len(16).for_each(|(index, marks)| {
                let block = index << trail.thinning;
                if let Some(shard) = shards[block / SHARD_BLOCKS] {
                    stroke(job, trail, emitter, (shard, block % SHARD_BLOCKS), marks, strokes);
                }
            });
            let (stride, width) = (grid.stride as usize, grid.pixels.x as usize);
            let rows = (picture.par_chunks_mut(stride).zip(embers.par_chunks_mut(stride)))
                .zip(strokes.par_chunks_mut(stride));
            rows.enumerate().with_min_len(32).for_each(|(y, ((pixels, embers), strokes))| {
                if has_moved {
                    carry(trail, spare, y as u32, &mut embers[..width]);
                }
                kindle(trail, &mut pixels[..width], embers, strokes);
            });
        });
    }
}

/// Draws the strokes of one block of a shard.
fn stroke(
    Splat { grid, palettes, colors, .. }: &Splat,
    trail: &TrailUniform,
    emitter: &EmitterRow,
    (shard, index): (Stretch, usize),
    marks: &mut [Mark],
    strokes: &[AtomicU32],
) {
    let (palette, block) = (&palettes[trail.emitter as usize], &shard.blocks[index]);
    let [own, slot] = shard.extras_of(index);
    for lane in lanes_in(block.alive()) {
        let (state, id) = (block.load(lane), shard.first_id + (index * LANES + lane) as u32);
        let (last, position) = (marks[lane], shown_position(emitter, &state, grid.rewind));
        marks[lane] = mark_at(&trail.marking, emitter, &last, &state, id, position);
        let stroke = stroke_of(grid, trail, emitter, &last, &marks[lane], &state);
        if stroke.samples == 0 {
            continue;
        }
        let style = style_of(palette, &state, &own.load(lane), &slot.load(lane));
        let color = &colors[styled_shade(emitter, palette, &state, id, &style) as usize];
        let levels = rounded(&styled_color(color, &style), dither(id));
        for share in (1..stroke.samples).map(|it| sample_share(&stroke, it)) {
            let spot = stroke_spot(grid, emitter, palette, &stroke, share);
            let word = stroke_word(&stroke, share, levels);
            for pixel in (0..stroke_corners(grid)).map(|it| stroke_pixel(grid, spot, it)) {
                if let Some(pixel) = strokes.get(pixel as usize) {
                    pixel.fetch_max(word, Relaxed);
                }
            }
        }
    }
}

/// Fills row `y` from where the last frame's picture had it.
fn carry(trail: &TrailUniform, last: &[Ember], y: u32, row: &mut [Ember]) {
    let source = |x: usize| last_pixel(trail, uvec2(x as u32, y)) as usize;
    if trail.scale != 1.0 {
        let each = row.iter_mut().enumerate();
        return each.for_each(|(x, it)| *it = last.get(source(x)).copied().unwrap_or_default());
    }
    // A pan only shifts it.
    row.fill(Ember::default());
    let shift = trail.offset.x.floor();
    let first = (-shift).max(0.0) as usize;
    let end = ((trail.last_pixels.x as f32 - shift).max(0.0) as usize).min(row.len());
    if first < end && source(first) < last.len() {
        row[first..end].copy_from_slice(&last[source(first)..][..end - first]);
    }
}

#[multiversion(targets = "simd")]
fn kindle(trail: &TrailUniform, row: &mut [u32], embers: &mut [Ember], strokes: &mut [AtomicU32]) {
    let trail = *trail;
    for ((pixel, ember), word) in row.iter_mut().zip(embers).zip(strokes) {
        let lit = kindled(&trail, ember, std::mem::take(word.get_mut()), *pixel);
        (*ember, *pixel) = (lit.ember, add_levels(lit.levels, trail.base));
    }
}
