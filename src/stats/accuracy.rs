//! How far predictions fell from what happened.

use serde::{Deserialize, Serialize};

use crate::numeric::sample::average;

/// The usual error measures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// The number of periods with both a value and a prediction.
    pub count: usize,
    /// Root mean squared error.
    pub rmse: f64,
    /// Mean absolute error.
    pub mae: f64,
    /// Mean absolute percentage error. It does not exist when an actual value is zero.
    pub mape: Option<f64>,
}

impl Accuracy {
    /// Scores predictions. RMSE divides by the count less `parameters`, which is 0 for a hold-out.
    pub fn new(actual: &[f64], predicted: &[f64], parameters: usize) -> Option<Self> {
        let pairs = || actual.iter().zip(predicted).map(|(y, guess)| (y, y - guess)).filter(|(_, miss)| !miss.is_nan());
        let count = pairs().count();
        (count > parameters).then(|| Self {
            count,
            rmse: (pairs().map(|(_, miss)| miss * miss).sum::<f64>() / (count - parameters) as f64).sqrt(),
            mae: average(pairs().map(|(_, miss)| miss.abs())),
            mape: pairs().all(|(&y, _)| y != 0.0).then(|| average(pairs().map(|(y, miss)| 100.0 * (miss / y).abs()))),
        })
    }
}

/// SPSS's normalized BIC, from a fit's RMSE, its number of residuals and its number of parameters.
pub fn normalized_bic(rmse: f64, count: usize, parameters: usize) -> f64 {
    2.0 * rmse.ln() + parameters as f64 * (count as f64).ln() / count as f64
}
