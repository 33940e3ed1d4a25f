//! An emitter's behaviour, fields and extra slots, as the CPU keeps track of them.

use std::sync::Arc;

use glam::{IVec4, Vec2, Vec4};

use super::live_emitter::LiveEmitter;
use super::placement::Placement;
use super::plan;
use super::tables::Tables;
use crate::behaviour::op::tidy;
use crate::behaviour::program::{COLOR, Program};
use crate::behaviour::{Behaviour, Compiled, Variant};
use crate::effect::{Emitter, Force, Strike};
use crate::kernels::{EmitterRow, FieldRow, Given, SpawnRow};
use crate::limits;
use crate::time::TICK;
use crate::warnings::Warnings;

#[derive(Debug, Default)]
pub struct LiveBehaviour {
    compiled: Option<Arc<Compiled>>,
    /// The slots that each particle has besides its state. They are added as they are needed.
    pub extra_slots: u32,
    /// Whether any of its particles may have a colour or a style of its own.
    pub has_styles: bool,
}

/// Which version of each behaviour a scene runs.
#[derive(Clone, Debug, Default)]
pub struct Versions {
    /// A recorded run keeps to the first that it used. Other scenes follow each save.
    pinned: Option<Vec<(Behaviour, Arc<Compiled>)>>,
}

impl Versions {
    #[cfg(feature = "shell")]
    pub fn pin(&mut self) {
        self.pinned.get_or_insert_default();
    }

    /// Those that a recorded run has used.
    #[cfg(feature = "shell")]
    pub fn used(&self) -> &[(Behaviour, Arc<Compiled>)] {
        self.pinned.as_deref().unwrap_or_default()
    }

    /// Whether one of those has been saved since.
    #[cfg(feature = "shell")]
    pub fn is_stale(&self) -> bool {
        self.used().iter().any(|(behaviour, used)| behaviour.latest().wgsl != used.wgsl)
    }

    fn of(&mut self, behaviour: &Behaviour) -> Arc<Compiled> {
        let Some(pinned) = &mut self.pinned else { return behaviour.latest() };
        if let Some((_, compiled)) = pinned.iter().find(|it| it.0.is(behaviour)) {
            return Arc::clone(compiled);
        }
        let latest = behaviour.latest();
        // A scene may parse the same text again and again. Only a file can change later.
        if behaviour.is_watched() || pinned.iter().all(|it| it.1.fingerprint != latest.fingerprint)
        {
            pinned.push((behaviour.clone(), Arc::clone(&latest)));
        }
        latest
    }
}

impl LiveBehaviour {
    /// Takes up a behaviour that is new, or has been saved.
    pub fn refresh(&mut self, definition: &Emitter, versions: &mut Versions) {
        self.compiled = definition.behaviour.as_ref().map(|it| versions.of(it));
        let for_program = self.compiled.as_ref().map_or(0, |it| 1 + u32::from(it.has_look));
        let for_source = definition.source.pixels.is_some() || definition.source.data != [0.0; 4];
        let for_vitals = definition.health.is_some() || !definition.strikes.is_empty();
        let for_memory = if definition.strikes.iter().any(Strike::pierces) { 3 } else { 0 };
        self.extra_slots = self
            .extra_slots
            .max(for_program)
            .max((for_source || for_vitals).into())
            .max(for_memory);
    }

    /// Makes room for what some births bring with them.
    pub fn expect(&mut self, spawns: &[SpawnRow]) {
        let has_pixels = spawns.iter().any(|it| it.pixels.end != 0);
        let needs_slot = has_pixels || spawns.iter().any(|it| it.data != IVec4::ZERO);
        self.has_styles |= has_pixels;
        self.extra_slots = self.extra_slots.max(needs_slot.into());
    }
}

impl LiveEmitter {
    /// Its program for this step, if it needs one, whose shared words are added to `tables`. The step's
    /// forces must have been planned.
    pub(super) fn plan_behaviour(
        &mut self,
        row: &mut EmitterRow,
        tables: &mut Tables,
        warnings: &mut Warnings,
    ) -> Option<Arc<Program>> {
        let mut strengths = [0.0; limits::FIELDS as usize];
        let mut fields = 0;
        for (force, _) in &tables.reviewed_forces {
            if let &Force::Field { index, strength } = force {
                strengths[usize::from(index)] += strength;
                fields |= 1 << index;
            }
        }
        let compiled =
            self.behaviour.compiled.as_ref().or_else(|| (fields != 0).then(Compiled::idle))?;
        let frame =
            if self.identity.is_in_effect { self.placement } else { Placement::at(Vec2::ZERO) };
        let program = compiled
            .program(Variant { fields, is_turned: (frame.angle, frame.scale) != (0.0, 1.0) });
        self.behaviour.has_styles |= compiled.has_look || program.writes(COLOR..COLOR + 1);
        if self.clock.scale == 0 {
            return None;
        }
        let mut given = self.given(frame, row);
        // An added emitter's fields stay put when the origin is shifted.
        let shift = (self.placement.position - frame.position).as_vec2();
        for ((field, row), strength) in
            self.definition.fields.iter().zip(&mut given.fields).zip(strengths)
        {
            let Some(first_word) = tables.grids.find_or_add(field.cells.digest, &field.cells.all)
            else {
                self.reviewer(warnings).too_many(
                    "set_field",
                    "words of grids in a tick",
                    limits::GRID_CELLS / 16,
                );
                continue;
            };
            let (corner, density) =
                (field.area.min + shift, field.size.as_vec2() / field.area.size());
            let size = field.size.as_ivec2();
            *row = FieldRow {
                corner: corner.map(real),
                density: density.map(real),
                size,
                first_word,
                strength: real(strength),
            };
        }
        row.first_shared_row = tables.shared_words.len() as u32 / 8;
        row.steers |= u32::from(self.behaviour.compiled.is_some());
        program.add_words(&given, &mut tables.shared_words);
        tables.shared_words.resize(tables.shared_words.len().next_multiple_of(8), 0);
        Some(program)
    }

    fn given(&self, frame: Placement, row: &EmitterRow) -> Given {
        let (axis, origin) = (frame.transform().axis, frame.position.as_vec2());
        let goal =
            (axis * Vec2::new(1.0, -1.0)).rotate(self.target - origin) / frame.scale.max(1e-6);
        let mut given = Given {
            origin: plan::point(origin),
            axis: axis.map(real),
            goal: goal.map(real),
            scale: real(frame.scale),
            dt: self.clock.rate() * TICK,
            time: self.clock.seconds_since(0) as f32,
            seed: row.seed,
            now: self.clock.now as u32,
            step_seed: row.births.seed,
            health: row.health,
            watched: self
                .role
                .as_ref()
                .filter(|it| it.row != 0)
                .map(|it| it.watched)
                .unwrap_or_default(),
            ..Default::default()
        };
        for (param, value) in given.params.iter_mut().zip(&self.definition.params) {
            *param = Vec4::from(value.map(real));
        }
        given
    }
}

fn real(value: f32) -> f32 {
    f32::from_bits(tidy(value))
}
