// Turns the probes into the pixels that things are lit by.
// uses: light/media

// A sum of probes, each times a weight, and those weights.
struct ProbeSum {
    fluence: vec4f,
    toward: vec2f,
    @size(8) weight: f32,
}

fn with_probe(sum: ProbeSum, probe: LightProbe, weight: f32) -> ProbeSum {
    return ProbeSum(sum.fluence + probe.fluence * weight, sum.toward + probe.toward * weight, sum.weight + weight);
}

fn with_neighbour(grid: LightGrid, sum: ProbeSum, at: vec2i, way: vec2i) -> ProbeSum {
    return with_probe(sum, light_probes[light_cell(grid, at + way)], brightness_of(link_of(grid, at, way).transmittance) / 3.0);
}

// Blurred with those that it can see, which softens the streaks round a small light.
fn smoothed(grid: LightGrid, at: vec2i) -> LightProbe {
    var sum = with_probe(ProbeSum(), light_probes[light_cell(grid, at)], 1.0);
    sum = with_neighbour(grid, with_neighbour(grid, sum, at, vec2(1, 0)), at, vec2(-1, 0));
    sum = with_neighbour(grid, with_neighbour(grid, sum, at, vec2(0, 1)), at, vec2(0, -1));
    return LightProbe(sum.fluence / sum.weight, sum.toward / sum.weight);
}

fn is_by_a_wall(grid: LightGrid, at: vec2i) -> bool {
    let upper = media[light_cell(grid, at - vec2(1, 1))].depth.w + media[light_cell(grid, at - vec2(0, 1))].depth.w;
    return upper + media[light_cell(grid, at - vec2(1, 0))].depth.w + media[light_cell(grid, at)].depth.w > 0.0;
}

// No light gets inside a wall, so its face shows the light round it, fading inwards.
fn on_a_face(grid: LightGrid, at: vec2i) -> LightProbe {
    var sum = ProbeSum();
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) {
            sum = with_probe(sum, light_probes[light_cell(grid, at + vec2(x, y))], f32((3 - abs(x)) * (3 - abs(y))));
        }
    }
    // About a third of the probes round an edge are dark.
    return LightProbe(sum.fluence * (1.5 / sum.weight), sum.toward * (1.5 / sum.weight));
}

fn light_word(levels: vec4f) -> u32 {
    let held = clamp(levels, vec4(0.0), vec4(1023.0));
    return u32(round(held.x)) | (u32(round(held.y)) << 10u) | (u32(round(held.z)) << 20u) | (3u << 30u);
}

// A probe's light, in the field's levels, and the direction of that.
fn probe_pixels(grid: LightGrid, probe: LightProbe) -> vec2u {
    let toward = probe.toward / max(brightness_of(probe.fluence), 1e-4) * 511.0 + vec2(511.5);
    return vec2(light_word((probe.fluence + grid.ambient) * 255.0), light_word(vec4(toward.x, toward.y, 0.0, 0.0)));
}

// Its `Rgb10a2` pixels in four pictures: the light on open floor and on what blocks light, and then the direction of each.
fn light_pixels(grid: LightGrid, at: vec2i) -> vec4u {
    let open = probe_pixels(grid, smoothed(grid, at));
    var face = open;
    if is_by_a_wall(grid, at) {
        face = probe_pixels(grid, on_a_face(grid, at));
    }
    return vec4(open.x, face.x, open.y, face.y);
}
