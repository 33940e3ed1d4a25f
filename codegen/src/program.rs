//! The front end: joins WGSL files, parses and checks them, and says where any fault is.

use std::collections::BTreeMap;

use naga::valid::{Capabilities, FunctionInfo, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Handle, Module, Span, TypeInner};

use crate::{bans, imports};

pub type Result<T> = std::result::Result<T, String>;

/// Code in these folders decides the state, so the bans apply to it.
const EXACT_FOLDERS: [&str; 3] = ["sim/", "matter/", "crowd/"];

pub struct Program {
    pub module: Module,
    pub info: ModuleInfo,
    pub source: Source,
}

/// Files joined into one text.
pub struct Source {
    /// Each name, with its text.
    pub files: Vec<(String, String)>,
}

impl Source {
    /// The file that `span` starts in, and its line there.
    pub fn locate(&self, span: Span) -> (&str, usize) {
        let mut offset = span.to_range().map_or(0, |range| range.start);
        for (name, text) in &self.files {
            match text.get(..offset).filter(|_| offset < text.len()) {
                Some(before) => return (name, before.matches('\n').count() + 1),
                None => offset -= text.len(),
            }
        }
        ("", 0)
    }

    pub fn error(&self, span: Span, message: impl std::fmt::Display) -> String {
        let (file, line) = self.locate(span);
        format!("shaders/{file}.wgsl:{line}: {message}")
    }
}

impl Program {
    /// The file `root` and all that it uses, out of `texts`.
    pub fn load(root: &str, texts: &BTreeMap<String, String>) -> Result<Self> {
        let names = imports::files_of(root, &|name| texts.get(name).map_or("", String::as_str));
        let file = |name: &str| {
            let text =
                texts.get(name).ok_or(format!("{root} uses {name}, and there is no such file"))?;
            Ok((name.to_owned(), text.clone()))
        };
        let source = Source { files: names.into_iter().map(file).collect::<Result<_>>()? };
        let joined: String = source.files.iter().map(|(_, text)| text.as_str()).collect();

        let module = naga::front::wgsl::parse_str(&joined).map_err(|error| {
            source.error(
                error.labels().next().map_or(Span::UNDEFINED, |(span, _)| span),
                error.message(),
            )
        })?;
        let validated =
            Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        let info = validated.map_err(|error| {
            let causes =
                std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            source.error(error.spans().last().map_or(Span::UNDEFINED, |(span, _)| *span), message)
        })?;
        let program = Self { module, info, source };
        program.functions().try_for_each(|scope| program.check_bans(scope))?;
        Ok(program)
    }

    /// Entry points too.
    fn functions(&self) -> impl Iterator<Item = Scope<'_>> {
        let plain = self.module.functions.iter().map(|(handle, _)| self.scope(handle));
        plain.chain(self.module.entry_points.iter().enumerate().map(|(index, entry)| Scope {
            program: self,
            function: &entry.function,
            info: self.info.get_entry_point(index),
        }))
    }

    pub fn scope(&self, function: Handle<Function>) -> Scope<'_> {
        Scope {
            program: self,
            function: &self.module.functions[function],
            info: &self.info[function],
        }
    }

    fn check_bans(&self, scope: Scope) -> Result<()> {
        let is_exact = |(span, _): &(Span, _)| {
            EXACT_FOLDERS.iter().any(|it| self.source.locate(*span).0.starts_with(it))
        };
        match bans::find(scope).into_iter().find(is_exact) {
            Some((span, what)) => {
                Err(self.source.error(span, format!("{what} is not the same on every GPU")))
            }
            None => Ok(()),
        }
    }
}

/// One function, with what is known about it.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub program: &'a Program,
    pub function: &'a Function,
    pub info: &'a FunctionInfo,
}

impl<'a> Scope<'a> {
    pub fn name(self) -> &'a str {
        self.function.name.as_deref().unwrap_or_default()
    }

    pub fn type_of(self, value: Handle<Expression>) -> &'a TypeInner {
        self.info[value].ty.inner_with(&self.program.module.types)
    }
}
