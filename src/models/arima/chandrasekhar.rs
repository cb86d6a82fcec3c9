//! Exact innovations of a stationary series without gaps (Morf, Sidhu and Kailath, 1974; Mélard, 1984).
//!
//! Started from the stationary distribution, the Kalman filter's covariance changes by one outer product a step.
//! Tracking that vector instead of the matrix makes each step linear in the state's size.

use super::arma::Arma;
use crate::numeric::lanes::{GeometricMean, Lanes};

/// The filter's working space, kept between runs.
#[derive(Default)]
pub(super) struct Chandrasekhar {
    // The state and the covariance's change are windows that slide along these, so shifting them is free.
    predictions: Vec<Lanes>,
    changes: Vec<Lanes>,
}

impl Chandrasekhar {
    /// Replaces zero-mean `values` with their standardised innovations, and returns the geometric mean of the
    /// innovations' variances.
    pub(super) fn whiten(&mut self, arma: &Arma, values: &mut [Lanes]) -> Lanes {
        let size = arma.memory();
        let mut gain = arma.autocovariances();
        let mut variance = gain.remove(0);
        self.predictions.clear();
        self.predictions.resize(values.len() + size, Lanes::ZERO);
        self.changes.resize(values.len() + size, Lanes::ZERO);
        self.changes[..size].copy_from_slice(&gain);

        let mut variances = GeometricMean::new();
        let mut t = 0;
        // The variance falls towards that of the shocks, 1. Once it is there, the gain has stopped changing.
        while t < values.len() && (variance - 1.0).to_array().iter().any(|excess| excess.abs() > 1e-13) {
            variances.include(variance);
            let precision = 1.0 / variance;
            let innovation = values[t] - self.predictions[t];
            values[t] = innovation * precision.sqrt();

            let (weight, reflection) = (innovation * precision, self.changes[t] * precision);
            variance -= reflection * self.changes[t];
            self.predictions[t + size] = arma.extend(&self.predictions[..t + size]);
            self.changes[t + size] = arma.extend(&self.changes[..t + size]);
            t += 1;
            let window = self.predictions[t..t + size].iter_mut().zip(&mut self.changes[t..t + size]);
            for ((prediction, change), gain) in window.zip(&mut gain) {
                *prediction += *gain * weight;
                (*gain, *change) = (*gain - reflection * *change, *change - reflection * *gain);
            }
        }
        for (t, value) in values.iter_mut().enumerate().skip(t) {
            *value -= self.predictions[t];
            self.predictions[t + size] = arma.extend(&self.predictions[..t + size]);
            for (prediction, &gain) in self.predictions[t + 1..].iter_mut().zip(&gain) {
                *prediction += gain * *value;
            }
        }
        variances.over(values.len())
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Order, kalman::Kalman};
    use super::*;
    use crate::numeric::lanes::{broadcast, first};
    use crate::numeric::{polynomial::from_partials, random::Random};
    use crate::series::Differencing;

    #[test]
    fn agrees_with_the_kalman_filter_on_the_undifferenced_values() {
        let mut random = Random::new(1);
        for _ in 0..200 {
            let mut below = |limit: f64| random.between(0.0, limit) as usize;
            let order = Order {
                terms: [below(4.0), below(4.0), below(3.0), below(3.0)],
                differencing: Differencing { ordinary: below(3.0), seasonal: below(2.0) },
                season: 2 + below(11.0),
                constant: false,
                input_terms: 0,
            };
            let partials: Vec<f64> = (0..order.parameters()).map(|_| random.between(-0.9, 0.9)).collect();
            let mut coefficients = broadcast(&partials);
            order.blocks().into_iter().for_each(|block| from_partials(&mut coefficients[block]));
            let arma = Arma::new(&order, &coefficients);
            let levels: Vec<f64> = (0..70).map(|_| random.normal()).collect();

            let mut fast = broadcast(&order.differencing.apply(&levels, order.season));
            let fast_variance = Chandrasekhar::default().whiten(&arma, &mut fast);
            let mut slow = Vec::new();
            let slow_variance = Kalman::new(&arma, &order).whiten(&broadcast(&levels), |_, value| slow.push(value));

            assert_eq!(fast.len(), slow.len());
            assert!((first(fast_variance / slow_variance) - 1.0).abs() < 1e-6, "{order}");
            for (fast, slow) in fast.into_iter().zip(slow) {
                assert!(first(fast - slow).abs() < 1e-5 * (1.0 + first(slow).abs()), "{order}");
            }
        }
    }
}
