//! The smoothing recursion, in error-correction form.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::StartValues;
use crate::models::family::Projection;
use crate::numeric::lanes::{Lanes, first};

/// How the season combines with the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seasonality {
    /// Swings of a fixed size.
    #[default]
    Additive,
    /// Swings in proportion to the level.
    Multiplicative,
}

/// The level against which a multiplicative season is updated: the one point where the two families' algebra differs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SeasonBase {
    /// The level after it has learnt from the error, as in Holt-Winters.
    Updated,
    /// The level that made the prediction, as in ETS.
    Predicted,
}

/// The share of each error that goes to each component, and the share of the trend that lasts a period.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    pub(super) level: Lanes,
    pub(super) trend: Lanes,
    pub(super) season: Lanes,
    pub(super) damping: Lanes,
}

/// A smoother part way through a series. Without a season it has one seasonal term, which stays neutral.
#[derive(Clone)]
pub(super) struct Smoother {
    pub(super) seasonality: Seasonality,
    pub(super) season_base: SeasonBase,
    pub(super) gains: Gains,
    pub(super) level: Lanes,
    pub(super) trend: Lanes,
    pub(super) seasons: Vec<Lanes>,
    /// Which of `seasons` comes next.
    pub(super) place: usize,
}

impl Smoother {
    /// Predicts one period, then learns from the error that `error_of` gives for that prediction.
    #[inline(always)]
    fn step(&mut self, error_of: impl FnOnce(Lanes) -> Lanes) {
        let Gains { level, trend, season, damping } = self.gains;
        let seasonal = &mut self.seasons[self.place];
        self.trend *= damping;
        self.level += self.trend;
        match self.seasonality {
            Seasonality::Additive => {
                let error = error_of(self.level + *seasonal);
                self.level += level * error;
                self.trend += trend * error;
                *seasonal += season * error;
            }
            Seasonality::Multiplicative => {
                let error = error_of(self.level * *seasonal);
                let (adjusted, predicted) = (error * (1.0 / *seasonal), self.level);
                self.level += level * adjusted;
                self.trend += trend * adjusted;
                *seasonal +=
                    season * error / if self.season_base == SeasonBase::Updated { self.level } else { predicted };
            }
        }
        self.place = if self.place + 1 == self.seasons.len() { 0 } else { self.place + 1 };
    }

    pub(super) fn start_values(&self) -> StartValues {
        StartValues {
            level: first(self.level),
            trend: first(self.trend),
            seasons: self.seasons.iter().copied().map(first).collect(),
        }
    }

    /// Runs over `values`, giving `emit` each one's index, prediction and error. A gap teaches nothing.
    pub(super) fn run(&mut self, values: &[f64], mut emit: impl FnMut(usize, Lanes, Lanes)) {
        for (t, &value) in values.iter().enumerate() {
            self.step(
                #[inline(always)]
                |prediction| {
                    if value.is_nan() {
                        return Lanes::ZERO;
                    }
                    emit(t, prediction, value - prediction);
                    value - prediction
                },
            );
        }
    }

    /// The coming values, given the standard deviation of the one-step error at each prediction.
    ///
    /// The effect of each error on later values is measured by feeding a small one through the recursion. That is
    /// exact for additive forms, and right to first order for multiplicative ones.
    pub(super) fn project(&self, horizon: usize, deviation: impl Fn(f64) -> f64) -> Projection {
        const SMALL: f64 = 1e-3;
        let mut smoother = self.clone();
        let mut mean = Vec::with_capacity(horizon);
        let mut effects = DMatrix::zeros(horizon, horizon);
        for origin in 0..horizon {
            let mut shocked = smoother.clone();
            smoother.step(|prediction| {
                mean.push(first(prediction));
                Lanes::ZERO
            });
            let size = deviation(mean[origin]);
            effects[(origin, origin)] = size;
            shocked.step(|_| Lanes::from_array([0.0, SMALL, -SMALL, 0.0]));
            for later in origin + 1..horizon {
                shocked.step(|prediction| {
                    let [_, up, down, _] = prediction.to_array();
                    effects[(later, origin)] = size * (up - down) / (2.0 * SMALL);
                    Lanes::ZERO
                });
            }
        }
        Projection { mean, covariance: &effects * effects.transpose() }
    }
}
