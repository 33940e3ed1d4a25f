// The shape of a ribbon: one four-sided piece between each two knots of its path.

struct Knot {
    // Premultiplied.
    color: vec4f,
    position: vec2f,
    // From 0 at the head to 1 at the tail.
    along: f32,
    width: f32,
}

// The part of a sheet that is stretched along a ribbon.
struct Cloth {
    corners: vec4f,
    @size(16) is_rotated: f32,
}

struct RibbonPiece {
    // Each is a knot's position, and the way from there to the edge for a half-width of 1.
    start: vec4f,
    end: vec4f,
    start_color: vec4f,
    end_color: vec4f,
    // How far along the ribbon its start and its end are, and their half-widths.
    form: vec4f,
    cloth: Cloth,
}

// A join is at most twice as wide as its ribbon. At a sharper turn the pieces end square.
const SHARPEST_MITRE: f32 = 0.5;

fn way_between(start: vec2f, end: vec2f) -> vec2f {
    return (end - start) / max(length(end - start), 1e-6);
}

// The edge that a piece shares with its neighbour, from the ways that they go. With no neighbour, that way is 0.
fn mitre(own: vec2f, neighbour: vec2f) -> vec2f {
    let halfway = way_between(-own, neighbour);
    let cosine = halfway.x * own.x + halfway.y * own.y;
    let way = select(own, halfway / max(cosine, SHARPEST_MITRE), cosine >= SHARPEST_MITRE);
    return vec2(-way.y, way.x);
}

// How much of a piece is left of it once its ribbon's tail has been cut off.
fn share_within(start: f32, end: f32) -> f32 {
    return saturate((1.0 - start) / max(end - start, 1e-6));
}

// `before` and `after` are the knots beyond its own, or else the same as those.
fn piece_between(before: vec2f, start: Knot, end: Knot, after: vec2f, cloth: Cloth) -> RibbonPiece {
    let way = way_between(start.position, end.position);
    let first = mitre(way, way_between(before, start.position));
    let last = mitre(way, way_between(end.position, after));
    return RibbonPiece(
        vec4(start.position.x, start.position.y, first.x, first.y),
        vec4(end.position.x, end.position.y, last.x, last.y),
        start.color,
        end.color,
        vec4(start.along, end.along, start.width / 2.0, end.width / 2.0),
        cloth,
    );
}
