//! Ledge as the arcade sees it.

use std::cell::{LazyCell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use motefield::asset::Map;
use motefield::prelude::*;
use motefield::shell::{Game, GameInfo, Task, theme};
use motefield::store::Stamp;
use motefield::{Error, Result};

use super::art::{self, Art};
use super::level::Level;
use super::weather::Weather;
use super::world::World;
use super::{DEFAULT_MOTES, Ledge, Sounds, set_stage};
use crate::games::{LEDGE_TILES, asset, help_cell, help_note, help_rule};

/// The levels in order, and then what they use.
const FILES: [(&str, &[u8]); 8] = [
    ("ember-rain.tmx", asset!("levels/ember-rain.tmx")),
    ("updraft.tmx", asset!("levels/updraft.tmx")),
    ("white-gale.tmx", asset!("levels/white-gale.tmx")),
    ("tiles.tsx", asset!("levels/tiles.tsx")),
    ("tiles.png", LEDGE_TILES),
    ("ember-skyline.png", asset!("levels/ember-skyline.png")),
    ("cave-skyline.png", asset!("levels/cave-skyline.png")),
    ("snow-skyline.png", asset!("levels/snow-skyline.png")),
];

pub fn embedded(path: &Path) -> Result<Vec<u8>> {
    let found = FILES.iter().find(|(name, _)| path == Path::new(name));
    found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| Error::file(path, "it is not embedded"))
}

pub fn own_levels() -> Rc<[Rc<Level>]> {
    let read = |&(name, _): &(&str, _)| Map::read(name, embedded).and_then(Level::new);
    FILES[..3]
        .iter()
        .map(|file| Rc::new(read(file).expect("the embedded levels are sound")))
        .collect()
}

pub struct LedgeGame {
    own: OnceCell<Rc<[Rc<Level>]>>,
    /// The player's level, if that is played instead.
    watched: Option<RefCell<Watched>>,
    art: LazyCell<Rc<Art>>,
    sounds: Sounds,
}

struct Watched {
    level: Rc<Level>,
    /// When each of its files was saved, as of the last try to read it.
    stamps: Vec<Option<Stamp>>,
    /// Why that try failed.
    fault: Option<Error>,
}

fn stamps(files: &[PathBuf]) -> Vec<Option<Stamp>> {
    files.iter().map(|file| Stamp::of(file)).collect()
}

impl Watched {
    fn open(path: &Path) -> Result<Self> {
        // Taken first, so that a save during the reading is seen next time.
        let own = stamps(&[path.to_owned()]);
        let level = Rc::new(Level::new(Map::load(path)?)?);
        Ok(Self { stamps: [own, stamps(&level.map.files[1..])].concat(), level, fault: None })
    }
}

impl LedgeGame {
    pub fn new(level: Option<&Path>) -> Result<Self> {
        let watched = level.map(Watched::open).transpose()?.map(RefCell::new);
        Ok(Self {
            own: OnceCell::new(),
            watched,
            art: LazyCell::new(|| Rc::new(Art::new())),
            sounds: Sounds::default(),
        })
    }

    fn levels(&self) -> Rc<[Rc<Level>]> {
        match &self.watched {
            Some(watched) => [Rc::clone(&watched.borrow().level)].into(),
            None => Rc::clone(self.own.get_or_init(own_levels)),
        }
    }
}

impl Game for LedgeGame {
    fn info(&self) -> GameInfo {
        GameInfo {
            id: "ledge",
            title: "Ledge",
            blurb: "Run and jump through burning rain, rising spores and a gale",
            rules: 1,
            particles: DEFAULT_MOTES,
            actions: &[Action::UP, Action::DOWN, Action::LEFT, Action::RIGHT, Action::CONFIRM],
            scales: true,
            has_classic_mode: false,
        }
    }

    fn start(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        Box::new(Ledge::new(
            cx,
            particles,
            self.levels(),
            Rc::clone(&self.art),
            self.sounds.clone(),
        ))
    }

    fn is_ranked(&self) -> bool {
        self.watched.is_none()
    }

    fn assets(&self) -> BTreeMap<String, u32> {
        let name =
            |map: &Map| map.files[0].file_name().unwrap_or_default().to_string_lossy().into_owned();
        let levels = self.levels();
        let levels = levels.iter().map(|level| (name(&level.map), level.map.fingerprint));
        levels.chain([super::effect_asset()]).collect()
    }

    fn reload(&self) -> Result<bool> {
        let Some(watched) = &self.watched else { return Ok(false) };
        let watched = &mut *watched.borrow_mut();
        let now = stamps(&watched.level.map.files);
        if std::mem::replace(&mut watched.stamps, now) == watched.stamps {
            return watched.fault.clone().map_or(Ok(false), Err);
        }
        *watched = Watched::open(&watched.level.map.files[0])
            .inspect_err(|error| watched.fault = Some(error.clone()))?;
        Ok(true)
    }

    fn backdrop(&self, cx: &mut Tick, particles: u32) -> Box<dyn Scene> {
        let mut world = World::new(&self.levels()[0]);
        // Some way in, where the weather has begun.
        world.hero.body.area = world.hero.body.area.moved(Vec2::X * 600.0);
        Box::new(Vista { world, weather: Weather::new(cx.particles, particles, cx.seed) })
    }

    fn draw_help(&self, layer: &mut Layer, area: Rect) {
        let rule = "Reach the flag. Rain burns, spores lift, and gales push.";
        help_rule(layer, rule, help_cell(area, 0, 1, 30.0), theme::TEXT);
        let Art { coin, heart, lit, beetle, crumble, .. } = &**self.art;
        let notes = [
            (coin, "Points"),
            (heart, "A life"),
            (lit, "A checkpoint"),
            (beetle, "Land on it"),
            (crumble, "It will fall"),
        ];
        for (index, (clip, note)) in notes.into_iter().enumerate() {
            let foot = help_cell(area, index, notes.len(), 104.0);
            art::stand(layer, clip.at(0.0), foot).scale(2.0).filter(Filter::Nearest);
            help_note(layer, note, foot + Vec2::Y * 20.0);
        }
    }

    fn controls(&self) -> &'static str {
        "Run: {left} and {right}     Jump: {confirm} or {up}     Pound, or drop through: {down}     Touch: drag that way"
    }

    fn preload(&self) -> Vec<Task> {
        self.sounds.tasks()
    }
}

/// The first level's weather, behind the menus.
struct Vista {
    world: World,
    weather: Weather,
}

impl Scene for Vista {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.world.idle();
        self.weather.tick(cx.particles, &self.world, false);
        Flow::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        set_stage(canvas, super::camera_on(&self.world).camera(1.0));
        let map = &self.world.level.map;
        canvas.background = map.background.unwrap_or(canvas.background);
        // Without its signs, which would show through the menus.
        for layer in map
            .layers
            .iter()
            .filter(|it| !matches!(it.content, motefield::asset::Content::Objects(_)))
        {
            canvas.map_layer(map, layer, self.world.clock as f32 * TICK);
        }
        self.weather.draw(canvas);
    }
}
