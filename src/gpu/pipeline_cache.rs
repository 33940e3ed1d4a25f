//! Keeps compiled pipelines from one launch to the next. wgpu offers this only on Vulkan.

use std::hash::Hasher;
use std::path::PathBuf;

use super::Gpu;
use crate::math::StateHasher;
use crate::{platform, store};

/// A cache only grows. One that is larger than this is started afresh.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug)]
pub struct PipelineCache {
    raw: wgpu::PipelineCache,
    path: PathBuf,
}

impl PipelineCache {
    pub fn open(adapter: &wgpu::Adapter, device: &wgpu::Device) -> Option<Self> {
        let name = wgpu::util::pipeline_cache_key(&adapter.get_info())
            .filter(|_| device.features().contains(wgpu::Features::PIPELINE_CACHE))?;
        let path = platform::cache_dir()?.join(name);
        let file = store::read(&path, MOST_BYTES).unwrap_or_default();
        let descriptor =
            wgpu::PipelineCacheDescriptor { label: None, data: intact(&file), fallback: true };
        // SAFETY: The checksum shows that the data is what `get_data` gave, for this cache key.
        #[expect(unsafe_code, reason = "wgpu has no safe way to load a cache")]
        let raw = unsafe { device.create_pipeline_cache(&descriptor) };
        Some(Self { raw, path })
    }
}

impl Gpu {
    pub(crate) fn pipeline_cache(&self) -> Option<&wgpu::PipelineCache> {
        self.cache.as_ref().map(|cache| &cache.raw)
    }

    /// Saves the cache if it has changed. A failure costs only time at the next launch.
    pub(crate) fn save_pipeline_cache(&self) {
        let Some(PipelineCache { raw, path }) = &self.cache else { return };
        let file = raw.get_data().map(with_checksum);
        if let Some(file) =
            file.filter(|it| store::read(path, MOST_BYTES).ok().as_ref() != Some(it))
        {
            _ = store::write(path, &file).inspect_err(|error| log::debug!("{error}"));
        }
    }
}

fn checksum(data: &[u8]) -> [u8; 8] {
    StateHasher::default().add(data).finish().to_le_bytes()
}

fn with_checksum(mut data: Vec<u8>) -> Vec<u8> {
    data.extend(checksum(&data));
    data
}

fn intact(file: &[u8]) -> Option<&[u8]> {
    file.split_last_chunk().filter(|(data, sum)| checksum(data) == **sum).map(|(data, _)| data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_or_changed_file_never_reaches_the_driver() {
        let file = with_checksum(b"what a driver compiled".to_vec());
        assert_eq!(intact(&file), Some(&b"what a driver compiled"[..]));
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1;
            assert_eq!([intact(&file[..at]), intact(&changed)], [None; 2]);
        }
    }
}
