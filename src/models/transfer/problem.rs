//! A target lined up with its inputs.

use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use crate::models::arima::{ArimaSpec, Data, Effect, Lags, suggest_differencing};
use crate::models::family::Sample;
use crate::models::inputs::{Driver, Input};
use crate::numeric::sample::is_flat;
use crate::series::{Differencing, Period, Series};
use crate::stats::{Adf, Deterministic};
use crate::{Error, Result};

/// The lags of each input, or `None` for one that is left out.
pub(super) type Choice = Vec<Option<Lags>>;

pub(super) struct Problem {
    pub(super) sample: Sample,
    pub(super) start: Period,
    pub(super) differencing: Differencing,
    pub(super) drivers: Vec<Driver>,
    /// Each input with no lags yet. One that ends before the target is carried on by its forecast.
    pub(super) unlagged: Vec<Effect>,
    pub(super) shock_correlations: DMatrix<f64>,
}

impl Problem {
    pub(super) fn new(target: &Series, sample: Sample, noise: &ArimaSpec, inputs: &[Input]) -> Result<Self> {
        let noise = noise.checked(sample.season)?;
        let mut differencing = suggest_differencing(&sample.values, sample.season, noise.plain[1], noise.seasonal[1]);
        // Growth that wanders calls for a second difference only until the inputs have explained it.
        // A difference too few costs far more than one too many, so going without takes both tests.
        let levels = Differencing { ordinary: 0, ..differencing }.apply(&sample.values, sample.season);
        let reverts = || {
            Adf::new(&levels, Deterministic::Level, Adf::default_lags(levels.len()))
                .is_some_and(|test| test.is_stationary())
        };
        differencing.ordinary = noise.plain[1].unwrap_or_else(|| usize::from(differencing.ordinary > 0 || !reverts()));
        let drivers = Driver::prepare(inputs, target, differencing)?;
        let shock_correlations = Driver::shock_correlations(&drivers);
        let mut problem =
            Self { shock_correlations, sample, start: target.start, differencing, drivers, unlagged: Vec::new() };
        let effect = |driver: &Driver| Ok(problem.effect(driver, &driver.prospect(target.end(), None, false)?.mean));
        problem.unlagged = problem.drivers.iter().map(effect).collect::<Result<_>>()?;
        Ok(problem)
    }

    /// An input carried on by `future`, with no lags yet.
    pub(super) fn effect(&self, driver: &Driver, future: &[f64]) -> Effect {
        let Series { start, values, .. } = driver.regressor(future);
        Effect { lags: Lags::default(), values: Rc::from(values), first: (start.index - self.start.index) as isize }
    }

    pub(super) fn end(&self) -> Period {
        self.start.after(self.sample.values.len() - 1)
    }

    /// Whether each event can be measured once `dropped` periods are gone. One outside the data cannot, and one that
    /// the others add up to is refused. A series always can.
    pub(super) fn measurable(&self, dropped: usize) -> Result<Vec<bool>> {
        let times: Vec<isize> = (dropped + self.differencing.lost(self.sample.season)..self.sample.values.len())
            .map(|t| t as isize)
            .collect();
        let mut basis = vec![DVector::repeat(times.len(), 1.0).normalize()];
        let is_measurable = |(driver, effect): (&Driver, &Effect)| {
            if driver.input.values().is_some() {
                return Ok(true);
            }
            let first = effect.first + driver.input.lags[0].unwrap_or(0) as isize;
            let seen = DVector::from_fn(times.len(), |i, _| {
                usize::try_from(times[i] - first).map_or(0.0, |index| effect.values[index])
            });
            let new = basis.iter().fold(seen.clone(), |new, known| &new - known * known.dot(&new));
            match (is_flat(seen.as_slice(), 1.0), new.try_normalize(1e-6)) {
                (true, _) => return Ok(false),
                (false, Some(new)) => basis.push(new),
                (false, None) => {
                    return Err(Error::Unfit(format!(
                        "In these data, “{}” cannot be told apart from the other events. Remove it.",
                        driver.name
                    )));
                }
            }
            Ok(true)
        };
        self.drivers.iter().zip(&self.unlagged).map(is_measurable).collect()
    }

    /// The periods to drop from the start, so that every one fitted has all the lags of its inputs.
    pub(super) fn lead_in(&self, choice: &Choice) -> usize {
        let onset = lagged(&self.unlagged, choice, 0).iter().map(Effect::onset).max().unwrap_or(0);
        ((onset - self.differencing.lost(self.sample.season) as isize).max(0) as usize).min(self.sample.values.len())
    }

    /// The estimator's data for a choice of lags, without the first `dropped` periods.
    pub(super) fn data(&self, choice: &Choice, dropped: usize) -> Data {
        let sample = Sample { values: self.sample.values[dropped..].to_vec(), ..self.sample };
        Data::new(sample, self.differencing, lagged(&self.unlagged, choice, dropped))
    }
}

/// The chosen inputs with their lags, timed from the first period after those dropped.
pub(super) fn lagged(unlagged: &[Effect], choice: &Choice, dropped: usize) -> Vec<Effect> {
    let lag = |(effect, lags): (&Effect, &Option<Lags>)| {
        Some(Effect { lags: (*lags)?, first: effect.first - dropped as isize, ..effect.clone() })
    };
    unlagged.iter().zip(choice).filter_map(lag).collect()
}
