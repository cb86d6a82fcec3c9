//! A fitted ARIMA model.

use nalgebra::DMatrix;

use super::arma::Arma;
use super::estimate::{Data, Objective};
use super::kalman::Kalman;

use super::{ArimaSpec, Criterion, Effect, Order, Trial, describe};
use crate::models::family::{Model, NEGLIGIBLE_ERROR, Projection};
use crate::models::{Candidate, Estimate, Method, Summary};
use crate::numeric::lanes::{Lanes, broadcast, first};
use crate::numeric::least_squares::curvature;
use crate::numeric::polynomial::recur;
use crate::numeric::sample::{mean, present};
use crate::{Error, Result};

pub(in crate::models) struct Arima {
    data: Data,
    spec: ArimaSpec,
    fit: Trial,
    candidates: Vec<Candidate>,
}

impl Arima {
    pub(super) fn new(data: Data, spec: ArimaSpec, fit: Trial, candidates: Vec<Candidate>) -> Result<Self> {
        let model = Self { data, spec, fit, candidates };
        if model.data.has_gaps() && model.run(&model.data, &model.fit.coefficients, 0).is_none() {
            let message = "One season has too few values to take a seasonal difference. Set D to 0, or fill its gaps.";
            return Err(Error::Unfit(message.into()));
        }
        Ok(model)
    }

    /// A quick fit of one order, for a model that only shares in a forecast.
    pub(in crate::models) fn roughly(data: Data, order: Order) -> Self {
        let fit = Trial::rank(&data, Order { input_terms: data.input_terms(), ..order }, Criterion::Bic);
        Self { data, spec: order.spec(), fit, candidates: Vec::new() }
    }

    fn objective(&self) -> Objective<'_> {
        Objective::new(&self.data, self.fit.order)
    }

    pub(in crate::models) fn order(&self) -> Order {
        self.fit.order
    }

    pub(in crate::models) fn coefficients(&self) -> &[f64] {
        &self.fit.coefficients
    }

    /// Where each input's coefficients sit among the model's.
    pub(in crate::models) fn input_blocks(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.data.input_blocks(self.fit.order)
    }

    /// The standardised innovations, and the next values for shocks of unit variance. There are none if gaps have
    /// left a season unknown.
    fn run(&self, data: &Data, coefficients: &[f64], horizon: usize) -> Option<(Vec<f64>, Projection)> {
        let (order, coefficients) = (self.fit.order, broadcast(coefficients));
        let (objective, arma) = (Objective::new(data, order), Arma::new(&order, &coefficients));
        let mut residuals = vec![f64::NAN; data.sample.values.len()];
        let mut filter = Kalman::new(&arma, &order);
        filter.whiten(&objective.noise(&coefficients), |t, innovation| residuals[t] = first(innovation));
        let mut projection = filter.is_determined().then(|| filter.project(horizon))?;
        let trend = objective.trend(&coefficients, residuals.len() + horizon);
        projection.mean.iter_mut().zip(&trend[residuals.len()..]).for_each(|(mean, &trend)| *mean += first(trend));
        Some((residuals, projection))
    }

    /// The next values, given inputs that reach that far.
    pub(in crate::models) fn project_with(&self, effects: Vec<Effect>, horizon: usize) -> Projection {
        let data = Data { effects, ..self.data.clone() };
        let Some((residuals, mut projection)) = self.run(&data, &self.fit.coefficients, horizon) else {
            return Projection::impossible(horizon);
        };
        let spare = (self.data.count - self.fit.order.parameters()) as f64;
        projection.covariance *= present(&residuals).map(|residual| residual * residual).sum::<f64>() / spare;
        projection
    }

    /// The delta method: the covariance that error in the estimates gives a forecast.
    pub(in crate::models) fn parameter_error(&self, effects: Vec<Effect>, forecast: &[f64]) -> Option<DMatrix<f64>> {
        let data = &Data { effects, ..self.data.clone() };
        let parameters = &self.fit.minimum.parameters;
        let mut slopes = DMatrix::zeros(parameters.len(), forecast.len());
        for (i, value) in parameters.iter().enumerate() {
            // Towards zero, which is away from any bound.
            let (mut nudged, nudge) = (parameters.clone(), -1e-6_f64.copysign(*value));
            nudged[i] += nudge;
            let (_, moved) = self.run(data, &self.objective().coefficients(&nudged), forecast.len())?;
            moved
                .mean
                .iter()
                .zip(forecast)
                .enumerate()
                .for_each(|(step, (moved, base))| slopes[(i, step)] = (moved - base) / nudge);
        }
        // No parameter is less certain than the range that it may take, which is about 1 wide.
        let variance = self.fit.minimum.sum_of_squares / (self.data.count - parameters.len()) as f64;
        let bounded = |i: usize, j: usize| if i == j && i < self.fit.order.serial_terms() { variance } else { 0.0 };
        let information =
            curvature(&mut self.objective(), parameters).map_with_location(|i, j, entry| entry + bounded(i, j));
        Some(slopes.tr_mul(&information.cholesky()?.solve(&slopes)) * variance)
    }

    /// The differenced series less its mean, which is what the ARMA part describes.
    pub(in crate::models) fn noise(&self) -> Vec<f64> {
        let mut mean = vec![Lanes::ZERO; self.data.differenced.len()];
        self.objective().mean(
            &broadcast(&self.fit.coefficients),
            self.data.differencing.lost(self.data.sample.season),
            &mut mean,
        );
        self.data.differenced.iter().zip(mean).map(|(value, mean)| value - first(mean)).collect()
    }

    /// Centres differenced values and passes them through the inverse of the ARMA part. The autoregression drops
    /// its first values, and the moving average starts from zero.
    pub(in crate::models) fn prewhiten(&self, values: &[f64]) -> Vec<f64> {
        let Arma { ar, ma, .. } = Arma::new(&self.fit.order, &broadcast(&self.fit.coefficients));
        let centre = mean(values);
        let centred: Vec<Lanes> = values.iter().map(|value| Lanes::splat(value - centre)).collect();
        let mut shocks = Vec::new();
        for t in ar.len()..centred.len() {
            shocks.push(centred[t] - recur(&ar, &centred[..t]) + recur(&ma, &shocks));
        }
        shocks.into_iter().map(first).collect()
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
        // The inputs' estimates are named and scaled by whoever knows the inputs.
        estimates.extend((estimates.len()..coefficients.len()).map(|i| Estimate::new("", coefficients[i], errors[i])));
        estimates
    }
}

impl Model for Arima {
    fn project(&self, horizon: usize) -> Projection {
        self.project_with(Vec::new(), horizon)
    }

    fn residuals(&self) -> Vec<f64> {
        self.run(&self.data, &self.fit.coefficients, 0).map(|(residuals, _)| residuals).unwrap_or_default()
    }

    fn warnings(&self) -> Vec<String> {
        describe::warnings(&self.fit.order, self.fit.is_stable, self.data.count)
    }

    fn summary(&self) -> Summary {
        let Trial { order, minimum, .. } = &self.fit;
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
            criterion: "AICc".into(),
            notes: describe::notes(&self.spec, order),
            warnings: self.warnings(),
            ..Summary::default()
        }
    }
}
