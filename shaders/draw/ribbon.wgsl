// Draws the pieces of ribbons, with smooth edges however thin they are.
// uses: draw/view

@group(1) @binding(0) var cloth_sheet: texture_2d<f32>;
@group(1) @binding(1) var cloth_sampler: sampler;

// A `RibbonPiece` in a vertex buffer.
struct PackedPiece {
    @location(0) start: vec4f,
    @location(1) end: vec4f,
    @location(2) start_color: vec4f,
    @location(3) end_color: vec4f,
    @location(4) form: vec4f,
    @location(5) corners: vec4f,
    @location(6) is_rotated: vec4f,
}

struct Woven {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // How far along the ribbon; then, in the target's pixels, how far from its middle, and its half-width.
    @location(1) place: vec3f,
    @location(2) @interpolate(flat, either) corners: vec4f,
    // One over the size of the sheet, and whether the picture lies on its side there.
    @location(3) @interpolate(flat, either) sheet: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, piece: PackedPiece) -> Woven {
    let corner = corner_of(index);
    let is_end = corner.x > 0.0;
    let knot = select(piece.start, piece.end, is_end);
    let form = select(piece.form.xz, piece.form.yw, is_end);
    let across = corner.y * (form.y + view.pixel / 2.0);
    return Woven(
        vec4((knot.xy + knot.zw * across) * view.scale + view.offset, 0.0, 1.0),
        for_target(select(piece.start_color, piece.end_color, is_end)),
        vec3(form.x, vec2(across, form.y) / view.pixel),
        piece.corners,
        vec3(1.0 / vec2f(textureDimensions(cloth_sheet)), piece.is_rotated.x),
    );
}

@fragment
fn fragment(in: Woven) -> @location(0) vec4f {
    let covered = saturate(min(in.place.y + 0.5, in.place.z) - max(in.place.y - 0.5, -in.place.z));
    // The picture's right is the head. The pieces run from there, so their first side is its bottom.
    let upright = vec2(1.0 - in.place.x, 0.5 - 0.5 * in.place.y / max(in.place.z, 1e-6));
    let stored = select(upright, vec2(1.0 - upright.y, upright.x), in.sheet.z > 0.0);
    let at = min(max(mix(in.corners.xy, in.corners.zw, stored), in.corners.xy + 0.5), in.corners.zw - 0.5);
    return store_as_is(under_scene_light(in.color, in.clip.xy, false) * covered * textureSampleLevel(cloth_sheet, cloth_sampler, at * in.sheet.xy, 0.0));
}
