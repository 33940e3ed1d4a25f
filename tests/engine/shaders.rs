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
