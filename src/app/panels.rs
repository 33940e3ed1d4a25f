//! Runs egui for a scene's [`panels`](crate::scene::Scene::panels), and paints it over the frame.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{ClippedPrimitive, Context, FontData, FontDefinitions, FontFamily, RawInput};
use egui_wgpu::{Renderer, ScreenDescriptor};
use glam::UVec2;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::gpu::{Compiling, Gpu};
use crate::platform::Shared;
use crate::render::begin_pass;
use crate::time::Work;

/// egui's pipeline and textures.
pub type PanelRenderer = Shared<Mutex<Renderer>>;

pub fn compile(gpu: &Gpu, format: wgpu::TextureFormat) -> Compiling<PanelRenderer> {
    gpu.compile_in_background(move |gpu| {
        Shared::new(Renderer::new(&gpu.device, format, Default::default()).into())
    })
}

pub struct Panels {
    gpu: Gpu,
    context: Context,
    renderer: PanelRenderer,
    window: Option<(Arc<Window>, egui_winit::State)>,
    shapes: Vec<ClippedPrimitive>,
}

impl Panels {
    pub fn new(gpu: &Gpu, renderer: PanelRenderer, window: Option<Arc<Window>>) -> Self {
        let (context, mut fonts) = (Context::default(), FontDefinitions::empty());
        let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
        fonts.font_data.insert("Inter".to_owned(), inter.into());
        for family in [FontFamily::Proportional, FontFamily::Monospace] {
            fonts.families.insert(family, vec!["Inter".to_owned()]);
        }
        context.set_fonts(fonts);
        context.set_theme(egui::Theme::Dark);
        let window = window.map(|window| {
            let (scale, largest) = (window.scale_factor() as f32, gpu.largest_texture() as usize);
            let state = egui_winit::State::new(
                context.clone(),
                context.viewport_id(),
                &window,
                Some(scale),
                None,
                Some(largest),
            );
            (window, state)
        });
        Self { gpu: gpu.clone(), context, renderer, window, shapes: Vec::new() }
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        if let Some((window, state)) = &mut self.window {
            _ = state.on_window_event(window, event);
        }
    }

    /// Lays out one frame. `size` is the target's, which matters only without a window.
    pub fn run(&mut self, size: UVec2, lay_out: impl FnMut(&mut egui::Ui)) {
        let whole = egui::Rect::from_min_size(egui::Pos2::ZERO, size.as_vec2().to_array().into());
        let input = match &mut self.window {
            Some((window, state)) => state.take_egui_input(window),
            None => RawInput { screen_rect: Some(whole), ..Default::default() },
        };
        let mut output = self.context.run_ui(input, lay_out);
        if let Some((window, state)) = &mut self.window {
            state.handle_platform_output(window, output.platform_output);
        }
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes {
                renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, &change);
            }
        }
        output.textures_delta.free.drain().for_each(|id| renderer.free_texture(&id));
        self.shapes = self.context.tessellate(output.shapes, output.pixels_per_point);
    }

    pub fn paint(&mut self, target: &wgpu::Texture) {
        let Gpu { device, queue, .. } = &self.gpu;
        let pixels_per_point = self.context.pixels_per_point();
        let screen = ScreenDescriptor {
            size_in_pixels: [target.width(), target.height()],
            pixels_per_point,
        };
        let mut encoder = self.gpu.encoder();
        let mut renderer = self.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        let uploads = renderer.update_buffers(device, queue, &mut encoder, &self.shapes, &screen);
        let pass = begin_pass(
            &self.gpu,
            Work::GpuScreen,
            &mut encoder,
            &target.create_view(&Default::default()),
            None,
        );
        renderer.render(&mut pass.forget_lifetime(), &self.shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
