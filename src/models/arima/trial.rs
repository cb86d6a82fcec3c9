//! One order, fitted and scored.

use super::Order;
use super::estimate::{Data, Objective};
use crate::numeric::least_squares::{Minimum, Precision, minimise};
use crate::numeric::polynomial::roots_beyond;

/// Roots nearer than this to the origin make forecasts erratic.
const SAFE_RADIUS: f64 = 1.01;

/// How fit is traded against size.
#[derive(Clone, Copy)]
pub(in crate::models) enum Criterion {
    /// Aims at the best forecast.
    Aicc,
    /// Aims at the true terms, and so keeps fewer.
    Bic,
}

#[derive(Clone)]
pub(in crate::models) struct Trial {
    pub(super) order: Order,
    pub(super) minimum: Minimum,
    pub(in crate::models) coefficients: Vec<f64>,
    pub(in crate::models) score: Option<f64>,
    pub(in crate::models) is_stable: bool,
}

impl Trial {
    /// Fits an order just closely enough to compare it with others.
    pub(in crate::models) fn rank(data: &Data, order: Order, criterion: Criterion) -> Self {
        let mut start = vec![0.0; order.parameters()];
        // An effect is likelier to fade than to alternate.
        data.denominators(order).filter(|block| !block.is_empty()).for_each(|block| start[block.start] = 0.5);
        Self::new(data, order, minimise(&mut Objective::new(data, order), &start, Precision::Ranking), criterion)
    }

    pub(super) fn new(data: &Data, order: Order, minimum: Minimum, criterion: Criterion) -> Self {
        let coefficients = Objective::new(data, order).coefficients(&minimum.parameters);
        let seasonal_radius = SAFE_RADIUS.powi(order.season as i32);
        let radii = [SAFE_RADIUS, SAFE_RADIUS, seasonal_radius, seasonal_radius];
        let is_stable =
            order.blocks().into_iter().zip(radii).all(|(block, radius)| roots_beyond(&coefficients[block], radius));
        let likelihood = data.sample.likelihood(minimum.sum_of_squares, data.count, order.parameters());
        let score = match criterion {
            Criterion::Aicc => likelihood.aicc,
            Criterion::Bic => {
                Some((order.parameters() + 1) as f64 * (data.count as f64).ln() - 2.0 * likelihood.log_likelihood)
            }
        };
        Self { order, minimum, coefficients, score: score.filter(|score| score.is_finite()), is_stable }
    }

    /// Stable candidates come first, then the lower score. An unstable one wins only when the user left no other.
    pub(super) fn beats(&self, other: &Self) -> bool {
        let rank = |trial: &Self| (trial.score.is_none(), !trial.is_stable, trial.score);
        rank(self) < rank(other)
    }
}
