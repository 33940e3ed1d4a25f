//! A whole game. The title, the pause, the settings, the scores and the replays come with `play`.

use motefield::prelude::*;
use motefield::shell::{Game, GameInfo};

const NET: ColliderId = ColliderId(0);

struct Fireflies;

impl Game for Fireflies {
    fn info(&self) -> GameInfo {
        let blurb = "Net as many as you can in ten seconds.";
        GameInfo { blurb, ..GameInfo::new("fireflies", "Fireflies") }
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let flies = cx.particles.add(Emitter {
            capacity: particles,
            burst: particles,
            source: Source::new(Circle::new(vec2(640.0, 360.0), 330.0)),
            forces: vec![Force::Flow(FlowField::default())],
            look: Look::glow(Color::hex(0x587818), 2.0),
            ..Default::default()
        });
        Box::new(Hunt { flies, net: Circle::new(Vec2::ZERO, 30.0), status: Status::default() })
    }
}

struct Hunt {
    flies: EmitterId,
    net: Circle,
    status: Status,
}

impl Scene for Hunt {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.particles.tick() < u64::from(ticks(10.0)) {
            self.net.center = cx.input.pointer();
            cx.particles.collide(self.flies, NET, self.net, Response::Kill);
            self.status.score += u64::from(cx.particles.contacts(self.flies, NET).entered);
        } else {
            self.status.outcome = Outcome::Won;
        }
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.flies);
        canvas.circle(self.net.center, self.net.radius, Color::WHITE).outline(2.0);
        canvas.hud().text(self.status.score, vec2(16.0, 16.0));
    }

    fn status(&self) -> Status {
        self.status
    }
}

fn main() -> motefield::Result<()> {
    motefield::play(Fireflies)
}
