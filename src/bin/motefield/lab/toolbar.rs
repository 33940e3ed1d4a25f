//! The commands along the top, the status along the bottom, and the questions.

use motefield::egui::{self, Button, Color32, Key, Modifiers, Panel, Sense, Ui, pos2};
use motefield::particles::Sim;
use motefield::scene::Host;
use motefield::shell::theme::grouped;

use super::desk::{Desk, Intent};
use super::document::Disk;
use super::{fields, presets};

const FRAMES_PLOTTED: usize = 120;
pub const WARNING: Color32 = Color32::from_rgb(255, 140, 110);

pub fn show(ui: &mut Ui, desk: &mut Desk, host: &mut Host) {
    if let Some(image) = host.screenshot.take() {
        desk.save_screenshot(&image);
    }
    desk.frame_times.drain(..desk.frame_times.len().saturating_sub(FRAMES_PLOTTED));
    desk.frame_times.push_back(host.frame_time.as_secs_f32() * 1_000.0);
    Panel::top("commands").show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            file_commands(ui, desk);
            ui.separator();
            run_commands(ui, desk, host);
        })
    });
    Panel::bottom("status").show(ui, |ui| status(ui, desk));
    ask(ui, desk);
}

/// A button with a shortcut. A text box has first claim on all but Save.
fn command(ui: &mut Ui, label: &str, is_enabled: bool, (modifiers, key): (Modifiers, Key)) -> bool {
    let shortcut = egui::KeyboardShortcut::new(modifiers, key);
    let is_free = key == Key::S || !ui.ctx().egui_wants_keyboard_input();
    // By the modifiers of the press itself, which may be let go before a slow frame sees them.
    let is_it = |event: &egui::Event| matches!(event, egui::Event::Key { key: pressed, pressed: true, modifiers: held, .. } if *pressed == key && held.matches_exact(modifiers));
    let is_typed = is_free && ui.input(|input| input.events.iter().any(is_it));
    let hint = ui.ctx().format_shortcut(&shortcut);
    ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(hint).clicked()
        || (is_enabled && is_typed)
}

fn file_commands(ui: &mut Ui, desk: &mut Desk) {
    ui.menu_button("Presets", |ui| {
        for name in presets::names() {
            if ui.button(name).clicked() {
                desk.intend(Intent::Open(name.into()));
            }
        }
    });
    ui.add(egui::TextEdit::singleline(&mut desk.document.target).desired_width(200.0));
    if ui.button("Open").clicked() {
        desk.intend(Intent::Open(desk.document.target.trim().into()));
    }
    let label = if desk.document.is_dirty() { "Save •" } else { "Save" };
    if command(ui, label, true, (Modifiers::COMMAND, Key::S)) {
        desk.intend(Intent::Save);
    }
    if command(ui, "Undo", desk.document.can_undo(), (Modifiers::COMMAND, Key::Z)) {
        desk.document.undo();
    }
    if command(
        ui,
        "Redo",
        desk.document.can_redo(),
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
    ) {
        desk.document.redo();
    }
    if command(ui, "Quit", true, (Modifiers::COMMAND, Key::Q)) {
        desk.intend(Intent::Close);
    }
}

fn run_commands(ui: &mut Ui, desk: &mut Desk, host: &mut Host) {
    let plain = |key| (Modifiers::NONE, key);
    desk.is_paused ^=
        command(ui, if desk.is_paused { "Play" } else { "Pause" }, true, plain(Key::Space));
    if command(ui, "Step", true, plain(Key::Period)) {
        (desk.is_paused, desk.steps) = (true, true);
    }
    desk.restarts |= command(ui, "Restart", true, plain(Key::R));
    host.wants_screenshot |= command(ui, "Screenshot", true, plain(Key::F12));
    ui.separator();
    let has_compute = host.adapter().is_some_and(|adapter| adapter.has_compute);
    for (sim, label) in [(Sim::Auto, "Auto"), (Sim::Cpu, "CPU"), (Sim::Gpu, "GPU")] {
        let button = Button::selectable(host.preferences.sim == sim, label);
        if ui.add_enabled(has_compute || sim != Sim::Gpu, button).clicked() {
            desk.next_sim = Some(sim);
        }
    }
    ui.separator();
    ui.checkbox(&mut desk.has_tone_map, "Tone map");
    let mut has_bloom = host.has_bloom();
    if ui.checkbox(&mut has_bloom, "Bloom").changed() {
        host.preferences.bloom = Some(has_bloom);
    }
    ui.scope(|ui| fields::swatch(ui, &mut desk.background))
        .response
        .on_hover_text("The background");
}

fn status(ui: &mut Ui, desk: &mut Desk) {
    match desk.document.disk.clone() {
        Disk::AsSaved => {}
        Disk::Broken(error) => drop(ui.colored_label(WARNING, error)),
        Disk::Changed | Disk::ScriptChanged => drop(ui.horizontal(|ui| {
            ui.colored_label(WARNING, "A file has changed on disk, and there are edits here.");
            if ui.button("Load it").on_hover_text("Undo brings the edits back").clicked() {
                desk.document.reload();
            }
        })),
    }
    for fault in desk.flaw.iter().chain(desk.notice.as_ref().err()) {
        ui.colored_label(WARNING, fault);
    }
    ui.horizontal(|ui| {
        let mut times = Vec::from_iter(desk.frame_times.iter().copied());
        let (area, _) =
            ui.allocate_exact_size(egui::vec2(FRAMES_PLOTTED as f32, 18.0), Sense::hover());
        let top = times.iter().copied().fold(20.0, f32::max);
        let point =
            |(x, time)| pos2(area.left() + x as f32, area.bottom() - area.height() * time / top);
        ui.painter().line(
            times.iter().copied().enumerate().map(point).collect(),
            (1.0, Color32::LIGHT_GREEN),
        );
        times.sort_by(f32::total_cmp);
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        let live: u32 = desk.readings.iter().map(|reading| reading.live).sum();
        ui.label(format!(
            "{median:.1} ms a frame, worst {worst:.1}    {} particles",
            grouped(live)
        ));
        ui.separator();
        ui.weak(desk.notice.as_deref().unwrap_or_default());
        ui.weak(if desk.document.is_dirty() { "There are unsaved edits." } else { "" });
    });
}

fn ask(ui: &mut Ui, desk: &mut Desk) {
    let Some(intent) = desk.question.take() else { return };
    let answer = egui::Modal::new(ui.scope_id().with("question")).show(ui.ctx(), |ui| {
        let (is_save, target) = (matches!(intent, Intent::Save), &desk.document.target);
        ui.heading(if is_save {
            let files = desk.document.would_replace();
            let names = Vec::from_iter(files.iter().map(|it| it.display().to_string()));
            format!("Replace {}?", names.join(" and "))
        } else {
            format!("Save {target} first?")
        });
        ui.horizontal(|ui| {
            let saves = ui.button(if is_save { "Replace" } else { "Save" }).clicked();
            let discards = !is_save && ui.button("Discard the edits").clicked();
            (saves, discards, ui.button("Cancel").clicked())
        })
        .inner
    });
    match answer.inner {
        (true, ..) if !matches!(intent, Intent::Save) => {
            desk.intend(Intent::Save);
            if !desk.document.is_dirty() {
                desk.carry_out(intent);
            }
        }
        (true, ..) | (_, true, _) => desk.carry_out(intent),
        (.., cancels) => desk.question = (!cancels && !answer.should_close()).then_some(intent),
    }
}
