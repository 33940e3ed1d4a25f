// A behaviour's arithmetic, with IEEE's results to the bit. src/behaviour/op.rs is the CPU's side.
//
// A real is the bits of a float that is 0, or of a size from 2^-120 to 2^120. The integer operations that
// keep it so also keep a compiler from fusing or reordering the float ones. The self-test checks that
// + - * round to the nearest; quotients and roots are estimated, and then corrected in integers.
// uses: sim/fixed

const REAL_SIGN: u32 = 1u << 31u;
const SMALLEST_REAL: u32 = 7u << 23u;
const LARGEST_REAL: u32 = 247u << 23u;
// More than any estimate is out by, in its last place.
const REAL_SLACK: u32 = 16u;

fn truth(holds: bool) -> u32 {
    return select(0u, 0xffffffffu, holds);
}

fn signed_less(a: u32, b: u32) -> u32 {
    return truth(bitcast<i32>(a) < bitcast<i32>(b));
}

fn signed_shift(a: u32, b: u32) -> u32 {
    return bitcast<u32>(bitcast<i32>(a) >> (b & 31u));
}

fn real_from_bits(bits: u32) -> u32 {
    let size = bits & ~REAL_SIGN;
    return select((bits & REAL_SIGN) | min(size, LARGEST_REAL), 0u, size < SMALLEST_REAL);
}

fn real_of(value: f32) -> u32 {
    return real_from_bits(bitcast<u32>(value));
}

fn real_add(a: u32, b: u32) -> u32 {
    return real_of(bitcast<f32>(a) + bitcast<f32>(b));
}

fn real_subtract(a: u32, b: u32) -> u32 {
    return real_of(bitcast<f32>(a) - bitcast<f32>(b));
}

fn real_multiply(a: u32, b: u32) -> u32 {
    return real_of(bitcast<f32>(a) * bitcast<f32>(b));
}

fn significand(real: u32) -> u32 {
    return (real & 0x7fffffu) | 0x800000u;
}

// Each of these two finds its result to 25 bits, rounded down. Neither can be a tie.
fn real_divide(a: u32, divisor: u32) -> u32 {
    let b = select(divisor, SMALLEST_REAL, divisor == 0u);
    let bottom = significand(b);
    let is_small = u32(significand(a) < bottom);
    let top = significand(a) << is_small;
    let low = u32(i32(f32(i32(top)) / f32(i32(bottom)) * 16777216.0)) - REAL_SLACK;
    let digits = low + quotient((top << 24u) - low * bottom, bottom);
    let exponent = i32((a >> 23u) & 255u) - i32((b >> 23u) & 255u) - i32(is_small) + 126;
    let size = (u32(clamp(exponent, 0, 250)) << 23u) + ((digits + 1u) >> 1u);
    return select(real_from_bits(((a ^ b) & REAL_SIGN) | size), 0u, a == 0u);
}

fn real_root(a: u32) -> u32 {
    let square = significand(a) << (~(a >> 23u) & 1u);
    let guess = u32(i32(sqrt(f32(i32(square)) * 33554432.0)));
    let excess = (square << 25u) - guess * guess + REAL_SLACK * 2u * guess;
    let high = guess - REAL_SLACK + quotient(excess, 2u * guess);
    let digits = high - (((square << 25u) - high * high) >> 31u);
    let size = ((((a >> 23u) + 125u) >> 1u) << 23u) + ((digits + 1u) >> 1u);
    return select(0u, size, bitcast<i32>(a) > 0);
}

fn real_floor(a: u32) -> u32 {
    return bitcast<u32>(floor(bitcast<f32>(a)));
}

fn real_round(a: u32) -> u32 {
    return real_of(round(bitcast<f32>(a)));
}

fn real_less(a: u32, b: u32) -> u32 {
    return truth(bitcast<f32>(a) < bitcast<f32>(b));
}

fn real_min(a: u32, b: u32) -> u32 {
    return bitcast<u32>(min(bitcast<f32>(a), bitcast<f32>(b)));
}

fn real_max(a: u32, b: u32) -> u32 {
    return bitcast<u32>(max(bitcast<f32>(a), bitcast<f32>(b)));
}

// Both parts convert exactly, so only the sum rounds, fused or not.
fn real_from_integer(a: u32) -> u32 {
    return bitcast<u32>(f32(bitcast<i32>(a) >> 8u) * 256.0 + f32(i32(a & 255u)));
}

fn real_to_integer(a: u32) -> u32 {
    return bitcast<u32>(i32(clamp(bitcast<f32>(a), -2147483520.0, 2147483520.0)));
}
