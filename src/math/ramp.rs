use super::Lerp;

/// A value that changes in straight lines between stops, as a position runs from 0 to 1.
///
/// ```
/// use motefield::math::Ramp;
///
/// let size = Ramp::from([(0.0, 4.0), (0.5, 8.0), (1.0, 0.0)]);
/// assert_eq!(size.at(0.25), 6.0);
/// assert_eq!(Ramp::constant(2.0).at(0.9), 2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp<T> {
    /// Sorted by position, and never empty.
    stops: Vec<(f32, T)>,
}

impl<T: Lerp> Ramp<T> {
    /// A ramp that never changes.
    pub fn constant(value: T) -> Self {
        Self { stops: vec![(0.0, value)] }
    }

    /// The value at `position`. Beyond the first or last stop it stays level.
    pub fn at(&self, position: f32) -> T {
        let next = self.stops.partition_point(|stop| stop.0 <= position);
        match (self.stops[..next].last(), self.stops.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                from.lerp_to(to, (position - start) / (end - start))
            }
            (Some(last), None) => last.1,
            (None, _) => self.stops[0].1,
        }
    }

    /// This ramp with `change` made to each value.
    pub fn map(mut self, change: impl Fn(T) -> T) -> Self {
        self.stops.iter_mut().for_each(|stop| stop.1 = change(stop.1));
        self
    }

    /// The positions and values, in order.
    pub fn stops(&self) -> &[(f32, T)] {
        &self.stops
    }
}

impl<T> Ramp<T> {
    /// A ramp of these positions and values, unless there are none.
    pub fn from_stops(mut stops: Vec<(f32, T)>) -> Option<Self> {
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        (!stops.is_empty()).then_some(Self { stops })
    }
}

impl<T, const N: usize> From<[(f32, T); N]> for Ramp<T> {
    fn from(mut stops: [(f32, T); N]) -> Self {
        const { assert!(N > 0, "a ramp needs at least one stop") };
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { stops: stops.into() }
    }
}
