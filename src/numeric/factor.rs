//! Square roots of covariance matrices.

use nalgebra::{Cholesky, DMatrix};

/// The lower-triangular `L` with `L Lᵀ = covariance`.
///
/// A little is added to the diagonal, so that a singular covariance, such as an exact fit's, has one too.
pub(crate) fn lower_factor(mut covariance: DMatrix<f64>) -> DMatrix<f64> {
    let ridge = 1e-12 * covariance.trace() + f64::MIN_POSITIVE;
    (0..covariance.nrows()).for_each(|i| covariance[(i, i)] += ridge);
    Cholesky::new_unchecked(covariance).unpack()
}
