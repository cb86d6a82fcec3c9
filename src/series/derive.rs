//! New series from old: at a coarser frequency, rebased, divided or spliced.

use serde::{Deserialize, Serialize};

use super::{Frequency, Period, Series};
use crate::numeric::sample::mean;
use crate::{Error, Result};

/// How several values become one for a longer period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aggregate {
    /// Their total, for amounts such as consents.
    Sum,
    /// Their average, for prices and indices.
    Mean,
    /// The last, for stocks.
    Last,
    /// The last less the previous period's, for a meter's running total.
    Rise,
}

impl Aggregate {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::Sum, Self::Mean, Self::Last, Self::Rise];

    /// What it is called.
    pub fn name(self) -> &'static str {
        ["Total", "Average", "Last value", "Rise of a running meter"][self as usize]
    }
}

impl Series {
    /// The series at a coarser frequency. A period that lacks a value it needs is left out.
    pub fn converted(&self, frequency: Frequency, aggregate: Aggregate) -> Result<Self> {
        let Some((first, last)) = self.start.within(frequency).zip(self.end().within(frequency)) else {
            let (own, wanted) = (self.frequency().to_string().to_lowercase(), frequency.to_string().to_lowercase());
            return Err(Error::Unfit(format!("“{}” is {own}, so it cannot be made {wanted}.", self.name)));
        };
        let parts = (self.frequency().season() / frequency.season()) as i32;
        let at = |index: i32| self.at(Period { index, ..self.start }).unwrap_or(f64::NAN);
        let value = |index: i32| {
            let (start, end) = (index * parts, (index + 1) * parts);
            let sum: f64 = (start..end).map(at).sum();
            match aggregate {
                Aggregate::Sum => sum,
                Aggregate::Mean => sum / f64::from(parts),
                Aggregate::Last => at(end - 1),
                Aggregate::Rise => at(end - 1) - at(start - 1),
            }
        };
        let values: Vec<f64> = (first.index..=last.index).map(value).collect();
        self.derived(first, &values, || format!("“{}” has no complete {}.", self.name, frequency.noun()))
    }

    /// The series scaled so that it averages `value` over `base`, which is one of its periods or a longer one.
    pub fn rebased(&self, base: Period, value: f64) -> Result<Self> {
        let level =
            self.converted(base.frequency, Aggregate::Mean).map_or_else(|_| self.at(base), |coarse| coarse.at(base));
        let values: Vec<f64> = self.values.iter().map(|own| own / level.unwrap_or(f64::NAN) * value).collect();
        self.derived(self.start, &values, || {
            format!("“{}” is missing or zero in {base}. Choose another base.", self.name)
        })
    }

    /// The series divided by another, times `factor`. Where that is zero or missing, there is a gap.
    pub fn ratio(&self, divisor: &Self, factor: f64) -> Result<Self> {
        let quotient =
            |(index, value): (usize, &f64)| factor * value / divisor.at(self.start.after(index)).unwrap_or(f64::NAN);
        let values: Vec<f64> = self.values.iter().enumerate().map(quotient).collect();
        self.derived(self.start, &values, || self.no_overlap(divisor))
    }

    /// The series carried back by an older one, which is scaled to agree with it over the first year that they share.
    pub fn spliced(&self, older: &Self) -> Result<Self> {
        let (new, old) = self.overlap(older);
        let link = new.len().min(self.frequency().season());
        let factor = mean(&new[..link]) / mean(&old[..link]);
        if !factor.is_finite() {
            return Err(Error::Unfit(self.no_overlap(older)));
        }
        let earlier = self.start.since(older.start).filter(|&count| count > 0).ok_or_else(|| {
            Error::Unfit(format!("“{}” does not start before “{}”, so it adds no history.", older.name, self.name))
        })?;
        let values: Vec<f64> =
            older.values[..earlier].iter().map(|value| value * factor).chain(self.values.clone()).collect();
        Error::require_within("The number of periods", values.len(), 1, Self::LONGEST)?;
        self.derived(older.start, &values, String::new)
    }

    /// The series with one value changed, added or, with NaN, cleared.
    pub fn with_value(&self, period: Period, value: f64) -> Result<Self> {
        let start = if period.index < self.start.index { period } else { self.start };
        let length = (period.index.max(self.end().index) - start.index) as usize + 1;
        Error::require_within("The number of periods", length, 1, Self::LONGEST)?;
        let at = |own: Period| if own == period { value } else { self.at(own).unwrap_or(f64::NAN) };
        let values: Vec<f64> = (0..length).map(|index| at(start.after(index))).collect();
        self.derived(start, &values, || "A series must keep at least one value.".into())
    }

    fn no_overlap(&self, other: &Self) -> String {
        format!("“{}” and “{}” share no period with a value other than zero.", self.name, other.name)
    }

    /// Values that are not finite become gaps. `reason` says why there are no others.
    fn derived(&self, start: Period, values: &[f64], reason: impl Fn() -> String) -> Result<Self> {
        let values: Vec<f64> =
            values.iter().map(|&value| if value.abs() <= 1e100 { value } else { f64::NAN }).collect();
        Some(Self::new(self.name.clone(), start, &values))
            .filter(|series| !series.values.is_empty())
            .ok_or_else(|| Error::Unfit(reason()))
    }
}
