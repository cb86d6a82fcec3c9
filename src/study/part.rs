//! The models that a study fits to one series.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::evaluate::{ladder, training_part};
use crate::jobs::{Analyse, Analysis, Correlate, Correlations, Exploration, Explore, Job, Prewhiten};
use crate::models::inputs::Input;
use crate::models::network::{Form, NetworkSpec};
use crate::models::smoothing::{HoltWintersSpec, Seasonality};
use crate::models::transfer::Prewhitened;
use crate::models::{Baseline, Method, ModelSpec, Verdict};
use crate::series::{Differencing, Period, Series, Transform};
use crate::{Monitor, Result};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Role {
    /// A cost with its drivers.
    Driven,
    /// A cost on its own.
    Cost,
    /// An energy series, with the costs as its inputs.
    Energy,
}

/// One series' share of a study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub(super) role: Role,
    /// The series modelled.
    pub series: Arc<Series>,
    pub(super) inputs: Vec<Arc<Series>>,
    /// The last period trained on.
    pub cutoff: Period,
}

/// One model of a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// An ordinary model, which can be edited like any other.
    pub spec: ModelSpec,
    /// Its fit and its hold-out.
    pub result: Result<Analysis>,
}

/// What a part found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Findings {
    /// The part.
    pub part: Part,
    /// Its models, with the baselines last.
    pub runs: Vec<Run>,
    /// The training data as they are, and then differenced.
    pub(super) views: Vec<Exploration>,
    pub(super) ccfs: Vec<(String, Prewhitened)>,
    pub(super) correlations: Correlations,
}

impl Job for Part {
    type Output = Findings;

    fn run(&self, monitor: Monitor) -> Result<Findings> {
        let run = |spec: ModelSpec| {
            let job = Analyse {
                series: self.series.clone(),
                spec: spec.clone(),
                cutoff: Some(self.cutoff),
                horizon: 1,
                scenarios: Vec::new(),
            };
            Run { result: job.run(monitor), spec }
        };
        let inputs: Vec<Input> =
            self.inputs.iter().map(|series| Input { is_required: true, ..Input::series(series.clone()) }).collect();
        let driven = |method: Method, inputs: &[Input]| ModelSpec { inputs: inputs.to_vec(), ..method.into() };
        let (specs, baselines) = match self.role {
            Role::Driven => (
                ladder(&[driven(Method::Transfer(Default::default()), &inputs)], &self.series),
                [Baseline::Naive, Baseline::Drift],
            ),
            Role::Cost => {
                let holt_winters =
                    |seasonality| Method::HoltWinters(HoltWintersSpec { seasonality, ..Default::default() }).into();
                let smoothing = [Seasonality::Additive, Seasonality::Multiplicative].map(holt_winters);
                (
                    smoothing.into_iter().chain(best_two(run(Method::Arima(Default::default()).into()))).collect(),
                    [Baseline::Naive, Baseline::Drift],
                )
            }
            Role::Energy => {
                let networks = [
                    NetworkSpec { form: Form::Levels, count: 1, ..Default::default() },
                    NetworkSpec::default(),
                    NetworkSpec::regression(Form::Changes),
                ];
                (
                    networks
                        .map(|network| driven(Method::Network(network), &inputs))
                        .into_iter()
                        .chain([ModelSpec::default()])
                        .collect(),
                    [Baseline::SeasonalNaive, Baseline::Drift],
                )
            }
        };
        let prewhiten = |input: &Input| {
            let job = Prewhiten {
                series: self.series.clone(),
                spec: driven(Method::Transfer(Default::default()), std::slice::from_ref(input)),
                cutoff: Some(self.cutoff),
            };
            Some((input.name(), job.run(monitor).ok()?))
        };
        Ok(Findings {
            runs: specs
                .into_iter()
                .chain(baselines.map(|baseline| Method::Baseline(baseline).into()))
                .map(run)
                .collect(),
            views: self.views(monitor).unwrap_or_default(),
            ccfs: inputs.iter().filter(|_| self.role == Role::Driven).filter_map(prewhiten).collect(),
            correlations: Correlate { rows: vec![self.series.clone()], columns: self.inputs.clone() }.run(monitor)?,
            part: self.clone(),
        })
    }
}

impl Part {
    fn views(&self, monitor: Monitor) -> Result<Vec<Exploration>> {
        let series = Arc::new(training_part(&self.series, self.cutoff)?);
        let view = |differencing| {
            Explore { series: series.clone(), transform: Transform::Plain, differencing, around_trend: false }
                .run(monitor)
        };
        let plain = view(Differencing::default())?;
        let differenced = view(plain.suggested)?;
        Ok(vec![plain, differenced])
    }
}

/// A search's two best candidates as typed models, or the search itself if it had none.
fn best_two(search: Run) -> Vec<ModelSpec> {
    let candidates = search
        .result
        .iter()
        .flat_map(|found| &found.summary.candidates)
        .filter(|candidate| candidate.verdict <= Verdict::Beaten);
    let best: Vec<ModelSpec> =
        candidates.filter_map(|candidate| candidate.method.clone().map(ModelSpec::from)).take(2).collect();
    if best.is_empty() { vec![search.spec] } else { best }
}

impl Findings {
    /// The models of the kinds wanted that could be fitted, each with its name.
    pub(super) fn fitted(&self, is_wanted: impl Fn(&Method) -> bool) -> impl Iterator<Item = (String, &Analysis)> {
        self.runs.iter().filter(move |run| is_wanted(&run.spec.method)).filter_map(|run| {
            let found = run.result.as_ref().ok()?;
            Some((
                if matches!(run.spec.method, Method::Arima(_)) { found.summary.name.clone() } else { run.spec.label() },
                found,
            ))
        })
    }
}
