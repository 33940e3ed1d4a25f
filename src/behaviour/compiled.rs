//! One version of a behaviour's text, and its programs.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hasher;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::Mistake;
use super::lower::{Fault, MOST_EFFORT, lower, too_large};
use super::program::Program;
use super::source::Parsed;
use super::text::without_comments;
use crate::kernels::FIELDS;
use crate::limits;
use crate::math::StateHasher;

/// What an emitter needs round a behaviour, which is compiled in.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// A bit for each field that a force follows.
    pub fields: u32,
    /// Whether its effect is turned or scaled.
    pub is_turned: bool,
}

pub struct Compiled {
    pub wgsl: String,
    pub fingerprint: u32,
    pub has_look: bool,
    parsed: Parsed,
    programs: Mutex<HashMap<Variant, Arc<Program>>>,
}

impl Compiled {
    pub fn new(wgsl: &str) -> Result<Arc<Self>, Mistake> {
        let wgsl = wgsl.trim_start_matches('\u{feff}');
        let parsed = Parsed::new(wgsl)?;
        if !parsed.has("update") && !parsed.has("look") {
            let cause = "it must have `fn update(before: Particle) -> Particle`".to_owned();
            return Err(Mistake { line: None, cause });
        }
        let it = Self::of(wgsl, parsed);
        let program = it.lower(Variant::default(), MOST_EFFORT);
        let program = program.map_err(|Fault(place, cause)| it.parsed.mistake(place, cause))?;
        if program.operations() > limits::BEHAVIOUR_OPERATIONS as usize {
            return Err(Mistake { line: None, cause: too_large() });
        }
        let programs = HashMap::from([(Variant::default(), Arc::new(program))]).into();
        Ok(Arc::new(Self { programs, ..it }))
    }

    /// One that does nothing, for an emitter that only follows fields.
    pub fn idle() -> &'static Arc<Self> {
        static IDLE: LazyLock<Arc<Compiled>> =
            LazyLock::new(|| Arc::new(Compiled::of("", Parsed::new("").expect("it is empty"))));
        &IDLE
    }

    fn of(wgsl: &str, parsed: Parsed) -> Self {
        let code: String = without_comments(wgsl).split_whitespace().collect();
        let fingerprint = StateHasher::default().add(code.as_bytes()).finish() as u32;
        let (has_look, programs) = (parsed.has("look"), Mutex::default());
        Self { wgsl: wgsl.to_owned(), fingerprint, has_look, parsed, programs }
    }

    pub fn program(&self, variant: Variant) -> Arc<Program> {
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        let lower =
            || self.lower(variant, usize::MAX).expect("the plain variant had no fault").into();
        Arc::clone(programs.entry(variant).or_insert_with(lower))
    }

    fn lower(&self, variant: Variant, most_effort: usize) -> Result<Program, Fault> {
        let bits = variant.fields | u32::from(variant.is_turned) << FIELDS;
        let (graph, results) = lower(&self.parsed, bits, most_effort)?;
        Ok(Program::new(&graph, &results, self.has_look))
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}", self.fingerprint)
    }
}
