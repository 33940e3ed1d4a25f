// All that is also turned into Rust, as src/kernels/generated.rs. Run scripts/generate after any change.
//
// A function that reads one of these arrays takes it as a slice. A function in this file is one that each
// executor writes for itself: in Rust it is a method of the trait that is named after the variable that it sets.
// uses: sim/spawn sim/vacancies sim/forces sim/collide sim/fate sim/fingerprint sim/jobs sim/page sim/operations
// uses: draw/splat_cells draw/particle_look behaviour/given
// uses: matter/relax matter/flow matter/reports

@group(0) @binding(0) var<storage, read> spawns: array<SpawnRow>;
@group(0) @binding(1) var<storage, read> colliders: array<ColliderRow>;
@group(0) @binding(2) var<storage, read> strips: array<StripRow>;
@group(0) @binding(3) var<storage, read> tile_cells: array<u32>;
@group(0) @binding(4) var<storage, read> swatches: array<Swatch>;
@group(0) @binding(5) var<storage, read> parents: array<HitRow>;
@group(0) @binding(6) var<storage, read> ledgers: array<u32>;
@group(0) @binding(7) var<storage, read> walls: array<WallRow>;
@group(0) @binding(8) var<storage, read> planes: array<i32>;
@group(0) @binding(9) var<storage, read> wakefulness: array<u32>;

var<private> host: u32;
var<private> stencil: u32;
var<private> reporter: u32;

// Adds a particle to one of its emitter's tallies.
fn record(tally: u32, id: u32, state: State, inside: bool, entered: bool) {
    host = 0u;
}

// What a plane has for a cell near the one that is being worked on.
fn plane_at(plane: u32, offset: vec2i) -> i32 {
    stencil = 0u;
    return 0;
}

// The same for one of the unknowns, as the last sweep left it.
fn unknown_at(plane: u32, offset: vec2i) -> i32 {
    stencil = 0u;
    return 0;
}

fn set_plane(plane: u32, value: i32) {
    stencil = 0u;
}

// Adds to a word of the report on matter.
fn report(word: u32, value: i32) {
    reporter = 0u;
}
