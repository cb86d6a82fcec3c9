//! The Diebold-Mariano test of equal accuracy, with Harvey, Leybourne and Newbold's (1997) correction.

use crate::numeric::distribution::two_sided_t;
use crate::numeric::sample::mean;

/// How the autocovariances of overlapping forecasts are summed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// In full, which is unbiased but can come out too small, or even negative.
    Flat,
    /// Tapered, which is never negative but tends to be too small.
    Bartlett,
}

/// The test's result. A positive statistic means that the first forecast is the worse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DieboldMariano {
    /// The corrected t ratio.
    pub statistic: f64,
    /// Its two-sided p-value.
    pub p: f64,
}

impl DieboldMariano {
    /// Tests the first forecast's losses less the second's, from consecutive origins, `horizon` steps ahead.
    pub fn new(differences: &[f64], horizon: usize, window: Window) -> Option<Self> {
        if differences.len() <= horizon {
            return None;
        }
        let (n, h, mean) = (differences.len() as f64, horizon as f64, mean(differences));
        let covariance = |lag: usize| {
            differences[lag..].iter().zip(differences).map(|(a, b)| (a - mean) * (b - mean)).sum::<f64>() / n
        };
        let weight = |lag: usize| if window == Window::Flat { 1.0 } else { 1.0 - lag as f64 / h };
        let variance = (covariance(0) + 2.0 * (1..horizon).map(|lag| weight(lag) * covariance(lag)).sum::<f64>()) / n;
        // Losses that differ by the very same amount every time leave no doubt, rather than no test.
        let variance = if covariance(0) == 0.0 { (f64::EPSILON * mean).powi(2) } else { variance };
        let statistic = mean / variance.sqrt() * ((n + 1.0 - 2.0 * h + h * (h - 1.0) / n) / n).sqrt();
        Some(Self { statistic, p: two_sided_t(statistic, differences.len() - 1)? })
    }

    /// The less confident of the two windows' results. Overlapping forecasts give the variance only a few independent
    /// stretches to rest on, so the p-value has two degrees of freedom for each, and not one for each origin.
    pub(crate) fn cautious(differences: &[f64], horizon: usize) -> Option<Self> {
        let tests =
            [Window::Flat, Window::Bartlett].into_iter().filter_map(|window| Self::new(differences, horizon, window));
        let statistic = tests.max_by(|a, b| a.p.total_cmp(&b.p))?.statistic;
        Some(Self {
            statistic,
            p: two_sided_t(statistic, (2 * differences.len() / horizon).min(differences.len() - 1))?,
        })
    }
}
