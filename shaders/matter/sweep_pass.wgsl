// Does `SWEEPS_AT_ONCE` sweeps. A workgroup copies a square of cells and a margin round it, and each sweep
// spoils one more cell of that margin.
// uses: matter/lattice matter/relax

// The number of this dispatch's first sweep.
@group(0) @binding(3) var<uniform> first_sweep: vec4u;

// `PRESSURE` or `CROWDING`.
override FIRST: u32 = PRESSURE;
// Whether stretch and shear go with it.
override HAS_SHEAR: bool = false;

const SIDE: u32 = 8u;
const SPAN: u32 = SIDE + 2u * SWEEPS_AT_ONCE;
const AREA: u32 = SPAN * SPAN;

// Two sets of three unknowns, which take turns to be the latest.
var<workgroup> unknowns: array<i32, 6u * AREA>;
var<private> place: i32;
var<private> latest: u32;

fn unknown_at(plane: u32, offset: vec2i) -> i32 {
    return unknowns[(latest + plane - FIRST) * AREA + u32(place + offset.y * i32(SPAN) + offset.x)];
}

// Dispatches take turns to leave their results in the planes of volumes and masses, which have been used by now.
fn home_of(plane: u32, turn: u32) -> u32 {
    return select(plane, plane - PRESSURE + VOLUMES, (turn & SWEEPS_AT_ONCE) != 0u);
}

fn fetch(unknown: u32, is_there: bool) {
    var pair = vec2(0);
    if is_there {
        pair = vec2(own(home_of(FIRST + unknown, first_sweep.x)), own(home_of(FIRST + unknown + EARLIER, first_sweep.x)));
    }
    unknowns[unknown * AREA + u32(place)] = pair.x;
    unknowns[(3u + unknown) * AREA + u32(place)] = pair.y;
}

fn deliver(unknown: u32) {
    set_plane(home_of(FIRST + unknown, ~first_sweep.x), unknowns[unknown * AREA + u32(place)]);
    set_plane(home_of(FIRST + unknown + EARLIER, ~first_sweep.x), unknowns[(3u + unknown) * AREA + u32(place)]);
}

// Goes to a place in the workgroup's copy, and returns whether the cell there is awake.
fn visit(corner: vec2u, local: vec2u) -> bool {
    place = i32(local.y * SPAN + local.x);
    let cell = corner + local - SWEEPS_AT_ONCE;
    go_to(cell);
    return all(cell < space.tiles * vec2(TILE_WIDTH, TILE_HEIGHT)) && is_awake(cell);
}

fn sweep_cell(sweep: Sweep) {
    let at = (3u - latest) * AREA + u32(place);
    if HAS_SHEAR {
        let next = relax_stresses(vec3(unknowns[at], unknowns[at + AREA], unknowns[at + 2u * AREA]), sweep);
        unknowns[at] = next.x;
        unknowns[at + AREA] = next.y;
        unknowns[at + 2u * AREA] = next.z;
    } else {
        unknowns[at] = relax_potential(FIRST, unknowns[at], sweep);
    }
}

// A thread has a cell in each quarter of the copy.
fn quarter(thread: vec2u, index: u32) -> vec2u {
    return thread + vec2(index & 1u, index >> 1u) * SIDE;
}

@compute @workgroup_size(SIDE, SIDE)
fn sweep_square(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let corner = workgroup.xy * SIDE;
    if !is_awake(corner) && !is_awake(corner + vec2(0u, TILE_HEIGHT)) {
        return;
    }
    for (var index = 0u; index < 4u; index++) {
        let is_there = visit(corner, quarter(thread.xy, index));
        for (var unknown = 0u; unknown < select(1u, 3u, HAS_SHEAR); unknown++) {
            fetch(unknown, is_there);
        }
    }
    for (var done = 0u; done < SWEEPS_AT_ONCE; done++) {
        workgroupBarrier();
        latest = 3u * (done & 1u);
        let sweep = sweep_number(first_sweep.x + done);
        for (var index = 0u; index < 4u; index++) {
            let local = quarter(thread.xy, index);
            if all(local > vec2(done)) && all(local < vec2(SPAN - 1u - done)) && visit(corner, local) {
                sweep_cell(sweep);
            }
        }
    }
    workgroupBarrier();
    if visit(corner, thread.xy + SWEEPS_AT_ONCE) {
        for (var unknown = 0u; unknown < select(1u, 3u, HAS_SHEAR); unknown++) {
            deliver(unknown);
        }
    }
}
