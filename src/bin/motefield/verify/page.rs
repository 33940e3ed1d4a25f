//! The findings as one page that needs no other file.

use maud::{Markup, html};

use super::finding::{Examined, Finding, Verdict};
use crate::html;

pub fn page(examined: &[Examined]) -> String {
    let body = html! {
        ul {
            @for (index, it) in examined.iter().enumerate() {
                li { a href={ "#adapter-" (index) } { (it.adapter) } ": " (it.tally()) }
            }
        }
        @for (index, it) in examined.iter().enumerate() {
            h2 id={ "adapter-" (index) } { (it.adapter) }
            table {
                @for (name, finding) in &it.findings { (row(name, finding)) }
            }
        }
    };
    html::page("Motefield verify", body)
}

fn row(name: &str, finding: &Finding) -> Markup {
    let class = match finding.verdict {
        Verdict::Passed => "good",
        Verdict::Failed => "bad",
        Verdict::Skipped => "quiet",
    };
    let captions = ["expected", "actual", "difference, times 8; red is out of bounds"];
    html! {
        tr {
            th { (name) }
            td class=(class) { (finding.verdict.word()) }
            td.words {
                (finding.detail)
                @if let Some(pictures) = &finding.pictures {
                    div.pictures {
                        @for (png, caption) in pictures.iter().zip(captions) {
                            figure {
                                img src={ "data:image/png;base64," (png) } alt={ (name) ": " (caption) };
                                figcaption { (caption) }
                            }
                        }
                    }
                }
            }
        }
    }
}
