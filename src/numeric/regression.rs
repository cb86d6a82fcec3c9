//! Linear regression.

use nalgebra::{DMatrix, DVector};

use super::sample::{mean, present};

/// A straight line over time, where the first value stands at time 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(crate) intercept: f64,
    pub(crate) slope: f64,
}

impl Line {
    /// The least-squares line through the values present. It is flat through a single value.
    pub(crate) fn through(values: &[f64]) -> Self {
        let points = || values.iter().zip(1..).filter(|(y, _)| !y.is_nan()).map(|(&y, t)| (f64::from(t), y));
        let mean_time = points().map(|(t, _)| t).sum::<f64>() / present(values).count() as f64;
        let mean_value = mean(values);
        let spread: f64 = points().map(|(t, _)| (t - mean_time).powi(2)).sum();
        let covariation: f64 = points().map(|(t, y)| (t - mean_time) * (y - mean_value)).sum();
        let slope = if spread > 0.0 { covariation / spread } else { 0.0 };
        Self { intercept: mean_value - slope * mean_time, slope }
    }

    /// The line's height at the value with this index.
    pub(crate) fn at(&self, index: usize) -> f64 {
        self.intercept + self.slope * (index + 1) as f64
    }
}

/// The t ratio of the last column's coefficient, or nothing when columns are collinear or the fit is exact.
pub(crate) fn last_t_ratio(design: DMatrix<f64>, response: &DVector<f64>) -> Option<f64> {
    let (rows, columns) = design.shape();
    let spare = rows.checked_sub(columns).filter(|&spare| spare > 0)?;
    let norms: Vec<f64> = design.column_iter().map(|column| column.norm()).collect();
    let factors = design.qr();
    let diagonal = factors.r().diagonal();
    if diagonal.iter().zip(&norms).any(|(pivot, norm)| pivot.abs() <= 1e-10 * norm) {
        return None;
    }
    let basis = factors.q();
    let rotated = basis.tr_mul(response);
    let unexplained = (response - &basis * &rotated).norm();
    let ratio = rotated[columns - 1] * diagonal[columns - 1].signum() * (spare as f64).sqrt() / unexplained;
    (unexplained > 1e-10 * response.norm()).then_some(ratio)
}
