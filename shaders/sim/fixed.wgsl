// 16.16 fixed-point arithmetic, rounded towards zero: the twin of src/math/fixed.rs.

const ONE: i32 = 65536;
const QUARTER_TURN: u32 = 1u << 30u;

fn with_sign(magnitude: u32, sign: i32) -> i32 {
    return select(i32(magnitude), -i32(magnitude), sign < 0);
}

fn shrink(value: i32, bits: u32) -> i32 {
    return with_sign(u32(abs(value)) >> (bits & 31u), value);
}

fn shrink2(value: vec2i, bits: u32) -> vec2i {
    return vec2(shrink(value.x, bits), shrink(value.y, bits));
}

fn scale(value: i32, factor: i32) -> i32 {
    let a = u32(abs(value));
    let b = u32(abs(factor));
    return with_sign((a >> 16u) * b + (((a & 0xffffu) * b) >> 16u), value ^ factor);
}

fn scale2(value: vec2i, factor: i32) -> vec2i {
    return vec2(scale(value.x, factor), scale(value.y, factor));
}

fn along(unit: vec2i, size: i32) -> vec2i {
    return vec2(scale(size, unit.x), scale(size, unit.y));
}

fn project(value: vec2i, unit: vec2i) -> i32 {
    return scale(value.x, unit.x) + scale(value.y, unit.y);
}

fn perpendicular(value: vec2i) -> vec2i {
    return vec2(-value.y, value.x);
}

// The only floats in the step are the two estimates below. WGSL's loosest error leaves each right
// or one too high, and the integer correction settles which.
fn root(square: u32) -> u32 {
    let estimate = u32(sqrt(f32(max(square, 1u))) + 0.5);
    return estimate - u32(estimate * estimate > square);
}

fn quotient(dividend: u32, divisor: u32) -> u32 {
    let estimate = u32(f32(dividend) / f32(divisor) + 0.5);
    return estimate - u32(estimate * divisor > dividend);
}

fn fraction(part: i32, whole: i32) -> i32 {
    let lead = countLeadingZeros(u32(whole)) & 31u;
    let top = (u32(clamp(part, 0, whole)) << lead) >> 17u;
    return i32(quotient(top << 15u, (u32(whole) << lead) >> 17u) << 1u);
}

fn ease(t: i32) -> i32 {
    return min(scale(3 * ONE - 2 * t, scale(t, t)), ONE);
}

struct Polar {
    unit: vec2i,
    length: i32,
}

fn polar(value: vec2i) -> Polar {
    let size = vec2u(abs(value));
    let lead = countLeadingZeros(size.x | size.y | 1u) & 31u;
    let x = (size.x << lead) >> 17u;
    let y = (size.y << lead) >> 17u;
    let side = root(x * x + y * y);
    let inverse = quotient(1u << 30u, max(side, 1u << 14u));
    return Polar(
        vec2(with_sign((x * inverse) >> 14u, value.x), with_sign((y * inverse) >> 14u, value.y)),
        i32(min((side << 16u) >> ((lead - 1u) & 31u), 0x7fffffffu)),
    );
}

fn sine(turns: u32) -> i32 {
    let in_half = turns & 0x7fffffffu;
    let z = min(in_half, 2u * QUARTER_TURN - in_half) >> 15u;
    let square = (z * z) >> 15u;
    let slope = 102873u - ((square * (41906u - ((square * 4569u) >> 15u))) >> 15u);
    return with_sign(min((z * slope) >> 15u, u32(ONE)), bitcast<i32>(turns));
}

fn heading(turns: u32) -> vec2i {
    return vec2(sine(turns + QUARTER_TURN), sine(turns));
}
