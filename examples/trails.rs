//! A firefly with a ribbon of its own, which sheds sparks that leave fading trails.

use motefield::prelude::*;

struct Firefly {
    track: Track,
    ribbon: Ribbon,
    sparks: EmitterId,
}

impl Scene for Firefly {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let seconds = cx.particles.tick() as f32 * cx.dt;
        let sway = vec2(direction(1.9 * seconds).y * 460.0, direction(3.1 * seconds).y * 200.0);
        let position = vec2(640.0, 300.0) + sway;
        self.track.push(position);
        cx.particles.emit(self.sparks, &Source { speed: 20.0..=160.0, ..Source::new(position) }, 6);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.bloom = 0.6;
        canvas.particles(self.sparks);
        canvas.ribbon(&self.track, &self.ribbon).additive();
    }
}

fn main() -> motefield::Result<()> {
    let cooling = [(0.0, Color::hex(0xffd890)), (0.4, Color::hex(0xff6820)), (1.0, Color::BLACK)];
    let sparks = Emitter {
        capacity: 1_000,
        lifetime: Some(0.8..=1.8),
        forces: vec![Force::Gravity(Vec2::Y * 260.0)],
        look: Look { colors: vec![cooling.into()], trail: 0.5, ..Look::glow(Color::WHITE, 1.0) },
        ..Default::default()
    };
    let width = [(0.0, 0.0), (0.01, 12.0), (0.05, 16.0), (1.0, 0.0)].into();
    let ribbon = Ribbon { width, ..Ribbon::tapered(0.9, 0.0, Color::hex(0x50e0ff)) };
    let start = |cx: &mut Tick| Firefly {
        track: Track::default(),
        ribbon,
        sparks: cx.particles.add(sparks),
    };
    motefield::run(Options::default(), start).map(drop)
}
