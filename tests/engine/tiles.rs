//! Characters and particles against a grid of tiles.

use motefield::math::{UVec2, ivec2, uvec2};
use motefield::prelude::*;
use motefield::tiles::{Block, Character, Solidity, Surface, TileGrid};

use crate::support::*;

/// Cells of 18x10 pixels: `#` is solid, and `-` is one-way.
fn grid(origin: Vec2, rows: &[&str]) -> TileGrid {
    let mut grid =
        TileGrid::new(origin, uvec2(18, 10), uvec2(rows[0].len() as u32, rows.len() as u32))
            .unwrap();
    for cell in grid.cells_in(grid.bounds()) {
        match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => grid.set(cell, Solidity::Solid),
            b'-' => grid.set(cell, Solidity::OneWay),
            _ => {}
        }
    }
    grid
}

fn standing_at(feet: Vec2) -> Character {
    Character::new(Rect::new(feet - vec2(4.0, 14.0), vec2(8.0, 14.0)))
}

fn push(
    character: &mut Character,
    velocity: Vec2,
    grid: &TileGrid,
    blocks: &[Block],
) -> motefield::tiles::Bumps {
    character.velocity = velocity;
    character.step(grid, blocks)
}

#[test]
fn seams_catch_nothing_along_a_floor_a_ceiling_or_a_wall_even_far_from_the_origin() {
    let room = ["#".repeat(40), format!("#{:38}#", "")];
    let rows: Vec<_> = (0..40).map(|y| &*room[usize::from(y % 39 != 0)]).collect();
    for origin in [Vec2::ZERO, vec2(-13_000.3, 13_000.7)] {
        let (grid, speed) = (grid(origin, &rows), 77.7);
        for (start, into, along) in [
            (vec2(30.0, 385.0), Vec2::Y, Vec2::X),
            (vec2(30.0, 26.0), Vec2::NEG_Y, Vec2::X),
            (vec2(24.0, 380.0), Vec2::NEG_X, Vec2::NEG_Y),
        ] {
            let mut character = standing_at(origin + start);
            (0..240)
                .for_each(|_| _ = push(&mut character, into * 400.0 + along * speed, &grid, &[]));
            let gone = (character.feet() - origin - start).dot(along);
            assert!(
                (gone - 4.0 * speed).abs() < 0.2
                    && character.area.size().distance(vec2(8.0, 14.0)) < 0.01,
                "{gone}"
            );
        }
    }
}

#[test]
fn nothing_passes_through_a_wall_at_any_speed() {
    let grid = grid(
        Vec2::ZERO,
        &[" ###### ", "#      #", "#   #  #", "#      #", "#    # #", "#      #", " ###### "],
    );
    let (mut character, mut rng) =
        (Character { head_room: 4.0, ..standing_at(vec2(40.0, 50.0)) }, Rng::new(1));
    for _ in 0..20_000 {
        let velocity = direction(rng.range(0.0..7.0)) * 10f32.powf(rng.range(0.0..5.0));
        push(&mut character, velocity, &grid, &[]);
        let inner = character.area.grown(-0.02);
        assert!(
            grid.bounds().grown(-10.0).contains(inner.min)
                && grid.cells_in(inner).all(|cell| grid.get(cell) == Solidity::Empty)
        );
    }
}

#[test]
fn a_one_way_tile_holds_from_above_only_unless_dropped_through() {
    let grid = grid(Vec2::ZERO, &["   ", "   ", "---", "   ", "   ", "###"]);
    let mut character = standing_at(vec2(25.0, 50.0));
    assert_eq!(push(&mut character, Vec2::NEG_Y * 2_400.0, &grid, &[]), Default::default());
    push(&mut character, Vec2::Y * 9_000.0, &grid, &[]);
    assert_eq!((character.feet().y, character.ground), (20.0, Some(Surface::Tile(ivec2(1, 2)))));
    character.drops = true;
    push(&mut character, Vec2::Y * 9_000.0, &grid, &[]);
    assert_eq!(character.feet().y, 50.0);
}

#[test]
fn a_head_that_clips_a_corner_is_moved_round_it() {
    let grid = grid(Vec2::ZERO, &["# ", "  ", "  ", "  "]);
    let bumped = |x| {
        let mut character = Character { head_room: 3.0, ..standing_at(vec2(x, 26.0)) };
        (push(&mut character, Vec2::NEG_Y * 300.0, &grid, &[]).ceiling, character.feet().x)
    };
    assert_eq!([20.0, 17.0].map(bumped), [(None, 22.0), (Some(Surface::Tile(ivec2(0, 0))), 17.0)]);
}

#[test]
fn a_block_carries_its_rider_every_way_and_pushes_and_crushes_what_it_meets() {
    let grid = grid(Vec2::ZERO, &["        #", "        #", "        #", "#########"]);
    for solidity in [Solidity::Solid, Solidity::OneWay] {
        let mut block = Block {
            id: 7,
            area: Rect::new(vec2(0.0, -90.0), vec2(30.0, 6.0)),
            motion: Vec2::ZERO,
            solidity,
        };
        let mut rider = standing_at(vec2(10.0, -90.0));
        for tick in 0..300u16 {
            assert!(!push(&mut rider, Vec2::Y * 15.0, &grid, &[block]).is_crushed);
            assert!(
                rider.ground == Some(Surface::Block(7))
                    && rider.feet().distance(block.area.min + Vec2::X * 10.0) < 0.01
            );
            block.motion = direction(f32::from(tick) * 0.2) * 7.0;
            block.area = block.area.moved(block.motion);
        }
    }
    let mut ram = Block {
        id: 1,
        area: Rect::new(vec2(0.0, 10.0), vec2(4.0, 19.0)),
        motion: Vec2::X * 25.0,
        solidity: Solidity::Solid,
    };
    let mut character = standing_at(vec2(40.0, 30.0));
    let pushes = [(); 6].map(|()| {
        ram.area = ram.area.moved(ram.motion);
        (push(&mut character, Vec2::Y, &grid, &[ram]).is_crushed, character.area.min.x)
    });
    assert_eq!(
        pushes,
        [
            (false, 36.0),
            (false, 54.0),
            (false, 79.0),
            (false, 104.0),
            (false, 129.0),
            (true, 136.0)
        ]
    );
}

const TILES: ColliderId = ColliderId(0);

#[test]
fn rain_splashes_on_a_roof_and_the_ground_under_it_is_dry_until_a_tile_is_broken() {
    on_both_executors(|simulation| {
        for (response, speed) in [
            (Response::Kill, 3_800.0),
            (Response::Bounce(0.4), 3_800.0),
            (Response::Bounce(0.4), 200.0),
        ] {
            simulation.restart(1);
            let mut grid =
                grid(vec2(-90.0, 50.0), &["  ###--   ", "          ", "          ", "          "]);
            let source = Source {
                velocity: Vec2::Y * speed,
                ..Source::new(Area::Line(Vec2::NEG_X * 90.0, Vec2::X * 90.0))
            };
            let rain = Emitter {
                capacity: 8_000,
                rate: 6_000.0,
                lifetime: Some(1.0..=1.0),
                source,
                ..Default::default()
            };
            let rain = simulation.particles_mut().add(rain);
            let mut wetness = |grid: &TileGrid| {
                let (mut under, mut beside, mut splashes) = (0, 0, Vec::new());
                for _ in 0..50 {
                    tick(simulation, |particles| {
                        particles.collide_tiles(rain, TILES, grid, response);
                        particles.collide(
                            rain,
                            ColliderId(1),
                            Rect::new(vec2(-53.9, 80.0), vec2(89.8, 4.0)),
                            Response::Kill,
                        );
                        particles.collide(
                            rain,
                            ColliderId(2),
                            Rect::new(vec2(36.0, 80.0), vec2(54.0, 4.0)),
                            Response::Kill,
                        );
                        under += particles.contacts(rain, ColliderId(1)).entered;
                        beside += particles.contacts(rain, ColliderId(2)).entered;
                        splashes.extend_from_slice(particles.contacts(rain, TILES).hits());
                    });
                }
                let rebound = if response == Response::Kill { speed } else { -0.4 * speed };
                // A few glance off the roof's corners.
                let square = splashes.iter().filter(|it| (it.velocity.y - rebound).abs() < 0.1);
                assert!(square.count() * 50 > splashes.len() * 49);
                assert!(
                    splashes
                        .iter()
                        .all(|it| (49.87..50.0).contains(&it.position.y) || it.velocity.x != 0.0)
                );
                assert!(splashes.len() > 100 && beside > 500);
                under
            };
            assert_eq!(wetness(&grid), 0);
            grid.set(ivec2(3, 0), Solidity::Empty);
            assert!(wetness(&grid) > 150);
        }
    });
}

#[test]
fn particles_never_leak_from_a_room_whose_corners_only_touch_and_they_slide_along_its_floor() {
    on_both_executors(|simulation| {
        let room = grid(vec2(-45.3, -25.0), &["  #  ", " # # ", "#   #", "#   #", " ### "]);
        let source = Source { speed: 0.0..=3_800.0, ..Source::new(Vec2::ZERO) };
        let gas = simulation
            .particles_mut()
            .add(Emitter { forces: vec![Force::Gravity(Vec2::Y * 900.0)], ..burst(3_000, source) });
        let puck = Emitter {
            forces: vec![Force::Gravity(Vec2::Y * 900.0)],
            ..burst(1, moving(vec2(-20.0, 14.8), Vec2::X * 12.0))
        };
        let puck = simulation.particles_mut().add(puck);
        for _ in 0..120 {
            tick(simulation, |particles| {
                particles.collide_tiles(gas, TILES, &room, Response::Bounce(1.0));
                particles.collide_tiles(puck, TILES, &room, Response::Bounce(0.0));
            });
        }
        let cells: Vec<_> =
            live(simulation, gas).iter().map(|it| room.cell_at(it.position)).collect();
        let is_inside = |cell: &motefield::math::IVec2| {
            *cell == ivec2(2, 1) || ((1..4).contains(&cell.x) && (2..4).contains(&cell.y))
        };
        assert!(cells.len() == 3_000 && cells.iter().all(is_inside));
        assert!(live(simulation, puck)[0].position.distance(vec2(4.0, 14.875)) < 0.01);
    });
}

#[test]
fn a_grid_past_the_limits_is_refused() {
    assert!(TileGrid::new(Vec2::ZERO, UVec2::splat(16), uvec2(5_000, 1)).is_err());
}

#[test]
fn a_grid_can_be_wider_than_the_world_and_keeps_a_particles_radius_off() {
    on_both_executors(|simulation| {
        let mut wide =
            TileGrid::new(vec2(-40_000.5, 50.0), UVec2::splat(16), uvec2(4_000, 1)).unwrap();
        wide.set(wide.cell_at(vec2(15_000.0, 55.0)), Solidity::Solid);
        let drop = Emitter { hit_radius: 5.0, ..falling(1, Source::new(vec2(15_000.0, 0.0))) };
        let drop = simulation.particles_mut().add(drop);
        run(simulation, 60, |_, it| it.collide_tiles(drop, TILES, &wide, Response::Bounce(0.0)));
        assert!(live(simulation, drop)[0].position.distance(vec2(15_000.0, 44.875)) < 0.01);
    });
}
