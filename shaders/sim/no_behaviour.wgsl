// A behaviour's pipelines have its program in place of this file: see src/behaviour/wgsl.rs.
// uses: sim/behaving behaviour/real

const BEHAVES: bool = false;
const WRITES_OWN: bool = false;
const WRITES_STYLE: bool = false;

fn behave(it: Behaving, first_row: u32) -> Behaved {
    return Behaved(it.state, it.own, it.own, 0u, 0u);
}
