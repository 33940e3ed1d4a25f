//! Decides what to try after each loss of the graphics device.

use std::time::Duration;

/// Losses count as a series while each comes this soon after the device was whole again.
const SERIES: Duration = Duration::from_secs(60);
/// A longer series ends the program.
const MOST_LOSSES: u32 = 3;

/// How to open the next device.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Precautions {
    /// Take [`Sim::Auto`](crate::particles::Sim::Auto) to mean the CPU.
    pub avoids_gpu_step: bool,
    /// Let it go past its memory budget. wgpu loses a device whose budget refuses an upload.
    pub ignores_budget: bool,
}

#[derive(Default)]
pub struct Losses {
    pub precautions: Precautions,
    in_series: u32,
    whole_at: Duration,
}

impl Losses {
    /// Counts a loss, and returns whether to try again.
    ///
    /// One loss may be a driver update or a laptop waking, and the CPU could take minutes to catch
    /// up. A second is put down to the step, which would hang the driver at each further try.
    pub fn count(&mut self, now: Duration) -> bool {
        self.in_series = if now < self.whole_at + SERIES { self.in_series + 1 } else { 1 };
        self.whole_at = now;
        self.precautions.ignores_budget = true;
        self.precautions.avoids_gpu_step |= self.in_series > 1;
        self.in_series <= MOST_LOSSES
    }

    /// Call this for as long as a recovery goes on.
    pub fn recovering(&mut self, now: Duration) {
        self.whole_at = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_loss_in_a_series_moves_the_step_to_the_cpu_and_a_fourth_ends_it() {
        let mut losses = Losses::default();
        let outcomes = [10, 500, 510, 520, 530].map(|seconds| {
            (losses.count(Duration::from_secs(seconds)), losses.precautions.avoids_gpu_step)
        });
        assert_eq!(
            outcomes,
            [(true, false), (true, false), (true, true), (true, true), (false, true)]
        );
    }
}
