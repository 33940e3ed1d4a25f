// The camera pass, through a game's own `shade`.

fn sample(uv: vec2f) -> vec4f {
    return vec4(graded(mix(shot.in_field.xy, shot.in_field.zw, saturate(uv)), 0.0), 1.0);
}

@fragment
fn shaded_fragment(in: Sample) -> @location(0) vec4f {
    let uv = (in.uv - shot.in_field.xy) / (shot.in_field.zw - shot.in_field.xy);
    let size = (shot.in_field.zw - shot.in_field.xy) * vec2f(textureDimensions(field));
    return store_as_is(vec4(shade(Fragment(uv, size, in.clip.xy, vec4(1.0), shot.params)).rgb, 1.0));
}
