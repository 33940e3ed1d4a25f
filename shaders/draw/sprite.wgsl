// Textured quads: sprites, glyphs, large particles and splat pictures.
// uses: draw/view

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Textured {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // The middles of its corner texels. Beyond them, a filter would reach into its neighbours.
    @location(2) @interpolate(flat, either) limits: vec4f,
}

// What puts a quad's first corner on a whole pixel. Rounding at just under a half keeps the usual
// positions, which are halves and quarters, clear of a tie.
fn to_whole_pixels(quad: Quad) -> vec2f {
    let corner = quad.center - turned(quad.extent, quad.axis);
    return floor(corner / view.pixel + 0.53125) * view.pixel - corner;
}

// `detail` holds the texture coordinates of the top left and bottom right corners.
fn place(quad: Quad, corner: vec2f) -> Textured {
    let inset = 0.5 / vec2f(textureDimensions(image));
    return Textured(
        to_clip(quad.center + view.snap * to_whole_pixels(quad), quad.axis, corner * quad.extent),
        select(quad.detail.xy, quad.detail.zw, corner > vec2(0.0)),
        for_target(quad.color),
        quad.detail + vec4(inset, -inset),
    );
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Textured {
    return place(quad, corner_of(index));
}

@fragment
fn fragment(in: Textured) -> @location(0) vec4f {
    let uv = min(max(in.uv, in.limits.xy), in.limits.zw);
    // There is one level, and naming it spares a software adapter from working that out.
    return store_as_is(textureSampleLevel(image, image_sampler, uv, 0.0) * in.color);
}
