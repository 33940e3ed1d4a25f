use std::pin::Pin;
use std::sync::Arc;

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Options;
use super::executors::Executors;
use super::screen::Screen;
use super::target::Target;
use crate::error::Result;
use crate::gpu::{Gpu, WindowHandles};
use crate::platform;

type Device = (Screen, Executors);

/// A device for a window, on its way. Only in a browser does that take more than one try.
pub struct Opening(Pin<Box<dyn Future<Output = Result<Device>>>>);

impl Opening {
    pub fn new(event_loop: &ActiveEventLoop, window: &Arc<Window>, options: &Options) -> Self {
        let (window, wanted, view) = (Arc::clone(window), options.gpu_options(), options.view);
        let handles = WindowHandles {
            display: event_loop.owned_display_handle(),
            window: Arc::clone(&window),
        };
        Self(Box::pin(async move {
            let (gpu, surface) = Gpu::open_for(&wanted, handles).await?;
            let target = Target::window(&gpu, (window, surface), wanted.srgb_target)?;
            let executors = Executors::prepared(gpu.clone()).await?;
            Ok((Screen::new(target, gpu, view)?, executors))
        }))
    }

    pub fn try_finish(&mut self) -> Result<Option<Device>> {
        platform::settle(self.0.as_mut()).transpose()
    }
}
