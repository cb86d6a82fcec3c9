//! Two opposite tests of whether a series keeps returning to a fixed level or line.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use crate::numeric::regression::{Line, last_t_ratio};
use crate::numeric::sample::{interpolate, is_flat, magnitude, mean, present};

/// What a stationary series is taken to return to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deterministic {
    /// Zero.
    Zero,
    /// A fixed level.
    Level,
    /// A straight line.
    Trend,
}

/// The KPSS test (Kwiatkowski, Phillips, Schmidt and Shin, 1992), which presumes stationarity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Kpss {
    /// The test statistic.
    pub statistic: f64,
    /// The lags in the long-run variance.
    pub lags: usize,
    /// Stationarity is rejected at 5% above this.
    pub critical: f64,
}

impl Kpss {
    /// Tests around a line if `trend`, and around a level if not. Gaps are closed up.
    pub fn new(values: &[f64], trend: bool, lags: usize) -> Option<Self> {
        let line = if trend { Line::through(values) } else { Line { intercept: mean(values), slope: 0.0 } };
        let distances: Vec<f64> = values.iter().enumerate().map(|(t, value)| value - line.at(t)).collect();
        let errors: Vec<f64> = present(&distances).collect();
        if errors.len() <= lags + 2 || is_flat(&errors, magnitude(values)) {
            return None;
        }
        let covariance = |lag: usize| errors[lag..].iter().zip(&errors).map(|(a, b)| a * b).sum::<f64>();
        let bartlett = |lag: usize| 1.0 - lag as f64 / (lags + 1) as f64;
        let long_run = covariance(0) + 2.0 * (1..=lags).map(|lag| bartlett(lag) * covariance(lag)).sum::<f64>();
        let (_, wander) = errors.iter().fold((0.0_f64, 0.0), |(sum, wander), e| (sum + e, wander + (sum + e).powi(2)));
        let statistic = wander / (errors.len() as f64 * long_run);
        Some(Self { statistic, lags, critical: if trend { 0.146 } else { 0.463 } })
    }

    /// The short window of Hyndman and Khandakar's order search.
    pub(crate) fn default_lags(count: usize) -> usize {
        (3.0 * (count as f64).sqrt() / 13.0) as usize
    }

    /// Whether the series passes as stationary at 5%.
    pub(crate) fn is_stationary(&self) -> bool {
        self.statistic <= self.critical
    }
}

/// The augmented Dickey-Fuller test, which presumes a unit root.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Adf {
    /// The t ratio of the previous value.
    pub statistic: f64,
    /// The lagged changes in the regression.
    pub lags: usize,
    /// The rows in the regression.
    pub count: usize,
    /// The unit root is rejected at 5% below this.
    pub critical: f64,
    /// Interpolated in Fuller's table, so never below 0.01 or above 0.99.
    pub p: f64,
}

impl Adf {
    /// Runs the test, leaving out every row of the regression that touches a gap.
    pub fn new(values: &[f64], around: Deterministic, lags: usize) -> Option<Self> {
        let complete = |t: &usize| values[t - lags - 1..=*t].iter().all(|value| !value.is_nan());
        let times: Vec<usize> = (lags + 1..values.len()).filter(complete).collect();
        let change = |t: usize| values[t] - values[t - 1];
        let fixed = around as usize;
        let centre = if fixed > 0 { mean(values) } else { 0.0 };
        let design = DMatrix::from_fn(times.len(), fixed + lags + 1, |row, column| match column.checked_sub(fixed) {
            None => (times[row] as f64).powi(column as i32),
            Some(lag) if lag < lags => change(times[row] - lag - 1),
            Some(_) => values[times[row] - 1] - centre,
        });
        let statistic = last_t_ratio(design, &DVector::from_fn(times.len(), |row, _| change(times[row])))?;

        let table = &FULLER[fixed];
        let changes = present(values).count() as f64 - 1.0;
        let quantiles = table.map(|by_size| interpolate(&SIZES, &by_size, changes));
        let size = SIZES.partition_point(|&size| size <= changes).min(SIZES.len() - 1);
        let p = interpolate(&quantiles, &PROBABILITIES, statistic);
        Some(Self { statistic, lags, count: times.len(), critical: table[2][size], p })
    }

    /// The cube-root rule of Said and Dickey.
    pub(crate) fn default_lags(count: usize) -> usize {
        (count.saturating_sub(1) as f64).cbrt() as usize
    }

    /// Whether the unit root is rejected at 5%.
    pub(crate) fn is_stationary(&self) -> bool {
        self.statistic < self.critical
    }
}

const SIZES: [f64; 6] = [25.0, 50.0, 100.0, 250.0, 500.0, 100_000.0];
const PROBABILITIES: [f64; 8] = [0.01, 0.025, 0.05, 0.1, 0.9, 0.95, 0.975, 0.99];

/// Quantiles of the statistic (Fuller, 1976), by deterministic part, probability and sample size.
#[expect(clippy::approx_constant, reason = "a quantile happens to be 3.14")]
const FULLER: [[[f64; 6]; 8]; 3] = [
    [
        [-2.66, -2.62, -2.60, -2.58, -2.58, -2.58],
        [-2.26, -2.25, -2.24, -2.23, -2.23, -2.23],
        [-1.95, -1.95, -1.95, -1.95, -1.95, -1.95],
        [-1.60, -1.61, -1.61, -1.62, -1.62, -1.62],
        [0.92, 0.91, 0.90, 0.89, 0.89, 0.89],
        [1.33, 1.31, 1.29, 1.29, 1.28, 1.28],
        [1.70, 1.66, 1.64, 1.63, 1.62, 1.62],
        [2.16, 2.08, 2.03, 2.01, 2.00, 2.00],
    ],
    [
        [-3.75, -3.58, -3.51, -3.46, -3.44, -3.43],
        [-3.33, -3.22, -3.17, -3.14, -3.13, -3.12],
        [-3.00, -2.93, -2.89, -2.88, -2.87, -2.86],
        [-2.63, -2.60, -2.58, -2.57, -2.57, -2.57],
        [-0.37, -0.40, -0.42, -0.42, -0.43, -0.44],
        [0.00, -0.03, -0.05, -0.06, -0.07, -0.07],
        [0.34, 0.29, 0.26, 0.24, 0.24, 0.23],
        [0.72, 0.66, 0.63, 0.62, 0.61, 0.60],
    ],
    [
        [-4.38, -4.15, -4.04, -3.99, -3.98, -3.96],
        [-3.95, -3.80, -3.73, -3.69, -3.68, -3.66],
        [-3.60, -3.50, -3.45, -3.43, -3.42, -3.41],
        [-3.24, -3.18, -3.15, -3.13, -3.13, -3.12],
        [-1.14, -1.19, -1.22, -1.23, -1.24, -1.25],
        [-0.80, -0.87, -0.90, -0.92, -0.93, -0.94],
        [-0.50, -0.58, -0.62, -0.64, -0.65, -0.66],
        [-0.15, -0.24, -0.28, -0.31, -0.32, -0.33],
    ],
];
