//! Replaying the past: from each origin, fit afresh on what was known then, and forecast.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::training_part;
use crate::models::{Forecast, Level, ModelSpec, fit};
use crate::series::{Period, Series};
use crate::{Error, Monitor, Progress, Result};

/// Where a back-test forecasts from, and how far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The number of periods known at each origin.
    pub origins: Range<usize>,
    /// The number of periods forecast from each. All of them have happened.
    pub horizon: usize,
    /// Whether models are told what their inputs really did next. No real forecast knows that.
    pub has_actual_inputs: bool,
}

impl Plan {
    /// The most origins that may be asked for.
    pub const MOST_ORIGINS: usize = 200;

    /// The papers' test: one forecast, of everything after the cut-off.
    pub fn holdout(series: &Series, cutoff: Period) -> Result<Self> {
        let known = training_part(series, cutoff)?.values.len();
        Ok(Self { origins: known..known + 1, horizon: series.values.len() - known, has_actual_inputs: false })
    }

    /// The latest `origins` origins, or as many as leave two cycles, and at least eight periods, to train on.
    pub fn rolling(series: &Series, origins: usize, horizon: usize) -> Result<Self> {
        Error::require_within("The number of origins", origins, 1, Self::MOST_ORIGINS)?;
        Error::require_within("The horizon", horizon, 1, Forecast::LONGEST)?;
        let (length, fewest) = (series.values.len(), (2 * series.frequency().season()).max(8));
        if length < fewest + horizon {
            let (ahead, needed) = (series.frequency().count(horizon), fewest + horizon);
            return Err(Error::Unfit(format!(
                "A back-test {ahead} ahead needs {needed} periods, and this series has {length}. Look fewer periods ahead, or use a single hold-out."
            )));
        }
        let end = length - horizon + 1;
        Ok(Self { origins: end.saturating_sub(origins).max(fewest)..end, horizon, has_actual_inputs: false })
    }

    /// Twenty, or more where forecasts overlap so much that twenty could not tell models apart.
    pub fn default_origins(horizon: usize) -> usize {
        (4 * horizon).clamp(20, Self::MOST_ORIGINS)
    }
}

/// What a model said about one period.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    /// The point forecast.
    pub median: f64,
    /// The 80% and 95% intervals.
    pub intervals: [(f64, f64); 2],
}

/// A model's predictions from each origin of a plan, or why it had none.
pub type Track = Vec<Result<Vec<Prediction>>>;

/// Runs a plan. Everything automatic is redone at each origin, from the data known then.
pub fn replay(series: &Series, spec: &ModelSpec, plan: &Plan, monitor: Monitor) -> Track {
    let predict = |(done, known): (usize, usize)| {
        monitor(Progress::Origins { done, total: plan.origins.len() });
        let past = series.head(known);
        let mut spec = if plan.has_actual_inputs { spec.clone() } else { spec.known_at(past.end()) };
        // The user's rulings on unusual values were made with hindsight.
        spec.rulings.clear();
        let forecast = fit(&past, &spec, &|_| ())?.forecast(plan.horizon)?;
        let prediction = |step| Prediction {
            median: forecast.median(step),
            intervals: Level::USUAL.map(|level| forecast.interval(step, level)),
        };
        Ok(forecast.steps().map(prediction).collect())
    };
    plan.origins.clone().enumerate().map(predict).collect()
}
