// What the renderer hands its shaders.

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

struct CameraUniform {
    // Each is a top left and a bottom right corner.
    on_screen: vec4f,
    in_field: vec4f,
    // For a game's own shader.
    params: vec4f,
    bloom: f32,
}

struct LiquidUniform {
    // The place in the field of a place in the liquid's picture is `uv * to_field.xy + to_field.zw`.
    to_field: vec4f,
    // Its colours, from first to last.
    first: vec4f,
    second: vec4f,
    third: vec4f,
    last: vec4f,
    // As a share of the field's size.
    refraction: vec2f,
    // How many of the field's pixels one of the picture's is wide.
    cell: f32,
    edge: f32,
    foam: f32,
    glow: f32,
}

struct Quad {
    @location(0) center: vec2f,
    @location(1) extent: vec2f,
    @location(2) axis: vec2f,
    @location(3) color: vec4f,
    @location(4) detail: vec4f,
}

fn turned(local: vec2f, axis: vec2f) -> vec2f {
    return axis * local.x + vec2(-axis.y, axis.x) * local.y;
}
