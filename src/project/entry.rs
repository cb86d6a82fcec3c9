//! One series, and the work on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Id, Origin, Update};
use crate::budget::Budget;
use crate::evaluate::{Comparison, Measure, Plan, Track, cutoffs, lineup};
use crate::jobs::{Analyse, Explore, Predict, Replay};
use crate::models::ModelSpec;
use crate::models::inputs::Scenario;
use crate::series::{Differencing, Period, Series, Transform};
use crate::{Error, Result};

/// One series and the work on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its identity.
    pub id: Id,
    /// Its values.
    pub series: Arc<Series>,
    /// Where it came from.
    pub source: u64,
    /// How it came to be.
    pub origin: Origin,
    /// What the latest edition of its file changed.
    pub update: Option<Update>,
    /// Whether the user has said that it is not a later edition of a namesake.
    pub is_apart: bool,
    /// Whether the user has turned to it, and so may have seen results.
    pub is_visited: bool,
    /// Its models. There is always one.
    pub models: Vec<(Id, ModelSpec)>,
    /// The model being looked at.
    pub selected: Id,
    /// The model that makes the forecast.
    pub chosen: Id,
    /// The last period that models are trained on when they are tested.
    pub cutoff: Option<Period>,
    /// The number of periods to forecast.
    pub horizon: usize,
    /// How it is being explored.
    pub lens: Lens,
    /// How its models are compared.
    pub test: Test,
    /// What-ifs about its inputs.
    pub scenarios: Vec<Scenario>,
    /// An estimate to carry through its forecast.
    pub budget: Option<Budget>,
}

/// How the Explore step looks at a series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    /// Plain values or logs.
    pub transform: Transform,
    /// The differences to take.
    pub differencing: Differencing,
    /// Whether the tests allow for a straight-line trend.
    pub around_trend: bool,
}

/// How the Compare step tests a series' models.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Test {
    /// Rolling origins, or else a single hold-out at the cut-off.
    pub is_rolling: bool,
    /// The number of rolling origins, unless it is left to the default.
    pub origins: Option<usize>,
    /// The single hold-out's cut-off, once the user has chosen one.
    pub cutoff: Option<Period>,
    /// Whether to show, as well, how inputs would do if their future were known.
    pub has_actual_inputs: bool,
    /// The measure that ranks.
    pub measure: Measure,
}

impl Entry {
    pub(super) fn new(id: Id, series: Series, source: u64, origin: Origin) -> Self {
        let horizon = series.frequency().default_horizon();
        Self {
            id,
            series: Arc::new(series),
            source,
            origin,
            update: None,
            is_apart: false,
            is_visited: false,
            budget: None,
            models: vec![(0, ModelSpec::default())],
            selected: 0,
            chosen: 0,
            scenarios: Vec::new(),
            lens: Lens::default(),
            test: Test {
                is_rolling: true,
                origins: None,
                cutoff: None,
                has_actual_inputs: false,
                measure: Measure::default(),
            },
            cutoff: None,
            horizon,
        }
    }

    /// The model with this identity.
    pub fn model(&self, id: Id) -> Option<&ModelSpec> {
        self.models.iter().find(|(own, _)| *own == id).map(|(_, spec)| spec)
    }

    /// Changes the model with this identity.
    pub fn edit_model(&mut self, id: Id, change: impl FnOnce(&mut ModelSpec)) {
        if let Some((_, spec)) = self.models.iter_mut().find(|(own, _)| *own == id) {
            change(spec);
        }
    }

    /// Adds a model and selects it.
    pub fn add_model(&mut self, spec: ModelSpec) {
        self.selected = self.models.last().map_or(0, |(id, _)| id + 1);
        self.models.push((self.selected, spec));
    }

    /// Removes a model, unless it is the only one.
    pub fn remove_model(&mut self, id: Id) {
        if self.models.len() > 1 {
            self.models.retain(|(own, _)| *own != id);
        }
        if self.model(self.chosen).is_none() {
            self.chosen = self.models[0].0;
        }
        if self.model(self.selected).is_none() {
            self.selected = self.chosen;
        }
    }

    /// The job that forecasts with a model, from all the data.
    pub fn forecast(&self, model: Id) -> Option<Analyse> {
        Some(Analyse {
            series: self.series.clone(),
            spec: self.model(model)?.clone(),
            cutoff: None,
            horizon: self.horizon,
            scenarios: self.scenarios.clone(),
        })
    }

    /// The job that forecasts with the chosen model, and no more.
    pub fn predict(&self) -> Option<Predict> {
        self.forecast(self.chosen).map(|Analyse { series, spec, horizon, .. }| Predict { series, spec, horizon })
    }

    /// The job that explores the series.
    pub fn explore(&self) -> Explore {
        let Lens { transform, differencing, around_trend } = self.lens;
        Explore { series: self.series.clone(), transform, differencing, around_trend }
    }

    /// Where Compare's single hold-out starts: its own cut-off, else the models', else one horizon from the end.
    pub fn test_cutoff(&self) -> Option<Period> {
        self.test
            .cutoff
            .or(self.cutoff)
            .or_else(|| cutoffs(&self.series).take(self.horizon.min(self.series.values.len() / 3)).last())
    }

    /// The back-test that compares the models.
    pub fn plan(&self) -> Result<Plan> {
        match self.test_cutoff() {
            _ if self.test.is_rolling => Plan::rolling(
                &self.series,
                self.test.origins.unwrap_or(Plan::default_origins(self.horizon)),
                self.horizon,
            ),
            Some(cutoff) => Plan::holdout(&self.series, cutoff),
            None => Err(Error::Unfit("This series is too short for a hold-out.".into())),
        }
    }

    /// The back-tests of some models and of those that they are always compared with.
    pub fn replays(&self, models: Vec<ModelSpec>) -> Vec<Replay> {
        let replay = |spec| Some(Replay { series: self.series.clone(), spec, plan: self.plan().ok()? });
        lineup(models, &self.series).into_iter().filter_map(replay).collect()
    }

    /// The back-tests that a report quotes: those of the chosen model.
    pub fn track_record(&self) -> Vec<Replay> {
        self.replays(self.model(self.chosen).cloned().into_iter().collect())
    }

    /// Back-tests of one plan, side by side.
    pub fn compare<'a>(
        &self,
        replays: impl IntoIterator<Item = (&'a Replay, Result<Arc<Track>>)>,
    ) -> Option<Comparison> {
        let replays: Vec<_> = replays.into_iter().collect();
        let Replay { series, plan, .. } = replays.first()?.0;
        let rulings: Vec<_> = self.models.iter().flat_map(|(_, spec)| &spec.rulings).copied().collect();
        let track = |(job, result): (&Replay, Result<Arc<Track>>)| {
            (job.spec.label(), result.unwrap_or_else(|error| Arc::new(vec![Err(error); plan.origins.len()])))
        };
        Some(Comparison::new(series.clone(), plan.clone(), &rulings, replays.into_iter().map(track)))
    }

    /// The job that forecasts far enough for the budget, if there is one.
    pub fn budget_forecast(&self) -> Option<Result<Analyse>> {
        let (horizon, job) = (self.budget.as_ref()?.horizon(&self.series), self.forecast(self.chosen)?);
        Some(horizon.map(|horizon| Analyse { horizon: horizon.max(job.horizon), ..job }))
    }

    /// Whether it is made from another series.
    pub fn is_derived(&self) -> bool {
        matches!(self.origin, Origin::Derived(..))
    }

    /// Whether removing it would lose anything but what a file has.
    pub(super) fn is_worked_on(&self) -> bool {
        self.origin != Origin::file(&self.series.name)
            || self.models != [(0, ModelSpec::default())]
            || self.budget.is_some()
            || self.update.is_some()
    }

    /// The job that checks a model, trained up to the cut-off.
    pub fn check(&self, model: Id) -> Option<Analyse> {
        Some(Analyse { cutoff: self.cutoff, scenarios: Vec::new(), ..self.forecast(model)? })
    }
}
