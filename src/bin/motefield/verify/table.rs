//! The findings as text: a column for each adapter, and then all that needs saying.

use super::finding::{Examined, Verdict};

pub fn table(examined: &[Examined]) -> String {
    let mut names = Vec::new();
    for (name, _) in examined.iter().flat_map(|it| &it.findings) {
        names.extend((!names.contains(name)).then_some(*name));
    }
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    let row = |name: &str, cell: &dyn Fn(usize, &Examined) -> String| {
        let cells = (1..).zip(examined).map(|(number, it)| format!("  {:9}", cell(number, it)));
        format!("{name:width$}{}", cells.collect::<String>()).trim_end().to_owned()
    };
    let mut lines = vec![row("", &|number, it| format!("{number} {}", it.adapter.backend))];
    for name in names {
        lines.push(row(name, &|_, it| {
            let found = it.findings.iter().find(|(known, _)| *known == name);
            found.map_or("", |(_, finding)| finding.verdict.word()).to_owned()
        }));
    }
    for (number, it) in (1..).zip(examined) {
        lines.push(format!("\n{number} {}\n  {}", it.adapter, it.tally()));
        for (name, finding) in &it.findings {
            if finding.verdict != Verdict::Passed || *name == super::checks::PRESENTING {
                let detail = finding.detail.replace('\n', "\n    ");
                lines.push(format!("  {name}: {}: {detail}", finding.verdict.word()));
            }
        }
    }
    lines.join("\n")
}
