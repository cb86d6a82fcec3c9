//! Numerical building blocks that know nothing of time series.

pub mod distribution;
pub(crate) mod factor;
pub(crate) mod hessian;
pub(crate) mod lanes;
pub(crate) mod least_squares;
pub(crate) mod polynomial;
pub mod random;
pub(crate) mod regression;
pub(crate) mod sample;
