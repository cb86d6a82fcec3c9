//! The default forecast: a weighted average of four methods and, given inputs, a transfer function.
//!
//! `docs/methods.md` explains each constant, and `docs/figures.md` gives the accuracy that they lead to.

mod describe;
mod driven;
mod spread;
mod weights;

use driven::Driven;

use super::anomalies::{Anomaly, carry, real_jumps};
use super::family::moves_in_proportion;
use super::inputs::{Input, Scenario};
use super::{FittedModel, Forecast, Method, ModelSpec, Summary, fit};
use crate::series::{Series, Transform};
use crate::{Error, Monitor, Result};

/// The weight of a transfer function that has found a use for a series. An even split gives back too much of its gain.
const INPUTS_SHARE: f64 = 0.75;

struct Member {
    model: FittedModel,
    weight: f64,
    /// Its one-step errors in the series' units, one for each period.
    errors: Vec<f64>,
}

pub(super) struct Combination {
    /// The series, with real jumps cut down to a usual size by moving what came before them.
    tamed: Series,
    /// The members that see only the series. Their weights sum to 1.
    members: Vec<Member>,
    driven: Option<Driven>,
}

/// Each member, and its weight before the data have spoken. Reverting growth is the best single method on cost
/// indices, so it gets half. ARIMA works in logs, which makes it the one member that compounds.
fn candidates(series: &Series) -> [(ModelSpec, f64); 4] {
    let transform = Some(Transform::log_if(moves_in_proportion(&series.values)));
    [
        (Method::Reverting.into(), 3.0),
        (Method::Ets(Default::default()).into(), 1.0),
        (Method::Theta.into(), 1.0),
        (ModelSpec { transform, ..Method::Arima(Default::default()).into() }, 1.0),
    ]
}

impl Combination {
    /// Fits a series that has already been adjusted for `anomalies`.
    pub(super) fn fit(series: &Series, anomalies: &[Anomaly], inputs: &[Input], monitor: Monitor) -> Result<Self> {
        let mut tamed = series.clone();
        for jump in real_jumps(anomalies) {
            carry(
                &mut tamed.values[..jump.period.since(series.start).unwrap_or(0)],
                series.is_positive(),
                jump.limit,
                jump.value,
            );
        }
        let driven = (!inputs.is_empty()).then(|| Driven::fit(&tamed, inputs, monitor)).transpose()?;
        let uneventful = driven.as_ref().map_or_else(|| tamed.clone(), |driven| driven.without_events(&tamed));

        // A member that cannot fit leaves its share to the others.
        let (mut members, mut outlooks) = (Vec::new(), Vec::new());
        for (spec, weight) in candidates(&uneventful) {
            let Ok(model) = fit(&uneventful, &spec, monitor) else { continue };
            let Ok(forecast) = model.forecast(series.frequency().default_horizon()) else { continue };
            outlooks.push(forecast.medians().iter().sum());
            members.push(Member { errors: model.errors(), model, weight });
        }
        if members.is_empty() {
            return Err(Error::Unfit("No method could fit this series. Check it for extreme values.".into()));
        }
        weights::settle(&mut members, &outlooks, &uneventful);
        Ok(Self { tamed, members, driven })
    }

    /// The transfer function, if it shares in the forecast.
    fn leader(&self) -> Option<&Member> {
        self.driven.as_ref().map(|driven| &driven.member).filter(|member| member.model.uses_inputs())
    }

    /// Every member with its weight, the transfer function first.
    fn weighted(&self) -> impl Iterator<Item = (f64, &Member)> {
        let rest = if self.leader().is_some() { 1.0 - INPUTS_SHARE } else { 1.0 };
        self.leader()
            .map(|leader| (INPUTS_SHARE, leader))
            .into_iter()
            .chain(self.members.iter().map(move |member| (rest * member.weight, member)))
    }

    /// The one-step errors of the weighted average, wherever every member has one.
    fn average_errors(&self) -> Vec<f64> {
        (0..self.tamed.values.len())
            .map(|t| self.weighted().map(|(weight, member)| weight * member.errors[t]).sum())
            .collect()
    }

    /// The same for the series that was given, in which real jumps are errors in full.
    pub(super) fn residuals(&self, series: &Series, anomalies: &[Anomaly]) -> Vec<f64> {
        let mut fitted: Vec<f64> =
            self.tamed.values.iter().zip(self.average_errors()).map(|(value, error)| value - error).collect();
        for jump in real_jumps(anomalies) {
            carry(
                &mut fitted[..=jump.period.since(series.start).unwrap_or(0)],
                series.is_positive(),
                jump.value,
                jump.limit,
            );
        }
        series.values.iter().zip(fitted).map(|(value, fitted)| value - fitted).collect()
    }

    /// Each member's weight and forecast, in the order of the summary's.
    pub(super) fn member_forecasts(&self, horizon: usize, scenario: &Scenario) -> Result<Vec<(f64, Forecast)>> {
        let own = self
            .members
            .iter()
            .map(|member| member.model.forecast_from_last_value(horizon, scenario))
            .collect::<Result<Vec<_>>>()?;
        let all = match &self.driven {
            Some(driven) => driven.lead(own, scenario)?,
            None => own,
        };
        Ok(self.weighted().map(|(weight, _)| weight).zip(all).collect())
    }

    pub(super) fn forecast(&self, horizon: usize, scenario: &Scenario) -> Result<Forecast> {
        spread::pool(&self.tamed, &self.average_errors(), &self.member_forecasts(horizon, scenario)?)
    }

    pub(super) fn summary(&self) -> Summary {
        describe::summary(self)
    }
}
