//! `motefield lab`: edits an effect while it runs.

mod behaviour;
mod crowd;
mod desk;
mod document;
mod editor;
mod fields;
mod handles;
mod inspector;
mod look;
mod matter;
mod motion;
mod pictures;
mod presets;
mod ramps;
mod script;
mod toolbar;

use std::cell::RefCell;
use std::rc::Rc;

use motefield::input::Event;
use motefield::prelude::*;
use motefield::scene::Host;
use motefield::scene::Peril;
use motefield::{Result, egui};
use serde_json::json;

use self::desk::{Desk, Intent, Reading};
use self::document::Document;
use crate::cli::{self, Common};
use crate::output;
use crate::view::{EFFECT_BLOOM, draw_effect};

/// Off-screen, nobody could close it, so it runs for this long.
const HEADLESS_TICKS: u64 = 180;
/// Ticks between looks at the file.
const WATCH: u32 = 15;

pub fn lab(args: &cli::Lab, common: &Common) -> Result<()> {
    let refuge = common.data_folder().unwrap_or_else(std::env::temp_dir).join("unsaved");
    let desk = Rc::new(RefCell::new(Desk::new(Document::open(&args.effect)?, refuge)));
    let options = Options {
        title: "Motefield lab".to_owned(),
        ticks: args.ticks.or(common.headless.then_some(HEADLESS_TICKS)),
        ..common.options(&common.bare_arcade(None)?)
    };
    options.stop_on_signals();
    let summary = motefield::run(options, Lab::opening(&desk));

    // Ctrl-C or a fault gives no chance to ask.
    let desk = &mut *desk.borrow_mut();
    desk.rescue()?;
    let (summary, emitters) = (summary?, desk.document.effect.emitters.len());
    let fields = json!({ "kind": "effect", "emitters": emitters, "ticks": summary.ticks });
    output::report(common, &summary, fields, format!("{}: effect", args.effect.display()))
}

/// A change of executor starts another, at the same desk.
struct Lab {
    desk: Rc<RefCell<Desk>>,
    /// The last version that had no flaw.
    playing: Option<(EffectId, Effect)>,
    age: u32,
    /// The particles' tick at the last readings.
    read_at: Option<u64>,
}

impl Lab {
    fn opening(desk: &Rc<RefCell<Desk>>) -> impl FnOnce(&mut Tick) -> Self + use<> {
        let desk = Rc::clone(desk);
        |_| Self { desk, playing: None, age: 0, read_at: None }
    }

    fn follow(&mut self, desk: &mut Desk, particles: &mut Particles) {
        let edited = &desk.document.effect;
        if self.playing.as_ref().is_none_or(|(_, running)| running != edited) {
            desk.flaw = desk.objection();
            if desk.flaw.is_none() {
                let id = match self.playing {
                    Some((id, _)) => particles.revise(id, edited, Vec2::ZERO),
                    None => particles.play(edited, Vec2::ZERO),
                };
                self.playing = Some((id, edited.clone()));
            }
        } else {
            desk.flaw = None;
        }
        let Some((id, effect)) = &mut self.playing else { return };
        if std::mem::take(&mut desk.restarts) || !particles.is_playing(*id) {
            particles.remove_effect(*id);
            *id = particles.play(effect, Vec2::ZERO);
        }
        particles.emitters_of(*id).for_each(|emitter| particles.set_target(emitter, desk.pointer));
        // A report is read once, and a pause should go on showing it.
        if self.read_at.replace(particles.tick()) == Some(particles.tick()) {
            return;
        }
        let reading = |(id, emitter): (EmitterId, &Emitter)| Reading {
            live: particles.live(id),
            deaths: particles.deaths(id).count,
            recycled: particles.recycled(id),
            refused: particles.refused(id),
            dealt: particles.dealt(id).total,
            taken: particles.taken(id),
            contacts: emitter.colliders.iter().map(|it| particles.contacts(id, it.id)).collect(),
        };
        desk.readings = particles.emitters_of(*id).zip(&effect.emitters).map(reading).collect();
    }
}

impl Scene for Lab {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let shared = Rc::clone(&self.desk);
        let desk = &mut *shared.borrow_mut();
        for event in &cx.host.events {
            match event {
                Event::Close => desk.intend(Intent::Close),
                Event::Dropped(path) => desk.intend(Intent::Open(path.clone())),
                _ => {}
            }
        }
        self.age += 1;
        if self.age.is_multiple_of(WATCH) {
            desk.document.watch();
        }
        if desk.is_closing {
            return Flow::Quit;
        }
        if let Some(sim) = desk.next_sim.take() {
            cx.host.preferences.sim = sim;
            return Flow::replace(Self::opening(&shared));
        }
        self.follow(desk, cx.particles);
        if desk.is_paused && !std::mem::take(&mut desk.steps) {
            cx.particles.hold();
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let desk = self.desk.borrow();
        (canvas.tone_map, canvas.bloom) = (desk.has_tone_map, EFFECT_BLOOM);
        (canvas.camera, canvas.background) = (desk.camera, desk.background);
        draw_effect(canvas, &desk.document.effect, Vec2::ZERO);
    }

    fn panels(&mut self, ui: &mut egui::Ui, host: &mut Host) {
        let desk = &mut *self.desk.borrow_mut();
        toolbar::show(ui, desk, host);
        inspector::show(ui, desk);
        editor::show(ui, desk);
        handles::show(ui, desk);
        let is_adjusting = ui.input(|input| input.pointer.any_down());
        desk.document.remember(is_adjusting || desk.document.is_typing());
    }

    fn staging(&self) -> Staging<'_> {
        Staging { has_panels: true, guards_close: true, ..Staging::default() }
    }

    fn rescue(&self, peril: Peril) {
        // After a lost GPU the editing goes on, and should still save to its own file.
        if peril != Peril::DeviceLost {
            _ = self.desk.borrow_mut().rescue().inspect_err(|error| log::error!("{error}"));
        }
    }
}
