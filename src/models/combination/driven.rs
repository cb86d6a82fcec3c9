//! The combination's transfer function, and how what it learns reaches the members that cannot see the inputs.

use std::sync::Arc;

use super::Member;
use crate::models::anomalies::{adjust, find};
use crate::models::inputs::{Input, Scenario, Source};
use crate::models::{Forecast, Method, ModelSpec, fit};
use crate::notation::list;
use crate::series::{Series, Transform};
use crate::{Monitor, Result};

pub(super) struct Driven {
    pub(super) member: Member,
    transform: Transform,
    /// Word of the inputs' values that were adjusted.
    pub(super) warnings: Vec<String>,
}

impl Driven {
    pub(super) fn fit(series: &Series, inputs: &[Input], monitor: Monitor) -> Result<Self> {
        let mut warnings = Vec::new();
        // Values beyond the target's end are the user's own knowledge of the future, so they are left as they are.
        let clean = |input: &Input| {
            let Some(values) = input.values() else { return input.clone() };
            let mut slips = find(values, &[]);
            slips.retain(|slip| slip.is_adjusted && slip.period.index <= series.end().index);
            let periods: Vec<String> = slips.iter().map(|slip| slip.period.to_string()).collect();
            warnings.extend((!slips.is_empty()).then(|| {
                format!(
                    "“{}” looks to have a slip or a break at {}, which is adjusted for.",
                    values.name,
                    list(&periods)
                )
            }));
            Input { source: Source::Series(Arc::new(adjust(values, &slips))), ..input.clone() }
        };
        let spec =
            ModelSpec { inputs: inputs.iter().map(clean).collect(), ..Method::Transfer(Default::default()).into() };
        let model = fit(series, &spec, monitor)?;
        Ok(Self {
            member: Member { errors: model.errors(), model, weight: 1.0 },
            transform: spec.transform_for(series),
            warnings,
        })
    }

    /// The series as it would have been without the events.
    pub(super) fn without_events(&self, series: &Series) -> Series {
        let effects = self.member.model.event_effects(series.values.len());
        let remove = |(&value, effect): (&f64, f64)| {
            if effect == 0.0 { value } else { self.transform.invert(self.transform.forward(value) - effect) }
        };
        Series { values: series.values.iter().zip(effects).map(remove).collect(), ..series.clone() }
    }

    /// The other members' forecasts with the events put back, after its own if it uses a series.
    ///
    /// They also follow it under a scenario, which they would otherwise water down.
    pub(super) fn lead(&self, others: Vec<Forecast>, scenario: &Scenario) -> Result<Vec<Forecast>> {
        let (model, known, horizon) = (&self.member.model, self.member.errors.len(), others[0].horizon());
        let own = model.uses_inputs().then(|| model.forecast_from_last_value(horizon, scenario)).transpose()?;
        let mut effects = model.event_effects(known + horizon).split_off(known);
        if let Some(own) = own.as_ref().filter(|_| !scenario.assumptions.is_empty()) {
            let plain = model.forecast_from_last_value(horizon, &Scenario::default())?;
            own.steps().for_each(|step| {
                effects[step] += self.transform.forward(own.median(step)) - self.transform.forward(plain.median(step))
            });
        }
        Ok(own.into_iter().chain(others.into_iter().map(|other| other.moved(&effects, self.transform))).collect())
    }
}
