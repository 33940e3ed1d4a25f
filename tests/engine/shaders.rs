//! A game's own WGSL, textures and passes.

use std::cell::Cell;
use std::rc::Rc;

use motefield::math::uvec2;
use motefield::prelude::*;
use motefield::render::{Drawing, Field, OwnPass};
use motefield::{Display, Harness, wgpu};

use crate::support::*;

const MIRROR: &str = "fn shade(in: Fragment) -> vec4f {
    return sample(vec2(1.0 - in.uv.x, in.uv.y)) * in.tint + in.params;
}";

/// Red on the left and blue on the right, in a sheet that is green beside it.
fn flag() -> Sprite {
    let colors = [[0, 255, 0, 255], [200, 0, 0, 255], [0, 0, 200, 255]];
    Sprite::from(Image::from_fn(uvec2(60, 20), |at| colors[at.x as usize / 20]))
        .part(uvec2(20, 0), uvec2(40, 20))
}

#[test]
fn a_shader_colours_sprites_drawings_and_the_world_but_not_the_hud() {
    for &backend in BACKENDS {
        let _turn = gpu_turn();
        let (mirror, flag) = (Shader::new("mirror.wgsl", MIRROR).unwrap(), flag());
        let drawing = Drawing::new(vec2(40.0, 20.0), |it| _ = it.sprite(&flag, vec2(20.0, 10.0)));
        let scene = move |canvas: &mut Canvas| {
            for (y, green) in [(10.0, 0.0), (30.0, 0.2)] {
                canvas.sprite(&flag, vec2(300.0, y)).shader(&mirror, [0.0, green, 0.0, 0.0]);
            }
            canvas.sprite(&flag, vec2(300.0, 50.0));
            canvas
                .drawing(&drawing, vec2(280.0, 60.0))
                .shader(&mirror, [0.0; 4])
                .tint(Color::WHITE.faded(0.5));
            canvas.post(&mirror, [0.0; 4]);
            canvas.hud().drawing(&drawing, vec2(0.0, 80.0)).scale(2.0);
        };
        let summary = motefield::run(on_backend(backend, snapshot()), |_| scene).unwrap();
        let shot = summary.screenshot.unwrap();
        let left = [10, 30, 50, 70].map(|y| rgb(&shot, 0, y));
        assert_eq!(left, [[200, 0, 0], [200, 51, 0], [0, 0, 200], [100, 0, 0]]);
        assert_eq!([30, 70].map(|x| rgb(&shot, x, 115)), [[200, 0, 0], [0, 0, 200]]);
        assert_eq!(summary.draw_calls, 4);
    }
}

#[test]
fn a_mistake_names_its_file_and_line() {
    for (wgsl, words) in [
        (
            "\u{feff}// One\r\nfn shade(in: Fragment) -> vec4f {\r\n return colour; }",
            "bad.wgsl:3:9",
        ),
        ("\nfn shade(in: Fragment) -> vec4f { return 1.0; }", "bad.wgsl:2:"),
        (
            "fn field() {}\nfn shade(in: Fragment) -> vec4f { return in.tint; }",
            "redefinition of `field`",
        ),
        (&format!("\n@group(3) @binding(0) var<uniform> a: f32; {MIRROR}"), "line 2: nothing"),
        (&format!("override a: f32; {MIRROR}"), "line 1: nothing"),
        ("", "fn shade(in: Fragment)"),
        ("fn shade() {}", "fn shade(in: Fragment)"),
    ] {
        let message = Shader::new("bad.wgsl", wgsl).unwrap_err().to_string();
        assert!(message.starts_with("bad.wgsl") && message.contains(words), "{message}");
    }
}

#[test]
fn a_saved_shader_is_reloaded_and_a_broken_one_leaves_the_last() {
    let (_turn, folder) = (gpu_turn(), tempfile::tempdir().unwrap());
    let path = folder.path().join("live.wgsl");
    let save = |red: &str| {
        std::fs::write(&path, format!("fn shade(in: Fragment) -> vec4f {{ return vec4({red}); }}"))
            .unwrap();
    };
    save("0.2");
    let shader = Shader::load(&path).unwrap();
    let mut app =
        Harness::new(snapshot(), |_| move |it: &mut Canvas| it.post(&shader, [0.0; 4])).unwrap();
    let reds = ["0.2", "0.40", "wrong", "0.6000"].map(|red| {
        save(red);
        rgb(&app.screenshot().unwrap().unwrap(), 5, 5)[0]
    });
    assert_eq!(reds, [51, 102, 102, 153]);
}

#[test]
fn an_own_pass_goes_between_the_world_and_the_hud_and_is_set_up_once_for_each_device() {
    let (_turn, set_ups) = (gpu_turn(), Rc::new(Cell::new(0)));
    let counted = Rc::clone(&set_ups);
    let pass = OwnPass::new(move |_| {
        counted.update(|count| count + 1);
        |field: Field| {
            let red =
                wgpu::Color { r: (field.params[0] * Field::WHITE).into(), ..wgpu::Color::BLACK };
            let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(red), ..Default::default() };
            let target = wgpu::RenderPassColorAttachment {
                view: field.view,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            field.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
        }
    });
    let scene = move |canvas: &mut Canvas| {
        canvas.own_pass(&pass, [0.4; 4]);
        canvas.circle(Vec2::ZERO, 99.0, Color::WHITE);
        canvas.hud().circle(Vec2::ZERO, 9.0, Color::WHITE);
    };
    let options =
        Options { display: Display::Offscreen, ticks: None, lockstep: true, ..snapshot() };
    let mut app = Harness::new(options, |_| scene).unwrap();
    for devices in 1..=2 {
        app.ticks(3).unwrap();
        let shot = app.screenshot().unwrap().unwrap();
        assert_eq!(
            (rgb(&shot, 1, 1), rgb(&shot, 30, 30), set_ups.get()),
            ([255; 3], [102, 0, 0], devices)
        );
        app.host().gpu.as_ref().unwrap().device().destroy();
    }
}

#[test]
fn what_cannot_be_supplied_is_an_error_that_names_its_line() {
    const SHADE: &str = "\nfn shade(in: Fragment) -> vec4f { return in.tint; }";
    let nine = String::from_iter((0..9).map(|it| format!("var t{it}: texture_2d<f32>;\n")));
    for (declarations, fault) in [
        ("var<uniform> a: f32;\nvar<uniform> b: f32;", "line 2: `b` is a second uniform"),
        (
            "var<uniform> big: array<vec4f, 1000000>;",
            "line 1: `big` has 16000000 bytes, and the limit is 8192",
        ),
        ("\nvar deep: texture_3d<f32>;", "line 2: `deep` cannot be supplied"),
        ("var<storage> all: array<f32>;", "line 1: `all` cannot be supplied"),
        (&nine, "line 9: `t8` cannot be supplied"),
    ] {
        let error =
            Shader::new("odd.wgsl", &format!("{declarations}{SHADE}")).unwrap_err().to_string();
        assert!(error.starts_with("odd.wgsl: ") && error.contains(fault), "{error}");
    }
}

#[test]
fn each_use_of_a_shader_in_a_frame_has_its_own_values() {
    let wgsl =
        "var<uniform> ink: vec3f;\nfn shade(in: Fragment) -> vec4f { return vec4(ink, 1.0); }";
    let (shader, flag) = (Shader::new("ink.wgsl", wgsl).unwrap(), flag());
    let picture = picture(snapshot(), move |_| {
        move |canvas: &mut Canvas| {
            canvas.background = Color::WHITE;
            let misnamed = shader.with("inc", 1.0);
            let [red, blue] = [0xff0000, 0x0000ff]
                .map(|it| misnamed.with("ink", Color::WHITE).with("ink", Color::hex(it)));
            for (y, shader) in [(10.0, &red), (30.0, &blue), (50.0, &misnamed), (70.0, &red)] {
                canvas.sprite(&flag, vec2(20.0, y)).shader(shader, [0.0; 4]);
            }
        }
    });
    assert_eq!(
        [10, 30, 50, 70].map(|y| rgb(&picture, 20, y)),
        [[255, 0, 0], [0, 0, 255], [0; 3], [255, 0, 0]]
    );
}

#[test]
fn a_drawing_that_is_kept_is_painted_only_once() {
    let passes = |is_kept: bool| {
        let _turn = gpu_turn();
        let make = || Drawing::new(VIEW, |it| _ = it.text("old", Vec2::ZERO));
        let kept = [make(), make()];
        let scene = move |canvas: &mut Canvas| {
            for drawing in if is_kept { kept.clone() } else { [make(), make()] } {
                canvas.drawing(&drawing, Vec2::ZERO);
            }
        };
        let options = Options {
            display: motefield::Display::Offscreen,
            ticks: Some(30),
            screenshot: false,
            ..snapshot()
        };
        motefield::run(preferring(options, |it| it.sim = motefield::particles::Sim::Cpu), |_| scene)
            .unwrap()
            .traffic
            .passes
    };
    // The mean is rounded up, and so the first frame's painting counts as one.
    assert_eq!([true, false].map(passes), [2, 3]);
}
