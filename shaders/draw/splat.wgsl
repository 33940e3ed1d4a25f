// Adds each particle's ink to its cell.

@group(0) @binding(0) var<storage, read> tiles: array<Tile>;
@group(0) @binding(1) var<storage, read> parts: array<Part>;
@group(1) @binding(0) var<uniform> grid: Grid;
@group(1) @binding(1) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(2) var<storage, read> palettes: array<Palette>;
@group(1) @binding(3) var<storage, read> inks: array<vec2u>;
@group(1) @binding(4) var<storage, read_write> cells: array<atomic<u32>>;
@group(1) @binding(5) var<storage, read_write> carries: array<atomic<u32>>;

const FRACTION_BITS: u32 = 9u;

// An ink is its whole levels and their fractions.
fn rounded(ink: vec2u, chance: u32) -> u32 {
    return ink.x + (((ink.y + chance * EACH_CHANNEL) >> FRACTION_BITS) & EACH_CHANNEL);
}

fn luck(id: u32) -> u32 {
    return (id * 0x9e3779b1u) >> (32u - FRACTION_BITS);
}

fn cell_along(distance: vec2u, density: u32) -> vec2u {
    let whole = (distance >> vec2(16u)) * density;
    let part = (((distance & vec2(0xffffu)) >> vec2(4u)) * density) >> vec2(12u);
    return (whole + part) >> vec2(16u);
}

fn add_to_cell(cell: u32, levels: u32) {
    let before = atomicAdd(&cells[cell], levels << LEVELS_SHIFT) >> LEVELS_SHIFT;
    // A bit for each channel that overflowed.
    var carried = (((before + levels) ^ before ^ levels) >> 10u) & EACH_CHANNEL;
    while carried != 0u {
        atomicOr(&cells[cell], HAS_CARRIES);
        atomicAdd(&carries[4u * cell + (countTrailingZeros(carried) >> 3u)], 1u);
        carried &= carried - 1u;
    }
}

fn splat_particle(emitter: EmitterRow, palette: Palette, state: State, id: u32) {
    let origin = grid.origin - palette.shift;
    let distance = bitcast<vec2u>(shown_position(emitter, state, grid.rewind) - origin);
    if !is_alive(state) || any(distance >= grid.extent) {
        return;
    }
    let cell = min(cell_along(distance, u32(grid.density)), grid.cells - 1u);
    let ink = inks[first_shade(palette, state) + life_step(emitter, palette, state, id)];
    add_to_cell(cell.y * grid.cell_stride + cell.x, rounded(ink, luck(id)));
}

@compute @workgroup_size(LANES)
fn splat(@builtin(global_invocation_id) thread: vec3u) {
    let first = first_slot_of(thread.x);
    let part = part_at(first);
    let palette = palettes[part.emitter];
    if !holds(part, first) || palette.tags == 0u {
        return;
    }
    let emitter = emitters[part.emitter];
    for (var slot = first; slot < first + LANES; slot += TEAM) {
        splat_particle(emitter, palette, load(slot), id_of(part, slot));
    }
}
