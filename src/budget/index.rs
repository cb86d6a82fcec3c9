//! An index at any moment: its actual values as far as they go, and then one possible future.

use crate::models::Forecast;
use crate::numeric::sample::{interpolate, quantile};
use crate::series::{Period, Series};
use crate::{Error, Result};

fn months_in(period: Period) -> f64 {
    12.0 / period.frequency.season() as f64
}

pub(super) fn middle_of(period: Period) -> f64 {
    (f64::from(period.index) + 0.5) * months_in(period)
}

/// The number of periods to forecast before one's middle is at or after `moment`.
pub(super) fn periods_to(series: &Series, moment: f64) -> Result<usize> {
    if !series.frequency().is_dated() {
        return Err(Error::Unfit(format!("“{}” has no dates, so it cannot be an index for a budget.", series.name)));
    }
    let periods = ((moment - middle_of(series.end())) / months_in(series.end())).ceil().max(1.0) as usize;
    if periods > Forecast::LONGEST {
        let (ahead, limit) = (series.frequency().count(periods), Forecast::LONGEST);
        return Err(Error::Unfit(format!(
            "The build ends {ahead} after the index does, and the limit is {limit}. Check the dates."
        )));
    }
    Ok(periods)
}

/// The median distance in logs of each recent value from the middle of its neighbours.
pub(super) fn zigzag(series: &Series) -> f64 {
    let distances = series.values.windows(3).map(|three| (three[1] / (three[0] * three[2]).sqrt()).ln().abs());
    let recent: Vec<f64> = distances.rev().filter(|distance| distance.is_finite()).take(24).collect();
    quantile(&recent, 0.5).unwrap_or(0.0)
}

pub(super) struct Index {
    /// The middle of each period that has a value or a forecast.
    moments: Vec<f64>,
    logs: Vec<f64>,
    known: usize,
}

impl Index {
    /// The index from `base` on.
    pub(super) fn new(series: &Series, forecast: &Forecast, base: f64) -> Result<Self> {
        if base < middle_of(series.start) - months_in(series.start) / 2.0 {
            return Err(Error::Unfit(format!(
                "The price base date is before “{}” starts, in {}.",
                series.name, series.start
            )));
        }
        let mut actual: Vec<(Period, f64)> = series.observations().collect();
        actual.drain(..actual.partition_point(|&(period, _)| middle_of(period) <= base).saturating_sub(1));
        let known = actual.len();
        let all = actual.into_iter().chain(forecast.steps().map(|step| (forecast.period(step), forecast.median(step))));
        let log = |(period, value): (Period, f64)| match value > 0.0 {
            true => Ok((middle_of(period), value.ln())),
            false => Err(Error::Unfit(format!(
                "A budget needs an index that stays above zero, and “{}” does not in {period}.",
                series.name
            ))),
        };
        let (moments, logs) = all.map(log).collect::<Result<_>>()?;
        Ok(Self { moments, logs, known })
    }

    /// Takes a path as the future. A model that lets it fall below zero has it stop just short.
    pub(super) fn follow(&mut self, path: &[f64]) {
        let floor = self.logs[self.known - 1] - 10.0;
        self.logs[self.known..].iter_mut().zip(path).for_each(|(log, value)| *log = value.ln().max(floor));
    }

    pub(super) fn at(&self, moment: f64) -> f64 {
        interpolate(&self.moments, &self.logs, moment).exp()
    }
}
