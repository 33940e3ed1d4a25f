// The order of particles that are drawn from the top of the view down.
// uses: draw/shown

// The height of the view is cut into this many bands. Within one, particles keep the order of their slots.
const BANDS: u32 = 16384u;

struct OrderUniform {
    // The top of the first band, and the bands in a pixel.
    top: f32,
    density: f32,
    rewind: i32,
    // The width of one of the field's pixels.
    pixel: f32,
    // The slots of all the emitters that are sorted together.
    @size(16) slots: u32,
}

fn band_of(order: OrderUniform, emitter: EmitterRow, palette: Palette, state: State) -> u32 {
    let y = f32(wrapping_offset(shown_position(emitter, state, order.rewind), palette.shift).y) / f32(ONE);
    return u32(clamp((y - order.top) * order.density, 0.0, f32(BANDS - 1u)));
}
