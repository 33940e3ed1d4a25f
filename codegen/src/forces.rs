//! Makes a table of the forces: WGSL has no enums, and a kind that one executor lacked would go unnoticed.
//!
//! A force is a function `apply_NAME`, whose first argument is its struct.

use naga::{Handle, Type, TypeInner};

use crate::items::{plain_type, type_name};
use crate::program::{Program, Result};

/// A row has eight words, and the last is the kind.
const MOST_WORDS: usize = 7;
/// Each has one bit of an emitter's features.
const MOST_KINDS: usize = 11;

pub struct Force {
    name: String,
    row: String,
    /// Each number of the row: its path, such as `.center.x`, and its type.
    words: Vec<(String, String)>,
    has_reach: bool,
}

impl Force {
    fn variant(&self) -> &str {
        self.row.strip_suffix("Force").unwrap_or(&self.row)
    }

    fn bit(&self) -> String {
        format!("HAS_{}", self.name.to_uppercase())
    }
}

pub fn find(program: &Program) -> Result<Vec<Force>> {
    let (functions, mut forces) = (&program.module.functions, Vec::new());
    for (handle, function) in functions.iter() {
        let Some(name) = program.scope(handle).name().strip_prefix("apply_") else { continue };
        let fault = |message| Err(program.source.error(functions.get_span(handle), message));
        let [row, _, _] = &function.arguments[..] else {
            return fault("a force takes its struct, an `EmitterRow` and a `Body`".to_owned());
        };
        let words = words_of(program, row.ty);
        if words.len() > MOST_WORDS || forces.len() == MOST_KINDS {
            return fault(format!(
                "there can be {MOST_KINDS} forces, each of up to {MOST_WORDS} numbers"
            ));
        }
        let has_reach = functions.iter().any(|(_, it)| it.name == Some(format!("reaches_{name}")));
        forces.push(Force {
            name: name.to_owned(),
            row: type_name(program, row.ty),
            words,
            has_reach,
        });
    }
    Ok(forces)
}

fn words_of(program: &Program, ty: Handle<Type>) -> Vec<(String, String)> {
    match program.module.types[ty].inner {
        TypeInner::Struct { ref members, .. } => {
            let inside = |it: &naga::StructMember| {
                let name = it.name.clone().unwrap_or_default();
                words_of(program, it.ty)
                    .into_iter()
                    .map(move |(path, ty)| (format!(".{name}{path}"), ty))
            };
            members.iter().flat_map(inside).collect()
        }
        TypeInner::Vector { size, scalar } => {
            let word = |name| (format!(".{name}"), plain_type(&TypeInner::Scalar(scalar)));
            "xyzw".chars().take(size as usize).map(word).collect()
        }
        ref scalar => vec![(String::new(), plain_type(scalar))],
    }
}

pub fn wgsl(forces: &[Force]) -> String {
    let mut text =
        "// uses: sim/forces\n\nstruct PackedForce {\n    low: vec4u,\n    high: vec4u,\n}\n\n"
            .to_owned();
    let mut dispatch = String::new();
    for (kind, force @ Force { name, row, .. }) in forces.iter().enumerate() {
        let bit = force.bit();
        text += &format!("const {bit}: u32 = {}u;\n", 1 << kind);
        dispatch += &format!(
            "    if compiles({bit}) && row.high.w == {bit} {{\n        var force: {row};\n"
        );
        for (index, (path, ty)) in force.words.iter().enumerate() {
            let word =
                format!("row.{}.{}", ["low", "high"][index / 4], ["x", "y", "z", "w"][index % 4]);
            dispatch += &format!("        force{path} = bitcast<{ty}>({word});\n");
        }
        let apply = format!("after = apply_{name}(force, emitter, body);");
        dispatch += &match force.has_reach {
            true => format!(
                "        if reaches_{name}(force, body) {{\n            {apply}\n        }}\n    }}\n"
            ),
            false => format!("        {apply}\n    }}\n"),
        };
    }
    // With one return, AMD's compiler holds no registers for the result between particles.
    format!(
        "{text}\nfn apply_force(row: PackedForce, emitter: EmitterRow, body: Body) -> Body {{\n    var after = body;\n{dispatch}    return after;\n}}\n"
    )
}

pub fn rust(forces: &[Force]) -> String {
    let each = |line: &dyn Fn(usize, &Force) -> String| -> String {
        forces.iter().enumerate().map(|(kind, force)| line(kind, force)).collect()
    };
    let bits = each(&|kind, it| format!("pub const {}: u32 = {};\n", it.bit(), 1 << kind));
    let all = each(&|_, it| format!(" | {}", it.bit()));
    let variants = each(&|_, it| format!("    {}({}),\n", it.variant(), it.row));
    let packs = each(&|_, it| {
        let words = (0..MOST_WORDS).map(|index| {
            it.words.get(index).map_or("0, ".to_owned(), |(path, _)| format!("it{path} as u32, "))
        });
        format!(
            "            Self::{}(it) => [{}{}],\n",
            it.variant(),
            words.collect::<String>(),
            it.bit()
        )
    });
    let visits =
        each(&|_, it| format!("            Self::{}(it) => bodies.apply(it),\n", it.variant()));
    let implementations = each(&|_, it @ Force { name, row, .. }| {
        let reaches =
            if it.has_reach { format!("reaches_{name}(self, body)") } else { "true".to_owned() };
        format!(
            "
impl Force for {row} {{
    #[inline(always)]
    fn reaches(&self, body: &Body) -> bool {{ {reaches} }}
    #[inline(always)]
    fn apply(&self, emitter: &EmitterRow, body: &Body) -> Body {{ apply_{name}(self, emitter, body) }}
}}
"
        )
    });
    format!(
        "
{bits}pub const ALL_FORCES: u32 = 0{all};

#[derive(Clone, Copy, Debug)]
pub enum ForceRow {{
{variants}}}

impl ForceRow {{
    /// As the GPU reads it. The last word is its bit of an emitter's features.
    pub fn packed(&self) -> [u32; 8] {{
        match self {{
{packs}        }}
    }}

    #[inline(always)]
    pub fn apply_to(self, bodies: &mut impl Bodies) {{
        match self {{
{visits}        }}
    }}
}}
{implementations}"
    )
}
