//! The few tail probabilities and quantiles that tests and intervals need.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal, StudentsT};

/// The standard normal value with this probability below it.
pub(crate) fn normal_quantile(probability: f64) -> f64 {
    Normal::standard().inverse_cdf(probability)
}

/// The probability that a standard normal value exceeds `z`.
pub(crate) fn normal_tail(z: f64) -> f64 {
    Normal::standard().sf(z)
}

/// The two-sided p-value of a t ratio; nothing without degrees of freedom.
pub(crate) fn two_sided_t(ratio: f64, degrees_of_freedom: usize) -> Option<f64> {
    let distribution = StudentsT::new(0.0, 1.0, degrees_of_freedom as f64).ok()?;
    ratio.is_finite().then(|| 2.0 * distribution.sf(ratio.abs()))
}

/// The probability that a chi-squared value exceeds `statistic`; nothing without degrees of freedom.
pub(crate) fn chi_squared_tail(statistic: f64, degrees_of_freedom: usize) -> Option<f64> {
    let distribution = ChiSquared::new(degrees_of_freedom as f64).ok()?;
    statistic.is_finite().then(|| distribution.sf(statistic))
}

/// The quantile of Student's t with four degrees of freedom, which has a closed form (Shaw, 2006).
pub(crate) fn t4_quantile(probability: f64) -> f64 {
    let root = (4.0 * probability * (1.0 - probability)).sqrt();
    2.0 * ((root.acos() / 3.0).cos() / root - 1.0).max(0.0).sqrt().copysign(probability - 0.5)
}
