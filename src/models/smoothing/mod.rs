//! Exponential smoothing: a level, a trend and a season, each nudged by every new error.

mod describe;
mod ets;
mod ets_search;
mod holt_winters;
mod recursion;
mod reverting;
mod start;

pub use ets::{Errors, Trend};
pub use ets_search::EtsSpec;
pub(super) use ets_search::{Ets, fit_ets};
pub(super) use holt_winters::fit_holt_winters;
pub use holt_winters::{Damping, HoltWintersSpec, Start};
pub use recursion::Seasonality;
pub(super) use reverting::fit_reverting;
pub use start::StartValues;
