//! Writes a module's constants, structs and functions as Rust.

use std::collections::BTreeMap;

use naga::{
    AddressSpace, ArraySize, Function, Handle, Scalar, ScalarKind, StructMember, Type, TypeInner,
};

use crate::program::{Program, Result, Scope};
use crate::statements::Body;
use crate::values;

pub fn module(program: &Program) -> Result<String> {
    let module = &program.module;
    let mut rust = "use super::runtime::*;\n\n".to_owned();
    let constants = module.constants.iter().map(|(_, it)| (&it.name, it.ty, Some(it.init)));
    // The CPU runs the code that has every feature.
    let overrides = module.overrides.iter().map(|(_, it)| (&it.name, it.ty, it.init));
    for (name, ty, init) in constants.chain(overrides) {
        if let Some((name, init)) = name.as_ref().zip(init) {
            rust += &format!(
                "pub const {name}: {} = {};\n",
                type_name(program, ty),
                values::constant(program, init)
            );
        }
    }
    for (handle, ty) in module.types.iter() {
        if let TypeInner::Struct { members, span } = &ty.inner {
            rust += &structure(program, handle, members, *span);
        }
    }
    let mut traits = BTreeMap::<_, String>::new();
    for (handle, _) in module.functions.iter() {
        let scope = program.scope(handle);
        match is_host(program, handle) {
            true => {
                *traits.entry(trait_name(host_of(scope))).or_default() += &format!(
                    "    fn {}(&mut self, {}){};\n",
                    scope.name(),
                    parameters(scope).join(", "),
                    result(scope)
                )
            }
            false => rust += &function(scope)?,
        }
    }
    rust.extend(traits.iter().map(|(name, items)| format!("\npub trait {name} {{\n{items}}}\n")));
    Ok(rust)
}

/// The private variable that a host's function sets, which stands for its `self`.
pub fn host_of(scope: Scope<'_>) -> &str {
    globals(scope).last().map_or("host", |(name, _)| name)
}

fn trait_name(variable: &str) -> String {
    variable[..1].to_uppercase() + &variable[1..]
}

/// Whether it is in the root file, whose functions each executor writes for itself.
pub fn is_host(program: &Program, function: Handle<Function>) -> bool {
    let file = program.source.locate(program.module.functions.get_span(function)).0;
    program.source.files.last().is_some_and(|(root, _)| root == file)
}

/// Makes the Rust fail to compile once the WGSL has changed.
pub fn staleness_checks(program: &Program) -> String {
    let check = |(name, text): &(String, String)| {
        let sum = text
            .bytes()
            .fold(0u32, |sum, byte| sum.rotate_left(5).wrapping_mul(31) ^ u32::from(byte));
        format!(
            "const _: () = assert!(checksum(include_bytes!(\"../../shaders/{name}.wgsl\")) == {sum:#x}, \
             \"shaders/{name}.wgsl has changed: run scripts/generate\");\n"
        )
    };
    std::iter::once("\n".to_owned()).chain(program.source.files.iter().map(check)).collect()
}

pub fn type_name(program: &Program, ty: Handle<Type>) -> String {
    let ty = &program.module.types[ty];
    match ty.inner {
        TypeInner::Struct { .. } => ty.name.clone().unwrap_or_default(),
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            format!("[{}; {count}]", type_name(program, base))
        }
        TypeInner::Array { base, .. } => format!("[{}]", type_name(program, base)),
        ref plain => plain_type(plain),
    }
}

/// A scalar, or glam's name for a vector.
pub fn plain_type(ty: &TypeInner) -> String {
    let (scalar, prefix) = match ty.scalar().map(|it| it.kind) {
        Some(ScalarKind::Sint) => ("i32", "I"),
        Some(ScalarKind::Uint) => ("u32", "U"),
        Some(ScalarKind::Bool) => ("bool", "B"),
        _ => ("f32", ""),
    };
    match ty {
        TypeInner::Vector { size, .. } => format!("{prefix}Vec{}", *size as u8),
        _ => scalar.to_owned(),
    }
}

/// Whether it can be in a buffer, which a `bool` cannot.
fn is_storable(program: &Program, ty: Handle<Type>) -> bool {
    match &program.module.types[ty].inner {
        TypeInner::Struct { members, .. } => members.iter().all(|it| is_storable(program, it.ty)),
        other => other.scalar() != Some(Scalar::BOOL),
    }
}

/// WGSL's gaps between members become fields, so that the two layouts are the same.
fn structure(program: &Program, ty: Handle<Type>, members: &[StructMember], size: u32) -> String {
    let is_storable = is_storable(program, ty);
    let mut fields = String::new();
    for (index, member) in members.iter().enumerate() {
        let name = member.name.as_deref().unwrap_or_default();
        fields += &format!("    pub {name}: {},\n", type_name(program, member.ty));
        let end =
            member.offset + program.module.types[member.ty].inner.size(program.module.to_ctx());
        let gap = members.get(index + 1).map_or(size, |next| next.offset) - end;
        if gap > 0 && is_storable {
            fields += &format!("    pub gap_{index}: [u32; {}],\n", gap / 4);
        }
    }
    let (name, pod) = (type_name(program, ty), if is_storable { ", Pod, Zeroable" } else { "" });
    format!(
        "\n#[repr(C)]\n#[derive(Clone, Copy, Debug, Default, PartialEq{pod})]\npub struct {name} {{\n{fields}}}\n"
    )
}

/// Structs are passed by reference. Nothing can tell, because arguments never change.
pub fn is_by_reference(ty: &TypeInner) -> bool {
    matches!(ty, TypeInner::Struct { .. })
}

fn parameters(scope: Scope) -> Vec<String> {
    let parameter = |it: &naga::FunctionArgument| {
        let reference =
            if is_by_reference(&scope.program.module.types[it.ty].inner) { "&" } else { "" };
        format!(
            "{}: {reference}{}",
            it.name.as_deref().unwrap_or_default(),
            type_name(scope.program, it.ty)
        )
    };
    scope.function.arguments.iter().map(parameter).collect()
}

/// The names and types of the further parameters that stand for the globals that a function uses.
pub fn globals(scope: Scope<'_>) -> impl Iterator<Item = (&str, String)> {
    let all = scope.program.module.global_variables.iter();
    let mut used: Vec<_> = all.filter(|(it, _)| !scope.info[*it].is_empty()).collect();
    // By name, so that moving a declaration does not change a signature.
    used.sort_by_key(|(_, global)| (global.space == AddressSpace::Private, &global.name));
    used.into_iter().map(move |(_, global)| {
        let name = global.name.as_deref().unwrap_or_default();
        match global.space {
            AddressSpace::Private => (name, format!("&mut impl {}", trait_name(name))),
            _ => (name, format!("&{}", type_name(scope.program, global.ty))),
        }
    })
}

fn result(scope: Scope) -> String {
    scope
        .function
        .result
        .as_ref()
        .map_or_else(String::new, |it| format!(" -> {}", type_name(scope.program, it.ty)))
}

fn function(scope: Scope) -> Result<String> {
    let mut parameters = parameters(scope);
    parameters.extend(globals(scope).map(|(name, ty)| format!("{name}: {ty}")));
    let body = Body::of(scope)?;
    // Only what is inlined is vectorised, or compiled for each instruction set.
    Ok(format!(
        "\n#[inline(always)]\npub fn {}({}){} {{\n{}}}\n",
        scope.name(),
        parameters.join(", "),
        result(scope),
        body.text
    ))
}
