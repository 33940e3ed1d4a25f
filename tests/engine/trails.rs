//! Fading trails and ribbons, on both executors.

use std::time::Duration;

use motefield::math::{IVec2, uvec2};
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::{Display, Harness, limits};

use crate::support::*;

const SIMS: [Sim; 2] = [Sim::Cpu, Sim::Gpu];

/// One emitter, with something to do in each tick and before each drawing.
struct Show<T, D> {
    emitter: EmitterId,
    ticks: u32,
    tick: T,
    draw: D,
}

trait OnTick: FnMut(u32, EmitterId, &mut Particles) + 'static {}
impl<T: FnMut(u32, EmitterId, &mut Particles) + 'static> OnTick for T {}

impl<T: OnTick, D: Fn(f32, EmitterId, &mut Canvas) + 'static> Scene for Show<T, D> {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        (self.tick)(self.ticks, self.emitter, cx.particles);
        self.ticks += 1;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        (self.draw)(self.ticks as f32 - 1.0 + canvas.progress(), self.emitter, canvas);
    }
}

fn live_options(sim: Sim) -> Options {
    let options = Options { display: Display::Offscreen, ticks: None, ..snapshot() };
    preferring(options, |it| it.sim = sim)
}

fn nothing(_: u32, _: EmitterId, _: &mut Particles) {}

fn plainly(_: f32, emitter: EmitterId, canvas: &mut Canvas) {
    canvas.particles(emitter);
}

fn start(
    options: Options,
    emitter: &Emitter,
    tick: impl OnTick,
    draw: impl Fn(f32, EmitterId, &mut Canvas) + 'static,
) -> Harness {
    let emitter = emitter.clone();
    Harness::new(options, |cx| Show { emitter: cx.particles.add(emitter), ticks: 0, tick, draw })
        .unwrap()
}

/// The picture after so many `ticks`, at `fps` frames a second.
fn after(app: &mut Harness, ticks: u32, fps: u32) -> Image {
    let frame = Duration::from_nanos(1_000_000_000u64.div_ceil(fps.into()));
    (0..ticks * fps / 60).for_each(|_| app.frame(frame).unwrap());
    app.screenshot().unwrap().unwrap()
}

fn filmed(sim: Sim, emitter: &Emitter, ticks: u32, fps: u32) -> Image {
    after(&mut start(live_options(sim), emitter, nothing, plainly), ticks, fps)
}

fn trailed(seconds: f32) -> Look {
    Look { trail: seconds, ..Look::glow(Color::rgb8(240, 120, 0), 2.0) }
}

/// A white ribbon that is the same all along, behind a particle that is not seen.
fn ribboned(seconds: f32, width: f32) -> Look {
    Look { ribbon: Some(even(seconds, width)), ..Look::glow(Color::WHITE, 0.0) }
}

fn even(seconds: f32, width: f32) -> Ribbon {
    let (width, color) = (Ramp::constant(width), Ramp::constant(Color::WHITE));
    Ribbon { seconds, width, color, ..Ribbon::default() }
}

/// One particle that goes right along row 90, by 6 pixels a tick.
fn flier(look: Look) -> Emitter {
    Emitter { look, ..burst(1, moving(vec2(20.0, 90.0), vec2(360.0, 0.0))) }
}

fn reds(image: &Image, row: u32) -> Vec<u8> {
    (0..image.size().x).map(|x| rgb(image, x, row)[0]).collect()
}

fn lit(image: &Image) -> usize {
    image.pixels().iter().filter(|it| it[0] > 0).count()
}

#[test]
fn a_fast_particle_leaves_the_same_unbroken_line_at_any_frame_rate() {
    let _turn = gpu_turn();
    for (sim, fps) in SIMS.into_iter().flat_map(|sim| [15, 30, 60, 240].map(|fps| (sim, fps))) {
        let image = filmed(sim, &flier(trailed(0.5)), 44, fps);
        // It is drawn a tick behind.
        let head = 20.0 + 43.0 * 6.0;
        for (x, red) in (0u16..).zip(reds(&image, 90)) {
            let left = (1.0 - (head - f32::from(x) - 1.0) / 180.0).clamp(0.0, 1.0);
            let expected = if f32::from(x) > head { 0.0 } else { 240.0 * left * left };
            let most = if expected == 0.0 { 0.0 } else { 5.0 };
            assert!((f32::from(red) - expected).abs() <= most, "{sim}, {fps} fps: {red} at {x}");
        }
    }
}

#[test]
fn a_trail_fades_to_nothing_in_its_time_by_the_emitters_clock() {
    let _turn = gpu_turn();
    let brief = Emitter { lifetime: Some(0.2..=0.2), ..flier(trailed(0.5)) };
    for (sim, fps) in [(Sim::Cpu, 30), (Sim::Cpu, 240), (Sim::Gpu, 60)] {
        let mut app = start(live_options(sim), &brief, nothing, plainly);
        assert!(lit(&after(&mut app, 36, fps)) > 10, "{sim}, {fps} fps");
        assert_eq!(lit(&after(&mut app, 8, fps)), 0, "{sim}, {fps} fps");
    }
    let slowly = |_, emitter, particles: &mut Particles| particles.set_time_scale(emitter, 0.5);
    let slow =
        after(&mut start(live_options(Sim::Cpu), &flier(trailed(0.5)), slowly, plainly), 61, 60);
    assert!(difference(&slow, &filmed(Sim::Cpu, &flier(trailed(0.5)), 31, 60)).0 <= 4);
}

#[test]
fn a_pause_or_a_second_picture_changes_nothing_and_a_restart_is_clean() {
    let _turn = gpu_turn();
    let emitter = flier(Look { ribbon: Some(even(0.1, 9.0)), ..trailed(0.5) });
    for sim in SIMS {
        let pause = |tick, _, particles: &mut Particles| {
            if tick >= 30 {
                particles.hold();
            }
        };
        let mut app = start(live_options(sim), &emitter, pause, plainly);
        let moving = after(&mut app, 20, 60);
        assert_eq!(difference(&moving, &after(&mut app, 0, 60)).0, 0);
        let paused = after(&mut app, 12, 60);
        assert!(lit(&paused) > 400 && difference(&paused, &after(&mut app, 60, 60)).0 == 0);

        // Its emitter has the id that the first had.
        let empty = Emitter { burst: 0, ..emitter.clone() };
        let again = |cx: &mut Tick| Show {
            emitter: cx.particles.add(empty),
            ticks: 0,
            tick: nothing,
            draw: plainly,
        };
        assert_eq!(lit(&after(&mut app.restart(live_options(sim), again).unwrap(), 2, 60)), 0);
    }
}

/// A particle that goes down column 160.
fn diver() -> Emitter {
    Emitter { look: trailed(1.0), ..burst(1, moving(vec2(160.0, 30.0), vec2(0.0, 180.0))) }
}

#[test]
fn a_trail_stays_put_and_sharp_under_a_camera_that_pans_or_zooms() {
    let _turn = gpu_turn();
    for sim in SIMS {
        let still = filmed(sim, &diver(), 41, 60);
        let pan = |time: f32, emitter, canvas: &mut Canvas| {
            canvas.camera.center += vec2(1.37, -0.41) * (40.0 - time).round();
            canvas.camera.center += if time < 0.5 { vec2(0.2, 0.4) } else { Vec2::ZERO };
            canvas.particles(emitter);
        };
        let panned = after(&mut start(live_options(sim), &diver(), nothing, pan), 41, 60);
        assert!(lit(&still) > 200 && difference(&still, &panned).0 <= 1, "{sim}");

        let zoom = |time: f32, emitter, canvas: &mut Canvas| {
            canvas.camera.zoom = 0.5 + time / 80.0;
            canvas.particles(emitter);
        };
        let zoomed = after(&mut start(live_options(sim), &diver(), nothing, zoom), 41, 60);
        for row in [60, 90, 140] {
            let [expected, actual] = [&still, &zoomed].map(|it| reds(it, row));
            let sum = |reds: &[u8]| reds.iter().map(|&it| f32::from(it)).sum::<f32>();
            assert_eq!(sum(&actual), sum(&actual[156..164]), "{sim}, row {row}");
            // It was drawn on coarser pixels, so it may be one wider or narrower.
            let ratio = sum(&actual) / sum(&expected);
            assert!((0.45..2.1).contains(&ratio), "{sim}, row {row}: {ratio}");
        }
    }
}

#[test]
fn a_trail_moves_onto_the_screens_pixels_once_the_camera_rests_between_its_own() {
    let _turn = gpu_turn();
    for sim in SIMS {
        let nudge = |time: f32, emitter, canvas: &mut Canvas| {
            canvas.camera.center.x += if time < 10.0 { 0.0 } else { 0.3 };
            canvas.particles(emitter);
        };
        let mut app = start(live_options(sim), &diver(), nothing, nudge);
        let widths = [20, 20].map(|ticks| {
            reds(&after(&mut app, ticks, 60), 50).iter().filter(|&&it| it > 0).count()
        });
        assert_eq!(widths, [3, 2], "{sim}");
    }
}

#[test]
fn each_viewport_keeps_its_own_trail_when_it_is_resized() {
    let _turn = gpu_turn();
    for sim in SIMS {
        let split = |time: f32, emitter, canvas: &mut Canvas| {
            let height = if time < 20.0 { 120.0 } else { 180.0 };
            for (left, column) in [(0.0, 130.0), (160.0, 200.0)] {
                canvas.viewport(rect(left, 0.0, 160.0, height), |canvas| {
                    canvas.camera.center = vec2(column, 90.0);
                    canvas.particles(emitter);
                });
            }
        };
        let image = after(&mut start(live_options(sim), &diver(), nothing, split), 41, 60);
        let whole = filmed(sim, &diver(), 41, 60);
        for (x, y) in [110, 200].into_iter().flat_map(|x| (40..148).map(move |y| (x, y))) {
            assert!(rgb(&image, x, y)[0].abs_diff(rgb(&whole, 160, y)[0]) <= 1, "{sim}: {x}, {y}");
        }
    }
}

#[test]
fn a_shift_of_the_origin_moves_neither_a_trail_nor_a_ribbon() {
    let _turn = gpu_turn();
    let emitter = flier(Look { ribbon: Some(even(0.3, 9.0)), ..trailed(0.5) });
    for sim in SIMS {
        let shift = |tick, _, particles: &mut Particles| {
            if tick == 20 {
                particles.shift_origin(IVec2::new(4_000, -300));
            }
        };
        let follow = |time: f32, emitter, canvas: &mut Canvas| {
            canvas.camera.center -= vec2(4_000.0, -300.0) * f32::from(time > 19.5);
            canvas.particles(emitter);
        };
        let shifted = after(&mut start(live_options(sim), &emitter, shift, follow), 30, 60);
        assert!(difference(&shifted, &filmed(sim, &emitter, 30, 60)).0 <= 2, "{sim}");
    }
}

#[test]
fn a_vast_emitters_trail_is_the_same_on_every_executor_and_is_no_part_of_the_state() {
    let source =
        Source { jitter: Vec2::splat(200.0), ..moving(vec2(80.0, 90.0), vec2(900.0, 0.0)) };
    let look = Look { trail: 0.2, ..Look::glow(Color::rgb8(6, 3, 1), 2.0) };
    let emitter = Emitter { look, ..burst(4 * limits::STROKES, source) };
    let _turn = gpu_turn();
    let run = |options, emitter: &Emitter| {
        let pan = |time: f32, emitter, canvas: &mut Canvas| {
            (canvas.camera.center.x, canvas.background) =
                (160.0 + time * 2.0, Color::hex(0x102030));
            canvas.particles(emitter);
        };
        let mut app = start(options, emitter, nothing, pan);
        (after(&mut app, 12, 30), app.summary().unwrap().state_hash)
    };
    let plain = Emitter { look: Look { trail: 0.0, ..emitter.look.clone() }, ..emitter.clone() };
    let (without, hash) = run(live_options(Sim::Cpu), &plain);
    for &backend in BACKENDS {
        let [cpu, gpu] = SIMS.map(|sim| run(on_backend(backend, live_options(sim)), &emitter));
        assert_eq!((difference(&cpu.0, &gpu.0).0, cpu.1, gpu.1), (0, hash, hash), "{backend}");
        assert!(mean(&cpu.0, 0) > mean(&without, 0) + 1.0, "{backend}: there is no trail");
    }
}

#[test]
fn a_ribbon_follows_a_curved_path_with_no_seams_however_rarely_it_is_drawn() {
    let _turn = gpu_turn();
    let source = moving(vec2(20.0, 160.0), vec2(240.0, -480.0));
    let gray = Look { colors: vec![Ramp::constant(Color::hex(0x808080))], ..ribboned(0.9, 8.0) };
    let emitter = Emitter { look: gray, ..falling(1, source) };
    for sim in SIMS {
        let image = filmed(sim, &emitter, 60, 60);
        assert_eq!(difference(&image, &filmed(sim, &emitter, 60, 15)).0, 0, "{sim}");
        assert!(image.pixels().iter().all(|it| it[0] <= 129), "{sim}: pieces overlap");
        for x in 20..280 {
            let ticks = (x as f32 + 0.5 - 20.0) / 4.0;
            let y = 160.0 - 8.0 * ticks + 0.125 * ticks * (ticks + 1.0);
            let is_on = (5.0..59.0).contains(&ticks);
            let red = rgb(&image, x, (y as u32).min(179))[0];
            assert!(red.abs_diff(128 * u8::from(is_on)) <= 1, "{sim}: {red} at {x}");
        }
    }
}

#[test]
fn a_wrap_a_jump_and_a_slots_next_particle_leave_no_streak() {
    let _turn = gpu_turn();
    let jump = "fn update(before: Particle) -> Particle {
        var p = before;
        if p.position.x > 80.0 && p.position.x < 90.0 { p.position.x += 50.0; }
        return p;
    }";
    for (sim, look) in
        SIMS.into_iter().flat_map(|it| [(it, trailed(2.0)), (it, ribboned(0.45, 4.0))])
    {
        let seen = |image: &Image, columns: [usize; 3]| columns.map(|x| reds(image, 90)[x] > 0);
        let source = moving(vec2(250.0, 90.0), vec2(360.0, 0.0));
        let bounds = Some(rect(10.0, 0.0, 300.0, 180.0));
        let wrapping = Emitter { source, bounds, wraps: true, ..flier(look.clone()) };
        assert_eq!(seen(&filmed(sim, &wrapping, 24, 30), [50, 160, 280]), [true, false, true]);

        let behaviour = Some(Behaviour::parse(jump).unwrap());
        let jumping = Emitter { behaviour, ..flier(look.clone()) };
        assert_eq!(seen(&filmed(sim, &jumping, 24, 60), [50, 110, 170]), [true, false, true]);

        // The second is born so near to the first that only its birth tells them apart.
        let replace = |tick, emitter, particles: &mut Particles| {
            if tick == 10 {
                particles.emit(emitter, &moving(vec2(92.0, 90.0), vec2(360.0, 0.0)), 1);
            }
        };
        let image = after(&mut start(live_options(sim), &flier(look), replace, plainly), 24, 60);
        assert_eq!(seen(&image, [86, 100, 160]), [false, true, true], "{sim}");
    }
}

struct Own {
    track: Track,
    ribbon: Ribbon,
    ticks: u32,
    cut_at: u32,
}

impl Scene for Own {
    fn tick(&mut self, _: &mut Tick) -> Flow {
        self.ticks += 1;
        if self.ticks == self.cut_at {
            self.track.cut();
        }
        self.track.push(vec2(20.0 + 6.0 * self.ticks as f32, 90.0));
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.ribbon(&self.track, &self.ribbon).additive();
    }
}

#[test]
fn a_games_own_ribbon_is_a_particles_with_its_texture_and_can_be_cut() {
    let _turn = gpu_turn();
    let quarters = Image::from_fn(uvec2(16, 16), |at| {
        [255, 255 * (at.x / 8) as u8, 255 * (at.y / 8) as u8, 255]
    });
    let ribbon = Ribbon { sprite: Some(quarters.into()), ..even(0.4, 20.0) };
    let own = |cut_at| {
        let scene = Own { track: Track::default(), ribbon: ribbon.clone(), ticks: 0, cut_at };
        after(&mut Harness::new(live_options(Sim::Cpu), |_| scene).unwrap(), 40, 240)
    };
    let image = own(0);
    assert_eq!(ink(&image), rect(110.0, 80.0, 144.0, 20.0));
    let corners = [(120, 83), (240, 83), (120, 96), (240, 96)].map(|(x, y)| rgb(&image, x, y));
    assert_eq!(corners, [[255, 0, 0], [255, 255, 0], [255, 0, 255], [255, 255, 255]]);
    for sim in SIMS {
        let emitter = flier(Look { ribbon: Some(ribbon.clone()), ..ribboned(0.0, 0.0) });
        assert!(difference(&image, &filmed(sim, &emitter, 40, 240)).0 <= 2, "{sim}");
    }
    assert_eq!(lit(&image) - lit(&own(30)), 6 * 20);
}

#[test]
fn odd_values_are_held_to_their_limits_or_left_out() {
    let _turn = gpu_turn();
    for sim in SIMS {
        let with = |seconds, width| {
            let look = Look { ribbon: Some(even(seconds, width)), ..trailed(seconds) };
            filmed(sim, &flier(look), 10, 60)
        };
        for (odd, sound) in
            [(f32::NAN, 0.0), (-1.0, 0.0), (1e-30, 0.0), (f32::INFINITY, limits::TRAIL)]
        {
            assert!(difference(&with(odd, 4.0), &with(sound, 4.0)).1 < 0.01, "{sim}: {odd}");
        }
        assert_eq!(difference(&with(0.5, f32::NAN), &with(0.5, 0.0)).0, 0, "{sim}");
        let empty =
            Emitter { capacity: 0, burst: 0, ..flier(Look { trail: 1.0, ..ribboned(1.0, 4.0) }) };
        assert_eq!(lit(&filmed(sim, &empty, 3, 60)), 0);
    }
}

#[test]
fn effect_files_keep_trails_and_ribbons_and_refuse_those_out_of_range() {
    let parse = |keys: &str| Effect::parse(format!("version = 2\n[[emitter]]\n{keys}").as_bytes());
    let keys = "look.trail = 0.75\nlook.ribbon = { seconds = 2, width = [6, 1], color = '#ff0000', texture = 'disc' }";
    let effect = parse(keys).unwrap();
    let (look, ribbon) =
        (&effect.emitters[0].look, effect.emitters[0].look.ribbon.clone().unwrap());
    assert_eq!((look.trail, ribbon.seconds, ribbon.width.at(0.5)), (0.75, 2.0, 3.5));
    assert!(ribbon.sprite.is_some() && ribbon.color.at(1.0) == Color::hex(0xff0000));

    let folder = tempfile::tempdir().unwrap();
    effect.save(folder.path().join("copy.toml")).unwrap();
    let copy = Effect::load(folder.path().join("copy.toml")).unwrap().emitters.remove(0).look;
    let copied = Ribbon { sprite: ribbon.sprite.clone(), ..copy.ribbon.unwrap() };
    assert_eq!((copy.trail, copied), (0.75, ribbon));

    for (keys, key) in [
        ("look.trail = 11", "look.trail"),
        ("look.ribbon.seconds = nan", "look.ribbon.seconds"),
        ("look.ribbon.width = -1", "look.ribbon.width"),
        ("capacity = 40000\nlook.ribbon = {}", "look.ribbon"),
    ] {
        assert!(parse(keys).unwrap_err().to_string().contains(key), "{keys}");
    }
}
