//! Splitting a series into trend, season and remainder, by STL (Cleveland, Cleveland, McRae and Terpenning, 1990).

use crate::numeric::sample::{interpolate, is_flat, magnitude, variation};

/// The years over which each season's effect is smoothed, so that the pattern may drift.
const SEASONAL_SPAN: usize = 11;

/// The parts of a series other than its trend.
pub(crate) struct Decomposition {
    pub(crate) seasonal: Vec<f64>,
    remainder: Vec<f64>,
    magnitude: f64,
}

impl Decomposition {
    /// Decomposes values without gaps. It takes a season and at least two cycles of it.
    pub(crate) fn new(values: &[f64], season: usize) -> Option<Self> {
        if season < 2 || values.len() < 2 * season {
            return None;
        }
        let trend_span = (1.5 * season as f64 / (1.0 - 1.5 / SEASONAL_SPAN as f64)).ceil() as usize | 1;
        let mut trend = vec![0.0; values.len()];
        let mut seasonal = Vec::new();
        for _ in 0..2 {
            let cycles = smooth_each_season(&subtract(values, &trend), season);
            let low_pass =
                [season, season, 3].iter().fold(cycles.clone(), |values, &width| moving_average(&values, width));
            seasonal = subtract(&cycles[season..], &smooth(&low_pass, season | 1));
            trend = smooth(&subtract(values, &seasonal), trend_span);
        }
        let remainder = subtract(&subtract(values, &trend), &seasonal);
        Some(Self { seasonal, remainder, magnitude: magnitude(values) })
    }

    /// The share of the movement around the trend that the season explains, from 0 to 1.
    pub(crate) fn strength(&self) -> f64 {
        let detrended: Vec<f64> = self.seasonal.iter().zip(&self.remainder).map(|(s, r)| s + r).collect();
        if is_flat(&detrended, self.magnitude) {
            return 0.0;
        }
        (1.0 - variation(&self.remainder) / variation(&detrended)).max(0.0)
    }
}

/// Bridges gaps with straight lines plus the seasonal pattern, for the methods that cannot skip them.
pub(crate) fn fill_gaps(values: &[f64], season: usize) -> Vec<f64> {
    let known: Vec<usize> = (0..values.len()).filter(|&t| !values[t].is_nan()).collect();
    if known.len() == values.len() || known.is_empty() {
        return values.to_vec();
    }
    let times: Vec<f64> = known.iter().map(|&t| t as f64).collect();
    let bridge = |seasonal: &[f64]| -> Vec<f64> {
        let adjusted: Vec<f64> = known.iter().map(|&t| values[t] - seasonal[t]).collect();
        let estimate = |t: usize| interpolate(&times, &adjusted, t as f64) + seasonal[t];
        values.iter().enumerate().map(|(t, &value)| if value.is_nan() { estimate(t) } else { value }).collect()
    };
    let mut filled = bridge(&vec![0.0; values.len()]);
    for _ in 0..4 {
        let Some(parts) = Decomposition::new(&filled, season) else { break };
        filled = bridge(&parts.seasonal);
    }
    filled
}

fn subtract(values: &[f64], part: &[f64]) -> Vec<f64> {
    values.iter().zip(part).map(|(value, part)| value - part).collect()
}

fn moving_average(values: &[f64], width: usize) -> Vec<f64> {
    values.windows(width).map(|window| window.iter().sum::<f64>() / width as f64).collect()
}

/// Smooths each season's own values from year to year, reaching one cycle beyond both ends.
fn smooth_each_season(values: &[f64], season: usize) -> Vec<f64> {
    let mut cycles = vec![0.0; values.len() + 2 * season];
    for place in 0..season {
        let own: Vec<f64> = values[place..].iter().step_by(season).copied().collect();
        for (year, target) in cycles[place..].iter_mut().step_by(season).enumerate() {
            *target = loess(&own, year as f64 - 1.0, SEASONAL_SPAN, false);
        }
    }
    cycles
}

fn smooth(values: &[f64], span: usize) -> Vec<f64> {
    (0..values.len()).map(|t| loess(values, t as f64, span, true)).collect()
}

/// The tricube-weighted mean, or line if `sloped`, of the `span` values nearest to `at`.
fn loess(values: &[f64], at: f64, span: usize, sloped: bool) -> f64 {
    let width = span.min(values.len());
    let first = (at as usize).saturating_sub(span / 2).min(values.len() - width);
    let radius = (at - first as f64).max((first + width - 1) as f64 - at) + ((span - width) / 2) as f64;
    let [mut w, mut wx, mut wxx, mut wy, mut wxy] = [0.0; 5];
    for (t, y) in values.iter().enumerate().skip(first).take(width) {
        let x = (t as f64 - at) / radius;
        let weight = (1.0 - x.abs().powi(3)).powi(3);
        w += weight;
        wx += weight * x;
        wxx += weight * x * x;
        wy += weight * y;
        wxy += weight * x * y;
    }
    let determinant = w * wxx - wx * wx;
    if sloped && determinant > 1e-9 { (wy * wxx - wx * wxy) / determinant } else { wy / w }
}
