//! Parses a behaviour's text, together with what it is given.

use std::sync::LazyLock;

use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{Function, Handle, Module, Span, Type, front};

use super::Mistake;
use super::advice::in_plain_words;
use super::text::{declared_names, guarded, line_of, without_comments};
use crate::limits;

macro_rules! shaders {
    ($($name:literal)+) => { concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),+) };
}

/// Each is added unless the game has something of that name. The lowering replaces the variables and the
/// functions with the library's.
const GIVEN: [&str; 10] = [
    "@group(0) @binding(0) var<uniform> DT: f32;",
    "@group(0) @binding(1) var<uniform> TIME: f32;",
    "@group(0) @binding(2) var<uniform> TARGET: vec2f;",
    "@group(0) @binding(3) var<uniform> params: array<vec4f, 16>;",
    "fn random(n: u32) -> f32 { return 0.0; }",
    "fn noise(n: u32) -> f32 { return 0.0; }",
    "fn field(n: u32, position: vec2f) -> vec2f { return position; }",
    "fn density(n: u32, position: vec2f) -> f32 { return 0.0; }",
    "fn mean_velocity(n: u32, position: vec2f) -> vec2f { return position; }",
    "fn motefield_one() -> f32 { return 1.0; }",
];

pub struct Parsed {
    pub module: Module,
    /// What was parsed of the game's own text, line for line.
    text: String,
}

/// The built-in functions, and the frame that a behaviour is called from.
pub fn library() -> &'static Module {
    static LIBRARY: LazyLock<Module> = LazyLock::new(|| {
        let text = shaders!(
            "sim/fixed" "sim/hash" "sim/shares" "sim/tables" "sim/particle" "sim/health" "sim/behaving" "crowd/board"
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
            let cause = in_plain_words([error.message()].into_iter().chain(words));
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
            let cause = in_plain_words([&*causes.last().unwrap_or(first).to_string()]);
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
