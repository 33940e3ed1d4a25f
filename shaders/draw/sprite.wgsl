// How a sprite is placed, and how its sheet is sampled.
// uses: draw/view

override MIPMAPS: bool = true;

@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

// A `Quad` in a vertex buffer. Some kinds keep integers in its floats, which a driver must not touch.
struct PackedQuad {
    @location(0) center: vec2f,
    @location(1) extent: vec2f,
    @location(2) axis: vec2f,
    @location(3) style: vec2u,
    @location(4) color: vec4u,
    @location(5) detail: vec4u,
}

struct Textured {
    @builtin(position) clip: vec4f,
    // In the sheet's pixels.
    @location(0) at: vec2f,
    @location(1) color: vec4f,
    // Those of its frame. Beyond them, a filter would reach into its neighbours.
    @location(2) @interpolate(flat, either) corners: vec4f,
    // Its level of detail; 1 for the nearest pixel, or else 0; and one over the size of the sheet.
    @location(3) @interpolate(flat, either) how: vec4f,
}

fn unpacked_quad(packed: PackedQuad) -> Quad {
    return Quad(packed.center, packed.extent, packed.axis, packed.style, bitcast<vec4f>(packed.color), bitcast<vec4f>(packed.detail));
}

// What puts a quad's first corner on a whole pixel. Rounding at just under a half keeps the usual
// positions, which are halves and quarters, clear of a tie.
fn to_whole_pixels(quad: Quad) -> vec2f {
    let corner = quad.center - turned(quad.extent, quad.axis);
    return floor(corner / view.pixel + 0.53125) * view.pixel - corner;
}

// A level's pixels that the frame's edge cuts are not read. So that this loses little, a frame must be eight of them across.
fn last_level(corners: vec4f) -> f32 {
    let size = max(min(corners.z - corners.x, corners.w - corners.y), 1.0);
    let edges = u32(corners.x) | u32(corners.y) | u32(corners.z) | u32(corners.w) | (1u << MIPMAP_LEVELS);
    let uncut = round(log2(f32(edges & (~edges + 1u))));
    return min(max(floor(log2(size + 0.5)) - 3.0, uncut), f32(MIPMAP_LEVELS - 1u));
}

// `Textured.how` for a frame that has `shrink` of its pixels across one of the target's.
fn sampling_of(style: u32, corners: vec4f, shrink: f32) -> vec4f {
    var level = 0.0;
    if MIPMAPS && (style & QUAD_SHRUNK) != 0u {
        // Art stays sharp down to half of its size, and has the usual level from a quarter on.
        let halvings = log2(max(shrink, 1.0));
        level = max(min(min(halvings, 2.0 * halvings - 2.0), last_level(corners)), 0.0);
    }
    return vec4(level, f32((style & QUAD_NEAREST) != 0u), 1.0 / vec2f(textureDimensions(image)));
}

fn place(quad: Quad, corner: vec2f) -> Textured {
    // By the axis that is shrunk less, so that a squashed sprite is not blurred along the other.
    let shrinks = (quad.detail.zw - quad.detail.xy) * view.pixel / max(2.0 * abs(quad.extent), vec2(1e-9));
    let how = sampling_of(quad.style.x, quad.detail, min(shrinks.x, shrinks.y));
    return Textured(
        to_clip(quad.center + select(view.snap, 0.0, (quad.style.x & QUAD_UNSNAPPED) != 0u) * to_whole_pixels(quad), quad.axis, corner * quad.extent),
        // The nudge settles a tie between two nearest pixels the same way all over the sheet.
        select(quad.detail.xy, quad.detail.zw, corner > vec2(0.0)) + how.y / 256.0,
        for_target(quad.color),
        quad.detail,
        how,
    );
}

// It reads only those pixels of the level that lie wholly within the frame.
fn mipmap_color(at: vec2f, corners: vec4f, how: vec4f, level: f32) -> vec4f {
    let width = f32(1u << u32(level));
    let whole = select(vec4(ceil(corners.xy / width), floor(corners.zw / width)), corners, level == 0.0);
    let held = min(max(at, (whole.xy + 0.5) * width), (whole.zw - 0.5) * width);
    return textureSampleLevel(image, image_sampler, held * how.zw, level);
}

fn sheet_color(at: vec2f, corners: vec4f, how: vec4f) -> vec4f {
    if !MIPMAPS {
        return mipmap_color(at, corners, how, 0.0);
    }
    let fine = mipmap_color(at, corners, how, floor(how.x));
    if fract(how.x) == 0.0 {
        return fine;
    }
    return mix(fine, mipmap_color(at, corners, how, ceil(how.x)), fract(how.x));
}

// Lets sprites that want the nearest pixel share a sampler with those that do not.
fn filtered_at(at: vec2f, how: vec4f) -> vec2f {
    return select(at, floor(at) + 0.5, how.y > 0.0);
}
