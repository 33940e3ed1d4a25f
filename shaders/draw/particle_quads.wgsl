// Makes a sprite of each particle, straight from its state: the twin of `quad_for` in
// src/render/particle_quads.rs.

struct Swatch {
    color: vec4f,
    size: f32,
}

@group(2) @binding(0) var<storage, read> tiles: array<Tile>;
@group(2) @binding(1) var<storage, read> parts: array<Part>;
@group(3) @binding(0) var<uniform> rewind: vec4i;
@group(3) @binding(1) var<storage, read> emitters: array<EmitterRow>;
@group(3) @binding(2) var<storage, read> palettes: array<Palette>;
@group(3) @binding(3) var<storage, read> swatches: array<Swatch>;

fn quad_for(emitter: EmitterRow, palette: Palette, state: State, id: u32) -> Quad {
    let lived = saturate(f32(state.status & AGE_MASK) / f32(max(life(emitter, id), 1)));
    let steps = lived * f32(LIFE_STEPS - 1u);
    let passed = min(u32(steps), LIFE_STEPS - 2u);
    let before = swatches[first_shade(palette, state) + passed];
    let after = swatches[first_shade(palette, state) + passed + 1u];
    let t = steps - f32(passed);

    let luck = f32(random_signed(emitter.seed, id, FOR_SIZE)) / f32(ONE);
    let size = max(mix(before.size, after.size, t) * (1.0 + palette.size_spread * luck), 0.0);
    // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
    let shown = max(size, view.pixel);
    return Quad(
        vec2f(shown_position(emitter, state, rewind.x)) / f32(ONE),
        vec2(shown / 2.0),
        vec2(1.0, 0.0),
        mix(before.color, after.color, t) * (size * size / (shown * shown)),
        vec4(0.0, 0.0, 1.0, 1.0),
    );
}

@vertex
fn particle(@builtin(vertex_index) index: u32, @builtin(instance_index) slot: u32) -> Textured {
    let state = load(slot);
    if !is_alive(state) {
        return Textured(vec4(2.0, 2.0, 0.0, 1.0), vec2(0.0), vec4(0.0));
    }
    let part = part_at(slot);
    let quad = quad_for(emitters[part.emitter], palettes[part.emitter], state, id_of(part, slot));
    return place(quad, corner_of(index));
}
