//! The papers' test: fit up to a cut-off, and forecast the rest.

use serde::{Deserialize, Serialize};

use crate::models::{FittedModel, Forecast};
use crate::series::{Period, Series};
use crate::stats::Accuracy;
use crate::{Error, Result};

/// Every cut-off that leaves something to train on and something to test on, latest first.
pub fn cutoffs(series: &Series) -> impl DoubleEndedIterator<Item = Period> {
    (2..series.values.len().saturating_sub(1)).rev().take(Forecast::LONGEST).map(|index| series.start.after(index))
}

/// The series up to and including `cutoff`, which must be one of its [`cutoffs`].
pub(crate) fn training_part(series: &Series, cutoff: Period) -> Result<Series> {
    Error::require_values("A hold-out", 4, series.values.len())?;
    match cutoff.since(series.start).filter(|_| cutoffs(series).any(|allowed| allowed == cutoff)) {
        Some(index) => Ok(series.head(index + 1)),
        None => {
            let [first, last] = [cutoffs(series).next_back(), cutoffs(series).next()].map(|end| end.unwrap_or(cutoff));
            Err(Error::setting("The training cut-off", cutoff, format!("from {first} to {last}")))
        }
    }
}

/// A forecast from a cut-off, beside what happened.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Holdout {
    /// The forecast of every period held out.
    pub forecast: Forecast,
    /// Its errors.
    pub accuracy: Option<Accuracy>,
}

impl Holdout {
    /// Tests a model that was fitted to the first `trained` periods of `series`.
    pub fn new(model: &FittedModel, series: &Series, trained: usize) -> Result<Self> {
        let actual = &series.values[trained..];
        let forecast = model.forecast(actual.len())?;
        Ok(Self { accuracy: Accuracy::new(actual, &forecast.medians(), 0), forecast })
    }
}
