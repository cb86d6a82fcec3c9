//! How well a model fits, and whether its residuals look like noise. The conventions are SPSS's.

use serde::{Deserialize, Serialize};

use super::Summary;
use super::family::NEGLIGIBLE_ERROR;
use crate::numeric::sample::{is_flat, magnitude, present, variation};
use crate::series::{Series, Transform};
use crate::stats::{Accuracy, Correlogram, LjungBox, ShapiroWilk, normalized_bic};

/// SPSS's number of lags for the Ljung-Box test.
const LJUNG_BOX_LAGS: usize = 18;
const SIGNIFICANCE: f64 = 0.05;

/// The statistics of a fit. Each is absent where the data cannot give it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostics {
    /// One-step errors on the modelled scale, with gaps where there are none.
    pub residuals: Series,
    /// The series less its residuals, in its own units.
    pub fitted: Series,
    /// The papers' n: the number of residuals.
    pub count: usize,
    /// Error measures in the series' own units.
    pub accuracy: Option<Accuracy>,
    /// The share of the series' variation explained.
    pub r_squared: Option<f64>,
    /// The share of the transformed, differenced series' variation explained.
    pub stationary_r_squared: Option<f64>,
    /// SPSS's normalized BIC.
    pub normalized_bic: Option<f64>,
    /// The residuals' ACF and PACF.
    pub correlogram: Option<Correlogram>,
    /// The test for a pattern left in the residuals.
    pub ljung_box: Option<LjungBox>,
    /// The test of the residuals' shape.
    pub shapiro_wilk: Option<ShapiroWilk>,
    /// What the tests add up to.
    pub adequacy: Adequacy,
}

/// Whether a model's residuals pass for noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adequacy {
    /// No pattern is left, and the residuals are bell-shaped.
    Adequate,
    /// No pattern is left, but the residuals are not bell-shaped.
    UnevenErrors,
    /// The model has missed a pattern.
    PatternLeft,
    /// The model reproduces the data, so there is nothing to test.
    Exact,
    /// There are too few residuals to tell.
    Untested,
}

impl Diagnostics {
    pub(super) fn new(
        series: &Series,
        transform: Transform,
        mut residuals: Vec<f64>,
        unit: f64,
        model: &Summary,
    ) -> Self {
        let exact = magnitude(&residuals) < 100.0 * NEGLIGIBLE_ERROR * unit;
        if exact {
            residuals.iter_mut().for_each(|residual| *residual *= 0.0);
        }
        let season = series.frequency().season();
        let modelled: Vec<f64> = series.values.iter().map(|&value| transform.forward(value)).collect();
        let fitted: Vec<f64> = modelled.iter().zip(&residuals).map(|(y, e)| transform.invert(y - e)).collect();
        let errors: Vec<f64> = series.values.iter().zip(&fitted).map(|(y, guess)| y - guess).collect();
        let accuracy = Accuracy::new(&series.values, &fitted, model.parameters);
        let differenced = model.differencing.apply(&modelled, season);

        let tested = Series::new("Residual", series.start, &residuals);
        let count = present(&residuals).count();
        // A model with very many terms needs more lags. Those beyond half the data rest on too few pairs to mean anything.
        let lags = LJUNG_BOX_LAGS.max(model.serial_terms + 3).min(count / 2);
        let ljung_box = LjungBox::new(&tested.values, lags, model.serial_terms);
        let shapiro_wilk = ShapiroWilk::new(&tested.values);
        let adequacy = match (ljung_box, shapiro_wilk) {
            _ if exact => Adequacy::Exact,
            (Some(pattern), _) if pattern.p < SIGNIFICANCE => Adequacy::PatternLeft,
            (Some(pattern), _) if pattern.lags < 4 => Adequacy::Untested,
            (Some(_), Some(shape)) if shape.p < SIGNIFICANCE => Adequacy::UnevenErrors,
            (Some(_), _) => Adequacy::Adequate,
            (None, _) => Adequacy::Untested,
        };
        Self {
            r_squared: share_explained(&series.values, &errors, magnitude(&series.values)),
            stationary_r_squared: share_explained(&differenced, &residuals, magnitude(&modelled)),
            normalized_bic: accuracy.filter(|_| !exact).map(|fit| normalized_bic(fit.rmse, count, model.parameters)),
            correlogram: Correlogram::new(&tested.values, Correlogram::default_lags(count, season)),
            fitted: Series::new("Fitted", series.start, &fitted),
            residuals: tested,
            count,
            accuracy,
            ljung_box,
            shapiro_wilk,
            adequacy,
        }
    }
}

/// R² over the periods that have both a value and an error. The two lists end at the same period.
fn share_explained(values: &[f64], errors: &[f64], magnitude: f64) -> Option<f64> {
    let pairs = values.iter().rev().zip(errors.iter().rev()).filter(|&(value, error)| !(value + error).is_nan());
    let (values, squares): (Vec<f64>, Vec<f64>) = pairs.map(|(&value, error)| (value, error * error)).unzip();
    (!is_flat(&values, magnitude)).then(|| 1.0 - squares.iter().sum::<f64>() / variation(&values))
}
