// What every quad's shader shares. Colours are premultiplied sRGB values throughout.
// uses: draw/tables draw/output draw/lighting

// The colour is a factor for what is under it, and so is not scaled to the target.
override IS_FACTOR: bool = false;

@group(0) @binding(0) var<uniform> view: View;

// From (-1, -1) to (1, 1), for the four vertices of a strip.
fn corner_of(vertex: u32) -> vec2f {
    return vec2(f32(vertex & 1u), f32(vertex >> 1u)) * 2.0 - 1.0;
}

fn to_clip(center: vec2f, axis: vec2f, local: vec2f) -> vec4f {
    return vec4((center + turned(local, axis)) * view.scale + view.offset, 0.0, 1.0);
}

// What blocks light takes the lower half of the map.
fn to_scene_light(blocks: bool) -> vec4f {
    return view.to_light + vec4(0.0, 0.0, 0.0, select(0.0, 0.5, blocks));
}

fn under_scene_light(color: vec4f, pixel: vec2f, blocks: bool) -> vec4f {
    if !IS_SCENE_LIT {
        return color;
    }
    return vec4(color.rgb * scene_light_at(pixel, to_scene_light(blocks)), color.a);
}

fn for_target(color: vec4f) -> vec4f {
    return vec4(color.rgb * select(view.gain, 1.0, IS_FACTOR), color.a);
}
