//! What must hold for any series, on seeded simulations.

use costcast::models::smoothing::{HoltWintersSpec, Seasonality, Start, StartValues};
use costcast::models::{Adequacy, Level, Method, ModelSpec};
use costcast::numeric::random::Random;
use costcast::series::{Period, Series};

use crate::support::*;

/// (1 - φB)(∇y - mean) = (1 - θB)(1 - ΘB⁴)a, with unit shocks.
fn simulate_arima(random: &mut Random, [ar, ma, seasonal_ma, mean]: [f64; 4], length: usize) -> Vec<f64> {
    const WARM_UP: usize = 50;
    let shocks: Vec<f64> = (0..length + WARM_UP + 5).map(|_| random.normal()).collect();
    let (mut change, mut level) = (0.0, 100.0);
    let next = |a: &[f64]| {
        change = ar * change + a[5] - ma * a[4] - seasonal_ma * (a[1] - ma * a[0]);
        level += mean + change;
        level
    };
    shocks.windows(6).map(next).collect::<Vec<_>>().split_off(WARM_UP)
}

/// Each z-score is an estimate's distance from the truth in its own standard errors, so they should be standard normal.
#[track_caller]
fn assert_standard_normal(scores: &[f64]) {
    let count = scores.len() as f64;
    assert_near(scores.iter().sum::<f64>() / count, 0.0, 0.3);
    assert_near((scores.iter().map(|z| z * z).sum::<f64>() / count).sqrt(), 1.0, 0.2);
}

#[test]
fn arima_recovers_simulated_parameters_with_honest_standard_errors() {
    let (mut random, mut scores) = (Random::new(1), Vec::new());
    for trial in 0..60 {
        let truth = [
            random.between(0.2, 0.7),
            random.between(-0.6, -0.1),
            random.between(-0.6, 0.6),
            random.between(-1.0, 1.0),
        ];
        let mut values = simulate_arima(&mut random, truth, 300);
        if trial % 3 == 0 {
            [2, 40, 41, 42, 200].into_iter().for_each(|t| values[t] = f64::NAN);
        }
        let (summary, _) = fitted(&quarterly(&values), &arima([1, 1, 1], [0, 0, 1], true)).diagnose();
        scores.extend(
            summary
                .estimates
                .iter()
                .zip(truth)
                .map(|(found, truth)| (found.value - truth) / found.standard_error.unwrap()),
        );
    }
    assert_standard_normal(&scores);
}

/// A series that additive Holt-Winters describes exactly, and that model with the true start values.
fn simulate_holt_winters(random: &mut Random, [alpha, beta, gamma]: [f64; 3], length: usize) -> (Vec<f64>, ModelSpec) {
    let start = StartValues { level: 500.0, trend: 2.0, seasons: vec![-10.0, 5.0, 15.0, -10.0] };
    let StartValues { mut level, mut trend, mut seasons } = start.clone();
    let mut next = |t: usize| {
        let value = level + trend + seasons[t % 4] + random.normal();
        let new_level = alpha * (value - seasons[t % 4]) + (1.0 - alpha) * (level + trend);
        trend = beta * (new_level - level) + (1.0 - beta) * trend;
        seasons[t % 4] = gamma * (value - new_level) + (1.0 - gamma) * seasons[t % 4];
        level = new_level;
        value
    };
    let values = (0..length).map(&mut next).collect();
    (values, Method::HoltWinters(HoltWintersSpec { start: Start::Given(start), ..HoltWintersSpec::default() }).into())
}

#[test]
fn holt_winters_recovers_simulated_weights_with_honest_standard_errors() {
    let (mut random, mut scores) = (Random::new(2), Vec::new());
    for _ in 0..60 {
        let truth = [random.between(0.3, 0.6), random.between(0.15, 0.5), random.between(0.3, 0.6)];
        let (values, spec) = simulate_holt_winters(&mut random, truth, 400);
        let (summary, _) = fitted(&quarterly(&values), &spec).diagnose();
        scores.extend(
            summary
                .estimates
                .iter()
                .zip(truth)
                .map(|(found, truth)| (found.value - truth) / found.standard_error.unwrap()),
        );
    }
    assert_standard_normal(&scores);
}

#[test]
fn a_true_model_passes_its_checks_and_its_intervals_cover_as_stated() {
    const TRIALS: usize = 300;
    let mut random = Random::new(3);
    for family in ["arima", "holt-winters"] {
        let (mut covered, mut rejected) = (0, 0);
        for _ in 0..TRIALS {
            let (values, spec) = match family {
                "arima" => (simulate_arima(&mut random, [0.5, 0.0, 0.4, 0.3], 208), arima([1, 1, 0], [0, 0, 1], true)),
                _ => simulate_holt_winters(&mut random, [0.5, 0.2, 0.4], 208),
            };
            let model = fitted(&quarterly(&values[..200]), &spec);
            let (low, high) = model.forecast(8).unwrap().interval(7, Level::USUAL[0]);
            covered += usize::from((low..high).contains(&values[207]));
            rejected += usize::from(model.diagnose().1.adequacy == Adequacy::PatternLeft);
        }
        assert_near(covered as f64 / TRIALS as f64, 0.8, 0.06);
        assert_near(rejected as f64 / TRIALS as f64, 0.05, 0.04);
    }
}

#[test]
fn units_and_dates_do_not_matter() {
    for seed in 0..12 {
        let values = if seed % 2 == 0 { simulated_cost(seed, 56) } else { simulated_index(seed, 56) };
        for spec in every_model() {
            let plain = fitted(&quarterly(&values), &spec).forecast(8).unwrap();
            for scale in [1e-9, 0.37, 1e12] {
                let scaled: Vec<f64> = values.iter().map(|value| value * scale).collect();
                let forecast =
                    fitted(&Series::new("Other", Period::quarter(1950, 3), &scaled), &spec).forecast(8).unwrap();
                for probability in [0.025, 0.5, 0.9] {
                    let expected = plain.quantile(7, probability);
                    assert_near(forecast.quantile(7, probability) / scale, expected, 1e-5 * expected);
                }
            }
        }
    }
}

#[test]
fn multiplicative_ranges_grow_with_the_season() {
    let mut random = Random::new(5);
    let values: Vec<f64> =
        (0..60).map(|t| (100.0 + f64::from(t)) * [0.4, 1.6][t as usize % 2] * (1.0 + 0.02 * random.normal())).collect();
    let forecast = fitted(&quarterly(&values), &holt_winters(Seasonality::Multiplicative)).forecast(2).unwrap();
    assert_near(forecast.standard_error(1) / forecast.standard_error(0), 4.0, 0.4);
}
