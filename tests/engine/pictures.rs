//! Shapes, sprites, text, the gradient, the field and the camera.

use motefield::math::uvec2;
use motefield::prelude::*;
use motefield::render::Drawing;

use crate::support::*;

fn drawn(options: Options, draw: impl Fn(&mut Canvas) + 'static) -> Image {
    picture(options, |_| draw)
}

fn golden(name: &str, options: Options, draw: fn(&mut Canvas)) {
    for &backend in BACKENDS {
        assert_golden(name, &drawn(on_backend(backend, options.clone()), draw));
    }
}

/// One of everything, over a 400x240 world.
fn test_card(canvas: &mut Canvas) {
    canvas.background = Color::hex(0x102030);
    canvas.rect(Rect::new(vec2(4.0, 4.0), vec2(392.0, 232.0)), Color::hex(0x8090a0)).outline(2.0);
    canvas.rect(Rect::new(vec2(20.0, 20.0), vec2(70.0, 45.0)), Color::hex(0xe04040));
    canvas
        .rect(Rect::new(vec2(60.0, 40.0), vec2(70.0, 45.0)), Color::hex(0x40e040).faded(0.5))
        .rounded(10.0);
    canvas
        .rect(Rect::centered(vec2(170.0, 50.0), vec2(50.0, 20.0)), Color::hex(0xe0c040))
        .rotated(0.5);
    canvas.circle(vec2(240.0, 50.0), 28.0, Color::hex(0xc02020)).additive();
    canvas.circle(vec2(268.0, 50.0), 28.0, Color::hex(0x2040ff)).additive();
    canvas.circle(vec2(345.0, 180.0), 30.0, Color::WHITE).outline(3.0);
    for (index, width) in [0.3, 1.0, 2.5, 6.0].into_iter().enumerate() {
        let start = vec2(20.0, 105.0 + 15.0 * index as f32);
        canvas.line(start, start + vec2(90.0, 14.0), width, Color::WHITE);
    }
    let arrow = Image::from_fn(uvec2(16, 16), |at| {
        [255, (at.y * 16) as u8, 0, 255 * u8::from(at.x <= at.y)]
    });
    canvas.sprite(&arrow, vec2(140.0, 125.0));
    canvas.sprite(&arrow, vec2(185.0, 125.0)).size(vec2(-40.0, 40.0)).tint(Color::WHITE.faded(0.6));
    canvas.sprite(&Image::soft_disc(32, Color::hex(0x5aaaff)), vec2(235.0, 125.0)).additive();
    canvas.text("Field 0123", vec2(200.0, 164.0)).centered().size(18.0);
    canvas
        .hud()
        .text("HUD", vec2(314.0, 176.0))
        .anchor(1.0, 1.0)
        .bold()
        .color(Color::hex(0xffe080));
}

#[test]
fn the_field_holds_one_of_everything() {
    golden("field", snapshot(), test_card);
}

#[test]
fn the_camera_pans_and_zooms_over_a_larger_field_inside_a_letterbox() {
    golden("camera", sized(320, 240), |canvas| {
        test_card(canvas);
        canvas.field = Some(Rect::new(Vec2::ZERO, vec2(400.0, 240.0)));
        canvas.camera = Camera { center: vec2(296.0, 170.0), zoom: 1.25 };
    });
}

#[test]
fn gradients_have_stops_an_inner_radius_and_both_blends() {
    golden("gradient", snapshot(), |canvas| {
        canvas.rect(Rect::new(vec2(0.0, 90.0), VIEW), Color::hex(0x404040));
        let teal = Color::rgb8(30, 136, 168);
        let fading = [(0.0, teal.faded(0.8)), (1.0, teal.faded(0.0))];
        canvas.radial_gradient(vec2(70.0, 90.0), 65.0, fading).inner_radius(15.0);
        let [red, yellow, blue] = [0xff2020, 0xffe020, 0x2040ff].map(Color::hex);
        let banded =
            [(0.0, Color::WHITE), (0.3, yellow), (0.6, red), (0.6, blue), (1.0, Color::BLACK)];
        canvas.radial_gradient(vec2(190.0, 90.0), 55.0, banded);
        canvas
            .radial_gradient(vec2(260.0, 90.0), 55.0, [(0.0, red), (1.0, Color::BLACK)])
            .additive();
    });
}

#[test]
fn a_faint_gradient_follows_its_formula_without_bands() {
    let image = drawn(snapshot(), |canvas| {
        let stops = [(0.0, Color::hex(0x141414)), (1.0, Color::hex(0x181818))];
        canvas.radial_gradient(VIEW / 2.0, 88.0, stops).inner_radius(8.0);
    });
    let mut errors = Vec::new();
    // Bands would put each thin ring on a whole level, up to half a level out.
    for radius in (10..84).step_by(2).map(|radius| radius as f32) {
        let pixels = (0..320).flat_map(|x| (0..180).map(move |y| uvec2(x, y)));
        let ring =
            pixels.filter(|at| ((at.as_vec2() + 0.5).distance(VIEW / 2.0) - radius).abs() < 1.0);
        let levels: Vec<f32> = ring.map(|at| rgb(&image, at.x, at.y)[0].into()).collect();
        let expected = 20.0 + 4.0 * (radius - 8.0) / 80.0;
        errors.push(levels.iter().sum::<f32>() / levels.len() as f32 - expected);
    }
    // An adapter may round down where another rounds to nearest, which moves all rings alike.
    let bias = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(bias.abs() < 0.55 && errors.iter().all(|e| (e - bias).abs() < 0.15), "{errors:.2?}");
}

#[test]
fn colours_come_out_as_written_and_blend_as_in_an_image_editor() {
    let image = drawn(snapshot(), |canvas| {
        canvas.background = Color::hex(0x808080);
        let column = |index: f32| Rect::new(vec2(10.0 * index, 0.0), vec2(10.0, 10.0));
        canvas.rect(column(1.0), Color::hex(0xff0000).faded(0.25));
        canvas.rect(column(2.0), Color::hex(0x1040f0)).additive();
        canvas.hud().rect(column(3.0), Color::hex(0x123456));
    });
    let [background, blended, added, hud] = [5, 15, 25, 35].map(|x| rgb(&image, x, 5));
    assert_eq!([background, added, hud], [[128; 3], [144, 192, 255], [0x12, 0x34, 0x56]]);
    assert!(matches!(blended, [159 | 160, 95 | 96, 95 | 96]), "{blended:?}");
}

#[test]
fn anti_aliased_shapes_cover_their_true_area() {
    let area = |draw: fn(&mut Canvas)| mean(&drawn(snapshot(), draw), 0) * 320.0 * 180.0 / 255.0;
    let pi = std::f64::consts::PI;
    for (actual, expected) in [
        (area(|canvas| _ = canvas.circle(vec2(100.3, 80.7), 30.0, Color::WHITE)), pi * 900.0),
        (
            area(|canvas| _ = canvas.circle(vec2(100.3, 80.7), 30.0, Color::WHITE).outline(2.0)),
            pi * 120.0,
        ),
        (
            area(|canvas| _ = canvas.line(vec2(10.0, 10.0), vec2(170.0, 130.0), 0.4, Color::WHITE)),
            80.0,
        ),
    ] {
        assert!((actual / expected - 1.0).abs() < 0.02, "{actual} against {expected}");
    }
}

#[test]
fn the_tone_map_tells_bright_from_brighter_and_leaves_dim_colours_alone() {
    let image = drawn(snapshot(), |canvas| {
        canvas.tone_map = true;
        for (index, gain) in [0.5, 1.0, 1.5, 4.0].into_iter().enumerate() {
            canvas.rect(
                Rect::new(vec2(10.0 * index as f32, 0.0), VIEW),
                Color::WHITE.brightened(gain),
            );
        }
    });
    let levels = [5, 15, 25, 35].map(|x| rgb(&image, x, 5)[0]);
    assert!(levels[0].abs_diff(128) <= 1 && levels.is_sorted_by(|a, b| a < b), "{levels:?}");
}

#[test]
fn bloom_glows_round_bright_things_only_when_it_is_on() {
    let beside_a_lamp = |bloom| {
        let image = drawn(preferring(snapshot(), |it| it.bloom = Some(bloom)), |canvas| {
            canvas.bloom = 1.0;
            canvas.circle(VIEW / 2.0, 10.0, Color::hex(0xff0000));
        });
        [173, 180, 300].map(|x| rgb(&image, x, 90))
    };
    let [near, further, far] = beside_a_lamp(true);
    assert!(
        near[0] > further[0] && further[0] > 0 && near[1] == 0 && far == [0; 3],
        "{near:?} {further:?}"
    );
    assert_eq!(beside_a_lamp(false), [[0; 3]; 3]);
}

#[test]
fn text_recovers_when_the_glyph_atlas_fills() {
    struct Growing(u32);
    impl Scene for Growing {
        fn tick(&mut self, _: &mut Tick) -> Flow {
            self.0 += 1;
            Flow::Continue
        }
        fn draw(&self, canvas: &mut Canvas) {
            canvas.text("ABCDEFGHIJKLMNOPQRSTUVWXYZ", Vec2::ZERO).size(200.0 + self.0 as f32);
        }
    }
    let churned = Options { display: motefield::Display::Offscreen, ticks: Some(30), ..snapshot() };
    let (churned, fresh) = (picture(churned, |_| Growing(0)), picture(snapshot(), |_| Growing(29)));
    assert!(mean(&fresh, 0) > 20.0 && difference(&churned, &fresh).0 <= 1);
}

#[test]
fn chinese_and_japanese_come_from_the_systems_fonts() {
    // With no font for them, all would be the same box.
    let [first, second, kana] = ["山", "田", "さ"]
        .map(|text| drawn(snapshot(), move |canvas| _ = canvas.text(text, Vec2::ZERO).size(100.0)));
    assert!(difference(&first, &second).1 > 1.0 && difference(&first, &kana).1 > 1.0);
}

#[test]
fn text_has_sharp_edges_in_any_window() {
    let blur_per_edge = |options: Options| {
        let image =
            drawn(options, |canvas| _ = canvas.hud().text("IIIIIIII", vec2(10.0, 10.0)).size(60.0));
        let middle = image.size().y * 50 / 180;
        (0..image.size().x).filter(|&x| (8..248).contains(&rgb(&image, x, middle)[0])).count()
            as f32
            / 16.0
    };
    for options in [snapshot(), sized(427, 240), sized(1_280, 720)] {
        assert!((0.3..=1.0).contains(&blur_per_edge(options)));
    }
}

#[test]
fn a_drawing_looks_like_what_was_drawn_into_it() {
    fn card(layer: &mut Layer, corner: Vec2) {
        layer
            .rect(Rect::new(corner + 2.0, vec2(150.0, 60.0)), Color::hex(0x204080).faded(0.6))
            .rounded(12.0);
        layer.text("Rank 12", corner + 16.0).color(Color::hex(0xffe080));
    }
    let (corner, drawing) =
        (vec2(40.0, 30.0), Drawing::new(vec2(160.0, 70.0), |layer| card(layer, Vec2::ZERO)));
    let direct = drawn(sized(640, 360), move |canvas| {
        canvas.background = Color::hex(0x806040);
        card(canvas.hud(), corner);
    });
    let cached = drawn(sized(640, 360), move |canvas| {
        canvas.background = Color::hex(0x806040);
        canvas.hud().drawing(&drawing, corner);
    });
    assert!(difference(&direct, &cached).0 <= 2);
}

#[test]
fn a_character_that_no_font_has_is_a_visible_box() {
    let image = drawn(snapshot(), |canvas| _ = canvas.text("\u{10fff0}", Vec2::ZERO).size(100.0));
    assert!(mean(&image, 0) > 1.0);
}
