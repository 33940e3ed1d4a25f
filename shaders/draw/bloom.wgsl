// Bloom: keep the bright light, halve it down a chain of textures, and blend it back up.

const FIELD_RANGE: f32 = 1023.0 / 255.0;
// Light starts to glow at this level.
const THRESHOLD: f32 = 0.1;
// The share of each level that comes from the wider ones below it.
const SPREAD: f32 = 0.72;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

struct Sample {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Sample {
    let uv = vec2(f32(index & 1u), f32(index >> 1u));
    return Sample(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

// The average of four filtered samples, `texels` away on the diagonals.
fn blur(uv: vec2f, texels: f32) -> vec3f {
    let reach = texels / vec2f(textureDimensions(source));
    let across = vec2(reach.x, -reach.y);
    return (textureSample(source, source_sampler, uv + reach).rgb
        + textureSample(source, source_sampler, uv - reach).rgb
        + textureSample(source, source_sampler, uv + across).rgb
        + textureSample(source, source_sampler, uv - across).rgb) / 4.0;
}

@fragment
fn extract(in: Sample) -> @location(0) vec4f {
    let color = blur(in.uv, 1.0) * FIELD_RANGE;
    let peak = max(color.r, max(color.g, color.b));
    // Eased in, and held under 1 without changing its hue.
    return vec4(color * smoothstep(THRESHOLD, 1.0, peak) / max(peak, 1.0), 1.0);
}

@fragment
fn halve(in: Sample) -> @location(0) vec4f {
    return vec4(blur(in.uv, 1.0), 1.0);
}

@fragment
fn widen(in: Sample) -> @location(0) vec4f {
    return vec4(blur(in.uv, 0.6), 1.0) * SPREAD;
}
