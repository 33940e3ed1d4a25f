//! What the checks found.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::output::AdapterRow;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    Skipped,
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Passed => "ok",
            Self::Failed => "FAILED",
            Self::Skipped => "skipped",
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub verdict: Verdict,
    /// What was measured, or why it failed or was skipped.
    pub detail: String,
    pub seconds: f32,
    /// The expected, the actual and their difference: PNG files in Base64.
    pub pictures: Option<[String; 3]>,
}

impl Finding {
    pub fn new(verdict: Verdict, detail: impl ToString) -> Self {
        Self { verdict, detail: detail.to_string(), seconds: 0.0, pictures: None }
    }

    pub fn judged(has_passed: bool, detail: impl ToString) -> Self {
        Self::new(if has_passed { Verdict::Passed } else { Verdict::Failed }, detail)
    }

    /// This if it has failed, and otherwise `next`.
    pub fn and(self, next: Self) -> Self {
        if self.verdict == Verdict::Failed { self } else { next }
    }
}

/// One adapter's findings, by check.
pub struct Examined {
    pub adapter: AdapterRow,
    pub findings: Vec<(&'static str, Finding)>,
}

impl Examined {
    pub fn count(&self, verdict: Verdict) -> usize {
        self.findings.iter().filter(|(_, finding)| finding.verdict == verdict).count()
    }

    pub fn tally(&self) -> String {
        let [passed, failed, skipped] =
            [Verdict::Passed, Verdict::Failed, Verdict::Skipped].map(|it| self.count(it));
        let seconds: f32 = self.findings.iter().map(|(_, finding)| finding.seconds).sum();
        format!("{passed} passed, {failed} failed, {skipped} skipped in {seconds:.1} s")
    }

    pub fn to_json(&self) -> Value {
        let check = |(name, Finding { verdict, detail, seconds, .. }): &(&str, Finding)| json!({ "name": name, "verdict": verdict, "detail": detail, "ms": (seconds * 1e3) as u32 });
        let mut fields = json!(self.adapter);
        fields["passed"] = self.count(Verdict::Passed).into();
        fields["failed"] = self.count(Verdict::Failed).into();
        fields["skipped"] = self.count(Verdict::Skipped).into();
        fields["checks"] = self.findings.iter().map(check).collect();
        fields
    }
}
