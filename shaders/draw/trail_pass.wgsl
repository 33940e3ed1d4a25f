// Adds a trail to a splat's picture, and the picture to the trail. It leaves the strokes clear for the next frame.
// uses: draw/trail

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<uniform> trail: TrailUniform;
@group(0) @binding(2) var<storage, read> last_embers: array<Ember>;
@group(0) @binding(3) var<storage, read_write> embers: array<Ember>;
@group(0) @binding(4) var<storage, read_write> strokes: array<u32>;
@group(0) @binding(5) var<storage, read_write> picture: array<u32>;

@compute @workgroup_size(LANES)
fn kindle(@builtin(global_invocation_id) thread: vec3u) {
    if thread.x >= grid.pixels.x {
        return;
    }
    let pixel = thread.y * grid.stride + thread.x;
    let source = last_pixel(trail, thread.xy);
    var kept = Ember();
    if source != NO_PIXEL {
        kept = last_embers[source];
    }
    let word = strokes[pixel];
    if word != 0u {
        strokes[pixel] = 0u;
    }
    let lit = kindled(trail, kept, word, picture[pixel]);
    embers[pixel] = lit.ember;
    picture[pixel] = add_levels(lit.levels, trail.base);
}
