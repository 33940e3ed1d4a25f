//! A character on solid tiles, which keep the rain off too.

use motefield::math::{ivec2, uvec2};
use motefield::prelude::*;
use motefield::tiles::{Character, Solidity, TileGrid};

struct Yard {
    grid: TileGrid,
    hero: Character,
    rain: EmitterId,
}

impl Scene for Yard {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let jumps = self.hero.ground.is_some() && cx.input.pressed(Action::CONFIRM);
        let fall = if jumps { -900.0 } else { self.hero.velocity.y + 2_000.0 * cx.dt };
        self.hero.velocity = vec2(cx.input.direction().x * 320.0, fall);
        self.hero.step(&self.grid, &[]);
        cx.particles.collide_tiles(self.rain, ColliderId(0), &self.grid, Response::Kill);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.rain);
        for cell in self.grid.cells_in(self.grid.bounds()) {
            if self.grid.get(cell) == Solidity::Solid {
                canvas.rect(self.grid.area(cell), Color::hex(0x506080));
            }
        }
        canvas.rect(self.hero.area, Color::hex(0xffc45c)).rounded(6.0);
    }
}

fn main() -> motefield::Result<()> {
    let (cell, size) = (uvec2(40, 40), uvec2(32, 18));
    let mut grid = TileGrid::new(Vec2::ZERO, cell, size)?;
    (0..32).for_each(|x| grid.set(ivec2(x, 17), Solidity::Solid));
    (12..20).for_each(|x| grid.set(ivec2(x, 13), Solidity::Solid));
    let sky = Source::new(Rect::new(vec2(-200.0, -20.0), vec2(1480.0, 15.0)));
    let rain = Emitter {
        capacity: 60_000,
        rate: 50_000.0,
        source: Source { velocity: vec2(120.0, 700.0), ..sky },
        look: Look::glow(Color::hex(0x204870), 2.0),
        ..Default::default()
    };
    let hero = Character::new(Rect::new(vec2(640.0, 600.0), vec2(30.0, 50.0)));
    let start = move |cx: &mut Tick| Yard { grid, hero, rain: cx.particles.add(rain) };
    motefield::run(Options::default(), start).map(drop)
}
