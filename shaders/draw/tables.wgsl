// What the renderer hands its shaders.

struct View {
    // Clip space is `position * scale + offset`.
    scale: vec2f,
    offset: vec2f,
    // The width of one of the target's pixels.
    pixel: f32,
    // What the target stores for a channel of 1.
    gain: f32,
    // 1 to put sprites on whole pixels, or 0.
    snap: f32,
    padding: f32,
    // A pixel's place in the light map is `pixel * to_light.xy + to_light.zw`.
    to_light: vec4f,
    ambient: vec4f,
}

struct CameraUniform {
    // Each is a top left and a bottom right corner.
    on_screen: vec4f,
    in_field: vec4f,
    // For a game's own shader.
    params: vec4f,
    bloom: f32,
    // What the target stores for a channel of 1.
    gain: f32,
}

struct LiquidUniform {
    // The place in the field of a place in the liquid's picture is `uv * to_field.xy + to_field.zw`.
    to_field: vec4f,
    // As in `View`.
    to_light: vec4f,
    // Its colours, from first to last.
    first: vec4f,
    second: vec4f,
    third: vec4f,
    last: vec4f,
    // As a share of the field's size.
    refraction: vec2f,
    // How many of the field's pixels one of the picture's is wide.
    cell: f32,
    edge: f32,
    foam: f32,
    glow: f32,
    // What the target stores for a channel of 1.
    gain: f32,
}

// Kinds of quad, which are the low bits of `style.x`. A sprite's `detail` is its corners in its sheet, in pixels.
const QUAD_SPRITE: u32 = 0u;
// A rounded box. Its `detail` is the corner radius, and the width of the stroke or 0 to fill.
const QUAD_SHAPE: u32 = 1u;
// Any four corners, in `center`, `extent`, `axis` and `detail.xy`. The last two have the opacity `detail.z`.
const QUAD_FACET: u32 = 2u;
// A part of a mesh, packed as `src/render/triangles.rs` describes.
const QUAD_TRIANGLE: u32 = 3u;
const QUAD_KIND: u32 = 3u;
// Flags: how it is sampled, or that it is not.
const QUAD_NEAREST: u32 = 4u;
const QUAD_SHRUNK: u32 = 8u;
const QUAD_PLAIN: u32 = 16u;
// It is placed already, and is not moved onto whole pixels.
const QUAD_UNSNAPPED: u32 = 32u;
const QUAD_LIT: u32 = 64u;
// `style.y` is the way from its frame to its normal map's, as two halves less 32768. They may be stored turned.
const QUAD_BUMPY: u32 = 128u;
const QUAD_TURNED: u32 = 256u;
// It blocks light, and so takes the lower half of the light map.
const QUAD_BLOCKS: u32 = 512u;

const MIPMAP_LEVELS: u32 = 6u;

struct Quad {
    center: vec2f,
    // Half its size.
    extent: vec2f,
    // The unit vector along its width.
    axis: vec2f,
    style: vec2u,
    // Premultiplied. An alpha of 0 makes it additive.
    color: vec4f,
    detail: vec4f,
}

fn turned(local: vec2f, axis: vec2f) -> vec2f {
    return axis * local.x + vec2(-axis.y, axis.x) * local.y;
}
