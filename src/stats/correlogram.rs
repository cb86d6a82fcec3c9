//! Autocorrelations, and the Ljung-Box test of whether they are all zero.

use serde::{Deserialize, Serialize};

use crate::numeric::distribution::{chi_squared_tail, normal_quantile};
use crate::numeric::sample::{is_flat, magnitude, mean, present};

/// The ACF and PACF from lag 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Correlogram {
    /// Autocorrelations.
    pub acf: Vec<f64>,
    /// Partial autocorrelations.
    pub pacf: Vec<f64>,
    /// Pure noise stays within plus or minus this at 95% of lags.
    pub limit: f64,
}

impl Correlogram {
    /// Up to `lags` lags; nothing for values that do not vary.
    pub fn new(values: &[f64], lags: usize) -> Option<Self> {
        let acf = autocorrelations(values, lags)?;
        // Gaps shrink each autocorrelation, so with them the limit shrinks too.
        let limit = normal_quantile(0.975) / (values.len() as f64).sqrt();
        Some(Self { pacf: partial_autocorrelations(&acf), acf, limit })
    }

    /// Enough lags to show two seasonal cycles, but no more than half the data.
    pub(crate) fn default_lags(count: usize, season: usize) -> usize {
        (2 * season).max(16).min(count / 2).max(1)
    }
}

/// A gap counts as the mean, which keeps the sequence a valid autocorrelation function.
pub(crate) fn autocorrelations(values: &[f64], lags: usize) -> Option<Vec<f64>> {
    if is_flat(values, magnitude(values)) {
        return None;
    }
    let mean = mean(values);
    let centred: Vec<f64> = values.iter().map(|value| if value.is_nan() { 0.0 } else { value - mean }).collect();
    let covariance = |lag: usize| centred[lag..].iter().zip(&centred).map(|(a, b)| a * b).sum::<f64>();
    let variance = covariance(0);
    (variance > 0.0).then(|| (1..=lags.min(values.len() - 1)).map(|lag| covariance(lag) / variance).collect())
}

/// Durbin-Levinson.
fn partial_autocorrelations(acf: &[f64]) -> Vec<f64> {
    let mut coefficients: Vec<f64> = Vec::new();
    let mut unexplained = 1.0;
    let mut next_partial = |lag: usize| {
        let explained: f64 = coefficients.iter().zip(acf[..lag].iter().rev()).map(|(c, r)| c * r).sum();
        let partial = (acf[lag] - explained) / unexplained;
        let mirrored = coefficients.iter().zip(coefficients.iter().rev());
        coefficients = mirrored.map(|(c, mirror)| c - partial * mirror).chain([partial]).collect();
        unexplained *= 1.0 - partial * partial;
        partial
    };
    (0..acf.len()).map(&mut next_partial).collect()
}

/// The Ljung-Box test. A small p-value means that a pattern is left.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LjungBox {
    /// Q.
    pub statistic: f64,
    /// The number of lags summed.
    pub lags: usize,
    /// The lags less the model's terms.
    pub degrees_of_freedom: usize,
    /// The p-value.
    pub p: f64,
}

impl LjungBox {
    /// Tests `lags` lags of the residuals of a model with `terms` terms.
    pub fn new(values: &[f64], lags: usize, terms: usize) -> Option<Self> {
        let count = present(values).count();
        let degrees_of_freedom = lags.checked_sub(terms).filter(|_| lags < count)?;
        // With gaps, each lag rests on fewer pairs. Without them this is the usual n - lag.
        let pairs =
            |lag: usize| values[lag..].iter().zip(values).filter(|&(a, b)| !(a + b).is_nan()).count().max(1) as f64;
        let sum: f64 = autocorrelations(values, lags)?.iter().zip(1..).map(|(r, lag)| r * r / pairs(lag)).sum();
        let statistic = count as f64 * (count as f64 + 2.0) * sum;
        Some(Self { statistic, lags, degrees_of_freedom, p: chi_squared_tail(statistic, degrees_of_freedom)? })
    }
}
