// A fading trail: each pixel of a splat keeps its brightest light, with the time at which it got that.
//
// What a pixel shows follows from that time alone, so rounding never adds up, and it is dark when the trail's time is
// over. Between two frames a particle leaves a stroke, whose pixels each have the time at which it passed.
// uses: draw/marks draw/splat_cells

// Times are in 64ths of the emitter's ticks.
struct TrailUniform {
    marking: Marking,
    // A pixel's place in the last frame's picture is `pixel * scale + offset`.
    offset: vec2f,
    last_pixels: vec2u,
    scale: f32,
    last_stride: u32,
    emitter: u32,
    // One block of slots in two to the power of this leaves strokes.
    thinning: u32,
    now: u32,
    // Since the last frame.
    elapsed: u32,
    // How long light takes to fade, and 2^30 over that, rounded up.
    span: u32,
    inverse_span: u32,
    // The levels that lie under the trail.
    @size(16) base: u32,
}

struct Ember {
    levels: u32,
    time: u32,
}

// A straight run of samples, about a cell apart. The first is the last frame's place, and is not drawn again.
struct Stroke {
    start: vec2i,
    reach: vec2i,
    samples: u32,
    // How long ago it started, in 32nds of the time since the last frame.
    age: u32,
}

const MOST_SAMPLES: u32 = 2048u;
const NO_PIXEL: u32 = 0xffffffffu;
// A word of a stroke has 9 bits of each channel, and above them 5 that are higher the later it is.
const LATENESS_SHIFT: u32 = 27u;

fn stroke_of(grid: Grid, trail: TrailUniform, emitter: EmitterRow, last: Mark, mark: Mark, state: State) -> Stroke {
    var reach = vec2(0);
    var age = 32u;
    if mark.joins != 0u {
        reach = wrapping_difference(mark.position, last.position);
    } else if !follows_on(last, mark) && (state.status & BOUNCED) == 0u {
        // It was born since the last frame, and is taken to have come straight.
        let flown = i32(state.status & AGE_MASK) - i32(emitter.newborn_age) - ((grid.rewind * emitter.time_scale) >> 16u);
        let back = clamp(flown, 0, i32(trail.elapsed));
        reach = shrink2(state.velocity + unpack_bend(state.bend), TIME_BITS) * back;
        age = quotient(u32(back) * 32u, max(trail.elapsed, 1u));
    }
    let cells = wrapping_cell_of(vec2u(abs(reach)), u32(grid.density));
    let start = wrapping_difference(wrapping_difference(mark.position, trail.marking.origin), reach);
    return Stroke(start, reach, min(max(cells.x, cells.y) + 2u, MOST_SAMPLES) * u32(any(cells != vec2(0u))), age);
}

// How far along its stroke a sample is.
fn sample_share(stroke: Stroke, index: u32) -> i32 {
    return i32(quotient(index << 16u, stroke.samples));
}

fn stroke_spot(grid: Grid, emitter: EmitterRow, palette: Palette, stroke: Stroke, share: i32) -> vec3u {
    let position = wrapping_offset(stroke.start, scale2(stroke.reach, share));
    return spot_under(grid, emitter, palette, State(position, vec2(0), 0u, ALIVE));
}

fn stroke_word(stroke: Stroke, share: i32, levels: u32) -> u32 {
    let age = min((stroke.age * u32(ONE - share) + 0x8000u) >> 16u, 31u);
    return ((31u - age) << LATENESS_SHIFT) | ((levels >> 1u) & 511u) | (((levels >> 11u) & 511u) << 9u) | ((levels >> 21u) << 18u);
}

// The pixels that a particle covers. A trail's footprint is 1 or 2.
fn stroke_corners(grid: Grid) -> u32 {
    return select(1u, 4u, grid.footprints > 2u);
}

// One of those, for a particle at `spot`.
fn stroke_pixel(grid: Grid, spot: vec3u, corner: u32) -> u32 {
    let back = vec2(corner & 1u, corner >> 1u);
    let pixel = max(spot.xy, back) - back;
    let is_inside = (spot.z != 0u) & all(spot.xy >= back) & all(pixel < grid.pixels);
    return select(NO_PIXEL, pixel.y * grid.stride + pixel.x, is_inside);
}

// Where the last frame's picture has a pixel.
fn last_pixel(trail: TrailUniform, pixel: vec2u) -> u32 {
    let at = vec2f(pixel) * trail.scale + trail.offset;
    if any(at < vec2(0.0)) || any(at >= vec2f(trail.last_pixels)) {
        return NO_PIXEL;
    }
    return u32(at.y) * trail.last_stride + u32(at.x);
}

// The square of the time that is left, which the eye takes for an even fade.
fn ember_levels(trail: TrailUniform, ember: Ember) -> u32 {
    let left = ((trail.span - min(wrapping_sub(trail.now, ember.time), trail.span)) * trail.inverse_span) >> 20u;
    let gain = (left * left) >> 10u;
    let red = ((ember.levels & 1023u) * gain + 512u) >> 10u;
    let green = (((ember.levels >> 10u) & 1023u) * gain + 512u) >> 10u;
    let blue = ((ember.levels >> 20u) * gain + 512u) >> 10u;
    return red | (green << 10u) | (blue << 20u);
}

fn total_levels(levels: u32) -> u32 {
    return (levels & 1023u) + ((levels >> 10u) & 1023u) + (levels >> 20u);
}

// A pixel's ember, and what it shows.
struct Kindled {
    ember: Ember,
    levels: u32,
}

fn brighter(a: Kindled, b: Kindled) -> Kindled {
    let is_first = total_levels(a.levels) > total_levels(b.levels);
    let ember = Ember(select(b.ember.levels, a.ember.levels, is_first), select(b.ember.time, a.ember.time, is_first));
    return Kindled(ember, select(b.levels, a.levels, is_first));
}

// The brightest of what a pixel has kept, the `word` of a stroke over it, and its levels in this frame's splat.
fn kindled(trail: TrailUniform, kept: Ember, word: u32, fresh: u32) -> Kindled {
    let levels = ((word & 511u) << 1u) | (((word >> 9u) & 511u) << 11u) | (((word >> 18u) & 511u) << 21u);
    let stroked = Ember(levels, wrapping_sub(trail.now, ((31u - (word >> LATENESS_SHIFT)) * trail.elapsed) >> 5u));
    let past = brighter(Kindled(kept, ember_levels(trail, kept)), Kindled(stroked, ember_levels(trail, stroked)));
    return brighter(past, Kindled(Ember(fresh, trail.now), fresh));
}
