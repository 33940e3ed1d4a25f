// The pieces of the ribbon behind one particle.
//
// The first `LIFE_STEPS` swatches are the ribbon's colour and width from head to tail, and the palette's follow.
// `alongs` has how far along the ribbon each point of the ring is, from the head back.
// uses: draw/track draw/ribbon_piece draw/particle_look draw/splat_cells

struct RibbonUniform {
    track: TrackUniform,
    palette: Palette,
    cloth: Cloth,
    rewind: i32,
    // The most that one ribbon has.
    @size(12) pieces: u32,
}

// What the pieces of one ribbon share.
struct RibbonHead {
    // With straight alpha.
    color: vec4f,
    position: vec2i,
    size: f32,
    id: u32,
    @size(16) joins: u32,
}

fn ribbon_head(ribbon: RibbonUniform, emitter: EmitterRow, mark: Mark, state: State, id: u32, style: Style) -> RibbonHead {
    let color = swatches[styled_shade(emitter, ribbon.palette, state, id, style)].color * style.tint;
    let joins = mark.joins & ((1u << (ribbon.pieces & 31u)) - 1u);
    return RibbonHead(color, shown_position(emitter, state, ribbon.rewind), max(style.size, 0.0), id, joins);
}

fn ribbon_point(ribbon: RibbonUniform, head: RibbonHead, back: u32) -> vec2f {
    let noted = wrapping_difference(track_points[ring_place(head.id, ribbon.track.head, back)], ribbon.track.marking.origin);
    return vec2f(wrapping_offset(select(noted, head.position, back == 0u), ribbon.palette.shift)) / f32(ONE);
}

fn ribbon_knot(ribbon: RibbonUniform, head: RibbonHead, position: vec2f, along: f32) -> Knot {
    let steps = along * f32(LIFE_STEPS - 1u);
    let passed = min(u32(steps), LIFE_STEPS - 2u);
    let color = head.color * mix(swatches[passed].color, swatches[passed + 1u].color, steps - f32(passed));
    let width = head.size * mix(swatches[passed].form.x, swatches[passed + 1u].form.x, steps - f32(passed));
    return Knot(vec4(color.r, color.g, color.b, ribbon.palette.covers) * saturate(color.a), position, along, width);
}

fn has_piece(head: RibbonHead, index: u32) -> bool {
    return ((head.joins >> (index & 31u)) & 1u) != 0u;
}

// Counted from the head.
fn ribbon_piece(ribbon: RibbonUniform, head: RibbonHead, index: u32) -> RibbonPiece {
    let start = ribbon_point(ribbon, head, index);
    let end = mix(start, ribbon_point(ribbon, head, index + 1u), share_within(alongs[index], alongs[index + 1u]));
    var before = start;
    if index > 0u && has_piece(head, max(index, 1u) - 1u) {
        before = ribbon_point(ribbon, head, index - 1u);
    }
    var after = end;
    if has_piece(head, index + 1u) {
        after = ribbon_point(ribbon, head, index + 2u);
    }
    let first = ribbon_knot(ribbon, head, start, alongs[index]);
    return piece_between(before, first, ribbon_knot(ribbon, head, end, min(alongs[index + 1u], 1.0)), after, ribbon.cloth);
}
