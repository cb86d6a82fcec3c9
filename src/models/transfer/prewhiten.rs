//! The paper's way to find an input's lags: filter both series by the input's own model, and read their CCF.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::models::arima::Lags;
use crate::models::family::{Model, Sample};
use crate::models::inputs::Driver;
use crate::models::{Method, ModelSpec};
use crate::notation::{fixed, list};
use crate::series::{Frequency, Series};
use crate::stats::{CrossCorrelogram, fill_gaps};
use crate::{Error, Result};

/// What the prewhitened CCF of one input says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prewhitened {
    /// The input's own model.
    pub model: String,
    /// The CCF. At a positive lag, the input leads.
    pub ccf: CrossCorrelogram,
    /// The lags that it suggests, unless it shows no link.
    pub suggested: Option<Lags>,
    /// Why.
    pub reason: String,
    /// A warning, if the target seems to lead the input.
    pub feedback: Option<String>,
}

/// Prewhitens the first input of a transfer function.
pub fn prewhiten(target: &Series, spec: &ModelSpec) -> Result<Prewhitened> {
    let target = Series::new(target.name.clone(), target.start, &target.values);
    Error::require_values("A CCF", 3, target.observations().count())?;
    let noise = if let Method::Transfer(settings) = &spec.method { settings.noise } else { Default::default() };
    let season = target.frequency().season();
    let sample = Sample::new(&spec.transform_for(&target).apply(&target)?, season);
    let problem = Problem::new(&target, sample, &noise, &spec.inputs[..spec.inputs.len().min(1)])?;
    let changes = problem.differencing.apply(&fill_gaps(&problem.sample.values, season), season);
    let changes = Series::new("", target.start.after(problem.differencing.lost(season)), &changes);

    let correlate = |driver: &Driver| {
        let (model, _) = driver.model.as_ref()?;
        let (x, y) = driver.regressor(&[]).overlap(&changes);
        let (x, y) = (model.prewhiten(&x), model.prewhiten(&y));
        Some((model.summary().name, CrossCorrelogram::new(&x, &y, reach(x.len(), season))?))
    };
    let (model, ccf) = problem
        .drivers
        .first()
        .and_then(correlate)
        .ok_or_else(|| Error::Unfit("There is no variation left to correlate. Take fewer differences.".into()))?;
    let (suggested, reason) = read(&ccf, target.frequency());
    let leads: Vec<String> = (-ccf.reach()..0)
        .rev()
        .filter(|&lag| ccf.at(lag).abs() > ccf.limit())
        .map(|lag| fixed(lag as f64, 0))
        .collect();
    let feedback = (!leads.is_empty()).then(|| {
        let chance = if leads.len() == 1 { "One such spike may be chance. If not, " } else { "So " };
        format!("There is a spike at lag {}, where “{}” moves first. {chance}it may feed back into this input, which a transfer function assumes that it does not.", list(&leads), target.name)
    });
    Ok(Prewhitened { model, ccf, suggested, reason, feedback })
}

/// The lags that a CCF of this many pairs is shown to.
pub(super) fn reach(count: usize, season: usize) -> usize {
    season.max(10).min(count / 3).max(1)
}

/// The first spike gives b. The lags up to the peak give s, and the way that it dies down gives r.
fn read(ccf: &CrossCorrelogram, frequency: Frequency) -> (Option<Lags>, String) {
    let is_spike = |lag: &isize| ccf.at(*lag).abs() > ccf.limit();
    let Some(first) = (0..=ccf.reach()).find(is_spike) else {
        return (None, "No bar at lag 0 or later leaves the band, so the CCF shows no link. The search may still find one that is spread over several lags.".into());
    };
    let last = (first..).take_while(is_spike).last().unwrap_or(first);
    let peak = (first..=last).max_by(|&a, &b| ccf.at(a).abs().total_cmp(&ccf.at(b).abs())).unwrap_or(first);
    let relative = |after: isize| ccf.at(peak + after) / ccf.at(peak);
    let lingers = |after: isize| ccf.at(peak + after).abs() > ccf.limit() / 2.0 && relative(after).abs() < 1.0;
    let swings_back = (1..=4).any(|after| relative(after) < 0.0 && is_spike(&(peak + after)));
    let (denominator, end, tail) = match () {
        () if last > peak && swings_back => (2, peak, "It then dies down in waves, so r = 2."),
        () if lingers(1) && lingers(2) && relative(1) > 0.0 && relative(2) > 0.0 => {
            (1, peak, "It then fades gradually, so r = 1.")
        }
        () => (0, last, "It then cuts off, so r = 0."),
    };
    let lags = Lags { delay: first as usize, denominator, numerator: ((end - first) as usize).min(6) };
    let spread = match lags.numerator {
        0 => "The pattern starts there, so s = 0.".to_owned(),
        numerator => format!("It runs on for {} more, so s = {numerator}.", frequency.count(numerator)),
    };
    (Some(lags), format!("The first bar to leave the band is at lag {first}, so b = {first}. {spread} {tail}"))
}
