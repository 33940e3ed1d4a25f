//! How enemies are drawn.

use motefield::math::uvec2;
use motefield::particles::Sim;

use super::*;
use crate::support::{picture, preferring, rgb, snapshot};

const COLORS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [60, 60, 0]];

/// Four squares, each in one of the colours but for a white left edge.
fn frames() -> Vec<Sprite> {
    let sheet = Sprite::from(Image::from_fn(uvec2(64, 16), |at| {
        let [r, g, b] = if at.x % 16 < 4 { [255; 3] } else { COLORS[at.x as usize / 16] };
        [r, g, b, 255]
    }));
    (0..4).map(|it| sheet.part(uvec2(16 * it, 0), UVec2::splat(16))).collect()
}

fn look(sprites: &[Sprite]) -> Look {
    Look { sprites: sprites.to_vec(), blend: Blend::Alpha, ..Look::glow(Color::WHITE, 16.0) }
}

/// A picture from each executor, of emitters that each have their `shots`.
fn pictures(emitters: Vec<(Emitter, Vec<Shot>)>) -> [Image; 2] {
    [Sim::Cpu, Sim::Gpu].map(|sim| {
        let emitters = emitters.clone();
        picture(preferring(snapshot(), |it| it.sim = sim), move |cx| {
            let ids = Vec::from_iter(emitters.into_iter().map(|(emitter, shots)| {
                let id = cx.particles.add(emitter);
                cx.particles.fire(id, shots);
                id
            }));
            move |canvas: &mut Canvas| ids.iter().for_each(|&it| canvas.particles(it))
        })
    })
}

fn standing(x: f32, y: f32, tag: u8) -> Shot {
    Shot { tag, ..shot(vec2(x, y), Vec2::ZERO) }
}

#[test]
fn lower_sprites_cover_higher_ones_across_emitters_and_ties_keep_their_order() {
    let (sorted, rng) = (
        Emitter { look: Look { sorts_by_y: true, ..look(&frames()) }, ..Default::default() },
        &mut Rng::new(1),
    );
    let mut mob = || {
        Vec::from_iter((0..400).map(|_| {
            standing(
                rng.range(100.0..330.0).round(),
                rng.range(-20.0..200.0).round(),
                rng.below(4) as u8,
            )
        }))
    };
    let first = [
        standing(20.0, 28.0, 0),
        standing(20.0, 20.0, 1),
        standing(50.0, 20.0, 0),
        standing(50.0, 20.0, 1),
    ];
    let second = [standing(20.0, 24.0, 2), standing(20.0, 36.0, 3)];
    let [cpu, gpu] = pictures(vec![
        (sorted.clone(), [first.to_vec(), mob()].concat()),
        (sorted, [second.to_vec(), mob()].concat()),
    ]);
    assert_eq!([14, 18, 24, 34].map(|y| rgb(&cpu, 22, y)), [1, 2, 0, 3].map(|it| COLORS[it]));
    assert_eq!(rgb(&cpu, 52, 20), COLORS[1]);
    assert!(cpu.difference(&gpu).unwrap().0 <= 1);
}

#[test]
fn sprites_face_their_way() {
    let (sprites, ways) = (frames(), [Vec2::X, Vec2::Y, Vec2::NEG_X, vec2(0.3, -1.0)]);
    let row = |facing, y| {
        let shots = (1..).zip(ways).map(|(place, way)| shot(vec2(30.0 * place as f32, y), way));
        (Emitter { look: Look { facing, ..look(&sprites) }, ..Default::default() }, shots.collect())
    };
    for image in pictures(vec![row(Facing::Ways(4), 20.0), row(Facing::Mirror, 50.0)]) {
        assert_eq!([30, 60, 90, 120].map(|x| rgb(&image, x, 20)), COLORS);
        assert_eq!(
            [24, 35, 84, 95].map(|x| rgb(&image, x, 50)),
            [[255; 3], COLORS[0], COLORS[0], [255; 3]]
        );
    }
}

#[test]
fn one_that_is_hurt_flashes() {
    let victims =
        Emitter { look: look(&frames()), burst: 0, ..targets(2, Source::default(), 5, 4.0) };
    let gun = Emitter { burst: 0, ..shots(1, Source::default(), strike(1)) };
    for image in pictures(vec![
        (victims, vec![standing(20.0, 20.0, 3), standing(50.0, 20.0, 3)]),
        (gun, vec![standing(50.0, 20.0, 0)]),
    ]) {
        assert_eq!([20, 50].map(|x| rgb(&image, x, 20)), [COLORS[3], [240, 240, 0]]);
    }
}
