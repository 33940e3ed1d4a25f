use super::*;

fn load(wgsl: &str) -> Result<Program> {
    let texts =
        [("cpu", "// uses: sim/a sim/b\n"), ("sim/a", "const A: u32 = 1u;\n\n"), ("sim/b", wgsl)];
    Program::load("cpu", &texts.map(|(name, text)| (name.to_owned(), text.to_owned())).into())
}

fn rust_for(wgsl: &str) -> Result<String> {
    items::module(&load(wgsl)?)
}

#[test]
fn the_generated_files_are_up_to_date() {
    for (path, text) in generate().unwrap() {
        assert!(
            fs::read_to_string(&path).unwrap().replace('\r', "") == text,
            "{path:?}: run scripts/generate"
        );
    }
}

#[test]
fn each_ban_and_each_mistake_names_its_file_and_line() {
    for (body, words) in [
        ("return u32(f32(a));", "a float"),
        ("return u32(u64(a));", "64-bit"),
        ("return a / 3u;", "division"),
        ("return u32(i32(a) % 3);", "division"),
        ("return 1u << a;", "shift"),
        ("return 1u >> (a & 63u);", "shift"),
        ("return dot(vec2(a), vec2(a));", "dot"),
        ("return atomicAdd(&total, a);", "an atomic's result"),
        ("return subgroupAdd(a);", "a subgroup"),
        ("var list: array<u32, 4>; return list[a];", "a local array"),
        ("loop { switch a { default: { return a; } } } return a;", "switch"),
        ("var v = vec2(a); v[a] = 1u; return v.x;", "a variable component"),
        ("return reverseBits(a);", "no form on the CPU"),
        ("return b;", "`b`"),
        ("return i32(a);", "return"),
    ] {
        let wgsl =
            format!("var<workgroup> total: atomic<u32>;\nfn f(a: u32) -> u32 {{\n{body}\n}}\n");
        let error = rust_for(&wgsl).unwrap_err();
        assert!(
            error.starts_with("shaders/sim/b.wgsl:3: ") && error.contains(words),
            "{body}: {error}"
        );
    }
}

#[test]
fn a_force_that_does_not_fit_a_row_is_refused() {
    let wgsl =
        "struct Big { a: vec4i, b: vec4i }\nfn apply_big(force: Big, emitter: u32, body: u32) {}\n";
    let error = forces::find(&load(wgsl).unwrap()).err().unwrap();
    assert!(error.contains("b.wgsl:2") && error.contains("7 numbers"), "{error}");
}

/// Compiles what is generated with overflow checks, and returns what `expression` prints or panics with.
fn run(wgsl: &str, expression: &str) -> String {
    let folder = std::env::temp_dir().join(format!(
        "motefield-codegen-{}-{}",
        std::process::id(),
        wgsl.len()
    ));
    let runtime =
        "pub trait Spread: Sized { fn spread(self) -> Self { self } } impl Spread for u32 {}";
    let main = format!(
        "mod runtime {{ {runtime} }} mod it {{ {} }} use it::*; fn main() {{ print!(\"{{:?}}\", {expression}) }}",
        rust_for(wgsl).unwrap().replace(", Pod, Zeroable", "")
    );
    fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join("main.rs"), main)).unwrap();
    let mut rustc = std::process::Command::new("rustc");
    let built = rustc
        .args(["--edition", "2024", "-A", "warnings", "main.rs"])
        .current_dir(&folder)
        .status();
    assert!(built.unwrap().success());
    let output = std::process::Command::new(folder.join("main")).output().unwrap();
    fs::remove_dir_all(folder).unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn loops_variables_and_short_circuits_mean_what_they_do_in_wgsl() {
    let wgsl = "
        fn odd_sum(end: u32) -> u32 {
            var sum = 0u;
            for (var i = 0u; i < 99u; i++) {
                var seen = 0u;
                if (i & 1u) == 0u { continue; }
                if i >= end { break; }
                while seen < i { seen++; }
                sum += seen;
            }
            return sum;
        }
        fn swapped(a: u32) -> u32 { var x = a; let old = x; x = 7u; return old * 10u + x; }
        fn guarded(a: u32) -> bool { return a > 0u && a - 1u < A; }
        fn crossed(a: i32) -> i32 { return clamp(a, a + 5, a + 2); }";
    assert_eq!(
        run(wgsl, "(odd_sum(6), swapped(3), guarded(0), guarded(1), crossed(0))"),
        "(9, 37, false, true, 2)"
    );
}

#[test]
fn only_a_wrapping_function_may_overflow() {
    let wgsl = "fn wrapping_next(a: u32) -> u32 { return a + 1u; } fn next(a: u32) -> u32 { return a + 1u; }";
    assert_eq!(run(wgsl, "wrapping_next(u32::MAX)"), "0");
    assert!(run(wgsl, "next(std::hint::black_box(u32::MAX))").contains("overflow"));
}

#[test]
fn a_struct_has_the_layout_that_wgsl_gives_it() {
    let wgsl = "struct Row { a: u32, @align(16) b: i32, c: array<u32, 2> }";
    assert_eq!(run(wgsl, "(std::mem::offset_of!(Row, b), size_of::<Row>())"), "(16, 32)");
}
