//! Seasonal ARIMA by exact maximum likelihood.
//!
//! [`search`] walks over orders, [`estimate`] fits one, and the likelihood comes from [`chandrasekhar`] or, across
//! gaps, from [`kalman`], which also forecasts. Moving-average terms have Box and Jenkins's sign, as in SPSS.

mod arma;
mod chandrasekhar;
mod describe;
mod differencing;
mod estimate;
mod kalman;
mod model;
mod order;
mod search;

pub(crate) use differencing::suggest_differencing;
pub use order::{ArimaSpec, Order};
pub(super) use search::fit;
