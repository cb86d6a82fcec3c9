//! A forecast: the joint distribution of the coming values.

use std::fmt;

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use crate::numeric::distribution::{normal_quantile, t4_quantile};
use crate::numeric::factor::lower_factor;
use crate::numeric::random::Random;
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

/// How outcomes are spread around a forecast's centre.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Shape {
    /// Normal on this scale.
    Normal(Transform),
    /// Student's t with four degrees of freedom. When `floored`, falls compound, so that zero is never crossed.
    HeavyTailed { floored: bool },
}

/// The coming values of a series. Steps count from 0, the first period forecast.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Forecast {
    start: Period,
    shape: Shape,
    centre: Vec<f64>,
    /// The covariance, or a t distribution's scale matrix. It is symmetric, so each row stops at the diagonal.
    covariance: Vec<f64>,
}

fn lower_half(matrix: &DMatrix<f64>) -> Vec<f64> {
    (0..matrix.nrows()).flat_map(|row| (0..=row).map(move |column| matrix[(row, column)])).collect()
}

/// Where an entry is in a [`lower_half`].
fn place(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

impl Forecast {
    /// The most periods that can be forecast.
    pub const LONGEST: usize = 240;

    pub(super) fn new(start: Period, shape: Shape, centre: Vec<f64>, covariance: &DMatrix<f64>) -> Result<Self> {
        let forecast = Self { start, shape, centre, covariance: lower_half(covariance) };
        let finite = covariance.iter().all(|value| value.is_finite())
            && forecast.steps().all(|step| forecast.quantile(step, 0.9995).is_finite());
        let message = "This model's forecast grows without limit. Try less differencing or a shorter horizon.";
        if finite { Ok(forecast) } else { Err(Error::Unfit(message.into())) }
    }

    fn covariance(&self) -> DMatrix<f64> {
        DMatrix::from_fn(self.horizon(), self.horizon(), |i, j| self.covariance[place(i.max(j), i.min(j))])
    }

    /// The covariance in the series' own units, to first order for a logged model.
    pub(super) fn covariance_in_units(&self) -> DMatrix<f64> {
        let medians = self.medians();
        let slope = |step: usize| if matches!(self.shape, Shape::Normal(Transform::Log)) { medians[step] } else { 1.0 };
        self.covariance().map_with_location(|i, j, entry| entry * slope(i) * slope(j))
    }

    /// The forecast without its first steps.
    pub(super) fn skip(self, steps: usize) -> Self {
        let covariance = lower_half(&self.covariance().remove_rows(0, steps).remove_columns(0, steps));
        Self { start: self.period(steps), centre: self.centre[steps..].to_vec(), covariance, ..self }
    }

    /// The forecast with an effect added to each step, on the scale of `transform`.
    pub(super) fn moved(self, effects: &[f64], transform: Transform) -> Self {
        let moved = |step: usize| match (self.shape, transform) {
            (Shape::Normal(Transform::Log), Transform::Plain) => {
                (self.median(step) + effects[step]).max(f64::MIN_POSITIVE).ln()
            }
            (Shape::Normal(Transform::Log), Transform::Log) | (_, Transform::Plain) => {
                self.centre[step] + effects[step]
            }
            (_, Transform::Log) => self.centre[step] * effects[step].exp(),
        };
        let is_stretched = transform == Transform::Log && !matches!(self.shape, Shape::Normal(Transform::Log));
        let covariance = self.covariance().map_with_location(|i, j, entry| {
            if is_stretched { entry * (effects[i] + effects[j]).exp() } else { entry }
        });
        Self { centre: self.steps().map(moved).collect(), covariance: lower_half(&covariance), ..self }
    }

    /// The value that lies `distance` from the centre, on the scale of the covariance.
    fn outcome(&self, step: usize, distance: f64) -> f64 {
        let centre = self.centre[step];
        match self.shape {
            Shape::Normal(transform) => transform.invert(centre + distance),
            Shape::HeavyTailed { floored: true } if distance < 0.0 => centre * (distance / centre).exp(),
            Shape::HeavyTailed { .. } => centre + distance,
        }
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
        self.outcome(step, 0.0)
    }

    /// The point forecast of every step.
    pub fn medians(&self) -> Vec<f64> {
        self.steps().map(|step| self.median(step)).collect()
    }

    /// The forecast's standard error, in logs for a logged model. For a combination it is the t distribution's scale.
    pub fn standard_error(&self, step: usize) -> f64 {
        self.covariance[place(step, step)].max(0.0).sqrt()
    }

    /// The value with this probability of the outcome falling below it.
    pub fn quantile(&self, step: usize, probability: f64) -> f64 {
        let score = match self.shape {
            Shape::Normal(_) => normal_quantile(probability),
            Shape::HeavyTailed { .. } => t4_quantile(probability),
        };
        self.outcome(step, score * self.standard_error(step))
    }

    /// The central interval, low end first.
    pub fn interval(&self, step: usize, level: Level) -> (f64, f64) {
        let tail = (1.0 - level.0 / 100.0) / 2.0;
        (self.quantile(step, tail), self.quantile(step, 1.0 - tail))
    }

    /// Whole futures, each with a value for every step. Their steps move together as the model says that they do,
    /// and each step's values follow its [quantiles](Self::quantile). They come in mirrored pairs.
    pub fn paths(&self, count: usize, seed: u64) -> Vec<Vec<f64>> {
        let factor = lower_factor(self.covariance());
        let mut seeds = Random::new(seed);
        let pair = |_| {
            // Each pair has its own stream, so a longer horizon leaves the earlier steps as they were.
            let mut random = Random::new(seeds.between(0.0, 1e15) as u64);
            // One draw of turbulence lasts the whole path.
            let turbulence = match self.shape {
                Shape::Normal(_) => 1.0,
                Shape::HeavyTailed { .. } => 2.0 / (0..4).map(|_| random.normal().powi(2)).sum::<f64>().sqrt(),
            };
            let distances = &factor * DVector::from_fn(self.horizon(), |_, _| random.normal() * turbulence);
            [1.0, -1.0].map(|sign| self.steps().map(|step| self.outcome(step, sign * distances[step])).collect())
        };
        (0..count.div_ceil(2)).flat_map(pair).take(count).collect()
    }

    /// Whether its parts agree in size, as those of a stored one might not.
    pub(crate) fn is_whole(&self) -> bool {
        (1..=Self::LONGEST).contains(&self.horizon()) && self.covariance.len() == place(self.horizon(), 0)
    }
}
