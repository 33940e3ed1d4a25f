use motefield::math::{IVec2, ivec2};
use motefield::particles::Particle;
use pollster::block_on;

use super::bullets::{Orb, Thread};
use super::enemies::Kind;
use super::*;
use crate::games::rig::Rig;

type Run = Rig<Starfall>;

impl Run {
    fn new(seed: u64, motes: u32) -> Self {
        Self::start(seed, |cx| Starfall::new(cx, motes, Rc::new(Art::new()), Sounds::default()))
    }

    /// A run in which nothing comes.
    fn quiet() -> Self {
        let mut run = Self::new(1, 0);
        run.game.age = waves::END + 1;
        run
    }

    /// Sends a thread of 400 bullets down a line that is `offset` to the right of the ship.
    fn drop_thread(&mut self, offset: f32) {
        let position = self.game.ship.position() + vec2(offset, -250.0);
        let shots = std::iter::repeat_n(
            Shot { position, velocity: Vec2::Y * 400.0, ..Default::default() },
            400,
        );
        self.game.bullets.fire_threads(self.simulation.particles_mut(), Thread::Rose, shots);
    }

    fn live(&self, emitter: EmitterId) -> Vec<Particle> {
        block_on(self.simulation.read_back(emitter)).unwrap()
    }
}

fn holding(action: Action) -> Input {
    Input::default().holding(action)
}

#[test]
fn the_ship_banks_a_frame_every_four_ticks_and_levels_out() {
    let mut run = Run::quiet();
    let mut banks = |input| [(); 12].map(|()| (run.tick(input), run.game.ship.bank).1);
    assert_eq!(banks(holding(Action::RIGHT)), [2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4]);
    assert_eq!(banks(Input::default()), [4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2, 2]);
}

#[test]
fn a_diagonal_is_no_faster_and_the_whole_ship_stays_in_the_field() {
    let (mut run, up_left) = (Run::quiet(), holding(Action::LEFT).holding(Action::UP));
    run.tick(up_left);
    assert!((run.game.ship.motion().length() - ship::SPEED * TICK).abs() < 0.01);
    assert_eq!((run.game.ship.position() * 256.0).fract(), Vec2::ZERO);
    run.hold(up_left, 400);
    assert_eq!(run.game.ship.position(), ship::ROOM.min);
}

#[test]
fn the_ship_comes_to_rest_under_the_pointer_and_follows_a_finger() {
    let (mut run, pointer) = (Run::quiet(), vec2(300.0, 200.0));
    run.tick(Input::default().pointing_at(pointer));
    run.wait(200);
    let on_screen =
        |ship: Vec2| ship - Camera::proportional(ship, FIELD, SCREEN).center + SCREEN / 2.0;
    assert!(on_screen(run.game.ship.position()).distance(pointer) < 0.01);
    run.tick(Input::default().dragging(vec2(40.0, 0.0)));
    run.hold(Input::default().dragging(Vec2::ZERO), 20);
    assert!(on_screen(run.game.ship.position()).distance(vec2(340.0, 200.0)) < 0.01);
}

#[test]
fn tapping_fires_no_faster_than_holding() {
    let [held, tapped] = [1, 2].map(|period| {
        let mut run = Run::quiet();
        for tick in 0..24 {
            run.tick(if tick % period == 0 { holding(Action::CONFIRM) } else { Input::default() });
        }
        run.live(run.game.gun.bolts).len()
    });
    assert_eq!((held, tapped), (8, 8));
}

#[test]
fn a_near_miss_scores_each_bullet_once_and_a_hit_costs_one_hull() {
    let mut run = Run::quiet();
    for (offset, grazed, hull) in [(40.0, 0, 5), (8.0, 400, 5), (2.0, 800, 4)] {
        run.drop_thread(offset);
        run.wait(60);
        assert_eq!(
            (run.game.bullets.grazed, run.game.score, run.game.ship.hull),
            (grazed, grazed, hull)
        );
    }
    run.drop_thread(0.0);
    run.wait(60);
    assert_eq!((run.game.score, run.game.ship.hull), (800, 4), "it is shielded for a while");
}

#[test]
fn a_bomb_turns_every_bullet_into_score() {
    let mut run = Run::quiet();
    run.drop_thread(0.0);
    let far = Volley::ring(vec2(200.0, 200.0), 10, 5.0);
    run.game.bullets.fire_orbs(run.simulation.particles_mut(), Orb::Plain, far);
    run.hold(Input::default().pressing(BOMB), 100);
    let Starfall { score, bullets, ship, .. } = &run.game;
    assert_eq!((*score, bullets.swept, bullets.live, ship.bombs, ship.hull), (600, 410, 0, 1, 5));
}

#[test]
fn a_destroyed_enemy_scores_and_its_gift_is_taken() {
    let mut run = Run::quiet();
    let above = run.game.ship.position() - Vec2::Y * 120.0;
    run.game.enemies.add(Kind::Warden, above, Vec2::ZERO);
    run.hold(holding(Action::CONFIRM), ticks(9.0));
    assert_eq!((run.game.kills, run.game.score, run.game.gun.level), (1, 2_500, 2));
}

#[test]
fn the_particle_count_changes_nothing_but_the_scenery() {
    let [none, many] = [0, 60_000].map(|motes| {
        let mut run = Run::new(3, motes);
        run.play(Starfall::bot, 900);
        (run.game.score, run.game.ship.position(), run.simulation.particles().total_live())
    });
    assert!(none.0 > 0 && (none.0, none.1) == (many.0, many.1) && many.2 > none.2 + 45_000);
}

#[test]
fn the_bot_wins_in_three_to_five_minutes_and_doing_nothing_loses() {
    for seed in [1, 2] {
        let mut run = Run::new(seed, 0);
        let pilot = |game: &Starfall| game.bot();
        let mut length = 0;
        while run.game.outcome == Outcome::Running && length < 20_000 {
            length += run.play(pilot, 1);
            let (particles, Bullets { threads, orbs, .. }) =
                (run.simulation.particles(), &run.game.bullets);
            assert_eq!(
                [*threads, *orbs, run.game.gun.bolts].map(|it| particles.refused(it)),
                [0; 3]
            );
        }
        assert_eq!(run.game.outcome, Outcome::Won);
        assert!((ticks(180.0)..=ticks(300.0)).contains(&length), "{length} ticks");
        assert!(run.game.bullets.peak > 25_000, "{} bullets at most", run.game.bullets.peak);

        let mut idle = Run::new(seed, 0);
        idle.play(|_| Input::default(), 20_000);
        let score = idle.game.score;
        idle.wait(300);
        assert_eq!(idle.game.status(), Status { score, outcome: Outcome::Lost });
    }
}

/// From the real particles, finds every cell that a ship could have reached untouched.
#[test]
fn there_is_always_a_way_through_even_if_nothing_is_shot_down() {
    const CELL: f32 = 8.0;
    // A cell in three ticks is under two thirds of the ship's speed, even on a diagonal.
    const STEP: u32 = 3;
    let size = (FIELD.size() / CELL).as_ivec2();
    let index = |cell: IVec2| (cell.y * size.x + cell.x) as usize;
    let around = |cell: IVec2| {
        let all = (0..9).map(move |step| cell + ivec2(step % 3 - 1, step / 3 - 1));
        all.filter(move |it| it.cmpge(IVec2::ZERO).all() && it.cmplt(size).all())
    };
    let lower_half =
        || (size.y / 2..size.y - 4).flat_map(|y| (4..size.x - 4).map(move |x| ivec2(x, y)));

    let mut run = Run::new(5, 0);
    let mut reachable = vec![true; size.element_product() as usize];
    while run.game.outcome == Outcome::Running {
        for _ in 0..STEP {
            run.game.ship.shield = 2;
            run.wait(1);
        }
        let mut is_blocked = vec![false; reachable.len()];
        for emitter in [run.game.bullets.threads, run.game.bullets.orbs] {
            let mut cells: Vec<_> =
                run.live(emitter).iter().map(|it| (it.position / CELL).as_ivec2()).collect();
            cells.dedup();
            cells.into_iter().flat_map(around).for_each(|cell| is_blocked[index(cell)] = true);
        }
        let before = std::mem::replace(&mut reachable, vec![false; is_blocked.len()]);
        for cell in lower_half().filter(|&cell| !is_blocked[index(cell)]) {
            reachable[index(cell)] =
                around(cell).any(|from| before[index(from)] && !is_blocked[index(from)]);
        }
        let room = reachable.iter().filter(|&&is_reached| is_reached).count();
        assert!(
            room * 4 > lower_half().count(),
            "only {room} cells are left at tick {}",
            run.game.age
        );
    }
    assert!(run.game.age <= ticks(300.0) && run.game.outcome == Outcome::Won);
}
