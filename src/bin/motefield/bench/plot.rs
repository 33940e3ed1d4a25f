//! Frame time against count, on logarithmic axes.

use std::ops::RangeInclusive;

use maud::{Markup, html};
use motefield::shell::theme::short;

const SIXTY_FPS: f64 = 1e3 / 60.0;

/// Whole powers of ten, laid from one coordinate to another.
struct Axis {
    decades: RangeInclusive<i32>,
    ends: [f64; 2],
}

impl Axis {
    fn covering(values: impl Iterator<Item = f64> + Clone, ends: [f64; 2]) -> Self {
        let logs = values.map(|value| value.max(0.01).log10());
        let low = logs.clone().map(|log| log.floor() as i32).min().unwrap_or(0);
        let high = logs.map(|log| log.ceil() as i32).max().unwrap_or(0);
        Self { decades: low..=high.max(low + 1), ends }
    }

    fn place(&self, value: f64) -> f64 {
        let [low, high] = [self.decades.start(), self.decades.end()].map(|&it| f64::from(it));
        let share = (value.max(0.01).log10() - low) / (high - low);
        (self.ends[0] + share * (self.ends[1] - self.ends[0])).round()
    }

    fn marks(&self) -> impl Iterator<Item = (f64, f64)> {
        self.decades.clone().map(|power| 10f64.powi(power)).map(|value| (value, self.place(value)))
    }
}

/// Each point is a count, a median and a p99.
pub fn plot(curve: &[(u32, f64, f64)]) -> Markup {
    let points = curve
        .iter()
        .filter(|it| it.0 > 0)
        .map(|&(count, median, p99)| (f64::from(count), median, p99));
    let x = Axis::covering(points.clone().map(|it| it.0), [62.0, 380.0]);
    let y = Axis::covering(
        points.clone().flat_map(|it| [it.1, it.2]).chain([SIXTY_FPS]),
        [196.0, 12.0],
    );
    let at = |count: f64, ms: f64| format!("{},{} ", x.place(count), y.place(ms));
    let medians: String = points.clone().map(|it| at(it.0, it.1)).collect();
    let band = medians.clone() + &points.clone().rev().map(|it| at(it.0, it.2)).collect::<String>();
    let ([left, right], [bottom, top]) = (x.ends, y.ends);
    html! {
        svg viewBox="0 0 400 220" {
            @for (count, place) in x.marks() {
                line x1=(place) x2=(place) y1=(top) y2=(bottom) {}
                text x=(place) y="213" text-anchor="middle" { (short(count as u32)) }
            }
            @for (ms, place) in y.marks() {
                line x1=(left) x2=(right) y1=(place) y2=(place) {}
                text x="56" y=(place + 4.0) text-anchor="end" { (ms) " ms" }
            }
            line.goal x1=(left) x2=(right) y1=(y.place(SIXTY_FPS)) y2=(y.place(SIXTY_FPS)) {}
            polygon points=(band) {}
            polyline points=(medians) {}
            @for (count, median, p99) in points {
                circle cx=(x.place(count)) cy=(y.place(median)) r="3.5" { title { (count) ": " (median) " ms, p99 " (p99) } }
            }
        }
    }
}
