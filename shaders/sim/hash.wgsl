// Stateless random numbers.
// uses: sim/fixed

// Scrambles 32 bits, one to one.
fn scramble(value: u32) -> u32 {
    let a = wrapping_mul(value ^ (value >> 16u), 0x85ebca6bu);
    let b = wrapping_mul(a ^ (a >> 13u), 0xc2b2ae35u);
    return b ^ (b >> 16u);
}

// 32 bits that depend on the arguments alone, so no draw can shift another.
fn random(seed: u32, id: u32, purpose: u32) -> u32 {
    return scramble(wrapping_add(wrapping_mul(id, 0x9e3779b1u), scramble(wrapping_add(seed, purpose))));
}

// From 0 to just under 1.
fn random_unit(seed: u32, id: u32, purpose: u32) -> i32 {
    return i32(random(seed, id, purpose) >> 16u);
}

// Between -1 and 1, and as likely to be `x` as `-x`.
fn random_signed(seed: u32, id: u32, purpose: u32) -> i32 {
    return 2 * random_unit(seed, id, purpose) - 0xffff;
}
