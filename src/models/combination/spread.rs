//! The members' forecasts as one distribution, wide enough to be believed.

use nalgebra::{DMatrix, DVector};

use crate::Result;
use crate::models::Forecast;
use crate::models::family::{moves_in_proportion, typical_step};
use crate::models::forecast::Shape;
use crate::numeric::sample::{average, present};
use crate::series::Series;

/// The scale of the t distribution, per unit of pooled standard deviation. At 0.71 their variances would match; the
/// rest covers what no member models, such as having been chosen on the data that it is judged by.
const SCALE: f64 = 0.82;
/// How far the variance moves from the whole history's towards that of the last year or so.
const RECENCY: f64 = 0.3;

/// How many of the typical member's standard errors another may stray, or have for its own.
const REACH: f64 = 4.0;

/// Pools weighted forecasts of `series`, whose combined one-step errors were `residuals`.
pub(super) fn pool(series: &Series, residuals: &[f64], forecasts: &[(f64, Forecast)]) -> Result<Forecast> {
    let (start, horizon) = (forecasts[0].1.period(0), forecasts[0].1.horizon());
    let paths = rein_in(forecasts);
    let centre = paths.iter().fold(DVector::zeros(horizon), |sum, (weight, medians, _)| sum + medians * *weight);

    // A drift estimated from n values adds h / n to the variance h steps ahead, on top of the shocks still to come.
    let count = present(&series.values).count() as f64;
    let stretch = |step: usize| (1.0 + (step + 1) as f64 / count).sqrt();
    let turbulence = 1.0 - RECENCY + RECENCY * recent_variance_ratio(series, residuals);
    // A few values can line up by chance, so their growth is never taken as exact.
    let doubt = DVector::from_fn(horizon, |step, _| typical_step(&series.values) * (step + 1) as f64 * 2.0 / count);
    let mut covariance = &doubt * doubt.transpose();
    for (weight, medians, own) in &paths {
        covariance += own.map_with_location(|i, j, entry| weight * turbulence * entry * stretch(i) * stretch(j));
        let disagreement = medians - &centre;
        covariance.ger(*weight, &disagreement, &disagreement, 1.0);
    }

    let lowest = present(&series.values).fold(f64::INFINITY, f64::min);
    let centre =
        centre.iter().map(|&value| if lowest >= 0.0 { above_zero(value, lowest / 4.0) } else { value }).collect();
    Forecast::new(start, Shape::HeavyTailed { floored: lowest >= 0.0 }, centre, &(covariance * SCALE * SCALE))
}

/// Each member's weight, medians and covariance, held within reach of the typical member's. Compounding can take one
/// so far that even a small weight would let it steer.
fn rein_in(forecasts: &[(f64, Forecast)]) -> Vec<(f64, DVector<f64>, DMatrix<f64>)> {
    let mut paths: Vec<_> = forecasts
        .iter()
        .map(|(weight, own)| (*weight, DVector::from_vec(own.medians()), own.covariance_in_units()))
        .collect();
    for step in forecasts[0].1.steps() {
        let middle = weighted_median(paths.iter().map(|(weight, medians, _)| (*weight, medians[step])));
        let reach =
            REACH * weighted_median(paths.iter().map(|(weight, _, own)| (*weight, own[(step, step)].max(0.0).sqrt())));
        for (_, medians, own) in &mut paths {
            medians[step] = medians[step].clamp(middle - reach, middle + reach);
            let shrink = (reach / own[(step, step)].sqrt()).min(1.0);
            own.row_mut(step).scale_mut(shrink);
            own.column_mut(step).scale_mut(shrink);
        }
    }
    paths
}

fn weighted_median(values: impl Iterator<Item = (f64, f64)>) -> f64 {
    let mut values: Vec<(f64, f64)> = values.collect();
    values.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut left = 0.5;
    let passes_half = |(weight, _): &&(f64, f64)| {
        left -= weight;
        left <= 0.0
    };
    values.iter().find(passes_half).map_or(0.0, |&(_, value)| value)
}

/// Leaves values above `knee` alone, and bends lower ones so that they approach zero without reaching it.
fn above_zero(value: f64, knee: f64) -> f64 {
    if value >= knee { value } else { knee * knee / (2.0 * knee - value) }
}

/// Recent squared errors over all of them, where a year-old error counts half.
fn recent_variance_ratio(series: &Series, residuals: &[f64]) -> f64 {
    let is_relative = moves_in_proportion(&series.values);
    let size = |value: f64, error: f64| if is_relative { (value - error).max(value / 2.0) } else { 1.0 };
    let squares: Vec<f64> =
        series.values.iter().zip(residuals).map(|(&value, &error)| (error / size(value, error)).powi(2)).collect();
    let fading = 0.5_f64.powf(1.0 / series.frequency().season().max(2) as f64);
    let (recent, weight) =
        present(&squares).fold((0.0, 0.0), |(sum, weight), square| (sum * fading + square, weight * fading + 1.0));
    Some(recent / weight / average(squares)).filter(|ratio| ratio.is_finite()).unwrap_or(1.0)
}
