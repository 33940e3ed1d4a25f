// The bindings of the two kernels that fill in the ledgers.
// uses: sim/read sim/ledger

@group(2) @binding(0) var<storage, read_write> ledgers: array<u32>;
@group(2) @binding(1) var<storage, read> parents: array<HitRow>;
@group(2) @binding(2) var<storage, read> scans: array<Scan>;
@group(2) @binding(3) var<storage, read_write> counters: array<u32>;

fn set_pair(word: u32, pair: vec2u) {
    ledgers[word] = pair.x;
    ledgers[word + 1u] = pair.y;
}
