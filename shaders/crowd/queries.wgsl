// What each particle answers to the game's questions, after the step.
// uses: crowd/roster

const TOO_FAR: u32 = 0xffffffffu;

// Whether it is worth measuring, when a particle at the distance `best` has been found.
fn may_be_nearer(query: QueryRow, state: State, best: u32) -> bool {
    let offset = (state.position - query.origin) >> vec2(2u);
    let is_near = u32(longest_side(offset)) <= min(best, u32(query.radius));
    let is_on_the_line = abs(project(offset, perpendicular(query.axis))) <= query.radius;
    return is_moving(state) & select(is_on_the_line, is_near, query.kind == NEAREST);
}

// From the point, or along the ray.
fn distance_for(query: QueryRow, state: State) -> u32 {
    let offset = (state.position - query.origin) >> vec2(2u);
    if query.kind == NEAREST {
        let distance = max(polar(offset).length, longest_side(offset));
        return select(TOO_FAR, u32(distance), distance <= query.radius);
    }
    let ends = chord(offset, query.axis, query.radius);
    return select(TOO_FAR, u32(max(ends.x, 0)), (ends.x <= min(ends.y, query.length)) & (ends.y >= 0));
}

// The number of its cell in a map, or the number of cells if it is in none.
fn cell_in_map(query: QueryRow, state: State) -> u32 {
    let offset = (state.position >> vec2(4u)) - (query.origin >> vec2(4u));
    let side = vec2u(query.axis);
    let is_inside = is_moving(state) & all(offset >= vec2(0)) & all(offset < vec2i(side * query.size));
    let held = select(vec2(0u), bitcast<vec2u>(offset), is_inside);
    return select(query.size.x * query.size.y, quotient(held.y, side.y) * query.size.x + quotient(held.x, side.x), is_inside);
}
