//! One choice of lags and noise, fitted, and how its inputs' uncertainty reaches its forecast.

use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::problem::{Choice, Problem, lagged};
use crate::models::arima::{Arima, Effect, Lags, integrate};
use crate::models::family::{Model, Projection};
use crate::models::inputs::{Driver, Prospect};
use crate::numeric::lanes::{Lanes, broadcast, first};

pub(super) struct Variant {
    pub(super) problem: Rc<Problem>,
    pub(super) choice: Choice,
    pub(super) fitted: Arima,
}

/// An input that is in the model.
pub(super) struct Link<'a> {
    /// Its place among all the inputs.
    pub(super) index: usize,
    pub(super) driver: &'a Driver,
    pub(super) lags: Lags,
    /// Where its coefficients are among the model's.
    pub(super) block: std::ops::Range<usize>,
}

impl Variant {
    pub(super) fn links(&self) -> impl Iterator<Item = Link<'_>> {
        let kept = self.choice.iter().enumerate().filter_map(|(index, lags)| Some((index, (*lags)?)));
        kept.zip(self.fitted.input_blocks()).map(|((index, lags), block)| Link {
            index,
            driver: &self.problem.drivers[index],
            lags,
            block,
        })
    }

    /// What a rise of 1 in an input's level, for one period, adds to the differenced target then and afterwards.
    fn blip_response(&self, link: &Link, length: usize) -> Vec<f64> {
        let (season, driver) = (self.problem.sample.season, link.driver);
        let lead = driver.differencing.lost(season) + link.lags.numerator;
        let blip: Vec<f64> = (0..lead + length).map(|t| f64::from(t == lead) / driver.spread).collect();
        let effect = Effect {
            lags: link.lags,
            values: driver.differencing.apply(&blip, season).into(),
            first: -(link.lags.numerator as isize),
        };
        let mut response = vec![Lanes::ZERO; length];
        effect.add_to(&broadcast(&self.fitted.coefficients()[link.block.clone()]), 0, &mut response);
        response.into_iter().map(first).collect()
    }

    fn undifference(&self, changes: &[f64]) -> Vec<f64> {
        integrate(&self.fitted.order(), broadcast(changes)).into_iter().map(first).collect()
    }

    /// The same, in the target's level and its modelled units.
    pub(super) fn impulse_response(&self, link: &Link, length: usize) -> Vec<f64> {
        self.undifference(&self.blip_response(link, length))
            .iter()
            .map(|response| response * self.problem.sample.unit)
            .collect()
    }

    /// The effect on each step of the forecast of each period's shock to an input. The last column is the last period's.
    fn exposure(&self, link: &Link, prospect: &Prospect, horizon: usize) -> DMatrix<f64> {
        let unknown = prospect.mean.len();
        let response = self.blip_response(link, unknown);
        let sensitivity = |place: usize| {
            // What an unknown level did before the origin is already in the target's own values.
            let change = |step: usize| (step + unknown).checked_sub(horizon + place).map_or(0.0, |lag| response[lag]);
            DVector::from_vec(self.undifference(&(0..horizon).map(change).collect::<Vec<_>>()))
        };
        let mut sensitivities = DMatrix::zeros(horizon, unknown);
        (0..unknown).for_each(|place| sensitivities.set_column(place, &sensitivity(place)));
        sensitivities * &prospect.loadings
    }

    /// The inputs, carried on by their prospects.
    fn effects(&self, prospects: &[Prospect]) -> Vec<Effect> {
        let effects: Vec<Effect> = self
            .problem
            .drivers
            .iter()
            .zip(prospects)
            .map(|(driver, prospect)| self.problem.effect(driver, &prospect.mean))
            .collect();
        lagged(&effects, &self.choice, self.problem.lead_in(&self.choice))
    }

    /// The next values, given the prospect of every input.
    pub(super) fn project(&self, prospects: &[Prospect], horizon: usize) -> Projection {
        let mut projection = self.fitted.project_with(self.effects(prospects), horizon);
        let exposures: Vec<_> =
            self.links().map(|link| (link.index, self.exposure(&link, &prospects[link.index], horizon))).collect();
        // Inputs that tend to be surprised together add more than their own variances.
        for (i, own) in &exposures {
            for (j, other) in &exposures {
                let shared = own.ncols().min(other.ncols());
                let [own, other] = [own, other].map(|exposure| exposure.columns(exposure.ncols() - shared, shared));
                projection.covariance += own * other.transpose() * self.problem.shock_correlations[(*i, *j)];
            }
        }
        projection
    }

    /// The covariance that error in the estimates gives `forecast`.
    pub(super) fn parameter_error(&self, prospects: &[Prospect], forecast: &[f64]) -> Option<DMatrix<f64>> {
        self.fitted.parameter_error(self.effects(prospects), forecast)
    }

    pub(super) fn event_effects(&self, length: usize) -> Vec<f64> {
        let mut changes = vec![Lanes::ZERO; length];
        for link in self.links().filter(|link| link.driver.input.values().is_none()) {
            let effect = Effect { lags: link.lags, ..self.problem.unlagged[link.index].clone() };
            effect.add_to(&broadcast(&self.fitted.coefficients()[link.block]), 0, &mut changes);
        }
        integrate(&self.fitted.order(), changes).into_iter().map(first).collect()
    }

    pub(super) fn residuals(&self) -> Vec<f64> {
        [vec![f64::NAN; self.problem.lead_in(&self.choice)], self.fitted.residuals()].concat()
    }
}
