//! A fitted network, and the chain from its inputs' futures to its own.

use std::sync::Arc;

use nalgebra::{DMatrix, DVector};

use super::design::{Design, Feature};
use super::train::Ensemble;
use super::{Form, NetworkSpec, describe};
use crate::models::family::{Model, Projection, Sample};
use crate::models::inputs::{Driver, Input, Prospect, Scenario};
use crate::models::{Summary, transfer};
use crate::numeric::factor::lower_factor;
use crate::numeric::random::Random;
use crate::series::Series;
use crate::{Error, Monitor, Result};

/// Each pair is a path and its mirror image, so that their average has almost no noise of its own.
const PAIRS_OF_PATHS: usize = 250;
const FEWEST_ROWS: usize = 12;

/// The features and the networks that some rows lead to.
pub(super) struct Learnt {
    pub(super) features: Vec<Feature>,
    pub(super) ensemble: Ensemble,
}

impl Learnt {
    pub(super) fn new(design: &Design, times: &[usize], spec: &NetworkSpec, monitor: Monitor) -> Self {
        let features = design.choose_features(times);
        Self { ensemble: Ensemble::train(&design.rows(&features, times), spec, monitor), features }
    }

    /// The one-step error at time `t`, if it has a row.
    pub(super) fn error(&self, design: &Design, t: usize) -> Option<f64> {
        design.row(&self.features, t).map(|row| row.output - self.ensemble.predict(&row.inputs))
    }
}

pub(in crate::models) struct Network {
    pub(super) spec: NetworkSpec,
    pub(super) design: Design,
    pub(super) times: Vec<usize>,
    pub(super) learnt: Learnt,
    /// What measures any events. Each happens once, which is too seldom for a network to learn from.
    pub(super) events: Option<Box<dyn Model>>,
}

pub(in crate::models) fn fit(
    target: &Series,
    mut sample: Sample,
    spec: &NetworkSpec,
    inputs: &[Input],
    monitor: Monitor,
) -> Result<Network> {
    spec.check()?;
    let (inputs, events): (Vec<Input>, Vec<Input>) = inputs.iter().cloned().partition(|input| input.values().is_some());
    if spec.form == Form::Levels && inputs.is_empty() {
        return Err(Error::Unfit(
            "A model on levels sees only its inputs, so it needs at least one. Add an input.".into(),
        ));
    }
    let measure = || transfer::fit(target, sample.clone(), &Default::default(), &events, monitor);
    let events = (!events.is_empty()).then(measure).transpose()?.map(|model| Box::new(model) as Box<dyn Model>);
    let effects = events.iter().flat_map(|events| events.event_effects(target.values.len()));
    sample.values.iter_mut().zip(effects).for_each(|(value, effect)| *value -= effect);
    let count = sample.count();
    let design = Design::new(target, sample, spec.form, &inputs)?;
    let times = design.times();
    let needed = FEWEST_ROWS.max(2 * inputs.len() + 4) + count - times.len();
    let shared = |series: &&Arc<Series>| target.overlap(series).0.len();
    if let Some(short) =
        inputs.iter().filter_map(Input::values).min_by_key(shared).filter(|own| needed > count && shared(own) < count)
    {
        return Err(Error::Unfit(format!(
            "“{}” shares only {} periods with “{}”, which is too few for this model. Remove it.",
            short.name,
            shared(&short),
            target.name
        )));
    }
    Error::require_values(&spec.label(), needed, count)?;
    Ok(Network { learnt: Learnt::new(&design, &times, spec, monitor), spec: *spec, design, times, events })
}

impl Network {
    /// One future of the target. `sign` mirrors every shock that `random` draws.
    fn path(
        &self,
        prospects: &[Prospect],
        mixing: &DMatrix<f64>,
        horizon: usize,
        mut random: Random,
        sign: f64,
    ) -> DVector<f64> {
        let (design, Learnt { features, ensemble }) = (&self.design, &self.learnt);
        let mut normal = || sign * random.normal();
        // The mean output is itself an estimate, so each path has its own error in it.
        let bias = normal() * ensemble.deviation / (self.times.len() as f64).sqrt();
        // Shocks are drawn a period at a time, so that a longer horizon leaves the earlier ones as they were.
        let periods = prospects.iter().map(|prospect| prospect.mean.len()).fold(horizon, usize::max);
        let shocks = DMatrix::from_fn(prospects.len() + 1, periods, |_, _| normal());
        let (own, mixed) = (shocks.row(0), mixing * shocks.rows(1, prospects.len()));
        let input = |((driver, prospect), shocks): ((&Driver, &Prospect), nalgebra::MatrixView1xX<'_, f64, _, _>)| {
            let unknown = prospect.mean.len();
            let future = DVector::from_column_slice(&prospect.mean)
                + &prospect.loadings * shocks.columns(periods - unknown, unknown).transpose();
            design.input(driver, future.as_slice())
        };
        let inputs: Vec<Series> = design.drivers.iter().zip(prospects).zip(mixed.row_iter()).map(input).collect();

        let mut past = design.past.clone();
        DVector::from_fn(horizon, |step, _| {
            let t = past.values.len();
            let output = ensemble.predict(&design.features(features, t, &past, &inputs));
            past.push(design.base(t, &past) + output + bias + ensemble.deviation * own[periods - horizon + step]);
            design.pattern.restore(t, past.values[t])
        })
    }
}

impl Model for Network {
    fn project(&self, horizon: usize) -> Projection {
        // Only a scenario can be impossible.
        self.project_under(horizon, &Scenario::default()).unwrap_or_else(|_| Projection::impossible(horizon))
    }

    fn project_under(&self, horizon: usize, scenario: &Scenario) -> Result<Projection> {
        let Design { drivers, start, past, .. } = &self.design;
        let prospect = |driver: &Driver| {
            driver.prospect(start.after(past.values.len() + horizon - 1), scenario.of(&driver.name), true)
        };
        let prospects = drivers.iter().map(prospect).collect::<Result<Vec<_>>>()?;
        let mixing = lower_factor(Driver::shock_correlations(drivers));
        let path = |index: usize| {
            let random = Random::new(u64::from(self.spec.seed) << 32 | (index / 2) as u64);
            self.path(&prospects, &mixing, horizon, random, if index.is_multiple_of(2) { 1.0 } else { -1.0 })
        };
        let mut paths = DMatrix::from_columns(&(0..2 * PAIRS_OF_PATHS).map(path).collect::<Vec<_>>());
        let mut mean = paths.column_mean();
        paths.column_iter_mut().for_each(|mut path| path -= &mean);
        let effects = self.events.iter().flat_map(|events| events.event_effects(past.values.len() + horizon));
        mean.iter_mut().zip(effects.skip(past.values.len())).for_each(|(mean, effect)| *mean += effect);
        Ok(Projection { mean: mean.data.into(), covariance: &paths * paths.transpose() / paths.ncols() as f64 })
    }

    fn residuals(&self) -> Vec<f64> {
        (0..self.design.past.values.len()).map(|t| self.learnt.error(&self.design, t).unwrap_or(f64::NAN)).collect()
    }

    fn summary(&self) -> Summary {
        describe::summary(self)
    }
}
