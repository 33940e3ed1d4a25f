//! An effect, which can start again whenever it ends.

use motefield::prelude::*;
use motefield::shell::theme::grouped;

use super::roam::Roam;
use super::{Exhibit, draw_effect};

pub const EFFECT_BACKGROUND: Color = Color::hex(0x070910);
pub const EFFECT_BLOOM: f32 = 0.6;

pub struct EffectView {
    effect: Effect,
    playing: Option<EffectId>,
    repeats: bool,
    live: u32,
    roam: Roam,
}

impl EffectView {
    pub fn new(effect: Effect, repeats: bool) -> Self {
        let roam = Roam::over(Rect::centered(Vec2::ZERO, vec2(1_200.0, 600.0)));
        Self { effect, playing: None, repeats, live: 0, roam }
    }
}

impl Exhibit for EffectView {
    fn tick(&mut self, cx: &mut Tick) {
        self.roam.tick(cx);
        if self.playing.is_none_or(|id| self.repeats && !cx.particles.is_playing(id)) {
            self.playing = Some(cx.particles.play(&self.effect, Vec2::ZERO));
        }
        self.live = cx.particles.total_live();
    }

    fn draw(&self, canvas: &mut Canvas) {
        (canvas.background, canvas.bloom) = (EFFECT_BACKGROUND, EFFECT_BLOOM);
        canvas.camera = self.roam.camera;
        draw_effect(canvas, &self.effect, Vec2::ZERO);
    }

    fn captions(&self) -> (String, &'static str) {
        (format!("{} particles", grouped(self.live)), Roam::HINTS)
    }
}
