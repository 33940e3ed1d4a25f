//! Opens a device for a window and compiles its shaders, while the window goes on answering.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use web_time::Instant;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::Options;
use super::executors::Executors;
use super::losses::Precautions;
use super::screen::Screen;
use super::target::Target;
use crate::error::Result;
use crate::gpu::{Gpu, WindowHandles};
use crate::particles::Sim;
use crate::platform::IS_BROWSER;
use crate::render::Program;

/// A progress bar appears after this long, and is then drawn this often.
const BAR_DELAY: Duration = Duration::from_millis(200);
const BAR_FRAME: Duration = Duration::from_millis(33);

type Device = (Screen, Executors);

pub struct Opening(Pin<Box<dyn Future<Output = Result<Device>>>>);

impl Opening {
    /// `sim` is what the first scene will ask for.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        options: &Options,
        sim: Sim,
        precautions: Precautions,
    ) -> Self {
        let (window, wanted, view) = (Arc::clone(window), options.gpu_options(), options.view);
        let handles = WindowHandles {
            display: event_loop.owned_display_handle(),
            window: Arc::clone(&window),
        };
        Self(Box::pin(async move {
            let (gpu, surface) =
                Gpu::open_for(&wanted, handles, !precautions.ignores_budget).await?;
            let target = Target::window(&gpu, window, surface, wanted.srgb_target)?;
            let mut executors = Executors::new(Some(gpu.clone()), precautions.avoids_gpu_step);
            let mut screen = Screen::new(target, gpu, view)?;
            compile(&mut screen, &mut executors, sim).await?;
            executors.prepare(sim).await?;
            if IS_BROWSER {
                // A page cannot wait for the self-test later, when the player changes the setting.
                executors.prepare(Sim::Auto).await?;
            }
            screen.gpu.save_pipeline_cache();
            Ok((screen, executors))
        }))
    }

    /// Nothing wakes it, so call this again soon.
    pub fn try_finish(&mut self) -> Result<Option<Device>> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(device) => device.map(Some),
            Poll::Pending => Ok(None),
        }
    }
}

/// Compiles every built-in pipeline, so that no frame will have to.
async fn compile(screen: &mut Screen, executors: &mut Executors, sim: Sim) -> Result<()> {
    let (started, mut jobs) = (Instant::now(), Vec::new());
    // First, because the step takes longest.
    executors.is_ready(sim);
    for program in Program::all(&screen.gpu, screen.target.format()) {
        let job_started = Instant::now();
        jobs.push((program, screen.gpu.compile_in_background(move |gpu| program.build(gpu))));
        // OpenGL and WebGL2 compile on this thread.
        if job_started.elapsed() > Duration::from_millis(5) {
            give_way().await;
        }
    }
    let mut next_bar = BAR_DELAY;
    loop {
        for (program, job) in jobs.extract_if(.., |(_, job)| job.is_usable()) {
            screen.programs().insert(program, job.wait()?);
        }
        let waited = started.elapsed();
        if jobs.is_empty() && executors.is_ready(sim) {
            log::debug!("compiled the shaders in {waited:.2?}");
            return Ok(());
        }
        if waited > next_bar {
            // A compiler does not say how far it is, so the bar only ever nears its end.
            screen.show_progress(waited.as_secs_f32() / (waited.as_secs_f32() + 1.5))?;
            next_bar = waited + BAR_FRAME;
        }
        give_way().await;
    }
}

/// Lets the event loop have a turn.
async fn give_way() {
    let mut has_waited = false;
    poll_fn(
        |_| if std::mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending },
    )
    .await
}
