//! A stationary ARMA process with unit shocks, its seasonal factors multiplied out.
//!
//! Both filters hold its state as the predictions of its next values (Akaike's form). One step on shifts that list
//! along and extends it by the autoregression.

use super::Order;
use crate::numeric::lanes::Lanes;
use crate::numeric::polynomial::{multiply_seasonal, recur, reflect, to_partials};

#[derive(Default)]
pub(super) struct Arma {
    pub(super) ar: Vec<Lanes>,
    pub(super) ma: Vec<Lanes>,
    /// The lags at which `ar` is not zero. A seasonal model has few.
    ar_lags: Vec<usize>,
}

impl Arma {
    pub(super) fn new(order: &Order, coefficients: &[Lanes]) -> Self {
        let mut arma = Self::default();
        arma.set(order, coefficients);
        arma
    }

    pub(super) fn set(&mut self, order: &Order, coefficients: &[Lanes]) {
        let [ar, ma, seasonal_ar, seasonal_ma] = order.blocks().map(|block| &coefficients[block]);
        multiply_seasonal(ar, seasonal_ar, order.season, &mut self.ar);
        multiply_seasonal(ma, seasonal_ma, order.season, &mut self.ma);
        self.ar_lags.clear();
        self.ar_lags.extend((1..=self.ar.len()).filter(|lag| self.ar[lag - 1].to_array() != [0.0; 4]));
    }

    /// The longest lag of either polynomial.
    pub(super) fn memory(&self) -> usize {
        self.ar.len().max(self.ma.len()).max(1)
    }

    /// The value that follows `history` when there are no more shocks.
    pub(super) fn extend(&self, history: &[Lanes]) -> Lanes {
        // The latest value is added last, as it is the one that the processor is still waiting for.
        self.ar_lags.iter().rev().fold(Lanes::ZERO, |sum, &lag| sum + self.ar[lag - 1] * history[history.len() - lag])
    }

    /// The process's response to one shock, from lag 0 to [`Self::memory`].
    pub(super) fn impulse_response(&self) -> Vec<Lanes> {
        let mut response = vec![Lanes::ONE];
        for lag in 0..self.memory() {
            response.push(recur(&self.ar, &response) - self.ma.get(lag).copied().unwrap_or(Lanes::ZERO));
        }
        response
    }

    /// Autocovariances from lag 0 to [`Self::memory`]: those of the autoregression, passed through the moving average.
    pub(super) fn autocovariances(&self) -> Vec<Lanes> {
        let autoregressive = self.autoregression_covariances(self.memory() + self.ma.len());
        let mut covariances = vec![Lanes::ZERO; self.memory() + 1];
        for shift in 0..=self.ma.len() {
            let own = if shift == 0 { Lanes::ONE } else { -self.ma[shift - 1] };
            let overlap = self.ma.iter().zip(&self.ma[shift..]).fold(own, |sum, (&a, &b)| sum + a * b);
            if overlap.to_array() == [0.0; 4] {
                continue;
            }
            let weight = if shift == 0 { overlap * 0.5 } else { overlap };
            for (lag, covariance) in covariances.iter_mut().enumerate() {
                *covariance += weight * (autoregressive[lag + shift] + autoregressive[lag.abs_diff(shift)]);
            }
        }
        covariances
    }

    /// Durbin-Levinson run backwards, which needs no linear system.
    fn autoregression_covariances(&self, last_lag: usize) -> Vec<Lanes> {
        let mut predictor = self.ar.clone();
        to_partials(&mut predictor);
        let mut unexplained =
            1.0 / predictor.iter().fold(Lanes::ONE, |share, &partial| share * (1.0 - partial * partial));
        let mut covariances = Vec::with_capacity(last_lag + 1);
        covariances.push(unexplained);
        for order in 0..predictor.len() {
            let partial = predictor[order];
            covariances.push(partial * unexplained + recur(&predictor[..order], &covariances));
            reflect(&mut predictor[..order], -partial, Lanes::ONE);
            unexplained *= 1.0 - partial * partial;
        }
        while covariances.len() <= last_lag {
            covariances.push(self.extend(&covariances));
        }
        covariances
    }
}
