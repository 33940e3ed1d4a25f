// Draws a liquid from its splat, whose channels draw/grid.wgsl describes.
//
// Three small passes work out its shape, so that the last, at the field's size, has little to do.
// uses: draw/tables draw/output draw/lighting

const FIELD_RANGE: f32 = 1023.0 / 255.0;
// The volume at which the surface lies. It is below a half, so that a liquid meets its walls and its neighbours.
const SURFACE: f32 = 0.36;

// Whether `behind` holds what has been drawn so far.
override REFRACTS: bool = false;
override GLOWS: bool = false;

@group(0) @binding(0) var<uniform> liquid: LiquidUniform;
@group(1) @binding(0) var fine: texture_2d<f32>;
@group(1) @binding(1) var fine_sampler: sampler;
@group(2) @binding(0) var coarse: texture_2d<f32>;
@group(2) @binding(1) var coarse_sampler: sampler;
@group(3) @binding(0) var behind: texture_2d<f32>;
@group(3) @binding(1) var behind_sampler: sampler;

struct Sample {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

fn corner_in(area: vec4f, index: u32) -> vec2f {
    return select(area.xy, area.zw, vec2(index & 1u, index >> 1u) == vec2(1u));
}

fn to_clip(uv: vec2f) -> vec4f {
    return vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

// An instance is a part of the picture that may have liquid in it.
@vertex
fn on_picture(@builtin(vertex_index) index: u32, @location(0) area: vec4f) -> Sample {
    return Sample(to_clip(corner_in(area, index)), corner_in(area, index));
}

@vertex
fn on_field(@builtin(vertex_index) index: u32, @location(0) area: vec4f) -> Sample {
    let uv = corner_in(area, index);
    return Sample(to_clip(uv * liquid.to_field.xy + liquid.to_field.zw), uv);
}

fn fine_at(uv: vec2f, texels: vec2f) -> vec4f {
    return textureSampleLevel(fine, fine_sampler, uv + texels / vec2f(textureDimensions(fine)), 0.0);
}

fn coarse_at(uv: vec2f, texels: vec2f) -> vec4f {
    return textureSampleLevel(coarse, coarse_sampler, uv + texels / vec2f(textureDimensions(coarse)), 0.0);
}

// The splat, blurred by four samples on the diagonals.
fn splat_round(uv: vec2f, reach: f32) -> vec3f {
    let sum = fine_at(uv, vec2(reach)) + fine_at(uv, vec2(-reach)) + fine_at(uv, vec2(reach, -reach))
        + fine_at(uv, vec2(-reach, reach));
    return sum.rgb * (FIELD_RANGE / 4.0);
}

// At a quarter of the splat's size: how full it is, and its place along the colours.
@fragment
fn shrink(in: Sample) -> @location(0) vec4f {
    let sums = splat_round(in.uv, 1.2);
    return vec4(saturate(sums.r * 1.1), sums.b / max(sums.r, 0.004), 0.0, 1.0);
}

// At that size too: how much liquid is overhead, its place along the colours, and how much is round about.
@fragment
fn shade(in: Sample) -> @location(0) vec4f {
    var overhead = 0.0;
    var around = 0.0;
    for (var step = 0; step < 12; step++) {
        let far = f32(step) + 0.5;
        // The fuller of two, so that a wall beside it lets no light in.
        let up = vec2(far * (0.1 + 0.3 * fract(far * 0.618)), -far * (0.6 + 0.16 * far));
        overhead += max(fine_at(in.uv, up).r, fine_at(in.uv, up * vec2(-1.0, 1.0)).r) * (1.5 - far / 12.0);
        if GLOWS {
            around += fine_at(in.uv, vec2(cos(far * 2.4), sin(far * 2.4)) * sqrt(far) * 1.1).r;
        }
    }
    return vec4(overhead / 12.0, fine_at(in.uv, vec2(0.0)).g, around / 12.0, 1.0);
}

// At the splat's size: how full it is, the way out of it, and its foam.
@fragment
fn surface(in: Sample) -> @location(0) vec4f {
    let sums = splat_round(in.uv, 0.7);
    let rising = coarse_at(in.uv, vec2(-0.6, -0.6)).r - coarse_at(in.uv, vec2(0.6, 0.6)).r;
    let falling = coarse_at(in.uv, vec2(-0.6, 0.6)).r - coarse_at(in.uv, vec2(0.6, -0.6)).r;
    let outward = vec2(rising + falling, rising - falling) * 0.5;
    return vec4(sums.r * 0.5, outward * 0.5 + 0.5, sums.g / max(sums.r, 0.02));
}

fn dye(place: f32) -> vec4f {
    let early = mix(liquid.first, liquid.second, saturate(place * 3.0));
    return mix(mix(early, liquid.third, saturate(place * 3.0 - 1.0)), liquid.last, saturate(place * 3.0 - 2.0));
}

@fragment
fn paint(in: Sample) -> @location(0) vec4f {
    let near = textureSampleLevel(fine, fine_sampler, in.uv, 0.0);
    let wide = textureSampleLevel(coarse, coarse_sampler, in.uv, 0.0);
    let volume = near.r * 2.0;
    let outward = near.gb * 2.0 - 1.0;
    let color = dye(wide.g);
    // The volume falls by about a third across a cell, and the edge is a pixel wide.
    let body = saturate((volume - SURFACE) * 3.0 * liquid.cell + 0.5);
    let rim = saturate((0.85 - volume) * 2.2);
    let slope = saturate(dot(outward, outward) * 1.5);

    var light = color.rgb * mix(1.15, 0.42, wide.r) + slope * 0.1 * liquid.edge;
    var opacity = mix(color.a, 1.0, wide.r * 0.35);
    var halo = vec3(0.0);
    if GLOWS {
        let heat = saturate(near.a * 2.5 + wide.b * 0.75 - slope * 0.45 + (volume - 1.0) * 1.3 * wide.b);
        let molten = color.rgb * (0.32 + heat * 1.15) + vec3(0.25, 0.62, 0.16) * smoothstep(0.55, 1.1, heat);
        light = mix(light, molten, liquid.glow);
        halo = color.rgb * wide.b * liquid.glow * 0.75;
    }
    let foam = saturate(near.a * near.a * (0.75 + 0.9 * slope + (1.0 - volume) * 1.2) + near.a * 0.12) * liquid.foam;
    let gleam = rim * saturate(0.25 - outward.y * 1.3 - outward.x * 0.35) * liquid.edge;
    let white = saturate(foam * 0.9 + gleam * 0.85);
    light = mix(light * opacity, mix(color.rgb, vec3(1.0), 0.86), white);
    opacity = mix(opacity, 1.0, white);
    var shone = vec3(1.0);
    if IS_SCENE_LIT {
        shone = mix(scene_light_at(in.clip.xy, liquid.to_light), shone, liquid.glow);
        light *= shone;
    }
    if REFRACTS {
        let ripple = (volume - 1.0) * 0.25 + near.a;
        let uv = in.uv * liquid.to_field.xy + liquid.to_field.zw;
        let bent = uv - (outward * 1.4 + vec2(0.5, 0.3) * ripple + vec2(0.3, 0.5) * wide.r) * liquid.refraction;
        let seen = textureSampleLevel(behind, behind_sampler, bent, 0.0).rgb * FIELD_RANGE;
        light += seen * mix(color.rgb, vec3(1.0), 0.6) * (1.0 - opacity);
        opacity = 1.0;
    }
    // Drops that are too small to have a surface are a mist.
    let mist = saturate(volume * 3.2) * 0.75;
    let spray = vec4(mix(color.rgb * (1.0 + liquid.glow), vec3(1.0), 0.6 * liquid.foam) * shone * mist + halo, mist);
    let shown = mix(spray, vec4(light, opacity), body);
    return store_as_is(vec4(shown.rgb * liquid.gain, shown.a));
}
