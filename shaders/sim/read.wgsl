// What the kernels that only read particles share.
// uses: sim/arena

@group(0) @binding(0) var<storage, read> page: array<Pack>;
@group(1) @binding(0) var<uniform> batch: Batch;
@group(1) @binding(1) var<storage, read> jobs: array<Job>;
@group(1) @binding(2) var<storage, read> emitters: array<EmitterRow>;
