//! 20,000 enemies that chase you through a map. Move with the arrows; your gun aims by itself, and Space is a blast.

use motefield::math::{UVec2, uvec2};
use motefield::prelude::*;
use motefield::tiles::{Character, Solidity, TileGrid};

const MAP: &str = "
    ####################
    #..................#
    #..####......####..#
    #..#............#..#
    #..#...##..##...#..#
    #......#....#......#
    #......#....#......#
    #..#...##..##...#..#
    #..#............#..#
    #..####......####..#
    #..................#
    ####################";
const ENEMIES: u32 = 20_000;
const WALLS: ColliderId = ColliderId(0);
const HERO: ColliderId = ColliderId(1);
const BLAST: ColliderId = ColliderId(2);
const AIM: ProbeId = ProbeId(0);
const MINIMAP: ProbeId = ProbeId(1);

struct Horde {
    tiles: TileGrid,
    hero: Character,
    enemies: EmitterId,
    bullets: EmitterId,
    kills: u32,
    /// How many enemies are in each cell of the minimap.
    minimap: Vec<(Rect, u32)>,
}

/// A beetle that faces right, at a moment of its walk.
fn beetle(frame: u32, at: Vec2) -> [u8; 4] {
    let stride = direction(frame as f32 * std::f32::consts::FRAC_PI_2).y * 2.0;
    let is_leg = at.y > 9.0 && [4.0 + stride, 10.0 - stride].iter().any(|x| (at.x - x).abs() < 1.1);
    match ((at - vec2(7.5, 7.0)) / vec2(7.0, 5.0)).length() {
        _ if at.distance(vec2(11.5, 6.0)) < 1.6 => [255, 240, 120, 255],
        ..0.8 => [60, 190 - 9 * at.y as u8, 70, 255],
        ..1.0 => [14, 40, 24, 255],
        _ if is_leg => [30, 80, 44, 255],
        _ => [0; 4],
    }
}

impl Horde {
    fn new(cx: &mut Tick) -> Self {
        let tiles = TileGrid::from_text(Vec2::ZERO, UVec2::splat(128), MAP).expect("it is right");
        let sheet = Sprite::from(Image::from_fn(uvec2(64, 16), |at| {
            beetle(at.x / 16, uvec2(at.x % 16, at.y).as_vec2())
        }));
        let enemies = cx.particles.add(Emitter {
            name: "enemies".to_owned(),
            capacity: ENEMIES,
            when_full: WhenFull::Refuse,
            crowd: Some(Crowd::new(10.0, 90.0)),
            health: Some(3),
            hit_radius: 5.0,
            bounds: Some(tiles.bounds()),
            reports_deaths: true,
            look: Look {
                sprites: (0..4).map(|it| sheet.part(uvec2(16 * it, 0), UVec2::splat(16))).collect(),
                flipbook: true,
                cycle: Some(0.4),
                facing: Facing::Mirror,
                sorts_by_y: true,
                blend: Blend::Alpha,
                ..Look::glow(Color::WHITE, 16.0)
            },
            ..Default::default()
        });
        let bullets = cx.particles.add(Emitter {
            lifetime: Some(1.0..=1.0),
            hit_radius: 2.0,
            strikes: vec![Strike { knock_back: 200.0, pierce: 2, ..Strike::new("enemies", 1) }],
            look: Look { stretch: 0.02, ..Look::glow(Color::hex(0xffc060), 3.0) },
            ..Default::default()
        });
        let hero = Character::new(Rect::centered(tiles.bounds().center(), Vec2::splat(24.0)));
        Self { tiles, hero, enemies, bullets, kills: 0, minimap: Vec::new() }
    }
}

impl Scene for Horde {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        let (Self { tiles, hero, enemies, bullets, .. }, particles) =
            (&mut *self, &mut *cx.particles);
        hero.velocity = cx.input.direction() * 240.0;
        hero.step(tiles, &[]);
        let at = hero.area.center();

        for y in [140.0, 1_290.0] {
            particles.emit(
                *enemies,
                &Source::new(Rect::new(vec2(140.0, y), vec2(2_280.0, 100.0))),
                20,
            );
        }
        particles.set_goals(*enemies, [at]);
        particles.collide_tiles(*enemies, WALLS, tiles, Response::Bounce(0.0));
        particles.collide(*enemies, HERO, Circle::new(at, 12.0), Response::Bounce(0.0));
        if cx.input.pressed(Action::CONFIRM) {
            particles.collide(
                *enemies,
                BLAST,
                Circle::new(at, 160.0),
                Response::Hurt { once: 3, each_tick: 0 },
            );
        }

        particles.collide_tiles(*bullets, WALLS, tiles, Response::Kill);
        particles.find_nearest(*enemies, AIM, Circle::new(at, 600.0));
        if let Some(enemy) =
            particles.found(*enemies, AIM).filter(|it| tiles.cast_ray(at, it.position).is_none())
        {
            particles
                .fire(*bullets, Volley::fan(at, 5, 0.4, 900.0).aimed_at(enemy.position).shots());
        }

        particles.count_in(*enemies, MINIMAP, tiles.bounds(), uvec2(40, 24));
        self.minimap.clear();
        self.minimap
            .extend(particles.count_map(self.enemies, MINIMAP).iter().flat_map(|it| it.cells()));
        self.kills += particles.deaths(self.enemies).count;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (tiles, at) = (&self.tiles, self.hero.area.center());
        (canvas.background, canvas.camera.center) = (Color::hex(0x1c1a24), at);
        for cell in tiles.cells_in(tiles.bounds()).filter(|&it| tiles.get(it) == Solidity::Solid) {
            canvas.rect(tiles.area(cell), Color::hex(0x46506c));
        }
        canvas.particles(self.enemies);
        canvas.particles(self.bullets);
        canvas.circle(at, 12.0, Color::hex(0x70d0ff));

        let small = |area: Rect| Rect::new(area.min / 16.0 + 16.0, area.size() / 16.0);
        let hud = canvas.hud();
        hud.rect(small(tiles.bounds()), Color::BLACK);
        for &(area, count) in self.minimap.iter().filter(|it| it.1 > 0) {
            hud.rect(small(area), Color::hex(0x60e070).faded((count as f32 / 40.0).min(1.0)));
        }
        hud.rect(small(self.hero.area.grown(24.0)), Color::WHITE);
        hud.text(format_args!("{} kills", self.kills), vec2(190.0, 16.0));
    }
}

fn main() -> motefield::Result<()> {
    motefield::run(Options::default(), Horde::new).map(drop)
}
