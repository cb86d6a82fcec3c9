//! An input made ready for a model: transformed, without its seasons, and with a forecast of its own.

use nalgebra::{DMatrix, DVector};

use super::{Assumption, Input, MOST_INPUTS, Source};
use crate::models::Forecast;
use crate::models::arima::{self, Arima, Criterion, Data};
use crate::models::family::{Model, Sample, moves_in_proportion};
use crate::numeric::factor::lower_factor;
use crate::numeric::sample::{is_flat, magnitude, mean, variation};
use crate::series::{Differencing, Period, Series, Transform};
use crate::stats::{SeasonalPattern, correlation, fill_gaps, is_seasonal};
use crate::{Error, Result};

/// The fewest periods that an input must share with its target.
const LEAST_OVERLAP: usize = 12;
/// An input's effect from further back than this, before the target starts, has long faded.
const MOST_HISTORY: usize = 100;

pub(in crate::models) struct Driver {
    pub(in crate::models) input: Input,
    pub(in crate::models) name: String,
    pub(in crate::models) transform: Transform,
    pub(in crate::models) differencing: Differencing,
    /// The period of the first level.
    pub(in crate::models) start: Period,
    /// The known values, transformed and adjusted, with their gaps bridged.
    pub(in crate::models) levels: Vec<f64>,
    /// How many were gaps.
    pub(in crate::models) gaps: usize,
    pattern: SeasonalPattern,
    /// The differenced levels are taken from this, and divided by `spread`.
    pub(in crate::models) centre: f64,
    pub(in crate::models) spread: f64,
    /// The model of the levels, and their unit in it. An event needs none.
    pub(in crate::models) model: Option<(Arima, f64)>,
}

/// An input's unknown levels: their means, and the effect on them of each period's standard normal shock.
pub(in crate::models) struct Prospect {
    pub(in crate::models) mean: Vec<f64>,
    pub(in crate::models) loadings: DMatrix<f64>,
}

impl Driver {
    /// Prepares every input of `target`, or names the one that cannot be used.
    pub(in crate::models) fn prepare(
        inputs: &[Input],
        target: &Series,
        differencing: Differencing,
    ) -> Result<Vec<Self>> {
        Error::require_within("The number of inputs", inputs.len(), 0, MOST_INPUTS)?;
        let mut drivers: Vec<Self> = Vec::new();
        for input in inputs {
            let driver = Self::new(input, target, differencing)
                .map_err(|error| Error::Unfit(format!("Input “{}”: {error}", input.name())))?;
            let twin = drivers
                .iter()
                .find(|other| input.values().is_some() == other.model.is_some() && driver.moves_with(other));
            if let Some(twin) = twin {
                let (first, second) = (&twin.name, &driver.name);
                return Err(Error::Unfit(format!(
                    "The inputs “{first}” and “{second}” move identically, so their effects cannot be told apart. Remove one."
                )));
            }
            drivers.push(driver);
        }
        Ok(drivers)
    }

    fn new(input: &Input, target: &Series, differencing: Differencing) -> Result<Self> {
        let series = values_near(input, target)?;
        let (season, is_event) = (target.frequency().season(), input.values().is_none());
        let transform = input.transform.unwrap_or(Transform::log_if(moves_in_proportion(&series.values)));
        let differencing = input.differencing.unwrap_or(differencing);
        let values = fill_gaps(&transform.apply(&series)?, season);
        let has_seasons = || is_seasonal(&Differencing { ordinary: 1, seasonal: 0 }.apply(&values, season), season);
        let pattern = if input.is_adjusted && has_seasons() {
            SeasonalPattern::cautious(&values, season, false)
        } else {
            SeasonalPattern::none()
        };
        let levels = pattern.remove(&values);

        let changes = differencing.apply(&levels, season);
        if !is_event && is_flat(&changes, 1e3 * magnitude(&values)) {
            let how = if is_flat(&values, magnitude(&values)) { "is constant" } else { "follows an exact pattern" };
            return Err(Error::Unfit(format!("it {how}, so it can explain nothing. Remove it.")));
        }
        let own_model = || {
            let sample = Sample::new(&levels, season);
            let unit = sample.unit;
            let spec = input.own_model(differencing).checked(season)?;
            Ok((arima::search(Data::new(sample, differencing, Vec::new()), spec, Criterion::Bic, &|_| ())?, unit))
        };
        Ok(Self {
            model: (!is_event).then(own_model).transpose()?,
            centre: if input.is_centred { mean(&changes) } else { 0.0 },
            spread: if is_event { 1.0 } else { (variation(&changes) / changes.len() as f64).sqrt() },
            input: input.clone(),
            name: input.name(),
            start: series.start,
            gaps: series.gaps(),
            transform,
            differencing,
            levels,
            pattern,
        })
    }

    fn season(&self) -> usize {
        self.start.frequency.season()
    }

    /// The period of the last known value.
    pub(in crate::models) fn end(&self) -> Period {
        self.start.after(self.levels.len() - 1)
    }

    /// What a model sees: the known levels and then `future`, differenced, centred and scaled.
    pub(in crate::models) fn regressor(&self, future: &[f64]) -> Series {
        let changes = self.differencing.apply(&[&self.levels, future].concat(), self.season());
        let values = changes.iter().map(|change| (change - self.centre) / self.spread).collect();
        Series { name: String::new(), start: self.start.after(self.differencing.lost(self.season())), values }
    }

    /// The known levels and then `future`, as values of the input itself.
    pub(in crate::models) fn in_own_units(&self, future: &[f64]) -> Series {
        let values = self
            .levels
            .iter()
            .chain(future)
            .enumerate()
            .map(|(t, &level)| self.transform.invert(self.pattern.restore(t, level)));
        Series { name: String::new(), start: self.start, values: values.collect() }
    }

    fn moves_with(&self, other: &Self) -> bool {
        let (a, b) = self.regressor(&[]).overlap(&other.regressor(&[]));
        correlation(&a, &b).is_some_and(|r| r.abs() > 0.9999)
    }

    /// Word of the values that had to be made up.
    pub(in crate::models) fn warnings(&self, target_end: Period) -> impl Iterator<Item = String> {
        let Self { name, gaps, .. } = self;
        let ended = (self.end().index < target_end.index)
            .then(|| format!("“{name}” ends in {}, so its forecast stands in for its later values.", self.end()));
        ended.into_iter().chain(
            (*gaps > 2).then(|| format!("“{name}” has {gaps} missing values, which are bridged with straight lines.")),
        )
    }

    /// The correlations of the inputs' shocks.
    pub(in crate::models) fn shock_correlations(drivers: &[Self]) -> DMatrix<f64> {
        let own = |driver: &Self| driver.model.as_ref().map(|(model, _)| model.residuals()).unwrap_or_default();
        let shocks: Vec<Series> = drivers.iter().map(|driver| Series::new("", driver.start, &own(driver))).collect();
        DMatrix::from_fn(drivers.len(), drivers.len(), |i, j| {
            let (a, b) = shocks[i].overlap(&shocks[j]);
            if i == j { 1.0 } else { correlation(&a, &b).unwrap_or(0.0) }
        })
    }

    /// A value at a step after the last known one, as a level.
    fn level_of(&self, step: usize, value: f64) -> f64 {
        self.transform.forward(value) - self.pattern.restore(self.levels.len() + step, 0.0)
    }

    /// The levels after the last known one, up to `last`.
    pub(in crate::models) fn prospect(
        &self,
        last: Period,
        assumption: Option<&Assumption>,
        has_parameter_error: bool,
    ) -> Result<Prospect> {
        let (Some((model, unit)), Some(steps @ 1..)) = (&self.model, last.since(self.end())) else {
            return Ok(Prospect { mean: Vec::new(), loadings: DMatrix::zeros(0, 0) });
        };
        let mut projection = model.project(steps);
        if let Some(error) = has_parameter_error.then(|| model.parameter_error(Vec::new(), &projection.mean)).flatten()
        {
            projection.covariance += error;
        }
        let mut mean = DVector::from_vec(projection.mean) * *unit;
        let mut loadings = lower_factor(projection.covariance) * *unit;
        let scale = |level: f64, factor: f64| self.transform.forward(self.transform.invert(level) * factor);
        let latest = self.levels[self.levels.len() - 1];
        match assumption {
            None => {}
            Some(Assumption::Shock(percent, wait)) => {
                mean.iter_mut().skip(*wait).for_each(|level| *level += scale(latest, 1.0 + percent / 100.0) - latest)
            }
            Some(Assumption::Growth(percent)) => {
                mean = DVector::from_fn(steps, |step, _| {
                    scale(latest, (1.0 + percent / 100.0).powf((step + 1) as f64 / self.season() as f64))
                });
                loadings.fill(0.0);
            }
            // Each value settles its period's shock, whose effect carries into the later periods.
            Some(Assumption::Values(values)) => {
                for (step, &value) in values.iter().enumerate().take(steps) {
                    if self.transform == Transform::Log && (self.level_of(step, value) - latest).abs() > 10_f64.ln() {
                        return Err(Error::Unfit(format!(
                            "{value} is too far from the latest value of “{}”. Check it, and put a space between values.",
                            self.name
                        )));
                    }
                    mean.axpy(
                        (self.level_of(step, value) - mean[step]) / loadings[(step, step)],
                        &loadings.column(step),
                        1.0,
                    );
                    loadings.column_mut(step).fill(0.0);
                }
            }
        }
        if mean.iter().all(|level| level.is_finite()) {
            Ok(Prospect { mean: mean.data.into(), loadings })
        } else {
            Err(Error::Unfit(format!("“{}” is modelled in logs, so a scenario must keep it above zero.", self.name)))
        }
    }
}

/// An input's values over the span that can matter to `target`.
fn values_near(input: &Input, target: &Series) -> Result<Series> {
    let first = Period { index: target.start.index - MOST_HISTORY as i32, ..target.start };
    let span = MOST_HISTORY + target.values.len() + 2 * Forecast::LONGEST;
    let frequency = match &input.source {
        Source::Series(series) => series.frequency(),
        Source::Event(_, period) => period.frequency,
    };
    if frequency != target.frequency() {
        let [own, wanted] = [frequency, target.frequency()].map(|frequency| frequency.to_string().to_lowercase());
        let problem = if own == wanted {
            "its season length differs from that of".into()
        } else {
            format!("it is {own}, but must be {wanted}, like")
        };
        return Err(Error::Unfit(format!("{problem} “{}”.", target.name)));
    }
    let value = |period: Period| match &input.source {
        Source::Series(series) => series.at(period).unwrap_or(f64::NAN),
        Source::Event(event, at) => event.value(period.index - at.index),
    };
    let values: Vec<f64> = (0..span).map(|step| value(first.after(step))).collect();
    // From the target's end on, a gap is the end of what is known: bridging it would pass a guess off as a fact.
    let known = (MOST_HISTORY + target.values.len() - 1..span).find(|&index| values[index].is_nan()).unwrap_or(span);
    let series = Series::new(input.name(), first, &values[..known]);
    let (own, theirs) = series.overlap(target);
    let needed = LEAST_OVERLAP.max(2 * frequency.season());
    let problem = match target.end().since(series.end()) {
        _ if input.values().is_none() => return Ok(series),
        _ if own.len() < needed => format!(
            "it shares {} with “{}”, and needs {needed}. Use a longer one.",
            frequency.count(own.len()),
            target.name
        ),
        _ if is_copy(&own, &theirs) => {
            format!("it is a copy of “{}”, which cannot explain itself. Remove it.", target.name)
        }
        Some(behind) if behind > own.len().min(Forecast::LONGEST) => {
            format!("it ends in {}, too long before “{}” does. Bring it up to date.", series.end(), target.name)
        }
        _ => return Ok(series),
    };
    Err(Error::Unfit(problem))
}

/// Whether one list is the other in different units, as a rebased index is.
fn is_copy(a: &[f64], b: &[f64]) -> bool {
    let [a, b] = [a, b].map(|values| Differencing { ordinary: 1, seasonal: 0 }.apply(values, 1));
    correlation(&a, &b).is_some_and(|r| r.abs() > 0.999_99)
}
