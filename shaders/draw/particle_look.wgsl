// The quad that one particle makes of its emitter's look.
// uses: draw/shown draw/tables

// A sprite's place in its sheet.
struct Picture {
    // The top left and bottom right corners of the stored pixels.
    corners: vec4f,
    center: vec2f,
    // Half its upright size.
    extent: vec2f,
    is_rotated: u32,
    // The width of the untrimmed picture.
    width: f32,
    // How it is sampled, as for a `Quad`.
    style: u32,
}

// A look at one step of a life.
struct Swatch {
    // With straight alpha.
    color: vec4f,
    // The size, and the rotation in turns.
    @size(16) form: vec2f,
    picture: Picture,
}

struct QuadsUniform {
    job_count: u32,
    @size(12) rewind: i32,
}

struct Variation {
    color: vec4f,
    form: vec2f,
}

fn random_float(emitter: EmitterRow, who: u32, purpose: u32) -> f32 {
    return f32(random_signed(emitter.seed, who, purpose)) / f32(ONE);
}

// How a particle differs from the ramps at one `end` of its life.
fn variation(emitter: EmitterRow, palette: Palette, first: u32, end: u32, who: u32) -> Variation {
    let usual = swatches[first + end * (LIFE_STEPS - 1u)];
    let most = swatches[palette.first - 2u + end];
    let purpose = FOR_VARIETY + 6u * end;
    let lighter = most.color * vec4(
        random_float(emitter, who, purpose),
        random_float(emitter, who, purpose + 1u),
        random_float(emitter, who, purpose + 2u),
        random_float(emitter, who, purpose + 3u),
    );
    let form = most.form * vec2(random_float(emitter, who, purpose + 4u), random_float(emitter, who, purpose + 5u));
    return Variation(
        min(max(lighter, -usual.color), max(1.0 - usual.color, vec4(0.0))),
        vec2(max(form.x, -usual.form.x), form.y),
    );
}

fn axis_of(emitter: EmitterRow, palette: Palette, travel: vec2f, rotation: f32, who: u32) -> vec2f {
    var facing = vec2(1.0, 0.0);
    if palette.facing == TRAVEL && any(travel != vec2(0.0)) {
        facing = normalize(travel);
    }
    var turns = rotation;
    if palette.facing == SPIN {
        // The head start leaves them pointing every way from the first tick.
        turns += random_float(emitter, who, FOR_SPIN) * (palette.spin + 100.0);
    }
    if turns == 0.0 {
        return facing;
    }
    return turned(vec2f(heading(u32(fract(turns) * 65536.0) << 16u)) / f32(ONE), facing);
}

fn showing(quad: Quad, picture: Picture) -> Quad {
    let is_rotated = picture.is_rotated != 0u;
    let extent = picture.extent * quad.extent;
    return Quad(
        quad.center + turned(picture.center * quad.extent, quad.axis),
        select(extent, extent.yx, is_rotated),
        select(quad.axis, vec2(quad.axis.y, -quad.axis.x), is_rotated),
        vec2(picture.style, 0u),
        quad.color,
        picture.corners,
    );
}

// A swatch that has one of the look's pictures: the first step that shows it, or that of its tag.
fn shade_of_frame(palette: Palette, frame: u32) -> u32 {
    if palette.frames == 0u {
        return palette.first + min(frame, palette.tags - 1u) * LIFE_STEPS;
    }
    return palette.first + quotient(min(frame, palette.frames - 1u) * LIFE_STEPS + palette.frames - 1u, palette.frames);
}

// The nearest of the ways, which go round clockwise from the right.
fn way_of(palette: Palette, travel: vec2f) -> u32 {
    var best = vec2(0.0, 0.0);
    for (var way = 0u; way < palette.ways; way++) {
        let toward = vec2f(heading(quotient(way << 16u, palette.ways) << 16u));
        let lead = toward.x * travel.x + toward.y * travel.y;
        best = select(best, vec2(f32(way), lead), lead > best.y);
    }
    return u32(best.x);
}

fn quad_for(emitter: EmitterRow, palette: Palette, state: State, id: u32, style: Style, rewind: i32, pixel: f32) -> Quad {
    let who = identity_of(emitter, id, state);
    let by_age = saturate(f32(shown_age(state)) / f32(max(life(emitter, who), 1)));
    let by_time = select(by_age, f32(phase_of(palette, id) >> 16u) / 65536.0, palette.cycles != 0u);
    let lived = select(style.driven, by_time, palette.driver == BY_AGE);
    let first = first_shade(palette, state);
    let steps = lived * f32(LIFE_STEPS - 1u);
    let passed = min(u32(steps), LIFE_STEPS - 2u);
    let t = steps - f32(passed);
    var color = mix(swatches[first + passed].color, swatches[first + passed + 1u].color, t);
    var form = mix(swatches[first + passed].form, swatches[first + passed + 1u].form, t);
    if palette.varies != 0u {
        let birth = variation(emitter, palette, first, 0u, who);
        let death = variation(emitter, palette, first, 1u, who);
        color = max(color + mix(birth.color, death.color, lived), vec4(0.0));
        form += mix(birth.form, death.form, lived);
    }
    color *= style.tint;
    form = vec2(form.x * style.size, form.y + style.turns);
    var pictured = first + min(u32(lived * f32(LIFE_STEPS)), LIFE_STEPS - 1u);
    let travel = vec2f(state.velocity + unpack_bend(state.bend)) / f32(ONE);
    if palette.ways > 1u {
        let each = max(quotient(palette.frames, palette.ways), 1u);
        pictured = shade_of_frame(palette, way_of(palette, travel) * each + min(u32(lived * f32(each)), each - 1u));
    }
    if style.frame != 0u {
        pictured = shade_of_frame(palette, style.frame - 1u);
    }
    let picture = swatches[pictured].picture;

    let size = max(form.x * (1.0 + palette.size_spread * random_float(emitter, who, FOR_SIZE)), 0.0);
    // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
    let shown = max(size, pixel);
    let opacity = saturate(color.a) * (size * size / (shown * shown));
    let is_mirrored = palette.facing == MIRROR && travel.x < 0.0;
    let placed = Quad(
        vec2f(wrapping_offset(shown_position(emitter, state, rewind), palette.shift)) / f32(ONE),
        vec2(select(shown, -shown, is_mirrored) + length(travel) * palette.stretch, shown) / picture.width,
        axis_of(emitter, palette, travel, form.y, who),
        vec2(0u),
        vec4(color.rgb, palette.covers) * opacity,
        vec4(0.0),
    );
    return showing(placed, picture);
}
