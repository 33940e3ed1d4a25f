//! naga's messages, in words that say what to write.

/// A part of one of its messages, and what to say instead.
const PLAIN: [(&str, &str); 10] = [
    (
        "the type stored in",
        "the two sides differ in type; convert with `f32(..)`, `u32(..)` or `vec2(..)`",
    ),
    (
        "doesn't match the type [",
        "an argument has the wrong type; convert it with `f32(..)`, `u32(..)` or `vec2(..)`",
    ),
    (
        "can't work with",
        "the operands differ in type; convert one with `f32(..)`, `u32(..)` or `.xy`",
    ),
    ("destination for a store", "this cannot be changed; copy it into a `var` first"),
    (
        "is not a boolean",
        "a condition must be one `bool`; compare it, or use `any(..)` or `all(..)`",
    ),
    (
        "runtime-expression",
        "a constant cannot use what is known only as it runs; use `let` in a function",
    ),
    ("is out of [", "the index is past the end"),
    ("`return` expression", "what is returned must have the function's type, on every path"),
    ("invalid accessor", ""),
    ("see msg", ""),
];

/// One message from the `parts` of naga's.
pub fn in_plain_words<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let plain = |part: &'a str| PLAIN.iter().find(|it| part.contains(it.0)).map_or(part, |it| it.1);
    let is_useful =
        |it: &&str| !it.is_empty() && !it.contains("allowed type") && !it.ends_with(':');
    let mut parts: Vec<_> = parts.into_iter().map(plain).filter(is_useful).collect();
    parts.dedup_by(|later, earlier| earlier.contains(*later));
    let fields = "a `Particle` has position, velocity, age, tag, id, alive, data, color, newborn, hit and event";
    parts.extend(parts.first().is_some_and(|it| it.contains("field accessor")).then_some(fields));
    let words = [("{AbstractFloat}", "f32"), ("{AbstractInt}", "i32"), ("motefield_one() * ", "")];
    words.iter().fold(parts.join("; "), |text, (naga, ours)| text.replace(naga, ours))
}
