use super::hook::Grip;
use super::*;
use crate::games::rig::Rig;

type Run = Rig<Swing>;

impl Run {
    fn new(seed: u64, motes: u32, lessons: Option<Lessons>) -> Self {
        Self::start(seed, |cx| {
            Swing::new(cx, motes, lessons, Rc::new(Art::new()), Sounds::default())
        })
    }

    /// A hamster in free flight.
    fn flying(position: Vec2, velocity: Vec2) -> Self {
        let mut run = Self::new(1, 0, None);
        let Swing { hook, physics, hamster, age, .. } = &mut run.game;
        hook.drop(physics);
        physics.teleport(hamster.body, position);
        physics.set_velocity(hamster.body, velocity);
        *age = READY;
        run
    }

    fn put(&mut self, kind: Kind, offset: Vec2) {
        let at = self.game.body().position + offset;
        self.game.things.add(&mut self.game.physics, kind, at, 0.0);
    }

    /// Kinetic and potential, as a height.
    fn energy(&self) -> f32 {
        let Body { position, velocity, .. } = self.game.body();
        velocity.length_squared() / (2.0 * GRAVITY) - position.y
    }
}

fn press() -> Input {
    Input::default().pressing(Action::CONFIRM)
}

fn hold() -> Input {
    Input::default().holding(Action::CONFIRM)
}

#[test]
fn the_hook_flies_at_45_degrees_latches_on_arrival_and_boosts_along_the_tangent() {
    let mut run = Run::flying(vec2(0.0, 366.0), Vec2::ZERO);
    run.tick(press());
    assert_eq!(run.game.hook.anchor, vec2(300.0, CEILING));
    run.hold(hold(), 8);
    assert!(matches!(run.game.hook.grip, Grip::Flying) && run.game.body().velocity.x == 0.0);
    run.hold(hold(), 90);
    let Body { position, velocity, .. } = run.game.body();
    run.wait(1);
    let gained = run.game.body().velocity - velocity - Vec2::Y * GRAVITY * TICK;
    assert!((gained.length() - 130.0).abs() < 1.0 && gained.x > 0.0, "{gained}");
    assert!(gained.normalize().dot((position - run.game.hook.anchor).normalize()).abs() < 0.01);
}

#[test]
fn the_rope_never_stretches_by_one_percent_in_play() {
    let (mut run, mut taut) = (Run::new(2, 0, None), 0);
    for _ in 0..3_000 {
        run.play(Swing::bot, 1);
        let Hook { grip: Grip::Latched { .. }, anchor, length, .. } = run.game.hook else {
            continue;
        };
        let stretch = run.game.body().position.distance(anchor) / length;
        assert!(stretch < 1.01, "{stretch}");
        taut += u32::from(stretch > 0.99);
    }
    assert!(taut > 500);
}

#[test]
fn tapping_at_any_rate_gives_no_energy() {
    for (down, up) in [(1, 1), (3, 2), (6, 6), (9, 1), (12, 3)] {
        let mut run = Run::flying(vec2(0.0, 200.0), vec2(100.0, 0.0));
        let start = run.energy();
        for _ in 0..5 {
            run.tick(press());
            run.hold(hold(), down - 1);
            run.wait(up);
            assert!(
                run.energy() <= start + 0.5 || run.game.outcome == Outcome::Lost,
                "{down} down, {up} up"
            );
        }
    }
}

#[test]
fn the_ceiling_returns_part_of_the_speed_and_never_holds_the_hamster() {
    for (speed, input) in [(900.0, Input::default()), (60.0, Input::default()), (500.0, press())] {
        let mut run = Run::flying(vec2(0.0, CEILING + hamster::RADIUS + 1.0), vec2(200.0, -speed));
        run.hold(input, 4);
        let rebound = run.game.body().velocity;
        assert!((0.5 * speed..0.6 * speed + 45.0).contains(&rebound.y), "{rebound} from {speed}");
        assert!((rebound.x - 200.0).abs() < 5.0);
        run.hold(input, 30);
        assert!(run.game.body().position.y > CEILING + 60.0);
    }
}

#[test]
fn a_star_adds_speed_and_doubles_the_score_for_three_seconds() {
    let [plain, starred] = [false, true].map(|has_star| {
        let mut run = Run::flying(vec2(0.0, 400.0), vec2(300.0, 0.0));
        run.game.physics.world.gravity = Vec2::ZERO;
        has_star.then(|| run.put(Kind::Star, Vec2::ZERO));
        run.wait(1 + hamster::STAR_TICKS / 2);
        (run.game.body().velocity.x, run.game.score, run.game.progress.0, run.game.hamster.doubled)
    });
    assert_eq!((plain.0, plain.1, plain.3), (300.0, plain.2, 0));
    assert_eq!((starred.0, starred.1, starred.3), (390.0, 2 * starred.2, hamster::STAR_TICKS / 2));
}

#[test]
fn slow_progress_scores_too() {
    let mut run = Run::flying(vec2(0.0, 400.0), vec2(21.0, 0.0));
    run.game.physics.world.gravity = Vec2::ZERO;
    run.wait(ticks(5.0));
    assert_eq!(run.game.score, 10);
}

#[test]
fn a_touch_kills_and_a_stomp_or_invincibility_defeats() {
    for kind in [Kind::Imp, Kind::Ghost] {
        let meet = |velocity: Vec2, offset, has_mushroom: bool| {
            let mut run = Run::flying(vec2(0.0, 400.0), velocity);
            has_mushroom.then(|| run.put(Kind::Mushroom, Vec2::ZERO));
            run.put(kind, offset);
            run.wait(14);
            let is_gone = run.game.things.all.iter().all(|it| it.pose_in(0.0).0.x > 500.0);
            (run.game.outcome, run.game.kills, is_gone, run.game.body().velocity.y < -200.0)
        };
        let (level, beside) = (vec2(400.0, -50.0), vec2(90.0, 0.0));
        assert_eq!(meet(level, beside, false).0, Outcome::Lost);
        assert_eq!(meet(Vec2::NEG_Y * 400.0, Vec2::NEG_Y * 70.0, false).0, Outcome::Lost);
        assert_eq!(meet(level, beside, true), (Outcome::Running, 1, true, false));
        assert_eq!(meet(Vec2::Y * 300.0, Vec2::Y * 80.0, false), (Outcome::Running, 1, true, true));
        let while_rising = meet(vec2(300.0, -20.0), vec2(5.0, 39.0), false);
        assert_eq!(while_rising, (Outcome::Running, 1, true, true));
    }
}

#[test]
fn falling_while_invincible_ends_the_run_and_its_powers() {
    let mut run = Run::flying(vec2(0.0, 600.0), Vec2::X * 100.0);
    run.put(Kind::Mushroom, Vec2::ZERO);
    run.play(|_| Input::default(), 100);
    let ended = run.game.status();
    run.hold(press(), 600);
    assert_eq!((ended.outcome, run.game.status()), (Outcome::Lost, ended));
    assert_eq!((run.game.hamster.invincible, run.game.physics.world.impulse_joints.len()), (0, 0));
}

#[test]
fn the_tutorial_waits_for_success_and_cannot_be_lost() {
    let feat = |run: &Run| run.game.lessons.as_ref().unwrap().current().map(|lesson| lesson.feat);
    let mut run = Run::new(1, 0, Some(Lessons::default()));
    run.wait(ticks(60.0));
    assert_eq!(
        (feat(&run), run.game.outcome, run.game.things.all.len()),
        (Some(Feat::Swing), Outcome::Running, 0)
    );
    let mut feats = vec![feat(&run)];
    while run.game.outcome == Outcome::Running && run.game.age < ticks(240.0) {
        run.play(Swing::bot, 1);
        feats.push(feat(&run));
        let has_monster = run.game.things.all.iter().any(|thing| thing.kind.is_monster());
        assert!(!has_monster || !matches!(feat(&run), Some(Feat::Swing | Feat::Collect)));
    }
    feats.dedup();
    assert_eq!(feats, [Some(Feat::Swing), Some(Feat::Collect), Some(Feat::Defeat), None]);
    assert_eq!(run.game.outcome, Outcome::Won);
}

#[test]
fn the_bot_scores_far_more_than_doing_nothing() {
    let median = |pilot: fn(&Swing) -> Input| {
        let mut scores = [1, 2, 3, 4, 5].map(|seed| {
            let mut run = Run::new(seed, 0, None);
            run.play(pilot, 7_200);
            run.game.score
        });
        scores.sort_unstable();
        scores[2]
    };
    let (played, idle) = (median(Swing::bot), median(|_| Input::default()));
    assert!(played >= 1_000 && played >= 5 * idle, "{played} against {idle}");
}

#[test]
fn an_hour_of_travel_leaves_nothing_behind_and_nothing_jitters() {
    let mut run = Run::new(1, 600, None);
    let [first, .., last] = [(); 6].map(|()| {
        let (mut most_objects, mut kept_bytes, mut allocations) = (0, 0, 0);
        for _ in 0..ticks(600.0) {
            run.game.hamster.invincible = 2;
            if run.game.body().position.y > FLOOR - 40.0 {
                run.game.hamster.toss(&mut run.game.physics);
            }
            let before = run.game.body();
            let heap = allocation_counter::measure(|| run.tick_game(bot::by_habit(&run.game)));
            run.simulation.step().unwrap();
            (kept_bytes, allocations) =
                (kept_bytes + heap.bytes_current, allocations + heap.count_total);
            // What is drawn moves as far as the hamster flew, across a shift of the origin too.
            let Swing { physics, hamster, things, .. } = &run.game;
            let [from, to] = [0.0, 1.0].map(|progress| physics.shown_at(hamster.body, progress));
            assert!((from.x - before.position.x) % LEG as f32 == 0.0 && to.distance(from) < 25.0);
            assert!(to.x.abs() < LEG as f32);
            most_objects = most_objects.max(physics.world.bodies.len() + things.leaving.len());
        }
        (most_objects, kept_bytes, allocations, run.simulation.particles().total_live())
    });
    assert!(run.game.outcome == Outcome::Running && run.game.metres() > 20_000);
    assert!(last.0 <= 18 && last.1.abs() < 8_000 && last.3 == first.3, "{first:?} then {last:?}");
    assert!(last.2 < first.2 * 3 / 2, "{first:?} then {last:?}");
}

/// A beginner has the right idea, acts on it up to a third of a second late, and ignores monsters.
#[test]
fn a_beginner_gets_somewhere_but_not_far() {
    let mut metres: Vec<_> = (0..21)
        .map(|seed| {
            let (mut run, mut rng) = (Run::new(seed, 0, None), Rng::new(seed));
            let mut is_down = false;
            while run.game.outcome == Outcome::Running {
                let held = if is_down { hold() } else { Input::default() };
                if bot::by_habit(&run.game).held(Action::CONFIRM) == is_down {
                    run.tick(held);
                    continue;
                }
                run.hold(held, 4 + rng.below(17) as u32);
                is_down = !is_down;
                run.tick(if is_down { press() } else { Input::default() });
            }
            run.game.metres()
        })
        .collect();
    metres.sort_unstable();
    assert!((60..400).contains(&metres[10]), "{metres:?}");
}
