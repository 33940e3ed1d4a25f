//! The editors for matter, and for how particles join up when they are drawn.

use motefield::effect::{Finish, Liquid, MatterKind};
use motefield::egui::Ui;
use motefield::limits::SPACING;
use motefield::prelude::*;

use super::crowd::STAGE;
use super::fields::{SHARE, TAG, Unit, choice, number, optional};

pub fn show(ui: &mut Ui, emitter: &mut Emitter) {
    let was_matter = emitter.matter.is_some();
    optional(ui, "Is matter", &mut emitter.matter, Matter::water(2.0), |_, _| {});
    let Some(matter) = &mut emitter.matter else { return };
    if !was_matter {
        (emitter.bounds, emitter.crowd) = (emitter.bounds.or(Some(STAGE)), None);
    }
    let (mut kind, kinds) = (
        matter.kind,
        [
            ("Water", MatterKind::Water),
            ("Oil", MatterKind::Oil),
            ("Lava", MatterKind::Lava),
            ("Sand", MatterKind::Sand),
        ],
    );
    choice(ui, "Kind", &mut kind, &kinds);
    if kind != matter.kind {
        *matter =
            Matter { cell: matter.cell, layer: matter.layer, ..Matter::new(kind, matter.spacing) };
    }
    number(ui, "Spacing", &mut matter.spacing, Unit(" px", 0.01, SPACING.start, SPACING.end));
    number(ui, "Weight", &mut matter.weight, Unit("", 0.01, 0.25, 8.0));
    number(ui, "Viscosity", &mut matter.viscosity, Unit(" px²/s", 10.0, 0.0, 100_000.0));
    number(ui, "Friction", &mut matter.friction, SHARE);
    optional(ui, "Cell", &mut matter.cell, 8, |ui, cell| {
        [2, 4, 8, 16, 32]
            .into_iter()
            .for_each(|it| _ = ui.selectable_value(cell, it, it.to_string()));
    });
    number(ui, "Layer", &mut matter.layer, TAG);
}

/// `usual` is what the emitter has with none.
pub fn finish(ui: &mut Ui, finish: &mut Option<Finish>, usual: Finish) {
    let finishes = [
        ("Dots", Finish::Dots),
        ("Grains", Finish::Grains),
        ("Liquid", Finish::Liquid(Liquid::default())),
    ];
    let before = finish.unwrap_or(usual);
    let mut after = before;
    choice(ui, "Finish", &mut after, &finishes);
    if let Finish::Liquid(liquid) = &mut after {
        number(ui, "Edge", &mut liquid.edge, SHARE);
        number(ui, "Foam", &mut liquid.foam, SHARE);
        number(ui, "Refraction", &mut liquid.refraction, Unit(" px", 0.1, 0.0, 100.0));
        number(ui, "Glow", &mut liquid.glow, SHARE);
    }
    if after != before {
        *finish = (after != usual).then_some(after);
    }
}
