//! What a tick can ask of particles and of tiles.

use motefield::math::{ivec2, uvec2};

use super::*;

#[test]
fn answers_are_those_of_brute_force_two_ticks_late() {
    let cloud = Emitter {
        hit_radius: 1.5,
        ..burst(9_000, Source { speed: 0.0..=300.0, ..Source::new(FIELD) })
    };
    on_both_executors(|simulation| {
        let ([id], rng) = (start(simulation, [cloud.clone()]), &mut Rng::new(4));
        let discs = [5.0, 40.0, 40.0, f32::INFINITY]
            .map(|it| Circle::new(rng.point_in(FIELD.grown(200.0)), it));
        let beams = [0.0, 0.0, 7.0, 30.0]
            .map(|it| Capsule::new(rng.point_in(FIELD), rng.point_in(FIELD), it));
        let area = rect(-512.0, -256.0, 1_024.0, 768.0);
        tick(simulation, |it| {
            (0..).zip(discs).for_each(|(probe, disc)| it.find_nearest(id, ProbeId(probe), disc));
            (10..).zip(beams).for_each(|(probe, beam)| it.cast_ray(id, ProbeId(probe), beam));
            it.count_in(id, ProbeId(20), area, uvec2(16, 6));
        });
        let all = live(simulation, id);
        let least = |key: &dyn Fn(&Particle) -> Option<f32>| {
            all.iter()
                .filter_map(|it| Some((key(it)?, *it)))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|it| it.1)
        };
        tick(simulation, |it| assert_eq!(it.found(id, ProbeId(3)), None));
        tick(simulation, |it| {
            for (probe, Circle { center, radius }) in (0..).zip(discs) {
                assert_eq!(
                    it.found(id, ProbeId(probe)),
                    least(&|it| Some(it.position.distance(center)).filter(|&it| it <= radius))
                );
            }
            for (probe, Capsule { start, end, radius }) in (10..).zip(beams) {
                let (way, length) = (end - start).normalize_and_length();
                let entry = |it: &Particle| {
                    let half =
                        ((radius + 1.5).powi(2) - way.perp_dot(it.position - start).powi(2)).sqrt();
                    let along = way.dot(it.position - start);
                    (along + half >= 0.0 && along - half <= length)
                        .then_some((along - half).max(0.0))
                };
                assert_eq!(it.found(id, ProbeId(probe)), Some(least(&entry).unwrap()));
            }
            let map = it.count_map(id, ProbeId(20)).unwrap();
            for (cell, count) in map.cells() {
                assert_eq!(
                    [count, map.at(cell.center())],
                    [all.iter().filter(|it| cell.contains(it.position)).count() as u32; 2]
                );
            }
            assert_eq!((map.cells().count(), map.at(area.max + 1.0)), (96, 0));
        });
        tick(simulation, |it| {
            assert_eq!((it.found(id, ProbeId(3)), it.count_map(id, ProbeId(20))), (None, None))
        });
    });
}

#[test]
fn odd_questions_are_left_out_with_a_warning() {
    let (mut simulation, [id]) = on_cpu([burst(9, Source::default())]);
    run(&mut simulation, 3, |_, it| {
        it.find_nearest(id, ProbeId(0), Circle::new(Vec2::NAN, 9.0));
        it.cast_ray(id, ProbeId(1), Capsule::new(Vec2::ZERO, Vec2::INFINITY, 9.0));
        it.count_in(id, ProbeId(2), FIELD, UVec2::MAX);
        it.set_goals(id, [Vec2::ZERO]);
    });
    assert_eq!(simulation.particles().warnings().len(), 4);
}

fn scattered(rng: &mut Rng) -> TileGrid {
    let mut grid = TileGrid::new(vec2(-50.0, 13.0), uvec2(16, 12), uvec2(20, 20)).unwrap();
    (0..70)
        .for_each(|_| grid.set(ivec2(rng.below(20) as i32, rng.below(20) as i32), Solidity::Solid));
    grid
}

fn is_solid(grid: &TileGrid, at: Vec2) -> bool {
    grid.get(grid.cell_at(at)) == Solidity::Solid
}

#[test]
fn a_ray_ends_on_the_first_solid_tile() {
    let rng = &mut Rng::new(1);
    for _ in 0..300 {
        let grid = scattered(rng);
        let [start, end] = [(); 2].map(|()| rng.point_in(grid.bounds().grown(80.0)));
        let hit = grid.cast_ray(start, end);
        let last = hit.map_or(end, |it| it.position + it.normal * 0.01);
        assert!(
            is_solid(&grid, start)
                || (0..=400).all(|it| !is_solid(&grid, start.lerp(last, it as f32 / 400.0)))
        );
        assert!(hit.is_none_or(|it| grid.get(it.cell) == Solidity::Solid
            && grid.area(it.cell).grown(0.01).contains(it.position)));
    }
    let grid = tiles(10, "..#");
    assert_eq!(
        grid.cast_ray(vec2(-1e6, 5.0), vec2(1e6, 5.0)).map(|it| (it.normal, it.cell)),
        Some((Vec2::NEG_X, ivec2(2, 0)))
    );
    assert_eq!(grid.cast_ray(Vec2::NAN, Vec2::ZERO), None);
}

#[test]
fn a_path_keeps_clear_of_walls_and_is_short() {
    let (rng, mut found) = (&mut Rng::new(2), 0);
    for _ in 0..200 {
        let grid = scattered(rng);
        let [start, end] =
            [(); 2].map(|()| grid.area(grid.cell_at(rng.point_in(grid.bounds()))).center());
        let Some(path) = grid.find_path(start, end, 4.0).filter(|_| !is_solid(&grid, start)) else {
            continue;
        };
        for (from, to) in [start].iter().chain(&path).zip(&path) {
            let corners = [vec2(3.9, 3.9), vec2(-3.9, 3.9)].into_iter().flat_map(|it| [it, -it]);
            assert!(
                corners.into_iter().all(|it| grid.cast_ray(from + it, to + it).is_none()),
                "{start} {path:?}"
            );
        }
        found += u32::from(path.last() == Some(&end));
    }
    assert!(found > 100);
    let (grid, start, end) =
        (tiles(10, "..#..\n..#..\n.....\n..#.."), vec2(5.0, 5.0), vec2(45.0, 5.0));
    let path = grid.find_path(start, end, 2.0).unwrap();
    assert!(path.len() <= 3 && path.iter().any(|it| it.y == 25.0), "{path:?}");
    assert_eq!(
        [grid.find_path(start, end, 6.0), grid.find_path(start, vec2(25.0, 5.0), 0.0)],
        [None, None]
    );
}
