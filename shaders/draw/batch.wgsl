// Sprites, glyphs, shapes and meshes in one draw call.
//
// A software adapter pays for code that a branch skips, so a batch leaves out what it has none of.
// uses: draw/mesh

override SHAPES: bool = true;
override SPRITES: bool = true;

// With only plain sprites, the place and the corners are ready for the sampler, which spares each pixel that work.
fn place_sprite(quad: Quad, corner: vec2f) -> Textured {
    var placed = place(quad, corner);
    if !SHAPES && !MIPMAPS {
        placed.at *= placed.how.zw;
        placed.corners = (placed.corners + vec4(0.5, 0.5, -0.5, -0.5)) * placed.how.zwzw;
    }
    return placed;
}

fn place_any(packed: PackedQuad, index: u32) -> Textured {
    let quad = unpacked_quad(packed);
    let kind = packed.style.x & QUAD_KIND;
    if !SHAPES || (SPRITES && kind == QUAD_SPRITE) {
        return place_sprite(quad, corner_of(index));
    }
    if kind == QUAD_SHAPE {
        return place_shape(quad, corner_of(index));
    }
    if kind == QUAD_FACET {
        return place_facet(quad, index);
    }
    return place_triangle(packed, index);
}

// What is lit has 8 taken from its level of detail, or 16 if it blocks light, which spares every other quad a further varying.
fn marked(placed: Textured, style: u32) -> Textured {
    var quad = placed;
    if IS_SCENE_LIT && (style & QUAD_LIT) != 0u {
        quad.how.x -= select(8.0, 16.0, (style & QUAD_BLOCKS) != 0u);
    }
    return quad;
}

fn unmarked(how: vec4f) -> vec4f {
    return vec4(select(how.x, how.x - 8.0 * floor(how.x / 8.0), IS_SCENE_LIT), how.yzw);
}

fn own_color(in: Textured) -> vec4f {
    if !SHAPES && !MIPMAPS {
        return in.color * textureSampleLevel(image, image_sampler, min(max(in.at, in.corners.xy), in.corners.zw), 0.0);
    }
    if !SHAPES {
        return in.color * sheet_color(in.at, in.corners, unmarked(in.how));
    }
    if !SPRITES || in.how.y < 0.0 {
        return in.color * coverage(in.at, in.corners);
    }
    return in.color * sheet_color(filtered_at(in.at, in.how), in.corners, unmarked(in.how));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, packed: PackedQuad) -> Textured {
    return marked(place_any(packed, index), packed.style.x);
}

@fragment
fn fragment(in: Textured) -> @location(0) vec4f {
    let color = own_color(in);
    return store_as_is(select(color, under_scene_light(color, in.clip.xy, in.how.x < -8.0), in.how.x < 0.0));
}
