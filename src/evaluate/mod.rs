//! Testing models on values that they have not seen.

mod holdout;

pub use holdout::{Holdout, cutoffs, training_part};
