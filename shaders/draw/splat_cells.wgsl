// Which cell a particle adds to, and how much.
// uses: draw/shown draw/grid

const FRACTION_BITS: u32 = 9u;

// What one particle adds: whole levels, and fractions of a level.
struct SplatColor {
    whole: u32,
    fraction: u32,
}

// Rounded up where the fraction and `threshold`, which is below 2^9, together make a whole.
fn rounded(color: SplatColor, threshold: u32) -> u32 {
    return color.whole + (((color.fraction + threshold * EACH_CHANNEL) >> FRACTION_BITS) & EACH_CHANNEL);
}

// A threshold that is spread evenly over any run of ids, so that many faint particles add up truly.
fn dither(id: u32) -> u32 {
    return wrapping_mul(id, 0x9e3779b1u) >> (32u - FRACTION_BITS);
}

fn wrapping_cell_of(distance: vec2u, density: u32) -> vec2u {
    let whole = (distance >> vec2(16u)) * density;
    let part = (((distance & vec2(0xffffu)) >> vec2(4u)) * density) >> vec2(12u);
    return (whole + part) >> vec2(16u);
}

// The cell under a live particle, or `outside`.
fn cell_under(grid: Grid, emitter: EmitterRow, palette: Palette, state: State, outside: u32) -> u32 {
    let from_origin = wrapping_offset(palette.shift, -grid.origin);
    let distance = bitcast<vec2u>(wrapping_offset(shown_position(emitter, state, grid.rewind), from_origin));
    let cell = min(wrapping_cell_of(distance, u32(grid.density)), grid.cells - 1u);
    return select(outside, cell.y * grid.cell_stride + cell.x, is_alive(state) & all(distance < grid.extent));
}

fn splat_shade(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> u32 {
    return first_shade(palette, state) + life_step(emitter, palette, state, id);
}
