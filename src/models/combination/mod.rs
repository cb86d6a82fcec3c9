//! The default forecast: a weighted average of four methods, fitted after obvious errors have been set aside.
//!
//! `docs/methods.md` explains each constant, and `docs/figures.md` gives the accuracy that they lead to.

mod anomalies;
mod describe;
mod spread;
mod weights;

pub use anomalies::{Anomaly, AnomalyKind, adjust};
use serde::{Deserialize, Serialize};

use super::family::moves_in_proportion;
use super::{FittedModel, Forecast, Method, ModelSpec, Summary, fit};
use crate::series::{Period, Series, Transform};
use crate::{Error, Monitor, Result};

/// The combination's only settings: the user's rulings on unusual values.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CombinationSpec {
    /// Periods, and whether an anomaly found there is to be adjusted for.
    pub rulings: Vec<(Period, bool)>,
}

impl CombinationSpec {
    /// Records a ruling, in place of any earlier one on that period.
    pub fn rule(&mut self, period: Period, adjust: bool) {
        self.rulings.retain(|(ruled, _)| ruled.index != period.index);
        self.rulings.push((period, adjust));
    }
}

struct Member {
    model: FittedModel,
    weight: f64,
    /// Its one-step errors in the series' units, one for each period.
    errors: Vec<f64>,
}

pub(super) struct Combination {
    /// The series after the adjustments.
    pub(super) series: Series,
    pub(super) anomalies: Vec<Anomaly>,
    members: Vec<Member>,
}

/// Each member, and its weight before the data have spoken. Reverting growth is the best single method on cost
/// indices, so it gets half. ARIMA works in logs, which makes it the one member that compounds.
fn candidates(series: &Series) -> [(ModelSpec, f64); 4] {
    let transform = Transform::log_if(moves_in_proportion(&series.values));
    [
        (Method::Reverting.into(), 3.0),
        (Method::Ets(Default::default()).into(), 1.0),
        (Method::Theta.into(), 1.0),
        (ModelSpec { transform, ..Method::Arima(Default::default()).into() }, 1.0),
    ]
}

impl Combination {
    pub(super) fn fit(original: &Series, spec: &CombinationSpec, monitor: Monitor) -> Result<Self> {
        let mut anomalies = anomalies::find(original);
        for anomaly in &mut anomalies {
            let ruling = spec.rulings.iter().find(|(period, _)| period.index == anomaly.period.index);
            anomaly.is_adjusted = ruling.map_or(anomaly.is_adjusted, |&(_, adjust)| adjust);
        }
        let series = adjust(original, &anomalies);

        // A member that cannot fit, or whose forecast explodes, leaves its share to the others.
        let (mut members, mut outlooks) = (Vec::new(), Vec::new());
        for (spec, weight) in candidates(&series) {
            let Ok(model) = fit(&series, &spec, monitor) else { continue };
            let Ok(forecast) = model.forecast(series.frequency().default_horizon()) else { continue };
            outlooks.push(forecast.medians().iter().sum());
            members.push(Member { errors: model.errors(), model, weight });
        }
        if members.is_empty() {
            return Err(Error::Unfit("No method could fit this series. Check it for extreme values.".into()));
        }
        weights::settle(&mut members, &outlooks, &series);
        Ok(Self { series, anomalies, members })
    }

    /// The one-step errors of the weighted average, wherever every member has one.
    pub(super) fn residuals(&self) -> Vec<f64> {
        (0..self.series.values.len())
            .map(|t| self.members.iter().map(|member| member.weight * member.errors[t]).sum())
            .collect()
    }

    pub(super) fn forecast(&self, horizon: usize) -> Result<Forecast> {
        let forecasts =
            self.members.iter().map(|member| Ok((member.weight, member.model.forecast_from_last_value(horizon)?)));
        spread::pool(&self.series, &self.residuals(), &forecasts.collect::<Result<Vec<_>>>()?)
    }

    pub(super) fn summary(&self) -> Summary {
        describe::summary(self)
    }

    /// The members, in the order of the summary's.
    pub(super) fn members(&self) -> impl Iterator<Item = &FittedModel> {
        self.members.iter().map(|member| &member.model)
    }
}
