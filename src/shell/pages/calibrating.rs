//! The first launch: the bot plays a few frames of each preset that is worth timing.

use std::time::Duration;

use crate::audio::Audio;
use crate::particles::{Particles, Sim};
use crate::platform::IS_BROWSER;
use crate::render::Canvas;
use crate::scene::{Flow, Host, Pace, Scene, Staging, Tick};
use crate::shell::calibration::{BROWSER_BUDGET, BUDGET, Preset, SOFTWARE_BUDGET, Search};
use crate::shell::menu::Item;
use crate::shell::page::{Page, PageScene};
use crate::shell::{Arcade, theme};

/// These fill the emitters and compile shaders, so they are not timed.
const WARM_UP: usize = 4;
const FRAMES: usize = 21;
/// On a slow machine a trial ends after this long, with fewer frames.
const LONGEST_TRIAL: Duration = Duration::from_millis(600);

pub struct Calibrating {
    search: Search,
    preset: Preset,
    game: Box<dyn Scene>,
    frames: Vec<Duration>,
}

impl Calibrating {
    pub fn begin(arcade: &Arcade, cx: &mut Tick) -> Flow {
        let has_gpu = cx.host.has_real_gpu();
        let is_software = cx.host.adapter().is_some_and(|it| it.is_software());
        let budget = match (is_software, IS_BROWSER) {
            (true, _) => SOFTWARE_BUDGET,
            (_, true) => BROWSER_BUDGET,
            _ => BUDGET,
        };
        let sims = match arcade.overrides().sim {
            Some(sim) => vec![sim],
            None if has_gpu && !IS_BROWSER => vec![Sim::Auto, Sim::Cpu],
            None => vec![Sim::Auto],
        };
        Self::go_on(Search::new(&sims, cx.host.has_bloom(), budget), arcade, cx)
    }

    /// Each trial is a scene of its own, because a scene keeps the executor that it starts with.
    fn go_on(search: Search, arcade: &Arcade, cx: &mut Tick) -> Flow {
        let Some(preset) = search.next().filter(|it| Particles::check_room(it.particles).is_ok())
        else {
            return Self::conclude(search.best(), arcade, cx);
        };
        let (arcade, now) = (arcade.clone(), &mut cx.host.preferences);
        (now.sim, now.render_scale, now.bloom) =
            (preset.sim, preset.render_scale, Some(preset.bloom));
        Flow::replace(move |cx| {
            let (game, info) = (&arcade.games()[0], arcade.games()[0].info());
            let game = game.start(cx, if info.scales { preset.particles } else { info.particles });
            PageScene::new(cx, arcade, Self { search, preset, game, frames: Vec::new() })
        })
    }

    fn conclude(best: Option<Preset>, arcade: &Arcade, cx: &mut Tick) -> Flow {
        let has_gpu = cx.host.has_real_gpu();
        arcade.change(cx, |settings, flags| {
            settings.calibrated = true;
            if let Some(best) = best {
                best.adopt(settings, &mut Default::default());
                settings.light = Some(best.light(has_gpu));
                settings.sim = if flags.sim.is_none() { best.sim } else { settings.sim };
            }
        });
        arcade.go_home()
    }
}

impl Page for Calibrating {
    type Choice = ();

    fn items(&self, _: &Arcade, _: &Host) -> Vec<Item<()>> {
        vec![Item::new((), theme::centered(410.0, 200.0, 46.0), "Skip")]
    }

    fn choose(&mut self, (): (), _: i8, arcade: &Arcade, cx: &mut Tick) -> Flow {
        self.back(arcade, cx)
    }

    fn back(&mut self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        Self::conclude(None, arcade, cx)
    }

    fn tick(&mut self, arcade: &Arcade, cx: &mut Tick) -> Flow {
        self.frames.push(cx.host.frame_time);
        let timed = self.frames.get_mut(WARM_UP..).unwrap_or_default();
        if timed.len() >= FRAMES
            || (timed.len() >= 3 && timed.iter().sum::<Duration>() > LONGEST_TRIAL)
        {
            timed.sort();
            self.search.record(self.preset, timed[timed.len() / 2]);
            return Self::go_on(self.search.clone(), arcade, cx);
        }
        _ = self.game.tick(&mut Tick::new(
            self.game.bot(),
            cx.seed,
            cx.particles,
            &mut Audio::default(),
            cx.host,
        ));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas, _: &Arcade) {
        self.game.draw(canvas);
        let hud = canvas.hud();
        theme::panel(hud, theme::centered(240.0, 560.0, 246.0), "Measuring this machine");
        theme::note(
            hud,
            format_args!("Trying {} particles", theme::grouped(self.preset.particles)),
            330.0,
        );
        // How many trials it will take is not known, so each fills a share of what is left.
        let trials =
            self.search.trials() as f32 + self.frames.len() as f32 / (WARM_UP + FRAMES) as f32;
        theme::bar(hud, theme::centered(364.0, 460.0, 8.0), trials / (trials + 1.5), theme::ACCENT);
    }

    fn staging(&self) -> Staging<'_> {
        Staging { pace: Pace::Lockstep, ..Staging::default() }
    }
}
