//! A fitted ARIMA model.

use super::arma::Arma;
use super::estimate::{Data, Objective};
use super::kalman::Kalman;
use super::search::Trial;
use super::{ArimaSpec, describe};
use crate::models::family::{Model, NEGLIGIBLE_ERROR, Projection};
use crate::models::{Candidate, Estimate, Method, Summary};
use crate::numeric::lanes::{broadcast, first};
use crate::numeric::sample::present;
use crate::{Error, Result};

pub(in crate::models) struct Arima {
    data: Data,
    spec: ArimaSpec,
    fit: Trial,
    candidates: Vec<Candidate>,
    arma: Arma,
}

impl Arima {
    pub(super) fn new(data: Data, spec: ArimaSpec, fit: Trial, candidates: Vec<Candidate>) -> Result<Self> {
        let arma = Arma::new(&fit.order, &broadcast(&fit.coefficients));
        let model = Self { data, spec, fit, candidates, arma };
        if model.data.has_gaps() && !model.filter().0.is_determined() {
            let message = "One season has too few values to take a seasonal difference. Set D to 0, or fill its gaps.";
            return Err(Error::Unfit(message.into()));
        }
        Ok(model)
    }

    fn objective(&self) -> Objective<'_> {
        Objective::new(&self.data, self.fit.order)
    }

    /// The filter after the last value, and the standardised innovations that it met.
    fn filter(&self) -> (Kalman<'_>, Vec<f64>) {
        let noise = self.objective().noise(&broadcast(&self.fit.coefficients));
        let mut residuals = vec![f64::NAN; noise.len()];
        let mut filter = Kalman::new(&self.arma, &self.fit.order);
        filter.whiten(&noise, |t, innovation| residuals[t] = first(innovation));
        (filter, residuals)
    }

    fn estimates(&self) -> Vec<Estimate> {
        let Trial { order, coefficients, minimum, .. } = &self.fit;
        let is_exact = minimum.sum_of_squares < self.data.count as f64 * NEGLIGIBLE_ERROR.powi(2);
        let errors =
            if is_exact { vec![None; coefficients.len()] } else { self.objective().standard_errors(coefficients) };
        let mut estimates = Vec::new();
        for (name, block) in ["AR", "MA", "Seasonal AR", "Seasonal MA"].into_iter().zip(order.blocks()) {
            estimates.extend(
                block.zip(1..).map(|(i, lag)| Estimate::new(format!("{name} {lag}"), coefficients[i], errors[i])),
            );
        }
        if order.constant {
            let (i, unit) = (order.serial_terms(), self.data.sample.unit);
            let constant = (coefficients[i] + self.data.centre) * unit;
            estimates.push(Estimate::new("Constant", constant, errors[i].map(|error| error * unit)));
        }
        estimates
    }
}

impl Model for Arima {
    fn project(&self, horizon: usize) -> Projection {
        let (filter, residuals) = self.filter();
        let mut projection = filter.project(horizon);
        let trend = self.objective().trend(&broadcast(&self.fit.coefficients), residuals.len() + horizon);
        projection.mean.iter_mut().zip(&trend[residuals.len()..]).for_each(|(mean, &trend)| *mean += first(trend));
        let spare = self.data.count - self.fit.order.parameters();
        projection.covariance *= present(&residuals).map(|residual| residual * residual).sum::<f64>() / spare as f64;
        projection
    }

    fn residuals(&self) -> Vec<f64> {
        self.filter().1
    }

    fn summary(&self) -> Summary {
        let Trial { order, minimum, is_stable, .. } = &self.fit;
        let estimates = self.estimates();
        Summary {
            name: order.to_string(),
            description: describe::in_words(order),
            chosen: Some(Method::Arima(order.spec())),
            equation: describe::equation(order, &estimates),
            estimates,
            parameters: order.parameters(),
            serial_terms: order.serial_terms(),
            differencing: order.differencing,
            likelihood: Some(self.data.sample.likelihood(minimum.sum_of_squares, self.data.count, order.parameters())),
            candidates: if self.candidates.len() > 1 { self.candidates.clone() } else { Vec::new() },
            notes: describe::notes(&self.spec, order),
            warnings: describe::warnings(order, *is_stable, self.data.count),
            ..Summary::default()
        }
    }
}
