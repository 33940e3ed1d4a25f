// What every quad's shader shares. Colours are premultiplied sRGB values throughout.

struct View {
    // Clip space is `position * scale + offset`.
    scale: vec2f,
    offset: vec2f,
    // The width of one of the target's pixels.
    pixel: f32,
    // What the target stores for a channel of 1.
    gain: f32,
    // 1 to put sprites on whole pixels, or 0.
    snap: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> view: View;

// From (-1, -1) to (1, 1), for the four vertices of a strip.
fn corner_of(vertex: u32) -> vec2f {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn turned(local: vec2f, axis: vec2f) -> vec2f {
    return axis * local.x + vec2(-axis.y, axis.x) * local.y;
}

fn to_clip(center: vec2f, axis: vec2f, local: vec2f) -> vec4f {
    return vec4((center + turned(local, axis)) * view.scale + view.offset, 0.0, 1.0);
}

fn for_target(color: vec4f) -> vec4f {
    return vec4(color.rgb * view.gain, color.a);
}

struct Quad {
    @location(0) center: vec2f,
    @location(1) extent: vec2f,
    @location(2) axis: vec2f,
    @location(3) color: vec4f,
    @location(4) detail: vec4f,
}
