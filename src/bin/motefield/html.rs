//! What the reports' pages share.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// A whole page, which says what made it and on what machine.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                title { (title) }
                style { (PreEscaped(include_str!("../../../assets/report.css"))) }
            }
            body {
                h1 { (title) }
                p { code { (command()) } }
                p.quiet { "Motefield " (env!("CARGO_PKG_VERSION")) " on " (machine()) }
                (body)
            }
        }
    };
    page.into_string()
}

pub fn command() -> String {
    let arguments = std::env::args_os().skip(1);
    arguments.fold("motefield".to_owned(), |line, word| format!("{line} {}", word.display()))
}

pub fn machine() -> String {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::everything()));
    format!(
        "{} ({}), {}, {} threads, {:.0} GiB",
        System::long_os_version().unwrap_or(std::env::consts::OS.to_owned()),
        std::env::consts::ARCH,
        system.cpus().first().map_or("an unknown CPU", |cpu| cpu.brand().trim()),
        system.cpus().len(),
        system.total_memory() as f64 / f64::from(1 << 30),
    )
}
