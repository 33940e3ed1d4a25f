//! A font of your own with a fallback, a pixel font, and the styles of text.

use motefield::prelude::*;

const GOLD: Color = Color::hex(0xffd060);

fn main() -> motefield::Result<()> {
    let emoji = Font::parse(include_bytes!("../assets/fonts/emoji.ttf"))?;
    let pixel = Font::parse(include_bytes!("../assets/fonts/pixel.ttf"))?.pixelated(8);
    let with_emoji = Font::default().with_fallback(&emoji);
    let scene = move |canvas: &mut Canvas| {
        let seconds = canvas.frame().time.as_secs_f32();
        canvas.background = Color::hex(0x34507c);
        let title = canvas
            .text("Level up!", vec2(640.0, 130.0))
            .size(96.0 + 10.0 * (seconds * 3.0).sin())
            .bold();
        let title = title
            .color(GOLD)
            .outline(5.0, Color::hex(0x603010))
            .shadow(vec2(0.0, 8.0), Color::BLACK.faded(0.4));
        title.centered().rotated(0.06 * seconds.cos());

        let found = canvas
            .text("You found ", vec2(640.0, 280.0))
            .span("the Ember Key", GOLD)
            .span(" 🔥⭐", Color::WHITE);
        let area = found.font(&with_emoji).size(40.0).centered().layer(1).bounds();
        canvas.rect(area.grown(14.0), Color::hex(0x182038)).rounded(16.0);

        canvas.text("Italic", vec2(340.0, 400.0)).size(36.0).italic().centered();
        canvas.text("Underlined", vec2(640.0, 400.0)).size(36.0).underline().centered();
        canvas.text("Sold out", vec2(940.0, 400.0)).size(36.0).strikethrough().centered();
        let story = "A pixel font stays crisp in any window, and wraps like any other.";
        let story = canvas
            .text(story, vec2(640.0, 490.0))
            .font(&pixel)
            .size(32.0)
            .outline(4.0, Color::BLACK);
        story.wrap(760.0).anchor(0.5, 0.0);
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
