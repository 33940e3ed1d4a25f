//! A torch in a cave. The pointer carries it, its sparks light the walls, and a lamp sweeps through stained glass.

use motefield::math::UVec2;
use motefield::prelude::*;

const TILE: f32 = 40.0;
const PLAN: [&str; 18] = [
    "################################",
    "####.......######......#########",
    "##...........###.........#######",
    "#.............#............#####",
    "#..........................#####",
    "#....##.............##.......###",
    "#....##.............##........##",
    "#.............................##",
    "#.............##...............#",
    "#.............##...............#",
    "#..............................#",
    "##......##..............#......#",
    "##......###............###.....#",
    "###....................###....##",
    "###..............#...........###",
    "#####...........###.........####",
    "########......#######.....######",
    "################################",
];

struct Cave {
    flame: EmitterId,
    torch: Vec2,
    stone: Image,
    bumps: Image,
}

/// A rounded cobble's slope at a pixel of its tile.
fn slope(at: UVec2) -> Vec2 {
    let from_middle = (at.as_vec2() + 0.5) / TILE * 2.0 - 1.0;
    from_middle * from_middle.abs().powf(3.0) * 0.8
}

impl Cave {
    fn new(cx: &mut Tick) -> Self {
        let heat = [
            (0.0, Color::hex(0xffd080)),
            (0.3, Color::hex(0xff8020)),
            (1.0, Color::hex(0xc02000).faded(0.0)),
        ];
        let flame = cx.particles.add(Emitter {
            capacity: 4_000,
            lifetime: Some(0.2..=0.9),
            forces: vec![Force::Gravity(vec2(0.0, -220.0)), Force::Drag(2.0)],
            look: Look { colors: vec![heat.into()], light: 4.0, ..Look::glow(Color::WHITE, 2.0) },
            ..Default::default()
        });
        let size = UVec2::splat(TILE as u32);
        let stone = Image::from_fn(size, |at| {
            let [r, g, b] =
                [200.0, 190.0, 175.0].map(|it| (it * (1.0 - 0.45 * slope(at).length())) as u8);
            [r, g, b, 255]
        });
        let bumps = Image::from_fn(size, |at| {
            let normal = (slope(at) * vec2(1.0, -1.0)).extend(1.0).normalize();
            (normal * 127.0 + 128.0).extend(255.0).to_array().map(|it| it as u8)
        });
        Self { flame, torch: vec2(400.0, 360.0), stone, bumps }
    }
}

impl Scene for Cave {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        if cx.input.pointer() != Vec2::ZERO {
            self.torch = cx.input.pointer();
        }
        let source =
            Source { jitter: Vec2::splat(45.0), ..Source::new(Circle::new(self.torch, 5.0)) };
        cx.particles.emit(self.flame, &source, 30);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.lighting =
            Some(Lighting { reach: 400.0, ..Lighting::ambient(Color::hex(0x181c2c)) });
        for (y, row) in (0u8..).zip(PLAN) {
            for (x, cell) in (0u8..).zip(row.bytes()) {
                let tile = canvas
                    .sprite(&self.stone, (vec2(x.into(), y.into()) + 0.5) * TILE)
                    .normal_map(&self.bumps);
                _ = if cell == b'#' {
                    tile.tint(Color::hex(0x6878b8)).blocks_light()
                } else {
                    tile
                };
            }
        }
        let (lamp, seconds) = (vec2(1150.0, 380.0), canvas.frame().time.as_secs_f32());
        canvas.cone_light(
            lamp,
            3.1 + 0.4 * (seconds * 1.5).sin(),
            0.7,
            620.0,
            Color::hex(0xe0f0ff).brightened(1.4),
        );
        canvas.circle(lamp, 9.0, Color::WHITE).glows(1.0);
        let glass = Color::hex(0x30e070);
        canvas
            .rect(Rect::centered(vec2(1000.0, 345.0), vec2(16.0, 60.0)), glass)
            .optics(Optics::Tints(glass));
        canvas.circle(vec2(930.0, 620.0), 12.0, Color::hex(0x60a0ff)).glows(7.0);
        canvas.particles(self.flame);
    }
}

fn main() -> motefield::Result<()> {
    motefield::run(Options::default(), Cave::new).map(drop)
}
