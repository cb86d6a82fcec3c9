//! Box-Jenkins transfer functions: a series driven by inputs, plus seasonal ARIMA noise.
//!
//! The estimator is ARIMA's. This folder lines the inputs up, chooses their lags ([`identify`]), carries their
//! uncertainty into the forecast ([`variant`]), and follows the paper's manual procedure ([`prewhiten`]).

mod describe;
mod identify;
mod model;
mod prewhiten;
mod problem;
mod variant;

pub use describe::{Influence, Response};
pub(super) use identify::fit;
pub use prewhiten::{Prewhitened, prewhiten};
use serde::{Deserialize, Serialize};

use super::arima::ArimaSpec;

/// A transfer function's settings, other than its inputs'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TransferSpec {
    /// The target's differencing, its constant and the noise model.
    pub noise: ArimaSpec,
    /// Whether ranges allow for error in the estimates. R and SPSS treat them as known.
    pub has_parameter_error: bool,
}

impl Default for TransferSpec {
    fn default() -> Self {
        Self { noise: ArimaSpec::default(), has_parameter_error: true }
    }
}
