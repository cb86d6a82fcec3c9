//! The exact likelihood of a series with a few gaps, without the Kalman filter's cost.
//!
//! Each gap is filled with a guess, and the guess's error is estimated as a regression term. Charging for the
//! uncertainty of those terms gives the same likelihood as skipping the gaps (Gómez, Maravall and Peña, 1999).

use super::arma::Arma;
use super::chandrasekhar::Chandrasekhar;
use crate::models::family::Sample;
use crate::numeric::lanes::{Lanes, broadcast};
use crate::series::Differencing;

/// With more gaps than this, the Kalman filter is quicker for any model.
const MOST: usize = 40;

#[derive(Clone)]
pub(super) struct Gaps {
    /// The differences, after each gap has taken the value before it.
    pub(super) differenced: Vec<f64>,
    /// What an error of 1 in each guess does to them.
    effects: Vec<Vec<f64>>,
}

impl Gaps {
    /// The gaps of a sample, if it has a few. One among the values that differencing uses up needs a diffuse start.
    pub(super) fn find(sample: &Sample, differencing: Differencing) -> Option<Self> {
        let mut values = sample.values.clone();
        let places: Vec<usize> = (0..values.len()).filter(|&t| values[t].is_nan()).collect();
        if *places.first()? < differencing.lost(sample.season).max(1) || places.len() > MOST {
            return None;
        }
        places.iter().for_each(|&t| values[t] = values[t - 1]);
        let effect = |place: usize| {
            let pulse: Vec<f64> = (0..values.len()).map(|t| f64::from(t == place)).collect();
            differencing.apply(&pulse, sample.season)
        };
        let effects = places.into_iter().map(effect).collect();
        Some(Self { differenced: differencing.apply(&values, sample.season), effects })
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
        log_determinant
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
