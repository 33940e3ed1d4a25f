//! Whole effects: emitters that start together, and are removed when they are spent.

use std::ops::Range;

use super::commands::{EmitterId, LiveEffect, Particles};
use super::live_emitter::{LiveEmitter, fate_for};
use super::report::REPORT_DELAY;
use crate::effect::{Effect, Emitter, ranges};
use crate::error::Error;
use crate::math::Vec2;

/// An effect that was given to [`Particles::play`]. Once that is over, commands to it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(u64);

impl Particles {
    /// Starts an effect with its origin at `position`. It is removed when it has no particles and
    /// will give birth to no more. [`Canvas::effects`](crate::render::Canvas::effects) draws it.
    pub fn play(&mut self, effect: &Effect, position: Vec2) -> EffectId {
        let first = self.next_serial;
        if let Err(flaw) = effect.check().and(ranges::point("position", position)) {
            self.fail(Error::Effect(flaw.to_string()));
            return EffectId(first);
        }
        let first_row = self.emitters.len();
        for (index, emitter) in placed(effect, position).enumerate() {
            let trigger = emitter.parent.as_ref().map(|parent| fate_for(parent.on));
            self.start(emitter);
            self.emitters[first_row + index].burst();
            if let Some((parent, trigger)) = effect.parent_of(index).zip(trigger) {
                self.emitters[first_row + parent].child_triggers |= trigger;
                self.emitters[first_row + index].parent = Some(first + parent as u64);
            }
        }
        self.effects.push(LiveEffect { position, serials: first..self.next_serial, quiet: 0 });
        EffectId(first)
    }

    /// Whether an effect has yet to be spent or removed.
    pub fn is_playing(&self, effect: EffectId) -> bool {
        self.playing(effect).is_some()
    }

    /// An effect's emitters, in its order, for commands and reports.
    pub fn emitters_of(&self, effect: EffectId) -> impl Iterator<Item = EmitterId> + use<> {
        self.playing(effect)
            .map_or(0..0, |index| self.effects[index].serials.clone())
            .map(EmitterId)
    }

    /// Moves an effect's sources, forces, colliders and bounds. Its particles stay where they are.
    pub fn move_effect(&mut self, effect: EffectId, position: Vec2) {
        if let Err(flaw) = ranges::finite("position", position.to_array()) {
            return self.fail(Error::Effect(format!("in `move_effect`, {flaw}")));
        }
        if let Some(index) = self.playing(effect) {
            let by = position - std::mem::replace(&mut self.effects[index].position, position);
            self.members(index).iter_mut().for_each(|live| live.definition.move_by(by));
        }
    }

    /// Ends an effect's streams, so that it is removed when its particles have died.
    pub fn stop(&mut self, effect: EffectId) {
        if let Some(index) = self.playing(effect) {
            self.members(index).iter_mut().for_each(|live| live.definition.rate = 0.0);
        }
    }

    /// Removes an effect and all its particles at once.
    pub fn remove_effect(&mut self, effect: EffectId) {
        if let Some(index) = self.playing(effect) {
            self.emitters.drain(self.rows(index));
            self.effects.remove(index);
        }
    }

    /// Makes a playing effect follow `edited`, and returns what to call it from now on. It keeps its
    /// particles, unless it is over or its emitters, capacities, bursts or parents have changed.
    pub fn revise(&mut self, effect: EffectId, edited: &Effect, position: Vec2) -> EffectId {
        let frame = |it: &Emitter| {
            let parent =
                it.parent.as_ref().map(|parent| (parent.emitter.clone(), parent.on, parent.count));
            (it.name.clone(), it.capacity, it.burst, parent)
        };
        if let Some(index) = self.playing(effect).filter(|_| edited.check().is_ok()) {
            let revised: Vec<_> = placed(edited, position).collect();
            let members = self.members(index);
            if members.iter().map(|it| frame(&it.definition)).eq(revised.iter().map(frame)) {
                members.iter_mut().zip(revised).for_each(|(live, it)| live.redefine(it));
                self.effects[index].position = position;
                return effect;
            }
        }
        self.remove_effect(effect);
        self.play(edited, position)
    }

    /// The emitters of one effect, or of all.
    pub(crate) fn emitters_playing(
        &self,
        effect: Option<EffectId>,
    ) -> impl Iterator<Item = EmitterId> {
        let one = |effect| self.playing(effect).map_or(0..0, |index| index..index + 1);
        let chosen = &self.effects[effect.map_or(0..self.effects.len(), one)];
        chosen.iter().flat_map(|playing| playing.serials.clone()).map(EmitterId)
    }

    pub(super) fn remove_spent_effects(&mut self) {
        for index in (0..self.effects.len()).rev() {
            let is_busy = self.members(index).iter().any(LiveEmitter::is_busy);
            let LiveEffect { serials, quiet, .. } = &mut self.effects[index];
            *quiet = if is_busy { 0 } else { *quiet + 1 };
            // Reports are late, and each generation may be born and die unseen in one tick.
            if *quiet > REPORT_DELAY + (serials.end - serials.start) {
                let spent = EffectId(serials.start);
                self.remove_effect(spent);
            }
        }
    }

    fn playing(&self, effect: EffectId) -> Option<usize> {
        self.effects.binary_search_by_key(&effect.0, |playing| playing.serials.start).ok()
    }

    fn rows(&self, index: usize) -> Range<usize> {
        let row = |serial| self.emitters.partition_point(|live| live.serial < serial);
        row(self.effects[index].serials.start)..row(self.effects[index].serials.end)
    }

    fn members(&mut self, index: usize) -> &mut [LiveEmitter] {
        let rows = self.rows(index);
        &mut self.emitters[rows]
    }
}

fn placed(effect: &Effect, position: Vec2) -> impl Iterator<Item = Emitter> {
    effect.emitters.iter().zip(effect.capacities()).map(move |(emitter, capacity)| {
        let mut emitter = Emitter { capacity: capacity as u32, ..emitter.clone() };
        emitter.move_by(position);
        emitter
    })
}
