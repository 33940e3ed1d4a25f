// WGSL's built-in functions, from the few operations that are exact everywhere. No GPU compiles this file:
// src/behaviour/lower inlines `f32_sin` wherever a behaviour calls `sin`, and so on.
//
// Each has a finite result for every argument. The series are Taylor's.

const PI: f32 = 3.14159265358979;
const LN_2: f32 = 0.693147180559945;
const LOG2_E: f32 = 1.44269504088896;

// `from_u32` and `to_u32` are the conversions.
fn from_u32(x: u32) -> f32 {
    return f32(i32(x >> 8u)) * 256.0 + f32(i32(x & 255u));
}

fn to_u32(x: f32) -> u32 {
    let is_large = x >= 2147483648.0;
    return u32(i32(max(x - select(0.0, 2147483648.0, is_large), 0.0))) | select(0u, 1u << 31u, is_large);
}

fn i32_abs(x: i32) -> i32 { return select(x, -x, x < 0); }
fn i32_sign(x: i32) -> i32 { return i32(x > 0) - i32(x < 0); }
fn i32_min(a: i32, b: i32) -> i32 { return select(b, a, a < b); }
fn i32_max(a: i32, b: i32) -> i32 { return select(a, b, a < b); }
fn i32_clamp(x: i32, low: i32, high: i32) -> i32 { return min(max(x, low), high); }
fn i32_divide(a: i32, b: i32) -> i32 { return i32(u32(abs(a)) / u32(abs(b))) * select(1, -1, (a ^ b) < 0 && b != 0); }
fn i32_remainder(a: i32, b: i32) -> i32 { return select(a - a / b * b, 0, b == 0); }

fn u32_abs(x: u32) -> u32 { return x; }
fn u32_min(a: u32, b: u32) -> u32 { return select(b, a, a < b); }
fn u32_max(a: u32, b: u32) -> u32 { return select(a, b, a < b); }
fn u32_clamp(x: u32, low: u32, high: u32) -> u32 { return min(max(x, low), high); }
fn u32_remainder(a: u32, b: u32) -> u32 { return a - a / b * max(b, 1u); }
fn u32_counttrailingzeros(x: u32) -> u32 { return 32u - countLeadingZeros(~x & (x - 1u)); }
fn u32_firstleadingbit(x: u32) -> u32 { return 31u - countLeadingZeros(x); }
fn u32_firsttrailingbit(x: u32) -> u32 { return firstLeadingBit(x & (0u - x)); }

// Two estimates that are never too high leave at most one more.
fn u32_divide(a: u32, divisor: u32) -> u32 {
    let b = max(divisor, 1u);
    let inverse = 0.999999 / f32(b);
    let first = u32(f32(a) * inverse);
    let second = first + u32(f32(a - first * b) * inverse);
    return second + u32(a - second * b >= b);
}

fn u32_countonebits(x: u32) -> u32 {
    let pairs = x - ((x >> 1u) & 0x55555555u);
    let fours = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return (((fours + (fours >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

fn u32_extractbits(x: u32, first: u32, count: u32) -> u32 {
    return select((x >> first) & select((1u << count) - 1u, 0xffffffffu, count > 31u), 0u, first > 31u);
}

fn f32_clamp(x: f32, low: f32, high: f32) -> f32 { return min(max(x, low), high); }
fn f32_saturate(x: f32) -> f32 { return clamp(x, 0.0, 1.0); }
fn f32_sign(x: f32) -> f32 { return select(f32(x > 0.0), -1.0, x < 0.0); }
fn f32_step(edge: f32, x: f32) -> f32 { return f32(edge <= x); }
fn f32_ceil(x: f32) -> f32 { return -floor(-x); }
fn f32_trunc(x: f32) -> f32 { return signed_as(floor(abs(x)), x); }
fn f32_fract(x: f32) -> f32 { return min(x - floor(x), 0.99999994); }
fn f32_fma(a: f32, b: f32, c: f32) -> f32 { return a * b + c; }
fn f32_mix(a: f32, b: f32, t: f32) -> f32 { return select(a * (1.0 - t) + b * t, a, a == b); }
fn f32_radians(x: f32) -> f32 { return x * (PI / 180.0); }
fn f32_degrees(x: f32) -> f32 { return x * (180.0 / PI); }
fn f32_inversesqrt(x: f32) -> f32 { return 1.0 / sqrt(x); }
fn f32_ldexp(x: f32, exponent: i32) -> f32 { return x * two_to(f32(exponent)); }

fn signed_as(size: f32, x: f32) -> f32 {
    return select(size, -size, x < 0.0);
}

// The product is taken in halves, which are exact, so that a large quotient costs no accuracy.
fn f32_remainder(a: f32, b: f32) -> f32 {
    let divisor = halves(abs(b));
    let times = halves(floor(abs(a / b)));
    let left = abs(a) - times.x * divisor.x - times.x * divisor.y - times.y * divisor.x - times.y * divisor.y;
    let within = left - abs(b) * floor(left / abs(b));
    return signed_as(clamp(within, 0.0, abs(b)), a);
}

fn halves(x: f32) -> vec2f {
    let high = bitcast<f32>(bitcast<u32>(x) & 0xfffff000u);
    return vec2(high, x - high);
}

fn f32_smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = saturate((x - low) / (high - low));
    return t * t * (3.0 - 2.0 * t);
}

// The sine of `x` and so many quarter turns. A quarter turn is taken in short parts, and their number in
// halves, so that each product is exact.
fn wave(x: f32, quarters: i32) -> f32 {
    let count = round(x * (2.0 / PI));
    let n = halves(count);
    let coarse = x - n.x * 1.5703125 - n.y * 1.5703125 - n.x * 4.837512969970703e-4 - n.y * 4.837512969970703e-4;
    let r = clamp(coarse - count * 7.549533620476723e-8 - count * 2.5633440682570896e-12, -1.4, 1.4);
    let s = r * r;
    let odd = r + r * s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0))));
    let even = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * (1.0 / 40320.0))));
    let quadrant = i32(count) + quarters;
    let size = select(odd, even, (quadrant & 1) != 0);
    return select(size, -size, (quadrant & 2) != 0);
}

fn f32_sin(x: f32) -> f32 { return wave(x, 0); }
fn f32_cos(x: f32) -> f32 { return wave(x, 1); }
fn f32_tan(x: f32) -> f32 { return sin(x) / cos(x); }
fn f32_atan(x: f32) -> f32 { return atan2(x, 1.0); }
fn f32_asin(x: f32) -> f32 { return atan2(x, sqrt((1.0 - x) * (1.0 + x))); }
fn f32_acos(x: f32) -> f32 { return atan2(sqrt((1.0 - x) * (1.0 + x)), x); }

fn f32_atan2(y: f32, x: f32) -> f32 {
    let low = min(abs(x), abs(y));
    let high = max(abs(x), abs(y));
    let is_steep = low > 0.41421356 * high;
    let t = select(low, low - high, is_steep) / select(high, low + high, is_steep);
    let s = t * t;
    let tail = -1.0 / 7.0 + s * (1.0 / 9.0 + s * (-1.0 / 11.0 + s * (1.0 / 13.0)));
    let eighth = t + t * s * (-1.0 / 3.0 + s * (0.2 + s * tail)) + select(0.0, PI / 4.0, is_steep);
    let quarter = select(eighth, PI / 2.0 - eighth, abs(y) > abs(x));
    return signed_as(select(quarter, PI - quarter, x < 0.0), y);
}

// For a whole number.
fn two_to(n: f32) -> f32 {
    return bitcast<f32>(i32(clamp(n, -126.0, 126.0) + 127.0) << 23u);
}

// For `r` within 0.35 of 0.
fn small_exp(r: f32) -> f32 {
    return 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0))))));
}

fn f32_exp2(x: f32) -> f32 {
    return small_exp((x - round(x)) * LN_2) * two_to(round(x));
}

fn f32_exp(given: f32) -> f32 {
    let x = clamp(given, -90.0, 90.0);
    let n = round(x * LOG2_E);
    return small_exp(x - n * 0.693359375 + n * 2.1219444e-4) * two_to(n);
}

// The power of two that is nearest `x`, and the natural logarithm of what is left.
fn split_log(x: f32) -> vec2f {
    let bits = bitcast<i32>(max(x, 1e-36));
    let exponent = (bits - 0x3f3504f3) >> 23u;
    let m = bitcast<f32>(bits - (exponent << 23u));
    return vec2(f32(exponent), 2.0 * small_atanh((m - 1.0) / (m + 1.0)));
}

// For `t` within 0.2 of 0.
fn small_atanh(t: f32) -> f32 {
    let s = t * t;
    return t + t * s * (1.0 / 3.0 + s * (0.2 + s * (1.0 / 7.0)));
}

fn f32_log(x: f32) -> f32 { return split_log(x).x * LN_2 + split_log(x).y; }
fn f32_log2(x: f32) -> f32 { return split_log(x).x + split_log(x).y * LOG2_E; }

// Squares and cubes are products. A negative base keeps its sign under an odd power.
fn f32_pow(x: f32, y: f32) -> f32 {
    let size = select(exp2(y * log2(abs(x))), 0.0, x == 0.0 && y > 0.0);
    let general = select(size, -size, x < 0.0 && fract(y * 0.5) == 0.5);
    return select(select(select(general, x, y == 1.0), x * x, y == 2.0), x * x * x, y == 3.0);
}

fn f32_cosh(x: f32) -> f32 { return 0.5 * (exp(x) + 1.0 / exp(x)); }
fn f32_tanh(x: f32) -> f32 { return sinh(clamp(x, -10.0, 10.0)) / cosh(clamp(x, -10.0, 10.0)); }
fn f32_acosh(x: f32) -> f32 { return asinh(sqrt((max(x, 1.0) - 1.0) * (x + 1.0))); }
fn f32_atanh(x: f32) -> f32 { return select(0.5 * log((1.0 + x) / (1.0 - x)), small_atanh(x), abs(x) < 0.17); }

fn f32_sinh(x: f32) -> f32 {
    return select(0.5 * (exp(x) - 1.0 / exp(x)), x + x * x * x * (1.0 / 6.0 + x * x / 120.0), abs(x) < 0.25);
}

fn f32_asinh(x: f32) -> f32 {
    let side = sqrt(x * x + 1.0);
    return select(signed_as(log(abs(x) + side), x), small_atanh(x / side), abs(x) < 0.17);
}

fn vec4_length(v: vec4f) -> f32 { return sqrt(dot(v, v)); }
fn vec4_distance(a: vec4f, b: vec4f) -> f32 { return length(a - b); }
fn vec4_normalize(v: vec4f) -> vec4f { return v / length(v); }
fn vec4_cross(a: vec4f, b: vec4f) -> vec4f { return a.yzxw * b.zxyw - a.zxyw * b.yzxw; }
fn vec4_reflect(v: vec4f, normal: vec4f) -> vec4f { return v - 2.0 * dot(normal, v) * normal; }
fn vec4_faceforward(v: vec4f, a: vec4f, b: vec4f) -> vec4f { return select(-v, v, dot(a, b) < 0.0); }

fn vec4_refract(v: vec4f, normal: vec4f, ratio: f32) -> vec4f {
    let along = dot(normal, v);
    let square = 1.0 - ratio * ratio * (1.0 - along * along);
    return select(ratio * v - (ratio * along + sqrt(square)) * normal, vec4(0.0), square < 0.0);
}
