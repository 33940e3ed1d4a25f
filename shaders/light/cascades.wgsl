// Holographic radiance cascades (arXiv 2505.02041): the light at every probe, at a cost that depends only on the grid.
//
// Each of four quadrants looks along one axis. Its cascade n has a column of probes every 2^n cells, each with
// 2^n + 1 rays that end on the next column, and the 2^n cones between them. Rays are built upwards, each from shorter
// ones; cones are then merged downwards, each from two narrower ones.
//
// Columns are numbered from the world's origin, so the result at a place does not change as the grid follows the camera.
// uses: light/media

// One level of one quadrant. Its rays and its cones are stored by column, then by direction, then by row.
struct Cascade {
    // The way that the quadrant looks, and the probe that is the first of its first column.
    forward: vec2i,
    corner: vec2i,
    first_ray: i32,
    first_cone: i32,
    first_column: i32,
    columns: i32,
    rows: i32,
    // Cells from one column to the next.
    span: i32,
    // 1 if its rays cross the whole grid, and there is none above it.
    @size(8) is_top: u32,
}

// Those of one direction down one column, seen from rows that may be shifted against it.
struct Strand {
    first: i32,
    low: i32,
    high: i32,
}

// The two ways to make a ray from shorter ones.
struct Extension {
    near_a: Strand,
    far_a: Strand,
    near_b: Strand,
    far_b: Strand,
}

// Half of a cone: the ray along its outer edge, the cone that carries on from there, and any that starts here.
struct HalfCone {
    ray: Strand,
    far: Strand,
    near: Strand,
    weight: f32,
    share: f32,
}

const MOST_CASCADES: u32 = 12u;
// The weight of a whole quadrant: see `turn_to`.
const QUADRANT: f32 = 0.28055;

fn strand_of(cascade: Cascade, first: i32, directions: i32, column: i32, direction: i32, shift: i32) -> Strand {
    let index = column - cascade.first_column;
    let is_there = (index >= 0) & (index < cascade.columns);
    return Strand(first + (index * directions + direction) * cascade.rows + shift, -shift, select(-shift, cascade.rows - shift, is_there));
}

fn rays_of(cascade: Cascade, column: i32, direction: i32, shift: i32) -> Strand {
    return strand_of(cascade, cascade.first_ray, cascade.span + 1, column, direction, shift);
}

fn cones_of(cascade: Cascade, column: i32, direction: i32, shift: i32) -> Strand {
    return strand_of(cascade, cascade.first_cone, cascade.span, column, direction, shift);
}

// Beyond the grid there is nothing.
fn ray_in(strand: Strand, row: i32) -> Interval {
    if (row < strand.low) | (row >= strand.high) {
        return Interval(vec4(0.0), vec4(1.0));
    }
    return light_rays[strand.first + row];
}

fn cone_in(strand: Strand, row: i32) -> vec4f {
    if (row < strand.low) | (row >= strand.high) {
        return vec4(0.0);
    }
    return light_cones[strand.first + row];
}

// The rows that a ray climbs.
fn rise_of(cascade: Cascade, direction: i32) -> i32 {
    return 2 * direction - cascade.span;
}

// A ray of the lowest cascade runs along a diagonal of one cell.
fn shortest_ray(grid: LightGrid, cascade: Cascade, index: i32, direction: i32, row: i32) -> Interval {
    let side = abs(cascade.forward.yx);
    let start = cascade.corner + cascade.forward * index + side * row;
    return crossings[light_cell(grid, min(start, start + cascade.forward + side * rise_of(cascade, direction)))];
}

// For a ray of the cascade above `lower`. One between two of its directions is the mean of two bent ones.
fn extension_of(lower: Cascade, column: i32, direction: i32) -> Extension {
    let a = direction >> 1u;
    let b = direction - a;
    return Extension(
        rays_of(lower, 2 * column, a, 0),
        rays_of(lower, 2 * column + 1, b, rise_of(lower, a)),
        rays_of(lower, 2 * column, b, 0),
        rays_of(lower, 2 * column + 1, a, rise_of(lower, b)),
    );
}

fn joined(near: Interval, far: Interval) -> Interval {
    return Interval(near.radiance + near.transmittance * far.radiance, near.transmittance * far.transmittance);
}

fn extended(extension: Extension, row: i32) -> Interval {
    let a = joined(ray_in(extension.near_a, row), ray_in(extension.far_a, row));
    if extension.near_a.first == extension.near_b.first {
        return a;
    }
    let b = joined(ray_in(extension.near_b, row), ray_in(extension.far_b, row));
    return Interval((a.radiance + b.radiance) * 0.5, (a.transmittance + b.transmittance) * 0.5);
}

// The share of a full turn up to a slope, with each angle counted by how far it travels to cross a cell.
fn turn_to(slope: f32) -> f32 {
    return log(slope + sqrt(slope * slope + 1.0)) / 6.2831853;
}

// `half` is 0 or 1.
fn half_cone_of(cascade: Cascade, upper: Cascade, column: i32, direction: i32, half: i32) -> HalfCone {
    let edge = direction + half;
    let narrow = 2 * direction + half;
    let weight = turn_to(f32(narrow + 1) / f32(cascade.span) - 1.0) - turn_to(f32(narrow) / f32(cascade.span) - 1.0);
    if cascade.is_top != 0u {
        return HalfCone(rays_of(cascade, column, edge, 0), Strand(), Strand(), weight, 1.0);
    }
    let next = (column >> 1u) + 1;
    if (column & 1) != 0 {
        return HalfCone(rays_of(cascade, column, edge, 0), cones_of(upper, next, narrow, rise_of(cascade, edge)), Strand(), weight, 1.0);
    }
    // This column is also the upper cascade's. The mean of its cone and the next column's hides the seam between them.
    let far = cones_of(upper, next, narrow, rise_of(upper, 2 * edge));
    return HalfCone(rays_of(upper, next - 1, 2 * edge, 0), far, cones_of(upper, next - 1, narrow, 0), weight, 0.5);
}

fn merged(cone: HalfCone, row: i32) -> vec4f {
    let ray = ray_in(cone.ray, row);
    return (ray.radiance * cone.weight + ray.transmittance * cone_in(cone.far, row) + cone_in(cone.near, row)) * cone.share;
}

// A probe with the light of one quadrant added, from its lowest cascade.
//
// Its own cone overlaps its neighbouring quadrants', and follows only every other diagonal. A blend with the two cones in
// front of it has neither a bright cross nor a chequerboard.
fn with_quadrant(grid: LightGrid, probe: LightProbe, cascade: Cascade, at: vec2i) -> LightProbe {
    let offset = abs(at - cascade.corner);
    let place = select(offset.yx, offset, cascade.forward.x != 0);
    let column = cascade.first_column + place.x;
    let first = link_of(grid, at, cascade.forward);
    let second = link_of(grid, at + cascade.forward, cascade.forward);
    let far = second.radiance * QUADRANT + second.transmittance * cone_in(cones_of(cascade, column + 2, 0, 0), place.y);
    let near = cone_in(cones_of(cascade, column + 1, 0, 0), place.y) * 0.5 + far * 0.25;
    let light = cone_in(cones_of(cascade, column, 0, 0), place.y) * 0.25 + first.radiance * (0.75 * QUADRANT) + first.transmittance * near;
    return LightProbe(probe.fluence + light, probe.toward + vec2f(cascade.forward) * brightness_of(light));
}
