//! A crowd that is sorted by y, where each walker keeps its shadow, its bar and its name with it.

use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let bodies = [0xe0685c, 0x58b0e8, 0xf0c050].map(|color| {
        Image::from_fn([64, 96].into(), |at| {
            let from_spine = at.as_vec2() - vec2(32.0, (at.y as f32).clamp(32.0, 64.0));
            let [_, r, g, b] = u32::to_be_bytes(color)
                .map(|it| (f32::from(it) * (1.1 - at.y as f32 / 200.0)) as u8);
            [r, g, b, ((31.0 - from_spine.length()) * 255.0) as u8]
        })
    });
    let scene = move |canvas: &mut Canvas| {
        canvas.background = Color::hex(0x27402e);
        canvas.sort_by_y(0);
        for index in 0..60u8 {
            let angle = f32::from(index) * 2.4
                + canvas.frame().time.as_secs_f32() * (f32::from(index % 5) - 2.2) / 9.0;
            let feet =
                vec2(640.0, 430.0) + direction(angle) * vec2(9.0, 4.0) * f32::from(index + 4);
            canvas.circle(feet, 20.0, Color::BLACK.faded(0.3)).layer(-1);
            canvas.with_sort_y(feet.y, |canvas| {
                canvas.sprite(&bodies[usize::from(index % 3)], feet).pivot(0.5, 1.0).scale(0.75);
                let health = f32::from(index % 7 + 2) * 6.0;
                canvas.rect(
                    Rect::new(feet - vec2(24.0, 82.0), vec2(health, 5.0)),
                    Color::hex(0x80f080),
                );
                canvas.text(index, feet - vec2(0.0, 44.0)).bold().centered().color(Color::BLACK);
            });
        }
        let card = Rect::centered(vec2(640.0, 170.0), vec2(420.0, 64.0));
        canvas.with_layer(1, |canvas| {
            canvas.rect(card, Color::hex(0x101820).faded(0.9)).rounded(12.0);
            canvas.text("All of this is one draw call", card.center()).size(28.0).centered();
        });
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
