//! Checks the kernels in `shaders/`, and writes the code that is made from them.

mod bans;
mod forces;
#[path = "../../src/gpu/shaders/imports.rs"]
mod imports;
mod items;
mod program;
mod statements;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::program::{Program, Result};

const RUST: &str = "src/kernels/generated.rs";
const FORCES: &str = "sim/generated_forces";
const NOTICE: &str = "// Written by scripts/generate. Do not edit.\n";

fn main() -> ExitCode {
    let write = |(path, text)| fs::write(&path, text).map_err(|error| format!("{path:?}: {error}"));
    match generate().and_then(|files| files.into_iter().try_for_each(write)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Each generated file, and what it should hold.
fn generate() -> Result<[(PathBuf, String); 2]> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut texts =
        read_shaders(&root.join("shaders")).map_err(|error| format!("shaders: {error}"))?;
    let shared = Program::load("cpu", &texts)?;
    let forces = forces::find(&shared)?;
    let rust = [
        NOTICE,
        &items::module(&shared)?,
        &forces::rust(&forces),
        &items::staleness_checks(&shared),
    ]
    .concat();
    let wgsl = format!("{NOTICE}{}", forces::wgsl(&forces));

    texts.insert(FORCES.to_owned(), wgsl.clone());
    for (name, _) in texts.iter().filter(|(_, text)| text.contains("@compute")) {
        Program::load(name, &texts)?;
    }
    Ok([(root.join(RUST), rust), (root.join(format!("shaders/{FORCES}.wgsl")), wgsl)])
}

/// By names such as `sim/fixed`.
fn read_shaders(folder: &Path) -> std::io::Result<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    for prefix in ["", "behaviour/", "draw/", "light/", "matter/", "crowd/", "sim/"] {
        for entry in folder.join(prefix).read_dir()? {
            let entry = entry?;
            if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(".wgsl") {
                texts.insert(
                    format!("{prefix}{stem}"),
                    fs::read_to_string(entry.path())?.replace('\r', ""),
                );
            }
        }
    }
    Ok(texts)
}
