// What goes round a behaviour: from the step's integers to a `Particle`, and back. No GPU compiles this
// file. src/behaviour/lower inlines `run`, and drops whatever a behaviour does not use.

var<private> given: Given;
var<private> columns: Behaving;

// Bits of `run`'s argument. Those below are one for each field that a force follows.
const IS_TURNED: u32 = 1u << FIELDS;

// Pixels a second, for each unit of a velocity.
const SPEED_UNIT: f32 = 60.0 / 65536.0;
const FOR_BEHAVIOUR: u32 = 64u;

// The game's `update` and `look` take the place of these two, if it has them.
fn own_update(before: Particle) -> Particle { return before; }
fn own_look(p: Particle, before: Look) -> Look { return before; }

// The lowering supplies these two: a word of `tile_cells`, and a real's bits as that real.
fn cell(index: u32) -> u32 { return 0u; }
fn trusted_real(bits: u32) -> f32 { return 0.0; }

// A behaviour's `DT` is `given_DT()`, and so on.
fn given_DT() -> f32 { return given.dt; }
fn given_TIME() -> f32 { return given.time; }
fn given_TARGET() -> vec2f { return given.goal; }
fn given_params() -> array<vec4f, PARAMS> { return given.params; }
fn given_motefield_one() -> f32 { return 1.0; }
fn given_random(n: u32) -> f32 { return draw(given.seed, n); }
fn given_noise(n: u32) -> f32 { return draw(given.step_seed, n); }

fn draw(seed: u32, n: u32) -> f32 {
    var emitter: EmitterRow;
    emitter.now = given.now;
    let who = identity(emitter, columns.id, i32(columns.state.status & AGE_MASK));
    return f32(i32(random(scramble(seed ^ FOR_BEHAVIOUR), who, n) >> 8u)) / 16777216.0;
}

fn vector_at(field: FieldRow, at: vec2i) -> vec2f {
    let word = field.first_word + 2u * u32(at.y * field.size.x + at.x);
    return vec2(trusted_real(cell(word)), trusted_real(cell(word + 1u)));
}

// Each value is at the middle of its cell, and they are blended between those.
fn given_field(index: u32, position: vec2f) -> vec2f {
    let field = given.fields[index];
    let place = (position - field.corner) * field.density;
    let last = max(field.size - 1, vec2(0));
    let between = clamp(place - 0.5, vec2(0.0), vec2f(last));
    let low = vec2i(between);
    let high = min(low + 1, last);
    let share = between - floor(between);
    let top = blend(vector_at(field, low), vector_at(field, vec2(high.x, low.y)), share.x);
    let bottom = blend(vector_at(field, vec2(low.x, high.y)), vector_at(field, high), share.x);
    let is_inside = all(place >= vec2(0.0)) & all(place < vec2f(field.size));
    return select(vec2(0.0), blend(top, bottom, share.y), is_inside);
}

fn world_position(position: vec2f, is_turned: bool) -> vec2i {
    let moved = vec2i(round(out_of_frame(position, is_turned) * 65536.0));
    return clamp(moved, -WORLD - given.origin, WORLD - given.origin) + given.origin;
}

// The heads round a position in a census, and then the sum of their velocities.
fn heads_round(index: u32, position: vec2f) -> vec3f {
    let board = given.watched[index];
    let at = world_position(position, true);
    let place = place_within(board, at);
    let nodes = cell_number(board, place) + corner_steps(board);
    let shares = corner_shares(share_of_cell(place), WHOLE);
    var sum = vec3(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let heads = f32(i32(cell(plane_start(board, HEADS) + nodes[corner]))) * f32(shares[corner]);
        sum += vec3(1.0, vec2f(halves_of(cell(plane_start(board, MEAN_VELOCITY) + nodes[corner])))) * heads;
    }
    return select(vec3(0.0), sum, (board.columns != 0u) & all(at >= board.low) & all(at <= board.high));
}

fn given_density(index: u32, position: vec2f) -> f32 {
    let fineness = f32(given.watched[index].fineness) / 65536.0;
    return heads_round(index, position).x * (fineness * fineness / (65536.0 * f32(HEAD)));
}

fn given_mean_velocity(index: u32, position: vec2f) -> vec2f {
    let sum = heads_round(index, position);
    return into_frame(sum.yz * (256.0 * SPEED_UNIT / max(sum.x, 1.0)), true);
}

fn blend(a: vec2f, b: vec2f, share: f32) -> vec2f {
    return a + (b - a) * share;
}

fn into_frame(v: vec2f, is_turned: bool) -> vec2f {
    let axis = given.axis / given.scale;
    return select(v, vec2(dot(v, axis), v.y * axis.x - v.x * axis.y), is_turned);
}

fn out_of_frame(v: vec2f, is_turned: bool) -> vec2f {
    let axis = given.axis * given.scale;
    return select(v, v.x * axis + v.y * vec2(-axis.y, axis.x), is_turned);
}

fn particle_of(state: State, own: State, is_turned: bool) -> Particle {
    let data = bitcast<vec4u>(vec4(own.position, own.velocity));
    let channels = (vec4(~own.bend) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u);
    return Particle(
        into_frame(vec2f(state.position - given.origin) / 65536.0, is_turned),
        into_frame(vec2f(state.velocity) * SPEED_UNIT, is_turned),
        (f32(i32(state.status & AGE_MASK)) + f32(i32(own.status >> LAPS_SHIFT)) * f32(AGE_CYCLE)) / 3840.0,
        tag_of(state.status),
        columns.id,
        true,
        vec4(trusted_real(data.x), trusted_real(data.y), trusted_real(data.z), trusted_real(data.w)),
        vec4f(vec4i(channels)) / 255.0,
        is_newborn(State(state.position, state.velocity, columns.first_bend, state.status)),
        (state.status & WAITING) == BOUNCED,
        false,
        f32(max(i32(given.health) - i32(own.status & WOUNDS), 0)),
    );
}

// Reals have fewer bits than the state, so only what has changed is converted back.
fn state_after(old: State, was: Particle, now: Particle, is_turned: bool) -> State {
    let position = world_position(now.position, is_turned);
    let fastest = vec2(f32(TOP_SPEED));
    let velocity = vec2i(round(clamp(out_of_frame(now.velocity, is_turned) * (1.0 / SPEED_UNIT), -fastest, fastest)));
    let tagged = (old.status & ~(255u << TAG_SHIFT)) | (min(now.tag, 255u) << TAG_SHIFT);
    return State(
        select(position, old.position, is_kept(was.position, now.position, is_turned)),
        select(velocity, old.velocity, is_kept(was.velocity, now.velocity, is_turned)),
        old.bend,
        select(tagged, old.status, now.tag == was.tag) & select(~ALIVE, ~0u, now.alive),
    );
}

fn is_kept(was: vec2f, now: vec2f, is_turned: bool) -> vec2<bool> {
    return select(was == now, vec2(all(was == now)), is_turned);
}

fn data_after(old: State, was: Particle, now: Particle) -> State {
    let data = bitcast<vec4i>(now.data);
    let bytes = vec4u(vec4i(round(saturate(now.color) * 255.0))) << vec4(0u, 8u, 16u, 24u);
    let color = select(~(bytes.x | bytes.y | bytes.z | bytes.w), old.bend, all(now.color == was.color));
    let older = (columns.state.status & AGE_MASK) + u32(i32(round(given.dt * 3840.0)));
    let left = u32(i32(clamp(ceil(now.health), 0.0, f32(i32(given.health)))));
    let vitals = select(with_wounds(old.status, given.health - left), old.status, now.health == was.health);
    return State(data.xy, data.zw, color, vitals + (u32(older > AGE_MASK) << LAPS_SHIFT));
}

fn style_slot(look: Look) -> State {
    let color = bitcast<vec4i>(clamp(look.color, vec4(0.0), vec4(16.0)));
    let turns = u32(i32(fract(look.rotation / (2.0 * PI)) * 65536.0));
    let frame = u32(clamp(look.frame, -1, 255) + 1);
    return State(color.xy, color.zw, bitcast<u32>(saturate(look.size)), STYLED | (frame << 16u) | turns);
}

fn run(variant: u32) -> Behaved {
    let is_turned = (variant & IS_TURNED) != 0u;
    let was = particle_of(columns.state, columns.own, is_turned);
    var pushed = was;
    for (var index = 0u; index < FIELDS; index++) {
        if ((variant >> index) & 1u) != 0u {
            pushed.velocity += given_field(index, was.position) * (given.fields[index].strength * given.dt);
        }
    }
    let now = own_update(pushed);
    return Behaved(
        state_after(columns.state, was, now, is_turned),
        data_after(columns.own, was, now),
        style_slot(own_look(now, Look(now.color, 1.0, 0.0, -1))),
        select(0u, ~0u, now.event),
        select(~0u, 0u, now.health == was.health),
    );
}
