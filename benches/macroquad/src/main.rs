//! The `particles` and `sprites` workloads of `motefield bench`, in macroquad.
//!
//! Usage: `peer-macroquad particles|sprites COUNT FRAMES`. It prints one line of JSON.

use std::time::{Duration, Instant};

use macroquad::miniquad::{BlendFactor, BlendState, Equation, gl};
use macroquad::prelude::*;

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const TICK: f32 = 1.0 / 60.0;
const WARM_UP: usize = 10;

struct Body {
    position: Vec2,
    velocity: Vec2,
}

enum Workload {
    Particles(Material),
    Sprites(Texture2D),
}

impl Workload {
    fn particles() -> Self {
        let shaders = ShaderSource::Glsl {
            vertex: include_str!("plain.vert"),
            fragment: include_str!("plain.frag"),
        };
        let mut params = MaterialParams::default();
        params.pipeline_params.color_blend =
            Some(BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::One));
        Self::Particles(load_material(shaders, params).expect("the shaders are sound"))
    }

    fn sprites() -> Self {
        let mut disc = Image::gen_image_color(16, 16, BLANK);
        for (index, pixel) in disc.get_image_data_mut().iter_mut().enumerate() {
            let distance = (vec2((index % 16) as f32, (index / 16) as f32) - 7.5).length();
            *pixel = [90, 170, 255, (255.0 - distance / 8.0 * 255.0) as u8];
        }
        Self::Sprites(Texture2D::from_image(&disc))
    }

    /// Where a body's position may be.
    fn room(&self) -> Vec2 {
        if matches!(self, Self::Sprites(_)) { SCREEN - 16.0 } else { SCREEN }
    }

    fn frame(&self, bodies: &mut [Body]) {
        let room = self.room();
        match self {
            Self::Particles(additive) => {
                gl_use_material(additive);
                for Body { position, velocity } in bodies {
                    *velocity += (SCREEN / 2.0 - *position).normalize_or_zero() * 60.0 * TICK;
                    *velocity *= 1.0 - 0.1 * TICK;
                    *position += *velocity * TICK;
                    let corner = *position - 1.0;
                    draw_rectangle(corner.x, corner.y, 2.0, 2.0, color_u8!(24, 12, 4, 255));
                }
            }
            Self::Sprites(disc) => {
                for Body { position, velocity } in bodies {
                    *position += *velocity * TICK;
                    let is_out = position.clamp(Vec2::ZERO, room).cmpne(*position);
                    *velocity = Vec2::select(is_out, -*velocity, *velocity);
                    draw_texture(disc, position.x, position.y, WHITE);
                }
            }
        }
    }
}

/// macroquad at its best: no vsync or multisampling, and batches as large as its indices allow.
fn settings() -> macroquad::conf::Conf {
    let mut settings = macroquad::conf::Conf::default();
    (settings.draw_call_vertex_capacity, settings.draw_call_index_capacity) = (64_000, 96_000);
    let window = &mut settings.miniquad_conf;
    (window.window_width, window.window_height) = SCREEN.as_ivec2().into();
    (window.sample_count, window.platform.swap_interval) = (0, Some(0));
    settings
}

fn arguments() -> Option<(String, usize, usize)> {
    let [scene, count, frames] = std::env::args().skip(1).collect::<Vec<_>>().try_into().ok()?;
    let (count, frames) = (count.parse().ok()?, frames.parse().ok()?);
    (frames > 0 && ["particles", "sprites"].contains(&&*scene)).then_some((scene, count, frames))
}

fn median_ms(times: &mut [Duration]) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

#[macroquad::main(settings)]
async fn main() {
    let Some((scene, count, frames)) = arguments() else {
        eprintln!("usage: peer-macroquad particles|sprites COUNT FRAMES");
        std::process::exit(2);
    };
    let workload = if scene == "sprites" { Workload::sprites() } else { Workload::particles() };
    let within = |low: Vec2, high: Vec2| {
        vec2(rand::gen_range(low.x, high.x), rand::gen_range(low.y, high.y))
    };
    let body = |_| Body {
        position: within(Vec2::ZERO, workload.room()),
        velocity: within(Vec2::splat(-120.0), Vec2::splat(120.0)),
    };
    let mut bodies: Vec<_> = (0..count).map(body).collect();
    let (mut whole, mut own) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP + frames {
        let began = Instant::now();
        workload.frame(&mut bodies);
        // Moving and batching, before any of it goes to the driver.
        own.push(began.elapsed());
        next_frame().await;
        // SAFETY: macroquad runs this future on the thread that has its GL context.
        unsafe { gl::glFinish() };
        whole.push(began.elapsed());
    }
    let [whole, own] = [whole, own].map(|mut times| median_ms(&mut times[WARM_UP..]));
    println!(r#"{{"scene":"{scene}","count":{count},"ms_median":{whole:.3},"ms_cpu":{own:.3}}}"#);
}
