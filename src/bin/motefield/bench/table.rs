//! The suite's results in rows and columns.

use motefield::shell::theme::short;
use motefield::time::Work;

use super::outcome::{Outcome, mebibytes};
use crate::cli::Bench;

/// The headings, and then a row for each scene.
pub fn cells(outcomes: &[Outcome], args: &Bench) -> Vec<Vec<String>> {
    let mut rows = vec![Vec::new(); 1 + outcomes.len()];
    let mut column = |heading: &str, cell: &dyn Fn(&Outcome) -> Option<String>| {
        let cells = outcomes.iter().map(|it| cell(it).unwrap_or("-".to_owned()));
        rows.iter_mut()
            .zip(std::iter::once(heading.to_owned()).chain(cells))
            .for_each(|(row, cell)| row.push(cell));
    };
    let ms = |ms: f64| format!("{ms:.*}", if ms < 10.0 { 2 } else { 1 });
    column("scene", &|it| Some(it.scene.clone()));
    column("count", &|it| Some(short(it.count)));
    column("median", &|it| Some(ms(it.ms_median)));
    column("p99", &|it| Some(ms(it.ms_p99)));
    if args.baseline.is_some() {
        column("baseline", &|it| it.change.map(|change| change.to_string()));
    }
    if let Some(fps) = args.hold {
        column(&format!("at {fps} fps"), &|it| it.holds.filter(|&count| count > 0).map(short));
    }
    for work in
        Work::ALL.into_iter().filter(|&work| outcomes.iter().any(|it| it.ms_of(work).is_some()))
    {
        column(work.name(), &|it| it.ms_of(work).map(ms));
    }
    column("MiB", &|it| Some(mebibytes(it.peak_bytes)));
    column("gpu_MiB", &|it| Some(mebibytes(it.gpu_bytes)));
    rows
}

/// Where it ran, and how to read it.
pub fn caption(Outcome { adapter, backend, sim, is_software, .. }: &Outcome) -> String {
    let caution = if *is_software {
        " This is a software adapter, whose figures do not predict a GPU's."
    } else {
        ""
    };
    format!(
        "Milliseconds a frame on {adapter} ({backend}), with particles on the {}.{caution}",
        sim.to_uppercase()
    )
}

pub fn table(outcomes: &[Outcome], args: &Bench) -> String {
    let rows = cells(outcomes, args);
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, cell)| {
            let width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
            if column == 0 { format!("{cell:width$}") } else { format!("  {cell:>width$}") }
        });
        padded.collect::<String>() + "\n"
    };
    rows.iter().map(line).collect::<String>() + &caption(&outcomes[0])
}
