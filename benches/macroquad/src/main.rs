//! The `particles`, `sprites` and `mixed` workloads of `motefield bench`, in macroquad.
//!
//! Usage: `peer-macroquad particles|sprites|mixed COUNT FRAMES [SCREENSHOT.png]`. It prints one line
//! of JSON.

mod mixed;

use std::time::{Duration, Instant};

use macroquad::miniquad::{BlendFactor, BlendState, Equation, gl};
use macroquad::prelude::*;

use self::mixed::Mixed;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
/// Where the top left corner of a sprite may be.
const SPRITE_ROOM: Vec2 = vec2(SCREEN.x - 16.0, SCREEN.y - 16.0);
const TICK: f32 = 1.0 / 60.0;
const WARM_UP: usize = 10;

struct Body {
    position: Vec2,
    velocity: Vec2,
}

impl Body {
    fn scattered(count: usize, room: Vec2) -> Vec<Self> {
        let within = |low: Vec2, high: Vec2| {
            vec2(rand::gen_range(low.x, high.x), rand::gen_range(low.y, high.y))
        };
        let body = |_| Self {
            position: within(Vec2::ZERO, room),
            velocity: within(Vec2::splat(-120.0), Vec2::splat(120.0)),
        };
        (0..count).map(body).collect()
    }

    /// Moves a sprite on by one tick.
    fn bounce(&mut self) {
        self.position += self.velocity * TICK;
        let is_out = self.position.clamp(Vec2::ZERO, SPRITE_ROOM).cmpne(self.position);
        self.velocity = Vec2::select(is_out, -self.velocity, self.velocity);
    }
}

fn disc(rgb: u32) -> Texture2D {
    let [_, r, g, b] = rgb.to_be_bytes();
    let mut disc = Image::gen_image_color(16, 16, BLANK);
    for (index, pixel) in disc.get_image_data_mut().iter_mut().enumerate() {
        let distance = (vec2((index % 16) as f32, (index / 16) as f32) - 7.5).length();
        *pixel = [r, g, b, (255.0 - distance / 8.0 * 255.0) as u8];
    }
    Texture2D::from_image(&disc)
}

enum Workload {
    Particles(Material, Vec<Body>),
    Sprites(Texture2D, Vec<Body>),
    Mixed(Mixed),
}

impl Workload {
    fn particles(count: usize) -> Self {
        let shaders = ShaderSource::Glsl {
            vertex: include_str!("plain.vert"),
            fragment: include_str!("plain.frag"),
        };
        let mut params = MaterialParams::default();
        params.pipeline_params.color_blend =
            Some(BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::One));
        let additive = load_material(shaders, params).expect("the shaders are sound");
        Self::Particles(additive, Body::scattered(count, SCREEN))
    }

    fn frame(&mut self) {
        match self {
            Self::Particles(additive, bodies) => {
                gl_use_material(additive);
                for Body { position, velocity } in bodies {
                    *velocity += (SCREEN / 2.0 - *position).normalize_or_zero() * 60.0 * TICK;
                    *velocity *= 1.0 - 0.1 * TICK;
                    *position += *velocity * TICK;
                    let corner = *position - 1.0;
                    draw_rectangle(corner.x, corner.y, 2.0, 2.0, color_u8!(24, 12, 4, 255));
                }
            }
            Self::Sprites(disc, bodies) => {
                for body in bodies {
                    body.bounce();
                    draw_texture(disc, body.position.x, body.position.y, WHITE);
                }
            }
            Self::Mixed(mixed) => mixed.frame(),
        }
    }
}

/// macroquad at its best: no vsync or multisampling, and batches as large as its indices allow.
fn settings() -> macroquad::conf::Conf {
    let mut settings = macroquad::conf::Conf::default();
    // Each draw call gets buffers of the full capacity, and `mixed` makes two calls for each sprite.
    // Even at the default capacity, 10,000 of them take about 8 GB.
    if arguments().is_some_and(|it| it.scene != "mixed") {
        (settings.draw_call_vertex_capacity, settings.draw_call_index_capacity) = (64_000, 96_000);
    }
    let window = &mut settings.miniquad_conf;
    (window.window_width, window.window_height) = SCREEN.as_ivec2().into();
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    settings
}

struct Arguments {
    scene: String,
    count: usize,
    frames: usize,
    screenshot: Option<String>,
}

fn arguments() -> Option<Arguments> {
    let mut words = std::env::args().skip(1);
    let scene = words.next().filter(|it| ["particles", "sprites", "mixed"].contains(&&**it))?;
    let (count, frames) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let screenshot = words.next();
    (frames > 0 && words.next().is_none()).then_some(Arguments { scene, count, frames, screenshot })
}

fn median_ms(times: &mut [Duration]) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

#[macroquad::main(settings)]
async fn main() {
    let Some(Arguments { scene, count, frames, screenshot }) = arguments() else {
        eprintln!("usage: peer-macroquad particles|sprites|mixed COUNT FRAMES [SCREENSHOT.png]");
        std::process::exit(2);
    };
    let mut workload = match &*scene {
        "particles" => Workload::particles(count),
        "sprites" => Workload::Sprites(disc(0x5aaaff), Body::scattered(count, SPRITE_ROOM)),
        _ => Workload::Mixed(Mixed::new(count)),
    };
    let (mut whole, mut own) = (Vec::new(), Vec::new());
    for frame in 1..=WARM_UP + frames {
        let began = Instant::now();
        workload.frame();
        // Moving and batching, before any of it goes to the driver.
        own.push(began.elapsed());
        if let Some(path) = screenshot.as_ref().filter(|_| frame == WARM_UP + frames) {
            let mut picture = get_screen_data();
            // Blending lowers the screen's alpha, which a window ignores.
            picture.get_image_data_mut().iter_mut().for_each(|pixel| pixel[3] = 255);
            picture.export_png(path);
        }
        next_frame().await;
        // SAFETY: macroquad runs this future on the thread that has its GL context.
        unsafe { gl::glFinish() };
        whole.push(began.elapsed());
    }
    let [whole, own] = [whole, own].map(|mut times| median_ms(&mut times[WARM_UP..]));
    println!(r#"{{"scene":"{scene}","count":{count},"ms_median":{whole:.3},"ms_cpu":{own:.3}}}"#);
}
