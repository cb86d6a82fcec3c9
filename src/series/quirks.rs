//! Signs that some of a series' values are not what they seem.

use std::fmt;

use super::{Period, Series};
use crate::notation::{fixed, significant};
use crate::numeric::sample::{present, quantile};

/// Three equal values can be chance in a rounded index.
const SHORTEST_RUN: usize = 4;
/// A rebasing moves the level by at least this factor, and by far more than any ordinary step.
const LEAST_REBASING: f64 = 1.25;
const TYPICAL_STEPS: f64 = 15.0;

/// Something about a series that its user should look at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quirk {
    /// This many periods have no value, and this is the first.
    Gaps(usize, Period),
    /// This many values are in runs of repeats, and this is where the first starts.
    Repeats(usize, Period),
    /// This many zeros stand where the other values come nowhere near zero, and this is the first.
    Zeros(usize, Period),
    /// The level changes by this factor at this period, and stays there.
    Rebasing(f64, Period),
}

impl Series {
    /// Its quirks.
    pub fn quirks(&self) -> Vec<Quirk> {
        let tally = |is_wanted: &dyn Fn(f64) -> bool| {
            let first = self.values.iter().position(|&value| is_wanted(value))?;
            Some((self.values.iter().filter(|&&value| is_wanted(value)).count(), self.start.after(first)))
        };
        let gaps = tally(&f64::is_nan).map(|(count, first)| Quirk::Gaps(count, first));
        let zeros = tally(&|value| value == 0.0).filter(|_| self.stays_clear_of_zero());
        let found = [gaps, zeros.map(|(count, first)| Quirk::Zeros(count, first)), self.repeats(), self.rebasing()];
        found.into_iter().flatten().collect()
    }

    /// Whether each value but the zeros is positive, and usually moves by a small share of itself.
    fn stays_clear_of_zero(&self) -> bool {
        let others: Vec<f64> = present(&self.values).filter(|&value| value != 0.0).collect();
        let steps: Vec<f64> = others.windows(2).map(|pair| (pair[1] / pair[0]).ln().abs()).collect();
        others.len() > 3 && others.iter().all(|&value| value > 0.0) && quantile(&steps, 0.9) < Some(0.5)
    }

    fn repeats(&self) -> Option<Quirk> {
        let (mut index, mut found) = (0, None);
        for run in self.values.chunk_by(|a, b| a == b) {
            if run.len() >= SHORTEST_RUN && run[0] != 0.0 {
                found.get_or_insert((0, self.start.after(index))).0 += run.len();
            }
            index += run.len();
        }
        found.map(|(count, first)| Quirk::Repeats(count, first))
    }

    fn rebasing(&self) -> Option<Quirk> {
        let known: Vec<(Period, f64)> = self.observations().filter(|&(_, value)| value > 0.0).collect();
        let steps: Vec<f64> = known.windows(2).map(|pair| (pair[1].1 / pair[0].1).ln()).collect();
        let typical =
            quantile(&steps.iter().map(|step| step.abs()).collect::<Vec<_>>(), 0.75).filter(|_| steps.len() > 5)?;
        let is_sudden = |step: f64| step.abs() > LEAST_REBASING.ln().max(TYPICAL_STEPS * typical);
        let lasts = |&index: &usize| {
            is_sudden(steps[index])
                && is_sudden(steps[index.saturating_sub(2)..steps.len().min(index + 3)].iter().sum())
        };
        (0..steps.len() - 1).rfind(lasts).map(|index| Quirk::Rebasing(steps[index].exp(), known[index + 1].0))
    }
}

impl Quirk {
    /// A word or two.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gaps(..) => "Gaps",
            Self::Repeats(..) => "Repeats",
            Self::Zeros(..) => "Zeros",
            Self::Rebasing(..) => "Rebased?",
        }
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: usize| fixed(count as f64, 0);
        match *self {
            Self::Gaps(1, first) => write!(f, "{first} has no value. The models allow for gaps."),
            Self::Gaps(all, first) => {
                write!(f, "{} periods have no value, from {first} on. The models allow for gaps.", count(all))
            }
            Self::Repeats(all, first) => write!(
                f,
                "{} values are in runs that repeat one figure, from {first} on. They may have been carried forward.",
                count(all)
            ),
            Self::Zeros(1, first) => {
                write!(f, "{first} is zero, and no other value is near that. It may stand for a missing value.")
            }
            Self::Zeros(all, first) => write!(
                f,
                "{} values are zero, from {first} on, and no other is near that. They may stand for missing values.",
                count(all)
            ),
            Self::Rebasing(factor, period) => write!(
                f,
                "In {period} the level is suddenly {} times what it was, and stays there. It may have been rebased.",
                significant(factor, 3)
            ),
        }
    }
}
