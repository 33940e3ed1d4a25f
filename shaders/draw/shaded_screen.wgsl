// The camera pass, through a game's own `shade`.
// uses: draw/camera draw/shaded

fn sample(uv: vec2f) -> vec4f {
    return vec4(graded(mix(camera.in_field.xy, camera.in_field.zw, saturate(uv)), 0.0), 1.0);
}

@fragment
fn shaded_fragment(in: Sample) -> @location(0) vec4f {
    let uv = (in.uv - camera.in_field.xy) / (camera.in_field.zw - camera.in_field.xy);
    let size = (camera.in_field.zw - camera.in_field.xy) * vec2f(textureDimensions(field));
    return store_as_is(vec4(shade(Fragment(uv, size, in.clip.xy, vec4(1.0), camera.params)).rgb * camera.gain, 1.0));
}
