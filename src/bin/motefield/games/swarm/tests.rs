use super::*;
use crate::games::rig::Rig;

type Run = Rig<Swarm>;

impl Run {
    fn new(seed: u64, motes: u32) -> Self {
        Self::start(seed, |cx| Swarm::new(cx, motes, Sounds::default()))
    }

    /// A run with no enemies.
    fn quiet(motes: u32) -> Self {
        let mut run = Self::new(1, motes);
        run.game.enemies.place(&[]);
        run
    }

    fn collect(&mut self, kind: Kind) {
        self.game.pickups.place(kind, self.game.player.position);
        self.wait(1);
    }

    fn survival(mut self, pilot: fn(&Swarm) -> Input, most: u32) -> u32 {
        self.play(pilot, most)
    }

    fn storm(&self) -> &Storm {
        self.game.storm.as_ref().unwrap()
    }

    /// Stands at the height that `pick` chooses while the first front passes. Returns the most heat.
    fn meet_front(&mut self, power: Option<Power>, pick: fn([f32; 2]) -> f32) -> f32 {
        self.wait(ticks(1.5));
        let place = vec2(900.0, pick(self.storm().fronts.all[0].gaps));
        power.into_iter().for_each(|power| self.game.powers.grant(power));
        let heats = (0..ticks(5.5)).map(|_| {
            self.game.pickups = Pickups::new();
            self.tick(Input::default().pointing_at(place));
            self.storm().heat
        });
        heats.fold(0.0, f32::max)
    }
}

const WALL: fn([f32; 2]) -> f32 = |gaps| gaps[0].midpoint(gaps[1]);
const GAP: fn([f32; 2]) -> f32 = |gaps| gaps[0];

#[test]
fn the_bot_outlives_an_idle_player_who_dies_within_a_minute() {
    let total =
        |pilot, most| (0..5).map(|seed| Run::new(seed, 10_000).survival(pilot, most)).sum::<u32>();
    let idle = total(|_| Input::default(), ticks(600.0));
    assert!(idle / 5 < ticks(60.0), "idle lasts {} ticks", idle / 5);
    assert!(total(Swarm::bot, 4 * idle / 5) >= 3 * idle);
}

#[test]
fn the_player_stays_in_the_arena_and_diagonals_are_no_faster() {
    let mut run = Run::quiet(0);
    run.tick(Input::default().holding(Action::RIGHT));
    let straight = run.game.player.motion.length();
    run.tick(Input::default().holding(Action::RIGHT).holding(Action::UP));
    assert!((run.game.player.motion.length() - straight).abs() < 0.01);
    (0..60).for_each(|_| run.tick(Input::default().pointing_at(vec2(-500.0, 5_000.0))));
    assert_eq!((run.game.player.position, run.game.player.lives), (vec2(6.0, 714.0), 3));
}

#[test]
fn overlapping_enemies_cost_one_life_and_a_pointer_jump_does_not_pass_through() {
    let mut run = Run::quiet(0);
    let start = run.game.player.position;
    run.game.enemies.place(&[
        start + vec2(30.0, 0.0),
        start + vec2(58.0, 0.0),
        start + vec2(60.0, 0.0),
    ]);
    run.tick(Input::default().pointing_at(start + vec2(60.0, 0.0)));
    run.wait(30);
    assert_eq!(run.game.player.lives, 2);

    let mut run = Run::quiet(0);
    run.game.enemies.place(&[start + vec2(30.0, 0.0)]);
    run.tick(Input::default().pointing_at(start + vec2(60.0, 0.0)));
    assert_eq!(run.game.player.lives, 2);
}

#[test]
fn the_shield_and_the_field_protect_the_last_life_and_kills_leave_the_clock_alone() {
    for (power, kills) in [(Power::Shield, 1), (Power::Gravity, 0)] {
        let mut run = Run::quiet(0);
        run.game.player.lives = 1;
        run.collect(Kind::Power(power));
        run.game.enemies.place(&[run.game.player.position]);
        run.wait(5);
        assert_eq!(
            (run.game.player.lives, run.game.age, run.game.score),
            (1, 6, 1 + kills * KILL_POINTS)
        );
    }
}

#[test]
fn slow_and_shrink_wear_off_without_a_trace_and_a_second_pick_up_refreshes() {
    let mut run = Run::quiet(0);
    let body = |run: &mut Run| {
        run.game.enemies.place(&[vec2(900.0, 100.0)]);
        run.game.pickups = Pickups::new();
        run.wait(1);
        run.game
            .enemies
            .bodies()
            .map(|(body, motion)| (body.radius, motion.length()))
            .next()
            .unwrap()
    };
    let before = body(&mut run);
    run.collect(Kind::Power(Power::Slow));
    run.collect(Kind::Power(Power::Shrink));
    run.wait(40);
    let during = body(&mut run);
    assert!(during.0 < before.0 / 2.0 && during.1 < before.1 / 2.0);
    run.collect(Kind::Power(Power::Slow));
    assert_eq!(run.game.powers.share_left(Power::Slow), 1.0);
    (0..ticks(8.6)).for_each(|_| _ = body(&mut run));
    assert_eq!(body(&mut run), before);
}

#[test]
fn an_extra_life_is_one_more_life() {
    let mut run = Run::quiet(0);
    run.collect(Kind::Life);
    assert_eq!(run.game.player.lives, 4);
}

#[test]
fn every_pick_up_crosses_the_arena_and_every_kind_comes() {
    let (mut pickups, mut rng) = (Pickups::new(), Rng::new(2));
    let mut visits: Vec<(Kind, u32)> = Vec::new();
    while visits.len() < 100 {
        let was_waiting = pickups.current.is_none();
        pickups.tick(&mut rng);
        if let Some(pickup) = pickups.current {
            visits.extend(was_waiting.then_some((pickup.kind, 0)));
            visits.last_mut().unwrap().1 += u32::from(ARENA.grown(-30.0).contains(pickup.position));
        }
    }
    assert!(visits[..99].iter().all(|&(_, inside)| inside > ticks(3.0)));
    assert!(
        Kind::ALL.iter().all(|&kind| visits.iter().filter(|visit| visit.0 == kind).count() == 20)
    );
}

#[test]
fn a_front_costs_one_life_and_its_gap_costs_none_at_any_count() {
    for motes in [12_000, 100_000, motefield::shell::Game::info(&SwarmGame::default()).particles] {
        let (mut through_wall, mut through_gap) = (Run::quiet(motes), Run::quiet(motes));
        through_wall.meet_front(None, WALL);
        assert!(through_gap.meet_front(None, GAP) < 0.1);
        assert_eq!([through_wall.game.player.lives, through_gap.game.player.lives], [2, 3]);
        assert!(through_wall.storm().counts.blasted > 0);
    }
}

#[test]
fn fire_is_deadly_at_the_fewest_motes_that_are_ranked_and_not_far_below() {
    let burned = |motes| {
        let runs = (0..12).map(|seed| Run::new(seed, motes));
        let lives = runs.map(|mut run| {
            run.game.enemies.place(&[]);
            run.meet_front(None, WALL);
            run.game.player.lives
        });
        lives.filter(|&lives| lives < 3).count()
    };
    // In a thick storm, about half of these runs lose a life.
    assert!(burned(storm::FEWEST_RANKED_MOTES) >= 4 && burned(storm::FEWEST_RANKED_MOTES / 5) == 0);
}

#[test]
fn the_shield_burns_a_front_and_the_field_parts_it() {
    let [shielded, parting] = [Power::Shield, Power::Gravity].map(|power| {
        let mut run = Run::quiet(50_000);
        assert_eq!(run.meet_front(Some(power), WALL), 0.0);
        run.storm().counts
    });
    assert!(shielded.burned > 100 && shielded.parted == 0, "{shielded:?}");
    assert!(parting.parted > 100 && parting.burned == 0, "{parting:?}");
}

#[test]
fn the_harvest_scores_alike_at_any_count_and_nearly_all_motes_are_alive() {
    let [thin, thick] = [20_000, 150_000].map(|motes| {
        let mut run = Run::quiet(motes);
        for tick in 0..ticks(4.0) {
            run.tick(
                Input::default()
                    .pointing_at(vec2(500.0, 360.0) + direction(tick as f32 / 40.0) * 250.0),
            );
        }
        assert!(
            (0.85..1.05).contains(&(run.simulation.particles().total_live() as f32 / motes as f32))
        );
        run.storm().points() as f32
    });
    assert!(thick > 30.0 && (thin / thick - 1.0).abs() < 0.1, "{thin} against {thick}");
}

#[test]
fn a_finger_drags_the_dot_from_where_it_is() {
    let mut run = Run::quiet(0);
    let start = run.game.player.position;
    run.tick(Input::default().pointing_at(vec2(1_000.0, 50.0)).dragging(Vec2::ZERO));
    run.tick(Input::default().pointing_at(vec2(1_010.0, 45.0)).dragging(vec2(10.0, -5.0)));
    assert_eq!(run.game.player.position, start + vec2(10.0, -5.0));
}

/// Reduced flashing and shake, as the brightness of the dot and the place of the camera show it.
#[test]
fn a_calm_hit_neither_flickers_nor_shakes() {
    let changes = |calm| {
        let preferences =
            motefield::scene::Preferences { calm, bloom: Some(false), ..Default::default() };
        let options = Options {
            display: motefield::Display::Nothing,
            screenshot: true,
            preferences,
            ..Default::default()
        };
        let start = |cx: &mut Tick| {
            let mut game = Swarm::new(cx, 0, Sounds::default());
            game.enemies.place(&[game.player.position]);
            game
        };
        let mut app = motefield::Harness::new(options, start).unwrap();
        let bead =
            (0..8).map(|_| (app.tick(), app.screenshot().unwrap().unwrap().pixel(239, 448)).1);
        bead.collect::<Vec<_>>()
            .array_windows()
            .filter(|[a, b]| a.unwrap()[1].abs_diff(b.unwrap()[1]) > 60)
            .count()
    };
    assert_eq!(changes(true), 0);
    assert!(changes(false) > 1);
}
