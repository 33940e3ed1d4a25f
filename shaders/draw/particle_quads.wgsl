// Makes a sprite of each particle, straight from its state: the twin of `quad_for` in
// src/render/particle_quads.rs.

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
    @size(16) size: f32,
    picture: Patch,
}

@group(2) @binding(0) var<storage, read> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read> parts: array<Part>;
@group(3) @binding(0) var<uniform> rewind: vec4i;
@group(3) @binding(1) var<storage, read> emitters: array<EmitterRow>;
@group(3) @binding(2) var<storage, read> palettes: array<Palette>;
@group(3) @binding(3) var<storage, read> swatches: array<Swatch>;

fn axis_of(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> vec2f {
    let travel = vec2f(state.velocity + unpack_bend(state.bend));
    if palette.facing == TRAVEL && any(travel != vec2(0.0)) {
        return normalize(travel);
    }
    if palette.facing == SPIN {
        let luck = f32(random_signed(emitter.seed, id, FOR_SPIN)) / f32(ONE);
        let turns = fract(luck * (palette.spin + 100.0));
        return vec2f(heading(u32(turns * 65536.0) << 16u)) / f32(ONE);
    }
    return vec2(1.0, 0.0);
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
    let steps = lived * f32(LIFE_STEPS - 1u);
    let passed = min(u32(steps), LIFE_STEPS - 2u);
    let before = swatches[first_shade(palette, state) + passed];
    let after = swatches[first_shade(palette, state) + passed + 1u];
    let t = steps - f32(passed);

    let luck = f32(random_signed(emitter.seed, id, FOR_SIZE)) / f32(ONE);
    let size = max(mix(before.size, after.size, t) * (1.0 + palette.size_spread * luck), 0.0);
    // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
    let shown = max(size, view.pixel);
    let placed = Quad(
        vec2f(shown_position(emitter, state, rewind.x) + palette.shift) / f32(ONE),
        vec2(shown / before.picture.width),
        axis_of(emitter, palette, state, id),
        mix(before.color, after.color, t) * (size * size / (shown * shown)),
        vec4(0.0),
    );
    return showing(placed, before.picture);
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
