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

// A liquid's `levels`, with foam that sets in at 2 pixels a tick and is whole at 10.
fn with_foam(levels: u32, state: State, id: u32) -> u32 {
    let speeds = abs(state.velocity) >> vec2(11u);
    let foam = u32(clamp(max(speeds.x, speeds.y) + (min(speeds.x, speeds.y) >> 1u) - 64, 0, 256));
    return (levels & ~(1023u << 10u)) | ((((levels & 1023u) * foam + (dither(id) >> 1u)) >> 8u) << 10u);
}

// A solid particle's word. Its height and its shade last for as long as its slot does.
fn solid_word(palette: Palette, levels: u32, id: u32) -> u32 {
    let bits = scramble(id);
    let gain = select(256u, 196u + (bits & 63u) + ((bits >> 6u) & 15u), palette.speckles != 0u);
    let channels = min((((vec3(levels) >> vec3(0u, 10u, 20u)) & vec3(1023u)) * gain) >> vec3(8u), vec3(255u));
    return ((palette.height + ((bits >> 27u) >> (palette.flatness & 31u))) << 24u) | channels.x | (channels.y << 8u) | (channels.z << 16u);
}

fn wrapping_cell_of(distance: vec2u, density: u32) -> vec2u {
    let whole = (distance >> vec2(16u)) * density;
    let part = (((distance & vec2(0xffffu)) >> vec2(4u)) * density) >> vec2(12u);
    return (whole + part) >> vec2(16u);
}

// The column and the row under a particle, and 1 if it is alive and on the grid.
fn spot_under(grid: Grid, emitter: EmitterRow, palette: Palette, state: State) -> vec3u {
    let from_origin = wrapping_offset(palette.shift, -grid.origin);
    let distance = bitcast<vec2u>(wrapping_offset(shown_position(emitter, state, grid.rewind), from_origin));
    let cell = min(wrapping_cell_of(distance, u32(grid.density)), grid.cells - 1u);
    return vec3(cell.x, cell.y, u32(is_alive(state) & all(distance < grid.extent)));
}

fn splat_tile(grid: Grid, spot: vec3u) -> u32 {
    return (spot.y >> SPLAT_TILE_SHIFT) * grid.tile_stride + (spot.x >> SPLAT_TILE_SHIFT);
}

// Among the patches.
fn patch_corner(grid: Grid, index: u32) -> vec2u {
    let row = index >> (grid.patch_shift & 31u);
    return vec2(index - (row << (grid.patch_shift & 31u)), row) * PATCH_SIDE;
}

// The cell for a spot in a tile with that `covering`, or `outside`.
fn cell_at(grid: Grid, palette: Palette, spot: vec3u, covering: Covering, outside: u32) -> u32 {
    let corner = patch_corner(grid, covering.first_patch + countOneBits(covering.covers & palette.covers_before));
    let in_patch = corner + (spot.xy & vec2((1u << SPLAT_TILE_SHIFT) - 1u)) + vec2(WIDEST_FOOTPRINT, WIDEST_FOOTPRINT + grid.cells.y);
    let cell = select(in_patch, spot.xy, covering.covers == 0u);
    return select(outside, palette.first_cell + cell.y * grid.cell_stride + cell.x, spot.z != 0u);
}

fn splat_shade(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> u32 {
    return first_shade(palette, state) + life_step(emitter, palette, state, id);
}

fn styled_shade(emitter: EmitterRow, palette: Palette, state: State, id: u32, style: Style) -> u32 {
    let driven = first_shade(palette, state) + u32(i32(style.driven * f32(LIFE_STEPS - 1u) + 0.5));
    return select(driven, splat_shade(emitter, palette, state, id), palette.driver == BY_AGE);
}

// One channel of `color` times `gain`, in its place.
fn scaled_channel(color: SplatColor, shift: u32, gain: f32) -> SplatColor {
    let fine = (((color.whole >> shift) & 1023u) << FRACTION_BITS) | ((color.fraction >> shift) & 511u);
    let scaled = u32(i32(min(f32(i32(fine)) * gain, 1023.0 * 512.0)));
    return SplatColor((scaled >> FRACTION_BITS) << shift, (scaled & 511u) << shift);
}

// It gives the light that a quad of that style would.
fn styled_color(color: SplatColor, style: Style) -> SplatColor {
    let gain = saturate(style.tint.a) * style.size * style.size;
    let red = scaled_channel(color, 0u, style.tint.r * gain);
    let green = scaled_channel(color, 10u, style.tint.g * gain);
    let blue = scaled_channel(color, 20u, style.tint.b * gain);
    return SplatColor(red.whole | green.whole | blue.whole, red.fraction | green.fraction | blue.fraction);
}
