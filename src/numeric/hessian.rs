//! Second derivatives by central differences, and the standard errors that follow from them.

use nalgebra::DMatrix;

use super::lanes::{Lanes, WIDTH};

/// The Hessian of `function` at `point`. The four corners that each entry needs run as the four lanes.
pub(crate) fn hessian(mut function: impl FnMut(&[Lanes]) -> Lanes, point: &[f64], step: f64) -> DMatrix<f64> {
    let mut hessian = DMatrix::zeros(point.len(), point.len());
    for i in 0..point.len() {
        for j in 0..=i {
            let mut corners = super::lanes::broadcast(point);
            corners[i] += Lanes::from_array([step, step, -step, -step]);
            corners[j] += Lanes::from_array([step, -step, step, -step]);
            let [a, b, c, d]: [f64; WIDTH] = function(&corners).to_array();
            hessian[(i, j)] = (a - b - c + d) / (4.0 * step * step);
            hessian[(j, i)] = hessian[(i, j)];
        }
    }
    hessian
}

/// The square roots of the diagonal of an information matrix's inverse.
///
/// A parameter that the data say nothing about has none, and does not spoil the others.
pub(crate) fn standard_errors(information: &DMatrix<f64>) -> Vec<Option<f64>> {
    if information.iter().any(|entry| !entry.is_finite()) {
        return vec![None; information.nrows()];
    }
    let diagonal = information.diagonal();
    let largest = diagonal.iter().copied().fold(0.0, f64::max);
    let informed: Vec<usize> = (0..diagonal.len()).filter(|&i| diagonal[i] > 1e-12 * largest).collect();
    let mut errors = vec![None; diagonal.len()];
    if let Some(factor) = information.select_rows(&informed).select_columns(&informed).cholesky() {
        for (&i, variance) in informed.iter().zip(&factor.inverse().diagonal()) {
            errors[i] = Some(variance.sqrt()).filter(|error| error.is_finite());
        }
    }
    errors
}
