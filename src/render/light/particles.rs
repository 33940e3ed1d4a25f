//! Splats particles into the light's grid.

use glam::{Vec2, vec2};

use super::layout::Layout;
use super::media::{depth_of, emission_of};
use crate::limits;
use crate::math::Color;
use crate::particles::ParticleView;
use crate::render::Layer;
use crate::render::grain::{Fabric, Grain};
use crate::render::item::{Kind, Subject};
use crate::render::shown::{Drawn, Shown};
use crate::render::splat_plan::SplatPlan;
use crate::render::target::Target;

/// A splat is full where glowing particles cover a cell twice over. That leaves a lone spark several levels.
const HEADROOM: f32 = 2.0;

/// Makes `emitters` those of one scene's that `layer` draws, and that give or stop light.
pub fn find(layer: &Layer, scene: usize, view: ParticleView, emitters: &mut Vec<Drawn>) {
    emitters.clear();
    for item in layer.items.iter().filter(|it| usize::from(it.pen.scene) == scene) {
        let Kind::Particles(index) = item.kind else { continue };
        let drawn = |emitter| Drawn { emitter, method: None, shift: item.quad.center };
        match layer.particles[index as usize].0 {
            Subject::Emitter(emitter) => emitters.push(drawn(emitter)),
            Subject::Effects(one) => emitters.extend(view.emitters_playing(one).map(drawn)),
        }
    }
    emitters.retain(|it| {
        Shown::new(view, it, 0.0)
            .is_some_and(|it| it.emitter.look.light > 0.0 || it.emitter.look.shadow.is_some())
    });
}

/// Plans the splat of those that give light, or else of those that stop it. Returns what its levels add to a cell's
/// emission and depth, unless there is nothing to splat.
pub fn plan(
    plan: &mut SplatPlan,
    (layout, world): (&Layout, &Target),
    (view, rewind): (ParticleView, f32),
    emitters: &[Drawn],
    of_light: bool,
) -> Option<Vec2> {
    let shown = emitters.iter().filter_map(|it| Shown::new(view, it, rewind));
    let members = shown.filter(|it| {
        if of_light { it.emitter.look.light > 0.0 } else { it.emitter.look.shadow.is_some() }
    });
    let strongest =
        members.clone().map(|it| it.emitter.look.light.min(limits::LIGHT)).reduce(f32::max)?;
    let target = Target { area: layout.area(), ..*world };
    if target.area.size().max(target.area.min.abs()).max_element() >= 30_000.0
        || layout.cell < 0.125
    {
        return None;
    }
    let black = depth_of(Color::BLACK, layout.cell).x;
    let grain_of = |shown: Shown| {
        let (look, thinning) = (shown.emitter.look, view.thinning(shown.emitter.index) as f32);
        let fabric = match look.shadow.filter(|_| !of_light) {
            Some(tint) => Fabric::Shadow(depth_of(tint, layout.cell).truncate() / black * thinning),
            None => Fabric::Glow(HEADROOM * look.light.min(strongest) / strongest * thinning),
        };
        Grain { density: 2.0 / layout.cell, footprint: 2, fabric }
    };
    plan.begin(grain_of(members.clone().next()?), 1 << 2, &target, rewind);
    plan.place_patches();
    plan.fill(view.emitter_count(), Color::BLACK, members.map(|it| (it, grain_of(it), 0)));
    plan.job.is_thinned = true;
    // A cell is the sum of four pixels.
    Some(
        if of_light {
            vec2(strongest / HEADROOM * emission_of(layout.cell), 0.0)
        } else {
            vec2(0.0, black)
        } / (4.0 * 255.0),
    )
}
