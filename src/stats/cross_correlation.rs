//! Correlation between two series, at the same time and at lags.

use serde::{Deserialize, Serialize};

use super::LjungBox;
use crate::numeric::distribution::{chi_squared_tail, normal_quantile};
use crate::numeric::sample::{is_flat, magnitude, mean, present, variation};

/// Pearson's r of two equally long lists; nothing if either does not vary.
pub fn correlation(x: &[f64], y: &[f64]) -> Option<f64> {
    CrossCorrelogram::new(x, y, 0).map(|found| found.at(0).clamp(-1.0, 1.0))
}

/// The CCF. At a positive lag, `x` leads `y`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrossCorrelogram {
    /// From the most negative lag to the most positive.
    values: Vec<f64>,
    count: usize,
}

impl CrossCorrelogram {
    /// Up to `lags` each way, for two equally long lists. A gap counts as the mean.
    pub fn new(x: &[f64], y: &[f64], lags: usize) -> Option<Self> {
        if is_flat(x, magnitude(x)) || is_flat(y, magnitude(y)) {
            return None;
        }
        let standardise = |values: &[f64]| -> Vec<f64> {
            let (mean, norm) = (mean(values), variation(values).sqrt());
            values.iter().map(|value| if value.is_nan() { 0.0 } else { (value - mean) / norm }).collect()
        };
        let (count, lags) = (present(y).count(), lags.min(x.len() - 1));
        let (x, y) = (standardise(x), standardise(y));
        let lead = |first: &[f64], second: &[f64], lag: usize| {
            first.iter().zip(&second[lag..]).map(|(a, b)| a * b).sum::<f64>()
        };
        let values =
            (1..=lags).rev().map(|lag| lead(&y, &x, lag)).chain((0..=lags).map(|lag| lead(&x, &y, lag))).collect();
        Some(Self { values, count })
    }

    /// The furthest lag each way.
    pub fn reach(&self) -> isize {
        self.values.len() as isize / 2
    }

    /// The correlation at a lag, or zero beyond the reach.
    pub fn at(&self, lag: isize) -> f64 {
        usize::try_from(lag + self.reach()).ok().and_then(|index| self.values.get(index)).copied().unwrap_or(0.0)
    }

    /// Unrelated noise stays within plus or minus this at 95% of lags.
    pub fn limit(&self) -> f64 {
        normal_quantile(0.975) / (self.count as f64).sqrt()
    }

    /// Box and Jenkins's test that the correlations from lag 0 on are all zero, after fitting `terms` terms.
    pub(crate) fn portmanteau(&self, terms: usize) -> Option<LjungBox> {
        let (n, lags) = (self.count as f64, self.reach() as usize + 1);
        let statistic = n * n * (0..=self.reach()).map(|lag| self.at(lag).powi(2) / (n - lag as f64)).sum::<f64>();
        let degrees_of_freedom = lags.checked_sub(terms)?;
        Some(LjungBox { statistic, lags, degrees_of_freedom, p: chi_squared_tail(statistic, degrees_of_freedom)? })
    }
}
