//! Simulated series, and shorthands.

use costcast::models::arima::ArimaSpec;
use costcast::models::smoothing::{HoltWintersSpec, Seasonality};
use costcast::models::{FittedModel, Method, ModelSpec, fit};
use costcast::numeric::random::Random;
use costcast::series::{Period, Series};

#[track_caller]
pub(crate) fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn assert_all_near(actual: &[f64], expected: &[f64], tolerance: f64) {
    let near = actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{actual:?} is not within {tolerance} of {expected:?}");
}

pub(crate) fn quarterly(values: &[f64]) -> Series {
    Series::new("Cost", Period::quarter(2001, 1), values)
}

/// The noiseless part of [`simulated_cost`].
pub(crate) fn true_cost(t: usize) -> f64 {
    1500.0 + 12.0 * t as f64 + [-30.0, 10.0, 35.0, -15.0][t % 4]
}

/// A line, a season and a little noise.
pub(crate) fn simulated_cost(seed: u64, length: usize) -> Vec<f64> {
    let mut random = Random::new(seed);
    (0..length).map(|t| true_cost(t) + 6.0 * random.normal()).collect()
}

/// Growth of 1% a period that persists from one to the next, as a cost index's does.
pub(crate) fn simulated_index(seed: u64, length: usize) -> Vec<f64> {
    let (mut random, mut growth, mut level) = (Random::new(seed), 0.0, 1000.0);
    let mut next = |_| {
        growth = 0.6 * growth + 0.006 * random.normal();
        level *= 1.01 + growth;
        level
    };
    (0..length).map(&mut next).collect()
}

pub(crate) fn arima(plain: [usize; 3], seasonal: [usize; 3], constant: bool) -> ModelSpec {
    Method::Arima(ArimaSpec::exactly(plain, seasonal, constant)).into()
}

pub(crate) fn automatic_arima() -> ModelSpec {
    Method::Arima(ArimaSpec::default()).into()
}

pub(crate) fn holt_winters(seasonality: Seasonality) -> ModelSpec {
    Method::HoltWinters(HoltWintersSpec { seasonality, ..HoltWintersSpec::default() }).into()
}

/// One model of each kind.
pub(crate) fn every_model() -> Vec<ModelSpec> {
    let others = [
        Method::default(),
        Method::Ets(Default::default()),
        Method::Theta,
        Method::Reverting,
        Method::Network(Default::default()),
    ]
    .map(ModelSpec::from);
    [automatic_arima(), holt_winters(Seasonality::Additive), holt_winters(Seasonality::Multiplicative)]
        .into_iter()
        .chain(others)
        .collect()
}

#[track_caller]
pub(crate) fn fitted(series: &Series, spec: &ModelSpec) -> FittedModel {
    fit(series, spec, &|_| ()).unwrap()
}

#[track_caller]
pub(crate) fn refusal(series: &Series, spec: &ModelSpec) -> String {
    fit(series, spec, &|_| ()).err().expect("the model should be refused").to_string()
}
