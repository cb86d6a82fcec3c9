//! Testing models on values that they have not seen.

mod backtest;
mod comparison;
mod holdout;
mod lineup;

pub use backtest::{Plan, Prediction, Track, replay};
pub use comparison::{Comparison, Contender, Gap, Measure, Standing};
pub(crate) use holdout::training_part;
pub use holdout::{Holdout, cutoffs};
pub use lineup::{gain, ladder, lineup};
