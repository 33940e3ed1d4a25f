//! Where frames go: a window's surface, or a texture.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::render::Offscreen;

/// Best first. Colours are already sRGB values, so a format that stores them as they are is best.
const FORMATS: [TextureFormat; 4] = [
    TextureFormat::Bgra8Unorm,
    TextureFormat::Rgba8Unorm,
    TextureFormat::Bgra8UnormSrgb,
    TextureFormat::Rgba8UnormSrgb,
];

pub enum Target {
    Window(WindowSurface),
    Offscreen(Offscreen),
}

pub struct WindowSurface {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Target {
    pub fn offscreen(gpu: &Gpu, size: UVec2) -> Result<Self> {
        Offscreen::new(gpu, size, TextureFormat::Rgba8Unorm).map(Self::Offscreen)
    }

    pub fn window(gpu: &Gpu, window: Arc<Window>, surface: wgpu::Surface<'static>) -> Result<Self> {
        let offered = surface.get_capabilities(&gpu.raw_adapter).formats;
        let format = FORMATS.into_iter().find(|format| offered.contains(format));
        let (format, default) = format
            .zip(surface.get_default_config(&gpu.raw_adapter, 1, 1))
            .ok_or_else(|| Error::NoWindow(format!("it has no 8-bit format, only {offered:?}")))?;
        // One frame in the queue, so that input shows as soon as it can.
        let config =
            wgpu::SurfaceConfiguration { format, desired_maximum_frame_latency: 1, ..default };
        Ok(Self::Window(WindowSurface { window, surface, config, is_configured: false }))
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        if let Self::Window(window) = self {
            window.is_configured &=
                std::mem::replace(&mut window.config.present_mode, mode) == mode;
        }
    }

    #[cfg(feature = "panels")]
    pub fn own_window(&self) -> Option<Arc<Window>> {
        if let Self::Window(it) = self { Some(Arc::clone(&it.window)) } else { None }
    }

    pub fn format(&self) -> TextureFormat {
        match self {
            Self::Window(window) => window.config.format,
            Self::Offscreen(offscreen) => offscreen.texture().format(),
        }
    }

    /// Its size as of the last frame.
    pub fn size(&self) -> UVec2 {
        match self {
            Self::Window(window) => uvec2(window.config.width, window.config.height),
            Self::Offscreen(it) => uvec2(it.texture().width(), it.texture().height()),
        }
    }

    /// Draws a frame and presents it. Returns false, without drawing, if nobody could see it.
    pub fn frame(
        &mut self,
        gpu: &Gpu,
        draw: impl FnOnce(&wgpu::Texture) -> Result<()>,
    ) -> Result<bool> {
        match self {
            Self::Offscreen(offscreen) => draw(offscreen.texture())?,
            Self::Window(window) => {
                let Some(frame) = window.acquire(gpu)? else { return Ok(false) };
                draw(&frame.texture)?;
                window.window.pre_present_notify();
                gpu.queue.present(frame);
            }
        }
        Ok(true)
    }
}

impl WindowSurface {
    fn acquire(&mut self, gpu: &Gpu) -> Result<Option<wgpu::SurfaceTexture>> {
        let (width, height) = self.window.inner_size().into();
        let size = uvec2(width, height).min(UVec2::splat(gpu.largest_texture()));
        if size.min_element() == 0 {
            return Ok(None);
        }
        if !self.is_configured || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&gpu.device, &self.config);
            self.is_configured = true;
        }
        let frame = match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => Some(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                Some(frame)
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => None,
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.is_configured = false;
                None
            }
            CurrentSurfaceTexture::Lost => {
                let surface = gpu.instance.create_surface(Arc::clone(&self.window));
                self.surface = surface.map_err(|error| Error::NoWindow(error.to_string()))?;
                self.is_configured = false;
                None
            }
        };
        gpu.check().map(|()| frame)
    }
}
