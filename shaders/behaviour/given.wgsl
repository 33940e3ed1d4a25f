// What the planner tells a behaviour each tick. It has no padding, as it is read as a list of words.
// uses: crowd/board

const PARAMS: u32 = 16u;
const FIELDS: u32 = 4u;
const WATCHES: u32 = 4u;

struct FieldRow {
    corner: vec2f,
    // Cells to a pixel.
    density: vec2f,
    // Columns and rows. With none, it is 0 everywhere.
    size: vec2i,
    // Where it starts in `tile_cells`, at two words a cell.
    first_word: u32,
    // Of all the `Force::Field`s that follow it.
    strength: f32,
}

struct Given {
    params: array<vec4f, PARAMS>,
    fields: array<FieldRow, FIELDS>,
    // The census of each emitter that it watches.
    watched: array<Board, WATCHES>,
    // The frame that the behaviour sees: its effect's.
    origin: vec2i,
    axis: vec2f,
    goal: vec2f,
    scale: f32,
    dt: f32,
    time: f32,
    seed: u32,
    // The emitter's clock at the start of the tick.
    now: u32,
    // It differs on every step.
    step_seed: u32,
    health: u32,
    padding: u32,
    more_padding: vec2u,
}
