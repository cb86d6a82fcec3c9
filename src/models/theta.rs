//! The Theta method (Assimakopoulos and Nikolopoulos, 2000), in Hyndman and Billah's (2003) form: simple smoothing
//! of the seasonally adjusted series, plus half its straight-line trend.

use super::family::{Model, Projection, Sample};
use super::smoothing::{Errors, Ets, EtsSpec, Trend, fit_ets};
use super::{Equation, Estimate, Summary};
use crate::Result;
use crate::notation::{addend, fixed, significant};
use crate::numeric::regression::Line;
use crate::series::Differencing;
use crate::stats::{SeasonalPattern, is_seasonal};

pub(super) struct Theta {
    smoothing: Ets,
    drift: f64,
    pattern: SeasonalPattern,
    length: usize,
    unit: f64,
}

pub(super) fn fit(sample: &Sample) -> Result<Theta> {
    let Sample { values, season, unit } = sample;
    let pattern = match is_seasonal(values, *season) {
        true => SeasonalPattern::classical(values, *season, sample.is_positive()),
        false => SeasonalPattern::none(),
    };
    let adjusted = pattern.remove(values);
    let drift = Line::through(&adjusted).slope / 2.0;
    let simple = EtsSpec { errors: Some(Errors::Additive), trend: Some(Trend::None), season: Some(None) };
    let smoothing = fit_ets(Sample { values: adjusted, ..*sample }, &simple)?;
    Ok(Theta { smoothing, drift, pattern, length: values.len(), unit: *unit })
}

impl Theta {
    /// How far the smoothed level lags the drift after `seen` values.
    fn lag(&self, seen: usize) -> f64 {
        let weight = self.smoothing.level_weight();
        self.drift * (1.0 - (1.0 - weight).powi(seen as i32)) / weight
    }
}

impl Model for Theta {
    fn project(&self, horizon: usize) -> Projection {
        let Projection { mean, covariance } = self.smoothing.project(horizon);
        let ratio = |step: usize| self.pattern.ratio(self.length + step);
        let restore = |(step, level): (usize, f64)| {
            self.pattern.restore(self.length + step, level + self.lag(self.length) + self.drift * step as f64)
        };
        Projection {
            mean: mean.into_iter().enumerate().map(restore).collect(),
            covariance: covariance.map_with_location(|i, j, entry| entry * ratio(i) * ratio(j)),
        }
    }

    fn residuals(&self) -> Vec<f64> {
        self.smoothing
            .residuals()
            .iter()
            .enumerate()
            .map(|(t, error)| (error - self.lag(t)) * self.pattern.ratio(t))
            .collect()
    }

    fn summary(&self) -> Summary {
        let (smoothing, is_seasonal) = (self.smoothing.summary(), self.pattern.exists());
        let (weight, drift) = (self.smoothing.level_weight(), self.drift * self.unit);
        let level = format!("ℓₜ = {} × xₜ + {} × ℓₜ₋₁", fixed(weight, 3), fixed(1.0 - weight, 3));
        let lag = addend(drift, significant((self.lag(self.length) * self.unit).abs(), 4));
        let ahead = format!("forecast of xₜ₊ₕ = ℓₜ{lag}{} × (h − 1)", addend(drift, significant(drift.abs(), 4)));
        let subject =
            if is_seasonal { "the series with its seasons removed, which are then put back" } else { "the series" };
        Summary {
            name: "Theta".into(),
            description: format!(
                "Carries the recent level on at half the long-run trend{}.",
                if is_seasonal { ", with the usual seasonal pattern" } else { "" }
            ),
            equation: Equation {
                lines: vec![level, ahead],
                legend: format!("x is {subject}. ℓ is its level, and h counts periods ahead."),
            },
            estimates: smoothing.estimates.into_iter().chain([Estimate::new("Drift", drift, None)]).collect(),
            parameters: 2,
            serial_terms: 1,
            differencing: Differencing { ordinary: 1, seasonal: usize::from(is_seasonal) },
            ..Summary::default()
        }
    }
}
