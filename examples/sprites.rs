//! An animated sprite from an atlas, walked about with the keys.

use motefield::prelude::*;

struct Walker {
    idle: Clip,
    run: Clip,
    /// On the last tick and on this one.
    feet: [Vec2; 2],
    faces_left: bool,
    seconds: f32,
}

impl Scene for Walker {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let way = cx.input.direction();
        self.feet = [self.feet[1], self.feet[1] + way * 50.0 * cx.dt];
        self.faces_left = way.x < 0.0 || (self.faces_left && way.x == 0.0);
        self.seconds += cx.dt;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        (canvas.pixel_art, canvas.camera) = (Some(8), Camera::at(Vec2::ZERO));
        canvas.background = Color::hex(0x283058);
        let [before, now] = self.feet;
        let clip = if before == now { &self.idle } else { &self.run };
        let feet = before.lerp(now, canvas.progress());
        canvas.sprite(clip.at(self.seconds), feet).pivot(0.5, 1.0).flip_x(self.faces_left);
    }
}

fn main() -> motefield::Result<()> {
    // `Atlas::load` would read both files from disk.
    let sheet = Image::decode(include_bytes!("../assets/art/ledge.png"))?;
    let atlas = Atlas::parse(include_bytes!("../assets/art/ledge.json"), &sheet)?;
    let (idle, run) = (atlas.clip("idle")?, atlas.clip("run")?);
    let walker = Walker { idle, run, feet: [Vec2::ZERO; 2], faces_left: false, seconds: 0.0 };
    motefield::run(Options::default(), |_| walker).map(drop)
}
