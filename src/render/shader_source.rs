//! Checks a game's WGSL, and finds what it must be given.

use std::path::Path;

use wgpu::naga::front::wgsl;
use wgpu::naga::valid::{Capabilities, ValidationFlags, Validator};
use wgpu::naga::{
    self, AddressSpace, ArraySize, Handle, ImageClass, ImageDimension, ScalarKind, Span, Type,
    TypeInner,
};

use super::shader_input::{ShaderInput, Value};
use crate::error::{Error, Result};
use crate::gpu::Module;
use crate::limits::{SHADER_TEXTURES, SHADER_UNIFORM_BYTES};

#[derive(Debug, Default)]
pub struct ShaderSource {
    /// With a binding for its uniform and for each texture, as `shaders/draw/shaded.wgsl` lays them out.
    pub wgsl: String,
    pub textures: Vec<String>,
    uniform_bytes: u32,
    members: Vec<Member>,
}

/// One of the uniform's.
#[derive(Debug)]
struct Member {
    name: String,
    /// The offset and the kind of each number in it.
    numbers: Vec<(u32, ScalarKind)>,
}

impl ShaderSource {
    pub fn new(path: &Path, text: &str) -> Result<Self> {
        let own = text.trim_start_matches('\u{feff}');
        let whole = Module::SHADED_SPRITE.after(own);
        let source =
            Self::reflect(own, &parse(path, &whole, own)?).map_err(|(span, problem)| {
                Error::file(
                    path,
                    format_args!("line {}: {problem}", span.location(&whole).line_number),
                )
            })?;
        for module in [Module::SHADED_SPRITE, Module::SHADED_SCREEN] {
            let whole = module.after(&source.wgsl);
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
            validator.validate(&parse(path, &whole, &source.wgsl)?).map_err(|error| {
                let report = error.emit_to_string_with_path(&whole, &path.to_string_lossy());
                fault(path, error.location(&whole), &report, &source.wgsl)
            })?;
        }
        Ok(source)
    }

    fn reflect(own: &str, module: &naga::Module) -> Result<Self, (Span, String)> {
        const UNBOUND: &str = "nothing can supply a binding or an override; leave out `@group` and `@binding`, and use `Shader::with`";
        let start_of = |span: Span| span.to_range().map(|it| it.start).filter(|&it| it < own.len());
        let mut unset = module
            .overrides
            .iter()
            .filter(|it| it.1.init.is_none())
            .map(|it| module.overrides.get_span(it.0));
        if let Some(span) = unset.find(|&it| start_of(it).is_some()) {
            return Err((span, UNBOUND.to_owned()));
        }
        let mut globals =
            Vec::from_iter(module.global_variables.iter().filter_map(|(handle, global)| {
                let span = module.global_variables.get_span(handle);
                Some((start_of(span)?, span, global))
            }));
        globals.sort_by_key(|it| it.0);

        let (mut source, mut copied) = (Self::default(), 0);
        for (start, span, global) in globals {
            let (name, ty) =
                (global.name.clone().unwrap_or_default(), &module.types[global.ty].inner);
            let binding = match global.space {
                _ if global.binding.is_some() => Err(UNBOUND.to_owned()),
                AddressSpace::Private => continue,
                AddressSpace::Uniform => source.add_uniform(name, global.ty, module).map(|()| 1),
                AddressSpace::Handle
                    if is_plain_texture(ty) && source.textures.len() < SHADER_TEXTURES =>
                {
                    source.textures.push(name);
                    Ok(1 + source.textures.len())
                }
                _ => Err(format!(
                    "`{name}` cannot be supplied; a shader can have one `var<uniform>` and {SHADER_TEXTURES} of `texture_2d<f32>`"
                )),
            };
            let binding = binding.map_err(|problem| (span, problem))?;
            source.wgsl += &format!(
                "{}@group(3) @binding({binding}) ",
                &own[std::mem::replace(&mut copied, start)..start]
            );
        }
        source.wgsl += &own[copied..];
        Ok(source)
    }

    fn add_uniform(
        &mut self,
        name: String,
        ty: Handle<Type>,
        module: &naga::Module,
    ) -> Result<(), String> {
        if !self.members.is_empty() {
            return Err(format!("`{name}` is a second uniform; put both in one struct"));
        }
        self.uniform_bytes = module.types[ty].inner.try_size(module.to_ctx()).unwrap_or(u32::MAX);
        if self.uniform_bytes > SHADER_UNIFORM_BYTES {
            return Err(format!(
                "`{name}` has {} bytes, and the limit is {SHADER_UNIFORM_BYTES}",
                self.uniform_bytes
            ));
        }
        let member = |name, ty, offset| Member { name, numbers: numbers_in(module, ty, offset) };
        if let TypeInner::Struct { members, .. } = &module.types[ty].inner {
            self.members.extend(
                members
                    .iter()
                    .map(|it| member(it.name.clone().unwrap_or_default(), it.ty, it.offset)),
            );
        }
        self.members.push(member(name, ty, 0));
        Ok(())
    }

    fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|it| it.name == name)
    }

    /// What is wrong with giving it `value` for `name`.
    pub fn misfit(&self, name: &str, ShaderInput(value): &ShaderInput) -> Option<String> {
        match (value, self.member(name).map(|it| it.numbers.len())) {
            (Value::Image(_), _) if self.textures.iter().any(|it| it == name) => None,
            (Value::Image(_), _) => {
                Some(format!("it has no texture `{name}`; its textures are {:?}", self.textures))
            }
            // A colour can fill a `vec3f`.
            (Value::Numbers(numbers), Some(room))
                if numbers.len() <= room || (numbers.len(), room) == (4, 3) =>
            {
                None
            }
            (Value::Numbers(numbers), Some(room)) => Some(format!(
                "`{name}` has room for {room} numbers, and was given {}",
                numbers.len()
            )),
            (Value::Numbers(_), None) => {
                let names = Vec::from_iter(self.members.iter().map(|it| &it.name));
                Some(format!("its uniform has no `{name}`; it has {names:?}"))
            }
        }
    }

    /// Makes `words` its uniform.
    pub fn fill_uniform(&self, inputs: &[(String, ShaderInput)], words: &mut Vec<u32>) {
        words.clear();
        words.resize(self.uniform_bytes.next_multiple_of(16) as usize / 4, 0);
        for (name, ShaderInput(value)) in inputs {
            let (Value::Numbers(numbers), Some(member)) = (value, self.member(name)) else {
                continue;
            };
            for (&number, &(offset, kind)) in numbers.iter().zip(&member.numbers) {
                words[offset as usize / 4] = match kind {
                    ScalarKind::Sint => (number as i32).cast_unsigned(),
                    ScalarKind::Uint => number as u32,
                    _ => (number as f32).to_bits(),
                };
            }
        }
    }
}

fn is_plain_texture(ty: &TypeInner) -> bool {
    let class = ImageClass::Sampled { kind: ScalarKind::Float, multi: false };
    *ty == TypeInner::Image { dim: ImageDimension::D2, arrayed: false, class }
}

fn numbers_in(module: &naga::Module, ty: Handle<Type>, offset: u32) -> Vec<(u32, ScalarKind)> {
    let run = |first: u32, count: u32, kind| (0..count).map(move |index| (first + 4 * index, kind));
    match module.types[ty].inner {
        TypeInner::Scalar(scalar) => vec![(offset, scalar.kind)],
        TypeInner::Vector { size, scalar } => run(offset, size as u32, scalar.kind).collect(),
        TypeInner::Matrix { columns, rows, scalar } => {
            let stride = 4 * (rows as u32).next_power_of_two();
            (0..columns as u32)
                .flat_map(|column| run(offset + column * stride, rows as u32, scalar.kind))
                .collect()
        }
        TypeInner::Array { base, size: ArraySize::Constant(count), stride } => (0..count.get())
            .flat_map(|index| numbers_in(module, base, offset + index * stride))
            .collect(),
        TypeInner::Struct { ref members, .. } => {
            members.iter().flat_map(|it| numbers_in(module, it.ty, offset + it.offset)).collect()
        }
        _ => Vec::new(),
    }
}

/// `whole` starts with the game's `own` text.
fn parse(path: &Path, whole: &str, own: &str) -> Result<naga::Module> {
    wgsl::parse_str(whole).map_err(|error| {
        fault(
            path,
            error.location(whole),
            &error.emit_to_string_with_path(whole, &path.to_string_lossy()),
            own,
        )
    })
}

fn fault(path: &Path, place: Option<naga::SourceLocation>, report: &str, own: &str) -> Error {
    let is_ours =
        place.is_some_and(|it| it.offset as usize > own.len()) && !report.contains("redefinition");
    let advice = "it must have a whole `fn shade(in: Fragment) -> vec4f`";
    Error::file(path, if is_ours { advice } else { report.trim_end() })
}
