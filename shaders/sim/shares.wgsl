// Arithmetic in 256ths, for the grids. It is cheaper than 16.16, and is not mirror-symmetric.
// uses: sim/fixed

const WHOLE: i32 = 256;

// `value` times a share of `WHOLE`, rounded to the nearest.
fn part(value: i32, share: i32) -> i32 {
    return (value * share + 128) >> 8u;
}

fn part2(value: vec2i, share: i32) -> vec2i {
    return (value * share + 128) >> vec2(8u);
}

// How far `value` goes along a `way` whose length is `WHOLE`.
fn part_along(value: vec2i, way: vec2i) -> i32 {
    return (value.x * way.x + value.y * way.y) >> 8u;
}

// `share` is of `WHOLE`, and so is the result.
fn between(near: vec2i, far: vec2i, share: vec2i) -> vec2i {
    return near * WHOLE + (far - near) * share;
}

// `dividend / divisor`, for a divisor that is positive and a result up to 2^20.
fn ratio(dividend: i32, divisor: i32) -> i32 {
    return with_sign(quotient(u32(abs(dividend)), u32(divisor)), dividend);
}

fn pack_halves(value: vec2i) -> u32 {
    let held = bitcast<vec2u>(hold_within(value, 0x7fff));
    return (held.x & 0xffffu) | (held.y << 16u);
}

fn halves_of(word: u32) -> vec2i {
    return bitcast<vec2i>(vec2(word << 16u, word)) >> vec2(16u);
}

// Two random numbers from -128 to 127.
fn wrapping_stir(seed: u32, id: u32) -> vec2i {
    let bits = (id ^ seed) * 0x9e3779b1u;
    return halves_of((bits ^ (bits >> 15u)) * 0x85ebca6bu) >> vec2(8u);
}
