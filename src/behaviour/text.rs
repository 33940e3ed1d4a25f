//! What has to be done to a behaviour's text before naga sees it.

use std::ops::Range;

use super::Mistake;

/// naga would work these out for constant arguments, with the system's maths library.
const INEXACT: [&str; 18] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "exp", "exp2", "log", "log2", "pow",
];
/// In one statement. naga recurses on each.
const MOST_OPERATORS: usize = 200;

pub fn line_of(text: &str, at: usize) -> usize {
    text.bytes().take(at).filter(|&it| it == b'\n').count() + 1
}

/// With the same lines.
pub fn without_comments(wgsl: &str) -> String {
    let (mut code, mut rest, mut depth) = (String::new(), wgsl, 0);
    while let Some(next) = rest.chars().next() {
        let mut taken = next.len_utf8();
        match rest.as_bytes() {
            [b'/', b'*', ..] => (depth, taken) = (depth + 1, 2),
            [b'*', b'/', ..] if depth > 0 => {
                (depth, taken) = (depth - 1, 2);
                code.push(' ');
            }
            [b'/', b'/', ..] if depth == 0 => taken = rest.find(['\n', '\r']).unwrap_or(rest.len()),
            _ if depth == 0 || next == '\n' => code.push(next),
            _ => {}
        }
        rest = &rest[taken..];
    }
    code
}

/// Each name, keyword and number, with its place.
fn words(code: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let all = code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    all.map(move |word| {
        let start = word.as_ptr().addr() - code.as_ptr().addr();
        (start..start + word.len(), word)
    })
}

/// Those outside any function.
pub fn declared_names(code: &str) -> Vec<&str> {
    let (mut names, mut depth, mut end, mut is_due) = (Vec::new(), 0, 0, false);
    for (place, word) in words(code) {
        let gap = &code[std::mem::replace(&mut end, place.end)..place.start];
        depth += gap.matches('{').count() as isize - gap.matches('}').count() as isize;
        if is_due && !["private", "uniform"].contains(&word) {
            names.push(word);
            is_due = false;
        }
        is_due |=
            depth == 0 && ["fn", "const", "var", "struct", "alias", "override"].contains(&word);
    }
    names
}

/// `code`, with a factor in each inexact call that keeps naga from working it out.
pub fn guarded(code: &str, declared: &[&str]) -> Result<String, Mistake> {
    let (mut text, mut untyped) = (String::new(), Vec::new());
    for statement in code.split_inclusive([';', '{', '}']) {
        let mistake = |text: &str, rest: &str, cause| {
            Err(Mistake {
                line: Some(line_of(text, text.len()) + rest.matches('\n').count()),
                cause,
            })
        };
        let operators = statement.split(',').map(|it| {
            it.matches(['+', '-', '*', '/', '%', '&', '|', '^', '<', '>', '[', '.', '!', '~'])
                .count()
        });
        if operators.map(|it| it.saturating_sub(2)).sum::<usize>() > MOST_OPERATORS {
            return mistake(
                &text,
                statement,
                "this statement is too long; split it with `let`".to_owned(),
            );
        }
        let is_constant = words(statement).take(2).any(|it| ["const", "private"].contains(&it.1));
        let mut copied = 0;
        for (place, name) in
            words(statement).filter(|it| INEXACT.contains(&it.1) && !declared.contains(&it.1))
        {
            let Some(arguments) = statement[place.end..].trim_start().strip_prefix('(') else {
                continue;
            };
            let inside = statement.len() - arguments.len();
            if !is_constant {
                text.extend([&statement[copied..inside], "motefield_one() * "]);
                copied = inside;
            } else if !is_untyped(bracketed(arguments), &untyped) {
                let cause = format!(
                    "machines would not agree on `{name}` of an `f32` constant; leave the type off that, or use `let` in a function"
                );
                return mistake(&text, &statement[..place.start], cause);
            }
        }
        text += &statement[copied..];
        if let Some((head, value)) = statement.split_once('=').filter(|_| is_constant) {
            let name = words(head).nth(1).map_or("", |it| it.1);
            untyped.retain(|it| *it != name);
            untyped.extend((!head.contains(':') && is_untyped(value, &untyped)).then_some(name));
        }
    }
    Ok(text)
}

/// Whether `code` has only untyped numbers, and the `untyped` constants. naga works those out to 53 bits, of
/// which the 24 that are kept are sure.
fn is_untyped(code: &str, untyped: &[&str]) -> bool {
    let is_number = |it: &str| it.starts_with(|it: char| it.is_ascii_digit()) && !it.ends_with('f');
    let is_function = |it: &str| {
        INEXACT.contains(&it) || ["sqrt", "radians", "vec2", "vec3", "vec4"].contains(&it)
    };
    words(code).all(|(_, it)| is_number(it) || is_function(it) || untyped.contains(&it))
}

/// What is inside the bracket that has just been opened.
fn bracketed(rest: &str) -> &str {
    let mut depth = 1;
    let end = rest.find(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0
    });
    &rest[..end.unwrap_or(rest.len())]
}
