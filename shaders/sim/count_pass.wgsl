// The last dispatch of a pass. A count that falls short shows that the driver dropped the work.

@group(0) @binding(0) var<storage, read_write> finished: u32;

@compute @workgroup_size(1)
fn count_pass() {
    finished += 1u;
}
