//! Forecasting models: one folder a family, behind [`fit`].

pub mod anomalies;
pub mod arima;
mod baseline;
mod cautions;
mod combination;
mod diagnostics;
mod family;
mod fitted;
mod forecast;
pub mod inputs;
mod nested_option;
pub mod network;
pub mod smoothing;
mod spec;
mod summary;
mod theta;
pub mod transfer;

pub use baseline::Baseline;
pub use diagnostics::{Adequacy, Diagnostics};
pub use fitted::{FittedModel, fit};
pub use forecast::{Forecast, Level};
pub use spec::{Method, ModelSpec};
pub use summary::{Candidate, Contribution, Equation, Estimate, Likelihood, Summary, Verdict};
