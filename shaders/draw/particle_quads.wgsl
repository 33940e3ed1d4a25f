// Makes a sprite of each particle, straight from its state: the twin of `quad_for` in
// src/render/swatches.rs.

const TRAVEL: u32 = 1u;
const SPIN: u32 = 2u;

struct Patch {
    corners: vec4f,
    center: vec2f,
    extent: vec2f,
    is_rotated: u32,
    width: f32,
}

struct Swatch {
    color: vec4f,
    @size(16) form: vec2f,
    picture: Patch,
}

@group(2) @binding(0) var<storage, read> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read> parts: array<Part>;
@group(3) @binding(0) var<uniform> rewind: vec4i;
@group(3) @binding(1) var<storage, read> emitters: array<EmitterRow>;
@group(3) @binding(2) var<storage, read> palettes: array<Palette>;
@group(3) @binding(3) var<storage, read> swatches: array<Swatch>;

struct Oddity {
    color: vec4f,
    form: vec2f,
}

fn luck_of(emitter: EmitterRow, id: u32, purpose: u32) -> f32 {
    return f32(random_signed(emitter.seed, id, purpose)) / f32(ONE);
}

fn oddity(emitter: EmitterRow, palette: Palette, first: u32, end: u32, id: u32) -> Oddity {
    let usual = swatches[first + end * (LIFE_STEPS - 1u)];
    let most = swatches[palette.first - 2u + end];
    let purpose = FOR_VARIETY + 6u * end;
    let lighter = most.color * vec4(
        luck_of(emitter, id, purpose),
        luck_of(emitter, id, purpose + 1u),
        luck_of(emitter, id, purpose + 2u),
        luck_of(emitter, id, purpose + 3u),
    );
    let form = most.form * vec2(luck_of(emitter, id, purpose + 4u), luck_of(emitter, id, purpose + 5u));
    return Oddity(
        min(max(lighter, -usual.color), max(1.0 - usual.color, vec4(0.0))),
        vec2(max(form.x, -usual.form.x), form.y),
    );
}

fn axis_of(emitter: EmitterRow, palette: Palette, travel: vec2f, rotation: f32, id: u32) -> vec2f {
    var facing = vec2(1.0, 0.0);
    if palette.facing == TRAVEL && any(travel != vec2(0.0)) {
        facing = normalize(travel);
    }
    let spin = luck_of(emitter, id, FOR_SPIN) * (palette.spin + 100.0);
    let turns = rotation + select(0.0, spin, palette.facing == SPIN);
    let turn = vec2f(heading(u32(fract(turns) * 65536.0) << 16u)) / f32(ONE);
    return select(turned(turn, facing), facing, turns == 0.0);
}

fn showing(quad: Quad, picture: Patch) -> Quad {
    let is_rotated = picture.is_rotated != 0u;
    let extent = picture.extent * quad.extent;
    return Quad(
        quad.center + turned(picture.center * quad.extent, quad.axis),
        select(extent, extent.yx, is_rotated),
        select(quad.axis, vec2(quad.axis.y, -quad.axis.x), is_rotated),
        quad.color,
        picture.corners,
    );
}

fn quad_for(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> Quad {
    let by_age = saturate(f32(shown_age(state)) / f32(max(life(emitter, id), 1)));
    let lived = select(by_age, f32(phase_of(palette, id) >> 16u) / 65536.0, palette.cycles != 0u);
    let first = first_shade(palette, state);
    let steps = lived * f32(LIFE_STEPS - 1u);
    let passed = min(u32(steps), LIFE_STEPS - 2u);
    let t = steps - f32(passed);
    var color = mix(swatches[first + passed].color, swatches[first + passed + 1u].color, t);
    var form = mix(swatches[first + passed].form, swatches[first + passed + 1u].form, t);
    if palette.varies != 0u {
        let birth = oddity(emitter, palette, first, 0u, id);
        let death = oddity(emitter, palette, first, 1u, id);
        color = max(color + mix(birth.color, death.color, lived), vec4(0.0));
        form += mix(birth.form, death.form, lived);
    }
    let picture = swatches[first + min(u32(lived * f32(LIFE_STEPS)), LIFE_STEPS - 1u)].picture;

    let size = max(form.x * (1.0 + palette.size_spread * luck_of(emitter, id, FOR_SIZE)), 0.0);
    // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
    let shown = max(size, view.pixel);
    let opacity = saturate(color.a) * (size * size / (shown * shown));
    let travel = vec2f(state.velocity + unpack_bend(state.bend)) / f32(ONE);
    let placed = Quad(
        vec2f(shown_position(emitter, state, rewind.x) + palette.shift) / f32(ONE),
        vec2(shown + length(travel) * palette.stretch, shown) / picture.width,
        axis_of(emitter, palette, travel, form.y, id),
        vec4(color.rgb, palette.covers) * opacity,
        vec4(0.0),
    );
    return showing(placed, picture);
}

@vertex
fn particle(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Textured {
    let state = load(slot);
    if !is_alive(state) {
        return Textured(vec4(2.0, 2.0, 0.0, 1.0), vec2(0.0), vec4(0.0), vec4(0.0));
    }
    let part = part_at(slot);
    let quad = quad_for(emitters[part.emitter], palettes[part.emitter], state, id_of(part, slot));
    return place(quad, corner_of(index));
}
