// All that is also turned into Rust, as src/kernels/generated.rs. Run scripts/generate after any change.
//
// A function that reads one of these arrays takes it as a slice. A function in this file is one that each
// executor writes for itself: in Rust it is a method of the trait that is named after the variable that it sets.
// uses: sim/spawn sim/vacancies sim/forces sim/collide sim/fate sim/fingerprint sim/jobs sim/page sim/operations
// uses: draw/splat_cells draw/particle_look behaviour/given
// uses: matter/relax matter/flow matter/reports
// uses: crowd/steer crowd/strike crowd/queries draw/order
// uses: light/cascades light/map
// uses: draw/trail draw/particle_ribbon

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
@group(0) @binding(10) var<storage, read> roles: array<RoleRow>;
@group(0) @binding(11) var<storage, read> strikes: array<StrikeRow>;
@group(0) @binding(12) var<storage, read> splatted: array<u32>;
@group(0) @binding(13) var<storage, read> media: array<Medium>;
@group(0) @binding(14) var<storage, read> crossings: array<Interval>;
@group(0) @binding(15) var<storage, read> light_rays: array<Interval>;
@group(0) @binding(16) var<storage, read> light_cones: array<vec4f>;
@group(0) @binding(17) var<storage, read> light_probes: array<LightProbe>;
@group(0) @binding(18) var<storage, read> track_points: array<vec2i>;
@group(0) @binding(19) var<storage, read> alongs: array<f32>;

var<private> host: u32;
var<private> stencil: u32;
var<private> reporter: u32;
var<private> targets: u32;

// Adds a particle to one of its emitter's tallies.
fn record(tally: u32, id: u32, state: State, inside: bool, entered: bool) {
    host = 0u;
}

// Adds to the damage that colliders do to a particle in this step.
fn hurt(id: u32, damage: u32) {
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

// A word of a roster.
fn listed(word: u32) -> u32 {
    targets = 0u;
    return 0u;
}

// Says that the particles in so many cells of a roster will soon be asked for.
fn expect(role: u32, first_word: u32, step: u32, count: i32) {
    targets = 0u;
}

// The `expected_move` of a particle in a roster.
fn move_of(role: u32, id: u32) -> Stride {
    targets = 0u;
    return Stride();
}

// Notes a hit by one of the `strikes`.
fn deal(strike: u32, id: u32, blow: Blow) {
    targets = 0u;
}
