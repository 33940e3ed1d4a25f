//! All that the lab's panels share.

use std::collections::VecDeque;
use std::path::PathBuf;

use motefield::effect::Finish;
use motefield::limits;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::{Error, Result};

use super::document::{Document, unused};
use crate::view::EFFECT_BACKGROUND;

/// A particle that is drawn as a quad takes about this many times the memory of its state.
const QUAD_WEIGHT: u64 = 6;

pub struct Desk {
    pub document: Document,
    /// The emitter that is being edited.
    pub selected: usize,
    /// Why the effect that is running is not the one in the panels.
    pub flaw: Option<String>,
    /// What the last command did, or why it could not.
    pub notice: Result<String, String>,
    /// What waits for the user's word.
    pub question: Option<Intent>,
    pub readings: Vec<Reading>,
    /// In milliseconds, oldest first.
    pub frame_times: VecDeque<f32>,
    /// The most slots that this machine has room for, with a margin for what else it runs.
    pub room: u32,
    /// Where the pointer last was on the stage, which is each emitter's target.
    pub pointer: Vec2,
    pub shows_code: bool,
    pub camera: Camera,
    /// Whether the camera has been put on the middle of what the panels leave.
    pub is_framed: bool,
    pub background: Color,
    pub has_tone_map: bool,
    pub is_paused: bool,
    pub steps: bool,
    pub restarts: bool,
    pub next_sim: Option<Sim>,
    pub is_closing: bool,
    /// The folder for edits that there was no chance to ask about.
    refuge: PathBuf,
}

/// One emitter's latest reports.
#[derive(Clone, Default)]
pub struct Reading {
    pub live: u32,
    pub deaths: u32,
    pub recycled: u32,
    pub refused: u32,
    pub dealt: u64,
    pub taken: u64,
    pub contacts: Vec<Contacts>,
}

/// Something that could lose work.
#[derive(Clone)]
pub enum Intent {
    Close,
    /// A file, or the name of a preset.
    Open(PathBuf),
    Save,
}

impl Desk {
    pub fn new(document: Document, refuge: PathBuf) -> Self {
        let room = match Particles::check_room(limits::PARTICLES) {
            Err(Error::TooManyParticles { fits, .. }) => (fits / 5 * 4) as u32,
            _ => limits::PARTICLES,
        };
        Self {
            has_tone_map: false,
            document,
            selected: 0,
            flaw: None,
            notice: Ok("Drag the handles. The wheel zooms, and dragging elsewhere pans.".to_owned()),
            question: None,
            readings: Vec::new(),
            frame_times: VecDeque::new(),
            room,
            pointer: Vec2::ZERO,
            shows_code: true,
            camera: Camera { center: Vec2::ZERO, zoom: 1.0 },
            is_framed: false,
            background: EFFECT_BACKGROUND,
            is_paused: false,
            steps: false,
            restarts: false,
            next_sim: None,
            is_closing: false,
            refuge,
        }
    }

    /// Saves any edits to the refuge.
    pub fn rescue(&mut self) -> Result<()> {
        if self.document.is_dirty() && !self.is_closing {
            log::warn!(
                "the unsaved effect is in {}",
                self.document.rescue(&self.refuge)?.display()
            );
        }
        Ok(())
    }

    /// Does it, or asks first.
    pub fn intend(&mut self, intent: Intent) {
        self.document.remember(false);
        let is_risky = match intent {
            Intent::Close | Intent::Open(_) => self.document.is_dirty(),
            Intent::Save => !self.document.would_replace().is_empty(),
        };
        if is_risky { self.question = Some(intent) } else { self.carry_out(intent) }
    }

    pub fn carry_out(&mut self, intent: Intent) {
        match intent {
            Intent::Close => self.is_closing = true,
            Intent::Open(path) => {
                let opened = Document::open(&path).map(|document| {
                    (self.document, self.selected, self.restarts) = (document, 0, true);
                    // The editor may have come or gone.
                    self.is_framed = false;
                });
                self.tell(opened, format!("Opened {}", path.display()));
            }
            Intent::Save => {
                let saved = self.document.save();
                let kept = saved.iter().flatten().map(|it| it.display().to_string());
                let (kept, target) = (Vec::from_iter(kept).join(", "), &self.document.target);
                match kept.is_empty() {
                    true => self.tell(saved.map(drop), format!("Saved {target}")),
                    false => {
                        self.notice = Err(format!(
                            "Saved {target}. Text that has a mistake, or was replaced, is in {kept}"
                        ))
                    }
                }
            }
        }
    }

    pub fn save_screenshot(&mut self, image: &Image) {
        let path = unused(&PathBuf::from(self.document.target.trim()).with_extension("png"));
        self.tell(image.save(&path), format!("Saved {}", path.display()));
    }

    pub fn tell(&mut self, result: Result<()>, success: String) {
        self.notice = result.map(|()| success).map_err(|error| error.to_string());
    }

    /// Why the effect cannot be run as it stands.
    pub fn objection(&self) -> Option<String> {
        let effect = &self.document.effect;
        if let Err(flaw) = effect.check() {
            return Some(flaw.to_string());
        }
        let slots = effect.emitters.iter().zip(effect.capacities());
        let needed: u64 = slots.map(|(emitter, slots)| slots * weight(emitter)).sum();
        (needed > self.room.into())
            .then(|| "That many particles do not fit in this machine's memory.".to_owned())
    }
}

pub fn weight(emitter @ Emitter { look, .. }: &Emitter) -> u64 {
    let is_mass = look.finish.unwrap_or(emitter.usual_finish()) != Finish::Dots;
    if is_mass || look.splat_width(1.0).is_some() { 1 } else { QUAD_WEIGHT }
}
