//! Writes a function's body as Rust.

use std::collections::HashMap;

use naga::{Block, Expression, Function, Handle, Statement};

use crate::items::{globals, host_of, is_by_reference, is_host, type_name};
use crate::program::{Result, Scope};
use crate::values;

pub struct Body<'a> {
    pub scope: Scope<'a>,
    pub text: String,
    /// The values that are in variables. The rest are written where they are used.
    pub bound: HashMap<Handle<Expression>, String>,
    depth: usize,
    /// How many loops the next statement is inside, which names the innermost one's labels.
    loops: usize,
}

impl<'a> Body<'a> {
    pub fn of(scope: Scope<'a>) -> Result<Self> {
        let (text, bound) = Default::default();
        let mut body = Self { scope, text, bound, depth: 1, loops: 0 };
        for (handle, local) in scope.function.local_variables.iter() {
            let first =
                local.init.map_or(Ok("Default::default()".to_owned()), |init| body.value(init))?;
            let (name, ty) =
                (values::local_name(scope, handle), type_name(scope.program, local.ty));
            body.line(format!("let mut {name}: {ty} = {first};"));
        }
        body.block(&scope.function.body).map(|()| body)
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }

    fn nested(
        &mut self,
        opening: impl AsRef<str>,
        inside: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.line(format!("{} {{", opening.as_ref()).trim_start());
        self.depth += 1;
        inside(self)?;
        self.depth -= 1;
        self.line("}");
        Ok(())
    }

    fn bind(&mut self, value: Handle<Expression>, rust: String) {
        let given = self.scope.function.named_expressions.get(&value).map_or("v", String::as_str);
        let name = format!("{given}_{}", value.index());
        self.line(format!("let {name} = {rust};"));
        self.bound.insert(value, if rust.starts_with('&') { format!("(*{name})") } else { name });
    }

    /// A variable must be read now, before a later store. Anything else can wait until it is used.
    fn evaluate(&mut self, value: Handle<Expression>) -> Result<()> {
        let (scope, rust) = (self.scope, self.value(value)?);
        let is_named = scope.function.named_expressions.contains_key(&value);
        match scope.function.expressions[value] {
            Expression::Load { pointer }
                if scope.function.originating_global(pointer).is_some() =>
            {
                self.bind(value, format!("&{rust}"));
            }
            Expression::Load { .. } => self.bind(value, rust),
            _ if scope.type_of(value).pointer_space().is_some() => {}
            _ if is_named || scope.info[value].ref_count > 1 => self.bind(value, rust),
            _ => {}
        }
        Ok(())
    }

    fn call(&self, function: Handle<Function>, arguments: &[Handle<Expression>]) -> Result<String> {
        let (program, mut given) = (self.scope.program, Vec::new());
        for &argument in arguments {
            let reference = if is_by_reference(self.scope.type_of(argument)) { "&" } else { "" };
            given.push(format!("{reference}{}", self.value(argument)?));
        }
        let callee = program.scope(function);
        if is_host(program, function) {
            return Ok(format!("{}.{}({})", host_of(callee), callee.name(), given.join(", ")));
        }
        given.extend(globals(callee).map(|(name, _)| name.to_owned()));
        // By its path, in case a parameter has the same name.
        Ok(format!("self::{}({})", callee.name(), given.join(", ")))
    }

    fn block(&mut self, block: &Block) -> Result<()> {
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Emit(values) => {
                    values.clone().try_for_each(|value| self.evaluate(value))?
                }
                Statement::Block(inner) => self.block(inner)?,
                Statement::If { condition, accept, reject } => {
                    self.nested(format!("if {}", self.value(*condition)?), |it| it.block(accept))?;
                    if !reject.is_empty() {
                        self.nested("else", |it| it.block(reject))?;
                    }
                }
                // `continue` must still run a `for` loop's increment, so it leaves only the body.
                Statement::Loop { body, continuing, break_if: None } => {
                    self.loops += 1;
                    self.nested(format!("'loop{}: loop", self.loops), |it| {
                        it.nested(format!("'body{}:", it.loops), |it| it.block(body))?;
                        it.block(continuing)
                    })?;
                    self.loops -= 1;
                }
                Statement::Break => self.line(format!("break 'loop{};", self.loops)),
                Statement::Continue => self.line(format!("break 'body{};", self.loops)),
                Statement::Return { value: None } => self.line("return;"),
                Statement::Return { value: Some(value) } => {
                    self.line(format!("return {};", self.value(*value)?))
                }
                Statement::Store { pointer, value } => {
                    self.line(format!("{} = {};", self.value(*pointer)?, self.value(*value)?));
                }
                Statement::Call { function, arguments, result } => {
                    let call = self.call(*function, arguments)?;
                    match result {
                        Some(result) => self.bind(*result, call),
                        None => self.line(format!("{call};")),
                    }
                }
                _ => {
                    return Err(self
                        .scope
                        .program
                        .source
                        .error(span, "this statement has no form on the CPU"));
                }
            }
        }
        Ok(())
    }
}
