//! Notes the paths of particles in main memory, and cuts their ribbons into pieces.

use glam::IVec2;

use super::executor::{CpuExecutor, Live};
use crate::kernels::{
    Mark, RibbonPiece, TRACK_POINTS, TrackUniform, has_piece, ribbon_head, ribbon_piece,
    ring_place, style_of, tracked,
};
use crate::particles::ribbons::RibbonJob;
use crate::particles::tables::Tables;

pub struct CpuTrack {
    marks: Vec<Mark>,
    points: Vec<IVec2>,
}

fn followed<'a>(
    executor: &'a CpuExecutor,
    tables: &'a Tables,
    track: TrackUniform,
) -> impl Iterator<Item = Live> {
    executor.live(tables, track.emitter as usize).take_while(move |it| it.1 < track.slots)
}

impl CpuTrack {
    pub fn new(slots: u32) -> Self {
        Self {
            marks: vec![Mark::default(); slots as usize],
            points: vec![IVec2::ZERO; (slots * TRACK_POINTS) as usize],
        }
    }

    pub fn note(&mut self, executor: &CpuExecutor, tables: &Tables, track: &TrackUniform) {
        let emitter = &tables.emitters[track.emitter as usize];
        for (state, id, _) in followed(executor, tables, *track) {
            let noted = tracked(track, emitter, &self.marks[id as usize], &state, id);
            self.marks[id as usize] = noted.mark;
            self.points[ring_place(id, track.head, 0) as usize] = noted.mark.position;
            if noted.is_new != 0 {
                self.points[ring_place(id, track.head, 1) as usize] = noted.start;
            }
        }
    }

    pub fn cut(
        &self,
        executor: &CpuExecutor,
        tables: &Tables,
        RibbonJob { uniform, swatches, alongs }: RibbonJob,
        pieces: &mut Vec<RibbonPiece>,
    ) {
        let emitter = &tables.emitters[uniform.track.emitter as usize];
        for (state, id, [own, slot]) in followed(executor, tables, uniform.track) {
            let (mark, style) =
                (&self.marks[id as usize], style_of(&uniform.palette, &state, &own, &slot));
            let head = ribbon_head(&uniform, emitter, mark, &state, id, &style, swatches);
            pieces.extend(
                (0..uniform.pieces)
                    .filter(|&index| has_piece(&head, index))
                    .map(|it| ribbon_piece(&uniform, &head, it, alongs, swatches, &self.points)),
            );
        }
    }
}
