//! Things to choose between, laid out anywhere, and a focus that any device can move.

use super::theme;
use crate::input::{Event, Nav};
use crate::math::{Rect, Vec2, vec2};
use crate::render::Layer;

/// The width of a stepper's value and its two arrows.
const STEPPER: f32 = 170.0;

pub struct Item<C> {
    pub choice: C,
    pub area: Rect,
    pub label: String,
    pub style: Style,
}

#[derive(PartialEq)]
pub enum Style {
    Button,
    /// A large label, with this line under it.
    Card(String),
    /// A label on the left, with this on the right.
    Value(String),
    /// The same, with arrows that step the value down and up.
    Stepper(String),
    /// Only a focus ring, over something that the page draws.
    Bare,
}

impl<C> Item<C> {
    pub fn new(choice: C, area: Rect, label: impl Into<String>) -> Self {
        Self { choice, area, label: label.into(), style: Style::Button }
    }

    pub fn styled(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

/// Equal buttons side by side, filling `area`.
pub fn row<C, L: Into<String>>(area: Rect, buttons: Vec<(C, L)>) -> impl Iterator<Item = Item<C>> {
    const GAP: f32 = 10.0;
    let pitch = (area.size().x + GAP) / buttons.len() as f32;
    buttons.into_iter().enumerate().map(move |(index, (choice, label))| {
        let corner = area.min + Vec2::X * pitch * index as f32;
        Item::new(choice, Rect::new(corner, vec2(pitch - GAP, area.size().y)), label)
    })
}

/// What an event did to a menu.
#[derive(Debug, PartialEq)]
pub enum Outcome<C> {
    Moved,
    /// With -1 or 1 for a stepper's arrows, and 1 otherwise.
    Chose(C, i8),
    Back,
}

pub struct Menu<C> {
    items: Vec<Item<C>>,
    focus: usize,
}

impl<C: Copy + PartialEq> Menu<C> {
    pub fn new() -> Self {
        Self { items: Vec::new(), focus: 0 }
    }

    /// The focus stays on its choice, if that is still there.
    pub fn set_items(&mut self, items: Vec<Item<C>>) {
        let focused = self.items.get(self.focus).map(|item| item.choice);
        self.focus = items.iter().position(|item| Some(item.choice) == focused).unwrap_or(0);
        self.items = items;
    }

    pub fn handle(&mut self, event: &Event) -> Option<Outcome<C>> {
        let under = |at: Vec2| self.items.iter().position(|item| item.area.contains(at));
        let is_stepper = |item: &Item<C>| matches!(item.style, Style::Stepper(_));
        let focused = self.items.get(self.focus);
        match *event {
            Event::Nav(Nav::Back) => Some(Outcome::Back),
            Event::Nav(Nav::Accept) => Some(Outcome::Chose(focused?.choice, 1)),
            Event::Nav(Nav::Step(step, 0)) if is_stepper(focused?) => {
                Some(Outcome::Chose(focused?.choice, step))
            }
            Event::Nav(Nav::Step(x, y)) => {
                self.move_to(self.neighbour(focused?.area, vec2(x.into(), y.into()))?)
            }
            Event::Hover(at) => self.move_to(under(at)?),
            Event::Click(at) => {
                self.focus = under(at)?;
                let item = &self.items[self.focus];
                let is_down = is_stepper(item)
                    && (STEPPER / 2.0..STEPPER + 20.0).contains(&(item.area.max.x - at.x));
                Some(Outcome::Chose(item.choice, if is_down { -1 } else { 1 }))
            }
            _ => None,
        }
    }

    fn move_to(&mut self, index: usize) -> Option<Outcome<C>> {
        (std::mem::replace(&mut self.focus, index) != index).then_some(Outcome::Moved)
    }

    /// The nearest item that way. From the end of a column it goes on to the top of the next, and
    /// round, so that up and down alone reach everything that is in columns.
    fn neighbour(&self, from: Rect, way: Vec2) -> Option<usize> {
        let ahead = |item: &Item<C>| (item.area.center() - from.center()).dot(way);
        let aside = |item: &Item<C>| {
            (item.area.grown(1.0).clamp(from.center()) - from.center()).perp_dot(way).abs()
        };
        let in_line = |item: &&Item<C>| {
            (item.area.min.max(from.min) - item.area.max.min(from.max)).dot(way.perp().abs()) < 0.0
        };
        let cost = |index: &usize| ahead(&self.items[*index]) + 2.0 * aside(&self.items[*index]);
        let candidates = (0..self.items.len()).filter(|&index| {
            Some(&self.items[index]).filter(in_line).is_some_and(|it| ahead(it) > 1.0)
        });
        let in_order = (self.focus + self.items.len())
            .checked_add_signed(way.element_sum() as isize)?
            % self.items.len();
        candidates.min_by(|a, b| cost(a).total_cmp(&cost(b))).or(Some(in_order))
    }

    /// Boxes first and then all the text, which makes two draw calls.
    pub fn draw(&self, hud: &mut Layer) {
        for (index, Item { area, style, .. }) in self.items.iter().enumerate() {
            if *style != Style::Bare {
                let tint = if index == self.focus { 0.2 } else { 0.07 };
                hud.rect(*area, theme::NIGHT.lerp(theme::ACCENT, tint).faded(0.92)).rounded(10.0);
            }
            if index == self.focus {
                hud.rect(*area, theme::ACCENT).rounded(10.0).outline(2.0);
            }
        }
        self.items.iter().for_each(|item| draw_label(hud, item));
    }
}

fn draw_label<C>(hud: &mut Layer, Item { area, label, style, .. }: &Item<C>) {
    let (center, from_right) = (area.center(), |x: f32| vec2(area.max.x - x, area.center().y));
    match style {
        Style::Button => {
            _ = hud.text(label, center).size(18.0).bold().centered().color(theme::TEXT)
        }
        Style::Card(line) => {
            hud.text(label, center - Vec2::Y * 14.0)
                .size(30.0)
                .bold()
                .centered()
                .color(theme::TEXT);
            hud.text(line, center + Vec2::Y * 22.0).size(15.0).centered().color(theme::QUIET);
        }
        Style::Value(_) | Style::Stepper(_) => {
            hud.text(label, vec2(area.min.x + 16.0, center.y))
                .size(17.0)
                .anchor(0.0, 0.5)
                .color(theme::TEXT);
        }
        Style::Bare => {}
    }
    if let Style::Value(value) = style {
        hud.text(value, from_right(16.0)).size(17.0).bold().anchor(1.0, 0.5).color(theme::ACCENT);
    } else if let Style::Stepper(value) = style {
        hud.text(value, from_right(STEPPER / 2.0))
            .size(17.0)
            .bold()
            .centered()
            .color(theme::ACCENT);
        for (arrow, x) in [("◀", STEPPER - 20.0), ("▶", 20.0)] {
            hud.text(arrow, from_right(x)).size(12.0).centered().color(theme::QUIET);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A column of two steppers, `a` and `b`; `c` beside `a`; and `d` and `e` in a row below.
    fn menu() -> Menu<char> {
        let cell = |x, y| Rect::new(vec2(x, y), vec2(400.0, 40.0));
        let stepper =
            |choice, area| Item::new(choice, area, "").styled(Style::Stepper(String::new()));
        let mut items = vec![
            stepper('a', cell(0.0, 0.0)),
            stepper('b', cell(0.0, 50.0)),
            Item::new('c', cell(410.0, 0.0), ""),
        ];
        items.extend(row(
            Rect::new(vec2(420.0, 120.0), vec2(300.0, 40.0)),
            vec![('d', ""), ('e', "")],
        ));
        let mut menu = Menu::new();
        menu.set_items(items);
        menu
    }

    #[test]
    fn steps_go_to_the_nearest_item_and_round_the_ends() {
        let menu = &mut menu();
        let steps = [(0, 1), (0, 1), (0, 1), (1, 0), (0, -1), (-1, 0), (0, -1)];
        let visited = steps.map(|(x, y)| {
            (menu.handle(&Event::Nav(Nav::Step(x, y))), menu.items[menu.focus].choice).1
        });
        assert_eq!(String::from_iter(visited), "bceaedc");
    }

    #[test]
    fn a_stepper_goes_both_ways_by_key_or_by_click() {
        let menu = &mut menu();
        let events = [
            Event::Nav(Nav::Step(-1, 0)),
            Event::Click(vec2(250.0, 70.0)),
            Event::Click(vec2(380.0, 70.0)),
        ];
        let outcomes = events.map(|event| menu.handle(&event).unwrap());
        assert_eq!(
            outcomes,
            [Outcome::Chose('a', -1), Outcome::Chose('b', -1), Outcome::Chose('b', 1)]
        );
        assert_eq!(menu.handle(&Event::Click(vec2(900.0, 900.0))), None);
    }
}
