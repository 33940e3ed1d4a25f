//! Where frames go: a window's surface, or a texture.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::Options;
use crate::error::{Error, Result};
use crate::gpu::Gpu;
use crate::render::Offscreen;
use crate::scene::WindowInfo;

/// Those that will do. Colours are already sRGB values, so one that stores them as they are is best.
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
    present_modes: Vec<wgpu::PresentMode>,
    is_configured: bool,
    /// The last frame that was acquired.
    acquired: Option<wgpu::Texture>,
}

impl Drop for WindowSurface {
    fn drop(&mut self) {
        self.release_frame();
    }
}

impl Target {
    pub fn offscreen(gpu: &Gpu, options: &Options) -> Result<Self> {
        let format = match options.gpu.srgb_target {
            true => TextureFormat::Rgba8UnormSrgb,
            false => TextureFormat::Rgba8Unorm,
        };
        Offscreen::new(gpu, options.size.unwrap_or(options.view.as_uvec2()), format)
            .map(Self::Offscreen)
    }

    pub fn window(
        gpu: &Gpu,
        window: Arc<Window>,
        surface: wgpu::Surface<'static>,
        prefers_srgb: bool,
    ) -> Result<Self> {
        let wgpu::SurfaceCapabilities { formats, present_modes, .. } =
            surface.get_capabilities(&gpu.raw_adapter);
        // In the surface's order: a browser copies each frame of any format but its first.
        let offered = formats.iter().copied().filter(|format| FORMATS.contains(format));
        let (format, default) = offered
            .min_by_key(|format| format.is_srgb() != prefers_srgb)
            .zip(surface.get_default_config(&gpu.raw_adapter, 1, 1))
            .ok_or_else(|| {
                Error::Device(format!("a window has no 8-bit format, only {formats:?}"))
            })?;
        // With one frame in the queue, the CPU and the GPU would take turns.
        let config =
            wgpu::SurfaceConfiguration { format, desired_maximum_frame_latency: 2, ..default };
        Ok(Self::Window(WindowSurface {
            window,
            surface,
            config,
            present_modes,
            is_configured: false,
            acquired: None,
        }))
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        use wgpu::PresentMode::{Fifo, Immediate, Mailbox};
        let Self::Window(window) = self else { return };
        let unsynced =
            [Immediate, Mailbox].into_iter().find(|it| window.present_modes.contains(it));
        let mode = unsynced.filter(|_| !vsync).unwrap_or(Fifo);
        window.is_configured &= std::mem::replace(&mut window.config.present_mode, mode) == mode;
    }

    pub fn window_info(&self) -> Option<WindowInfo> {
        let Self::Window(WindowSurface { window, config, .. }) = self else { return None };
        Some(WindowInfo {
            size: self.size(),
            scale_factor: window.scale_factor(),
            format: config.format,
            present_mode: config.present_mode,
        })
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

    /// The next frame, or `None` if nobody could see it.
    pub fn acquire(&mut self, gpu: &Gpu) -> Result<Option<Frame>> {
        Ok(match self {
            Self::Offscreen(offscreen) => Some(Frame::Offscreen(offscreen.texture().clone())),
            Self::Window(it) => it.acquire(gpu, it.window.inner_size().into())?.map(Frame::Window),
        })
    }

    pub fn present(&self, gpu: &Gpu, frame: Frame) {
        if let (Self::Window(window), Frame::Window(frame)) = (self, frame) {
            // On Wayland this holds the next redraw back until the display wants it.
            if window.config.present_mode == wgpu::PresentMode::Fifo {
                window.window.pre_present_notify();
            }
            gpu.queue.present(frame);
        }
    }
}

pub enum Frame {
    Window(wgpu::SurfaceTexture),
    Offscreen(wgpu::Texture),
}

impl Frame {
    pub fn texture(&self) -> &wgpu::Texture {
        match self {
            Self::Window(frame) => &frame.texture,
            Self::Offscreen(texture) => texture,
        }
    }
}

impl WindowSurface {
    /// A lost device can neither present nor discard a frame, and wgpu 30 panics if a Vulkan surface
    /// is dropped while it has one.
    fn release_frame(&mut self) {
        self.acquired.take().inspect(|texture| texture.destroy());
    }

    fn acquire(&mut self, gpu: &Gpu, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>> {
        // DX12 cannot resize a surface while any of its frames is held.
        self.release_frame();
        let size = UVec2::from(size).min(UVec2::splat(gpu.largest_texture()));
        if size.min_element() == 0 {
            return Ok(None);
        }
        if !self.is_configured || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&gpu.device, &self.config);
            // Asking a surface that was never configured for a frame would panic.
            gpu.wait()?;
            self.is_configured = true;
        }
        self.accept(gpu, self.surface.get_current_texture())
    }

    /// Whatever is wrong, this frame is skipped and the next one tries again.
    fn accept(
        &mut self,
        gpu: &Gpu,
        answer: CurrentSurfaceTexture,
    ) -> Result<Option<wgpu::SurfaceTexture>> {
        let frame = match answer {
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
        self.acquired = frame.as_ref().map(|frame| frame.texture.clone());
        gpu.check().map(|()| frame)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use winit::event_loop::EventLoop;
    use winit::platform::x11::EventLoopBuilderExtX11;

    use super::*;
    use crate::gpu::WindowHandles;

    #[test]
    fn a_surface_that_is_late_hidden_outdated_or_lost_costs_one_frame() {
        // The test runs itself again, under an X server of its own.
        const INNER: &str = "MOTEFIELD_TEST_DISPLAY";
        if std::env::var_os(INNER).is_none() {
            let mut inner = std::process::Command::new("xvfb-run");
            inner.arg("-a").arg(std::env::current_exe().unwrap()).arg("a_surface_that_is_late");
            let output = inner.env(INNER, "1").output().unwrap();
            return assert!(
                String::from_utf8_lossy(&output.stdout).contains("1 passed"),
                "{output:?}"
            );
        }
        let events = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        #[expect(deprecated, reason = "the loop need not run")]
        let window = Arc::new(events.create_window(Default::default()).unwrap());
        let handles =
            WindowHandles { display: events.owned_display_handle(), window: window.clone() };
        let (gpu, surface) =
            pollster::block_on(Gpu::open_for(&Default::default(), handles, true)).unwrap();
        let mut target = Target::window(&gpu, window, surface, false).unwrap();
        use CurrentSurfaceTexture::{Lost, Occluded, Outdated, Timeout};
        for answer in [Timeout, Occluded, Outdated, Lost] {
            let Target::Window(surface) = &mut target else { unreachable!() };
            assert!(surface.accept(&gpu, answer).unwrap().is_none());
            // Windows gives a minimised window this size, and X11 never does.
            assert!(surface.acquire(&gpu, [0, 0]).unwrap().is_none());
            let frame = target.acquire(&gpu).unwrap();
            target.present(&gpu, frame.unwrap());
        }
        // The device is not polled, which would tidy up as it does not after a real loss.
        let frame = target.acquire(&gpu).unwrap();
        gpu.device.destroy();
        target.present(&gpu, frame.unwrap());
        drop(target);
    }
}
