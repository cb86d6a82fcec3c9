//! Where a smoother starts.

use serde::{Deserialize, Serialize};

use super::Seasonality;
use crate::numeric::regression::Line;
use crate::numeric::sample::{average, mean};

/// The components just before the first value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartValues {
    /// The level.
    pub level: f64,
    /// The change per period.
    pub trend: f64,
    /// One term a season, beginning with that of the first value.
    pub seasons: Vec<f64>,
}

impl StartValues {
    /// A least-squares line, and each season's mean distance from it or ratio to it.
    ///
    /// Ratios need the line to stay above zero. Where steep growth takes it below, ever earlier parts of the values
    /// are used. Also returns how many were.
    pub(super) fn by_regression(values: &[f64], season: usize, seasonality: Seasonality) -> (Self, usize) {
        let mut used = values.len();
        let mut line = Line::through(values);
        while seasonality == Seasonality::Multiplicative && line.intercept.min(line.at(used - 1)) <= 0.0 {
            if used > 2 * season {
                used = (used / 2).max(2 * season);
                line = Line::through(&values[..used]);
            } else {
                line = Line { intercept: mean(&values[..used]), slope: 0.0 };
            }
        }
        let term = |place: usize| {
            let times = (place..used).step_by(season);
            let (term, neutral) = match seasonality {
                Seasonality::Additive => (average(times.map(|t| values[t] - line.at(t))), 0.0),
                Seasonality::Multiplicative => (average(times.map(|t| values[t] / line.at(t))), 1.0),
            };
            if season == 1 || term.is_nan() { neutral } else { term }
        };
        (Self { level: line.intercept, trend: line.slope, seasons: (0..season).map(term).collect() }, used)
    }

    /// The same components for values multiplied by `factor`.
    pub(super) fn scaled(&self, factor: f64, seasonality: Seasonality) -> Self {
        let seasonal_factor = if seasonality == Seasonality::Additive { factor } else { 1.0 };
        let seasons = self.seasons.iter().map(|term| term * seasonal_factor).collect();
        Self { level: self.level * factor, trend: self.trend * factor, seasons }
    }
}
