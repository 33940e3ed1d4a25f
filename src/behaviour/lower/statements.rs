//! Control flow.

use wgpu::naga::{Block, Expression, Handle, Statement, SwitchCase, SwitchValue};

use super::{Fault, Frame, Lowered, Lowerer, Value, Variables};
use crate::behaviour::graph::Node;
use crate::behaviour::op::Op;
use crate::limits::BEHAVIOUR_PASSES;

/// One way through a function.
#[derive(Clone)]
pub struct Path {
    /// Whether a particle that has entered the function comes this way.
    pub condition: Node,
    pub variables: Variables,
}

/// The ways out of some statements. `None` is a way that no particle takes.
#[derive(Default)]
pub struct Exits {
    pub next: Option<Path>,
    pub broken: Option<Path>,
    pub continued: Option<Path>,
    pub returned: Option<Path>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn block(
        &mut self,
        frame: &mut Frame<'a>,
        block: &Block,
        path: Path,
    ) -> Lowered<Exits> {
        let mut exits = Exits { next: Some(path), ..Default::default() };
        for (statement, &span) in block.span_iter() {
            let Some(path) = exits.next.take() else { break };
            self.reach(frame, span);
            self.spend(1)?;
            let later = self.statement(frame, statement, path)?;
            exits = self.join(exits, later)?;
        }
        Ok(exits)
    }

    fn statement(
        &mut self,
        frame: &mut Frame<'a>,
        it: &Statement,
        mut path: Path,
    ) -> Lowered<Exits> {
        let variables = &mut path.variables;
        match *it {
            Statement::Emit(ref range) => {
                for handle in range.clone() {
                    frame.values[handle.index()] = Some(self.expression(frame, handle, variables)?);
                }
            }
            Statement::Store { pointer, value } => {
                let value = self.value(frame, value, variables)?;
                if let Value::Pointer(at, indices) = self.value(frame, pointer, variables)? {
                    self.spend(variables[at].parts().len() / 8)?;
                    variables[at] = variables[at].with(&mut self.graph, &indices, &value);
                }
            }
            Statement::Call { function, ref arguments, result } => {
                let arguments = self.values(frame, arguments, variables)?;
                let value = self.call(frame, function, arguments, variables)?;
                result.into_iter().for_each(|it| frame.values[it.index()] = Some(value.clone()));
            }
            Statement::Block(ref block) => return self.block(frame, block, path),
            Statement::If { condition, ref accept, ref reject } => {
                let condition = self.value(frame, condition, variables)?.node();
                return self.branch(frame, condition, [accept, reject], path);
            }
            Statement::Switch { selector, ref cases } => {
                let selector = self.value(frame, selector, variables)?.node();
                return self.switch(frame, selector, cases, path);
            }
            Statement::Loop { ref body, ref continuing, break_if } => {
                return self.unroll(frame, [body, continuing], break_if, path);
            }
            Statement::Break => return Ok(Exits { broken: Some(path), ..Default::default() }),
            Statement::Continue => {
                return Ok(Exits { continued: Some(path), ..Default::default() });
            }
            Statement::Return { value } => {
                if let Some(value) = value {
                    let value = self.value(frame, value, variables)?;
                    *variables.last_mut().expect("it is the result") = value;
                }
                return Ok(Exits { returned: Some(path), ..Default::default() });
            }
            Statement::Kill => return self.fault("to end a particle, set its `alive` to false"),
            _ => return self.fault("a behaviour sees only its own particle, so it cannot do this"),
        }
        Ok(Exits { next: Some(path), ..Default::default() })
    }

    /// The part of `path` for which `condition` holds.
    fn narrow(&mut self, path: &Path, condition: Node) -> Option<Path> {
        let condition = self.graph.binary(Op::And, path.condition, condition);
        let is_taken = self.graph.value_of(condition) != Some(0);
        is_taken.then(|| Path { condition, variables: path.variables.clone() })
    }

    fn split(&mut self, path: &Path, condition: Node) -> [Option<Path>; 2] {
        [condition, self.graph.not(condition)].map(|it| self.narrow(path, it))
    }

    fn follow(
        &mut self,
        frame: &mut Frame<'a>,
        block: &Block,
        path: Option<Path>,
    ) -> Lowered<Exits> {
        path.map_or_else(|| Ok(Exits::default()), |path| self.block(frame, block, path))
    }

    fn branch(
        &mut self,
        frame: &mut Frame<'a>,
        condition: Node,
        [accept, reject]: [&Block; 2],
        path: Path,
    ) -> Lowered<Exits> {
        let [yes, no] = self.split(&path, condition);
        let (mut yes, no) = (self.follow(frame, accept, yes)?, self.follow(frame, reject, no)?);
        // If all come out at the end, it needs no more than its own condition to tell them apart.
        let rejoins = [&yes, &no].iter().all(|it| {
            it.next.is_some()
                && it.broken.is_none()
                && it.continued.is_none()
                && it.returned.is_none()
        });
        yes.next.iter_mut().filter(|_| rejoins).for_each(|it| it.condition = condition);
        let mut exits = self.join(yes, no)?;
        exits.next.iter_mut().filter(|_| rejoins).for_each(|it| it.condition = path.condition);
        Ok(exits)
    }

    fn switch(
        &mut self,
        frame: &mut Frame<'a>,
        selector: Node,
        cases: &[SwitchCase],
        path: Path,
    ) -> Lowered<Exits> {
        let test = |case: &SwitchCase| match case.value {
            SwitchValue::I32(it) => Some(self.graph.with_constant(Op::Equal, selector, it as u32)),
            SwitchValue::U32(it) => Some(self.graph.with_constant(Op::Equal, selector, it)),
            SwitchValue::Default => None,
        };
        let tests: Vec<_> = cases.iter().map(test).collect();
        let any =
            tests.iter().flatten().fold(Node(0), |any, &it| self.graph.binary(Op::Or, any, it));
        let (none, mut exits, mut falling) = (self.graph.not(any), Exits::default(), None);
        for (case, test) in cases.iter().zip(tests) {
            let chosen = self.narrow(&path, test.unwrap_or(none));
            let entering = self.merge(chosen, falling.take())?;
            let mut own = self.follow(frame, &case.body, entering)?;
            falling = own.next.take_if(|_| case.fall_through);
            own.next = self.merge(own.next.take(), own.broken.take())?;
            exits = self.join(own, exits)?;
        }
        Ok(exits)
    }

    fn unroll(
        &mut self,
        frame: &mut Frame<'a>,
        [body, continuing]: [&Block; 2],
        break_if: Option<Handle<Expression>>,
        path: Path,
    ) -> Lowered<Exits> {
        let (place, entry) = (self.place, path.condition);
        let (mut exits, mut staying) = (Exits::default(), Some(path));
        // The last pass only finds that the loop is over.
        for _ in 0..=BEHAVIOUR_PASSES {
            let Exits { next, broken, continued, returned } = self.follow(frame, body, staying)?;
            exits = self.join(exits, Exits { next: broken, returned, ..Default::default() })?;
            let at_end = self.merge(continued, next)?;
            staying = self.follow(frame, continuing, at_end)?.next;
            if let Some((test, mut path)) = break_if.and_then(|it| Some((it, staying.take()?))) {
                let test = self.value(frame, test, &mut path.variables)?.node();
                let [leaving, rest] = self.split(&path, test);
                (exits.next, staying) = (self.merge(exits.next.take(), leaving)?, rest);
            }
            if staying.is_none() {
                let all_leave = exits.returned.is_none();
                exits.next.iter_mut().filter(|_| all_leave).for_each(|it| it.condition = entry);
                return Ok(exits);
            }
        }
        let cause = format!(
            "a loop must count to a constant, in at most {BEHAVIOUR_PASSES} passes; write \
             `for (var i = 0; i < min(n, 16); i++)`, with `break` to leave it sooner"
        );
        Err(Fault(place, cause))
    }

    fn join(&mut self, a: Exits, b: Exits) -> Lowered<Exits> {
        Ok(Exits {
            next: self.merge(a.next, b.next)?,
            broken: self.merge(a.broken, b.broken)?,
            continued: self.merge(a.continued, b.continued)?,
            returned: self.merge(a.returned, b.returned)?,
        })
    }

    /// No particle takes both.
    pub(super) fn merge(&mut self, a: Option<Path>, b: Option<Path>) -> Lowered<Option<Path>> {
        let (a, b) = match (a, b) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => return Ok(a.or(b)),
        };
        let pairs = a.variables.iter().zip(&b.variables);
        let variables =
            pairs.map(|(x, y)| Value::select(&mut self.graph, a.condition, x, y)).collect();
        self.spend(a.variables.len() / 16)?;
        Ok(Some(Path { condition: self.graph.binary(Op::Or, a.condition, b.condition), variables }))
    }
}
