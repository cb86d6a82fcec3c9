//! Testing models on values that they have not seen.

mod backtest;
mod comparison;
mod holdout;

pub use backtest::{Plan, Prediction, Track, replay};
pub use comparison::{Comparison, Contender, Gap, Measure, Standing, with_baselines};
pub use holdout::{Holdout, cutoffs, training_part};
