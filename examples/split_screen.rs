//! One world through three cameras. Point in the left half to aim the sparks.

use motefield::prelude::*;

const HALF: Vec2 = vec2(638.0, 720.0);
const WORLD: Rect = Rect::new(vec2(-1000.0, -1000.0), vec2(2000.0, 2000.0));

struct Arena {
    sparks: EmitterId,
    players: [Vec2; 2],
    aim: Vec2,
    seconds: f32,
}

impl Arena {
    fn camera(&self, player: usize) -> Camera {
        Camera { center: self.players[player], zoom: [1.0, 1.5][player] }
    }

    fn draw_world(&self, canvas: &mut Canvas) {
        for (x, y) in (-4..=4i8).flat_map(|x| (-4..=4i8).map(move |y| (x, y))) {
            canvas
                .rect(
                    Rect::centered(vec2(x.into(), y.into()) * 220.0, Vec2::splat(200.0)),
                    Color::hex(0x1c2838),
                )
                .rounded(20.0);
        }
        canvas.particles(self.sparks);
        for (&player, color) in self.players.iter().zip([0x60c8ff, 0xff7090]) {
            canvas.circle(player, 24.0, Color::hex(color));
        }
    }
}

impl Scene for Arena {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.seconds += TICK;
        self.players =
            [direction(self.seconds / 3.0) * 150.0, direction(-self.seconds / 2.0) * 300.0];
        self.aim = self.camera(0).to_world(cx.input.pointer(), HALF);
        let velocity = (self.aim - self.players[0]).normalize_or(Vec2::X) * 500.0;
        let source = Source { velocity, jitter: Vec2::splat(70.0), ..Source::new(self.players[0]) };
        cx.particles.emit(self.sparks, &source, 300);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (player, left) in [0.0, 642.0].into_iter().enumerate() {
            canvas.viewport(Rect::new(vec2(left, 0.0), HALF), |canvas| {
                canvas.camera = self.camera(player);
                canvas.background = Color::hex(0x101620);
                self.draw_world(canvas);
                let over_head = canvas.to_view(self.players[player]) - vec2(0.0, 60.0);
                canvas.hud().text(format_args!("Player {}", player + 1), over_head).centered();
            });
        }
        let minimap = Rect::centered(vec2(640.0, 600.0), Vec2::splat(200.0));
        let view = canvas.viewport(minimap, |canvas| {
            canvas.camera =
                Camera { center: WORLD.center(), zoom: minimap.size().x / WORLD.size().x };
            self.draw_world(canvas);
        });
        view.masked(|mask| _ = mask.circle(minimap.center(), 100.0, Color::WHITE));
        canvas.hud().circle(minimap.center(), 100.0, Color::WHITE).outline(2.0);
    }
}

fn main() -> motefield::Result<()> {
    let start = |cx: &mut Tick| {
        let look = Look::glow(Color::hex(0xc06020), 2.0);
        let sparks = cx.particles.add(Emitter {
            capacity: 40_000,
            lifetime: Some(1.0..=2.0),
            look,
            ..Default::default()
        });
        Arena { sparks, players: [Vec2::ZERO; 2], aim: Vec2::ZERO, seconds: 0.0 }
    };
    motefield::run(Options::default(), start).map(drop)
}
