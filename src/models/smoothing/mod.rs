//! Exponential smoothing: a level, a trend and a season, each nudged by every new error.

mod holt_winters;
mod recursion;
mod start;

pub(super) use holt_winters::fit_holt_winters;
pub use holt_winters::{Damping, HoltWintersSpec};
pub use recursion::Seasonality;
pub use start::StartValues;
