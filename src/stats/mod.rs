//! Correlograms, hypothesis tests and error measures. NaN marks a gap in every input.

mod accuracy;
mod association;
mod correlogram;
mod cross_correlation;
mod diebold_mariano;
mod normality;
mod paired;
mod seasonal_pattern;
mod seasonality;
mod stationarity;

pub use accuracy::{Accuracy, normalized_bic};
pub use association::{Association, Link, seasonless_changes};
pub use correlogram::{Correlogram, LjungBox};
pub use cross_correlation::{CrossCorrelogram, correlation};
pub use diebold_mariano::{DieboldMariano, Window};
pub use normality::ShapiroWilk;
pub(crate) use normality::normal_scores;
pub use paired::TTest;
pub(crate) use seasonal_pattern::{SeasonalPattern, is_seasonal};
pub(crate) use seasonality::{Decomposition, fill_gaps};
pub use stationarity::{Adf, Deterministic, Kpss};
