//! Correlograms, hypothesis tests and error measures. NaN marks a gap in every input.

mod accuracy;
mod correlogram;
mod normality;
mod seasonality;
mod stationarity;

pub use accuracy::{Accuracy, normalized_bic};
pub use correlogram::{Correlogram, LjungBox};
pub use normality::{ShapiroWilk, normal_scores};
pub(crate) use seasonality::{Decomposition, fill_gaps};
pub use stationarity::{Adf, Deterministic, Kpss};
