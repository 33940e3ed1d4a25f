//! What F3 shows: a graph of frame times, and where they go.

use std::collections::VecDeque;
use std::fmt::Display;
use std::time::Duration;

use crate::input::{Button, Key, Latch};
use crate::math::{Color, Rect, Vec2, vec2};
use crate::render::{Canvas, Layer};
use crate::shell::theme::{ACCENT, NIGHT, QUIET, TEXT, WARNING, grouped};
use crate::time::{TICK, Timings, Work};

const FRAMES: usize = 120;
const WIDTH: f32 = 240.0;
const GRAPH_HEIGHT: f32 = 72.0;
/// The time at the top of the graph.
const GRAPH_SECONDS: f32 = 3.0 * TICK;
const LINE: f32 = 16.0;
/// Numbers hold still for this long, so that they can be read.
const HOLD: Duration = Duration::from_millis(400);
/// For each of the CPU's stages.
const COLORS: [u32; 8] =
    [0xb48cff, 0x6cffb4, 0xffc45c, 0xff8fc8, 0xff7a50, 0x4fd8ff, 0x5a74b8, 0x7c8494];

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub frame: Duration,
    pub timings: Timings,
    pub draw_calls: usize,
    pub particles: u32,
}

#[derive(Default)]
pub struct Profiler {
    pub is_shown: bool,
    /// Newest last.
    samples: VecDeque<Sample>,
    /// The means of the last stretch, and its longest frame.
    shown: Option<(Sample, Duration)>,
    /// The samples since then.
    fresh: usize,
}

impl Profiler {
    pub fn listen(&mut self, latch: &Latch) {
        if latch.has_press_of(Button::Key(Key::F3)) {
            *self = Self { is_shown: !self.is_shown, ..Self::default() };
        }
    }

    pub fn record(&mut self, sample: Sample) {
        if self.samples.len() == FRAMES {
            self.samples.pop_front();
        }
        self.samples.push_back(sample);
        self.fresh += 1;
        let stretch = self.samples.iter().rev().take(self.fresh);
        let time: Duration = stretch.clone().map(|it| it.frame).sum();
        if time < HOLD && self.fresh < FRAMES && self.shown.is_some() {
            return;
        }
        let mut mean = Sample { frame: time / self.fresh as u32, ..sample };
        for work in Work::ALL {
            // The GPU's times come for only some frames.
            let times = stretch
                .clone()
                .map(|it| it.timings[work])
                .filter(|it| !work.is_on_gpu() || !it.is_zero());
            mean.timings[work] = times.clone().sum::<Duration>() / times.count().max(1) as u32;
        }
        (self.shown, self.fresh) =
            (Some((mean, stretch.map(|it| it.frame).max().unwrap_or_default())), 0);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let Some((mean, longest)) = self.shown else { return };
        let stages = || Work::ALL.into_iter().filter(|&work| !mean.timings[work].is_zero());
        let height = GRAPH_HEIGHT + 8.0 + LINE * (4 + stages().count()) as f32;
        let (hud, corner) = (canvas.hud(), vec2(24.0, 90.0));
        hud.rect(Rect::new(corner, vec2(WIDTH, height)).grown(10.0), NIGHT.faded(0.9))
            .rounded(10.0);
        self.draw_graph(hud, corner + Vec2::Y * GRAPH_HEIGHT);

        let mut at = corner + Vec2::Y * (GRAPH_HEIGHT + 8.0);
        let mut line = |name: &str, value: &dyn Display, color: Color| {
            hud.text(name, at).size(13.0).color(color);
            hud.text(value, at + Vec2::X * WIDTH).size(13.0).anchor(1.0, 0.0).color(TEXT);
            at.y += LINE;
        };
        let ms = |time: Duration| {
            std::fmt::from_fn(move |f| write!(f, "{:.2} ms", time.as_secs_f32() * 1e3))
        };
        line("frame", &ms(mean.frame), TEXT);
        line("longest", &ms(longest), QUIET);
        stages().for_each(|work| line(work.name(), &ms(mean.timings[work]), color_of(work)));
        line("draw calls", &mean.draw_calls, QUIET);
        line("live particles", &grouped(mean.particles), QUIET);
    }

    /// A column for each frame, stacked by stage, with a line at 60 frames a second.
    fn draw_graph(&self, hud: &mut Layer, foot: Vec2) {
        let pitch = WIDTH / FRAMES as f32;
        let height_of =
            |time: Duration| (time.as_secs_f32() / GRAPH_SECONDS).min(1.0) * GRAPH_HEIGHT;
        for (age, sample) in self.samples.iter().rev().enumerate() {
            let left = foot.x + WIDTH - pitch * (age + 1) as f32;
            let mut column = |from: Duration, to: Duration, color| {
                let (min, max) = (
                    vec2(left, foot.y - height_of(to)),
                    vec2(left + pitch, foot.y - height_of(from)),
                );
                hud.rect(Rect { min, max }, color);
            };
            column(Duration::ZERO, sample.frame, QUIET.faded(0.25));
            let mut below = Duration::ZERO;
            for work in Work::ALL.into_iter().filter(|work| !work.is_on_gpu()) {
                column(below, below + sample.timings[work], color_of(work));
                below += sample.timings[work];
            }
        }
        let level = foot - Vec2::Y * height_of(Duration::from_secs_f32(TICK));
        hud.line(level, level + Vec2::X * WIDTH, 1.0, WARNING.faded(0.8));
    }
}

fn color_of(work: Work) -> Color {
    COLORS.get(work as usize).map_or(ACCENT.lerp(TEXT, 0.6), |&code| Color::hex(code))
}
