//! Seasonal ARIMA by exact maximum likelihood, with or without inputs.
//!
//! [`search`] walks over orders, [`estimate`] fits one, and the likelihood comes from [`chandrasekhar`] or, across
//! gaps, from [`kalman`], which also forecasts. Moving-average terms have Box and Jenkins's sign, as in SPSS.

mod arma;
mod chandrasekhar;
mod describe;
mod differencing;
mod effect;
mod estimate;
mod gaps;
mod kalman;
mod model;
mod order;
mod search;
mod trial;

pub(crate) use differencing::suggest_differencing;
pub(super) use effect::Effect;
pub use effect::Lags;
pub(super) use estimate::Data;
pub(super) use kalman::integrate;
pub(super) use model::Arima;
pub use order::ArimaSpec;
pub(super) use order::Order;
pub(super) use search::{fit, search};
pub(super) use trial::{Criterion, Trial};
