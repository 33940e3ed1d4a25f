use std::time::Duration;

/// A distribution of durations, to within 0.2%, in memory that does not grow with their number.
#[derive(Clone, Debug)]
pub struct FrameTimes {
    nanoseconds: hdrhistogram::Histogram<u64>,
}

impl Default for FrameTimes {
    fn default() -> Self {
        let an_hour = 3_600_000_000_000;
        let nanoseconds = hdrhistogram::Histogram::new_with_max(an_hour, 3);
        Self { nanoseconds: nanoseconds.expect("the bounds are constant and valid") }
    }
}

impl FrameTimes {
    /// Adds one duration.
    pub fn record(&mut self, duration: Duration) {
        self.nanoseconds.saturating_record(duration.as_nanos() as u64);
    }

    /// How many were recorded.
    pub fn count(&self) -> u64 {
        self.nanoseconds.len()
    }

    /// The median in milliseconds, or 0 if none were recorded.
    pub fn median_ms(&self) -> f64 {
        self.quantile_ms(0.5)
    }

    /// The 99th percentile in milliseconds, or 0 if none were recorded.
    pub fn p99_ms(&self) -> f64 {
        self.quantile_ms(0.99)
    }

    /// The milliseconds that the middle half of them is spread over.
    pub fn spread_ms(&self) -> f64 {
        ((self.quantile_ms(0.75) - self.quantile_ms(0.25)) * 1000.0).round() / 1000.0
    }

    fn quantile_ms(&self, quantile: f64) -> f64 {
        (self.nanoseconds.value_at_quantile(quantile) / 1000) as f64 / 1000.0
    }
}
