// Anti-aliased rounded boxes, filled or outlined: circles, rings, lines and rectangles.
// uses: draw/sprite

// The `Textured.how` of what has no sheet. Its `at` is then from its middle, and its `corners` are the box inside
// the rounding, the radius of the rounding, and how thick the ink is, all in the target's pixels.
const UNTEXTURED: vec4f = vec4(0.0, -1.0, 0.0, 0.0);
// Such `corners`, for what is covered wherever it is drawn.
const WHOLLY_COVERED: vec4f = vec4(0.0, 0.0, 1.0, 2.0);

fn place_shape(quad: Quad, corner: vec2f) -> Textured {
    let stroke = quad.detail.y;
    let radius = min(quad.detail.x, min(quad.extent.x, quad.extent.y));
    let thickness = select(stroke, 2.0 * min(quad.extent.x, quad.extent.y), stroke == 0.0);
    // Its edge fades over half a pixel, and a corner may be placed a sixteenth off.
    let local = corner * (quad.extent + stroke / 2.0 + 0.5625 * view.pixel);
    return Textured(
        to_clip(quad.center, quad.axis, local),
        local / view.pixel,
        for_target(quad.color),
        vec4(quad.extent - radius, radius + stroke / 2.0, thickness) / view.pixel,
        UNTEXTURED,
    );
}

fn coverage(local: vec2f, size: vec4f) -> f32 {
    let beyond = abs(local) - size.xy;
    let outside = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - size.z;
    // Both edges count, so ink thinner than a pixel fades and does not flicker.
    return saturate(0.5 - outside) - saturate(0.5 - outside - size.w);
}
