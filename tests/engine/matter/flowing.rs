//! Matter does what the real thing does.

use motefield::math::{UVec2, ivec2};
use motefield::tiles::{Solidity, TileGrid};

use super::*;

const WATER: Matter = Matter::water(2.0);
const SAND: Matter = Matter::sand(2.0);

#[test]
fn a_dam_break_keeps_its_volume_and_comes_to_rest_with_no_pattern() {
    let mut tank = Tank::new(1_264.0, [standing(WATER, 0.0, 480.0, 560.0)]);
    let all = tank.wait(1_800);
    assert_eq!(all.len(), 67_200);
    assert_near(mean_height(&all), 106.3, 3.0);
    assert!(mean_speed(&all) < 5.0, "{}", mean_speed(&all));
    for (axis, quarter) in [0, 1].into_iter().flat_map(|axis| (0..4).map(move |it| (axis, it))) {
        let share = mean(&all, |it| f32::from(it.position[axis].rem_euclid(4.0) as u32 == quarter));
        assert_near(share, 0.25, 0.015);
    }
}

/// Martin and Moyce (1952), figure 3, for a column 2.25 inches wide and twice as high.
#[test]
fn the_front_of_a_dam_break_agrees_with_experiment() {
    const WIDTH: f32 = 240.0;
    let (mut tank, mut now) = (Tank::new(1_264.0, [standing(WATER, 0.0, WIDTH, 2.0 * WIDTH)]), 0);
    for (time, front) in
        [(0.832, 1.217), (1.219, 1.474), (1.997, 2.292), (2.547, 2.995), (3.345, 4.134)]
    {
        let then = ticks(time / (2.0 * GRAVITY / WIDTH).sqrt());
        let mut places: Vec<_> =
            tank.wait(then - now).iter().map(|it| it.position.x / WIDTH).collect();
        places.sort_by(f32::total_cmp);
        assert_near(places[places.len() * 998 / 1_000], front, 0.15 * front);
        now = then;
    }
}

#[test]
fn joined_tanks_level_and_then_neither_boil_nor_creep() {
    let mut tank = Tank::new(400.0, [standing(WATER, 0.0, 198.0, 240.0)])
        .with([rect(199.0, -700.0, 4.0, 670.0)]);
    let all = tank.wait(1_200);
    assert_near(depth_at(&all, 100.0), depth_at(&all, 300.0), 8.0);
    let later = tank.wait(300);
    assert!(mean_speed(&later) < 1.0, "{}", mean_speed(&later));
    assert_near(mean_height(&later), mean_height(&all), 0.3);
}

#[test]
fn thin_walls_hold_water_at_its_full_height() {
    let line = |radius| Shape::from(Capsule::new(vec2(60.0, 5.0), vec2(200.0, -712.0), radius));
    for (wall, depth) in
        [(rect(101.0, -700.0, 4.0, 700.0).into(), 118.8), (line(0.0), 155.0), (line(2.0), 155.0)]
    {
        let all = Tank::new(400.0, [standing(WATER, 0.0, 60.0, 200.0)]).with([wall]).wait(400);
        assert!(all.len() == 3_000 && all.iter().all(|it| it.position.x < 200.0));
        assert_near(depth_at(&all, 30.0), depth, 9.0);
    }
}

#[test]
fn a_wall_of_one_tile_holds_until_a_tile_is_taken_out() {
    let mut grid = TileGrid::new(vec2(101.0, -704.0), UVec2::splat(8), UVec2::new(1, 88)).unwrap();
    (0..88).for_each(|row| grid.set(ivec2(0, row), Solidity::Solid));
    let mut tank = Tank::new(210.0, [standing(WATER, 0.0, 60.0, 200.0)]);
    tank.run(300, |_, it, id| it.collide_tiles(id, ColliderId(0), &grid, Response::Bounce(0.0)));
    assert!(tank.all(0).iter().all(|it| it.position.x < 101.0));
    assert_near(depth_at(&tank.all(0), 50.0), 118.8, 5.0);
    [85, 86].into_iter().for_each(|row| grid.set(ivec2(0, row), Solidity::Empty));
    tank.run(600, |_, it, id| it.collide_tiles(id, ColliderId(0), &grid, Response::Bounce(0.0)));
    assert_near(depth_at(&tank.all(0), 50.0), depth_at(&tank.all(0), 160.0), 8.0);
}

#[test]
fn nothing_sticks_to_a_ceiling() {
    for matter in [WATER, SAND, Matter::lava(2.0)] {
        let thrown =
            Source { velocity: Vec2::Y * -500.0, ..Source::new(rect(40.0, -690.0, 120.0, 60.0)) };
        let all =
            Tank::new(200.0, [Emitter { source: thrown, ..standing(matter, 0.0, 120.0, 60.0) }])
                .wait(400);
        assert!(all.iter().all(|it| it.position.y > -200.0), "{matter:?}");
    }
}

#[test]
fn poured_sand_stands_at_its_angle_and_is_then_still() {
    let spout = Source { velocity: Vec2::Y * 100.0, ..Source::new(rect(305.0, -220.0, 30.0, 4.0)) };
    let pour = |friction| {
        let heap = Emitter {
            burst: 0,
            rate: 750.0,
            duration: Some(9.0),
            source: spout.clone(),
            ..standing(Matter { friction, ..SAND }, 0.0, 300.0, 100.0)
        };
        let mut tank = Tank::new(640.0, [heap]);
        let all = tank.wait(780);
        let rise = (depth_at(&all, 290.0) - depth_at(&all, 210.0) + depth_at(&all, 350.0)
            - depth_at(&all, 430.0))
            / 2.0;
        ((rise / 80.0).atan().to_degrees(), all, tank)
    };
    let (angle, all, mut tank) = pour(SAND.friction);
    assert!((25.0..=40.0).contains(&angle), "{angle}");
    let later = tank.wait(600);
    assert!(mean_speed(&later) < 0.3, "{}", mean_speed(&later));
    assert_near(mean_height(&later), mean_height(&all), 0.4);
    assert!(pour(0.4).0 < angle - 6.0);
}

#[test]
fn an_hourglass_runs_steadily_where_water_slows() {
    let passed_each_second = |matter| {
        let side = |way: f32| Shape::Chain {
            points: [(80.0, -700.0), (80.0, -400.0), (16.0, -320.0)]
                .map(|(x, y)| vec2(200.0 + way * x, y))
                .into(),
            radius: 4.0,
        };
        let mut tank = Tank::new(400.0, [block(matter, rect(125.0, -600.0, 150.0, 200.0))])
            .with([side(1.0), side(-1.0)]);
        let period = if matter == SAND { 120 } else { 30 };
        let below = [(); 6]
            .map(|()| tank.wait(period).iter().filter(|it| it.position.y > -310.0).count() as f32);
        (below[2] - below[1], below[5] - below[4])
    };
    let [sand, water] = [SAND, WATER].map(passed_each_second);
    assert!(sand.0 > 300.0 && (sand.1 / sand.0 - 1.0).abs() < 0.15, "{sand:?}");
    assert!(water.1 < 0.75 * water.0, "{water:?}");
}

#[test]
fn thicker_liquids_spread_more_slowly() {
    let reach = |viscosity| {
        mean(
            &Tank::new(900.0, [standing(Matter { viscosity, ..WATER }, 0.0, 100.0, 100.0)])
                .wait(90),
            |it| it.position.x,
        )
    };
    let reaches = [0.0, 1_000.0, 6_000.0, 40_000.0].map(reach);
    assert!(reaches.array_windows().all(|[a, b]| *b < 0.9 * a), "{reaches:?}");
}

#[test]
fn sand_sinks_and_oil_floats() {
    let layers = [(Matter::oil(2.0), 40.0), (Matter::water(1.5), 120.0), (SAND, 160.0)];
    let mut tank = Tank::new(
        200.0,
        layers.map(|(matter, top)| {
            block(matter, rect(0.0, -top, 200.0, if top == 120.0 { 80.0 } else { 40.0 }))
        }),
    );
    tank.wait(1_200);
    for (emitter, height) in [140.0, 80.0, 20.0].into_iter().enumerate() {
        assert_near(mean_height(&tank.all(emitter)), height, 9.0);
    }
}

#[test]
fn a_million_on_one_spot_spread_out() {
    let spot = Emitter {
        source: Source::new(vec2(300.0, -200.0)),
        ..standing(Matter::water(0.25), 0.0, 250.0, 250.0)
    };
    let all = Tank::new(600.0, [spot]).wait(60);
    assert_eq!(all.len(), 1_000_000);
    assert!(mean(&all, |it| it.position.distance(vec2(300.0, -200.0))) > 80.0);
}

#[test]
fn a_piston_squeezes_it_to_nothing_and_it_comes_back() {
    let mut tank = Tank::new(200.0, [standing(Matter::water(0.5), 0.0, 200.0, 100.0)]);
    let piston = |gap: f32| rect(-20.0, -gap - 30.0, 240.0, 30.0);
    tank.run(80, |tick, it, id| {
        it.collide(
            id,
            ColliderId(0),
            piston((120.0 - 3.0 * tick as f32).max(1.0)),
            Response::Bounce(0.0),
        )
    });
    assert!(tank.all(0).iter().all(|it| it.position.y >= -1.0));
    let all = tank.wait(500);
    assert_eq!(all.len(), 80_000);
    assert_near(mean_height(&all), 50.0, 4.0);
}
