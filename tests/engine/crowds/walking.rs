//! Chasing, fleeing, keeping apart and flocking.

use std::collections::HashMap;

use motefield::effect::{Flock, Watch};
use motefield::math::ivec2;

use super::*;

const MAZE: &str = "
    ####################################
    #...........#......#....#..........#
    #...........#......#....#..........#
    #...........#..##..#....#..........#
    #...........#..##..#...............#
    #...........#..##..#...............#
    #...........#..##..#..###..........#
    #...........#..##..#..###..........#
    #...........#..##.......#..........#
    #...........#..##.......#..........#
    #...........#..######...#..........#
    #...........#..#........#..........#
    #..............#........#..........#
    #..............#........#..........#
    ####################################";

const ROOMS: &str = "
    #############
    #.....#.....#
    #.....#.....#
    #.....#.....#
    #.....#.....#
    #...........#
    #############";

fn heading_for(goal: Vec2, spacing: f32, speed: f32) -> Crowd {
    Crowd { goals: vec![goal], ..Crowd::new(spacing, speed) }
}

fn walk(simulation: &mut Simulation, id: EmitterId, walls: &TileGrid, ticks: u32) -> Vec<Particle> {
    run(simulation, ticks, |_, it| it.collide_tiles(id, WALLS, walls, Response::Bounce(0.0)));
    live(simulation, id)
}

/// In the fullest square of this `side`, as a multiple of that at rest.
fn highest_density(all: &[Particle], spacing: f32, side: f32) -> f32 {
    let mut counts = HashMap::<_, u32>::new();
    all.iter()
        .for_each(|it| *counts.entry((it.position / side).floor().as_ivec2()).or_default() += 1);
    counts.into_values().max().unwrap() as f32 * (spacing / side).powi(2)
}

fn mean_speed(all: &[Particle]) -> f32 {
    mean(all, |it| Vec2::X * it.velocity.length()).x
}

#[test]
fn a_hundred_thousand_agents_cross_a_maze() {
    let (walls, goal) = (tiles(32, MAZE), vec2(960.0, 240.0));
    let crowd = agents(100_000, rect(34.0, 34.0, 348.0, 412.0), heading_for(goal, 0.8, 200.0));
    let (mut simulation, [id]) =
        on_cpu([Emitter { bounds: Some(walls.bounds()), hit_radius: 0.4, ..crowd }]);
    let mut arrived = 0.0;
    for _ in 0..10 {
        let all = walk(&mut simulation, id, &walls, 300);
        assert_eq!(all.len(), 100_000);
        assert_eq!(
            share_of(&all, |it| walls.get(walls.cell_at(it.position)) == Solidity::Solid),
            0.0
        );
        arrived = share_of(&all, |it| it.position.x > 790.0);
        if arrived > 0.99 {
            return;
        }
    }
    panic!("{arrived}");
}

#[test]
fn pressed_round_a_still_goal_they_keep_their_density_and_stand_still() {
    let room = tiles(
        16,
        &format!("{0}\n{1}{0}", "#".repeat(50), format!("#{}#\n", ".".repeat(48)).repeat(40)),
    );
    for (count, spacing, side) in [(100_000, 1.0, 16.0), (2_500, 8.0, 40.0)] {
        for goal in [vec2(400.0, 330.0), vec2(20.0, 20.0)] {
            let crowd =
                agents(count, room.bounds().grown(-20.0), heading_for(goal, spacing, 120.0));
            let (mut simulation, [id]) = on_cpu([Emitter {
                bounds: Some(room.bounds()),
                hit_radius: spacing / 2.0,
                ..crowd
            }]);
            let all = walk(&mut simulation, id, &room, 900);
            let found = (highest_density(&all, spacing, side), mean_speed(&all), spacing, goal);
            assert!((0.9..1.5).contains(&found.0) && found.1 < 4.0, "{found:?}");
            // Jitter would turn them round from one tick to the next.
            let next = walk(&mut simulation, id, &room, 1);
            let turns = share_of(&next, |it| it.velocity.dot(all[it.id as usize].velocity) < -4.0);
            assert!(turns < 0.005, "{turns} {found:?}");
        }
    }
}

#[test]
fn agents_of_two_sizes_that_are_born_on_one_spot_each_get_their_own_room() {
    let (mut simulation, ids) = on_cpu(
        [(600, 6.0), (40, 16.0)]
            .map(|(count, spacing)| agents(count, Vec2::ZERO, Crowd::new(spacing, 60.0))),
    );
    idle(&mut simulation, 600);
    let all =
        Vec::from_iter(ids.into_iter().zip([3.0, 8.0]).flat_map(|(id, radius)| {
            live(&simulation, id).into_iter().map(move |it| (it, radius))
        }));
    assert_eq!(all.len(), 640);
    for (index, (one, radius)) in all.iter().enumerate() {
        assert!(one.position.length() < 260.0 && one.velocity.length() < 1.0, "{one:?}");
        for (other, more) in &all[..index] {
            assert!(
                one.position.distance(other.position) > 0.6 * (radius + more),
                "{one:?} {other:?}"
            );
        }
    }
}

#[test]
fn crowds_of_different_layers_pass_through_each_other() {
    for (layer, passes) in [(0, false), (1, true)] {
        let wall = Crowd { layer, agility: 600.0, ..Crowd::new(8.0, 0.0) };
        let runner = agents(
            1,
            vec2(-60.0, 0.0),
            Crowd { speed_spread: 0.0, ..heading_for(vec2(900.0, 0.0), 8.0, 120.0) },
        );
        let (mut simulation, [id, _]) =
            on_cpu([runner, agents(900, rect(0.0, -240.0, 100.0, 480.0), wall)]);
        idle(&mut simulation, 120);
        assert_eq!(live(&simulation, id)[0].position.x > 160.0, passes);
    }
}

#[test]
fn they_queue_through_a_door_and_follow_a_goal_that_moves_and_a_wall_that_opens() {
    let mut walls = tiles(32, ROOMS);
    let crowd =
        agents(150, rect(40.0, 40.0, 140.0, 140.0), heading_for(vec2(330.0, 60.0), 8.0, 100.0));
    let (mut simulation, [id]) = on_cpu([Emitter { hit_radius: 4.0, ..crowd }]);
    let on_the_right = |all: &[Particle]| share_of(all, |it| it.position.x > 208.0);
    let queueing = walk(&mut simulation, id, &walls, 150);
    assert!(
        (0.05..0.7).contains(&on_the_right(&queueing))
            && highest_density(&queueing, 8.0, 32.0) < 1.6
    );
    assert_eq!(on_the_right(&walk(&mut simulation, id, &walls, 700)), 1.0);

    walls.set(ivec2(6, 5), Solidity::Solid);
    simulation.particles_mut().set_goals(id, [vec2(70.0, 120.0)]);
    assert_eq!(on_the_right(&walk(&mut simulation, id, &walls, 200)), 1.0);
    walls.set(ivec2(6, 1), Solidity::Empty);
    assert_eq!(on_the_right(&walk(&mut simulation, id, &walls, 800)), 0.0);
}

#[test]
fn each_goes_to_the_goal_that_it_has_the_shortest_way_to() {
    let goals = vec![vec2(240.0, 48.0), vec2(60.0, 140.0)];
    let crowd =
        agents(1, vec2(176.0, 48.0), Crowd { goals: goals.clone(), ..Crowd::new(0.0, 100.0) });
    for (walls, goal) in [(tiles(32, ROOMS), goals[1]), (tiles(32, "."), goals[0])] {
        let (mut simulation, [id]) = on_cpu([crowd.clone()]);
        assert!(walk(&mut simulation, id, &walls, 200)[0].position.distance(goal) < 1.0);
    }
}

#[test]
fn no_way_leads_round_the_outside_of_the_bounds() {
    let (walls, goal) = (tiles(32, "...\n.#.\n.#.\n.#.\n.#.\n.#."), vec2(80.0, 176.0));
    let crowd = agents(1, vec2(16.0, 176.0), heading_for(goal, 0.0, 200.0));
    let (mut simulation, [id]) = on_cpu([Emitter { bounds: Some(walls.bounds()), ..crowd }]);
    assert!(walk(&mut simulation, id, &walls, 240)[0].position.distance(goal) < 1.0);
}

#[test]
fn crowds_that_a_third_joins_keep_apart_and_feel_nothing_beyond_their_bounds() {
    let lone = |x: f32, bounds| Emitter {
        bounds: Some(bounds),
        ..agents(1, vec2(x, 50.0), Crowd::new(10.0, 0.0))
    };
    let areas =
        [rect(0.0, 0.0, 200.0, 99.0), rect(400.0, 0.0, 200.0, 99.0), rect(100.0, 0.0, 900.0, 99.0)];
    let (mut simulation, ids) =
        on_cpu([lone(198.0, areas[0]), lone(500.0, areas[1]), lone(502.0, areas[2])]);
    idle(&mut simulation, 60);
    let [far, one, other] = ids.map(|it| live(&simulation, it)[0].position);
    assert!(far == vec2(198.0, 50.0) && one.distance(other) > 9.0, "{far} {one} {other}");
}

#[test]
fn a_large_agent_takes_the_door_that_it_fits() {
    let walls =
        tiles(16, &["....#....\n".repeat(4), ".\n".to_owned(), "....#\n".repeat(5)].concat());
    let crowd = agents(1, vec2(8.0, 72.0), heading_for(vec2(136.0, 72.0), 0.0, 200.0));
    let (mut simulation, [id]) = on_cpu([Emitter { hit_radius: 13.0, ..crowd }]);
    assert!(walk(&mut simulation, id, &walls, 200)[0].position.distance(vec2(136.0, 72.0)) < 1.0);
}

#[test]
fn they_flee_a_threat_but_not_one_behind_a_wall() {
    let crowd =
        Crowd { threats: vec![vec2(176.0, 48.0)], wariness: 100.0, ..Crowd::new(0.0, 100.0) };
    let (mut simulation, [near, far]) =
        on_cpu([vec2(150.0, 60.0), vec2(240.0, 48.0)].map(|at| agents(1, at, crowd.clone())));
    let walls = tiles(32, ROOMS);
    run(&mut simulation, 200, |_, it| {
        [near, far]
            .into_iter()
            .for_each(|id| it.collide_tiles(id, WALLS, &walls, Response::Bounce(0.0)))
    });
    assert!(live(&simulation, near)[0].position.distance(crowd.threats[0]) > 80.0);
    assert_eq!(live(&simulation, far)[0].position, vec2(240.0, 48.0));
}

#[test]
fn a_flock_lines_up_keeps_together_and_keeps_apart() {
    let fly = |flock: Flock| {
        let crowd = agents(
            400,
            Circle::new(Vec2::ZERO, 70.0),
            Crowd { flock: Some(flock), agility: 4.0, ..Crowd::new(5.0, 100.0) },
        );
        let (mut simulation, [id]) = on_cpu([Emitter {
            source: Source { speed: 100.0..=100.0, directions: -2.0..=2.0, ..crowd.source.clone() },
            ..crowd
        }]);
        idle(&mut simulation, 400);
        let all = live(&simulation, id);
        let middle = mean(&all, |it| it.position);
        assert!(mean_speed(&all) > 80.0, "{flock:?}");
        (
            mean(&all, |it| it.velocity).length(),
            share_of(&all, |it| it.position.distance(middle) < 150.0),
            highest_density(&all, 5.0, 20.0),
        )
    };
    let usual = Flock { sight: 64.0, ..Flock::default() };
    let (order, together, density) = fly(usual);
    assert!(order > 90.0 && together > 0.9 && density < 2.0, "{:?}", (order, together, density));
    assert!(fly(Flock { alignment: 0.0, cohesion: 0.0, ..usual }).0 < 60.0);
    assert!(fly(Flock { cohesion: 0.0, ..usual }).1 < together);
    assert!(fly(Flock { separation: 0.0, cohesion: 2.0, ..usual }).2 > 2.5);
}

#[test]
fn a_behaviour_reads_the_density_and_the_velocity_of_another_emitter() {
    let wgsl = "fn update(before: Particle) -> Particle {
        var p = before;
        p.velocity = mean_velocity(1, p.position) + vec2(0.0, 100.0 * density(1, p.position) + density(0, p.position));
        return p;
    }";
    let river = Emitter {
        name: "river".to_owned(),
        bounds: Some(FIELD),
        ..burst(
            80_000,
            Source { velocity: vec2(90.0, 0.0), ..Source::new(rect(0.0, 0.0, 400.0, 400.0)) },
        )
    };
    let watches =
        ["nothing", "river"].map(|name| Watch { emitter: name.to_owned(), reach: 40.0 }).to_vec();
    let leaf = |at| Emitter {
        behaviour: Behaviour::parse(wgsl).ok(),
        watches: watches.clone(),
        ..burst(1, Source::new(at))
    };
    on_both_executors(|simulation| {
        let [_, wet, dry] =
            start(simulation, [river.clone(), leaf(vec2(200.0, 200.0)), leaf(vec2(700.0, 200.0))]);
        idle(simulation, 3);
        let [wet, dry] = [wet, dry].map(|it| live(simulation, it)[0].velocity);
        assert!(wet.abs_diff_eq(vec2(90.0, 50.0), 3.0) && dry == Vec2::ZERO, "{wet} {dry}");
    });
}
