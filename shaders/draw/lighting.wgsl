// The light that has been solved for the target. Its names are long because a game's own shader shares them.

// Whether anything that a pipeline draws is lit.
override IS_SCENE_LIT: bool = false;

@group(0) @binding(1) var scene_light_map: texture_2d<f32>;
@group(0) @binding(2) var scene_light_sampler: sampler;
@group(0) @binding(3) var scene_light_directions: texture_2d<f32>;

// `to_map` turns a `pixel` of the target into a place in the light map, as `View.to_light` does.
fn scene_light_at(pixel: vec2f, to_map: vec4f) -> vec3f {
    return textureSampleLevel(scene_light_map, scene_light_sampler, pixel * to_map.xy + to_map.zw, 0.0).rgb * (1023.0 / 255.0);
}
