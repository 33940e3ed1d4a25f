//! One level being played: all of its rules, and nothing for show. The bot plays ahead in clones of it.

use std::rc::Rc;

use motefield::math::IVec2;
use motefield::prelude::*;
use motefield::tiles::{Block, Solidity, Surface, TileGrid};

use super::controls::Controls;
use super::hero::Hero;
use super::level::Level;
use super::stream::Exposure;
use super::things::{Kind, Thing};

/// Only things this near to the hero move, or are solid.
const ACTIVE: f32 = 480.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped,
    Landed,
    Coin(Vec2),
    Gem(Vec2),
    Heart(Vec2),
    Lit(Vec2),
    Stomped(Vec2),
    Broke(IVec2),
    Died(&'static str),
    Arrived,
}

#[derive(Clone)]
pub struct World {
    pub level: Rc<Level>,
    pub grid: TileGrid,
    pub hero: Hero,
    pub things: Vec<Thing>,
    pub clock: u32,
    pub broken: u32,
    /// Ticks of the level's time that have been used.
    spent: u32,
    checkpoint: Vec2,
    /// Room for the blocks of one tick.
    solids: Vec<Block>,
}

impl World {
    pub fn new(level: &Rc<Level>) -> Self {
        Self {
            level: Rc::clone(level),
            grid: level.grid.clone(),
            hero: Hero::new(level.start),
            things: level.things.clone(),
            clock: 0,
            broken: 0,
            spent: 0,
            checkpoint: level.start,
            solids: Vec::new(),
        }
    }

    pub fn ticks_left(&self) -> u32 {
        self.level.time_limit.saturating_sub(self.spent)
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        let near = self.hero.body.area.grown(ACTIVE);
        self.things.iter().filter_map(Thing::block).filter(move |block| block.area.overlaps(near))
    }

    pub fn respawn(&mut self) {
        self.hero = Hero::new(self.checkpoint);
    }

    /// A tick in which the hero takes no part.
    pub fn idle(&mut self) {
        self.hero.rest();
        self.move_things();
    }

    pub fn tick(&mut self, controls: Controls, exposure: Exposure, events: &mut Vec<Event>) {
        self.spent += 1;
        self.move_things();
        let (before, mut blocks) = (self.hero.body, std::mem::take(&mut self.solids));
        blocks.extend(self.blocks());
        let (has_jumped, bumps) = self.hero.tick(controls, exposure, &self.grid, &blocks);
        blocks.clear();
        self.solids = blocks;
        events.extend(has_jumped.then_some(Event::Jumped));
        events.extend(
            (self.hero.body.ground.is_some() && before.velocity.y > 150.0).then_some(Event::Landed),
        );
        self.keep_in_bounds();
        if let Some(Surface::Tile(cell)) = bumps.ceiling {
            self.smash(cell, events);
        }
        match self.hero.body.ground {
            Some(Surface::Block(id)) => {
                self.things.iter_mut().filter(|it| it.id == id).for_each(Thing::tread_on)
            }
            Some(Surface::Tile(_)) if self.hero.is_pounding => {
                let under = self.hero.body.area.moved(Vec2::Y).grown(-0.5);
                self.grid.cells_in(under).for_each(|cell| self.smash(cell, events));
            }
            _ => {}
        }
        let is_bitten = self.meet_things(before.area.max.y, events);
        let (hero, has_arrived) = (&self.hero, events.last() == Some(&Event::Arrived));
        let fates = [
            (is_bitten, "Bitten"),
            (bumps.is_crushed, "Crushed"),
            (hero.heat >= 1.0, "Too hot"),
            (hero.body.area.min.y > self.level.map.bounds().max.y + 16.0, "A long way down"),
            (self.level.has_spikes_in(hero.body.area), "Ouch"),
        ];
        events
            .extend(fates.into_iter().find(|it| it.0 && !has_arrived).map(|it| Event::Died(it.1)));
    }

    fn move_things(&mut self) {
        self.clock += 1;
        let (hero, near) = (self.hero.body.area, self.hero.body.area.grown(ACTIVE));
        for thing in &mut self.things {
            if !matches!(thing.kind, Kind::Beetle { .. }) || thing.area.overlaps(near) {
                thing.tick(self.clock, &self.grid, hero);
            }
        }
    }

    /// The sides of a level are walls.
    fn keep_in_bounds(&mut self) {
        let (bounds, area) = (self.grid.bounds(), &mut self.hero.body.area);
        *area = area.moved(
            Vec2::X * ((bounds.min.x - area.min.x).max(0.0) + (bounds.max.x - area.max.x).min(0.0)),
        );
    }

    fn smash(&mut self, cell: IVec2, events: &mut Vec<Event>) {
        if self.level.bricks.contains_key(&cell) && self.grid.get(cell) == Solidity::Solid {
            self.grid.set(cell, Solidity::Empty);
            self.broken += 1;
            events.push(Event::Broke(cell));
        }
    }

    /// `feet` is how low the hero was before this tick. Returns whether a beetle got it.
    fn meet_things(&mut self, feet: f32, events: &mut Vec<Event>) -> bool {
        let (hero, mut is_bitten, mut has_arrived) = (&mut self.hero, false, false);
        self.things.retain_mut(|Thing { kind, area, .. }| {
            if !area.overlaps(hero.body.area) {
                return true;
            }
            let at = area.center();
            match kind {
                Kind::Coin => events.push(Event::Coin(at)),
                Kind::Gem => events.push(Event::Gem(at)),
                Kind::Heart => events.push(Event::Heart(at)),
                Kind::Beetle { .. } if feet < at.y => {
                    hero.spring();
                    events.push(Event::Stomped(at));
                    return false;
                }
                Kind::Beetle { .. } => is_bitten = true,
                Kind::Checkpoint { is_lit } => {
                    let footing = self.level.footing(vec2(at.x, area.max.y));
                    self.checkpoint = footing.unwrap_or(self.checkpoint);
                    events.extend((!std::mem::replace(is_lit, true)).then_some(Event::Lit(at)));
                }
                Kind::Goal => has_arrived = true,
                Kind::Crumble { .. } | Kind::Mover { .. } => {}
            }
            !matches!(kind, Kind::Coin | Kind::Gem | Kind::Heart)
        });
        events.extend(has_arrived.then_some(Event::Arrived));
        is_bitten
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        let Hero { body, heat, .. } = self.hero;
        hasher
            .add((self.clock, self.broken, heat.to_bits()))
            .add_vec2(body.area.min)
            .add_vec2(body.velocity);
        self.things.iter().for_each(|thing| _ = hasher.add_vec2(thing.area.min));
    }
}
