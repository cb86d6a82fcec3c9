//! Whether two series are really linked, or only share a trend.
//!
//! Any two series that drift are highly correlated. Only their changes, with the seasons removed, can show more.

use serde::{Deserialize, Serialize};

use super::correlogram::autocorrelations;
use super::{TTest, correlation};
use crate::numeric::regression::Line;
use crate::numeric::sample::{magnitude, mean, quantile};
use crate::series::{Period, Series, Transform};

const SIGNIFICANCE: f64 = 0.05;
/// The chance of a false link, shared among all the lags tried.
const LAGGED_SIGNIFICANCE: f64 = 0.02;
/// A change this many times the median one is a shock.
const SHOCK: f64 = 6.0;
const FEWEST_CHANGES: usize = 8;
const FEWEST_FOR_A_SLOPE: usize = 6;

/// What two series' correlations add up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// Their changes go together.
    Real,
    /// Their changes go opposite ways.
    Opposite,
    /// They share a great jump or two, such as a lockdown's, and nothing else.
    SharedShock,
    /// The first's changes go with the second's this many periods later, or earlier if negative.
    Delayed(i32),
    /// Their levels are correlated, but their changes do not bear that out.
    TrendOnly,
    /// Neither their levels nor their changes are correlated.
    None,
    /// They share too few periods, or one does not vary.
    Unknown,
}

/// The correlations of two series over the periods that they share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Association {
    /// The number of periods that they share.
    pub count: usize,
    /// Pearson's r of their values.
    pub levels: Option<TTest>,
    /// That of their [changes](seasonless_changes), with degrees of freedom cut for the seasons and for persistence.
    pub changes: Option<TTest>,
    /// The conclusion.
    pub link: Link,
}

impl Association {
    /// Correlates two series of the same frequency.
    pub fn new(first: &Series, second: &Series) -> Self {
        let (x, y) = first.overlap(second);
        let levels = TTest::pearson(&x, &y);
        let (first, second, season) =
            (seasonless_changes(first), seasonless_changes(second), first.frequency().season());
        let at_lag = |first: &Series, second: &Series, lag: i32| {
            let (x, y) = Series { start: Period { index: first.start.index + lag, ..first.start }, ..first.clone() }
                .overlap(second);
            // Changes that persist carry less evidence than independent ones (Bartlett, 1935).
            let persistence: f64 = autocorrelations(&x, x.len() / 8)?
                .iter()
                .zip(autocorrelations(&y, y.len() / 8)?)
                .map(|(a, b)| a * b)
                .sum();
            let count = x
                .len()
                .checked_sub(if x.len() >= FEWEST_FOR_A_SLOPE * season { 2 * season } else { season } - 1)
                .filter(|&count| count >= FEWEST_CHANGES)? as f64;
            TTest::of_correlation(
                correlation(&x, &y)?,
                ((count / (1.0 + 2.0 * persistence).max(1.0)) as usize).checked_sub(2)?,
            )
        };
        let (changes, reach) = (at_lag(&first, &second, 0), season.clamp(2, 12) as i32);
        let (first, second) = (without_shocks(first), without_shocks(second));
        let lagged = (-reach..=reach)
            .filter(|&lag| lag != 0)
            .filter_map(|lag| Some((lag, at_lag(&first, &second, lag)?.p)))
            .min_by(|a, b| a.1.total_cmp(&b.1));
        // A weak link that runs against the levels does not explain them.
        let is_clear = |test: TTest, levels: TTest| {
            test.p < if levels.estimate * test.estimate > 0.0 { SIGNIFICANCE } else { SIGNIFICANCE / 50.0 }
        };
        let link = match (levels.zip(changes), lagged) {
            (None, _) => Link::Unknown,
            (Some((levels, changes)), _) if is_clear(changes, levels) => match at_lag(&first, &second, 0) {
                Some(calm) if !is_clear(calm, levels) => Link::SharedShock,
                _ if changes.estimate < 0.0 => Link::Opposite,
                _ => Link::Real,
            },
            (_, Some((lag, p))) if p < LAGGED_SIGNIFICANCE / f64::from(2 * reach) => Link::Delayed(lag),
            (Some((levels, _)), _) if levels.p < SIGNIFICANCE => Link::TrendOnly,
            _ => Link::None,
        };
        Self { count: x.len(), levels, changes, link }
    }
}

/// Changes with gaps in place of the shocks, and the seasons that those distorted taken out again.
fn without_shocks(mut changes: Series) -> Series {
    let typical = quantile(&changes.values.iter().map(|change| change.abs()).collect::<Vec<_>>(), 0.5).unwrap_or(0.0);
    changes
        .values
        .iter_mut()
        .filter(|change| typical > 0.0 && change.abs() > SHOCK * typical)
        .for_each(|change| *change = f64::NAN);
    Series { values: unusual_part(&changes.values, changes.frequency().season()), ..changes }
}

/// The change in each period, in percent for a positive series, less the usual change of its season.
///
/// The usual change may itself drift: steady amounts are shrinking percentages, which two unrelated series would share.
pub fn seasonless_changes(series: &Series) -> Series {
    let (transform, season) = (Transform::log_if(series.is_positive()), series.frequency().season());
    let scale = if transform == Transform::Log { 100.0 } else { 1.0 };
    let changes: Vec<f64> = series
        .values
        .windows(2)
        .map(|pair| scale * (transform.forward(pair[1]) - transform.forward(pair[0])))
        .collect();
    Series { name: series.name.clone(), start: series.start.after(1), values: unusual_part(&changes, season) }
}

fn unusual_part(changes: &[f64], season: usize) -> Vec<f64> {
    let rounding = 1e-9 * magnitude(changes);
    let usual = |place: usize| {
        let own: Vec<f64> = changes.iter().skip(place).step_by(season).copied().collect();
        if own.len() >= FEWEST_FOR_A_SLOPE { Line::through(&own) } else { Line { intercept: mean(&own), slope: 0.0 } }
    };
    let lines: Vec<Line> = (0..season).map(usual).collect();
    let unusual = |(t, change): (usize, &f64)| change - lines[t % season].at(t / season);
    changes.iter().enumerate().map(unusual).map(|rest| if rest.abs() <= rounding { 0.0 } else { rest }).collect()
}
