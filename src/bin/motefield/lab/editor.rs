//! The panel in which the chosen emitter's behaviour is typed.

use motefield::egui::text::{LayoutJob, TextFormat};
use motefield::egui::{
    self, Align2, Color32, FontId, Panel, ScrollArea, TextBuffer, TextEdit, Ui, pos2,
};

use super::desk::Desk;
use super::toolbar::WARNING;

const FONT: FontId = FontId::monospace(13.0);
const GUTTER: i8 = 32;
const CODE: Color32 = Color32::from_gray(220);
const COMMENT: Color32 = Color32::from_rgb(125, 165, 135);
const MARK: Color32 = Color32::from_rgb(105, 35, 30);

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (document, index) = (&mut desk.document, desk.selected);
    if !desk.shows_code || document.effect.emitters[index].behaviour.is_none() {
        return;
    }
    Panel::right("editor").default_size(400.0).min_size(200.0).show(ui, |ui| {
        let script = document.scripts[index].clone();
        Panel::bottom("verdict").show(ui, |ui| match &script.mistake {
            Some(mistake) => {
                let line = mistake.line.map(|it| format!("Line {it}: ")).unwrap_or_default();
                ui.colored_label(WARNING, line + &mistake.cause);
                ui.weak("The last version that had no mistake is running.");
            }
            None => _ = ui.weak("It runs as you type. TARGET is the pointer."),
        });
        let (mut text, marked) = (script.text, script.mistake.and_then(|it| it.line));
        let area = ScrollArea::vertical().auto_shrink(false).id_salt(index);
        if area.show(ui, |ui| code(ui, index, &mut text, marked)).inner {
            document.type_script(index, &text);
        }
    });
}

/// Returns whether it was changed.
fn code(ui: &mut Ui, emitter: usize, text: &mut String, marked: Option<usize>) -> bool {
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let mut job = colored(text.as_str(), marked);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let editor = TextEdit::multiline(text)
        .id_salt(emitter)
        .code_editor()
        .margin(egui::Margin { left: GUTTER, ..egui::Margin::same(4) })
        .desired_width(f32::INFINITY)
        .min_size(ui.available_size())
        .layouter(&mut lay_out);
    let output = editor.show(ui);
    let lines = output.galley.rows.split_inclusive(|row| row.ends_with_newline);
    for (rows, number) in lines.zip(1..) {
        let corner = pos2(output.galley_pos.x - 8.0, output.galley_pos.y + rows[0].pos.y);
        let color = if marked == Some(number) { WARNING } else { Color32::from_gray(100) };
        ui.painter().text(corner, Align2::RIGHT_TOP, number, FONT, color);
    }
    output.response.changed()
}

fn colored(text: &str, marked: Option<usize>) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (line, number) in text.split_inclusive('\n').zip(1..) {
        let background = if marked == Some(number) { MARK } else { Color32::TRANSPARENT };
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        for (part, color) in [(code, CODE), (comment, COMMENT)] {
            job.append(part, 0.0, TextFormat { background, ..TextFormat::simple(FONT, color) });
        }
    }
    job
}
