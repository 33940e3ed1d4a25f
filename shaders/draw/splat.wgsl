// Adds each particle's ink to its cell.

@group(0) @binding(0) var<storage, read> blocks: array<i32>;
@group(1) @binding(0) var<uniform> grid: Grid;
@group(1) @binding(1) var<storage, read> emitters: array<EmitterRow>;
@group(1) @binding(2) var<storage, read> palettes: array<Palette>;
@group(1) @binding(3) var<storage, read> inks: array<vec2u>;
// Three words each.
@group(1) @binding(4) var<storage, read_write> cells: array<atomic<u32>>;

const SATURATED: u32 = 1u << 31u;

fn cell_along(distance: vec2u, density: u32) -> vec2u {
    let whole = (distance >> vec2(16u)) * density;
    let part = (((distance & vec2(0xffffu)) >> vec2(4u)) * density) >> vec2(12u);
    return (whole + part) >> vec2(16u);
}

// WGSL has no saturating add. But an add that wraps has seen a saturated word, so its thread puts
// that back, and no word can end low however threads interleave.
fn add_ink(word: u32, ink: u32) {
    if atomicAdd(&cells[word], ink) >= SATURATED {
        atomicStore(&cells[word], SATURATED);
    }
}

@compute @workgroup_size(LANES)
fn splat(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    let part = part_at(block.x * LANES);
    let palette = palettes[part.emitter];
    let slot = block.x * LANES + lane;
    if !holds(part, slot) || palette.tags == 0u {
        return;
    }
    let emitter = emitters[part.emitter];
    let state = load(slot);
    let distance = bitcast<vec2u>(shown_position(emitter, state, grid.rewind) - grid.origin);
    if !is_alive(state) || any(distance >= grid.extent) {
        return;
    }
    let cell = min(cell_along(distance, u32(grid.density)), grid.cells - 1u);
    let word = 3u * (cell.y * grid.cells.x + cell.x);
    let shade = first_shade(palette, state) + life_step(emitter, state, id_of(part, slot));
    let ink = unpack_ink(inks[shade]);
    add_ink(word, ink.r);
    add_ink(word + 1u, ink.g);
    add_ink(word + 2u, ink.b);
}
