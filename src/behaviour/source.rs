//! Parses a behaviour's text, together with what it is given.

use std::ops::Range;
use std::sync::LazyLock;

use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{Function, Handle, Module, Span, Type, front};

use super::Mistake;
use crate::limits;

macro_rules! shaders {
    ($($name:literal)+) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+) };
}

/// Each is added unless the game has something of that name. The lowering replaces the variables and the
/// functions with the library's.
const GIVEN: [&str; 8] = [
    "@group(0) @binding(0) var<uniform> DT: f32;",
    "@group(0) @binding(1) var<uniform> TIME: f32;",
    "@group(0) @binding(2) var<uniform> TARGET: vec2f;",
    "@group(0) @binding(3) var<uniform> params: array<vec4f, 16>;",
    "fn random(n: u32) -> f32 { return 0.0; }",
    "fn noise(n: u32) -> f32 { return 0.0; }",
    "fn field(n: u32, position: vec2f) -> vec2f { return position; }",
    "fn motefield_one() -> f32 { return 1.0; }",
];
/// naga would work these out for constant arguments, with the system's maths library.
const INEXACT: [&str; 18] = [
    "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh",
    "atanh", "exp", "exp2", "log", "log2", "pow",
];
/// In one statement. naga recurses on each.
const MOST_OPERATORS: usize = 200;

pub struct Parsed {
    pub module: Module,
    /// What was parsed of the game's own text, line for line.
    text: String,
}

/// The built-in functions, and the frame that a behaviour is called from.
pub fn library() -> &'static Module {
    static LIBRARY: LazyLock<Module> = LazyLock::new(|| {
        let text = shaders!(
            "sim/fixed" "sim/hash" "sim/tables" "sim/particle" "sim/behaving"
            "behaviour/types" "behaviour/given" "behaviour/math" "behaviour/frame"
        );
        front::wgsl::parse_str(text).unwrap_or_else(|it| panic!("{}", it.emit_to_string(text)))
    });
    &LIBRARY
}

pub fn function<'a>(module: &'a Module, name: &str) -> Option<(Handle<Function>, &'a Function)> {
    module.functions.iter().find(|(_, it)| it.name.as_deref() == Some(name))
}

impl Parsed {
    pub fn new(wgsl: &str) -> Result<Self, Mistake> {
        if wgsl.len() > limits::BEHAVIOUR_BYTES {
            let cause = format!("it is longer than the limit of {} bytes", limits::BEHAVIOUR_BYTES);
            return Err(Mistake { line: None, cause });
        }
        let code = without_comments(wgsl);
        let declared = declared_names(&code);
        let mut parsed = Self { module: Module::default(), text: guarded(&code, &declared)? };
        let types = shaders!("behaviour/types").split_inclusive('}');
        let is_free = |item: &&str| !declared_names(item).iter().any(|it| declared.contains(it));
        let whole: String =
            [&*parsed.text, "\n"].into_iter().chain(types.chain(GIVEN).filter(is_free)).collect();

        parsed.module = front::wgsl::parse_str(&whole).map_err(|error| {
            let mut places = error.labels().map(|it| it.0);
            let words = error.labels().map(|it| it.1).take(1).chain(error.notes());
            let cause = joined([error.message()].into_iter().chain(words).map(str::to_owned));
            match places.find(|&it| it.is_defined() && !parsed.is_given(it)) {
                None if error.labels().len() > 0 => Mistake {
                    line: Some(code.trim_end().lines().count()),
                    cause: "the text ends too soon; is a `}` or a `;` missing?".to_owned(),
                },
                place => parsed.mistake(place.unwrap_or_default(), cause),
            }
        })?;
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
        if let Err(error) = validator.validate(&parsed.module) {
            let first: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(first), |it| it.source()).skip(1);
            let place = error.spans().map(|it| it.0).filter(|&it| !parsed.is_given(it)).last();
            let cause = causes.last().unwrap_or(first).to_string();
            return Err(parsed.mistake(place.unwrap_or_default(), cause));
        }
        parsed.check_signature(
            "update",
            &["Particle"],
            "fn update(before: Particle) -> Particle",
        )?;
        parsed.check_signature(
            "look",
            &["Particle", "Look"],
            "fn look(p: Particle, before: Look) -> Look",
        )?;
        Ok(parsed)
    }

    pub fn has(&self, name: &str) -> bool {
        function(&self.module, name).is_some()
    }

    pub fn is_given(&self, span: Span) -> bool {
        span.to_range().is_some_and(|it| it.start > self.text.len())
    }

    pub fn mistake(&self, span: Span, cause: String) -> Mistake {
        let place = span.to_range().filter(|_| !self.is_given(span));
        Mistake { line: place.map(|it| line_of(&self.text, it.start)), cause }
    }

    /// Its result has the type of its last argument.
    fn check_signature(&self, name: &str, types: &[&str], right: &str) -> Result<(), Mistake> {
        let Some((handle, it)) = function(&self.module, name) else { return Ok(()) };
        let name_of = |ty: Handle<Type>| {
            let is_given = self.is_given(self.module.types.get_span(ty));
            self.module.types[ty].name.as_deref().filter(|_| is_given).unwrap_or_default()
        };
        let found = it.arguments.iter().map(|it| it.ty).chain(it.result.iter().map(|it| it.ty));
        if found.map(name_of).eq(types.iter().chain(types.last()).copied()) {
            return Ok(());
        }
        let cause = format!("write `{right}`, with the types that are given");
        Err(self.mistake(self.module.functions.get_span(handle), cause))
    }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    let mut parts: Vec<_> = parts.filter(|it| !it.is_empty()).collect();
    parts.dedup_by(|later, earlier| earlier.contains(&**later));
    parts.join("; ").replace("motefield_one() * ", "")
}

fn line_of(text: &str, at: usize) -> usize {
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
            [b'/', b'/', ..] if depth == 0 => taken = rest.find('\n').unwrap_or(rest.len()),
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
fn declared_names(code: &str) -> Vec<&str> {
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
fn guarded(code: &str, declared: &[&str]) -> Result<String, Mistake> {
    let mut text = String::new();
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
            } else if arguments
                .split(')')
                .next()
                .is_some_and(|it| it.contains(|it: char| it.is_alphabetic() && it != 'e'))
            {
                // Of plain numbers it is found to 53 bits, of which the 24 that are kept are sure.
                let cause = format!(
                    "machines would not agree on `{name}` in a constant; write the number itself, or use `let` in a function"
                );
                return mistake(&text, &statement[..place.start], cause);
            }
        }
        text += &statement[copied..];
    }
    Ok(text)
}
