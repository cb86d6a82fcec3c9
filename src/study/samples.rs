//! Simulated data for each study, as the papers' own are proprietary.
//!
//! The orders, coefficients, delays and network weights are the papers'. The levels, the growth and the size of the
//! shocks are ours, as is everything about house prices and consents.

use std::sync::Arc;

use super::{Paper, Study, published};
use crate::models::network::Perceptron;
use crate::numeric::random::Random;
use crate::numeric::sample::{mean, variation};
use crate::series::{Period, Series};

/// What to say of the samples wherever they are shown.
pub const SAMPLE_CREDIT: &str =
    "Simulated from a paper's published models, with a fixed seed. These are not real data.";

const LABEL: &str = "(simulated)";
const SEED: u64 = 2001;
/// 2001Q1 to 2018Q4.
const LENGTH: usize = 72;
/// Periods simulated before the start, so that every delay has a past to draw on.
const WARM_UP: usize = 12;

/// A study of the paper's sample.
pub fn sample(paper: Paper) -> Study {
    let mut random = Random::new(SEED);
    let (costs, others) = if paper == Paper::Drivers { drivers(&mut random) } else { energy(&mut random) };
    let series = |(name, values): Named| {
        let rounded: Vec<f64> = values.iter().map(|value| (10.0 * value).round() / 10.0).collect();
        Arc::new(Series::new(format!("{name} {LABEL}"), Period::quarter(2001, 1), &rounded))
    };
    Study {
        paper,
        costs: costs.into_iter().map(series).collect(),
        others: others.into_iter().map(series).collect(),
        held_out: None,
    }
}

/// Whether a series is one of a sample's, or made from one.
pub(super) fn is_sampled(series: &Series) -> bool {
    series.name.contains(LABEL)
}

type Named = (&'static str, Vec<f64>);

/// A factor of a lag polynomial, `1 - coefficient × B^lag`.
type Factor = (usize, f64);

/// Noise with these autoregressive and moving-average factors. A seasonal difference is the factor `(4, 1.0)`.
fn noise(random: &mut Random, size: f64, autoregression: &[Factor], moving_average: &[Factor]) -> Vec<f64> {
    let mut values: Vec<f64> = (0..WARM_UP + LENGTH).map(|_| size * random.normal()).collect();
    for &(lag, theta) in moving_average {
        (lag..values.len()).rev().for_each(|t| values[t] -= theta * values[t - lag]);
    }
    autoregression.iter().for_each(|&factor| persist(&mut values, factor));
    values
}

fn persist(values: &mut [f64], (lag, phi): Factor) {
    (lag..values.len()).for_each(|t| values[t] += phi * values[t - lag]);
}

/// The running total of some changes after the warm-up, with their mean set to `growth`.
fn accumulate(start: f64, growth: f64, changes: &[f64]) -> Vec<f64> {
    let (changes, mut level) = (&changes[WARM_UP..], start);
    let offset = growth - mean(changes);
    let mut add = |change: &f64| {
        level += change + offset;
        level
    };
    changes.iter().map(&mut add).collect()
}

/// The multivariate models of the transfer-function paper's tables 2 and 3, with the noise of its table 1.
fn drivers(random: &mut Random) -> (Vec<Named>, Vec<Named>) {
    let (prices, consents) = (noise(random, 0.016, &[(1, 0.5)], &[]), noise(random, 0.025, &[], &[]));
    let effect = |input: &[f64], delay: usize, omega: f64, delta: f64| {
        let mut effect: Vec<f64> =
            (0..input.len()).map(|t| t.checked_sub(delay).map_or(0.0, |t| omega * input[t])).collect();
        persist(&mut effect, (1, delta));
        effect
    };
    let sum = |parts: [Vec<f64>; 3]| {
        (0..WARM_UP + LENGTH).map(|t| parts.iter().map(|part| part[t]).sum()).collect::<Vec<f64>>()
    };
    let low_rise = sum([
        effect(&prices, 3, 0.312, 0.0),
        effect(&consents, 4, 0.575, 0.0),
        noise(random, 0.002, &[(4, 1.0)], &[(1, 0.317), (4, 0.294)]),
    ]);
    let high_rise = sum([
        effect(&prices, 1, 0.452, 0.706),
        effect(&consents, 3, 0.313, 0.0),
        noise(random, 0.004, &[(4, 0.594)], &[]),
    ]);
    let compound = |start: f64, growth: f64, changes: &[f64]| {
        accumulate(start.ln(), growth, changes).into_iter().map(f64::exp).collect()
    };
    (
        vec![
            ("Low-rise cost", compound(1200.0, 0.009, &low_rise)),
            ("High-rise cost", compound(1900.0, 0.009, &high_rise)),
        ],
        vec![("House prices", compound(700.0, 0.017, &prices)), ("Consents", compound(5200.0, 0.004, &consents))],
    )
}

/// A cost's name, first value, shock size, and autoregressive and moving-average factors.
type CostModel = (&'static str, f64, f64, &'static [Factor], &'static [Factor]);

/// An ARIMA model from the energy paper's table 4 for each cost, and its networks for the fuels.
fn energy(random: &mut Random) -> (Vec<Named>, Vec<Named>) {
    const SEASONAL_DIFFERENCE: Factor = (4, 1.0);
    // The two-storey house's seasonal MA(2) has a first term of -0.005, which is left out.
    let models: [CostModel; 5] = [
        ("One-storey house cost", 1150.0, 5.0, &[SEASONAL_DIFFERENCE], &[(1, 0.317), (4, 0.290)]),
        ("Two-storey house cost", 1300.0, 25.0, &[], &[(8, -0.368)]),
        ("Townhouse cost", 1400.0, 15.0, &[(4, 0.562)], &[]),
        ("Apartment cost", 1850.0, 5.0, &[(1, -0.419), SEASONAL_DIFFERENCE], &[]),
        ("Retirement village cost", 1500.0, 7.0, &[SEASONAL_DIFFERENCE], &[(4, 0.554)]),
    ];
    let costs: Vec<Named> = models
        .into_iter()
        .map(|(name, start, size, ar, ma)| (name, accumulate(start, 0.012 * start, &noise(random, size, ar, ma))))
        .collect();
    let standardised = |t: usize| -> Vec<f64> {
        costs.iter().map(|(_, cost)| (cost[t] - mean(cost)) / (variation(cost) / (LENGTH - 1) as f64).sqrt()).collect()
    };
    // Each fuel's mean, its spread with the costs, and its winter swing.
    let fuels = [("Electricity", 3100.0, 200.0, 90.0), ("Gas", 1600.0, 180.0, 80.0), ("Petrol", 2400.0, 150.0, -20.0)];
    let fuel = |((name, centre, spread, swing), network): ((&'static str, f64, f64, f64), Perceptron)| {
        let value = |t: usize| {
            centre
                + spread * (network.predict(&standardised(t)) + 0.03 * random.normal())
                + swing * [-1.0, 0.3, 1.0, -0.3][t % 4]
        };
        (name, (0..LENGTH).map(value).collect())
    };
    let fuels = fuels.into_iter().zip(published::networks()).map(fuel).collect();
    (costs, fuels)
}
