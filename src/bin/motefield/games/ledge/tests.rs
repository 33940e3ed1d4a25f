use std::path::Path;

use motefield::math::ivec2;
use motefield::shell::Game;
use motefield::tiles::Solidity;

use super::hero::{BUFFER, COYOTE, RUN_SPEED};
use super::*;
use crate::games::rig::Rig;

type Run = Rig<Ledge>;

/// A map of the game's own tiles, with a letter for each tile or tile object.
fn tmx(rows: &[&str], objects: &str) -> String {
    let gid = |letter| "#-B^".find(letter).map_or(0, |index| [1, 49, 50, 51][index]).to_string();
    let cells: Vec<_> = rows.iter().flat_map(|row| row.chars().map(gid)).collect();
    let placed = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, letter)| (x, y, letter)));
    let things = placed.filter_map(|(x, y, letter)| {
        let gid = [65, 66, 67, 68, 69, 70, 71, 75]["SGLcghbf".find(letter)?];
        Some(format!(r#"<object gid="{gid}" x="{}" y="{}"/>"#, 16 * x, 16 * y + 16))
    });
    let size = format!(r#"width="{}" height="{}""#, rows[0].len(), rows.len());
    format!(
        r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>
        <layer {size}><data encoding="csv">{}</data></layer><objectgroup>{}{objects}</objectgroup></map>"#,
        cells.join(","),
        things.collect::<String>()
    )
}

fn level(text: &str) -> motefield::Result<Level> {
    Map::read("made.tmx", |path| {
        if path == Path::new("made.tmx") { Ok(text.into()) } else { game::embedded(path) }
    })
    .and_then(Level::new)
}

impl Run {
    fn of(levels: Rc<[Rc<Level>]>, seed: u64, motes: u32) -> Self {
        Self::start(seed, |cx| {
            Ledge::new(cx, motes, levels, Rc::new(Art::new()), Sounds::default())
        })
    }

    fn on(rows: &[&str], objects: &str) -> Self {
        let mut run = Self::of([Rc::new(level(&tmx(rows, objects)).unwrap())].into(), 1, 0);
        run.wait(2);
        run
    }

    fn feet(&self) -> Vec2 {
        self.game.world.hero.body.feet()
    }

    /// Holds `input`, and returns how far up the hero got.
    fn rise(&mut self, input: Input, ticks: u32) -> f32 {
        let start = self.feet().y;
        (0..ticks).map(|_| (self.tick(input), start - self.feet().y).1).fold(0.0, f32::max)
    }
}

const NOTHING: [Action; 0] = [];

fn holding<const N: usize>(actions: [Action; N]) -> Input {
    actions.into_iter().fold(Input::default(), Input::holding)
}

const FLAT: [&str; 7] = [
    "            ",
    "            ",
    "            ",
    "            ",
    "            ",
    " S         G",
    "############",
];

#[test]
fn the_hero_speeds_up_faces_its_way_and_stops_at_the_side() {
    let mut run = Run::on(&FLAT, "");
    let speeds = [(); 8]
        .map(|()| (run.tick(holding([Action::RIGHT])), run.game.world.hero.body.velocity.x).1);
    assert!(
        speeds[..7].is_sorted_by(|a, b| a < b)
            && speeds[7] == RUN_SPEED
            && !run.game.world.hero.faces_left
    );
    run.hold(holding([Action::LEFT]), 60);
    assert!(run.game.world.hero.faces_left && run.game.world.hero.body.area.min.x == 0.0);
}

#[test]
fn a_longer_press_jumps_higher_and_holding_on_does_not_jump_again() {
    let heights = [1, 8, 90].map(|held| {
        let mut run = Run::on(&FLAT, "");
        let early = run.rise(holding([Action::CONFIRM]), held);
        let late = 96.0 - run.feet().y + run.rise(holding(NOTHING), 40);
        assert_eq!(run.feet().y, 96.0);
        early.max(late)
    });
    assert!(
        heights[0] < 20.0
            && (30.0..50.0).contains(&heights[1])
            && (56.0..64.0).contains(&heights[2]),
        "{heights:?}"
    );
}

#[test]
fn a_jump_is_taken_a_little_late_or_a_little_early_but_no_more() {
    let cliff = [" S      G", "###     #", "         ", "         ", "         ", "#########"];
    for (late, jumps) in [(COYOTE - 1, true), (COYOTE + 1, false)] {
        let mut run = Run::on(&cliff, "");
        while run.game.world.hero.body.ground.is_some() {
            run.tick(holding([Action::RIGHT]));
        }
        run.wait(late.into());
        assert_eq!(run.rise(holding([Action::CONFIRM]), 5) > 0.0, jumps);
    }
    let fall = [" S G", "    ", "    ", "    ", "####"];
    let (mut run, mut landing) = (Run::on(&fall, ""), 0);
    while run.game.world.hero.body.ground.is_none() {
        (_, landing) = (run.wait(1), landing + 1);
    }
    for (early, jumps) in [(BUFFER - 1, true), (BUFFER + 1, false)] {
        let mut run = Run::on(&fall, "");
        run.wait(landing - u32::from(early));
        run.hold(holding([Action::CONFIRM]), u32::from(early) + 5);
        assert_eq!(run.feet().y < 64.0, jumps);
    }
}

#[test]
fn falling_costs_a_life_and_returns_to_the_checkpoint_until_none_are_left() {
    let mut run = Run::on(&["S L        G", "####       #"], "");
    run.play(
        |game| if game.lives == LIVES { holding([Action::RIGHT]) } else { holding(NOTHING) },
        150,
    );
    assert_eq!(
        (run.game.lives, run.game.act, run.feet()),
        (LIVES - 1, Act::Playing, vec2(40.0, 16.0))
    );
    run.play(|_| holding([Action::RIGHT]), 2_000);
    assert_eq!((run.game.lives, run.game.outcome), (0, Outcome::Lost));
}

#[test]
fn a_block_that_is_stood_on_falls_and_later_comes_back() {
    let mut run = Run::on(&["S   G", "f   #"], "");
    let block = |run: &Run| {
        run.game.world.things.iter().find_map(|thing| thing.block()).unwrap().area.min.y
    };
    run.wait(20);
    assert_eq!((block(&run), run.feet().y), (16.0, 16.0));
    run.wait(25);
    assert!(block(&run) > 24.0 && run.feet().y == block(&run));
    run.game.world.hero = hero::Hero::new(vec2(72.0, 16.0));
    run.game.act = Act::Playing;
    run.wait(200);
    assert_eq!(block(&run), 16.0);
}

#[test]
fn items_score_spikes_and_beetles_hurt_and_a_stomp_wins() {
    let walk = |row: &str| {
        let mut run = Run::on(&["         ", row, "#########"], "");
        run.hold(holding([Action::RIGHT]), 45);
        (run.game.score, run.game.lives)
    };
    assert_eq!(
        ["Scgh    G", "S  ^    G", "S   b   G"].map(walk),
        [(110, LIVES + 1), (0, LIVES - 1), (0, LIVES - 1)]
    );
    let mut run = Run::on(&[" S G", "    ", "#b##", "####"], "");
    run.wait(20);
    assert_eq!((run.game.score, run.game.lives), (50, LIVES));
}

const RAIN: &str = r#"<object type="Rain " x="0" y="-30" width="112" height="150"/>"#;

#[test]
fn a_roof_keeps_the_hero_cool_until_its_brick_is_broken() {
    let mut run =
        Run::on(&["       ", "##BBB##", "       ", "       ", "   S  G", "#######"], RAIN);
    run.wait(300);
    assert_eq!(run.game.world.hero.heat, 0.0);
    run.hold(holding([Action::CONFIRM]), 20);
    let Content::Tiles(tiles) = &run.game.map.layers[0].content else { panic!() };
    assert_eq!(
        (run.game.world.grid.get(ivec2(3, 1)), tiles.get(ivec2(3, 1))),
        (Solidity::Empty, None)
    );
    let burnt = (0..600).position(|_| (run.wait(1), run.game.lives < LIVES).1);
    assert!(burnt.is_some_and(|ticks| ticks > 60), "{burnt:?}");
}

#[test]
fn a_respawn_is_not_burnt_by_the_rain_on_the_way_back() {
    let row = |middle: &str| format!("{middle:30}");
    let rain = r#"<object type="rain" x="40" y="-90" width="400" height="200"/>"#;
    let mut run = Run::on(&[&row("S"), &format!("{:29}G", ""), &"#".repeat(30)], rain);
    run.play(
        |game| if game.lives == LIVES { holding([Action::RIGHT]) } else { holding(NOTHING) },
        230,
    );
    assert_eq!(
        (run.game.lives, run.game.act, run.game.world.hero.heat),
        (LIVES - 1, Act::Playing, 0.0)
    );
}

#[test]
fn a_pound_opens_a_vent_whose_spores_lift_the_hero() {
    let rows = [["     "; 7].as_slice(), &["  S G", "##B##", "## ##", "## ##", "#####"]].concat();
    let mut run = Run::on(&rows, r#"<object type="vent" x="32" y="0" width="16" height="176"/>"#);
    assert_eq!(run.rise(holding(NOTHING), 90), 0.0);
    run.hold(holding([Action::CONFIRM]), 10);
    run.hold(holding([Action::DOWN]), 12);
    run.wait(90);
    assert!(run.game.world.broken == 1 && run.feet().y < 40.0, "{}", run.feet());
}

#[test]
fn a_gale_pushes_the_hero_except_behind_a_wall() {
    let gale = r#"<object type="gale" x="0" y="0" width="320" height="80"/>"#;
    let [open, sheltered] = [" ", "#"].map(|wall| {
        let row = |middle: &str| {
            format!("{middle:>11}{wall}       G")
                .replace('G', if middle == "S" { "G" } else { " " })
        };
        let mut run =
            Run::on(&[&" ".repeat(20), &row(""), &row(""), &row("S"), &"#".repeat(20)], gale);
        run.wait(120);
        run.feet().x
    });
    assert!(open < 20.0 && sheltered == 168.0, "{open} and {sheltered}");
}

#[test]
fn a_finger_runs_and_jumps() {
    let (mut run, finger) = (Run::on(&FLAT, ""), |drag| holding([Action::CONFIRM]).dragging(drag));
    assert_eq!(run.rise(finger(Vec2::X * 10.0), 20), 0.0);
    assert!(run.feet().x > 50.0 && run.rise(finger(Vec2::NEG_Y * 20.0), 20) > 40.0);
}

#[test]
fn a_level_is_told_what_it_lacks() {
    for (text, causes) in [
        (tmx(&[" G", "##"], ""), &["no start"][..]),
        (tmx(&["S ", "##"], ""), &["no goal"]),
        (tmx(&["  "], ""), &["no start", "no goal", "no ground"]),
        (tmx(&["SSG", "###"], ""), &["a second start"]),
        (
            tmx(&["SG", "##"], r#"<object id="7" name="RAIN"/>"#),
            &["object 7: it must be a rectangle"],
        ),
        (tmx(&["SG", "##"], r#"<object type="coin" x="1e9"/>"#), &["within 14000 pixels"]),
        (tmx(&["SG", "##"], "").replace("orthogonal", "isometric"), &["must be orthogonal"]),
    ] {
        let message = level(&text).err().unwrap().to_string();
        assert!(
            message.starts_with("made.tmx") && causes.iter().all(|cause| message.contains(cause)),
            "{message}"
        );
    }
}

#[test]
fn a_saved_level_is_read_again_and_a_broken_one_leaves_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.tmx");
    for name in ["tiles.tsx", "tiles.png"] {
        std::fs::write(folder.path().join(name), game::embedded(Path::new(name)).unwrap()).unwrap();
    }
    let save = |rows: &[&str], second| {
        std::fs::write(&path, tmx(rows, "")).unwrap();
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_secs(second);
        std::fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    };
    save(&["SG", "##"], 1);
    let game = LedgeGame::new(Some(&path)).unwrap();
    let first = game.assets();
    assert!(!game.reload().unwrap() && !game.is_ranked());
    save(&["S ", "##"], 2);
    assert!(game.reload().is_err() && game.reload().is_err() && game.assets() == first);
    save(&["S G", "###"], 3);
    assert!(game.reload().unwrap() && game.assets() != first);
}

#[test]
fn the_particle_count_changes_nothing_but_the_scenery() {
    let [none, many] = [0, 60_000].map(|motes| {
        let mut run = Run::of(game::own_levels(), 3, motes);
        run.play(Ledge::bot, 400);
        (run.feet(), run.game.world.hero.heat, run.simulation.particles().total_live())
    });
    assert!(none.0.x > 500.0 && (none.0, none.1) == (many.0, many.1) && many.2 > 5 * none.2);
}

#[test]
fn the_bot_finishes_all_three_levels_and_doing_nothing_runs_out_of_time() {
    let mut run = Run::of(game::own_levels(), 1, 0);
    run.play(Ledge::bot, 30_000);
    assert_eq!((run.game.outcome, run.game.number), (Outcome::Won, 2));
    let mut idle = Run::on(&FLAT, "");
    idle.play(|_| Input::default(), 30_000);
    assert_eq!(idle.game.status(), Status { score: 0, outcome: Outcome::Lost });
}

#[test]
fn a_start_that_is_a_little_sunk_is_lifted_out_and_a_buried_one_is_refused() {
    let mut rows = vec!["       G"; 2];
    rows.extend(["########"; 8]);
    let start = |y| format!(r#"<object name="start" x="64" y="{y}"/>"#);
    for y in [32.0, 34.0, 43.5] {
        let mut run = Run::on(&rows, &start(y));
        run.wait(90);
        assert_eq!((run.game.lives, run.feet()), (LIVES, vec2(64.0, 32.0)));
    }
    assert!(level(&tmx(&rows, &start(96.0))).is_err_and(|it| it.to_string().contains("buried")));
}
