//! Every shader translates, and those that decide state keep to what all drivers agree on.

use std::collections::BTreeSet;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{
    BinaryOperator, Expression, Function, Handle, Literal, MathFunction, ScalarKind, Statement,
    TypeInner,
};

use super::*;

const SIMULATION: [Module; 5] =
    [Module::STEP, Module::GATHER, Module::DIGEST, Module::COUNT_PASS, Module::ARITHMETIC];
const DRAWING: [Module; 11] = [
    Module::SPLAT,
    Module::SETTLE,
    Module::RESOLVE,
    Module::SPRITE,
    Module::SHAPE,
    Module::GRADIENT,
    Module::PARTICLE_QUADS,
    Module::CAMERA,
    Module::BLOOM,
    Module::SHADED_SPRITE,
    Module::SHADED_SCREEN,
];

const OWN: &str = "fn shade(in: Fragment) -> vec4f { return sample(in.uv) * in.params; }";

fn parse(source: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    (module, info.unwrap())
}

/// Gives `translate` each entry point of each shader. It returns the text.
fn translate_all(translate: impl Fn(&naga::Module, &ModuleInfo) -> String) {
    let shaders = || SIMULATION.into_iter().chain(DRAWING);
    let used: BTreeSet<_> = shaders().flat_map(Module::files).collect();
    assert_eq!(used, FILES.iter().map(|(name, _)| *name).collect());
    for shader in shaders() {
        let (module, info) =
            parse(&shader.after(if shader.files().any(|it| it == "draw/shaded") {
                OWN
            } else {
                ""
            }));
        for entry in &module.entry_points {
            let which = Some((entry.stage, entry.name.as_str()));
            let (module, info) =
                process_overrides(&module, &info, which, &Default::default()).unwrap();
            assert!(translate(&module, &info).contains(&entry.name), "{shader:?}");
        }
    }
}

#[test]
fn every_shader_translates_to_hlsl() {
    // The model that FXC compiles.
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    translate_all(|module, info| {
        let (mut text, pipeline) = (String::new(), Default::default());
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None);
        assert!(written.unwrap().entry_point_names.iter().all(Result::is_ok));
        text
    });
}

#[test]
fn every_shader_translates_to_msl() {
    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    translate_all(|module, info| {
        let (text, written) =
            msl::write_string(module, info, &options, &Default::default()).unwrap();
        assert!(written.entry_point_names.iter().all(Result::is_ok));
        text
    });
}

struct Walk<'a> {
    module: &'a naga::Module,
    function: &'a Function,
    info: &'a FunctionInfo,
}

impl Walk<'_> {
    fn type_of(&self, value: Handle<Expression>) -> &TypeInner {
        self.info[value].ty.inner_with(&self.module.types)
    }

    /// Whether a shift count is a constant below 32, or masked by one.
    fn is_small(&self, count: Handle<Expression>) -> bool {
        match &self.function.expressions[count] {
            Expression::Literal(Literal::U32(bits)) => *bits < 32,
            // The compiler refuses one that is too large.
            Expression::Constant(_) => true,
            Expression::Splat { value, .. } => self.is_small(*value),
            Expression::Compose { components, .. } => {
                components.iter().all(|it| self.is_small(*it))
            }
            Expression::Binary { op: BinaryOperator::And, right, .. } => {
                !matches!(self.function.expressions[*right], Expression::Constant(_))
                    && self.is_small(*right)
            }
            _ => false,
        }
    }

    fn expression(&self, value: Handle<Expression>) -> Option<&'static str> {
        use BinaryOperator::{Divide, Modulo, ShiftLeft, ShiftRight};
        let scalar = self.type_of(value).scalar();
        let is_float = scalar.is_some_and(|it| it.kind == ScalarKind::Float);
        let may_estimate = matches!(self.function.name.as_deref(), Some("root" | "quotient"));
        Some(match self.function.expressions[value] {
            _ if is_float && !may_estimate => "a float",
            _ if scalar.is_some_and(|it| it.width == 8) => "64 bits",
            Expression::Binary { op: Divide | Modulo, .. } if !is_float => "division",
            Expression::Binary { op: ShiftLeft | ShiftRight, right, .. }
                if !self.is_small(right) =>
            {
                "an unmasked shift"
            }
            Expression::Math { fun: MathFunction::Dot, .. } => "dot",
            Expression::AtomicResult { .. } if self.info[value].ref_count > 0 => {
                "an atomic's result"
            }
            Expression::SubgroupOperationResult { .. } | Expression::SubgroupBallotResult => {
                "a subgroup"
            }
            Expression::LocalVariable(local) => {
                let ty = &self.module.types[self.function.local_variables[local].ty].inner;
                matches!(ty, TypeInner::Array { .. }).then_some("a local array")?
            }
            _ => return None,
        })
    }

    fn block(&self, block: &naga::Block) -> Option<&'static str> {
        block.iter().find_map(|statement| match statement {
            Statement::Block(inner) => self.block(inner),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                self.block(first).or_else(|| self.block(second))
            }
            Statement::Switch { .. } => Some("switch"),
            Statement::Store { pointer, .. } => {
                let is_indexed =
                    matches!(self.function.expressions[*pointer], Expression::Access { .. });
                let is_lane = matches!(self.type_of(*pointer), TypeInner::ValuePointer { .. });
                (is_indexed && is_lane).then_some("a store to a variable lane")
            }
            _ => None,
        })
    }
}

/// Each function that uses something banned, and the first such thing.
fn banned(source: &str) -> Vec<(String, &'static str)> {
    let (module, info) = &parse(source);
    let plain = module.functions.iter().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter().enumerate();
    let all = plain.chain(entries.map(|(index, it)| (&it.function, info.get_entry_point(index))));
    all.filter_map(|(function, info)| {
        let walk = Walk { module, function, info };
        let found = function.expressions.iter().find_map(|(value, _)| walk.expression(value));
        Some((function.name.clone()?, found.or_else(|| walk.block(&function.body))?))
    })
    .collect()
}

#[test]
fn the_simulation_uses_nothing_that_drivers_differ_on() {
    for shader in SIMULATION {
        assert_eq!(banned(&Sources::new(None).unwrap().of(shader)), []);
    }
}

#[test]
fn each_ban_is_noticed() {
    for (body, ban) in [
        ("return u32(f32(a));", "a float"),
        ("return u32(u64(a));", "64 bits"),
        ("return a / 3u;", "division"),
        ("return u32(i32(a) % 3);", "division"),
        ("return 1u << a;", "an unmasked shift"),
        ("return 1u >> (a & 63u);", "an unmasked shift"),
        ("return dot(vec2(a), vec2(a));", "dot"),
        ("return atomicAdd(&total, a);", "an atomic's result"),
        ("return subgroupAdd(a);", "a subgroup"),
        ("var list: array<u32, 4>; return list[a];", "a local array"),
        ("loop { switch a { default: { return a; } } } return a;", "switch"),
        ("var v = vec2(a); v[a] = 1u; return v.x;", "a store to a variable lane"),
    ] {
        let source = format!("var<workgroup> total: atomic<u32>; fn f(a: u32) -> u32 {{ {body} }}");
        assert_eq!(banned(&source), [("f".to_owned(), ban)], "{body}");
    }
}
