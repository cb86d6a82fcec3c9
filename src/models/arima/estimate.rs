//! The exact likelihood of one order, posed as least squares.
//!
//! Scaling the standardised innovations by the geometric mean of their standard deviations folds the likelihood's
//! determinant into the sum of squares (Ansley, 1979), so Levenberg-Marquardt maximises it exactly.

use std::ops::Range;

use super::arma::Arma;
use super::chandrasekhar::Chandrasekhar;
use super::gaps::Gaps;
use super::kalman::{Kalman, integrate};
use super::{Effect, Order};
use crate::models::family::Sample;
use crate::numeric::hessian::{hessian, standard_errors};
use crate::numeric::lanes::{Lanes, broadcast, first};
use crate::numeric::least_squares::{Bound, Residuals};
use crate::numeric::polynomial::{from_partials, roots_beyond};
use crate::numeric::sample::mean;
use crate::series::Differencing;

/// A sample under one differencing: what all the candidates of a search share.
#[derive(Clone)]
pub(in crate::models) struct Data {
    pub(super) sample: Sample,
    pub(super) differencing: Differencing,
    pub(super) differenced: Vec<f64>,
    /// The number of innovations.
    pub(in crate::models) count: usize,
    /// The mean difference. The constant is estimated as a distance from it, which keeps its size near 1.
    pub(super) centre: f64,
    /// The inputs. ARIMA has none.
    pub(super) effects: Vec<Effect>,
    pub(super) gaps: Option<Gaps>,
}

impl Data {
    pub(in crate::models) fn new(sample: Sample, differencing: Differencing, effects: Vec<Effect>) -> Self {
        let differenced = differencing.apply(&sample.values, sample.season);
        let count = sample.count().saturating_sub(differencing.lost(sample.season));
        let centre = Some(mean(&differenced)).filter(|mean| mean.is_finite()).unwrap_or(0.0);
        Self { gaps: Gaps::find(&sample, differencing), sample, differencing, differenced, count, centre, effects }
    }

    pub(in crate::models) fn input_terms(&self) -> usize {
        self.effects.iter().map(|effect| effect.lags.terms()).sum()
    }

    /// Where each input's coefficients sit among an order's.
    pub(super) fn input_blocks(&self, order: Order) -> impl Iterator<Item = Range<usize>> {
        self.effects.iter().scan(order.parameters() - order.input_terms, |end, effect| {
            *end += effect.lags.terms();
            Some(*end - effect.lags.terms()..*end)
        })
    }

    /// Where each input's δs sit.
    pub(in crate::models) fn denominators(&self, order: Order) -> impl Iterator<Item = Range<usize>> {
        self.input_blocks(order)
            .zip(&self.effects)
            .map(|(block, effect)| block.end - effect.lags.denominator..block.end)
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.sample.values.iter().any(|value| value.is_nan())
    }
}

/// The quickest way to the innovations. All give the same likelihood.
#[derive(Clone, Copy)]
enum Route<'a> {
    NoGaps,
    FewGaps(&'a Gaps),
    Kalman,
}

/// The likelihood of one order. Its optimiser sees each polynomial as partial autocorrelations, which keeps the
/// model stationary and invertible; everything else sees coefficients.
pub(super) struct Objective<'a> {
    data: &'a Data,
    order: Order,
    route: Route<'a>,
    arma: Arma,
    filter: Chandrasekhar,
}

impl<'a> Objective<'a> {
    pub(super) fn new(data: &'a Data, order: Order) -> Self {
        let [p, q, seasonal_p, seasonal_q] = order.terms;
        let state = p.max(q) + order.season * seasonal_p.max(seasonal_q) + order.differencing.lost(order.season);
        let route = match &data.gaps {
            Some(gaps) if gaps.count() <= state + 2 => Route::FewGaps(gaps),
            _ if data.has_gaps() => Route::Kalman,
            _ => Route::NoGaps,
        };
        Self { data, order, route, arma: Arma::default(), filter: Chandrasekhar::default() }
    }

    /// Writes the mean of the differenced series, from time `from`: the constant, plus each input's effect.
    pub(super) fn mean(&self, coefficients: &[Lanes], from: usize, mean: &mut [Lanes]) {
        mean.fill(if self.order.constant {
            coefficients[self.order.serial_terms()] + self.data.centre
        } else {
            Lanes::ZERO
        });
        for (effect, block) in self.data.effects.iter().zip(self.data.input_blocks(self.order)) {
            effect.add_to(&coefficients[block], from, mean);
        }
    }

    /// What the mean adds up to, undifferenced, over `length` periods.
    pub(super) fn trend(&self, coefficients: &[Lanes], length: usize) -> Vec<Lanes> {
        let mut mean = vec![Lanes::ZERO; length];
        self.mean(coefficients, 0, &mut mean);
        integrate(&self.order, mean)
    }

    /// The sample less its trend: the part that the Kalman filter models.
    pub(super) fn noise(&self, coefficients: &[Lanes]) -> Vec<Lanes> {
        let values = &self.data.sample.values;
        self.trend(coefficients, values.len()).into_iter().zip(values).map(|(trend, &value)| value - trend).collect()
    }

    fn scaled_innovations(&mut self, coefficients: &[Lanes], innovations: &mut [Lanes]) {
        self.arma.set(&self.order, coefficients);
        let variance = match self.route {
            Route::NoGaps => self.whiten(coefficients, &self.data.differenced, innovations),
            Route::FewGaps(gaps) => {
                let log_determinant =
                    self.whiten(coefficients, &gaps.differenced, innovations).ln() * innovations.len() as f64;
                ((log_determinant + gaps.remove(&self.arma, &mut self.filter, innovations)) / self.data.count as f64)
                    .exp()
            }
            Route::Kalman => {
                let mut slots = innovations.iter_mut();
                let store = |_, innovation| slots.next().into_iter().for_each(|slot| *slot = innovation);
                Kalman::new(&self.arma, &self.order).whiten(&self.noise(coefficients), store)
            }
        };
        let scale = variance.sqrt();
        innovations.iter_mut().for_each(|innovation| *innovation *= scale);
    }

    /// Writes the standardised innovations of differences without gaps, and returns their typical variance.
    fn whiten(&mut self, coefficients: &[Lanes], differenced: &[f64], innovations: &mut [Lanes]) -> Lanes {
        self.mean(coefficients, self.order.differencing.lost(self.order.season), innovations);
        innovations.iter_mut().zip(differenced).for_each(|(slot, &value)| *slot = value - *slot);
        self.filter.whiten(&self.arma, innovations)
    }

    /// The coefficients that the optimiser's parameters stand for.
    fn unfold(&self, parameters: &[Lanes]) -> Vec<Lanes> {
        let mut coefficients = parameters.to_vec();
        self.order
            .blocks()
            .into_iter()
            .chain(self.data.denominators(self.order))
            .for_each(|block| from_partials(&mut coefficients[block]));
        coefficients
    }

    pub(super) fn coefficients(&self, parameters: &[f64]) -> Vec<f64> {
        self.unfold(&broadcast(parameters)).into_iter().map(first).collect()
    }

    /// From the observed information: the Hessian of the log-likelihood with the variance concentrated out.
    pub(super) fn standard_errors(&mut self, coefficients: &[f64]) -> Vec<Option<f64>> {
        let (order, count, mut innovations) = (self.order, self.data.count, vec![Lanes::ZERO; self.count()]);
        let negative_log_likelihood = |coefficients: &[Lanes]| {
            self.scaled_innovations(coefficients, &mut innovations);
            let sum_of_squares = innovations.iter().fold(Lanes::ZERO, |sum, &value| sum + value * value);
            sum_of_squares.ln() * (0.5 * count as f64)
        };
        // Near a unit root the likelihood bends sharply and then ends, so the step must stay well short of it.
        let [ar, _, seasonal_ar, _] = order.blocks();
        let has_room = |step: &f64| {
            [&ar, &seasonal_ar].iter().all(|&block| roots_beyond(&coefficients[block.clone()], 1.0 + 20.0 * step))
        };
        let step = [1e-4, 1e-5].into_iter().find(has_room).unwrap_or(1e-6);
        standard_errors(&hessian(negative_log_likelihood, coefficients, step))
    }
}

impl Residuals for Objective<'_> {
    fn count(&self) -> usize {
        self.data.count + if let Route::FewGaps(gaps) = self.route { gaps.count() } else { 0 }
    }

    fn bounds(&self) -> Vec<Bound> {
        let mut bounds = vec![Bound::WithinUnit; self.order.serial_terms()];
        bounds.resize(self.order.parameters(), Bound::Free);
        self.data.denominators(self.order).for_each(|block| bounds[block].fill(Bound::WithinUnit));
        bounds
    }

    fn evaluate(&mut self, parameters: &[Lanes], residuals: &mut [Lanes]) {
        self.scaled_innovations(&self.unfold(parameters), residuals);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random::Random;

    #[test]
    fn estimating_the_gaps_gives_the_kalman_filters_likelihood() {
        let mut random = Random::new(2);
        for _ in 0..200 {
            let mut below = |limit: f64| random.between(0.0, limit) as usize;
            let differencing = Differencing { ordinary: below(3.0), seasonal: below(2.0) };
            let terms = [below(3.0), below(3.0), below(2.0), below(2.0)];
            let season = [4, 12][below(2.0)];
            let order = Order { terms, differencing, season, constant: true, input_terms: 0 };
            let places = [(); 5].map(|()| 1 + below(78.0));
            let values = [(); 80].map(|()| random.normal());
            let values: Vec<f64> = (0..80).map(|t| if places.contains(&t) { f64::NAN } else { values[t] }).collect();
            let data = Data::new(Sample::new(&values, season), differencing, Vec::new());
            let parameters: Vec<f64> = (0..order.parameters()).map(|_| random.between(-0.9, 0.9)).collect();

            let [quick, slow] = [Route::FewGaps(data.gaps.as_ref().unwrap()), Route::Kalman].map(|route| {
                let mut objective = Objective { route, ..Objective::new(&data, order) };
                let mut residuals = vec![Lanes::ZERO; objective.count()];
                objective.evaluate(&broadcast(&parameters), &mut residuals);
                residuals.into_iter().map(|residual| first(residual).powi(2)).sum::<f64>()
            });
            assert!((quick / slow - 1.0).abs() < 1e-8, "{order}: {quick} and {slow}");
        }
    }
}
