//! What a behaviour can see and do.

use std::time::Duration;

use motefield::effect::{Field, Parent, Pixels, Trigger};
use motefield::particles::Simulation;
use motefield::prelude::*;
use pollster::block_on;

use crate::support::*;

fn wgsl(body: &str) -> String {
    format!(
        "fn update(before: Particle) -> Particle {{\n    var p = before;\n{body}\n    return p;\n}}\n"
    )
}

fn doing(body: &str, emitter: Emitter) -> Emitter {
    Emitter { behaviour: Some(Behaviour::new("", &wgsl(body)).unwrap()), ..emitter }
}

fn spray(count: u32) -> Emitter {
    falling(
        count,
        Source { speed: 0.0..=900.0, ..Source::new(rect(9_000.0, -15_000.0, 500.0, 500.0)) },
    )
}

fn after(
    simulation: &mut Simulation,
    ticks: u32,
    emitter: Emitter,
) -> Vec<motefield::particles::Particle> {
    simulation.restart(1);
    let emitter = simulation.particles_mut().add(emitter);
    idle(simulation, ticks);
    live(simulation, emitter)
}

#[test]
fn a_particle_that_it_does_not_change_stays_exactly_as_it_was() {
    on_both_executors(|simulation| {
        let body = "p.position += params[0].xy; p.velocity *= 1.0 + params[0].x; if p.id == 7u { p.velocity.x = 0.0; }";
        let (mut plain, mut found) =
            (after(simulation, 30, spray(500)), after(simulation, 30, doing(body, spray(500))));
        assert_ne!(plain.remove(7), found.remove(7));
        assert_eq!(plain, found);
    });
}

#[test]
fn missiles_home_on_a_parameter_and_die_there() {
    let body = "
        let to = params[0].xy - p.position;
        p.velocity = normalize(to) * 300.0;
        if length(to) < 12.0 { p.alive = false; }";
    on_both_executors(|simulation| {
        let missiles =
            Emitter { reports_deaths: true, ..burst(100, Source::new(rect(0.0, 0.0, 50.0, 50.0))) };
        let (emitter, goal, mut deaths) =
            (simulation.particles_mut().add(doing(body, missiles)), vec2(200.0, 90.0), 0);
        run(simulation, 60, |_, particles| {
            particles.set_param(emitter, 0, [goal.x, goal.y, 0.0, 0.0]);
            deaths += particles.deaths(emitter).count;
            assert!(
                particles
                    .dead(emitter)
                    .iter()
                    .all(|it| (6.0..12.0).contains(&it.position.distance(goal)))
            );
        });
        assert_eq!(deaths, 100);
    });
}

#[test]
fn it_counts_hits_in_its_data_and_raises_an_event_that_has_children() {
    let body = "
        p.data.x -= f32(p.hit);
        p.event = p.hit && p.data.x == 0.0;
        if p.event { p.tag = 9u; }";
    let ball =
        Emitter { name: "ball".into(), reports_tags: true, capacity: 3, ..Default::default() };
    let parent =
        Some(Parent { emitter: "ball".into(), on: Trigger::Event, count: 5, inherit: 0.0 });
    let effect = Effect {
        emitters: vec![doing(body, ball), Emitter { parent, ..Default::default() }],
        import: None,
    };
    on_both_executors(|simulation| {
        let playing = simulation.particles_mut().play(&effect, Vec2::ZERO);
        let [balls, sparks] = simulation.particles().emitters_of(playing).collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let shot = |hits, delay| Shot {
            velocity: Vec2::X * 600.0,
            data: [hits, 0.0, 0.0, 0.0],
            delay,
            ..Default::default()
        };
        simulation.particles_mut().fire(balls, [shot(1.0, 0.0), shot(2.0, 0.1), shot(99.0, 0.0)]);
        let mut raised = Vec::new();
        run(simulation, 60, |_, particles| {
            for (id, x) in [(0, 50.0), (1, -60.0)] {
                particles.collide(
                    balls,
                    ColliderId(id),
                    rect(x, -50.0, 10.0, 100.0),
                    Response::Bounce(1.0),
                );
            }
            assert_eq!(particles.tagged_events(balls, 9), particles.events(balls).entered);
            raised.extend(particles.raised(balls).iter().map(|it| (it.id, it.position.x > 0.0)));
        });
        assert_eq!(raised, [(0, true), (1, false)]);
        assert_eq!(live(simulation, sparks).iter().map(|it| it.tag).collect::<Vec<_>>(), [9; 10]);
    });
}

#[test]
fn walls_stop_a_nudge_but_not_a_jump() {
    on_both_executors(|simulation| {
        for (step, passes) in [(20.0, false), (200.0, true)] {
            let body =
                format!("if TIME > 0.05 && p.position.x < 100.0 {{ p.position.x += {step:?}; }}");
            let emitter = simulation.particles_mut().add(doing(&body, burst(1, Source::default())));
            run(simulation, 20, |_, it| {
                it.collide(
                    emitter,
                    ColliderId(0),
                    rect(50.0, -9.0, 2.0, 18.0),
                    Response::Bounce(0.0),
                )
            });
            assert_eq!(live(simulation, emitter)[0].position.x > 50.0, passes);
        }
    });
}

#[test]
fn random_lasts_for_a_life_and_noise_for_a_tick() {
    on_both_executors(|simulation| {
        let emitter = || {
            doing(
                "p.velocity = vec2(random(0), noise(0)) * 100.0;",
                burst(2_000, Source::default()),
            )
        };
        let [early, late] = [1, 9].map(|ticks| after(simulation, ticks, emitter()));
        let same = |axis: usize| {
            early.iter().zip(&late).filter(|(a, b)| a.velocity[axis] == b.velocity[axis]).count()
        };
        assert!(same(0) == 2_000 && same(1) < 5);
        let mean = early.iter().map(|it| it.velocity).sum::<Vec2>() / 2_000.0;
        assert!(mean.distance(Vec2::splat(50.0)) < 3.0, "{mean}");
    });
}

#[test]
fn it_follows_its_effect_and_its_clock() {
    let emitter = doing(
        "p.position = vec2(10.0 + TIME * 60.0, 0.0); p.tag = u32(round(TARGET.x));",
        burst(1, Source::default()),
    );
    on_both_executors(|simulation| {
        let particles = simulation.particles_mut();
        let effect = particles.play(&emitter.clone().into(), vec2(500.0, 300.0));
        let id = particles.emitters_of(effect).next().unwrap();
        particles.turn_effect(effect, 90f32.to_radians());
        particles.scale_effect(effect, 2.0);
        particles.set_target(id, vec2(500.0, 340.0));
        particles.set_time_scale(id, 0.5);
        idle(simulation, 11);
        simulation.particles_mut().set_time_scale(id, 0.0);
        simulation.particles_mut().shift_origin([100, 0].into());
        idle(simulation, 5);
        let found = live(simulation, id)[0];
        assert!(found.position.distance(vec2(400.0, 330.0)) < 0.01 && found.tag == 20, "{found:?}");
    });
}

#[test]
fn a_force_follows_a_field_and_a_behaviour_reads_one() {
    let area = rect(0.0, 0.0, 100.0, 100.0);
    let ramp = Field::from_fn(area, [10, 5].into(), |at| at / 100.0).unwrap();
    let left =
        Field::from_image(area, &Image::from_fn([2, 2].into(), |_| [1, 128, 0, 255])).unwrap();
    on_both_executors(|simulation| {
        let at = |x, y| Emitter {
            fields: vec![left.clone(), ramp.clone()],
            ..burst(1, Source::new(vec2(x, y)))
        };
        let pushed =
            |x, y| Emitter { forces: vec![Force::Field { index: 1, strength: 600.0 }], ..at(x, y) };
        let mut velocity = |emitter| after(simulation, 1, emitter)[0].velocity;
        assert!(velocity(pushed(32.0, 47.0)).distance(vec2(3.2, 4.7)) < 0.01);
        assert_eq!(velocity(pushed(101.0, 47.0)), Vec2::ZERO);
        assert_eq!(
            velocity(doing("p.velocity = field(0, p.position) * 60.0;", at(9.0, 9.0))),
            vec2(-60.0, 0.0)
        );

        let emitter = simulation.particles_mut().add(pushed(50.0, 50.0));
        simulation.particles_mut().shift_origin([1_000, 0].into());
        idle(simulation, 1);
        let mut moved = left.clone();
        moved.area = area.moved(Vec2::X * -1_000.0);
        simulation.particles_mut().set_field(emitter, 1, &moved);
        idle(simulation, 1);
        assert!(live(simulation, emitter)[0].velocity.distance(vec2(-5.0, 5.0)) < 0.01);
    });
}

#[test]
fn each_pixel_gives_one_birth_with_its_colour() {
    let image = Image::from_fn([40, 30].into(), |at| {
        [at.x as u8, at.y as u8, 0, if at.x % 3 == 0 { 0 } else { 255 }]
    });
    let pixels = Pixels::new(&image).unwrap();
    let source = Source { pixels: Some(pixels.clone()), ..Source::new(vec2(20.0, 15.0)) };
    let body = "p.tag = u32(distance(p.color.xy * 255.0 + 0.5, p.position) < 0.01);";
    on_both_executors(|simulation| {
        let born = after(simulation, 1, doing(body, burst(pixels.count(), source.clone())));
        assert!(born.iter().all(|it| it.tag == 1));
        let places: std::collections::HashSet<_> =
            born.iter().map(|it| it.position.as_uvec2()).collect();
        assert_eq!(places.len(), 26 * 30);
    });
}

#[test]
fn extra_slots_survive_small_pages_and_recycling() {
    let body =
        "p.data.x += random(3); p.velocity.y += p.data.x * p.data.y; p.alive = p.data.x < 4.0;";
    let limits =
        motefield::wgpu::Limits { max_storage_buffer_binding_size: 1 << 18, ..Default::default() };
    let _turn = gpu_turn();
    let hashes =
        [Simulation::on_cpu(None), on_gpu(BACKENDS[0], Some(limits))].map(|mut simulation| {
            let shared = doing(body, Emitter { rate: 200_000.0, ..Default::default() });
            for capacity in [100, 20_000, 700] {
                let source =
                    Source { data: [0.0, capacity as f32 / 100.0, 0.0, 0.0], ..Source::default() };
                simulation.particles_mut().add(Emitter { capacity, source, ..shared.clone() });
                simulation.particles_mut().add(spray(300));
            }
            idle(&mut simulation, 20);
            block_on(simulation.state_hash()).unwrap()
        });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_mistake_quotes_its_line_and_says_what_to_write() {
    let long = format!("p.age = p.age{};", " + p.age".repeat(5_000));
    for (body, words) in [
        ("p.speed = 1.0;", "has position, velocity"),
        ("p.tag = 1.5;", "u32"),
        ("p.velocity = sin(p.tag);", ""),
        ("p.velocity = vec2(1.0) +;", "expected"),
        ("while p.position.x < 9.0 { p.position.x += 1.0; }", "count to a constant"),
        ("loop { p.data.x += 1.0; }", ""),
        ("for (var i = 0; i < 5000; i++) { p.data.x += 1.0; }", "1024 passes"),
        (
            "for (var i = 0; i < 1000; i++) { for (var j = 0; j < 1000; j++) { p.data.x += 1.0; } }",
            "fewer passes",
        ),
        ("var huge: array<f32, 100000000>;", "bytes"),
        ("p.data.x = dpdx(p.age);", "only its own particle"),
        ("p.data.x = quantizeToF16(p.age);", ""),
        ("const A = 0.5f; const B = cos(A);", "use `let`"),
        ("DT = 1.0;", "`var`"),
        ("p.velocity = 1.0;", "vec2(..)"),
        ("p.data.x = random(p.age);", "u32(..)"),
        ("p.velocity *= p.data;", ".xy"),
        ("if p.age {}", "`bool`"),
        ("discard;", "alive"),
        (&long, "too long"),
    ] {
        let error =
            Behaviour::new("a.wgsl", &wgsl(body).replace('\n', "\r\n")).unwrap_err().to_string();
        let quote = format!("line 3, `{}", &body[..body.len().min(20)]);
        assert!(
            error.contains("a.wgsl") && error.contains(&quote) && error.contains(words),
            "{error}"
        );
    }
    for (text, words) in [
        ("", "fn update(before: Particle) -> Particle"),
        ("fn update(p: vec2f) -> vec2f { return p; }", "write `fn update(before: Particle)"),
        ("fn update(p: Particle) -> Particle { return p;", "missing"),
        (
            "@group(0) @binding(9) var<uniform> g: f32; fn update(p: Particle) -> Particle { return p; }",
            "`params`",
        ),
        (&wgsl("for (var i = 0; i < 900; i++) { p.data.x = sin(p.data.x); }"), "8192 operations"),
        (&" ".repeat(70_000), "limit"),
    ] {
        let error = Behaviour::new("a.wgsl", text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn its_own_names_may_be_any_of_ours() {
    let text = "
        // A comment may end with a carriage return.\rconst PI = 3.0; const M = -1.0; const TAU = 2.0 * acos((M));
        /* log( /* nested */ */ fn log(n: i32) -> f32 { return f32(n); }
        fn noise(at: vec2f) -> f32 { return at.x; }
        fn scale(x: f32) -> f32 { let field = 2.0; return x * field; }
        struct State { run: f32 }";
    let behaviour = Behaviour::parse(
        &(wgsl("p.position.x = scale(log(4) + noise(vec2(PI))) + State(TAU).run;") + text),
    );
    let emitter = Emitter { behaviour: Some(behaviour.unwrap()), ..burst(1, Source::default()) };
    assert!(
        (after(&mut Simulation::on_cpu(None), 1, emitter)[0].position.x - 20.283).abs() < 0.001
    );
}

#[test]
fn an_effect_file_names_one_that_reloads_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, own) = (folder.path().join("a.toml"), folder.path().join("Pull.wgsl"));
    let text = "version = 2\n\n[[emitter]]\nburst = 1\nbehaviour = \"Pull.wgsl\"\nparams = [[60, 0, 0, 0]]\n";
    std::fs::write(&path, text).unwrap();
    assert!(Effect::load(&path).unwrap_err().to_string().contains("line 5, behaviour"));
    std::fs::write(&own, format!("\u{feff}{}", wgsl("p.velocity = params[0].xy;"))).unwrap();
    let mut effect = Effect::load(&path).unwrap();
    effect.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text);

    let simulation = &mut Simulation::on_cpu(None);
    let emitter = simulation.particles_mut().add(effect.emitters[0].clone());
    for (body, velocity) in
        [("p.velocity = ;", 60.0), ("p.velocity = -2.0 * params[0].xy;", -120.0)]
    {
        std::fs::write(&own, wgsl(body)).unwrap();
        std::thread::sleep(Duration::from_millis(250));
        idle(simulation, 1);
        assert_eq!(live(simulation, emitter)[0].velocity.x, velocity);
    }

    effect.emitters[0].behaviour.as_mut().unwrap().file = None;
    effect.save(&path).unwrap();
    std::fs::remove_file(own).unwrap();
    assert_eq!(Effect::load(&path).unwrap(), effect);
}

#[test]
fn particles_keep_all_that_they_have_as_their_emitter_gains_data_and_then_a_look() {
    let look = "fn look(p: Particle, before: Look) -> Look { return before; }";
    let behaviour = Behaviour::parse(&(wgsl("p.tag = u32(p.data.w);") + look)).ok();
    let limits =
        motefield::wgpu::Limits { max_storage_buffer_binding_size: 1 << 18, ..Default::default() };
    let _turn = gpu_turn();
    let gpus = [None, Some(limits)].map(|it| on_gpu(BACKENDS[0], it));
    for simulation in &mut gpus.into_iter().chain([Simulation::on_cpu(None)]).collect::<Vec<_>>() {
        let plain = Emitter { capacity: 25_000, ..spray(20_000) };
        let expected = after(simulation, 6, plain.clone());
        simulation.restart(1);
        let effect = simulation.particles_mut().play(&plain.clone().into(), Vec2::ZERO);
        let emitter = simulation.particles().emitters_of(effect).next().unwrap();
        idle(simulation, 2);
        simulation.particles_mut().emit(
            emitter,
            &Source { data: [7.0; 4], ..Source::default() },
            5_000,
        );
        idle(simulation, 2);
        let edited = Emitter { behaviour: behaviour.clone(), ..plain }.into();
        assert_eq!(simulation.particles_mut().revise(effect, &edited, Vec2::ZERO), effect);
        idle(simulation, 2);
        let found = live(simulation, emitter);
        assert!(
            found[..20_000] == expected && found[20_000..].iter().map(|it| it.tag).eq([7; 5_000])
        );
    }
}

#[test]
fn the_age_of_one_that_never_dies_goes_on_rising() {
    let text = "fn update(before: Particle) -> Particle { var p = before; p.position.x = p.age; return p; }";
    let simulation = &mut Simulation::on_cpu(None);
    let emitter = Emitter {
        behaviour: Some(Behaviour::parse(text).unwrap()),
        ..burst(1, Source { age: 240.0, ..Source::default() })
    };
    let id = simulation.particles_mut().add(emitter);
    run(simulation, 1_501, |_, it| it.set_time_scale(id, 4.0));
    assert!((live(simulation, id)[0].position.x - 340.0).abs() < 0.01);
}
