// What a game's own `fn shade(in: Fragment) -> vec4f` is given.

struct Fragment {
    uv: vec2f,
    size: vec2f,
    pixel: vec2f,
    tint: vec4f,
    params: vec4f,
}

// The game's uniform is binding 1 of this group, and its textures follow.
@group(3) @binding(0) var own_textures_sampler: sampler;

fn texture_tiled(texture: texture_2d<f32>, uv: vec2f) -> vec4f {
    return textureSampleLevel(texture, own_textures_sampler, uv, 0.0);
}

fn texture_clamped(texture: texture_2d<f32>, uv: vec2f) -> vec4f {
    let inset = 0.5 / vec2f(textureDimensions(texture));
    return texture_tiled(texture, min(max(uv, inset), 1.0 - inset));
}
