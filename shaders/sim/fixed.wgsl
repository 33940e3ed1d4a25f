// 16.16 fixed-point arithmetic, rounded towards zero, so that negating the input negates the output.

const ONE: i32 = 65536;
// Angles are in turns, where a whole one is 2^32.
const QUARTER_TURN: u32 = 1u << 30u;

// On the CPU, tests fail on any overflow outside a function whose name starts with `wrapping_`.
fn wrapping_add(a: u32, b: u32) -> u32 {
    return a + b;
}

fn wrapping_sub(a: u32, b: u32) -> u32 {
    return a - b;
}

fn wrapping_mul(a: u32, b: u32) -> u32 {
    return a * b;
}

fn wrapping_offset(value: vec2i, by: vec2i) -> vec2i {
    return value + by;
}

fn hold_within(value: vec2i, limit: i32) -> vec2i {
    return clamp(value, vec2(-limit), vec2(limit));
}

fn with_sign(magnitude: u32, sign: i32) -> i32 {
    return select(i32(magnitude), -i32(magnitude), sign < 0);
}

// `value / 2^bits`.
fn shrink(value: i32, bits: u32) -> i32 {
    return with_sign(u32(abs(value)) >> (bits & 31u), value);
}

fn shrink2(value: vec2i, bits: u32) -> vec2i {
    return vec2(shrink(value.x, bits), shrink(value.y, bits));
}

// `value * factor`, for a factor from -1 to 1.
fn scale(value: i32, factor: i32) -> i32 {
    let a = u32(abs(value));
    let b = u32(abs(factor));
    return with_sign((a >> 16u) * b + (((a & 0xffffu) * b) >> 16u), value ^ factor);
}

fn scale2(value: vec2i, factor: i32) -> vec2i {
    return vec2(scale(value.x, factor), scale(value.y, factor));
}

// The vector that goes `size` along the unit vector `unit`.
fn along(unit: vec2i, size: i32) -> vec2i {
    return vec2(scale(size, unit.x), scale(size, unit.y));
}

// How far `value` goes along the unit vector `unit`.
fn project(value: vec2i, unit: vec2i) -> i32 {
    return scale(value.x, unit.x) + scale(value.y, unit.y);
}

fn perpendicular(value: vec2i) -> vec2i {
    return vec2(-value.y, value.x);
}

// `value`, turned as far as the unit vector `axis` is from the x axis.
fn turn_by(value: vec2i, axis: vec2i) -> vec2i {
    return along(axis, value.x) + along(perpendicular(axis), value.y);
}

// Only a function whose name starts with `estimate_` may use floats. WGSL's loosest error leaves each
// of these two right or one too high, and an integer correction settles which.
fn estimate_root(square: u32) -> u32 {
    return u32(round(sqrt(f32(i32(max(square, 1u))))));
}

fn estimate_quotient(dividend: u32, divisor: u32) -> u32 {
    return u32(round(f32(i32(dividend)) / f32(i32(divisor))));
}

// The square root of a number below 2^31, rounded down.
fn root(square: u32) -> u32 {
    let estimate = estimate_root(square);
    return estimate - u32(estimate * estimate > square);
}

// `dividend / divisor`, both below 2^31, for a result up to 2^20.
fn quotient(dividend: u32, divisor: u32) -> u32 {
    let estimate = estimate_quotient(dividend, divisor);
    return estimate - u32(estimate * divisor > dividend);
}

// `part / whole`, held between 0 and 1. `whole` is positive.
fn fraction(part: i32, whole: i32) -> i32 {
    let lead = countLeadingZeros(u32(whole)) & 31u;
    let top = (u32(clamp(part, 0, whole)) << lead) >> 17u;
    return i32(quotient(top << 15u, (u32(whole) << lead) >> 17u) << 1u);
}

// Smoothstep: an S-curve from 0 to 1.
fn ease(t: i32) -> i32 {
    return min(scale(3 * ONE - 2 * t, scale(t, t)), ONE);
}

struct Polar {
    // Zero for the zero vector.
    unit: vec2i,
    length: i32,
}

// Splits a vector of any size into direction and length, to 14 bits.
fn polar(value: vec2i) -> Polar {
    let size = vec2u(abs(value));
    let lead = countLeadingZeros(size.x | size.y | 1u) & 31u;
    let x = (size.x << lead) >> 17u;
    let y = (size.y << lead) >> 17u;
    let side = root(x * x + y * y);
    let inverse = quotient(1u << 30u, max(side, 1u << 14u));
    return Polar(
        vec2(with_sign((x * inverse) >> 14u, value.x), with_sign((y * inverse) >> 14u, value.y)),
        i32(min((side << 16u) >> (wrapping_sub(lead, 1u) & 31u), 0x7fffffffu)),
    );
}

// Within 0.0003, from a fifth-order polynomial on a quarter wave.
fn sine(turns: u32) -> i32 {
    let in_half = turns & 0x7fffffffu;
    let z = min(in_half, 2u * QUARTER_TURN - in_half) >> 15u;
    let square = (z * z) >> 15u;
    let slope = 102873u - ((square * (41906u - ((square * 4569u) >> 15u))) >> 15u);
    return with_sign(min((z * slope) >> 15u, u32(ONE)), bitcast<i32>(turns));
}

// The unit vector at an angle.
fn heading(turns: u32) -> vec2i {
    return vec2(sine(wrapping_add(turns, QUARTER_TURN)), sine(turns));
}
