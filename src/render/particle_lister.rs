//! Turns a batch of emitters into splats and draw calls.

use super::DrawMethod;
use super::layer::{Drawn, Subject};
use super::painter::Draw;
use super::particle_splat::{self as splat, Fabric, Grain};
use super::renderer::{Prepared, Renderer, SceneParticles};
use super::shown::Shown;
use super::textures::{Filter, Sheet};
use crate::error::Result;
use crate::math::Color;
use crate::math::fixed::to_fixed;

impl Renderer {
    pub(super) fn list_particles(
        &mut self,
        asked: &[Drawn<Subject>],
        scene @ SceneParticles { view, .. }: SceneParticles,
        frame: &mut Prepared,
    ) -> Result<()> {
        let mut emitters = std::mem::take(&mut self.emitters);
        emitters.clear();
        for &Drawn { subject, method, shift } in asked {
            let drawn = |subject| Drawn { subject, method, shift };
            match subject {
                Subject::Emitter(emitter) => emitters.push(drawn(emitter)),
                Subject::Effects(one) => emitters.extend(view.emitters_playing(one).map(drawn)),
            }
        }
        let listed = self.list_emitters(&emitters, scene, frame);
        self.emitters = emitters;
        listed
    }

    /// Splats each run of emitters that can share a grid and are worth one; the rest are quads.
    fn list_emitters(
        &mut self,
        mut emitters: &[Drawn],
        scene @ SceneParticles { view, rewind, .. }: SceneParticles,
        frame: &mut Prepared,
    ) -> Result<()> {
        let most_cells = view.most_splat_cells(&self.gpu);
        while let Some(first) = emitters.first() {
            let shown = |drawn: &Drawn| Shown::new(view, drawn, rewind);
            let grain_of = |drawn: &Drawn| {
                let shown = shown(drawn).filter(|_| drawn.method != Some(DrawMethod::Quads))?;
                Grain::of(shown, &frame.framing, most_cells)
            };
            // The sheet of one that is sorted, if it has any.
            let sheet_of = |drawn: &Drawn| {
                let look = shown(drawn).map(|it| it.emitter.look).filter(|it| it.sorts_by_y)?;
                Some(look.sprites.first().map(|it| &it.image))
            };
            let (grain, sheet, run);
            (grain, sheet) = (grain_of(first), sheet_of(first));
            let is_alike = |it: &&Drawn| (grain_of(it), sheet_of(it)) == (grain, sheet);
            (run, emitters) = emitters.split_at(emitters.iter().take_while(is_alike).count());
            let rows = || run.iter().filter_map(shown);
            let capacity = rows().map(|it| u64::from(it.emitter.row.capacity)).sum();
            let is_asked_for = run.iter().any(|drawn| drawn.method == Some(DrawMethod::Splat));
            match grain.filter(|it| {
                is_asked_for || it.fabric.is_mass() || splat::pays_off(capacity, &frame.framing)
            }) {
                Some(grain) => self.list_splat(run, grain, scene, frame),
                None if sheet.is_some() && capacity <= view.most_sorted(&self.gpu) => {
                    let (textures, seen) = (&mut self.lister.textures, (view, &frame.framing));
                    self.particle_quads[scene.index].add_sorted(
                        &self.gpu,
                        textures,
                        seen,
                        rows(),
                        &mut self.world,
                    )?;
                }
                None => rows()
                    .try_fold(None, |before, row| {
                        let (gpu, painter) = (&self.gpu, &mut self.world);
                        self.particle_quads[scene.index]
                            .add(gpu, &mut self.lister.textures, view, (row, before), painter)
                            .map(|()| Some(row))
                    })
                    .map(drop)?,
            }
        }
        Ok(())
    }

    fn list_splat(
        &mut self,
        run: &[Drawn],
        grain: Grain,
        SceneParticles { view, rewind, .. }: SceneParticles,
        frame: &mut Prepared,
    ) {
        let (gpu, framing) = (&self.gpu, &frame.framing);
        // With only the background under it, the picture can be the field, which saves a pass.
        let is_field =
            self.world.draws.is_empty() && grain.fabric == Fabric::Light && grain.matches(framing);
        let under = frame.background.take_if(|_| is_field);
        self.splat.palettes.resize(view.emitter_count(), Default::default());
        splat::begin(
            &mut self.splat,
            grain,
            framing,
            to_fixed(rewind),
            under.unwrap_or(Color::BLACK),
        );
        let mut before = None;
        for shown in run.iter().filter_map(|drawn| Shown::new(view, drawn, rewind)) {
            splat::add(&mut self.splat, grain, shown, before.replace(shown));
        }
        let splatted = self.splatter.run(gpu, view, &self.splat);
        if under.is_some() {
            return splat::deliver(gpu, splatted, &self.splat, &self.field.texture);
        }
        let parts = self.occupied.find(&splatted, &self.splat.grid, grain.fabric);
        if let Fabric::Liquid(liquid, dye) = grain.fabric {
            let (textures, style) = (&self.lister.textures, (liquid, dye));
            let (index, picture) = self.liquids.add(
                gpu,
                textures,
                parts,
                (&self.splat.grid, grain.area(framing)),
                style,
                framing,
            );
            splat::deliver(gpu, splatted, &self.splat, picture);
            return self.world.draws.push(Draw::Liquid(index));
        }
        if frame.pictures == self.pictures.len() {
            self.pictures.push(Sheet::new(gpu, &self.lister.textures, grain.pixels(framing)));
        }
        let picture = &mut self.pictures[frame.pictures];
        frame.pictures += 1;
        picture.resize(gpu, &self.lister.textures, grain.pixels(framing));
        splat::deliver(gpu, splatted, &self.splat, &picture.texture);
        let filter = if grain.matches(framing) || grain.fabric == Fabric::Grains {
            Filter::Nearest
        } else {
            Filter::Linear
        };
        let (quads, spacing) = (
            parts.iter().map(|&it| grain.quad(framing, it)),
            before.map_or(0.0, |it| it.emitter.look.widest()),
        );
        self.world.make(picture.binding(filter), |made| {
            made.extend(quads.clone().filter_map(|it| grain.shadow(it, spacing)).chain(quads));
        });
    }
}
