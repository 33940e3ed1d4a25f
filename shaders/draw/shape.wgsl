// Anti-aliased rounded boxes, filled or outlined: circles, rings, lines and rectangles.
// uses: draw/view

struct Outline {
    @builtin(position) clip: vec4f,
    // This and the sizes below are in the target's pixels.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // The box inside the rounding, the radius of the rounding, and how thick the ink is.
    @location(2) @interpolate(flat, either) size: vec4f,
}

// `detail` holds the corner radius, and the width of the stroke or 0 to fill.
@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Outline {
    let stroke = quad.detail.y;
    let radius = min(quad.detail.x, min(quad.extent.x, quad.extent.y));
    let thickness = select(stroke, 2.0 * min(quad.extent.x, quad.extent.y), stroke == 0.0);
    let local = corner_of(index) * (quad.extent + stroke / 2.0 + view.pixel);
    return Outline(
        to_clip(quad.center, quad.axis, local),
        local / view.pixel,
        for_target(quad.color),
        vec4(quad.extent - radius, radius + stroke / 2.0, thickness) / view.pixel,
    );
}

@fragment
fn fragment(in: Outline) -> @location(0) vec4f {
    let beyond = abs(in.local) - in.size.xy;
    let outside = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - in.size.z;
    // Both edges count, so ink thinner than a pixel fades and does not flicker.
    let coverage = saturate(0.5 - outside) - saturate(0.5 - outside - in.size.w);
    return store_as_is(in.color * coverage);
}
