//! A character that swims, and a crate that floats. Steer with the arrows, and pour with the mouse.

use motefield::physics::{Body, BodyId, Collider, Motion, Physics};
use motefield::prelude::*;
use motefield::tiles::{Character, Solidity, TileGrid};

const GRAVITY: Vec2 = vec2(0.0, 700.0);
const SWIMMER: ProbeId = ProbeId(0);
const CRATE: Vec2 = vec2(90.0, 44.0);

struct Pool {
    water: EmitterId,
    tiles: TileGrid,
    hero: Character,
    physics: Physics,
    raft: BodyId,
}

impl Pool {
    fn new(cx: &mut Tick) -> Self {
        let mut tiles =
            TileGrid::new(Vec2::ZERO, [40, 40].into(), [32, 18].into()).expect("it is small");
        for cell in tiles.cells_in(tiles.bounds()).filter(|it| it.x % 31 == 0 || it.y == 17) {
            tiles.set(cell, Solidity::Solid);
        }
        let (matter, column) =
            (Matter::water(1.5), Rect::new(vec2(40.0, 340.0), vec2(760.0, 340.0)));
        let burst = matter.count_for(column.size().element_product());
        let water = cx.particles.add(Emitter {
            matter: Some(matter),
            bounds: Some(tiles.bounds()),
            capacity: 2 * burst,
            burst,
            source: Source::new(column),
            forces: vec![Force::Gravity(GRAVITY)],
            ..Default::default()
        });
        let (mut physics, mut wood) = (Physics::new(GRAVITY), Collider::rect(CRATE));
        wood.density = 0.4;
        for wall in tiles.cells_in(tiles.bounds()).filter(|&it| tiles.get(it) == Solidity::Solid) {
            physics.add(
                Body::new(Motion::Fixed, tiles.area(wall).center()),
                [Collider::rect(Vec2::splat(40.0))],
            );
        }
        let raft = physics.add(Body::new(Motion::Dynamic, vec2(300.0, 300.0)), [wood]);
        let hero = Character::new(Rect::new(vec2(900.0, 640.0), vec2(24.0, 40.0)));
        Self { water, tiles, hero, physics, raft }
    }
}

impl Scene for Pool {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let Self { water, tiles, hero, physics, raft } = self;
        cx.particles.collide_tiles(*water, ColliderId(0), tiles, Response::Bounce(0.0));
        if cx.input.held(Action::CONFIRM) {
            cx.particles.emit(*water, &Source::new(Circle::new(cx.input.pointer(), 14.0)), 120);
        }

        physics.step();
        physics.couple(*raft, cx.particles, *water);

        cx.particles.probe(*water, SWIMMER, hero.area);
        let around = cx.particles.sounding(*water, SWIMMER);
        let wish = around.velocity + cx.input.direction() * 260.0;
        hero.velocity += GRAVITY * (1.0 - 1.4 * around.fill) * cx.dt;
        hero.velocity = hero.velocity.lerp(wish, 0.08 * around.fill);
        hero.step(tiles, &[]);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.background = Color::hex(0x101828);
        canvas.rect(self.hero.area, Color::hex(0xffc45c)).rounded(10.0);
        canvas.particles(self.water);
        let Body { position, angle, .. } = self.physics.body(self.raft);
        canvas.rect(Rect::centered(position, CRATE), Color::hex(0xc08a4a)).rotated(angle);
        for cell in self
            .tiles
            .cells_in(self.tiles.bounds())
            .filter(|&it| self.tiles.get(it) == Solidity::Solid)
        {
            canvas.rect(self.tiles.area(cell), Color::hex(0x46506c));
        }
    }
}

fn main() -> motefield::Result<()> {
    motefield::run(Options::default(), Pool::new).map(drop)
}
