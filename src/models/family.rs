//! What every family of models is given, and what it must give back.

use nalgebra::DMatrix;

use super::inputs::Scenario;
use super::{Likelihood, Summary};
use crate::Result;
use crate::numeric::sample::{average, magnitude, present};

/// Errors smaller than this, in a [`Sample`]'s units, are rounding. Exact fits tie on it, so the simplest wins.
pub(super) const NEGLIGIBLE_ERROR: f64 = 1e-9;

/// A series as a family sees it: transformed, and divided by its typical step so that its units cannot matter.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// The first and last are never gaps.
    pub(super) values: Vec<f64>,
    pub(super) season: usize,
    /// What the values were divided by.
    pub(super) unit: f64,
}

impl Sample {
    pub(super) fn new(values: &[f64], season: usize) -> Self {
        let (step, size) = (typical_step(values), magnitude(values));
        let unit = [step, size].into_iter().find(|&unit| unit > 1e-12 * size).unwrap_or(1.0);
        Self { values: values.iter().map(|value| value / unit).collect(), season, unit }
    }

    /// The number of values that are not gaps.
    pub(super) fn count(&self) -> usize {
        present(&self.values).count()
    }

    pub(super) fn is_positive(&self) -> bool {
        present(&self.values).all(|value| value > 0.0)
    }

    /// Whether errors can be taken as a share of the level. Where a value dips towards zero, they cannot.
    pub(super) fn has_proportional_errors(&self) -> bool {
        moves_in_proportion(&self.values)
    }

    /// The Gaussian likelihood, in the series' own units, of `count` errors with this sum of squares.
    /// `parameters` leaves out the variance.
    pub(super) fn likelihood(&self, sum_of_squares: f64, count: usize, parameters: usize) -> Likelihood {
        let (n, k) = (count as f64, parameters as f64 + 1.0);
        let log_variance = (sum_of_squares / n).max(NEGLIGIBLE_ERROR.powi(2)).ln() + 2.0 * self.unit.ln();
        let log_likelihood = -0.5 * n * (log_variance + 1.0 + std::f64::consts::TAU.ln());
        let aicc = (n > k + 1.0).then(|| -2.0 * log_likelihood + 2.0 * k * n / (n - k - 1.0));
        Likelihood { log_likelihood, aicc }
    }
}

/// The mean and covariance of the next values, in a [`Sample`]'s units.
pub(super) struct Projection {
    pub(super) mean: Vec<f64>,
    pub(super) covariance: DMatrix<f64>,
}

impl Projection {
    /// One that no forecast can be made from.
    pub(super) fn impossible(horizon: usize) -> Self {
        Self { mean: vec![f64::NAN; horizon], covariance: DMatrix::zeros(horizon, horizon) }
    }
}

/// A model fitted to a [`Sample`].
pub(super) trait Model {
    /// The next `horizon` values.
    fn project(&self, horizon: usize) -> Projection;

    /// The same under a scenario, which matters only to a model with inputs.
    fn project_under(&self, horizon: usize, _: &Scenario) -> Result<Projection> {
        Ok(self.project(horizon))
    }

    /// What events add to each of the first `length` periods.
    fn event_effects(&self, length: usize) -> Vec<f64> {
        vec![0.0; length]
    }

    /// Whether any series was kept as an input.
    fn uses_inputs(&self) -> bool {
        false
    }

    /// The one-step error at each period of the sample, in its units, or NaN where there is none.
    fn residuals(&self) -> Vec<f64>;

    /// Whether its errors are expected to grow with the level.
    fn has_relative_errors(&self) -> bool {
        false
    }

    /// What is doubtful about the fit, as far as that is known without the cost of a summary.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// The account of the fit, in the series' units. Only this pays for standard errors.
    fn summary(&self) -> Summary;
}

/// Whether values are positive, and none is a tenth of its neighbour or less. Logs and percentages suit such a series.
pub(super) fn moves_in_proportion(values: &[f64]) -> bool {
    let known: Vec<f64> = present(values).collect();
    known.windows(2).all(|pair| pair[0].min(pair[1]) > 0.1 * pair[0].max(pair[1]).abs())
}

/// The mean size of a change from one value to the next.
pub(super) fn typical_step(values: &[f64]) -> f64 {
    average(present(values).zip(present(values).skip(1)).map(|(before, after)| (after - before).abs()))
}
