// The last steps before a colour is stored.

// The target encodes to sRGB when it stores, so that has to be undone first.
override ENCODES: bool = false;

fn store_as_is(color: vec4f) -> vec4f {
    if !ENCODES {
        return color;
    }
    let level = max(color.rgb, vec3(0.0));
    let curved = pow((level + 0.055) / 1.055, vec3(2.4));
    return vec4(select(curved, level / 12.92, level <= vec3(0.04045)), color.a);
}

// Under half of an 8-bit step either way, in an even pattern: it turns bands into fine grain.
fn dither(pixel: vec2f) -> f32 {
    return (fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5) * (0.98 / 255.0);
}
