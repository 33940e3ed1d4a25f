// A particle's `Style`, from its extra slots in the GPU's arena.
// uses: sim/arena draw/shown

fn load_style(palette: Palette, job: Job, offset: u32, state: State) -> Style {
    var own = State();
    var slot = State();
    if palette.extra_slots != 0u {
        own = load(job.first_slot + offset + job.stride);
    }
    if palette.extra_slots >= 2u {
        slot = load(job.first_slot + offset + 2u * job.stride);
    }
    return style_of(palette, state, own, slot);
}
