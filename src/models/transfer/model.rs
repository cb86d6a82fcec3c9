//! A fitted transfer function: the best variant, and the close rivals that share in its forecast.

use nalgebra::{DMatrix, DVector};

use super::problem::Choice;
use super::variant::Variant;
use super::{TransferSpec, describe};
use crate::Result;
use crate::models::Summary;
use crate::models::arima::Order;
use crate::models::family::{Model, Projection};
use crate::models::inputs::{Driver, Scenario};

pub(in crate::models) struct Transfer {
    pub(super) spec: TransferSpec,
    /// Each with its share of the forecast. The first is the best, and the one described.
    pub(super) variants: Vec<(f64, Variant)>,
    /// What the search scored, best first.
    pub(super) candidates: Vec<(Choice, Order, f64)>,
}

impl Transfer {
    pub(super) fn best(&self) -> &Variant {
        &self.variants[0].1
    }
}

impl Model for Transfer {
    fn project(&self, horizon: usize) -> Projection {
        // Only a scenario can be impossible.
        self.project_under(horizon, &Scenario::default()).unwrap_or_else(|_| Projection::impossible(horizon))
    }

    fn project_under(&self, horizon: usize, scenario: &Scenario) -> Result<Projection> {
        let problem = &self.best().problem;
        let prospect = |driver: &Driver| {
            driver.prospect(problem.end().after(horizon), scenario.of(&driver.name), self.spec.has_parameter_error)
        };
        let prospects = problem.drivers.iter().map(prospect).collect::<Result<Vec<_>>>()?;
        let projections: Vec<(f64, Projection)> =
            self.variants.iter().map(|(weight, variant)| (*weight, variant.project(&prospects, horizon))).collect();

        let own_mean = |own: &Projection| DVector::from_column_slice(&own.mean);
        let mean = projections.iter().fold(DVector::zeros(horizon), |sum, (weight, own)| sum + own_mean(own) * *weight);
        let error =
            self.spec.has_parameter_error.then(|| self.best().parameter_error(&prospects, &projections[0].1.mean));
        let mut covariance = error.flatten().unwrap_or_else(|| DMatrix::zeros(horizon, horizon));
        for (weight, own) in &projections {
            let disagreement = own_mean(own) - &mean;
            covariance += (&own.covariance + &disagreement * disagreement.transpose()) * *weight;
        }
        Ok(Projection { mean: mean.data.into(), covariance })
    }

    fn residuals(&self) -> Vec<f64> {
        self.best().residuals()
    }

    fn uses_inputs(&self) -> bool {
        self.best().links().any(|link| link.driver.input.values().is_some())
    }

    fn event_effects(&self, length: usize) -> Vec<f64> {
        self.best().event_effects(length)
    }

    fn warnings(&self) -> Vec<String> {
        self.best().links().flat_map(|link| link.driver.warnings(self.best().problem.end())).collect()
    }

    fn summary(&self) -> Summary {
        describe::summary(self)
    }
}
