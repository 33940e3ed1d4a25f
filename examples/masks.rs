//! A torch that is cut out of the dark, text as a mask, a clipped list, and tinted glass.

use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let forest = Image::decode(include_bytes!("../assets/art/forest-far.png"))?;
    let scene = move |canvas: &mut Canvas| {
        let (seconds, everything) = (canvas.frame().time.as_secs_f32(), canvas.visible());
        canvas.background = Color::hex(0x90c0e0);
        canvas.sprite(&forest, vec2(640.0, 360.0)).size(everything.size());
        canvas.circle(vec2(420.0, 460.0), 90.0, Color::hex(0xff8040)).blend(Blend::Multiply);
        canvas.circle(vec2(530.0, 460.0), 90.0, Color::hex(0x2040c0)).blend(Blend::Screen);

        let torch = vec2(480.0, 440.0) + direction(seconds) * 60.0;
        let light = [(0.6, Color::WHITE), (1.0, Color::WHITE.faded(0.0))];
        canvas.with_cutout(
            |holes| _ = holes.radial_gradient(torch, 280.0, light),
            |canvas| _ = canvas.rect(everything, Color::hex(0x04060c).faded(0.92)),
        );

        let (hud, glint) = (canvas.hud(), vec2(640.0 + 300.0 * seconds.sin(), 90.0));
        hud.with_mask(
            |mask| _ = mask.text("Nightfall", vec2(640.0, 90.0)).size(120.0).bold().centered(),
            |hud| {
                _ = hud.radial_gradient(
                    glint,
                    700.0,
                    [(0.0, Color::hex(0xfff0c0)), (0.5, Color::hex(0xd04020))],
                )
            },
        );
        let list = Rect::new(vec2(940.0, 300.0), vec2(260.0, 280.0));
        hud.rect(list, Color::hex(0x202838));
        hud.with_clip(list, |hud| {
            for row in 0..20u8 {
                let y = 40.0 * f32::from(row) - 250.0 * (1.0 - (seconds / 2.0).cos()) - 12.0;
                hud.text(format_args!("Quest {}", row + 1), list.min + vec2(20.0, y)).size(28.0);
            }
        });
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
