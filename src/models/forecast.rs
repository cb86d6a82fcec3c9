//! A forecast: the joint distribution of the coming values.

use std::fmt;

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use crate::numeric::distribution::normal_quantile;
use crate::series::{Period, Transform};
use crate::{Error, Result};

/// The share of outcomes, in percent, that an interval is meant to hold.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Level(f64);

impl Level {
    /// 80% and 95%.
    pub const USUAL: [Self; 2] = [Self(80.0), Self(95.0)];

    /// The lowest and highest levels.
    pub const RANGE: (f64, f64) = (50.0, 99.9);

    /// A level within [`Self::RANGE`].
    pub fn new(percent: f64) -> Result<Self> {
        Error::require_within("The interval level, in percent,", percent, Self::RANGE.0, Self::RANGE.1)
            .map(|()| Self(percent))
    }

    /// The level in percent.
    pub fn percent(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// The coming values of a series. Steps count from 0, the first period forecast.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    start: Period,
    /// The scale on which the distribution is symmetric.
    transform: Transform,
    centre: Vec<f64>,
    /// Square, with a row for each step.
    covariance: Vec<f64>,
}

impl Forecast {
    /// The most periods that can be forecast.
    pub const LONGEST: usize = 240;

    pub(super) fn new(
        start: Period,
        transform: Transform,
        centre: Vec<f64>,
        covariance: &DMatrix<f64>,
    ) -> Result<Self> {
        let forecast = Self { start, transform, centre, covariance: covariance.as_slice().to_vec() };
        let finite = covariance.iter().all(|value| value.is_finite())
            && forecast.steps().all(|step| forecast.quantile(step, 0.9995).is_finite());
        let message = "This model's forecast grows without limit. Try less differencing or a shorter horizon.";
        if finite { Ok(forecast) } else { Err(Error::Unfit(message.into())) }
    }

    /// The number of periods forecast.
    pub fn horizon(&self) -> usize {
        self.centre.len()
    }

    /// Every step.
    pub fn steps(&self) -> std::ops::Range<usize> {
        0..self.horizon()
    }

    /// The period of a step.
    pub fn period(&self, step: usize) -> Period {
        self.start.after(step)
    }

    /// The point forecast: the outcome is as likely to fall above it as below.
    pub fn median(&self, step: usize) -> f64 {
        self.transform.invert(self.centre[step])
    }

    /// The point forecast of every step.
    pub fn medians(&self) -> Vec<f64> {
        self.steps().map(|step| self.median(step)).collect()
    }

    /// The forecast's standard error, in logs for a logged model.
    pub fn standard_error(&self, step: usize) -> f64 {
        self.covariance[step * (self.horizon() + 1)].max(0.0).sqrt()
    }

    /// The value with this probability of the outcome falling below it.
    pub fn quantile(&self, step: usize, probability: f64) -> f64 {
        self.transform.invert(self.centre[step] + normal_quantile(probability) * self.standard_error(step))
    }

    /// The central interval, low end first.
    pub fn interval(&self, step: usize, level: Level) -> (f64, f64) {
        let tail = (1.0 - level.0 / 100.0) / 2.0;
        (self.quantile(step, tail), self.quantile(step, 1.0 - tail))
    }
}
