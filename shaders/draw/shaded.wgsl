// What a game's own `fn shade(in: Fragment) -> vec4f` is given.

struct Fragment {
    uv: vec2f,
    size: vec2f,
    pixel: vec2f,
    tint: vec4f,
    params: vec4f,
}
