//! The exact likelihood of a series with a few gaps, without the Kalman filter's cost.
//!
//! Each gap is filled with a guess, and the guess's error is estimated as a regression term. Charging for the
//! uncertainty of those terms gives the same likelihood as skipping the gaps (Gómez, Maravall and Peña, 1999).

use super::Order;
use super::arma::Arma;
use super::chandrasekhar::Chandrasekhar;
use super::kalman::Kalman;
use crate::models::family::Sample;
use crate::numeric::lanes::{Lanes, broadcast, first};
use crate::numeric::sample::present;
use crate::series::Differencing;

#[derive(Clone)]
pub(super) struct Gaps {
    /// The differences, after each gap has taken the value before it.
    pub(super) differenced: Vec<f64>,
    /// What an error of 1 in each guess does to them.
    effects: Vec<Vec<f64>>,
    /// What gaps among the first values add to the log determinant of every model. A diffuse start leaves it out.
    excess: f64,
}

impl Gaps {
    /// The gaps of a sample, unless it has none, or so many that the Kalman filter would be quicker for most models.
    pub(super) fn find(sample: &Sample, differencing: Differencing) -> Option<Self> {
        let places: Vec<usize> = (0..sample.values.len()).filter(|&t| sample.values[t].is_nan()).collect();
        let is_early =
            *places.first().filter(|_| places.len() <= 12 + 4 * sample.season)? < differencing.lost(sample.season);
        let mut values = sample.values.clone();
        let start = present(&values).next()?;
        places.iter().for_each(|&t| values[t] = t.checked_sub(1).map_or(start, |before| values[before]));
        let effect = |place: usize| {
            let pulse: Vec<f64> = (0..values.len()).map(|t| f64::from(t == place)).collect();
            differencing.apply(&pulse, sample.season)
        };
        let effects = places.into_iter().map(effect).collect();
        let gaps = Self { differenced: differencing.apply(&values, sample.season), effects, excess: 0.0 };
        Some(Self { excess: if is_early { gaps.measure_excess(sample, differencing)? } else { 0.0 }, ..gaps })
    }

    /// Sets the two methods side by side on white noise. There is no answer if the gaps hide a whole season.
    fn measure_excess(&self, sample: &Sample, differencing: Differencing) -> Option<f64> {
        let order = Order { terms: [0; 4], differencing, season: sample.season, constant: false, input_terms: 0 };
        let (arma, mut count) = (Arma::new(&order, &[]), 0.0);
        let mut kalman = Kalman::new(&arma, &order);
        let variance = first(kalman.whiten(&broadcast(&sample.values), |_, _| count += 1.0));
        let own = || self.remove(&arma, &mut Chandrasekhar::default(), &mut broadcast(&self.differenced));
        (kalman.is_determined() && count > 0.0).then(|| first(own()) - count * variance.ln())
    }

    pub(super) fn count(&self) -> usize {
        self.effects.len()
    }

    /// Takes the guesses' errors out of standardised `innovations`, and returns what they add to the log determinant.
    pub(super) fn remove(&self, arma: &Arma, filter: &mut Chandrasekhar, innovations: &mut [Lanes]) -> Lanes {
        let (mut directions, mut log_determinant) = (Vec::<Vec<Lanes>>::new(), Lanes::ZERO);
        for effect in &self.effects {
            let mut direction = broadcast(effect);
            filter.whiten(arma, &mut direction);
            directions.iter().for_each(|earlier| deduct(earlier, &mut direction));
            let size = dot(&direction, &direction);
            log_determinant += size.ln();
            let scale = 1.0 / size.sqrt();
            direction.iter_mut().for_each(|value| *value *= scale);
            deduct(&direction, innovations);
            directions.push(direction);
        }
        log_determinant - self.excess
    }
}

fn dot(left: &[Lanes], right: &[Lanes]) -> Lanes {
    left.iter().zip(right).fold(Lanes::ZERO, |sum, (&left, &right)| sum + left * right)
}

/// Takes from `values` their part along a direction of length 1.
fn deduct(direction: &[Lanes], values: &mut [Lanes]) {
    let part = dot(direction, values);
    values.iter_mut().zip(direction).for_each(|(value, &own)| *value -= part * own);
}
