//! Compiles a kernel with AMD's Vulkan compiler, and prints the compiler's statistics as JSON.
//!
//! Usage: `RADV_FORCE_FAMILY=navi21 amd-stats sim/step [OVERRIDE=NUMBER...]`
//!
//! `BEHAVIOUR` may hold the WGSL that takes the place of `sim/no_behaviour`.
//!
//! With the first variable, Mesa's RADV offers a device that compiles but cannot run, so no card is needed.
//! wgpu cannot open such a device, which is why this calls Vulkan itself.

#[path = "../../../src/gpu/shaders/imports.rs"]
mod imports;

use std::error::Error;

use ash::khr::pipeline_executable_properties as properties;
use ash::vk;
use naga::back::{PipelineConstants, pipeline_constants, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};

const AMD: u32 = 0x1002;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let kernel = arguments.next().ok_or("name a kernel, such as sim/step")?;
    let mut overrides = PipelineConstants::default();
    for argument in arguments {
        let (name, value) = argument.split_once('=').ok_or("an override is NAME=NUMBER")?;
        overrides.insert(name.to_owned(), value.parse()?);
    }
    let wgsl: String = imports::files_of(kernel.leak(), &read).into_iter().map(read).collect();
    let module = naga::front::wgsl::parse_str(&wgsl)?;
    let entry = &module.entry_points.first().ok_or("it has no entry point")?.name;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let stage = Some((naga::ShaderStage::Compute, entry.as_str()));
    let (module, info) = pipeline_constants::process_overrides(&module, &info, stage, &overrides)?;
    let options = spv::Options { lang_version: (1, 3), ..Default::default() };
    let words = spv::write_vec(&module, &info, &options, None)?;
    println!("{{{}}}", statistics(entry, &words, &bindings(&module))?.join(","));
    Ok(())
}

fn read(name: &str) -> &'static str {
    let behaviour = std::env::var("BEHAVIOUR").unwrap_or_default();
    if name == "sim/no_behaviour" && !behaviour.is_empty() {
        return behaviour.leak();
    }
    let path = format!("{}/../../shaders/{name}.wgsl", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}")).leak()
}

/// By group. The kernels bind only buffers.
fn bindings(module: &naga::Module) -> [Vec<vk::DescriptorSetLayoutBinding<'static>>; 4] {
    let mut groups: [Vec<_>; 4] = Default::default();
    for (_, global) in module.global_variables.iter() {
        let Some(at) = &global.binding else { continue };
        let kind = match global.space {
            naga::AddressSpace::Uniform => vk::DescriptorType::UNIFORM_BUFFER,
            _ => vk::DescriptorType::STORAGE_BUFFER,
        };
        let binding = vk::DescriptorSetLayoutBinding::default().binding(at.binding);
        let binding = binding.descriptor_type(kind).descriptor_count(1);
        groups[at.group as usize].push(binding.stage_flags(vk::ShaderStageFlags::COMPUTE));
    }
    groups
}

/// Each as a field of a JSON object.
fn statistics(
    entry: &str,
    words: &[u32],
    groups: &[Vec<vk::DescriptorSetLayoutBinding>],
) -> Result<Vec<String>, Box<dyn Error>> {
    // SAFETY: every handle is made here, and is never destroyed.
    unsafe {
        let loader = ash::Entry::load()?;
        let app = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
        let wanted = vk::InstanceCreateInfo::default().application_info(&app);
        let instance = loader.create_instance(&wanted, None)?;
        let mut cards = instance.enumerate_physical_devices()?.into_iter();
        let card = cards.find(|&it| instance.get_physical_device_properties(it).vendor_id == AMD);
        let queues = [vk::DeviceQueueCreateInfo::default().queue_priorities(&[1.0])];
        let extensions = [properties::NAME.as_ptr()];
        let wanted = vk::DeviceCreateInfo::default().queue_create_infos(&queues);
        let wanted = wanted.enabled_extension_names(&extensions);
        let device = instance.create_device(card.ok_or("set RADV_FORCE_FAMILY")?, &wanted, None)?;

        let mut layouts = Vec::new();
        for group in groups {
            let wanted = vk::DescriptorSetLayoutCreateInfo::default().bindings(group);
            layouts.push(device.create_descriptor_set_layout(&wanted, None)?);
        }
        let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts);
        let module = vk::ShaderModuleCreateInfo::default().code(words);
        let name = std::ffi::CString::new(entry)?;
        let stage = vk::PipelineShaderStageCreateInfo::default()
            .stage(vk::ShaderStageFlags::COMPUTE)
            .module(device.create_shader_module(&module, None)?)
            .name(&name);
        let wanted = vk::ComputePipelineCreateInfo::default()
            .flags(vk::PipelineCreateFlags::CAPTURE_STATISTICS_KHR)
            .layout(device.create_pipeline_layout(&layout, None)?)
            .stage(stage);
        let pipelines = device.create_compute_pipelines(vk::PipelineCache::null(), &[wanted], None);
        let executable = vk::PipelineExecutableInfoKHR::default();
        let executable = executable.pipeline(pipelines.map_err(|(_, error)| error)?[0]);
        let figures = properties::Device::new(&instance, &device);
        let figures = figures.get_pipeline_executable_statistics(&executable)?;
        figures.iter().map(|it| Ok(format!("{:?}:{}", it.name_as_c_str()?, it.value.u64))).collect()
    }
}
