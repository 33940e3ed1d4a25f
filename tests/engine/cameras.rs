//! Pixel art and parallax.

use motefield::math::uvec2;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::DrawMethod;

use crate::support::*;

/// The lengths of the runs of equal pixels along a row.
fn runs(image: &Image, y: u32) -> Vec<usize> {
    let width = image.size().x as usize;
    image.pixels()[y as usize * width..][..width].chunk_by(|a, b| a == b).map(<[_]>::len).collect()
}

#[test]
fn pixel_art_is_scaled_by_a_whole_number_and_moves_as_one_under_any_camera() {
    let stripes = Image::from_fn(uvec2(9, 9), |at| [255, 255 * (at.x % 2) as u8, 0, 255]);
    // 160x90 art pixels fit this window 3.4 times.
    for (render_scale, zoom, width) in [(1.0, 1.0, 3), (0.4, 1.0, 3), (1.0, 1.2, 4), (0.5, 2.0, 6)]
    {
        let lefts = [0.0, 0.17, 0.5, 0.83, 1.0].map(|pan| {
            let stripes = stripes.clone();
            let options = preferring(sized(550, 306), |it| it.render_scale = render_scale);
            let image = picture(options, move |_| {
                move |canvas: &mut Canvas| {
                    (canvas.pixel_art, canvas.background) = (Some(2), Color::hex(0x0000ff));
                    canvas.camera = Camera { center: vec2(9_000.0 + pan, pan), zoom };
                    canvas.sprite(&stripes, vec2(8_990.0, 0.0));
                    canvas.sprite(&stripes, vec2(9_010.0, 0.0));
                }
            });
            let runs = runs(&image, 153);
            let sprite = vec![width; 9];
            assert_eq!(runs[2..21], [&sprite[..], &[11 * width], &sprite].concat());
            assert_eq!((runs[0], runs[22]), (35, 35), "the borders");
            runs[1]
        });
        assert!(lefts.is_sorted_by(|a, b| a >= b) && lefts[0] - lefts[4] == width, "{lefts:?}");
        assert!(lefts[2] < lefts[0] && lefts[2] > lefts[4], "it moves between art pixels too");
    }
}

#[test]
fn a_parallax_layer_moves_by_its_share_of_the_camera() {
    for (sim, method) in [Sim::Cpu, Sim::Gpu]
        .into_iter()
        .flat_map(|sim| [(sim, DrawMethod::Splat), (sim, DrawMethod::Quads)])
    {
        let image = picture(preferring(snapshot(), |it| it.sim = sim), move |cx| {
            let star = cx.particles.add(burst(1, Source::new(vec2(0.0, 20.0))));
            move |canvas: &mut Canvas| {
                canvas.camera.center = vec2(100.0, 0.0);
                canvas.parallax(Vec2::splat(0.25), |canvas| {
                    assert_eq!(canvas.visible().center(), vec2(25.0, 0.0));
                    canvas.particles_by(star, method);
                    canvas.rect(Rect::centered(Vec2::ZERO, Vec2::splat(2.0)), Color::WHITE);
                });
                canvas.rect(Rect::centered(vec2(0.0, 40.0), Vec2::splat(2.0)), Color::WHITE);
            }
        });
        assert_eq!([90, 110, 130].map(|y| runs(&image, y)[0]), [134, 134, 59]);
    }
}

#[test]
fn a_cycling_look_twinkles_alike_however_it_is_drawn() {
    let twinkling = |sim, method, ticks| {
        let options = Options { ticks: Some(ticks), ..preferring(snapshot(), |it| it.sim = sim) };
        let image = picture(options, move |cx| {
            let colors =
                vec![[(0.0, Color::BLACK), (0.5, Color::WHITE), (1.0, Color::BLACK)].into()];
            let look = Look { colors, cycle: Some(1.0), ..Look::default() };
            let stars = cx.particles.add(Emitter { look, ..Default::default() });
            let star = |step: u8| Shot {
                position: vec2(10.0 * f32::from(step), 10.0),
                ..Default::default()
            };
            cx.particles.fire(stars, (1..=8).map(star));
            move |canvas: &mut Canvas| canvas.particles_by(stars, method)
        });
        [1, 2, 3, 4, 5, 6, 7, 8].map(|step| rgb(&image, 10 * step, 10)[0])
    };
    let now = twinkling(Sim::Cpu, DrawMethod::Quads, 10);
    assert!(now.iter().max().unwrap() - now.iter().min().unwrap() > 100, "{now:?}");
    for (sim, method) in [
        (Sim::Cpu, DrawMethod::Splat),
        (Sim::Gpu, DrawMethod::Splat),
        (Sim::Gpu, DrawMethod::Quads),
    ] {
        let opposite = twinkling(sim, method, 40);
        assert!(now.iter().zip(opposite).all(|(&a, b)| a.abs_diff(255 - b) < 12), "{opposite:?}");
    }
}
