// Finds the cells of a grid, in the grid's own frame.
// uses: sim/tables

// The first and the last cell of a rectangle. There are none if the last comes before the first.
struct Cells {
    first: vec2i,
    last: vec2i,
}

fn is_grid(row: u32) -> bool {
    return compiles(HAS_TILES) && colliders[row].outline == GRID;
}

fn cell_of(grid: GridRow, point: vec2i) -> vec2i {
    // So many cells keep any point's dividend positive.
    const LEAD: i32 = 1 << 14u;
    let pixels = vec2u((point >> vec2(16u)) + grid.cell_size * LEAD);
    let side = vec2u(grid.cell_size);
    return vec2i(vec2(quotient(pixels.x, side.x), quotient(pixels.y, side.y))) - LEAD + grid.center_cell;
}

// Those within `margin` of the box round two points.
fn cells_round(grid: GridRow, a: vec2i, b: vec2i, margin: i32) -> Cells {
    return Cells(
        max(cell_of(grid, min(a, b) - margin), vec2(0)),
        min(cell_of(grid, max(a, b) + margin), grid.size - 1),
    );
}

// The cell after `cell`, row by row. It is past the last row when there are no more.
fn next_cell(cells: Cells, cell: vec2i) -> vec2i {
    return select(cell + vec2(1, 0), vec2(cells.first.x, cell.y + 1), cell.x == cells.last.x);
}

fn middle_of(grid: GridRow, cell: vec2i) -> vec2i {
    return (2 * (cell - grid.center_cell) + 1) * grid.cell_size * (ONE >> 1u);
}

fn solidity(grid: GridRow, cell: vec2i) -> u32 {
    let index = u32(cell.y * grid.size.x + cell.x);
    return (tile_cells[grid.first_word + (index >> 4u)] >> ((index * 2u) & 31u)) & 3u;
}
