//! Which frames of an atlas make an animation, and in what order.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Frame, without_ending};
use crate::asset::Clip;
use crate::asset::document::Fault;

const DEFAULT_SECONDS: f32 = 0.1;

/// A named run of frames, as Aseprite exports it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// The index of its first frame.
    pub from: usize,
    /// The index of its last frame.
    pub to: usize,
    /// The way that it runs.
    pub direction: Direction,
    /// How many passes it plays, if not for ever. There and back is two.
    pub repeat: Option<u32>,
}

/// The way that a [`Tag`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back.
    Pingpong,
    /// Last to first and back.
    PingpongReverse,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug)]
pub struct Reel {
    pub name: String,
    order: Order,
}

#[derive(Clone, Debug)]
enum Order {
    Tagged(Tag),
    Listed(Vec<usize>),
    /// It needs frames that are not there, as after exporting only some, or to several files.
    Broken(Fault),
}

impl Reel {
    pub fn fault(&self) -> Option<&Fault> {
        if let Order::Broken(fault) = &self.order { Some(fault) } else { None }
    }

    pub fn clip(&self, frames: &[Frame]) -> Option<Clip> {
        let seconds = |index: usize| frames[index].seconds.unwrap_or(DEFAULT_SECONDS);
        let clip = |order: &[usize]| {
            Clip::new(order.iter().map(|&index| (frames[index].sprite.clone(), seconds(index))))
        };
        let tag = match &self.order {
            Order::Listed(order) => return clip(order),
            Order::Tagged(tag) => tag,
            Order::Broken(_) => return None,
        };
        let mut order: Vec<_> = (tag.from..=tag.to).collect();
        if matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse) {
            order.reverse();
        }
        let pass: f32 = order.iter().map(|&index| seconds(index)).sum();
        let mut saved = [0.0; 2];
        if matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse)
            && let [first, between @ .., last] = &order.clone()[..]
        {
            // The frame at each turn is shown once, for two passes.
            order.extend(between.iter().rev());
            saved = [seconds(*last), seconds(*first)];
        }
        let Some(passes) = tag.repeat else { return clip(&order) };
        let turns = [passes / 2, (passes - 1) / 2].map(|count| count as f32);
        let end = pass * passes as f32 - turns[0] * saved[0] - turns[1] * saved[1];
        Some(clip(&order)?.until(end))
    }
}

pub fn reels(
    frames: &[Frame],
    tags: &[Tag],
    lists: Vec<(String, Vec<String>)>,
    by_name: &HashMap<String, usize>,
) -> Vec<Reel> {
    let tagged = tags.iter().map(|tag| {
        let (Tag { name, from, to, .. }, last) = (tag, frames.len() - 1);
        let order = match from <= to && *to <= last {
            true => Order::Tagged(tag.clone()),
            false => Order::Broken(format!(
                "tag {name:?} runs from {from} to {to}, of frames 0 to {last}"
            )),
        };
        (name.clone(), order)
    });
    let listed = lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| {
        let index = |frame: &String| {
            let fault = || format!("animation {name:?} lists {frame:?}, which is not in this file");
            by_name.get(frame).copied().ok_or_else(fault)
        };
        let order = list.iter().map(index).collect::<Result<_, _>>();
        (name, order.map_or_else(Order::Broken, Order::Listed))
    });
    let mut uses = HashMap::new();
    let named_once = |(name, order): (String, _)| match uses
        .entry(name.clone())
        .and_modify(|it| *it += 1)
        .or_insert(1)
    {
        1 => Reel { name, order },
        count => Reel { name: format!("{name} ({count})"), order },
    };
    let own: Vec<_> = tagged.chain(listed).map(named_once).collect();
    if own.is_empty() { numbered_reels(frames) } else { own }
}

fn numbered_reels(frames: &[Frame]) -> Vec<Reel> {
    let mut all_series: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (index, frame) in frames.iter().enumerate() {
        if let Some((name, number)) = series(&frame.name) {
            all_series.entry(name).or_default().push((number, index));
        }
    }
    let moving = all_series.into_iter().filter(|(_, members)| members.len() > 1);
    let reel = |(name, mut members): (&str, Vec<_>)| {
        members.sort_unstable();
        let order = Order::Listed(members.into_iter().map(|(_, index)| index).collect());
        Reel { name: if name.is_empty() { "all" } else { name }.to_owned(), order }
    };
    moving.map(reel).collect()
}

/// `walk` and 7, for `walk_07.png`.
pub fn series(frame: &str) -> Option<(&str, u64)> {
    let stem = without_ending(frame);
    let stem = stem.rsplit_once('@').map_or(stem, |(stem, _scale)| stem).trim_end_matches(')');
    let digits = stem.bytes().rev().take_while(u8::is_ascii_digit).count();
    // Animate puts four digits straight after a name, which may itself end in one.
    let (name, number) = stem.split_at(stem.len() - digits.min(4));
    Some((
        name.trim_end_matches('0').trim_end_matches([' ', '_', '-', '/', '.', '(']),
        number.parse().ok()?,
    ))
}
