//! Identification: what a series looks like under a chosen transform and differencing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::models::arima::suggest_differencing;
use crate::numeric::sample::{is_flat, magnitude, present};
use crate::series::{Differencing, Series, Transform};
use crate::stats::{Adf, Correlogram, Deterministic, Kpss};
use crate::{Error, Monitor, Result};

/// Transform a series, and test what is left.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Explore {
    /// The series.
    pub series: Arc<Series>,
    /// Plain values or logs.
    pub transform: Transform,
    /// The differences to take.
    pub differencing: Differencing,
    /// Whether the tests allow for a straight-line trend.
    pub around_trend: bool,
}

/// A transformed series and its statistics. Each is absent where the values are too few or do not vary.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exploration {
    /// The series after the transform and differencing.
    pub transformed: Series,
    /// Its ACF and PACF.
    pub correlogram: Option<Correlogram>,
    /// The test that presumes it stationary.
    pub kpss: Option<Kpss>,
    /// The test that presumes it is not.
    pub adf: Option<Adf>,
    /// The differencing that the automatic search would take.
    pub suggested: Differencing,
}

impl Job for Explore {
    type Output = Exploration;

    fn run(&self, _: Monitor) -> Result<Exploration> {
        let season = self.series.frequency().season();
        let values = self.transform.apply(&self.series)?;
        let lost = self.differencing.lost(season);
        let changes = self.differencing.apply(&values, season);
        let count = present(&changes).count();
        Error::require_values("This view", lost + 2, lost.min(values.len()) + count)?;

        let transformed = Series::new(self.series.name.clone(), self.series.start.after(lost), &changes);
        // Rounding error left by differencing would otherwise pass for a pattern.
        let varying = Some(&transformed.values).filter(|changes| !is_flat(changes, magnitude(&values)));
        let around = if self.around_trend { Deterministic::Trend } else { Deterministic::Level };
        Ok(Exploration {
            correlogram: varying
                .and_then(|changes| Correlogram::new(changes, Correlogram::default_lags(count, season))),
            kpss: varying.and_then(|changes| Kpss::new(changes, self.around_trend, Kpss::default_lags(count))),
            adf: varying.and_then(|changes| Adf::new(changes, around, Adf::default_lags(count))),
            suggested: suggest_differencing(&values, season, None, None),
            transformed,
        })
    }
}
