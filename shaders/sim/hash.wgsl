// Stateless random numbers: the twin of src/math/hash.rs.

fn scramble(value: u32) -> u32 {
    let a = (value ^ (value >> 16u)) * 0x85ebca6bu;
    let b = (a ^ (a >> 13u)) * 0xc2b2ae35u;
    return b ^ (b >> 16u);
}

fn random(seed: u32, id: u32, purpose: u32) -> u32 {
    return scramble(id * 0x9e3779b1u + scramble(seed + purpose));
}

fn random_unit(seed: u32, id: u32, purpose: u32) -> i32 {
    return i32(random(seed, id, purpose) >> 16u);
}

fn random_signed(seed: u32, id: u32, purpose: u32) -> i32 {
    return 2 * random_unit(seed, id, purpose) - 0xffff;
}
