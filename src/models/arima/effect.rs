//! One input's part in the mean of the differenced series: `(ω₀ - ω₁B - …) / (1 - δ₁B - …)`, delayed by b.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::numeric::lanes::Lanes;

/// The shape of a transfer function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Lags {
    /// b: the periods before the input has any effect.
    pub delay: usize,
    /// r: the order of the denominator, which makes the effect fade gradually.
    pub denominator: usize,
    /// s: the order of the numerator, which spreads the effect over more periods.
    pub numerator: usize,
}

impl Lags {
    /// The number of coefficients: the ωs, then the δs.
    pub(in crate::models) fn terms(self) -> usize {
        self.numerator + 1 + self.denominator
    }

    /// b, r and s.
    pub fn to_array(self) -> [usize; 3] {
        [self.delay, self.denominator, self.numerator]
    }
}

#[derive(Clone)]
pub(in crate::models) struct Effect {
    pub(in crate::models) lags: Lags,
    /// The input, up to at least the last time that the effect is wanted for, less the delay.
    pub(in crate::models) values: Rc<[f64]>,
    /// The time of the first of `values`, where the sample's first value is at 0.
    pub(in crate::models) first: isize,
}

impl Effect {
    /// The first time at which every lag of the input exists. The filter starts there, from zero.
    pub(in crate::models) fn onset(&self) -> isize {
        self.first + (self.lags.delay + self.lags.numerator) as isize
    }

    /// Adds the effect to `mean`, whose first entry is at time `from`.
    pub(in crate::models) fn add_to(&self, coefficients: &[Lanes], from: usize, mean: &mut [Lanes]) {
        let (numerator, denominator) = coefficients.split_at(self.lags.numerator + 1);
        let [near, far] = [0, 1].map(|lag| denominator.get(lag).copied().unwrap_or(Lanes::ZERO));
        let (mut previous, mut before) = (Lanes::ZERO, Lanes::ZERO);
        let places = self.onset() - from as isize..mean.len() as isize;
        for (place, window) in places.zip(self.values.windows(numerator.len())) {
            let earlier = numerator[1..].iter().zip(window.iter().rev().skip(1));
            let direct =
                earlier.fold(numerator[0] * window[window.len() - 1], |sum, (&omega, &value)| sum - omega * value);
            (previous, before) = (direct + far * before + near * previous, previous);
            if let Ok(place) = usize::try_from(place) {
                mean[place] += previous;
            }
        }
    }
}
