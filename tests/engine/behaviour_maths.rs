//! A behaviour's arithmetic: right, finite, and the same on both executors.

use motefield::math::Rng;
use motefield::particles::Simulation;
use motefield::prelude::*;
use pollster::block_on;

use crate::support::{live, on_both_executors, tick};

/// The bits of `expression` for each pair of `x` and `y`. They are read back as the particle's position.
fn evaluate(
    simulation: &mut Simulation,
    prelude: &str,
    expression: &str,
    pairs: &[[f32; 2]],
) -> Vec<f32> {
    let wgsl = format!(
        "{prelude}
        fn update(before: Particle) -> Particle {{
            var p = before;
            let x = p.data.x;
            let y = p.data.y;
            let bits = bitcast<u32>({expression});
            p.position = vec2(f32(bits >> 16u), f32(bits & 0xffffu)) / 8.0;
            return p;
        }}"
    );
    let behaviour = Some(Behaviour::new("", &wgsl).unwrap_or_else(|it| panic!("{it}\n{wgsl}")));
    let emitter = tick(simulation, |particles| {
        let emitter = particles.add(Emitter {
            capacity: pairs.len() as u32,
            behaviour,
            ..Default::default()
        });
        particles.fire(
            emitter,
            pairs.iter().map(|&[x, y]| Shot { data: [x, y, 0.0, 0.0], ..Default::default() }),
        );
        emitter
    });
    let halves = live(simulation, emitter).into_iter().map(|it| (it.position * 8.0).as_uvec2());
    let results = halves.map(|it| f32::from_bits(it.x << 16 | it.y)).collect();
    tick(simulation, |particles| particles.remove(emitter));
    results
}

/// Of any size from `least` to `most`, which are positive.
fn sized(rng: &mut Rng, least: f64, most: f64) -> f32 {
    (least * (most / least).powf(f64::from(rng.range(0.0..1.0)))) as f32
}

#[test]
fn formulas_have_sixteen_bits_or_more() {
    type Case = (&'static str, [f64; 2], [f64; 2], fn(f64, f64) -> f64);
    let (wide, small) = ([1e-6, 1e12], [1e-6, 0.999]);
    let cases: &[Case] = &[
        ("x + y", wide, wide, |x, y| x + y),
        ("x - y", wide, wide, |x, y| x - y),
        ("-x * y", wide, wide, |x, y| -x * y),
        ("x / -y", wide, wide, |x, y| x / -y),
        ("x % y", [1e-3, 1e4], [1e-2, 1e4], |x, y| x % y),
        ("sqrt(x)", wide, wide, |x, _| x.sqrt()),
        ("inverseSqrt(x)", wide, wide, |x, _| 1.0 / x.sqrt()),
        ("length(vec2(x, y))", wide, wide, f64::hypot),
        ("normalize(vec3(x, y, x)).y", wide, wide, |x, y| y / (2.0 * x * x + y * y).sqrt()),
        ("exp(x)", [1e-6, 27.0], wide, |x, _| x.exp()),
        ("exp(-x)", [1e-6, 14.0], wide, |x, _| (-x).exp()),
        ("exp2(x)", [1e-6, 40.0], wide, |x, _| x.exp2()),
        ("log(x)", wide, wide, |x, _| x.ln()),
        ("log2(x)", [0.9, 1.1], wide, |x, _| x.log2()),
        ("pow(x, y)", [1e-3, 1e4], [0.01, 3.0], f64::powf),
        ("pow(-x, 3.0) + pow(-x, 5.0)", [1e-2, 200.0], wide, |x, _| -x.powi(3) - x.powi(5)),
        ("sin(x)", [1e-6, 1e6], wide, |x, _| x.sin()),
        ("cos(-x)", [1e-6, 1e6], wide, |x, _| x.cos()),
        ("tan(x)", [1e-6, 100.0], wide, |x, _| x.tan()),
        ("atan2(y, -x)", wide, wide, |x, y| y.atan2(-x)),
        ("atan2(-y, x)", [0.1, 10.0], [0.1, 10.0], |x, y| (-y).atan2(x)),
        ("asin(x)", small, wide, |x, _| x.asin()),
        ("acos(-x)", small, wide, |x, _| (-x).acos()),
        ("tanh(x)", [1e-6, 1e3], wide, |x, _| x.tanh()),
        ("sinh(x) + cosh(y)", [1e-6, 20.0], [1e-6, 20.0], |x, y| x.sinh() + y.cosh()),
        ("asinh(x) + acosh(1.0 + y)", wide, [0.5, 1e12], |x, y| x.asinh() + (1.0 + y).acosh()),
        ("atanh(x)", [1e-6, 0.99], wide, |x, _| x.atanh()),
        ("floor(-x) + ceil(y) * 0.5 + trunc(-x)", [1e-6, 1e5], [1e-6, 1e5], |x, y| {
            (-x).floor() + y.ceil() * 0.5 + (-x).trunc()
        }),
        ("fract(x)", wide, wide, |x, _| x.fract()),
        ("mix(x, y, 0.25)", wide, wide, |x, y| 0.75 * x + 0.25 * y),
        ("smoothstep(0.0, y, x)", [0.1, 9.0], [0.1, 9.0], |x, y| {
            (x / y).min(1.0).powi(2) * (3.0 - 2.0 * (x / y).min(1.0))
        }),
        ("f32(u32(x) / u32(y))", [1.0, 4e9], [1.0, 4e9], |x, y| f64::from(x as u32 / y as u32)),
        ("f32(u32(x) % u32(y))", [1.0, 4e9], [1.0, 4e9], |x, y| f64::from(x as u32 % y as u32)),
        ("f32(i32(-x) / i32(y)) + f32(i32(-x) % i32(y))", [1.0, 2e9], [1.0, 2e9], |x, y| {
            f64::from(-x as i32 / y as i32) + f64::from(-x as i32 % y as i32)
        }),
        (
            "(mat2x2(x, y, 2.0, 3.0) * mat2x2(1.0, 0.0, 1.0, 1.0) * vec2(y, 1.0)).x",
            wide,
            wide,
            |x, y| x * y + x + 2.0,
        ),
        ("sin(0.5f) + cos(1) + x", small, wide, |x, _| 0.5f64.sin() + 1f64.cos() + x),
    ];
    let (simulation, rng) = (&mut Simulation::on_cpu(None), &mut Rng::new(1));
    for &(expression, xs, ys, exact) in cases {
        let pairs: Vec<_> =
            (0..4_000).map(|_| [xs, ys].map(|it| sized(rng, it[0], it[1]))).collect();
        for (&[x, y], found) in pairs.iter().zip(evaluate(simulation, "", expression, &pairs)) {
            let wanted = exact(x.into(), y.into());
            let error = (f64::from(found) - wanted).abs();
            assert!(
                error <= wanted.abs() / 65_536.0,
                "{expression} of {x} and {y} is {found}, not {wanted}"
            );
        }
    }
}

#[test]
fn nothing_is_ever_nan_or_infinite() {
    let edges = [0.0, -0.0, 1.0, -1.0, 1e-40, -1e-36, 1e-20, 3e38, -3e38, 1e20, -2.5];
    let pairs: Vec<_> = edges.iter().flat_map(|&x| edges.map(|y| [x, y])).collect();
    let simulation = &mut Simulation::on_cpu(None);
    for expression in [
        "x / y",
        "x * y",
        "x % y",
        "sqrt(x)",
        "log(x)",
        "pow(x, y)",
        "exp(x)",
        "normalize(vec2(x, y)).x",
        "tan(x)",
        "asin(x)",
        "atanh(x)",
        "acosh(x)",
        "smoothstep(x, y, x)",
        "bitcast<f32>(~u32(x))",
    ] {
        assert!(
            evaluate(simulation, "", expression, &pairs).iter().all(|it| it.is_finite()),
            "{expression}"
        );
    }
    for expression in
        ["x / y", "normalize(vec2(x, y)).x", "atan2(y, x)", "pow(x, 0.5)", "sqrt(x - 1.0)"]
    {
        assert_eq!(evaluate(simulation, "", expression, &[[0.0; 2]]), [0.0], "{expression}");
    }
}

#[test]
fn control_flow_means_what_it_says() {
    let prelude = "
        const STEPS = array(3, 1, 4, 1, 5);
        struct Pair { low: i32, high: i32 }
        var<private> calls: i32;
        fn bump(pair: ptr<function, Pair>, by: i32) { (*pair).high += by; calls++; }
        fn first_square_over(n: i32) -> i32 {
            for (var i = 0; i < 12; i++) { if i * i > n { return i; } }
            return -1;
        }
        fn tangle(n: i32, m: i32) -> f32 {
            var pair = Pair(first_square_over(n), 0);
            var counts: array<i32, 3>;
            var i = 0;
            loop {
                if i == m { break; }
                switch (n + i) % 5 {
                    case 0, 3: { continue; }
                    case 1: { if n > 50 { break; } bump(&pair, 100); }
                    default: { bump(&pair, STEPS[i % 5]); }
                }
                counts[(n + i) % 3] += 1;
                if pair.high > 150 && n % 2 == 0 { return -f32(pair.high); }
                continuing { i++; break if i >= 9; }
            }
            return f32(pair.low + 20 * pair.high + 10000 * counts[m % 3] + 100000 * calls);
        }";
    let tangle = |n: i32, m: i32| {
        let (low, mut high, mut counts, mut calls) =
            ((0..12).find(|i| i * i > n).unwrap_or(-1), 0, [0; 3], 0);
        for i in 0..m.min(9) {
            match (n + i) % 5 {
                0 | 3 => continue,
                1 if n > 50 => {}
                1 => (high, calls) = (high + 100, calls + 1),
                _ => (high, calls) = (high + [3, 1, 4, 1, 5][i as usize % 5], calls + 1),
            }
            counts[(n + i) as usize % 3] += 1;
            if high > 150 && n % 2 == 0 {
                return -high as f32;
            }
        }
        (low + 20 * high + 10_000 * counts[m as usize % 3] + 100_000 * calls) as f32
    };
    let pairs: Vec<_> = (0..140).flat_map(|n| (0..12).map(move |m| [n as f32, m as f32])).collect();
    let wanted: Vec<_> = pairs.iter().map(|&[n, m]| tangle(n as i32, m as i32)).collect();
    on_both_executors(|it| {
        assert_eq!(evaluate(it, prelude, "tangle(i32(x), i32(y))", &pairs), wanted)
    });
}

fn random_expression(rng: &mut Rng, depth: u32) -> String {
    const LEAVES: [&str; 12] = [
        "p.position.x",
        "p.velocity.y",
        "p.data.x",
        "p.data.y",
        "p.data.z",
        "p.age",
        "TIME",
        "params[0].y",
        "random(1)",
        "noise(2)",
        "1e-9",
        "3.7e11",
    ];
    const FORMS: [&str; 22] = [
        "(A + B)",
        "(A - B)",
        "(A * B)",
        "(A * B + A)",
        "(A / B)",
        "(A % B)",
        "sqrt(A)",
        "sin(A)",
        "exp(A)",
        "log(A)",
        "pow(A, B)",
        "atan2(A, B)",
        "floor(A)",
        "round(A)",
        "fract(A)",
        "min(A, B)",
        "select(A, B, A < B)",
        "normalize(vec2(A, B)).y",
        "f32(i32(A) / i32(B))",
        "f32(u32(A) >> u32(B))",
        "bitcast<f32>(bitcast<u32>(A) * 77u)",
        "field(0, vec2(A, B)).x",
    ];
    if depth == 0 {
        return LEAVES[rng.below(LEAVES.len())].to_owned();
    }
    let [a, b] = [(); 2].map(|()| format!("(p.data.w + {})", random_expression(rng, depth - 1)));
    let pieces = FORMS[rng.below(FORMS.len())].chars();
    pieces
        .map(|it| match it {
            'A' => a.clone(),
            'B' => b.clone(),
            other => other.to_string(),
        })
        .collect()
}

#[test]
fn random_programs_agree() {
    let area = Rect::centered(Vec2::ZERO, Vec2::splat(300.0));
    let field =
        motefield::effect::Field::from_fn(area, [9, 7].into(), |at| at.perp() / 7.0).unwrap();
    let hashes = std::sync::Mutex::new(Vec::new());
    on_both_executors(|simulation| {
        let (rng, mut own) = (&mut Rng::new(2), Vec::new());
        for _ in 0..10 {
            let targets = ["data.x", "data.y", "data.z", "velocity.x", "position.y"];
            let lines =
                targets.map(|it| format!("p.{it} = {};\n", random_expression(rng, 2))).concat();
            let wgsl = format!(
                "fn update(before: Particle) -> Particle {{ var p = before;\n{lines} return p; }}"
            );
            let emitter = Emitter {
                burst: 1_000,
                source: Source {
                    speed: 0.0..=900.0,
                    data: [0.3, -7e5, 2e-4, 0.0],
                    ..Source::new(area)
                },
                behaviour: Some(Behaviour::new("", &wgsl).unwrap()),
                params: vec![[1.0, -2.5, 0.0, 0.0]],
                fields: vec![field.clone()],
                ..Default::default()
            };
            simulation.restart(3);
            tick(simulation, |particles| particles.add(emitter));
            for _ in 0..3 {
                own.push((block_on(simulation.state_hash()).unwrap(), wgsl.clone()));
                tick(simulation, |_| ());
            }
        }
        hashes.lock().unwrap().push(own);
    });
    let hashes = hashes.into_inner().unwrap();
    hashes[0].iter().zip(&hashes[1]).for_each(|(cpu, gpu)| assert_eq!(cpu.0, gpu.0, "{}", cpu.1));
}

#[test]
fn a_loop_can_count_to_a_variable_that_has_a_bound() {
    let prelude = "
        fn passes(x: f32) -> f32 {
            var sum = 0.0;
            for (var i = 0; i < min(i32(x), 4); i++) { sum += 1.0; }
            for (var i = 1u; i <= clamp(u32(x), 1u, 5u); i++) { sum += 10.0; }
            for (var i = 0; i < i32(min(6.5, x)); i++) { sum += 100.0; }
            return sum;
        }";
    let pairs = [[-3.0, 0.0], [3.0, 0.0], [99.0, 0.0]];
    assert_eq!(
        evaluate(&mut Simulation::on_cpu(None), prelude, "passes(x)", &pairs),
        [10.0, 333.0, 654.0]
    );
}
