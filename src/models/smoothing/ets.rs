//! One ETS model (Hyndman, Koehler, Ord and Snyder, 2008), with its weights and start values fitted together by
//! maximum likelihood.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::recursion::{Gains, SeasonBase, Smoother};
use super::{Seasonality, StartValues};
use crate::models::family::{Projection, Sample};
use crate::numeric::lanes::{GeometricMean, Lanes, broadcast, first};
use crate::numeric::least_squares::{Bound, Minimum, Residuals};

/// Whether errors and seasonal swings have a fixed size, or one in proportion to the level.
pub type Errors = Seasonality;

/// What becomes of the trend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trend {
    /// There is none.
    None,
    /// It carries on in full.
    Linear,
    /// It fades.
    Damped,
}

/// The shape of one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::models) struct Form {
    pub(in crate::models) errors: Errors,
    pub(in crate::models) trend: Trend,
    pub(in crate::models) season: Option<Seasonality>,
}

impl Form {
    /// Which of the level, trend, season and damping weights it has.
    pub(super) fn weights(self) -> [bool; 4] {
        [true, self.trend != Trend::None, self.season.is_some(), self.trend == Trend::Damped]
    }

    pub(super) fn weight_count(self) -> usize {
        self.weights().into_iter().filter(|&has| has).count()
    }

    /// Weights and start values. The last seasonal term follows from the others.
    pub(super) fn parameters(self, season: usize) -> usize {
        self.weight_count() + 1 + usize::from(self.trend != Trend::None) + self.season.map_or(0, |_| season - 1)
    }

    pub(super) fn is_multiplicative(self) -> bool {
        self.errors == Errors::Multiplicative || self.season == Some(Seasonality::Multiplicative)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |kind: Seasonality| if kind == Seasonality::Additive { "A" } else { "M" };
        let trend = ["N", "A", "Ad"][self.trend as usize];
        write!(f, "ETS({},{trend},{})", letter(self.errors), self.season.map_or("N", letter))
    }
}

/// The range of each weight, as a share of the most that the usual region allows.
pub(super) const RANGES: [[f64; 2]; 4] = [[1e-4, 0.9999], [1e-4, 1.0], [1e-4, 1.0], [0.8, 0.98]];

/// The likelihood of one form, posed as least squares. Its parameters are the form's weights, then its start values.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    pub(super) sample: &'a Sample,
    pub(super) form: Form,
}

impl Objective<'_> {
    pub(super) fn parameters(self, weights: [f64; 4], start: &StartValues) -> Vec<f64> {
        let weights = weights.into_iter().zip(self.form.weights()).filter_map(|(weight, has)| has.then_some(weight));
        let trend = (self.form.trend != Trend::None).then_some(start.trend);
        let seasons = &start.seasons[..self.form.season.map_or(0, |_| start.seasons.len() - 1)];
        weights.chain([start.level]).chain(trend).chain(seasons.iter().copied()).collect()
    }

    pub(super) fn smoother(self, parameters: &[Lanes]) -> Smoother {
        let mut rest = parameters.iter().copied();
        let mut take = |has: bool, otherwise: Lanes| if has { rest.next().unwrap_or(otherwise) } else { otherwise };
        let [_, has_trend, has_season, has_damping] = self.form.weights();
        let alpha = take(true, Lanes::ZERO);
        let gains = Gains {
            level: alpha,
            trend: alpha * take(has_trend, Lanes::ZERO),
            season: (1.0 - alpha) * take(has_season, Lanes::ZERO),
            damping: take(has_damping, Lanes::ONE),
        };
        let (level, trend) = (take(true, Lanes::ZERO), take(has_trend, Lanes::ZERO));
        let seasonality = self.form.season.unwrap_or_default();
        let mut seasons = Vec::with_capacity(self.sample.season);
        seasons.extend(rest);
        let total = if seasonality == Seasonality::Additive { 0.0 } else { self.sample.season as f64 };
        seasons.push(seasons.iter().fold(Lanes::splat(total), |left, &term| left - term));
        Smoother { seasonality, season_base: SeasonBase::Predicted, gains, level, trend, seasons, place: 0 }
    }

    /// Runs the fitted model, giving `emit` each value's index, prediction and error.
    pub(super) fn run(self, fit: &Minimum, mut emit: impl FnMut(usize, f64, f64)) -> Smoother {
        let mut smoother = self.smoother(&broadcast(&fit.parameters));
        smoother.run(&self.sample.values, |t, prediction, error| emit(t, first(prediction), first(error)));
        smoother
    }

    pub(super) fn project(self, fit: &Minimum, horizon: usize) -> Projection {
        let size = |prediction: f64| if self.form.errors == Errors::Additive { 1.0 } else { prediction };
        let mut sum_of_squares = 0.0;
        let smoother = self.run(fit, |_, prediction, error| sum_of_squares += (error / size(prediction)).powi(2));
        let spare = self.sample.count().saturating_sub(fit.parameters.len()).max(1);
        smoother.project(horizon, |prediction| size(prediction) * (sum_of_squares / spare as f64).sqrt())
    }
}

impl Residuals for Objective<'_> {
    fn count(&self) -> usize {
        self.sample.values.len()
    }

    fn bounds(&self) -> Vec<Bound> {
        let weights = RANGES.into_iter().zip(self.form.weights()).filter(|&(_, has)| has);
        let mut bounds: Vec<Bound> = weights.map(|([low, high], _)| Bound::Closed(low, high)).collect();
        bounds.resize(self.form.parameters(self.sample.season), Bound::Free);
        bounds
    }

    fn evaluate(&mut self, parameters: &[Lanes], residuals: &mut [Lanes]) {
        residuals.fill(Lanes::ZERO);
        let mut smoother = self.smoother(parameters);
        if self.form.errors == Errors::Additive {
            return smoother.run(&self.sample.values, |t, _, error| residuals[t] = error);
        }
        // Scaling relative errors by the predictions' geometric mean folds the likelihood's Jacobian into their squares.
        let (mut predictions, mut lowest, mut count) = (GeometricMean::new(), Lanes::ONE, 0);
        smoother.run(
            &self.sample.values,
            #[inline(always)]
            |t, prediction, error| {
                residuals[t] = error / prediction;
                predictions.include(prediction);
                lowest = lowest.fast_min(prediction);
                count += 1;
            },
        );
        let scale = if first(lowest) > 0.0 { predictions.over(count) } else { Lanes::splat(f64::NAN) };
        residuals.iter_mut().for_each(|residual| *residual *= scale);
    }
}
