// A sprite whose colours come from a game's own `shade`.
// uses: draw/sprite draw/shaded

struct ShadedQuad {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) tint: vec4f,
    @location(2) @interpolate(flat, either) corners: vec4f,
    @location(3) @interpolate(flat, either) how: vec4f,
    @location(4) @interpolate(flat, either) params: vec4f,
    @location(5) @interpolate(flat, either) style: u32,
}

var<private> shaded_quad: ShadedQuad;

fn sample(uv: vec2f) -> vec4f {
    return sheet_color(mix(shaded_quad.corners.xy, shaded_quad.corners.zw, uv), shaded_quad.corners, shaded_quad.how);
}

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, packed: PackedQuad, @location(6) params: vec4f) -> ShadedQuad {
    let quad = unpacked_quad(packed);
    let placed = place(quad, corner_of(index));
    return ShadedQuad(placed.clip, corner_of(index) / 2.0 + 0.5, quad.color, placed.corners, placed.how, params, packed.style.x);
}

@fragment
fn shaded_fragment(in: ShadedQuad) -> @location(0) vec4f {
    shaded_quad = in;
    let size = in.corners.zw - in.corners.xy;
    let color = shade(Fragment(in.uv, size, in.clip.xy, in.tint, in.params));
    return store_as_is(for_target(under_scene_light(color, in.clip.xy, (in.style & QUAD_BLOCKS) != 0u)));
}
