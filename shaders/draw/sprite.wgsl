// Textured quads: sprites, glyphs, large particles and splat pictures.

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Textured {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
}

// `detail` holds the texture coordinates of the top left and bottom right corners.
fn place(quad: Quad, corner: vec2f) -> Textured {
    return Textured(
        to_clip(quad.center, quad.axis, corner * quad.extent),
        select(quad.detail.xy, quad.detail.zw, corner > vec2(0.0)),
        for_target(quad.color),
    );
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Textured {
    return place(quad, corner_of(index));
}

@fragment
fn fragment(in: Textured) -> @location(0) vec4f {
    return store_as_is(textureSample(image, image_sampler, in.uv) * in.color);
}
