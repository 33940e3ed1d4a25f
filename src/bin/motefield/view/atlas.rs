//! An atlas: a page of its frames, one of them large, and one of its animations.

use motefield::input::{Event, Nav};
use motefield::prelude::*;
use motefield::shell::theme;

use super::{Exhibit, chequers, draw_chequers, shortened};

const COLUMNS: usize = 7;
const PER_PAGE: usize = COLUMNS * 5;
const CELL: Vec2 = vec2(124.0, 124.0);
const FRAME_PANEL: Rect = Rect::new(vec2(892.0, 58.0), vec2(376.0, 304.0));
const CLIP_PANEL: Rect = Rect::new(vec2(892.0, 372.0), vec2(376.0, 304.0));
/// A clip that stops is shown again after this long.
const REST: f32 = 0.7;

pub struct AtlasView {
    atlas: Atlas,
    chequers: Sprite,
    frame: usize,
    animation: usize,
    playing: Option<Playback>,
}

struct Playback {
    name: String,
    clip: Clip,
    stops: bool,
    seconds: f32,
}

impl AtlasView {
    pub fn new(atlas: Atlas) -> Self {
        let chequers = chequers().into();
        let mut view = Self { atlas, chequers, frame: 0, animation: 0, playing: None };
        view.change_animation(0);
        view
    }

    fn change_frame(&mut self, by: isize) {
        self.frame = self.frame.saturating_add_signed(by).min(self.atlas.frames().len() - 1);
    }

    fn change_animation(&mut self, by: isize) {
        let count = self.atlas.animations().count().max(1) as isize;
        self.animation = (self.animation as isize + by).rem_euclid(count) as usize;
        self.playing = self.atlas.animations().nth(self.animation).and_then(|name| {
            let stops = self.atlas.tags().get(self.animation).is_some_and(|it| it.repeat.is_some());
            let clip = self.atlas.clip(name).ok()?;
            Some(Playback { name: name.to_owned(), clip, stops, seconds: 0.0 })
        });
    }

    /// The frames on the page that is showing, and where each goes.
    fn cells(&self) -> impl Iterator<Item = (usize, Rect)> + use<> {
        let frames = (self.frame / PER_PAGE * PER_PAGE..self.atlas.frames().len()).take(PER_PAGE);
        frames.map(|index| {
            let place = vec2((index % COLUMNS) as f32, (index % PER_PAGE / COLUMNS) as f32);
            (index, Rect::new(vec2(12.0, 58.0) + place * CELL, CELL - 6.0))
        })
    }

    /// Draws `sprite` as large as fits over two lines of text, and returns where its pivot is.
    fn draw_fitted(&self, hud: &mut Layer, sprite: &Sprite, reach: Rect, panel: Rect) -> Vec2 {
        let room = Rect { min: panel.min + 6.0, max: panel.max - vec2(6.0, panel.size().y / 6.0) };
        let fit = (room.size() / reach.size()).min_element();
        let (scale, filter) = if fit >= 2.0 {
            (fit.floor(), Filter::Nearest)
        } else {
            (fit.min(1.0), Filter::Linear)
        };
        let area = Rect::centered(room.center(), reach.size() * scale);
        let pivot = area.min.round() - reach.min * scale;
        hud.rect(panel, theme::PANEL).rounded(8.0);
        draw_chequers(hud, &self.chequers, Rect::new(area.min.round(), area.size()), 8.0);
        hud.sprite(sprite, pivot).scale(scale).filter(filter);
        pivot
    }

    fn draw_frame(&self, hud: &mut Layer) {
        let frame = &self.atlas.frames()[self.frame];
        let pivot = self.draw_fitted(hud, &frame.sprite, reach(&frame.sprite), FRAME_PANEL);
        if FRAME_PANEL.contains(pivot) {
            hud.circle(pivot, 4.0, theme::ACCENT).outline(1.5);
        }
        let size = frame.sprite.size();
        let time = frame.seconds.map(|it| format!(", {:.0} ms", it * 1_000.0)).unwrap_or_default();
        let facts = format!("frame {}: {}x{}{time}", self.frame, size.x, size.y);
        caption(hud, FRAME_PANEL, &frame.name, &facts);
    }

    fn draw_clip(&self, hud: &mut Layer) {
        let Some(Playback { name, clip, seconds, .. }) = &self.playing else {
            hud.text("No animations", CLIP_PANEL.center()).centered().color(theme::QUIET);
            return;
        };
        let all = clip.sprites().map(reach).fold(reach(clip.at(0.0)), Rect::union);
        self.draw_fitted(hud, clip.at(*seconds), all, CLIP_PANEL);
        let (number, count) = (self.animation + 1, self.atlas.animations().count());
        let facts = format!("animation {number} of {count}: {:.2} s", clip.duration());
        caption(hud, CLIP_PANEL, name, &facts);
    }
}

/// What a sprite covers, from its pivot.
fn reach(sprite: &Sprite) -> Rect {
    let size = sprite.size().as_vec2();
    Rect::new(-sprite.pivot() * size, size)
}

fn caption(hud: &mut Layer, panel: Rect, name: &str, facts: &str) {
    let foot = vec2(panel.center().x, panel.max.y);
    hud.text(shortened(name, 38), foot - Vec2::Y * 36.0).size(16.0).bold().centered();
    hud.text(facts, foot - Vec2::Y * 15.0).size(14.0).centered().color(theme::QUIET);
}

impl Exhibit for AtlasView {
    fn tick(&mut self, cx: &mut Tick) {
        if let Some(Playback { clip, stops, seconds, .. }) = &mut self.playing {
            *seconds = (*seconds + cx.dt) % (clip.duration() + if *stops { REST } else { 0.0 });
        }
        for event in &cx.host.events {
            match *event {
                Event::Nav(Nav::Step(x, 0)) => self.change_frame(x.into()),
                Event::Nav(Nav::Step(0, y)) => self.change_animation(y.into()),
                Event::Scroll(notches) => self.change_frame((-notches * COLUMNS as f32) as isize),
                Event::Click(at) if CLIP_PANEL.contains(at) => self.change_animation(1),
                Event::Click(at) => {
                    let clicked = self.cells().find(|(_, cell)| cell.contains(at));
                    self.frame = clicked.map_or(self.frame, |(index, _)| index);
                }
                _ => {}
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let hud = canvas.hud();
        for (index, cell) in self.cells() {
            let frame = &self.atlas.frames()[index];
            self.draw_fitted(hud, &frame.sprite, reach(&frame.sprite), cell);
            let foot = vec2(cell.center().x, cell.max.y - 10.0);
            hud.text(shortened(&frame.name, 17), foot).size(11.0).centered().color(theme::QUIET);
            if index == self.frame {
                hud.rect(cell, theme::ACCENT).rounded(8.0).outline(2.0);
            }
        }
        self.draw_frame(hud);
        self.draw_clip(hud);
    }

    fn captions(&self) -> (String, &'static str) {
        let (format, count) = (self.atlas.format(), self.atlas.frames().len());
        let (page, pages) = (self.frame / PER_PAGE + 1, count.div_ceil(PER_PAGE));
        let hints = "Left, right, wheel or click: frame    Up or down: animation";
        (format!("{format} atlas, {count} frames, page {page} of {pages}"), hints)
    }
}
