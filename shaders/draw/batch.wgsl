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

@vertex
fn vertex(@builtin(vertex_index) index: u32, packed: PackedQuad) -> Textured {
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

@fragment
fn fragment(in: Textured) -> @location(0) vec4f {
    if !SHAPES && !MIPMAPS {
        return store_as_is(in.color * textureSampleLevel(image, image_sampler, min(max(in.at, in.corners.xy), in.corners.zw), 0.0));
    }
    if !SHAPES {
        return store_as_is(in.color * sheet_color(in.at, in.corners, in.how));
    }
    if !SPRITES || in.how.y < 0.0 {
        return store_as_is(in.color * coverage(in.at, in.corners));
    }
    return store_as_is(in.color * sheet_color(filtered_at(in.at, in.how), in.corners, in.how));
}
