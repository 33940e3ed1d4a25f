//! A picture that is drawn into a texture once, and then shown many times.

use motefield::prelude::*;
use motefield::render::Drawing;

fn main() -> motefield::Result<()> {
    let size = vec2(260.0, 70.0);
    let badge = Drawing::new(size, |layer| {
        layer.rect(Rect::new(Vec2::ZERO, size).grown(-2.0), Color::hex(0x2850a0)).rounded(24.0);
        layer.text("Motefield", size / 2.0).size(36.0).bold().centered();
    });
    let scene = move |canvas: &mut Canvas| {
        let seconds = canvas.frame().time.as_secs_f32();
        for index in 1..=8u8 {
            let (angle, share) = (seconds / 4.0 + f32::from(index) * 0.785, f32::from(index) / 8.0);
            let corner = vec2(640.0, 360.0) + direction(angle) * 90.0;
            canvas.drawing(&badge, corner).rotated(angle).tint(Color::WHITE.faded(share));
        }
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
