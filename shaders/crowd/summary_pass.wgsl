// Turns the sums of each press and census into its nodes. A row of workgroups takes a board.
// uses: crowd/count

@group(0) @binding(0) var<storage, read> summaries: array<SummaryRow>;
@group(0) @binding(1) var<storage, read> scratch: array<u32>;
@group(0) @binding(2) var<storage, read_write> tile_cells: array<u32>;

fn sum_at(summary: u32, node: u32) -> u32 {
    let sum = scratch[summaries[summary].board.first + select(1u, 3u, summaries[summary].volume == 0) * node];
    if summaries[summary].has_gains != 0u {
        return with_gain(sum, tile_cells[summaries[summary].gains + node]);
    }
    return sum;
}

@compute @workgroup_size(LANES)
fn summarise(@builtin(global_invocation_id) id: vec3u) {
    let board = summaries[id.y].board;
    let volume = summaries[id.y].volume;
    // No particle is near enough to the first or the last row to read it.
    let node = id.x + board.columns;
    if node >= board.columns * (board.rows - 1u) {
        return;
    }
    let around = vec4(sum_at(id.y, node - 1u), sum_at(id.y, node - board.columns), sum_at(id.y, node + 1u), sum_at(id.y, node + board.columns));
    if volume != 0 {
        tile_cells[board.nodes + node] = press_node(volume, sum_at(id.y, node), around);
    } else {
        let at = board.first + 3u * node;
        let planes = census_node(scratch[at], bitcast<vec2i>(vec2(scratch[at + 1u], scratch[at + 2u])), around);
        tile_cells[plane_start(board, HEADS) + node] = planes.x;
        tile_cells[plane_start(board, MEAN_VELOCITY) + node] = planes.y;
        tile_cells[plane_start(board, SLOPE) + node] = planes.z;
    }
}
