//! The settings.

use super::keys::Keys;
use crate::math::{Rect, vec2};
use crate::particles::Sim;
use crate::render::{Canvas, LightQuality};
use crate::scene::{Flow, Host, Tick};
use crate::shell::calibration::COUNTS;
use crate::shell::menu::{Item, Style};
use crate::shell::page::{Page, open};
use crate::shell::{Arcade, theme};

const RENDER_SCALES: [f32; 6] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0];
const ROWS: usize = 6;

pub struct Options;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Particles,
    Executor,
    RenderScale,
    Bloom,
    Light,
    Fullscreen,
    ShowFps,
    Music,
    Effects,
    Mute,
    Calm,
    Keys,
    Back,
}

/// The next of `values` above or below `current`, which need not be one of them.
fn stepped<T: Copy + PartialOrd>(values: &[T], current: T, step: i8) -> T {
    let mut values = values.iter().copied();
    if step > 0 { values.find(|&it| it > current) } else { values.rfind(|&it| it < current) }
        .unwrap_or(current)
}

/// The count of the first game that lets the player choose.
fn particles(arcade: &Arcade) -> Option<u32> {
    arcade.games().iter().find(|game| game.info().scales).map(|game| arcade.particles(&**game))
}

impl Page for Options {
    type Choice = Choice;

    fn items(&self, arcade: &Arcade, host: &Host) -> Vec<Item<Choice>> {
        let now = &host.preferences;
        let switch = |is_on: bool| Style::Value(if is_on { "On" } else { "Off" }.to_owned());
        let percent = |share: f32| Style::Stepper(format!("{:.0}%", share * 100.0));
        let executor = ["GPU if it can", "GPU", "CPU"][now.sim as usize];
        let rows = [
            (
                Choice::Particles,
                "Particles",
                Style::Stepper(theme::short(particles(arcade).unwrap_or(0))),
            ),
            (Choice::Executor, "Simulate on", Style::Value(executor.to_owned())),
            (Choice::RenderScale, "Render scale", percent(now.render_scale)),
            (Choice::Bloom, "Bloom", switch(host.has_bloom())),
            (Choice::Fullscreen, "Full screen", switch(now.fullscreen)),
            (Choice::ShowFps, "Show the frame rate", switch(now.show_fps)),
            (Choice::Music, "Music", percent(now.volumes.music)),
            (Choice::Effects, "Effects", percent(now.volumes.effects)),
            (Choice::Mute, "Mute", switch(now.volumes.muted)),
            (Choice::Calm, "Reduce flashing and shake", switch(now.calm)),
            (Choice::Keys, "Keys", Style::Button),
            (Choice::Back, "Back", Style::Button),
        ];
        let place = |column: usize, row: usize| {
            let cell = vec2(column as f32, row as f32);
            Rect::new(vec2(230.0, 205.0) + cell * vec2(420.0, 56.0), vec2(400.0, 46.0))
        };
        let quality = Style::Value(format!("{:?}", host.light_quality()));
        let light = Item::new(Choice::Light, place(0, ROWS), "Light").styled(quality);
        rows.into_iter()
            .skip(particles(arcade).is_none().into())
            .enumerate()
            .map(|(index, (choice, label, style))| {
                Item::new(choice, place(index / ROWS, index % ROWS), label).styled(style)
            })
            .chain([light])
            .collect()
    }

    fn choose(&mut self, choice: Choice, step: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        let (now, has_bloom) = (cx.host.preferences.clone(), cx.host.has_bloom());
        let particles = particles(arcade).unwrap_or(0);
        let next_light = [LightQuality::Medium, LightQuality::High, LightQuality::Low]
            [cx.host.light_quality() as usize];
        let louder =
            |volume: f32| ((volume * 10.0).round() + f32::from(step)).clamp(0.0, 10.0) / 10.0;
        match choice {
            Choice::Keys => return open(arcade, Keys::default()),
            Choice::Back => return Flow::pop(),
            _ => {}
        }
        arcade.change(cx, |it, flags| match choice {
            Choice::Particles => {
                (it.particles, flags.particles) = (Some(stepped(&COUNTS, particles, step)), None)
            }
            // Never `Gpu`: saved, it would stop the program from starting on an adapter without it.
            Choice::Executor => {
                (it.sim, flags.sim) = (if now.sim == Sim::Cpu { Sim::Auto } else { Sim::Cpu }, None)
            }
            Choice::RenderScale => {
                (it.render_scale, flags.render_scale) =
                    (stepped(&RENDER_SCALES, now.render_scale, step), None)
            }
            Choice::Bloom => (it.bloom, flags.bloom) = (Some(!has_bloom), None),
            Choice::Light => (it.light, flags.light) = (Some(next_light), None),
            Choice::Fullscreen => it.fullscreen = !now.fullscreen,
            Choice::ShowFps => it.show_fps = !now.show_fps,
            Choice::Music => it.volume.music = louder(now.volumes.music),
            Choice::Effects => it.volume.effects = louder(now.volumes.effects),
            Choice::Mute => it.volume.muted = !now.volumes.muted,
            Choice::Calm => it.reduced_flashing = !now.calm,
            Choice::Keys | Choice::Back => {}
        });
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        theme::panel(canvas.hud(), theme::centered(120.0, 880.0, 526.0), "Settings");
        theme::note(canvas.hud(), "Changes to the particles take effect with the next run.", 616.0);
    }
}
