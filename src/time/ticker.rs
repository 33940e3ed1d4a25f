use std::collections::VecDeque;
use std::time::Duration;

/// Ticks whose times are kept for the measurements.
const HISTORY: usize = 100;

/// When a [`Ticker`] ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// At the frame rate, by a timer, whatever the display does.
    Timer,
    /// On every display frame. The frame rate is ignored.
    #[default]
    Display,
    /// On the display frames that come closest to the frame rate.
    Synced,
}

/// One tick of a [`Ticker`]. In an app, that is one drawn frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The time since the last one, up to the ticker's maximum. A pause does not zero it.
    pub delta: Duration,
    /// The time since the ticker started.
    pub time: Duration,
    /// That, less the time spent paused.
    pub run_time: Duration,
    /// Whether the ticker is paused.
    pub paused: bool,
}

/// A heartbeat at a chosen rate, with a pause and measurements of itself.
///
/// It never waits. Ask it for a tick when its [`deadline`](Self::deadline) has passed or the display
/// is ready for a frame, and call [`end_tick`](Self::end_tick) when the tick's work is done.
pub struct Ticker {
    clock: Box<dyn Fn() -> Duration>,
    started: Duration,
    /// A change takes effect after the tick that is already due.
    pub timing: Timing,
    /// The longest [`Frame::delta`]. Times and measurements keep the whole gap.
    pub max_delta: Option<Duration>,
    interval: Duration,
    due: Duration,
    /// The timing that the tick that is due was scheduled under.
    scheduled: Timing,
    paused_since: Option<Duration>,
    paused_before: Duration,
    latest: Frame,
    ticks: u64,
    paused_ticks: u64,
    /// When each recent tick came, and how long each took, latest first.
    times: VecDeque<Duration>,
    costs: VecDeque<Duration>,
}

impl Ticker {
    /// Starts a ticker on `clock`, which gives the time since any fixed moment.
    pub fn new(clock: impl Fn() -> Duration + 'static, timing: Timing, frame_rate: f64) -> Self {
        let interval = interval_of(frame_rate);
        Self {
            started: clock(),
            clock: Box::new(clock),
            timing,
            max_delta: None,
            interval,
            due: interval,
            scheduled: timing,
            paused_since: None,
            paused_before: Duration::ZERO,
            latest: Frame::default(),
            ticks: 0,
            paused_ticks: 0,
            times: [Duration::ZERO].into(),
            costs: VecDeque::new(),
        }
    }

    /// Starts again from zero, with the same rate, timing and maximum delta.
    pub fn reset(self) -> Self {
        let Self { clock, timing, max_delta, interval, .. } = self;
        Self { max_delta, interval, due: interval, ..Self::new(clock, timing, 1.0) }
    }

    /// The time between ticks that it aims for.
    pub fn interval(&self) -> Duration {
        self.interval
    }

    /// Changes the interval, after the tick that is already due.
    pub fn set_interval(&mut self, interval: Duration) {
        self.interval = interval;
    }

    /// The ticks a second that it aims for.
    pub fn frame_rate(&self) -> f64 {
        self.interval.as_secs_f64().recip()
    }

    /// Changes the frame rate, after the tick that is already due.
    pub fn set_frame_rate(&mut self, frame_rate: f64) {
        self.interval = interval_of(frame_rate);
    }

    /// While it is paused, ticks still come, flagged, and the run time stands still.
    pub fn set_paused(&mut self, paused: bool) {
        let now = self.time();
        self.paused_before = self.paused_for(now);
        self.paused_since = paused.then_some(now);
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused_since.is_some()
    }

    /// The time since it started.
    pub fn time(&self) -> Duration {
        (self.clock)().saturating_sub(self.started)
    }

    /// The time since it started, less its pauses. It never goes back.
    pub fn run_time(&self) -> Duration {
        let now = self.time();
        now - self.paused_for(now)
    }

    /// The latest tick, with the time and run time as they were then.
    pub fn latest(&self) -> Frame {
        self.latest
    }

    /// Ticks so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Ticks so far that were not paused.
    pub fn run_ticks(&self) -> u64 {
        self.ticks - self.paused_ticks
    }

    /// The [`time`](Self::time) before which it will not tick.
    pub fn deadline(&self) -> Duration {
        match self.scheduled {
            Timing::Timer => self.due,
            Timing::Display => Duration::ZERO,
            // A display frame that is a little early is better than the next, which is late.
            Timing::Synced => {
                self.due.saturating_sub(self.interval.mul_f64(0.03) + Duration::from_micros(970))
            }
        }
    }

    /// A tick, if one is due. Unless the timing is `Timer`, call it once for each display frame.
    pub fn poll(&mut self) -> Option<Frame> {
        let now = self.time();
        if now < self.deadline() {
            return None;
        }
        // Counting from when it was due keeps the average rate true. A stall is not made up for.
        let keeps_pace = self.scheduled != Timing::Display && now < self.due + self.interval;
        self.due = if keeps_pace { self.due } else { now } + self.interval;
        self.scheduled = self.timing;
        self.latest = Frame {
            delta: (now - self.latest.time).min(self.max_delta.unwrap_or(Duration::MAX)),
            time: now,
            run_time: now - self.paused_for(now),
            paused: self.is_paused(),
        };
        self.ticks += 1;
        self.paused_ticks += u64::from(self.is_paused());
        self.times.truncate(HISTORY - 1);
        self.times.push_front(now);
        Some(self.latest)
    }

    /// Marks the end of the latest tick's work.
    pub fn end_tick(&mut self) {
        self.costs.truncate(HISTORY - 1);
        self.costs.push_front(self.time() - self.latest.time);
    }

    /// Ticks a second over the last `ticks` of them, up to 99; with `None`, a second's worth.
    pub fn measured_fps(&self, ticks: Option<usize>) -> Option<f64> {
        let gaps = self.window(ticks).min(self.times.len() - 1);
        let span = self.times[0] - self.times[gaps];
        (!span.is_zero()).then(|| gaps as f64 / span.as_secs_f64())
    }

    /// The average work of the last `ticks` ticks, up to 100; with `None`, a second's worth.
    pub fn measured_tick_time(&self, ticks: Option<usize>) -> Option<Duration> {
        let count = self.window(ticks).min(self.costs.len());
        self.costs.iter().take(count).sum::<Duration>().checked_div(count as u32)
    }

    fn window(&self, ticks: Option<usize>) -> usize {
        ticks.unwrap_or(self.frame_rate().round() as usize).max(1)
    }

    fn paused_for(&self, now: Duration) -> Duration {
        self.paused_before + self.paused_since.map_or(Duration::ZERO, |since| now - since)
    }
}

/// Rates are held between one an hour and a million a second.
fn interval_of(frame_rate: f64) -> Duration {
    Duration::from_secs_f64(frame_rate.max(1.0 / 3_600.0).recip().max(1e-6))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;
    use crate::math::Rng;

    /// A ticker, and a way to set its clock in milliseconds.
    fn ticker(timing: Timing, frame_rate: f64) -> (Ticker, impl Fn(f64)) {
        let now = Rc::new(Cell::new(ms(1_024.0)));
        let read = Rc::clone(&now);
        (Ticker::new(move || read.get(), timing, frame_rate), move |time| {
            now.set(ms(1_024.0 + time))
        })
    }

    fn ms(time: f64) -> Duration {
        Duration::from_secs_f64(time / 1e3)
    }

    /// The ticks in ten seconds of display frames that are up to `jitter` early or late.
    fn ticks_on(display: u32, timing: Timing, target: f64, jitter: f32) -> u64 {
        let ((mut ticker, set), mut rng) = (ticker(timing, target), Rng::new(1));
        for frame in 1..=10 * display {
            set(f64::from(frame) * 1e3 / f64::from(display) + f64::from(rng.range(-jitter..jitter)));
            ticker.poll();
        }
        ticker.ticks()
    }

    #[test]
    fn a_synced_ticker_keeps_its_rate_on_any_faster_display() {
        for (target, display) in
            [(60, 60), (60, 75), (60, 144), (60, 165), (24, 60), (30, 60), (50, 60)]
        {
            for jitter in [0.0, 2.0].into_iter().filter(|&jitter| target < display || jitter == 0.0)
            {
                let ticks = ticks_on(display, Timing::Synced, target.into(), jitter);
                assert!(
                    ticks.abs_diff(10 * u64::from(target)) <= 1,
                    "{target} on {display}: {ticks}"
                );
            }
        }
        assert_eq!(ticks_on(60, Timing::Synced, 240.0, 0.0), 600);
        assert_eq!(ticks_on(144, Timing::Display, 10.0, 0.0), 1_440);
    }

    #[test]
    fn late_timers_do_not_add_up_and_a_new_rate_or_timing_follows_the_pending_tick() {
        let (mut ticker, set) = ticker(Timing::Timer, 40.0);
        for tick in 1..=10 {
            assert_eq!((ticker.poll(), ticker.deadline()), (None, ms(25.0) * tick));
            set(25.0 * f64::from(tick) + 2.0);
            assert!(ticker.poll().is_some());
        }
        ticker.set_frame_rate(10.0);
        set(275.0);
        assert!(ticker.poll().is_some() && ticker.deadline() == ms(375.0));
        ticker.timing = Timing::Display;
        assert_eq!(
            [300.0, 375.0, 380.0].map(|time| (set(time), ticker.poll().is_some()).1),
            [false, true, true]
        );
    }

    #[test]
    fn a_stall_is_clamped_in_the_delta_alone_and_not_made_up_for() {
        let (mut ticker, set) = ticker(Timing::Timer, 20.0);
        ticker.max_delta = Some(ms(100.0));
        set(2_000.0);
        let frame = ticker.poll().unwrap();
        assert_eq!(
            (frame.delta, frame.time, ticker.measured_fps(None)),
            (ms(100.0), ms(2_000.0), Some(0.5))
        );
        assert_eq!(ticker.poll(), None);
    }

    #[test]
    fn paused_ticks_are_flagged_and_run_time_never_goes_back() {
        let (mut ticker, set) = ticker(Timing::Timer, 20.0);
        let (mut run_times, mut flags) = (Vec::new(), Vec::new());
        for time in 1..=250 {
            set(time.into());
            ticker.set_paused((75..175).contains(&time) || (210..220).contains(&time));
            flags.extend(ticker.poll().map(|frame| (frame.paused, frame.delta.as_millis())));
            run_times.push(ticker.run_time());
        }
        assert!(run_times.is_sorted());
        assert_eq!(flags, [(false, 50), (true, 50), (true, 50), (false, 50), (false, 50)]);
        assert_eq!(
            (ticker.latest().run_time, ticker.ticks(), ticker.run_ticks()),
            (ms(140.0), 5, 3)
        );
        let ticker = ticker.reset();
        assert_eq!(
            (ticker.time(), ticker.run_ticks(), ticker.interval()),
            (Duration::ZERO, 0, ms(50.0))
        );
    }

    #[test]
    fn measurements_cover_the_ticks_asked_for() {
        let (mut ticker, set) = ticker(Timing::Display, 60.0);
        assert_eq!((ticker.measured_fps(None), ticker.measured_tick_time(None)), (None, None));
        for (time, cost) in [(40.0, 2.0), (80.0, 4.0), (100.0, 12.0)] {
            set(time);
            ticker.poll();
            set(time + cost);
            ticker.end_tick();
        }
        assert_eq!(
            [Some(1), None].map(|ticks| ticker.measured_fps(ticks)),
            [Some(50.0), Some(30.0)]
        );
        assert_eq!(
            [Some(2), None].map(|ticks| ticker.measured_tick_time(ticks)),
            [Some(ms(8.0)), Some(ms(6.0))]
        );
    }
}
