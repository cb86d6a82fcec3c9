//! The Kalman filter on undifferenced values, for gaps and for forecasts.
//!
//! Its state is the ARMA state followed by the past values that the differencing needs. Those start out wholly
//! unknown, which Koopman's (1997) exact diffuse recursions handle without a stand-in for infinity.

use nalgebra::DMatrix;

use super::Order;
use super::arma::Arma;
use crate::models::family::Projection;
use crate::numeric::lanes::{GeometricMean, Lanes, first};

/// The weights `c` with which `value = difference + c₁ × previous value + c₂ × the one before + …`.
fn integration_weights(order: &Order) -> Vec<f64> {
    let mut polynomial = vec![1.0];
    for lag in order.differencing.lags(order.season) {
        polynomial.resize(polynomial.len() + lag, 0.0);
        for power in (lag..polynomial.len()).rev() {
            polynomial[power] -= polynomial[power - lag];
        }
    }
    polynomial[1..].iter().map(|coefficient| -coefficient).collect()
}

/// Undoes the differencing, taking earlier values as zero.
pub(in crate::models) fn integrate(order: &Order, mut values: Vec<Lanes>) -> Vec<Lanes> {
    for lag in order.differencing.lags(order.season) {
        (lag..values.len()).for_each(|t| values[t] = values[t] + values[t - lag]);
    }
    values
}

/// How a state is read and moved on.
struct System<'a> {
    arma: &'a Arma,
    /// The effect of one shock on the ARMA state, which is as long as this.
    impulse: Vec<Lanes>,
    /// Each past value that counts towards the next: its place in the state, and its weight.
    integration: Vec<(usize, f64)>,
    size: usize,
}

impl System<'_> {
    fn observe(&self, state: &[Lanes]) -> Lanes {
        self.integration.iter().fold(state[0], |sum, &(place, weight)| sum + state[place] * weight)
    }

    /// The covariance of each element of the state with the observation.
    fn observe_rows(&self, covariance: &[Lanes]) -> Vec<Lanes> {
        covariance.chunks_exact(self.size).map(|row| self.observe(row)).collect()
    }

    /// The part of the next state that is not a mere shift: the newest prediction, and the newest past value.
    fn entering(&self, state: &[Lanes]) -> [Lanes; 2] {
        [self.arma.extend(&state[..self.impulse.len()]), self.observe(state)]
    }

    fn advance(&self, state: &mut [Lanes]) {
        let [prediction, value] = self.entering(state);
        let (predictions, past) = state.split_at_mut(self.impulse.len());
        predictions.copy_within(1.., 0);
        predictions[self.impulse.len() - 1] = prediction;
        if !past.is_empty() {
            past.copy_within(..past.len() - 1, 1);
            past[0] = value;
        }
    }

    /// `T P Tᵀ` for a symmetric `P`.
    fn advance_covariance(&self, covariance: &mut [Lanes]) {
        covariance.chunks_exact_mut(self.size).for_each(|row| self.advance(row));
        for i in 0..self.size {
            (0..i).for_each(|j| covariance.swap(i * self.size + j, j * self.size + i));
        }
        covariance.chunks_exact_mut(self.size).for_each(|row| self.advance(row));
    }

    /// Takes `left × rightᵀ` from a covariance's top left corner.
    fn deduct(&self, covariance: &mut [Lanes], left: &[Lanes], right: &[Lanes], weight: Lanes) {
        for (row, &left) in covariance.chunks_exact_mut(self.size).zip(left) {
            let left = left * weight;
            row.iter_mut().zip(right).for_each(|(entry, &right)| *entry -= left * right);
        }
    }
}

pub(super) struct Kalman<'a> {
    system: System<'a>,
    state: Vec<Lanes>,
    covariance: Vec<Lanes>,
    /// The directions of the state about which nothing is known yet, and how many there are.
    ignorance: Vec<Lanes>,
    unknowns: usize,
}

impl<'a> Kalman<'a> {
    pub(super) fn new(arma: &'a Arma, order: &Order) -> Self {
        let impulse = arma.impulse_response();
        let weights = integration_weights(order);
        let (stationary, size) = (impulse.len(), impulse.len() + weights.len());

        // Predictions vary as the values do, less the shocks that are still to come.
        let autocovariances = arma.autocovariances();
        let mut covariance = vec![Lanes::ZERO; size * size];
        for (lag, mut entry) in autocovariances.into_iter().enumerate() {
            for i in 0..stationary - lag {
                covariance[i * size + i + lag] = entry;
                covariance[(i + lag) * size + i] = entry;
                entry -= impulse[i] * impulse[i + lag];
            }
        }
        let mut ignorance = vec![Lanes::ZERO; size * size];
        (stationary..size).for_each(|i| ignorance[i * size + i] = Lanes::ONE);

        let integration = (stationary..).zip(weights).filter(|&(_, weight)| weight != 0.0).collect();
        let system = System { arma, impulse, integration, size };
        Self { system, state: vec![Lanes::ZERO; size], covariance, ignorance, unknowns: size - stationary }
    }

    /// Whether the values so far have pinned down every level and season that the differencing leaves open.
    pub(super) fn is_determined(&self) -> bool {
        self.unknowns == 0
    }

    /// Runs over zero-mean `values`, giving `emit` the index and size of each standardised innovation. Returns the
    /// geometric mean of the innovations' variances.
    pub(super) fn whiten(&mut self, values: &[Lanes], mut emit: impl FnMut(usize, Lanes)) -> Lanes {
        let (mut variances, mut count) = (GeometricMean::new(), 0);
        for (t, &value) in values.iter().enumerate() {
            if !first(value).is_nan()
                && let Some((innovation, variance)) = self.learn(value)
            {
                emit(t, innovation / variance.sqrt());
                variances.include(variance);
                count += 1;
            }
            self.advance();
        }
        variances.over(count)
    }

    /// Takes in a value. Returns its innovation and that innovation's variance, unless it was unpredictable.
    fn learn(&mut self, value: Lanes) -> Option<(Lanes, Lanes)> {
        let system = &self.system;
        let innovation = value - system.observe(&self.state);
        let link = system.observe_rows(&self.covariance);
        let variance = system.observe(&link);
        let mut shift = |link: &[Lanes], weight: Lanes| {
            self.state.iter_mut().zip(link).for_each(|(element, &link)| *element += link * weight);
        };
        if self.unknowns > 0 {
            let unknown_link = system.observe_rows(&self.ignorance);
            let unknown = system.observe(&unknown_link);
            if first(unknown) > 1e-7 {
                let weight = 1.0 / unknown;
                shift(&unknown_link, innovation * weight);
                system.deduct(&mut self.covariance, &unknown_link, &unknown_link, -variance * weight * weight);
                system.deduct(&mut self.covariance, &link, &unknown_link, weight);
                system.deduct(&mut self.covariance, &unknown_link, &link, weight);
                system.deduct(&mut self.ignorance, &unknown_link, &unknown_link, weight);
                self.unknowns -= 1;
                return None;
            }
        }
        shift(&link, innovation / variance);
        system.deduct(&mut self.covariance, &link, &link, 1.0 / variance);
        Some((innovation, variance))
    }

    fn advance(&mut self) {
        let system = &self.system;
        system.advance(&mut self.state);
        system.advance_covariance(&mut self.covariance);
        system.deduct(&mut self.covariance, &system.impulse, &system.impulse, -Lanes::ONE);
        if self.unknowns > 0 {
            system.advance_covariance(&mut self.ignorance);
        }
    }

    /// The values after those filtered, for shocks of unit variance.
    pub(super) fn project(mut self, horizon: usize) -> Projection {
        let mut projection = Projection { mean: Vec::new(), covariance: DMatrix::zeros(horizon, horizon) };
        for step in 0..horizon {
            projection.mean.push(first(self.system.observe(&self.state)));
            let mut link = self.system.observe_rows(&self.covariance);
            for later in step..horizon {
                let covariance = first(self.system.observe(&link));
                projection.covariance[(step, later)] = covariance;
                projection.covariance[(later, step)] = covariance;
                self.system.advance(&mut link);
            }
            self.advance();
        }
        projection
    }
}
