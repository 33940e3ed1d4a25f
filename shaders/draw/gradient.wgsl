// A disc whose colour changes with the distance from its middle.
// uses: draw/view

struct Gradient {
    // The middle, the inner radius and the outer radius.
    @location(0) circle: vec4f,
    @location(1) early_stops: vec4f,
    @location(2) late_stops: vec4f,
    @location(3) color0: vec4f,
    @location(4) color1: vec4f,
    @location(5) color2: vec4f,
    @location(6) color3: vec4f,
    @location(7) color4: vec4f,
    @location(8) color5: vec4f,
    @location(9) color6: vec4f,
    @location(10) color7: vec4f,
}

// The colour is the first stop's, plus a share of each change from one stop to the next.
struct Changes {
    @builtin(position) clip: vec4f,
    // The offset from the middle, in pixels; then the outer radius.
    @location(0) local: vec3f,
    // The radius at which each change starts, and its rate. The last `late_starts` is unused.
    @location(1) @interpolate(flat, either) early_starts: vec4f,
    @location(2) @interpolate(flat, either) late_starts: vec4f,
    @location(3) @interpolate(flat, either) early_rates: vec4f,
    @location(4) @interpolate(flat, either) late_rates: vec4f,
    @location(5) @interpolate(flat, either) first: vec4f,
    @location(6) @interpolate(flat, either) to1: vec4f,
    @location(7) @interpolate(flat, either) to2: vec4f,
    @location(8) @interpolate(flat, either) to3: vec4f,
    @location(9) @interpolate(flat, either) to4: vec4f,
    @location(10) @interpolate(flat, either) to5: vec4f,
    @location(11) @interpolate(flat, either) to6: vec4f,
    @location(12) @interpolate(flat, either) to7: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, in: Gradient) -> Changes {
    let local = corner_of(index) * (in.circle.w + view.pixel);
    let radii = in.circle.zw / view.pixel;
    let early = mix(radii.xxxx, radii.yyyy, in.early_stops);
    let late = mix(radii.xxxx, radii.yyyy, in.late_stops);
    // A sudden change is spread over a pixel, which anti-aliases it.
    let early_widths = max(vec4(early.yzw, late.x) - early, vec4(1.0));
    let late_widths = max(late.yzww - late, vec4(1.0));
    return Changes(
        to_clip(in.circle.xy, vec2(1.0, 0.0), local),
        vec3(local / view.pixel, radii.y),
        early,
        late,
        1.0 / early_widths,
        1.0 / late_widths,
        in.color0,
        in.color1 - in.color0,
        in.color2 - in.color1,
        in.color3 - in.color2,
        in.color4 - in.color3,
        in.color5 - in.color4,
        in.color6 - in.color5,
        in.color7 - in.color6,
    );
}

@fragment
fn fragment(in: Changes) -> @location(0) vec4f {
    let radius = length(in.local.xy);
    let early = saturate((radius - in.early_starts) * in.early_rates);
    let late = saturate((radius - in.late_starts) * in.late_rates);
    let color = in.first + in.to1 * early.x + in.to2 * early.y + in.to3 * early.z + in.to4 * early.w
        + in.to5 * late.x + in.to6 * late.y + in.to7 * late.z;
    let grainy = vec4(color.rgb + dither(in.clip.xy), color.a);
    return store_as_is(for_target(under_scene_light(grainy, in.clip.xy, false) * saturate(in.local.z - radius + 0.5)));
}
