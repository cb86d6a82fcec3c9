//! The default forecast: a weighted average of four methods, fitted after obvious errors have been set aside.
//!
//! `docs/methods.md` explains each constant, and `docs/figures.md` gives the accuracy that they lead to.

mod describe;
mod spread;
mod weights;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::anomalies::{self, Anomaly, adjust, carry, real_jumps};
use super::family::moves_in_proportion;
use super::inputs::{Input, Scenario, Source};
use super::{FittedModel, Forecast, Method, ModelSpec, Summary, fit};
use crate::series::{Period, Series, Transform};
use crate::{Error, Monitor, Result};

/// The weight of a transfer function that has found a use for an input. An even split gives back too much of its gain.
const INPUTS_SHARE: f64 = 0.75;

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
    pub(super) believed: Series,
    /// What the members were fitted to: the same, with real jumps cut down to a usual size by moving what came before.
    series: Series,
    pub(super) anomalies: Vec<Anomaly>,
    members: Vec<Member>,
    /// The transfer function, if it left out every input.
    unused: Option<Box<FittedModel>>,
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
    pub(super) fn fit(original: &Series, spec: &CombinationSpec, inputs: &[Input], monitor: Monitor) -> Result<Self> {
        let anomalies = anomalies::find(original, &spec.rulings);
        let believed = adjust(original, &anomalies);
        let mut series = believed.clone();
        for jump in real_jumps(&anomalies) {
            carry(
                &mut series.values[..jump.period.since(believed.start).unwrap_or(0)],
                believed.is_positive(),
                jump.limit,
                jump.value,
            );
        }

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
        let mut combination = Self { believed, series, anomalies, members, unused: None };
        if !inputs.is_empty() {
            combination.add_inputs(inputs, monitor)?;
        }
        Ok(combination)
    }

    /// Gives most of the weight to a transfer function, if that finds a use for any input.
    fn add_inputs(&mut self, inputs: &[Input], monitor: Monitor) -> Result<()> {
        let clean = |input: &Input| match input.values() {
            Some(series) => Input {
                source: Source::Series(Arc::new(adjust(series, &anomalies::find(series, &[])))),
                ..input.clone()
            },
            None => input.clone(),
        };
        let spec =
            ModelSpec { inputs: inputs.iter().map(clean).collect(), ..Method::Transfer(Default::default()).into() };
        let model = fit(&self.series, &spec, monitor)?;
        if model.uses_inputs() {
            self.members.iter_mut().for_each(|member| member.weight *= 1.0 - INPUTS_SHARE);
            self.members.insert(0, Member { errors: model.errors(), model, weight: INPUTS_SHARE });
        } else {
            self.unused = Some(Box::new(model));
        }
        Ok(())
    }

    /// The one-step errors of the weighted average, wherever every member has one.
    fn average_errors(&self) -> Vec<f64> {
        (0..self.series.values.len())
            .map(|t| self.members.iter().map(|member| member.weight * member.errors[t]).sum())
            .collect()
    }

    /// The same, for the believed series, in which real jumps are errors in full.
    pub(super) fn residuals(&self) -> Vec<f64> {
        let mut fitted: Vec<f64> =
            self.series.values.iter().zip(self.average_errors()).map(|(value, error)| value - error).collect();
        for jump in real_jumps(&self.anomalies) {
            carry(
                &mut fitted[..=jump.period.since(self.series.start).unwrap_or(0)],
                self.believed.is_positive(),
                jump.value,
                jump.limit,
            );
        }
        self.believed.values.iter().zip(fitted).map(|(value, fitted)| value - fitted).collect()
    }

    pub(super) fn forecast(&self, horizon: usize, scenario: &Scenario) -> Result<Forecast> {
        let own = |member: &Member| {
            Ok((member.weight, member.model.forecast_from_last_value(horizon, &Scenario::default())?))
        };
        let mut forecasts = self.members.iter().map(own).collect::<Result<Vec<_>>>()?;
        // Only the first member can see the inputs. The others follow it, or they would water a scenario down.
        if !scenario.assumptions.is_empty() {
            let (before, after) =
                (forecasts[0].1.clone(), self.members[0].model.forecast_from_last_value(horizon, scenario)?);
            forecasts = forecasts.into_iter().map(|(weight, own)| (weight, own.moved(&before, &after))).collect();
            forecasts[0].1 = after;
        }
        spread::pool(&self.series, &self.average_errors(), &forecasts)
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        describe::warnings(self)
    }

    pub(super) fn summary(&self) -> Summary {
        describe::summary(self)
    }

    /// The members, in the order of the summary's.
    pub(super) fn members(&self) -> impl Iterator<Item = &FittedModel> {
        self.members.iter().map(|member| &member.model)
    }
}
