//! Seeded odd series through every family. `ODD_SERIES` makes a longer run of it.

use std::sync::Arc;

use costcast::jobs::{Analyse, Job};
use costcast::models::inputs::Input;
use costcast::models::network::{Form, NetworkSpec};
use costcast::models::{Baseline, Level, Method, ModelSpec};
use costcast::numeric::random::Random;
use costcast::series::{Period, Series};
use rayon::prelude::*;

use crate::support::*;

/// One of nine shapes, at any scale, with some of its values turned to gaps, zeros or spikes.
fn odd_series(random: &mut Random, name: &str, start: Period, length: usize) -> Series {
    let (shape, rate) = (random.between(0.0, 9.0) as usize, random.between(0.8, 1.15));
    let (gaps, zeros, spikes) = [(); 3].map(|()| random.between(-1.0, 0.5)).into();
    let (offset, scale) = (10_f64.powf(random.between(-2.0, 6.0)), 10_f64.powf(random.between(-30.0, 30.0)));
    let mut walk = 0.0;
    let value = |t: usize| {
        let (time, noise) = (t as f64, random.normal());
        walk += noise / random.normal();
        let usual = match shape {
            0 => offset,
            1 => offset + noise.round(),
            2 => offset - time,
            3 => offset * rate.powf(time),
            4 => offset + walk,
            5 => [offset, -1.0][t % 2],
            6 => offset * if 10 * t > 9 * length { 50.0 } else { 1.0 } + noise,
            7 => (2.0 * noise).exp(),
            _ => offset + time * (1.2 + time.sin()),
        };
        match [1.0, 1.0, 10.0].map(|top| random.between(0.0, top)) {
            [chance, _, _] if chance < gaps => f64::NAN,
            [_, chance, _] if chance < zeros => 0.0,
            [_, _, chance] if chance < spikes => scale * usual * 1e4,
            _ => scale * usual,
        }
    };
    Series::new(name, start, &(0..length).map(value).collect::<Vec<_>>())
}

/// What each model gave: a sound forecast (true), a reason (false), or else a fault.
fn outcomes(seed: u64) -> Vec<Result<bool, String>> {
    let mut random = Random::new(seed);
    let start = [Period::year(1950), Period::quarter(1990, 2), Period::month(2000, 7)][seed as usize % 3];
    let length = random.between(1.0, 9.0).powi(2) as usize;
    let [series, input] = ["y", "x"].map(|name| Arc::new(odd_series(&mut random, name, start, length)));
    let levels = Method::Network(NetworkSpec { form: Form::Levels, ..Default::default() });
    let driven = [Method::default(), Method::Transfer(Default::default()), Method::Network(Default::default()), levels]
        .map(|method| ModelSpec { inputs: vec![Input::series(input.clone())], ..method.into() });
    let baselines = [Baseline::Naive, Baseline::SeasonalNaive, Baseline::Drift].map(|own| Method::Baseline(own).into());
    let size = series.observations().map(|(_, value)| value.abs()).fold(0.0, f64::max);
    let outcome = |spec: ModelSpec| {
        let horizon = start.frequency.default_horizon();
        let job = Analyse { series: series.clone(), spec, cutoff: None, horizon, scenarios: Vec::new() };
        let Ok(forecast) = job.run(&|_| ()).map(|found| found.forecast) else { return Ok(false) };
        let is_sound = |step: usize| {
            let ((low, high), median) = (forecast.interval(step, Level::USUAL[1]), forecast.median(step));
            (high - low).is_finite() && low <= median && median <= high && median.abs() <= 100.0 * size
        };
        if forecast.steps().all(is_sound) { Ok(true) } else { Err(format!("{} on seed {seed}", job.spec.label())) }
    };
    every_model()
        .into_iter()
        .chain(driven)
        .chain(baselines)
        .chain([arima([1, 1, 1], [0, 1, 1], true)])
        .map(outcome)
        .collect()
}

#[test]
fn every_odd_series_gets_a_sound_forecast_or_a_reason() {
    let count = std::env::var("ODD_SERIES").map_or(150, |count| count.parse().unwrap());
    let all: Vec<_> = (0..count).into_par_iter().flat_map_iter(outcomes).collect();
    assert_eq!(all.iter().filter_map(|outcome| outcome.clone().err()).collect::<Vec<_>>(), [""; 0]);
    assert!(2 * all.iter().filter(|outcome| **outcome == Ok(true)).count() > all.len());
}
