// The pieces of paths and meshes, as instances that share a draw call with sprites.
// uses: draw/shape

fn loose_corner(quad: Quad, index: u32, last: vec2f) -> vec4f {
    let corner = select(select(quad.center, quad.extent, index == 1u), select(quad.axis, last, index == 3u), index > 1u);
    return vec4(corner * view.scale + view.offset, 0.0, 1.0);
}

fn place_facet(quad: Quad, index: u32) -> Textured {
    let color = for_target(quad.color) * select(1.0, quad.detail.z, index > 1u);
    return Textured(loose_corner(quad, index, quad.detail.xy), vec2(0.0), color, WHOLLY_COVERED, UNTEXTURED);
}

fn unsigned_halves(word: u32) -> vec2f {
    return vec2f(vec2(word & 0xffffu, word >> 16u));
}

fn area_between(a: vec2f, b: vec2f) -> f32 {
    return abs(a.x * b.y - a.y * b.x);
}

fn place_triangle(packed: PackedQuad, index: u32) -> Textured {
    let quad = unpacked_quad(packed);
    let clip = loose_corner(quad, index, quad.axis);
    let both = select(vec2(packed.color.x, packed.detail.x), vec2(packed.color.y, packed.detail.y), index == 1u);
    let own = select(both, vec2(packed.color.z, packed.detail.z), index > 1u);
    let levels = vec4f((vec4(own.x) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    let color = for_target(vec4(levels.rgb * bitcast<f32>(packed.style.y), levels.a));
    if (packed.style.x & QUAD_PLAIN) != 0u {
        return Textured(clip, vec2(0.0), color, WHOLLY_COVERED, UNTEXTURED);
    }
    let corners = vec4(unsigned_halves(packed.color.w), unsigned_halves(packed.detail.w));
    let step = (corners.zw - corners.xy) * f32(packed.style.x >> 16u) / 32767.0;
    let first = unsigned_halves(packed.detail.x);
    let in_sheet = area_between((unsigned_halves(packed.detail.y) - first) * step, (unsigned_halves(packed.detail.z) - first) * step);
    let in_world = max(area_between(quad.extent - quad.center, quad.axis - quad.center), 1e-9);
    let how = sampling_of(packed.style.x, corners, sqrt(in_sheet / in_world) * view.pixel);
    return Textured(clip, corners.xy + (unsigned_halves(own.y) - 32767.0) * step, color, corners, how);
}
