// Shows part of the field, with its bloom, tone-mapped.
// uses: draw/tables draw/output

override BLOOM: bool = false;
override TONE_MAP: bool = false;

// The field stores 0 to 1023 for the 8-bit levels 0 to 1023.
const FIELD_RANGE: f32 = 1023.0 / 255.0;
// Levels below this are shown as they are.
const KNEE: f32 = 0.8;

@group(0) @binding(0) var<uniform> camera: CameraUniform;
@group(1) @binding(0) var field: texture_2d<f32>;
@group(1) @binding(1) var field_sampler: sampler;
@group(2) @binding(0) var bloomed: texture_2d<f32>;
@group(2) @binding(1) var bloomed_sampler: sampler;

struct Sample {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Sample {
    let far = vec2(index & 1u, index >> 1u) == vec2(1u);
    return Sample(
        vec4(select(camera.on_screen.xy, camera.on_screen.zw, far), 0.0, 1.0),
        select(camera.in_field.xy, camera.in_field.zw, far),
    );
}

// Light beyond white spills into the other channels, and each channel then eases up to 1.
fn tone_map(color: vec3f) -> vec3f {
    let spilled = color + 0.2 * max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);
    let excess = max(spilled - KNEE, vec3(0.0));
    return min(spilled, vec3(KNEE)) + (1.0 - KNEE) * excess / (excess + (1.0 - KNEE));
}

fn graded(uv: vec2f, grain: f32) -> vec3f {
    var color = textureSampleLevel(field, field_sampler, uv, 0.0).rgb * FIELD_RANGE;
    if BLOOM {
        // It fills the dark round bright things, and leaves their own colour alone.
        let room = saturate(1.0 - max(color.r, max(color.g, color.b)));
        color += textureSampleLevel(bloomed, bloomed_sampler, uv, 0.0).rgb * camera.bloom * room + grain;
    }
    if TONE_MAP {
        color = tone_map(color);
    }
    return color;
}

@fragment
fn fragment(in: Sample) -> @location(0) vec4f {
    return store_as_is(vec4(graded(in.uv, dither(in.clip.xy)) * camera.gain, 1.0));
}
