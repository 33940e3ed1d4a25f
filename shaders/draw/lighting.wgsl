// The light that has been solved for the target.

// Whether anything that a pipeline draws is lit.
override LIT: bool = false;

@group(0) @binding(1) var light_map: texture_2d<f32>;
@group(0) @binding(2) var light_sampler: sampler;
@group(0) @binding(3) var light_directions: texture_2d<f32>;

// `to_map` turns a `pixel` of the target into a place in the light map, as `View.to_light` does.
fn light_at(pixel: vec2f, to_map: vec4f) -> vec3f {
    return textureSampleLevel(light_map, light_sampler, pixel * to_map.xy + to_map.zw, 0.0).rgb * (1023.0 / 255.0);
}
