//! The arcade round a small game, driven as a player would.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use motefield::Harness;
use motefield::input::{Button, Event, Key, MouseButton, PadButton, Signal, TouchPhase};
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::replay::{Header, Playback, Replay};
use motefield::shell::{Arcade, Game, GameInfo, Mode, Overrides};

use crate::support::*;

/// The particle count and the ticks of each run that has been started.
type Runs = Rc<RefCell<Vec<(u32, u64)>>>;

/// Scores a point for each tick, and ten while Left is held. It is lost after a second.
struct Toy(Runs);

struct ToyRun {
    runs: Runs,
    index: usize,
    dust: EmitterId,
    score: u64,
}

impl Game for Toy {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: "toy",
            title: "Toy",
            blurb: "",
            rules: 1,
            particles: 100_000,
            actions: &[Action::LEFT, Action::RIGHT],
            scales: true,
            has_classic_mode: true,
        }
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let dust = cx
            .particles
            .add(burst(particles.min(100), Source { speed: 0.0..=90.0, ..Source::default() }));
        self.0.borrow_mut().push((particles, 0));
        Box::new(ToyRun { runs: self.0.clone(), index: self.0.borrow().len() - 1, dust, score: 0 })
    }

    fn backdrop(&self, _: &mut Tick, _: u32) -> Box<dyn Scene> {
        Box::new(|_: &mut Canvas| ())
    }

    fn draw_help(&self, _: &mut Layer, _: Rect) {}
}

impl Scene for ToyRun {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let ticks = &mut self.runs.borrow_mut()[self.index].1;
        if *ticks < 60 {
            *ticks += 1;
            self.score += if cx.input.held(Action::LEFT) { 10 } else { 1 };
            cx.particles.apply(self.dust, Force::Gravity(cx.input.direction() * 100.0));
        }
        Flow::Continue
    }

    fn draw(&self, _: &mut Canvas) {}

    fn status(&self) -> Status {
        let is_over = self.runs.borrow()[self.index].1 == 60;
        Status {
            score: self.score,
            outcome: if is_over { Outcome::Lost } else { Outcome::Running },
        }
    }
}

struct Player {
    app: Harness,
    arcade: Arcade,
    runs: Runs,
}

impl Player {
    fn at_title(data: &Path) -> Self {
        Self::at(data, Overrides::default(), false)
    }

    fn at(data: &Path, overrides: Overrides, is_menu: bool) -> Self {
        let runs = Runs::default();
        let (game, overrides): (Rc<dyn Game>, _) =
            (Rc::new(Toy(runs.clone())), Overrides { sim: Some(Sim::Cpu), ..overrides });
        let arcade = Arcade::new(vec![game.clone()], Some(data.into()), overrides).unwrap();
        let scene: Box<dyn Scene> =
            if is_menu { Box::new(arcade.menu()) } else { Box::new(arcade.title(game)) };
        let app =
            Harness::new(Options { preferences: arcade.preferences(), ..unseen() }, |_| scene)
                .unwrap();
        let mut player = Self { app, arcade, runs };
        player.wait(30);
        player
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.app.tick().unwrap());
        self
    }

    fn send(&mut self, signals: impl IntoIterator<Item = Signal>) -> &mut Self {
        signals.into_iter().for_each(|signal| self.app.signal(signal));
        self.wait(1)
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.send([Signal::Press(button), Signal::Release(button)])
    }

    fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |player, &key| player.tap(Button::Key(key)))
    }

    fn pad(&mut self, buttons: &[PadButton]) -> &mut Self {
        buttons.iter().fold(self, |player, &button| player.tap(Button::Pad(button)))
    }

    fn click(&mut self, x: f32, y: f32) -> &mut Self {
        self.send([Signal::Pointer(vec2(x, y))]).tap(Button::Mouse(MouseButton::Left))
    }

    fn touch(&mut self, x: f32, y: f32) -> &mut Self {
        self.send(
            [TouchPhase::Start, TouchPhase::End].map(|phase| Signal::Touch(0, phase, vec2(x, y))),
        )
    }

    fn event(&mut self, event: Event) -> &mut Self {
        self.send([Signal::Event(event)])
    }

    fn latest_run(&self) -> (u32, u64) {
        *self.runs.borrow().last().unwrap()
    }

    fn board(&self, mode: Mode) -> Vec<(String, u64)> {
        let entries = self.arcade.board(&*self.arcade.game("toy").unwrap(), mode).entries;
        entries.into_iter().map(|entry| (entry.header.name, entry.header.score)).collect()
    }
}

/// Long enough for the fade, the run and the delay before its result.
const WHOLE_RUN: u32 = 150;

#[test]
fn by_keyboard_a_run_is_paused_lost_named_and_proved_by_its_replay() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player.keys(&[Key::Enter]).wait(20).keys(&[Key::ArrowLeft, Key::Escape]);
    let paused_at = player.latest_run();
    assert_eq!(player.wait(200).latest_run(), paused_at);
    player.keys(&[Key::Escape]).wait(60);
    assert_eq!(
        player.board(Mode::Standard),
        [("Player".to_owned(), 69)],
        "it is saved before any name is given"
    );

    player
        .wait(60)
        .keys(&[Key::Enter])
        .event(Event::Composing("さく".to_owned()))
        .keys(&[Key::Enter]);
    player
        .event(Event::Composing(String::new()))
        .event(Event::Text("さくらx".to_owned()))
        .keys(&[Key::Backspace]);
    player
        .send([Signal::Press(Button::Key(Key::Space)), Signal::Event(Event::Text(" B".to_owned()))])
        .keys(&[Key::Enter]);
    assert_eq!(player.board(Mode::Standard), [("さくら B".to_owned(), 69)]);

    // Watch it, with a pause, and then at twice the speed.
    player
        .keys(&[Key::ArrowDown, Key::ArrowDown, Key::ArrowLeft, Key::Enter])
        .wait(20)
        .keys(&[Key::Enter]);
    let paused_at = player.latest_run().1;
    assert_eq!((player.wait(50).latest_run().1, player.runs.borrow().len()), (paused_at, 2));
    let before = player.keys(&[Key::Enter, Key::ArrowRight, Key::Enter]).latest_run().1;
    assert_eq!(player.wait(10).latest_run().1, before + 20);
    assert!(matches!(player.wait(40).arcade.verdict(), Some(Ok(_))));
}

#[test]
fn by_pad_the_classic_game_is_played_and_named_and_has_its_own_board() {
    use PadButton::{Down, East, Right, South, Start, Up};
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player.pad(&[Right, South]).wait(20).pad(&[Start, Start]).wait(WHOLE_RUN);
    assert_eq!(player.latest_run(), (0, 60));
    // Up from Done is the row of digits.
    player.pad(&[South, Up, South, Up, South, Down, Down, South]);
    assert!(
        matches!(&player.board(Mode::Classic)[..], [(name, 60)] if name.len() == 2),
        "{:?}",
        player.board(Mode::Classic)
    );
    assert_eq!(player.board(Mode::Standard), []);
    assert!(player.pad(&[East]).wait(30).pad(&[East]).wait(30).app.is_over());
}

#[test]
fn by_touch_a_run_is_paused_restarted_and_left_and_no_score_is_lost() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player.touch(640.0, 300.0).wait(30).touch(45.0, 675.0).touch(640.0, 335.0).wait(15);
    assert_eq!(player.runs.borrow().len(), 2);
    let first = player.runs.borrow()[0].1;
    assert_eq!(player.board(Mode::Standard), [("Player".to_owned(), first)]);

    // The window is closed in the middle of a better run.
    let second = player.wait(40).latest_run().1;
    player.arcade.finish(None);
    assert_eq!(
        Player::at_title(data.path()).board(Mode::Standard),
        [("Player".to_owned(), second)]
    );
}

#[test]
fn losing_the_focus_pauses() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player.send([Signal::Focus(true)]).keys(&[Key::Enter]).wait(20).send([Signal::Focus(false)]);
    let paused_at = player.latest_run();
    assert_eq!(player.send([Signal::Focus(true)]).wait(100).latest_run(), paused_at);
}

#[test]
fn losing_the_focus_during_the_fade_into_a_run_pauses_it_too() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player.send([Signal::Focus(true)]).keys(&[Key::Enter]).wait(3).send([Signal::Focus(false)]);
    assert_eq!(player.wait(100).latest_run().1, 0);
}

#[test]
fn a_run_that_is_ended_early_has_a_result_and_can_be_named() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    let ticks = player.keys(&[Key::Enter]).wait(30).keys(&[Key::Escape]).latest_run().1;
    player.keys(&[Key::ArrowUp, Key::Enter]).wait(100).keys(&[Key::Enter]);
    player.event(Event::Text("Early".to_owned())).keys(&[Key::Enter]);
    assert_eq!(
        (player.latest_run().1, player.board(Mode::Standard)),
        (ticks, vec![("Early".to_owned(), ticks)])
    );
}

#[test]
fn by_mouse_settings_and_keys_change_at_once_and_persist_and_flags_win() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at_title(data.path());
    player
        .click(720.0, 395.0)
        .click(610.0, 228.0)
        .click(480.0, 340.0)
        .click(900.0, 228.0)
        .click(900.0, 340.0)
        .click(900.0, 396.0);
    // Left gets the key that Right had.
    player.click(850.0, 452.0).click(640.0, 190.0).keys(&[
        Key::ArrowRight,
        Key::Escape,
        Key::Escape,
    ]);
    let now = player.app.host().preferences.clone();
    assert_eq!(
        (now.render_scale, now.volumes.music, now.volumes.muted, now.calm),
        (0.75, 0.6, true, true)
    );
    assert_eq!(
        [Action::LEFT, Action::RIGHT].map(|it| now.bindings.keys(it).collect::<Vec<_>>()),
        [[Key::ArrowRight], [Key::KeyD]]
    );

    let mut player = Player::at_title(data.path());
    assert_eq!(player.app.host().preferences, now);
    player.keys(&[Key::Enter]).wait(20).keys(&[Key::ArrowRight]).wait(WHOLE_RUN);
    assert_eq!((player.latest_run().0, player.board(Mode::Standard)[0].1), (250_000, 69));

    let mut player = Player::at(
        data.path(),
        Overrides { particles: Some(7), render_scale: Some(2.0), ..Default::default() },
        false,
    );
    assert_eq!(
        (
            player.keys(&[Key::Enter]).wait(20).latest_run().0,
            player.app.host().preferences.render_scale
        ),
        (7, 2.0)
    );
}

#[test]
fn the_first_launch_calibrates_and_saves_and_the_second_does_not() {
    let data = tempfile::tempdir().unwrap();
    let mut first =
        Player::at(data.path(), Overrides { particles: Some(7), ..Default::default() }, true);
    first.wait(200).keys(&[Key::Enter]).wait(30).keys(&[Key::Enter]).wait(20);
    let tried: Vec<_> = first.runs.borrow().iter().map(|run| run.0).collect();
    assert_eq!((tried[0], tried[tried.len() - 1]), (1_000_000, 7));

    let mut second = Player::at(data.path(), Overrides::default(), true);
    second.keys(&[Key::Enter]).wait(30).keys(&[Key::Enter]).wait(20);
    assert!(
        second.runs.borrow().len() == 1
            && tried[..tried.len() - 1].contains(&second.latest_run().0)
    );
}

#[test]
fn a_slow_run_offers_a_lighter_preset() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::at(
        data.path(),
        Overrides { particles: Some(1_000_000), ..Default::default() },
        false,
    );
    player.keys(&[Key::Enter]).wait(20).app.host().speed = Some(0.5);
    player.wait(1).keys(&[Key::Escape, Key::ArrowUp, Key::Enter]).wait(20);
    assert_eq!(player.latest_run().0, 500_000);
}

#[test]
fn a_dropped_replay_is_added_only_if_it_is_checked_to_its_end_and_true() {
    let (theirs, mine) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut friend = Player::at_title(theirs.path());
    friend.keys(&[Key::Enter]).wait(20).keys(&[Key::ArrowLeft]).wait(WHOLE_RUN);
    let (mut replay, [honest, boastful]) =
        (friend.arcade.finish(None).unwrap(), ["a", "b"].map(|it| theirs.path().join(it)));
    replay.save(&honest).unwrap();
    replay.header.score = 9_999;
    replay.save(&boastful).unwrap();

    let mut player = Player::at_title(mine.path());
    player
        .event(Event::Dropped(boastful))
        .wait(5)
        .event(Event::Dropped(theirs.path().into()))
        .wait(5);
    player.event(Event::Dropped(honest.clone())).keys(&[Key::Escape]).wait(5);
    assert_eq!(player.board(Mode::Standard), []);
    assert_eq!(
        player.event(Event::Dropped(honest)).wait(5).board(Mode::Standard),
        [("Player".to_owned(), 69)]
    );
}

#[test]
fn a_run_of_an_older_simulation_keeps_its_score_and_is_refused_by_its_release() {
    let data = tempfile::tempdir().unwrap();
    let play = |player: &mut Player| {
        player.keys(&[Key::Enter]).wait(WHOLE_RUN).arcade.finish(None).unwrap()
    };
    let current = play(&mut Player::at_title(data.path()));
    let mut old = current.clone();
    (old.header.simulation, old.header.release, old.header.score) = (1, "0.0.9".to_owned(), 900);
    assert_ne!(old.id(), current.id(), "or the same inputs would replace its file");
    let file = data.path().join(format!("scores/toy/{:016x}.replay", old.id()));
    old.save(&file).unwrap();

    let mut player = Player::at_title(data.path());
    let arcade = player.arcade.clone();
    let board = arcade.board(&*arcade.game("toy").unwrap(), Mode::Standard);
    let lines: Vec<_> =
        board.entries.iter().map(|it| (it.header.score, it.rules_label())).collect();
    assert_eq!(lines, [(900, "old 1".to_owned()), (60, "1".to_owned())]);
    assert!(board.problems.is_empty() && arcade.replay_of(&board.entries[0]).unwrap() == old);

    player.event(Event::Dropped(file.clone())).wait(WHOLE_RUN);
    assert!(player.runs.borrow().is_empty(), "it is not played");
    assert_eq!(Replay::load(&file).unwrap(), old);

    let (mut simulation, runs) = (motefield::particles::Simulation::on_cpu(None), Runs::default());
    let (audio, host) = (&mut Default::default(), &mut Default::default());
    let cx =
        &mut Tick::new(Input::default(), old.header.seed, simulation.particles_mut(), audio, host);
    let toy = Toy(runs.clone());
    let mut playback = Playback::new(cx, Rc::new(old.clone()), move |cx| toy.start(cx, 9));
    playback.tick(cx, false);
    assert_eq!((playback.progress(), runs.borrow()[0].1), (1.0, 0));

    for refusal in [
        arcade.viewer(old.clone()).err(),
        arcade.check_importable(&old).err(),
        arcade.import(&playback).err(),
        playback.verdict().unwrap().clone().err(),
    ] {
        let words = refusal.unwrap().to_string();
        assert!(words.contains("\"0.0.9\" made it under version 1 of the engine's"), "{words}");
    }
}

/// The toy, with a behaviour on further particles.
struct Programmed(Toy, std::path::PathBuf);

const STILL: &str = "fn update(p: Particle) -> Particle { return p; }";

impl Game for Programmed {
    fn info(&self) -> GameInfo {
        self.0.info()
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let behaviour = Behaviour::included(&self.1, STILL).ok();
        cx.particles.add(Emitter { behaviour, ..burst(9, Source::default()) });
        self.0.start(cx, particles)
    }
}

#[test]
fn saving_a_behaviour_restarts_the_run_and_a_replay_names_one_that_has_changed() {
    let (data, runs) = (tempfile::tempdir().unwrap(), Runs::default());
    let file = data.path().join("drift.wgsl");
    let game: Rc<dyn Game> = Rc::new(Programmed(Toy(runs.clone()), file.clone()));
    let overrides = Overrides { sim: Some(Sim::Cpu), ..Default::default() };
    let arcade = Arcade::new(vec![game.clone()], Some(data.path().into()), overrides).unwrap();
    let title = arcade.title(game.clone());
    let app = Harness::new(Options { preferences: arcade.preferences(), ..unseen() }, |_| title);
    let mut player = Player { app: app.unwrap(), arcade, runs };
    player.wait(30).keys(&[Key::Enter]).wait(30);

    let drifting =
        "fn update(it: Particle) -> Particle { var p = it; p.velocity.x = 9.0; return p; }";
    std::fs::write(&file, drifting).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(250));
    let replay = Rc::new(player.wait(30 + WHOLE_RUN).arcade.finish(None).unwrap());
    assert_eq!(player.runs.borrow().len(), 2);
    assert!(
        replay.header.behaviours.iter().eq([&Behaviour::parse(drifting).unwrap().fingerprint()])
    );

    let verdict = |wgsl: &str| {
        std::fs::write(&file, wgsl).unwrap();
        let (mut simulation, game) = (motefield::particles::Simulation::on_cpu(None), game.clone());
        let (Header { seed, particles: count, .. }, audio, host) =
            (replay.header.clone(), &mut Default::default(), &mut Default::default());
        simulation.restart(seed);
        let cx = &mut Tick::new(Input::default(), seed, simulation.particles_mut(), audio, host);
        let mut playback = Playback::new(cx, replay.clone(), move |cx| game.start(cx, count));
        run(&mut simulation, 70, |_, particles| {
            playback.tick(&mut Tick::new(Input::default(), seed, particles, audio, host), false);
        });
        playback.verdict().unwrap().clone().map_err(|it| it.to_string())
    };
    assert_eq!(verdict(&format!("// A comment.\r\n{drifting}")).err(), None);
    assert!(verdict(STILL).unwrap_err().contains("another version of drift.wgsl"));
}
