use motefield::effect::MatterKind::{Lava, Oil, Sand, Water};
use motefield::prelude::*;

use super::things::Kind;
use super::tools::{NEXT_TOOL, PREVIOUS_TOOL, Tool};
use super::{Pour, cavern};
use crate::games::rig::Rig;

fn start() -> Rig<Pour> {
    Rig::start(1, |cx| Pour::new(cx, 0, cavern::backdrop()))
}

/// Picks `tool` from the bar, and drags it between two points.
fn drag(rig: &mut Rig<Pour>, tool: Tool, [start, end]: [Vec2; 2], ticks: u32) {
    let at = |position| Input::default().pointing_at(position);
    rig.tick(at(tool.button().center()).pressing(Action::CONFIRM));
    rig.tick(at(start).pressing(Action::CONFIRM));
    for tick in 1..=ticks {
        rig.tick(at(start.lerp(end, tick as f32 / ticks as f32)).holding(Action::CONFIRM));
    }
    rig.wait(3);
}

fn count_in(rig: &Rig<Pour>, kind: motefield::effect::MatterKind, area: Rect) -> usize {
    let all = pollster::block_on(rig.simulation.read_back(rig.game.pools.emitter(kind))).unwrap();
    all.iter().filter(|it| area.contains(it.position)).count()
}

#[test]
fn it_opens_on_a_scene_that_keeps_moving() {
    let mut rig = start();
    rig.wait(600);
    let Pour { things, physics, .. } = &rig.game;
    let [wheel, boat] =
        [Kind::Wheel, Kind::Boat].map(|it| physics.body(things.of(it).next().unwrap()));
    assert!(wheel.spin > 0.2, "{wheel:?}");
    assert!(boat.position.y < 520.0 && boat.angle.abs() < 0.5, "{boat:?}");
    for kind in [Water, Oil, Lava, Sand] {
        assert!(count_in(&rig, kind, super::SCREEN) > 50, "{kind:?}");
    }
    assert_eq!(rig.simulation.particles().warnings(), [""; 0]);
}

#[test]
fn a_drawn_bowl_holds_what_is_poured_until_it_is_erased() {
    let (mut rig, bowl) = (start(), Rect::new(vec2(480.0, 150.0), vec2(200.0, 130.0)));
    drag(&mut rig, Tool::Wall, [vec2(480.0, 160.0), vec2(590.0, 290.0)], 10);
    drag(&mut rig, Tool::Wall, [vec2(680.0, 160.0), vec2(570.0, 290.0)], 10);
    drag(&mut rig, Tool::Pour(Oil), [vec2(580.0, 130.0); 2], 30);
    // What splashes over the rim has gone by then.
    rig.wait(60);
    let held = count_in(&rig, Oil, bowl);
    assert!(held > 100, "{held}");
    rig.wait(60);
    assert_eq!(count_in(&rig, Oil, bowl), held);
    drag(&mut rig, Tool::Erase, [vec2(580.0, 275.0); 2], 1);
    rig.wait(120);
    assert!(count_in(&rig, Oil, bowl) < 20);
}

#[test]
fn water_on_lava_makes_stone_and_steam_and_oil_on_it_burns() {
    for (kind, expected) in [(Water, [true, false, true]), (Oil, [false, true, false])] {
        let mut rig = start();
        drag(&mut rig, Tool::Pour(kind), [vec2(1_000.0, 560.0); 2], 40);
        let made =
            rig.game.pools.products().iter().map(|&it| rig.simulation.particles().live(it) > 20);
        assert_eq!(Vec::from_iter(made), expected, "{kind:?}");
    }
}

#[test]
fn a_pad_can_pick_a_tool_and_use_it() {
    let mut rig = start();
    (0..4).for_each(|_| rig.tick(Input::default().pressing(PREVIOUS_TOOL)));
    rig.tick(Input::default().pressing(NEXT_TOOL));
    rig.hold(Input::default().tilting(Vec2::X), 12);
    rig.tick(Input::default().pressing(Action::CONFIRM));
    let last = rig.game.things.of(Kind::Crate).last().unwrap();
    assert!(rig.game.physics.body(last).position.distance(vec2(664.0, 220.0)) < 2.0);
}

#[test]
fn scribbling_with_every_tool_reaches_no_limit() {
    let (mut rig, mut rng) = (start(), Rng::new(3));
    for turn in 0..180 {
        let tool = if turn % 2 == 0 { Tool::Wall } else { Tool::ALL[turn / 2 % Tool::ALL.len()] };
        drag(&mut rig, tool, [(); 2].map(|()| rng.point_in(super::SCREEN)), 2);
    }
    assert_eq!(rig.simulation.particles().warnings(), [""; 0]);
    assert_eq!(rig.game.physics.warnings(), [""; 0]);
}
