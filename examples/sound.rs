//! Music, and a chime whose pitch and place follow the pointer.

use motefield::prelude::*;

struct Chimes {
    music: Sound,
    chime: Sound,
}

impl Scene for Chimes {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pressed(Action::CONFIRM) {
            let at = cx.input.pointer();
            cx.audio.play(&self.chime).pitch(2.0 - at.y / 480.0).pan(at.x / 640.0 - 1.0);
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text("Click anywhere", vec2(640.0, 360.0)).size(48.0).centered();
    }

    fn staging(&self) -> Staging<'_> {
        Staging { music: Some(&self.music), ..Default::default() }
    }
}

fn main() -> motefield::Result<()> {
    let music = Sound::new(include_bytes!("../assets/sounds/shell/music.ogg"));
    let chime = Sound::new(include_bytes!("../assets/sounds/ledge/coin.ogg"));
    motefield::run(Options::default(), |_| Chimes { music, chime }).map(drop)
}
