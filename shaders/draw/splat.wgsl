// Adds each particle's colour to its cell.
// uses: sim/read draw/splat_cells draw/load_style

@group(2) @binding(0) var<uniform> grid: Grid;
@group(2) @binding(1) var<storage, read> palettes: array<Palette>;
@group(2) @binding(2) var<storage, read> colors: array<SplatColor>;
@group(2) @binding(3) var<storage, read_write> cells: array<atomic<u32>>;
@group(2) @binding(4) var<storage, read_write> carries: array<atomic<u32>>;
@group(2) @binding(5) var<storage, read> coverings: array<Covering>;

// Emitters whose particles each have a style get a pipeline of their own, as that takes more registers.
override STYLES: bool = false;

const NO_CELL: u32 = 0xffffffffu;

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

// Most particles of a heap are hidden, and need no atomic.
fn cover(cell: u32, word: u32) {
    if atomicLoad(&cells[cell]) < word {
        atomicMax(&cells[cell], word);
    }
}

// The channels of a cell that more light could still change. A channel's carries may be owed to the
// one below, so they must outnumber what that and a million unfinished adds could explain.
fn unsaturated(cell: u32) -> u32 {
    let red = atomicLoad(&carries[4u * cell]);
    let green = atomicLoad(&carries[4u * cell + 1u]);
    let blue = atomicLoad(&carries[4u * cell + 2u]);
    return select(0x3ffu, 0u, red > 0u)
        | select(0x3ffu << 10u, 0u, green > 1024u + (red >> 10u))
        | select(0x3ffu << 20u, 0u, blue > 1024u + (green >> 10u));
}

// A thread that finds one cell twice running has met a pile. It then adds them as one, and not at all
// once the cell is full, so that a GPU's threads do not queue at that word.
@compute @workgroup_size(LANES)
fn splat(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let job = job_of(batch.jobs, batch.first + workgroup.x);
    let offsets = offsets_of(job, batch.first + workgroup.x);
    let palette = palettes[job.emitter];
    if palette.tags == 0u || is_styled(palette) != STYLES {
        return;
    }
    let emitter = emitters[job.emitter];
    var held_cell = NO_CELL;
    var held_levels = 0u;
    var is_pile = false;
    let share = share_of(offsets, thread);
    for (var offset = share.first; offset < share.end; offset += PACK) {
        let state = load(job.first_slot + offset);
        let spot = spot_under(grid, emitter, palette, state);
        var covering = Covering();
        if grid.tile_stride != 0u {
            covering = coverings[splat_tile(grid, spot)];
        }
        let cell = cell_at(grid, palette, spot, covering, NO_CELL);
        if cell == NO_CELL {
            continue;
        }
        let id = job.first_id + offset;
        var color: SplatColor;
        if STYLES {
            let style = load_style(palette, job, offset, state);
            color = styled_color(colors[styled_shade(emitter, palette, state, id, style)], style);
        } else {
            color = colors[splat_shade(emitter, palette, state, id)];
        }
        var levels = rounded(color, dither(id));
        if grid.mode == OF_SOLIDS {
            cover(cell, solid_word(palette, levels, id));
            continue;
        }
        if grid.mode == OF_LIQUID {
            levels = with_foam(levels, state, id);
        }
        is_pile |= cell == held_cell;
        if cell != held_cell && held_levels != 0u {
            add_to_cell(held_cell, held_levels);
            held_levels = 0u;
        }
        held_cell = cell;
        held_levels = add_levels(held_levels, levels);
    }
    if is_pile {
        held_levels &= unsaturated(held_cell);
    }
    if held_levels != 0u {
        add_to_cell(held_cell, held_levels);
    }
}
