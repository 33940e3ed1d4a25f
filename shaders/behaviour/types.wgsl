struct Particle {
    position: vec2f,
    velocity: vec2f,
    age: f32,
    tag: u32,
    id: u32,
    alive: bool,
    data: vec4f,
    color: vec4f,
    newborn: bool,
    hit: bool,
    event: bool,
    health: f32,
}

struct Look {
    color: vec4f,
    size: f32,
    rotation: f32,
    frame: i32,
}
