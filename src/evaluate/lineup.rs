//! Which models a comparison includes, and what inputs add to them.

use super::{Comparison, Gap, Measure};
use crate::models::inputs::Input;
use crate::models::network::NetworkSpec;
use crate::models::{Baseline, Method, ModelSpec};
use crate::series::Series;
use crate::{Error, Result};

/// The models, then their [`ladder`] and any network's rivals, then the baselines that every comparison includes, without repeats.
pub fn lineup(models: Vec<ModelSpec>, series: &Series) -> Vec<ModelSpec> {
    let seasonal = (series.frequency().season() > 1).then_some(Baseline::SeasonalNaive);
    let baselines = [Baseline::Naive, Baseline::Drift]
        .into_iter()
        .chain(seasonal)
        .map(|baseline| Method::Baseline(baseline).into());
    let rungs = [ladder(&models, series), models.iter().flat_map(rivals_of_network).collect()].concat();
    models.into_iter().chain(rungs).chain(baselines).fold(Vec::new(), |mut all, spec| {
        if !all.contains(&spec) {
            all.push(spec);
        }
        all
    })
}

/// What a network must beat to be worth its trouble: regression on the same rows, and the forecast with no inputs.
fn rivals_of_network(spec: &ModelSpec) -> Vec<ModelSpec> {
    let Method::Network(network) = spec.method else { return Vec::new() };
    vec![
        ModelSpec { method: Method::Network(NetworkSpec::regression(network.form)), ..spec.clone() },
        ModelSpec::default(),
    ]
}

/// What each input adds, as in the transfer-function paper: ARIMA, then each input alone, then all together.
///
/// It is for the first transfer function with a series among its inputs, or else the first combination with one.
pub fn ladder(models: &[ModelSpec], series: &Series) -> Vec<ModelSpec> {
    let driven = models.iter().filter(|spec| {
        !matches!(spec.method, Method::Network(_)) && spec.inputs.iter().any(|input| input.values().is_some())
    });
    let Some(full) = driven.min_by_key(|spec| !matches!(spec.method, Method::Transfer(_))) else { return Vec::new() };
    let full = match full.method {
        Method::Transfer(_) => full.clone(),
        _ => ModelSpec { inputs: full.inputs.clone(), ..Method::Transfer(Default::default()).into() },
    };
    let arima = ModelSpec { transform: Some(full.transform_for(series)), ..Method::Arima(Default::default()).into() };
    let (leaders, events): (Vec<Input>, Vec<Input>) =
        full.inputs.iter().cloned().partition(|input| input.values().is_some());
    let alone = |input: &Input| ModelSpec { inputs: [std::slice::from_ref(input), &events].concat(), ..full.clone() };
    let singles: Vec<ModelSpec> = leaders.iter().filter(|_| leaders.len() > 1).map(alone).collect();
    // Events belong in every rung, or their gain would be put down to the series.
    let base = if events.is_empty() { arima } else { ModelSpec { inputs: events.clone(), ..full.clone() } };
    [vec![base], singles, vec![full]].concat()
}

/// How much the second of two models cuts the first's RMSE, in percent, and whether the gap is more than luck.
pub fn gain(comparison: &Comparison) -> Result<(f64, Gap)> {
    let rmse = |place: usize| comparison.score(comparison.contenders.get(place)?, Measure::Rmse, None);
    let gap = comparison.ranking(Measure::Rmse, None).last().map(|standing| standing.gap);
    match (comparison.excluded.first(), rmse(0).zip(rmse(1)).zip(gap)) {
        (Some((_, error)), _) => Err(error.clone()),
        (None, Some(((without, with), gap))) if without > 0.0 => Ok((100.0 * (1.0 - with / without), gap)),
        (None, _) => Err(Error::Unfit("There are no errors to reduce.".into())),
    }
}
