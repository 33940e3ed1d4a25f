//! Finds adapters, and opens the best one that works.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Gpu, Sources};
use crate::error::{Error, Result};
use crate::platform::IS_BROWSER;

/// The step binds this many storage buffers, which is WebGPU's guaranteed number.
const STORAGE_BUFFERS: u32 = 8;

/// The share of the system's budget for GPU memory, in percent, at which an allocation is refused.
/// Past the budget, Windows would page memory in and out, and frames would take seconds.
const MEMORY_BUDGET: u8 = 95;

/// A graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Backend {
    /// Linux and Windows.
    Vulkan,
    /// macOS.
    Metal,
    /// Windows.
    Dx12,
    /// OpenGL, for older machines; in a browser, WebGL2.
    Gl,
    /// A browser.
    WebGpu,
}

impl Backend {
    fn of(backend: wgpu::Backend) -> Self {
        match backend {
            wgpu::Backend::Vulkan => Self::Vulkan,
            wgpu::Backend::Metal => Self::Metal,
            wgpu::Backend::Dx12 => Self::Dx12,
            wgpu::Backend::BrowserWebGpu => Self::WebGpu,
            _ => Self::Gl,
        }
    }

    fn flag(self) -> wgpu::Backends {
        match self {
            Self::Vulkan => wgpu::Backends::VULKAN,
            Self::Metal => wgpu::Backends::METAL,
            Self::Dx12 => wgpu::Backends::DX12,
            Self::Gl => wgpu::Backends::GL,
            Self::WebGpu => wgpu::Backends::BROWSER_WEBGPU,
        }
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// Which adapter to use. The default takes the best one.
#[derive(Clone, Debug, Default)]
pub struct GpuOptions {
    /// Use this API or fail. With `None`, `WGPU_BACKEND` is obeyed if it is set.
    pub backend: Option<Backend>,
    /// Use an adapter whose name contains this, in any case, or fail. With `None`,
    /// `WGPU_ADAPTER_NAME` is obeyed if it is set.
    pub adapter: Option<String>,
    /// Pass over adapters that cannot run the particle step.
    pub needs_compute: bool,
    /// Hold the device to these limits, to try a game as it would run on weaker hardware.
    pub limits: Option<wgpu::Limits>,
    /// Pass over this many adapters of the back end and the name above, to tell twins apart.
    pub skip: usize,
    /// Draw on a target that encodes to sRGB, as some windows only offer.
    pub srgb_target: bool,
    /// A folder like the engine's `shaders/`, whose files replace the built-in ones.
    pub shaders: Option<PathBuf>,
}

impl GpuOptions {
    /// Whether `adapter` has the back end and the name that were asked for.
    pub fn admits(&self, adapter: &Adapter) -> bool {
        self.admits_backend(adapter.backend) && self.admits_name(&adapter.name)
    }

    /// Whether an adapter of `backend` would do.
    pub fn admits_backend(&self, backend: Backend) -> bool {
        self.backends().is_none_or(|backends| backends.contains(backend.flag()))
    }

    /// Whether an adapter of this `name` would do.
    pub fn admits_name(&self, name: &str) -> bool {
        self.name().is_none_or(|part| name.to_lowercase().contains(&part.to_lowercase()))
    }

    fn backends(&self) -> Option<wgpu::Backends> {
        self.backend.map(Backend::flag).or_else(wgpu::Backends::from_env)
    }

    fn name(&self) -> Option<String> {
        self.adapter.clone().or_else(|| std::env::var("WGPU_ADAPTER_NAME").ok())
    }

    /// What was asked for, to follow "found no graphics adapter".
    fn describe(&self) -> String {
        let backend = match (self.backend, self.backends()) {
            (Some(backend), _) => format!(" for {backend}"),
            (None, Some(_)) => " for WGPU_BACKEND".to_owned(),
            (None, None) => String::new(),
        };
        backend + &self.name().map_or_else(String::new, |n| format!(" with \"{n}\" in its name"))
    }
}

/// What an adapter is and can do.
#[derive(Clone, Debug)]
pub struct Adapter {
    /// Its name, such as "NVIDIA GeForce RTX 3060".
    pub name: String,
    /// The API that reaches it.
    pub backend: Backend,
    /// Discrete, integrated, virtual or software.
    pub kind: wgpu::DeviceType,
    /// The driver's name and version.
    pub driver: String,
    /// On DX12, what compiles its shaders.
    pub shader_compiler: Option<&'static str>,
    /// Whether it can run the particle step.
    pub has_compute: bool,
}

impl Adapter {
    pub(super) fn describe(adapter: &wgpu::Adapter, limits: &wgpu::Limits) -> Self {
        let info = adapter.get_info();
        let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::VERTEX_STORAGE;
        Self {
            name: info.name,
            backend: Backend::of(info.backend),
            kind: info.device_type,
            driver: format!("{} {}", info.driver, info.driver_info).trim().to_owned(),
            shader_compiler: (info.backend == wgpu::Backend::Dx12).then(|| match dx12_compiler() {
                wgpu::Dx12Compiler::Fxc => "FXC",
                wgpu::Dx12Compiler::Auto => "DXC if it is installed, or else FXC",
                _ => "DXC",
            }),
            has_compute: adapter.get_downlevel_capabilities().flags.contains(needed)
                && limits.max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS
                && limits.max_compute_invocations_per_workgroup >= 64,
        }
    }

    /// Whether it is a program on the CPU rather than a GPU.
    pub fn is_software(&self) -> bool {
        self.kind == wgpu::DeviceType::Cpu
    }
}

/// The adapters of one back end, or with `None` of all, best first. No other driver is loaded.
pub async fn adapters(backend: Option<Backend>) -> Vec<Adapter> {
    let instance = instance(backend.map_or(wgpu::Backends::all(), Backend::flag), None, None).await;
    let ranked = ranked(&instance, None).await;
    ranked.iter().map(|adapter| Adapter::describe(adapter, &adapter.limits())).collect()
}

/// What it takes to present to a window.
pub(crate) struct WindowHandles {
    pub display: winit::event_loop::OwnedDisplayHandle,
    pub window: Arc<winit::window::Window>,
}

async fn instance(
    backends: wgpu::Backends,
    window: Option<&WindowHandles>,
    memory_budget: Option<u8>,
) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    descriptor.backends = backends;
    // A debug build's default turns the shader optimiser off. It must run the shaders that players get.
    descriptor.flags = wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL.with_env();
    descriptor.backend_options.dx12.shader_compiler = dx12_compiler();
    // There is none for the loss of the device, which another program's appetite would then cause.
    descriptor.memory_budget_thresholds.for_resource_creation = memory_budget;
    if let Some(window) = window {
        descriptor = descriptor.with_display_handle(Box::new(window.display.clone()));
    }
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

/// FXC comes with Windows, so every player runs the code that was tested. wgpu's default would take
/// any DXC that happens to be on the path.
fn dx12_compiler() -> wgpu::Dx12Compiler {
    wgpu::Dx12Compiler::from_env().unwrap_or(wgpu::Dx12Compiler::Fxc)
}

async fn ranked(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Vec<wgpu::Adapter> {
    if IS_BROWSER {
        // A browser shows one adapter, and its default is a laptop's weaker one.
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            // On WebGL2 the adapter is the canvas's context.
            compatible_surface: surface,
            ..Default::default()
        };
        return instance.request_adapter(&wanted).await.into_iter().collect();
    }
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
    adapters.sort_by_key(|adapter| {
        let info = adapter.get_info();
        rank(info.device_type, Backend::of(info.backend), saves_power)
    });
    adapters
}

/// Lower is better.
fn rank(kind: wgpu::DeviceType, backend: Backend, saves_power: bool) -> (u8, Backend) {
    let place = match kind {
        wgpu::DeviceType::IntegratedGpu if saves_power => 0,
        wgpu::DeviceType::DiscreteGpu => 1,
        wgpu::DeviceType::IntegratedGpu => 2,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 3,
        wgpu::DeviceType::Cpu => 4,
    };
    (place, backend)
}

pub(super) async fn open_best(
    options: &GpuOptions,
    window: Option<WindowHandles>,
    keeps_to_budget: bool,
) -> Result<(Gpu, Option<wgpu::Surface<'static>>)> {
    let (sources, mut admitted) = (Arc::new(Sources::new(options.shaders.as_deref())?), 0);
    let budget = keeps_to_budget.then_some(MEMORY_BUDGET);
    let instance = instance(options.backends().unwrap_or_default(), window.as_ref(), budget).await;
    let surface = window.map(|handles| instance.create_surface(handles.window));
    let mut problem = format!("found no graphics adapter{}", options.describe());
    for raw in ranked(&instance, surface.as_ref().and_then(|it| it.as_ref().ok())).await {
        let limits = match options.limits.clone() {
            Some(cap) => cap.or_worse_values_from(&raw.limits()),
            None => raw.limits(),
        };
        let adapter = Adapter::describe(&raw, &limits);
        admitted += usize::from(options.admits(&adapter));
        if !options.admits(&adapter) || admitted <= options.skip {
            continue;
        }
        let refusal = match &surface {
            Some(Err(error)) => format!("cannot present to the window: {error}"),
            Some(Ok(surface)) if !raw.is_surface_supported(surface) => {
                "cannot present to the window".to_owned()
            }
            _ if options.needs_compute && !adapter.has_compute => {
                "lacks compute shaders, so only the CPU can step particles".to_owned()
            }
            _ => match Gpu::on(&instance, raw, limits, Arc::clone(&sources), surface.is_some())
                .await
            {
                Ok(gpu) => return Ok((gpu, surface.and_then(Result::ok))),
                Err(error) => format!("failed to start: {error}"),
            },
        };
        log::info!("passing over {} ({}): it {refusal}", adapter.name, adapter.backend);
        problem += &format!("\n  {} ({}) {refusal}", adapter.name, adapter.backend);
    }
    drop((surface, instance));
    Err(Error::NoAdapter { problem, advice: advice(&adapters(None).await) })
}

fn advice(available: &[Adapter]) -> String {
    if available.is_empty() {
        return match IS_BROWSER {
            true => {
                "This game needs WebGPU or WebGL2. Turn on the browser's graphics acceleration."
            }
            false => {
                "Install your GPU's driver, or a software one (on Debian and Ubuntu: \
                      mesa-vulkan-drivers and libvulkan1)."
            }
        }
        .to_owned();
    }
    available.iter().fold("This system has:".to_owned(), |text, adapter| {
        format!("{text}\n  {} \"{}\"", adapter.backend, adapter.name)
    })
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other};

    use super::*;

    #[test]
    fn the_discrete_gpu_comes_first_and_software_last() {
        let best_first = [
            (DiscreteGpu, Backend::Vulkan),
            (DiscreteGpu, Backend::Gl),
            (IntegratedGpu, Backend::Vulkan),
            (Other, Backend::Gl),
            (Cpu, Backend::Vulkan),
        ];
        assert!(best_first.is_sorted_by_key(|&(kind, backend)| rank(kind, backend, false)));
        assert!(rank(IntegratedGpu, Backend::Dx12, true) < rank(DiscreteGpu, Backend::Dx12, true));
    }
}
