//! Tests on paired values: Pearson's correlation, and the paired t-test.

use serde::{Deserialize, Serialize};

use super::correlation;
use crate::numeric::distribution::two_sided_t;
use crate::numeric::sample::{mean, variation};

/// A size, and the two-tailed t-test of whether it is zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TTest {
    /// Pearson's r, or the mean difference.
    pub estimate: f64,
    /// t.
    pub statistic: f64,
    /// Its degrees of freedom.
    pub degrees_of_freedom: usize,
    /// The p-value.
    pub p: f64,
}

impl TTest {
    fn new(estimate: f64, statistic: f64, degrees_of_freedom: usize) -> Option<Self> {
        Some(Self { estimate, statistic, degrees_of_freedom, p: two_sided_t(statistic, degrees_of_freedom)? })
    }

    /// Pearson's r of two equally long lists without gaps.
    pub fn pearson(x: &[f64], y: &[f64]) -> Option<Self> {
        Self::of_correlation(correlation(x, y)?, x.len().checked_sub(2)?)
    }

    /// The test of a correlation that has this many degrees of freedom.
    pub(crate) fn of_correlation(r: f64, degrees_of_freedom: usize) -> Option<Self> {
        Self::new(r, r * (degrees_of_freedom as f64 / (1.0 - r * r).max(f64::EPSILON)).sqrt(), degrees_of_freedom)
    }

    /// The mean of `x - y`.
    pub fn paired(x: &[f64], y: &[f64]) -> Option<Self> {
        let differences: Vec<f64> = x.iter().zip(y).map(|(x, y)| x - y).collect();
        let (n, mean) = (differences.len() as f64, mean(&differences));
        Self::new(mean, mean / (variation(&differences) / (n - 1.0) / n).sqrt(), differences.len().checked_sub(1)?)
    }
}
