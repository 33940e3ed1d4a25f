//! `motefield bench` does the work that it says. No test here depends on how long that takes.

use motefield::Image;
use serde_json::Value;

use crate::support::*;

#[test]
fn the_benchmark_draws_every_particle_and_reports_its_stages() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("a shot.PNG");
    for sim in ["cpu", "gpu"] {
        let mut command = motefield(&format!(
            "bench particles --count 50k --frames 3 --headless --json --sim {sim}"
        ));
        let result = json_of(command.arg("--screenshot").arg(&shot).output().unwrap());
        assert_eq!(
            (&result["count"], &result["frames"], &result["sim"]),
            (&50_000.into(), &3.into(), &sim.into())
        );
        assert!(
            result["ms_p99"].as_f64() >= result["ms_median"].as_f64()
                && result["stages"]["step"].is_number()
                && result["stages"]["gpu_screen"].as_f64() > Some(0.0)
        );
        assert_eq!(result["stages"]["gpu_step"].is_number(), sim == "gpu");
        let blue: u32 =
            Image::load(&shot).unwrap().pixels().iter().map(|pixel| u32::from(pixel[2])).sum();
        assert!((48_000..=50_000).contains(&(blue / 16)), "{} particles on screen", blue / 16);
    }
}

#[test]
fn a_sparse_pool_draws_its_live_particles_and_moves_no_more_than_a_full_one_of_as_many() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let bench = |scene: &str| {
        let command = format!("bench {scene} --frames 3 --headless --sim gpu --screenshot");
        let result = json_with(&command, &shot);
        let picture = Image::load(&shot).unwrap();
        let blue: u32 = picture.pixels().iter().map(|pixel| u32::from(pixel[2])).sum();
        assert!((48_000..=50_000).contains(&(blue / 16)), "{scene}: {} on screen", blue / 16);
        ["dispatches", "passes", "bytes_moved"].map(|field| result[field].as_u64().unwrap())
    };
    let ([dispatches, passes, bytes], full) =
        (bench("sparse --count 5M"), bench("particles --count 50k"));
    assert!(dispatches > 0 && [dispatches, passes] == full[..2], "{full:?}");
    // A step reads and writes each particle, and a splat reads it.
    assert!((3 * 24 * 50_000..full[2] * 11 / 10).contains(&bytes), "{bytes} against {full:?}");
}

#[test]
fn the_sprite_benchmark_draws_every_sprite_in_one_call() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let result = json_with("bench sprites --count 100 --frames 2 --headless --screenshot", &shot);
    assert_eq!((&result["scene"], &result["draw_calls"]), (&"sprites".into(), &1.into()));
    // A disc that fades evenly holds a third of the light of a solid one.
    let blue: f32 = Image::load(&shot).unwrap().pixels().iter().map(|it| f32::from(it[2])).sum();
    let discs = blue / 255.0 / (std::f32::consts::PI * 64.0 / 3.0);
    assert!((97.0..=101.0).contains(&discs), "{discs}");
}

#[test]
fn the_mixed_benchmark_draws_discs_bars_and_labels() {
    let folder = tempfile::tempdir().unwrap();
    let shot = folder.path().join("shot.png");
    let result = json_with("bench mixed --count 100 --frames 2 --headless --screenshot", &shot);
    assert_eq!((&result["scene"], &result["count"]), (&"mixed".into(), &100.into()));
    let picture = Image::load(&shot).unwrap();
    let count = |is_wanted: fn([u8; 4]) -> bool| {
        picture.pixels().iter().filter(|&&pixel| is_wanted(pixel)).count()
    };
    // The mean bar has 18 pixels, and each of the ten labels some tens.
    let bars = count(|[r, g, b, _]| g > 100 && r.max(b) < g / 2);
    let labels = count(|[r, g, b, _]| r > 100 && r == g && g == b);
    let red_discs = count(|[r, g, b, _]| r > 100 && g.max(b) < r / 2);
    assert!((1_300..2_400).contains(&bars), "{bars}");
    assert!((400..2_000).contains(&labels), "{labels}");
    assert!((700..1_200).contains(&red_discs), "{red_discs}");
}

#[test]
fn the_suite_runs_every_scene_and_traces_each() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.json");
    let result = json_with("bench --headless --size 64x36 --frames 1 --trace", &path);
    let scenes = result["scenes"].as_array().unwrap();
    assert_eq!(scenes.len(), 23);
    assert!(scenes.iter().all(
        |it| it["ms_median"].as_f64() > Some(0.0) && it["peak_bytes"].as_u64() > Some(1 << 20)
    ));
    let trace: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let named = |name: &str| {
        trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["name"] == name).count()
    };
    assert_eq!(["process_name", "frame", "gpu_screen"].map(named), [23, 23 * 11, 23 * 11]);
}

#[test]
fn a_baseline_marks_only_what_exceeds_its_noise_and_the_report_plots_each_count() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bench) = (
        folder.path().join("old.json"),
        "bench particles --count 16k --frames 2 --headless --size 64x36",
    );
    let mut old = json(bench);
    for (median, spread, words) in
        [(1e-3, 0.0, "SLOWER"), (1e6, 0.0, "FASTER"), (1e6, 1e7, "noise")]
    {
        (old["ms_median"], old["ms_spread"]) = (median.into(), spread.into());
        let utf16 = format!("\u{feff}{old}\r\n")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>();
        std::fs::write(&path, utf16).unwrap();
        let output = motefield(bench).arg("--baseline").arg(&path).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(words), "{output:?}");
    }
    assert_fails(motefield(bench).arg("--trace").arg(&path), 2, &["--trace", "left alone"]);
    std::fs::write(&path, "{}").unwrap();
    assert_fails(motefield(bench).arg("--baseline").arg(&path), 1, &["old.json", "bench --json"]);

    let result = json_with(&format!("{bench} --report"), folder.path());
    let page = std::fs::read_to_string(folder.path().join("index.html")).unwrap();
    assert_eq!((&result["curve"][0][0], &result["curve"][2][0]), (&1_000.into(), &16_000.into()));
    assert_eq!(page.matches("<circle").count(), result["curve"].as_array().unwrap().len());
    assert!(page.contains(bench) && page.contains(result["adapter"].as_str().unwrap()));
}

#[test]
fn the_count_that_holds_a_rate_is_the_largest_that_was_quick_enough() {
    let result = json("bench particles --count 100k --frames 1 --headless --size 64x36 --hold=500");
    let trials = result["curve"].as_array().unwrap().iter();
    let quick = trials.filter(|it| it[1].as_f64() <= Some(2.0)).filter_map(|it| it[0].as_u64());
    assert_eq!(result["holds"], quick.max().unwrap_or(0));
}
