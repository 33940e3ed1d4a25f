//! `motefield view`.

mod atlas;
mod effect;
mod map;
mod roam;
mod stage;

use motefield::asset::Asset;
use motefield::input::{Event, Nav};
use motefield::prelude::*;
use motefield::shell::theme;
use motefield::{Error, Result};
use serde_json::json;

use self::atlas::AtlasView;
use self::effect::EffectView;
pub use self::effect::{EFFECT_BACKGROUND, EFFECT_BLOOM};
use self::map::MapView;
use self::roam::Roam;
pub use self::stage::draw_effect;
use crate::cli::{Common, View};
use crate::{dump, output};

/// Off-screen, nobody could close it, so it is shown for this long.
const HEADLESS_TICKS: u64 = 30;
/// What is left between the heading and the hints.
const STAGE: Rect = Rect::new(vec2(0.0, 48.0), vec2(1280.0, 640.0));
const BACKGROUND: Color = Color::hex(0x161a24);

pub fn view(args: &View, common: &Common) -> Result<()> {
    let path = &args.subject.file;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (kind, exhibit): (_, Box<dyn Exhibit>) = match args.subject.open()? {
        Asset::Image(image) => ("image", Box::new(ImageView::new(image))),
        Asset::Atlas(atlas) => ("atlas", Box::new(AtlasView::new(atlas))),
        Asset::Effect(effect) => {
            ("effect", Box::new(EffectView::new(effect, args.ticks.is_none())))
        }
        Asset::Map(map) => ("map", Box::new(MapView::new(*map))),
    };
    if args.dump.is_some() && kind != "effect" {
        return Err(Error::file(path, "--dump is for an effect, which this is not"));
    }
    let options = Options {
        reads_back: args.dump.is_some(),
        title: format!("Motefield: {name}"),
        ticks: args.ticks.or(common.headless.then_some(HEADLESS_TICKS)),
        ..common.options(&common.bare_arcade(None)?)
    };
    let summary = motefield::run(options, |_| Viewer { name, exhibit }).map_err(|error| {
        // Such as an image that is too large for this adapter.
        if matches!(error, Error::OutOfRange { .. }) { Error::file(path, error) } else { error }
    })?;
    let mut fields = json!({ "kind": kind, "ticks": summary.ticks });
    if kind == "effect" {
        fields["state_hash"] = json!(format!("{:016x}", summary.state_hash));
    }
    let (fields, mut text) =
        output::describe(common, &summary, fields, format!("{}: {kind}", path.display()))?;
    if let Some(path) = &args.dump {
        dump::save(path, &summary.particles)?;
        text += &format!("\nsaved {}", path.display());
    }
    output::print(common, &fields, &text)
}

/// One kind of file on show.
trait Exhibit {
    fn tick(&mut self, cx: &mut Tick);
    fn draw(&self, canvas: &mut Canvas);
    /// What it is, and how to handle it.
    fn captions(&self) -> (String, &'static str);
}

struct Viewer {
    name: String,
    exhibit: Box<dyn Exhibit>,
}

impl Scene for Viewer {
    fn tick(&mut self, cx: &mut Tick) -> Flow {
        self.exhibit.tick(cx);
        if cx.host.events.contains(&Event::Nav(Nav::Back)) { Flow::Quit } else { Flow::Continue }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.background = BACKGROUND;
        self.exhibit.draw(canvas);
        let ((facts, hints), view) = (self.exhibit.captions(), canvas.view());
        let hud = canvas.hud();
        hud.rect(Rect { min: Vec2::ZERO, max: vec2(view.x, STAGE.min.y) }, theme::NIGHT);
        hud.rect(Rect { min: vec2(0.0, STAGE.max.y), max: view }, theme::NIGHT);
        hud.text(shortened(&self.name, 60), vec2(16.0, 24.0)).bold().anchor(0.0, 0.5);
        hud.text(facts, vec2(view.x - 16.0, 24.0)).size(16.0).anchor(1.0, 0.5).color(theme::QUIET);
        hud.text(format_args!("{hints}    Escape: close"), vec2(view.x / 2.0, view.y - 16.0))
            .size(14.0)
            .centered()
            .color(theme::QUIET);
    }
}

/// The end of `name`, where frames differ, on one line.
fn shortened(name: &str, most: usize) -> String {
    let surplus = name.chars().count().saturating_sub(most);
    let kept = name.chars().skip(surplus + usize::from(surplus > 0)).filter(|it| !it.is_control());
    (surplus > 0).then_some('…').into_iter().chain(kept).collect()
}

/// A chequered ground, which shows what is clear.
fn chequers() -> Image {
    Image::from_fn([64, 64].into(), |at| match (at.x + at.y) % 2 {
        0 => [58, 62, 74, 255],
        _ => [74, 79, 93, 255],
    })
}

/// Covers `area` with squares that are `side` wide, or as much wider as it takes.
fn draw_chequers(layer: &mut Layer, chequers: &Sprite, area: Rect, side: f32) {
    let squares = (area.size() / side.max(area.size().max_element() / 64.0)).round().max(Vec2::ONE);
    let part = chequers.part([0, 0].into(), squares.as_uvec2());
    layer.sprite(&part, area.center()).size(area.size()).filter(Filter::Nearest);
}

struct ImageView {
    image: Image,
    chequers: Sprite,
    roam: Roam,
}

impl ImageView {
    fn new(image: Image) -> Self {
        let roam = Roam::over(Rect::new(Vec2::ZERO, image.size().as_vec2()));
        Self { image, chequers: chequers().into(), roam }
    }
}

impl Exhibit for ImageView {
    fn tick(&mut self, cx: &mut Tick) {
        self.roam.tick(cx);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (camera, size) = (self.roam.camera, self.image.size().as_vec2());
        canvas.camera = camera;
        draw_chequers(canvas, &self.chequers, Rect::new(Vec2::ZERO, size), 1.0);
        canvas.sprite(&self.image, size / 2.0).filter(self.roam.filter());
    }

    fn captions(&self) -> (String, &'static str) {
        let (size, zoom) = (self.image.size(), self.roam.camera.zoom);
        (format!("{}x{} at {:.0}%", size.x, size.y, zoom * 100.0), Roam::HINTS)
    }
}
