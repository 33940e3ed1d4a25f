use super::cpu::CpuExecutor;
use super::gpu::GpuExecutor;

/// Where a simulation's particles live, and what steps them.
pub enum Executor {
    Cpu(CpuExecutor),
    Gpu(Box<GpuExecutor>),
}
