//! Where a smoother starts.

use serde::{Deserialize, Serialize};

use super::{Seasonality, Trend};
use crate::numeric::regression::Line;
use crate::numeric::sample::{average, mean};
use crate::stats::SeasonalPattern;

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

    /// A first guess for a search: the seasons of the first few cycles, and a line through the first values without them.
    pub(super) fn from_first_cycles(values: &[f64], season: usize, seasonality: Option<Seasonality>) -> Self {
        let as_ratios = seasonality == Some(Seasonality::Multiplicative);
        let early = &values[..values.len().min(6 * season)];
        let pattern =
            seasonality.map_or(SeasonalPattern::none(), |_| SeasonalPattern::classical(early, season, as_ratios));
        let adjusted = pattern.remove(&values[..values.len().min((2 * season).max(8))]);
        let line = Line::through(&adjusted);
        // A start at or below zero would rule out the multiplicative forms of a positive series.
        let is_sound = line.intercept * adjusted[0] > 0.0;
        Self { level: if is_sound { line.intercept } else { adjusted[0] }, trend: line.slope, seasons: pattern.effects }
    }

    /// The guess for a model with this trend. One without any starts at the first value's level.
    pub(super) fn suited_to(&self, trend: Trend) -> Self {
        Self { level: self.level + if trend == Trend::None { self.trend } else { 0.0 }, ..self.clone() }
    }

    /// The same components for values multiplied by `factor`.
    pub(super) fn scaled(&self, factor: f64, seasonality: Seasonality) -> Self {
        let seasonal_factor = if seasonality == Seasonality::Additive { factor } else { 1.0 };
        let seasons = self.seasons.iter().map(|term| term * seasonal_factor).collect();
        Self { level: self.level * factor, trend: self.trend * factor, seasons }
    }
}
