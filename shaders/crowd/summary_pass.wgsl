// Turns the sums of each press and census into its nodes. A row of workgroups takes a board.
// uses: crowd/count

@group(0) @binding(0) var<storage, read> summaries: array<SummaryRow>;
@group(0) @binding(1) var<storage, read> scratch: array<u32>;
@group(0) @binding(2) var<storage, read_write> tile_cells: array<u32>;

@compute @workgroup_size(LANES)
fn summarise(@builtin(global_invocation_id) id: vec3u) {
    let board = summaries[id.y].board;
    let volume = summaries[id.y].volume;
    // No particle is near enough to the first or the last row to read it.
    let node = id.x + board.columns;
    if node >= board.columns * (board.rows - 1u) {
        return;
    }
    let words = select(1u, 3u, volume == 0);
    let at = board.first + words * node;
    let down = words * board.columns;
    let around = vec4(scratch[at - words], scratch[at - down], scratch[at + words], scratch[at + down]);
    if volume != 0 {
        tile_cells[board.nodes + node] = press_node(volume, scratch[at], around);
    } else {
        let planes = census_node(scratch[at], bitcast<vec2i>(vec2(scratch[at + 1u], scratch[at + 2u])), around);
        tile_cells[plane_start(board, HEADS) + node] = planes.x;
        tile_cells[plane_start(board, MEAN_VELOCITY) + node] = planes.y;
        tile_cells[plane_start(board, SLOPE) + node] = planes.z;
    }
}
