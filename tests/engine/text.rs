//! Fonts, and the styles of text.

use std::cell::Cell;
use std::rc::Rc;

use motefield::prelude::*;
use motefield::{Display, Harness};

use crate::support::*;

fn drawn(draw: impl Fn(&mut Canvas) + 'static) -> Image {
    picture(snapshot(), |_| draw)
}

fn font(name: &str) -> Font {
    Font::load(format!("assets/fonts/{name}")).unwrap()
}

#[test]
fn every_style_of_text() {
    let (pixel, emoji) =
        (font("pixel.ttf").pixelated(8), Font::default().with_fallback(&font("emoji.ttf")));
    let picture = drawn(move |canvas| {
        let gold = Color::hex(0xffd060);
        canvas.background = Color::hex(0x405880);
        canvas
            .text("Outline", vec2(8.0, 2.0))
            .size(30.0)
            .bold()
            .color(gold)
            .outline(2.0, Color::BLACK);
        canvas
            .text("Shadow", vec2(130.0, 2.0))
            .size(30.0)
            .shadow(vec2(2.0, 3.0), Color::BLACK.faded(0.6));
        canvas.text("Italic", vec2(8.0, 44.0)).italic();
        canvas.text("Under", vec2(66.0, 44.0)).span("line", gold).underline();
        canvas.text("Struck", vec2(172.0, 44.0)).strikethrough();
        canvas
            .text("Turned", vec2(282.0, 60.0))
            .centered()
            .rotated(1.0)
            .underline()
            .outline(1.0, Color::BLACK);
        canvas.text("Hot 🔥🙂⭐", vec2(8.0, 74.0)).font(&emoji).size(28.0).color(gold);
        canvas.text("one\r\ntwo ", vec2(170.0, 72.0)).span("three\nfour", gold).size(13.0);
        canvas
            .text("Pixel font", vec2(8.0, 128.0))
            .font(&pixel)
            .size(16.0)
            .outline(2.0, Color::BLACK)
            .underline();
        canvas.text("Bold 0123", vec2(150.0, 128.0)).font(&pixel).size(16.0).bold();
        canvas.text("Small and crisp", vec2(8.0, 160.0)).font(&pixel).size(8.0);
    });
    assert_golden("text", &picture);
}

#[test]
fn a_text_is_as_large_as_it_is_measured_in_its_own_font_and_its_fallback() {
    let both = blocks().with_fallback(&font("pixel.ttf"));
    assert_eq!(blocks().measure("AB A", 40.0), vec2(120.0, 52.0));
    // A digit of the pixel font is three quarters of its size.
    assert_eq!(both.measure("A0\nB", 40.0), vec2(70.0, 104.0));
    assert_ne!(blocks().measure("0", 40.0), both.measure("0", 40.0));
    let bounds = Rc::new(Cell::new(None));
    let found = Rc::clone(&bounds);
    let picture = drawn(move |canvas| {
        found.set(Some(
            canvas
                .text("AA A", vec2(160.0, 90.0))
                .font(&both)
                .size(40.0)
                .wrap(100.0)
                .centered()
                .bounds(),
        ))
    });
    assert_eq!(bounds.get(), Some(rect(120.0, 38.0, 80.0, 104.0)));
    assert_eq!((ink(&picture).min.x, ink(&picture).max.x), (124.0, 196.0));
}

#[test]
fn right_to_left_text_is_in_its_order_and_on_its_anchor_when_wrapped() {
    for (anchor, left) in [(0.0, 160.0), (0.5, 136.0), (1.0, 112.0)] {
        let picture = drawn(move |canvas| {
            _ = canvas
                .text("אב", vec2(160.0, 20.0))
                .font(&blocks())
                .size(40.0)
                .anchor(anchor, 0.0)
                .wrap(300.0)
        });
        let ink = ink(&picture);
        assert_eq!((ink.min.x, ink.max.x), (left + 2.0, left + 46.0));
        // The first letter is the taller one.
        let top = |x: f32| rgb(&picture, x as u32, ink.min.y as u32 + 2)[0];
        assert_eq!((top(left + 12.0), top(left + 36.0)), (0, 255));
    }
}

#[test]
fn an_emoji_keeps_its_colours_and_takes_the_opacity() {
    let at = |color: Color| {
        let font = blocks().with_fallback(&font("emoji.ttf"));
        rgb(
            &drawn(move |canvas| {
                _ = canvas.text("🔴", VIEW / 2.0).font(&font).size(60.0).color(color).centered()
            }),
            160,
            90,
        )
    };
    let ([red, green, _], [half, ..]) = (at(Color::hex(0x00ff00)), at(Color::WHITE.faded(0.5)));
    assert!(red > 200 && green < 90 && half.abs_diff(red / 2) <= 1, "{red} {green} {half}");
}

#[test]
fn a_pixel_font_has_only_whole_pixels_in_any_window() {
    for (width, height) in [(320, 180), (437, 246), (1000, 563)] {
        let pixel = font("pixel.ttf").pixelated(8);
        let picture = picture(sized(width, height), move |_| {
            move |canvas: &mut Canvas| {
                _ = canvas.text("Crisp 0123", vec2(160.3, 90.7)).font(&pixel).size(19.0).centered()
            }
        });
        assert!(
            picture.pixels().iter().all(|it| matches!(it[0], 0 | 255)) && mean(&picture, 0) > 1.0,
            "{width}"
        );
    }
}

#[test]
fn a_label_that_keeps_changing_its_size_soon_needs_no_new_glyphs() {
    let bytes = |grows: f32| {
        let _turn = gpu_turn();
        let frame = Cell::new(0.0f32);
        let scene = move |canvas: &mut Canvas| {
            let wave = (frame.replace(frame.get() + 1.0) / 5.0).sin();
            canvas.text("Critical hit 0123", vec2(20.0 + wave, 60.0)).size(30.0 + grows * wave);
        };
        let mut app = Harness::new(
            Options { display: Display::Offscreen, ticks: None, ..snapshot() },
            |_| scene,
        )
        .unwrap();
        app.ticks(200).unwrap();
        app.summary().unwrap().traffic.bytes
    };
    assert!(bytes(8.0) < bytes(0.0) * 3 / 2, "{} against {}", bytes(8.0), bytes(0.0));
}

#[test]
fn a_file_that_is_no_font_is_an_error_that_names_it_and_a_cut_font_never_panics() {
    let error = Font::load("Cargo.toml").unwrap_err().to_string();
    assert_eq!(error, "Cargo.toml: cannot use the font: it is not a whole TTF or OTF file");
    assert!(Font::parse(b"wOF2....").unwrap_err().to_string().contains("WOFF"));
    for name in ["blocks.otf", "emoji.ttf", "pixel.ttf"] {
        let whole = std::fs::read(format!("assets/fonts/{name}")).unwrap();
        let fonts = Vec::from_iter(
            (0..whole.len())
                .step_by(whole.len() / 40)
                .filter_map(|end| Font::parse(&whole[..end]).ok()),
        );
        assert!(fonts.len() < 40);
        drawn(move |canvas| {
            fonts.iter().for_each(|font| {
                _ = canvas.text("AB 🔴", Vec2::ZERO).font(font).bold().outline(1.0, Color::WHITE)
            })
        });
    }
}
