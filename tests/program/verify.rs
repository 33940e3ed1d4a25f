//! `motefield verify` passes on a healthy adapter, and can fail.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::support::*;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn with_verdict<'a>(adapter: &'a Value, verdict: &str) -> Vec<(&'a str, &'a str)> {
    let checks = adapter["checks"].as_array().unwrap().iter().filter(|it| it["verdict"] == verdict);
    checks.map(|it| (it["name"].as_str().unwrap(), it["detail"].as_str().unwrap())).collect()
}

/// Stores what the best adapter draws now. Look at the files before committing them.
fn bless() {
    for file in Path::new(ROOT).join("assets/verify").read_dir().unwrap().flatten() {
        let check = format!("picture: {}", file.path().file_stem().unwrap().display());
        let found = json_with("verify-worker", check.as_ref());
        let actual = BASE64_STANDARD.decode(found["pictures"][1].as_str().unwrap());
        std::fs::write(file.path(), actual.unwrap()).unwrap();
    }
}

#[test]
fn every_adapter_passes_and_the_report_has_every_picture() {
    if std::env::var_os("MOTEFIELD_BLESS").is_some_and(|it| it == "1") {
        return bless();
    }
    let folder = tempfile::tempdir().unwrap();
    let output =
        motefield("verify --json --report").arg(folder.path().join("<b>")).output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    let adapters = result["adapters"].as_array().unwrap();
    assert_eq!(adapters.len(), json("adapters").as_array().unwrap().len());
    for adapter in adapters {
        assert_eq!(with_verdict(adapter, "failed"), [], "{}", adapter["backend"]);
        assert!(adapter["passed"].as_u64() >= Some(40));
        if cfg!(target_os = "linux") {
            let skipped = with_verdict(adapter, "skipped");
            assert!(matches!(skipped[..], [("presenting", why)] if why.contains("DISPLAY")));
        }
    }
    assert!(output.status.success());
    let page = std::fs::read_to_string(folder.path().join("<b>/index.html")).unwrap();
    assert!(page.matches("<img").count() >= 3 * 18 * adapters.len());
    assert!(page.contains(adapters[0]["driver"].as_str().unwrap()) && !page.contains("<b>"));
}

#[test]
fn a_fault_in_a_shader_fails_the_checks_that_it_should() {
    let backend = json("adapters")[0]["backend"].as_str().unwrap().to_owned();
    for (file, right, wrong, checks, words) in [
        ("sim/fixed", "> dividend", ">= dividend", "arithmetic", "of 0x"),
        ("sim/forces", "(lean > 0) |", "(lean >= -99) |", "deflector", "the GPU has"),
        ("sim/tables", "u32(low < b.x)", "0u", "contact sums", "1100000 of"),
        ("sim/spawn", "<< 1u;", "<< 1u | 1u;", "exact: swarm,sources", ""),
        ("draw/settle", "min(sum, FULL)", "(sum & FULL)", "saturation", "worst"),
        ("draw/output", "vec3(2.4)", "vec3(2.2)", "srgb", "worst"),
        ("draw/sprite", "whole.xy + 0.5", "whole.xy - 0.5", "sprites", "worst"),
        ("draw/gradient", "late.z;", "late.z + 0.02;", "gradient", "worst"),
        ("draw/bloom", "0.72", "0.6", "bloom", "worst"),
        // One bullet.
        (
            "draw/particle_quads",
            "!is_alive(state)",
            "!is_alive(state) || offset == 7u",
            "quads from the gpu",
            "worst",
        ),
        ("draw/gradient", "fn fragment", "fn", "gradient", "parsing error"),
    ] {
        let (folder, name) = (tempfile::tempdir().unwrap(), format!("{file}.wgsl"));
        let source = std::fs::read_to_string(Path::new(ROOT).join("shaders").join(&name)).unwrap();
        assert!(source.contains(right), "{file}");
        motefield::store::write(&folder.path().join(name), source.replace(right, wrong).as_bytes())
            .unwrap();
        let mut command =
            motefield(&format!("verify --json --backend {backend} --only text --shaders"));
        let output = command.arg(folder.path()).args(["--only", checks]).output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let failed = with_verdict(&result["adapters"][0], "failed");
        assert!(!failed.is_empty() && output.status.code() == Some(1), "{file}: {result}");
        assert!(
            failed.iter().all(|(name, why)| !name.contains("text") && why.contains(words)),
            "{failed:?}"
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_driver_that_crashes_or_hangs_fails_only_the_check_that_it_was_in() {
    use std::process::{Command, Stdio};
    for (signal, words) in [("ABRT", "crashed"), ("STOP", "hung")] {
        let mut command = motefield("verify --json --only srgb,blending,shapes --timeout 12");
        let parent = command.stdout(Stdio::piped()).spawn().unwrap();
        // The first worker that has checks to run.
        let pkill = format!("-{signal} -P {} -f srgb.*--skip", parent.id());
        let was_sent = |_| Command::new("pkill").args(pkill.split(' ')).status().unwrap().success();
        assert!((0..5_000).any(was_sent));
        let output = parent.wait_with_output().unwrap();
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        let (first, second) = (&result["adapters"][0], &result["adapters"][1]);
        assert!(
            matches!(with_verdict(first, "failed")[..], [(_, why)] if why.contains(words)),
            "{result}"
        );
        assert_eq!([&first["passed"], &second["passed"]], [2, 3]);
        assert_eq!(output.status.code(), Some(1));
    }
}
