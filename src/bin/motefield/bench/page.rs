//! The suite's results as one page that needs no other file.

use maud::html;

use super::outcome::Outcome;
use super::plot::plot;
use super::table::{caption, cells};
use crate::cli::Bench;
use crate::html;

pub fn page(outcomes: &[Outcome], args: &Bench) -> String {
    let rows = cells(outcomes, args);
    let body = html! {
        p { (caption(&outcomes[0])) }
        div.wide {
            table {
                tr { @for (column, heading) in rows[0].iter().enumerate() { th.number[column > 0] { (heading) } } }
                @for row in &rows[1..] {
                    tr {
                        th { (row[0]) }
                        @for cell in &row[1..] {
                            td.number.bad[cell.ends_with("SLOWER")].good[cell.ends_with("FASTER")] { (cell) }
                        }
                    }
                }
            }
        }
        h2 { "Frame time against count" }
        p.quiet { "The line is the median, and the band reaches to the 99th percentile. The dashes are 60 frames a second." }
        div.plots {
            @for outcome in outcomes { figure { figcaption { b { (outcome.scene) } } (plot(&outcome.curve)) } }
        }
    };
    html::page("Motefield bench", body)
}
