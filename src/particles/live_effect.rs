//! Whole effects: emitters that start together, and are removed when they are spent.

use std::ops::Range;

use super::commands::{EmitterId, Particles};
use super::live_emitter::{LiveEmitter, list_for};
use super::placement::Placement;
use super::report::REPORT_DELAY;
use super::reviewer::{Label, Reviewer};
use crate::effect::{Effect, Emitter, Flaw, Review};
use crate::error::Error;
use crate::limits;
use crate::math::Vec2;

/// An effect that was given to [`Particles::play`]. Once that is over, commands to it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(u64);

#[derive(Debug)]
pub(super) struct LiveEffect {
    serials: Range<u64>,
    /// Ticks for which none of its emitters has been busy.
    quiet: u64,
    /// It is dropped at the next step, together with any others.
    is_removed: bool,
}

impl Particles {
    /// Starts an effect with its origin at `position`. It is removed when it has no particles and
    /// will give birth to no more. [`Canvas::effects`](crate::render::Canvas::effects) draws it.
    pub fn play(&mut self, effect: &Effect, position: Vec2) -> EffectId {
        let (first, first_row) = (self.next_serial, self.emitters.len());
        if !self.admits(effect, position) {
            self.next_serial += 1;
            return EffectId(first);
        }
        self.has_commands = true;
        for (index, emitter) in sized(effect).enumerate() {
            let (identity, trigger) =
                (self.next_identity(true), emitter.parent.as_ref().map(|it| it.on));
            let live = self.start(identity, emitter);
            (live.placement, live.family) = (Placement::at(position), first);
            if let Some((row, trigger)) = effect.parent_of(index).zip(trigger) {
                let [parent, child] = self.emitters[first_row..]
                    .get_disjoint_mut([row, index])
                    .expect("it is earlier");
                parent.has_children[list_for(trigger)] = true;
                (child.parent, child.prewarm_steps) = (Some(parent.serial), parent.prewarm_steps);
            }
        }
        self.effects.push(LiveEffect {
            serials: first..self.next_serial,
            quiet: 0,
            is_removed: false,
        });
        EffectId(first)
    }

    /// Whether `effect` can be played. If so, its parents' slots are counted.
    fn admits(&mut self, effect: &Effect, position: Vec2) -> bool {
        if let Err(flaw) = effect.check() {
            self.fail(Error::Effect(explain(effect, &flaw)));
            return false;
        }
        let parent_slots = self.parent_slots + effect.parent_slots(&effect.capacities());
        let (name, number) = (&effect.emitters[0].name, self.next_number());
        let label = Some(Label { name, number, is_in_effect: true });
        let mut reviewer = Reviewer { warnings: &mut self.warnings, label };
        if self.emitter_count as usize + effect.emitters.len() > limits::EMITTERS as usize {
            reviewer.too_many("play", "emitters", limits::EMITTERS);
        } else if parent_slots > u64::from(limits::PARENTS) {
            reviewer.too_many("play", "slots of parents", limits::PARENTS);
        } else if reviewer.admit("play", position, review_position).is_some() {
            self.parent_slots = parent_slots;
            return true;
        }
        false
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

    /// Moves an effect's sources, forces, colliders and bounds. Its particles stay where they are. Its
    /// streams leave a trail along the way, and its colliders sweep.
    pub fn move_effect(&mut self, effect: EffectId, position: Vec2) {
        self.place("move_effect", effect, position, review_position, |live, position| {
            live.placement.position = position.as_dvec2();
        });
    }

    /// The same, but it leaves no trail and touches nothing on the way.
    pub fn teleport_effect(&mut self, effect: EffectId, position: Vec2) {
        self.place("teleport_effect", effect, position, review_position, |live, position| {
            live.placement.position = position.as_dvec2();
            live.teleport();
        });
    }

    /// Sets how far an effect is turned clockwise about its origin. Its gravity and its wind do not turn.
    pub fn turn_effect(&mut self, effect: EffectId, angle: f32) {
        let review = |review: &mut Review, angle: &mut f32| review.finite("angle", [*angle]);
        self.place("turn_effect", effect, angle, review, |live, angle| {
            live.placement.angle = angle
        });
    }

    /// Sets how much an effect is enlarged about its origin: its lengths, speeds, forces and look.
    pub fn scale_effect(&mut self, effect: EffectId, scale: f32) {
        let review = |review: &mut Review, it: &mut f32| {
            review.number("scale", it, 0.0, limits::EFFECT_SCALE)
        };
        self.place("scale_effect", effect, scale, review, |live, scale| {
            if std::mem::replace(&mut live.placement.scale, scale) != scale {
                live.rescale_look();
            }
        });
    }

    /// Has each of an effect's emitters `keep` a value, unless `review` leaves that out.
    fn place<T: Copy>(
        &mut self,
        call: &str,
        effect: EffectId,
        value: T,
        review: impl FnOnce(&mut Review, &mut T),
        keep: impl Fn(&mut LiveEmitter, T),
    ) {
        let rows = self.playing(effect).map_or(0..0, |index| self.rows(index));
        let members = &mut self.emitters[rows];
        let admitted = members
            .first()
            .and_then(|it| it.reviewer(&mut self.warnings).admit(call, value, review));
        if let Some(value) = admitted {
            members.iter_mut().for_each(|live| keep(live, value));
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
            self.rows(index).for_each(|row| self.remove_row(row));
            self.effects[index].is_removed = true;
        }
    }

    /// Makes a playing effect follow `edited`, and returns what to call it from now on. It keeps its
    /// particles, unless it is over or its emitters, capacities, bursts, prewarming or parents have changed.
    pub fn revise(&mut self, effect: EffectId, edited: &Effect, position: Vec2) -> EffectId {
        let frame = |it: &Emitter| {
            let parent =
                it.parent.as_ref().map(|parent| (parent.emitter.clone(), parent.on, parent.count));
            (it.name.clone(), it.capacity, it.burst, it.prewarm, parent)
        };
        if let Some(index) = self.playing(effect).filter(|_| edited.check().is_ok()) {
            let revised: Vec<_> = sized(edited).collect();
            let members = self.members(index);
            if members.iter().map(|it| frame(&it.definition)).eq(revised.iter().map(frame)) {
                members.iter_mut().zip(revised).for_each(|(live, it)| live.redefine(it));
                self.move_effect(effect, position);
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

    /// Drops the effects that are spent, and all that has been removed, in one pass.
    pub(super) fn sweep_up(&mut self) {
        let mut end = 0;
        for index in 0..self.effects.len() {
            let LiveEffect { serials, quiet, is_removed } = &mut self.effects[index];
            let before = |from: usize, serial| {
                from + self.emitters[from..].iter().take_while(|it| it.serial < serial).count()
            };
            let first = before(end, serials.start);
            end = before(first, serials.end);
            let is_busy = self.emitters[first..end].iter().any(|it| !it.is_removed && it.is_busy());
            *quiet = if is_busy { 0 } else { *quiet + 1 };
            // Reports are late, and each generation may be born and die unseen in one tick.
            if *quiet > REPORT_DELAY + (serials.end - serials.start) {
                *is_removed = true;
                (first..end).for_each(|row| self.remove_row(row));
            }
        }
        self.effects.retain(|it| !it.is_removed);
        self.emitters.retain(|it| !it.is_removed);
    }

    fn playing(&self, effect: EffectId) -> Option<usize> {
        let index =
            self.effects.binary_search_by_key(&effect.0, |playing| playing.serials.start).ok()?;
        (!self.effects[index].is_removed).then_some(index)
    }

    fn rows(&self, index: usize) -> Range<usize> {
        let row = |serial| self.emitters.partition_point(|live| live.serial < serial);
        row(self.effects[index].serials.start)..row(self.effects[index].serials.end)
    }

    fn members(&mut self, index: usize) -> &mut [Box<LiveEmitter>] {
        let rows = self.rows(index);
        &mut self.emitters[rows]
    }
}

/// Its emitters, each with the slots that it takes.
fn sized(effect: &Effect) -> impl Iterator<Item = Emitter> {
    let sized = |(emitter, capacity): (&Emitter, u64)| Emitter {
        capacity: capacity as u32,
        ..emitter.clone()
    };
    effect.emitters.iter().zip(effect.capacities()).map(sized)
}

/// An effect can be anywhere. Its parts wait while they are outside the world.
fn review_position(review: &mut Review, position: &mut Vec2) {
    review.finite("position", position.to_array());
}

/// Names the emitter that a flaw is in.
fn explain(effect: &Effect, flaw: &Flaw) -> String {
    let index = flaw.key.split('.').nth(1).and_then(|it| it.parse::<usize>().ok());
    match index.map(|index| &effect.emitters[index].name).filter(|name| !name.is_empty()) {
        Some(name) => format!("in `play` for {name:?}, {flaw}"),
        None => format!("in `play`, {flaw}"),
    }
}
