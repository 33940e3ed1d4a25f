// A batch in which some sprites have normal maps.
// uses: draw/batch

// How high above the scene its light seems to be, against the strength of its direction.
const LIGHT_HEIGHT: f32 = 0.6;

struct Bumped {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) color: vec4f,
    @location(2) @interpolate(flat, either) corners: vec4f,
    @location(3) @interpolate(flat, either) how: vec4f,
    // From its frame to its normal map's.
    @location(4) @interpolate(flat, either) to_normals: vec2f,
    // Where the right and the top of its picture point, or zeros if it has no normal map.
    @location(5) @interpolate(flat, either) axes: vec4f,
}

@vertex
fn bumped_vertex(@builtin(vertex_index) index: u32, packed: PackedQuad) -> Bumped {
    let quad = marked(place_any(packed, index), packed.style.x);
    let is_turned = (packed.style.x & QUAD_TURNED) != 0u;
    let right = select(packed.axis, vec2(-packed.axis.y, packed.axis.x), is_turned);
    let mirror = sign(select(packed.extent, packed.extent.yx, is_turned));
    let axes = select(vec4(0.0), vec4(right * mirror.x, vec2(right.y, -right.x) * mirror.y), (packed.style.x & QUAD_BUMPY) != 0u);
    return Bumped(quad.clip, quad.at, quad.color, quad.corners, quad.how, unsigned_halves(packed.style.y) - 32768.0, axes);
}

@fragment
fn bumped_fragment(in: Bumped) -> @location(0) vec4f {
    let color = own_color(Textured(in.clip, in.at, in.color, in.corners, in.how));
    let to_light = to_scene_light(in.how.x < -8.0);
    var light = select(vec3(1.0), scene_light_at(in.clip.xy, to_light), in.how.x < 0.0);
    if any(in.axes != vec4(0.0)) {
        let stored = sheet_color(filtered_at(in.at, in.how) + in.to_normals, in.corners + in.to_normals.xyxy, unmarked(in.how));
        let own = select(vec3(0.0, 0.0, 1.0), stored.rgb / stored.a * 2.0 - 1.0, stored.a > 0.0);
        let toward = textureSampleLevel(scene_light_directions, scene_light_sampler, in.clip.xy * to_light.xy + to_light.zw, 0.0).xy * 2.0 - 1.0;
        // A flat surface gets just what one with no normal map would.
        let facing = max(dot(in.axes.xy * own.x + in.axes.zw * own.y, toward) / LIGHT_HEIGHT + own.z, 0.0);
        light = mix(view.ambient.rgb, light, facing);
    }
    return store_as_is(vec4(color.rgb * light, color.a));
}
