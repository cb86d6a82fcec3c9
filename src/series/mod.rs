//! Time series, their periods and their transforms.

mod derive;
mod packed;
mod period;
mod quirks;
mod transform;

pub use derive::Aggregate;
pub use period::{Frequency, Period};
pub use quirks::Quirk;
use serde::{Deserialize, Serialize};
pub use transform::{Differencing, Transform};

/// Values at regular periods.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// The user's own text.
    pub name: String,
    /// The period of the first value.
    pub start: Period,
    /// One value a period. NaN marks a gap.
    #[serde(with = "packed")]
    pub values: Vec<f64>,
}

impl Series {
    /// The most periods that a series may span.
    pub const LONGEST: usize = 10_000;

    /// A series from its first value to its last: gaps at either end are dropped.
    pub fn new(name: impl Into<String>, start: Period, values: &[f64]) -> Self {
        let first = values.iter().position(|value| !value.is_nan()).unwrap_or(0);
        let end = values.iter().rposition(|value| !value.is_nan()).map_or(0, |last| last + 1);
        Self { name: name.into(), start: start.after(first), values: values[first..end].to_vec() }
    }

    /// How often it has a value.
    pub fn frequency(&self) -> Frequency {
        self.start.frequency
    }

    /// The period of the last value.
    pub fn end(&self) -> Period {
        self.start.after(self.values.len().saturating_sub(1))
    }

    /// The value at a period, unless that is a gap or outside the series.
    pub fn at(&self, period: Period) -> Option<f64> {
        self.values.get(period.since(self.start)?).copied().filter(|value| !value.is_nan())
    }

    /// Each period that has a value.
    pub fn observations(&self) -> impl Iterator<Item = (Period, f64)> {
        let present = self.values.iter().enumerate().filter(|(_, value)| !value.is_nan());
        present.map(|(index, &value)| (self.start.after(index), value))
    }

    /// The values of this series and of another, at each period where both have one.
    pub(crate) fn overlap(&self, other: &Self) -> (Vec<f64>, Vec<f64>) {
        self.observations().filter_map(|(period, value)| Some((value, other.at(period)?))).unzip()
    }

    /// Whether every value is above zero.
    pub fn is_positive(&self) -> bool {
        self.observations().all(|(_, value)| value > 0.0)
    }

    /// The number of periods without a value.
    pub fn gaps(&self) -> usize {
        self.values.iter().filter(|value| value.is_nan()).count()
    }

    /// The first `periods` periods: what was known then. It may end in a gap.
    pub fn head(&self, periods: usize) -> Self {
        Self { name: self.name.clone(), start: self.start, values: self.values.iter().take(periods).copied().collect() }
    }
}

/// Unlike NaNs, two gaps are equal.
impl PartialEq for Series {
    fn eq(&self, other: &Self) -> bool {
        let same = |(a, b): (&f64, &f64)| a == b || a.is_nan() && b.is_nan();
        (&self.name, self.start, self.values.len()) == (&other.name, other.start, other.values.len())
            && self.values.iter().zip(&other.values).all(same)
    }
}
