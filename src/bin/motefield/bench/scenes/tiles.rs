//! A map that fills the screen, so that its size shows whether what is out of view costs time.

use motefield::Result;
use motefield::asset::Map;
use motefield::prelude::*;

use super::SCREEN;
use crate::games::LEDGE_TILES;

pub struct Tiles {
    map: Map,
    seconds: f32,
}

impl Tiles {
    /// A square of about `count` cells.
    pub fn new(count: u32) -> Result<Self> {
        let (side, mut rng) = (count.isqrt().max(1), Rng::new(0));
        let cells: String =
            (0..side * side).map(|_| ["1,", "2,", "3,", "9,", "5,"][rng.below(5)]).collect();
        let size = format!(r#"width="{side}" height="{side}""#);
        let text = format!(
            r#"<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">
                <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
                <layer {size}><data encoding="csv">{cells}</data></layer>
            </map>"#
        );
        let open = |path: &std::path::Path| {
            Ok(if path.ends_with("tiles.png") { LEDGE_TILES } else { text.as_bytes() }.to_vec())
        };
        Ok(Self { map: Map::read("bench.tmx", open)?, seconds: 0.0 })
    }
}

impl Scene for Tiles {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.seconds += cx.dt;
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let bounds = self.map.bounds();
        canvas.camera = Camera::at(bounds.center() + direction(self.seconds) * 150.0)
            .inside(bounds, SCREEN.size());
        canvas.map(&self.map, self.seconds);
    }
}
