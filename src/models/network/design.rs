//! Turning a target and its inputs into a network's rows.

use std::rc::Rc;

use nalgebra::{DMatrix, DVector};

use super::Form;
use super::past::Past;
use super::train::Row;
use crate::Result;
use crate::models::family::Sample;
use crate::models::inputs::{Driver, Input};
use crate::numeric::regression::last_t_ratio;

use crate::series::{Differencing, Period, Series};
use crate::stats::{SeasonalPattern, fill_gaps};

/// An input's first lag is whichever says most. A further one needs this t ratio.
const FURTHER_LAG: f64 = 3.0;
const MOST_LAGS: usize = 3;
/// About three standard deviations for a feature, and five for an output to learn from.
const FEATURE_REACHES: f64 = 2.0;
const OUTPUT_REACHES: f64 = 3.0;

/// One of a network's inputs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feature {
    /// How far the target's last value was above the smoothed level before it.
    Excess,
    /// How far its value a whole cycle before was above the level then: a swing that the fixed pattern missed.
    Swing,
    /// An input, this many periods before.
    Input(usize, usize),
}

#[derive(Clone)]
pub(super) struct Design {
    pub(super) form: Form,
    pub(super) start: Period,
    pub(super) sample: Sample,
    pub(super) pattern: SeasonalPattern,
    pub(super) past: Past,
    pub(super) drivers: Rc<[Driver]>,
    /// Each input as the network sees it, up to the target's end at least.
    pub(super) inputs: Vec<Series>,
}

/// The target's seasons and smoothed level, as its first `known` values show them.
fn history(sample: &Sample, form: Form, known: usize) -> (SeasonalPattern, Past) {
    let pattern = match form {
        Form::Changes => SeasonalPattern::cautious(&sample.values[..known], sample.season, false),
        Form::Levels => SeasonalPattern::none(),
    };
    let past = Past::smoothest(&pattern.remove(&fill_gaps(&sample.values, sample.season)), known);
    (pattern, past)
}

impl Design {
    pub(super) fn new(target: &Series, sample: Sample, form: Form, inputs: &[Input]) -> Result<Self> {
        let (pattern, past) = history(&sample, form, sample.values.len());
        let drivers = Driver::prepare(inputs, target, Differencing { ordinary: 1, seasonal: 0 })?.into();
        let mut design = Self { form, start: target.start, sample, pattern, past, drivers, inputs: Vec::new() };
        let carried = |driver: &Driver| Ok(design.input(driver, &driver.prospect(target.end(), None, false)?.mean));
        design.inputs = design.drivers.iter().map(carried).collect::<Result<_>>()?;
        Ok(design)
    }

    /// The design that the first `known` periods would have led to.
    pub(super) fn judged_on(&self, known: usize) -> Self {
        let (pattern, past) = history(&self.sample, self.form, known);
        Self { pattern, past, ..self.clone() }
    }

    /// An input as the network sees it, carried on by `future`.
    pub(super) fn input(&self, driver: &Driver, future: &[f64]) -> Series {
        if self.form == Form::Changes { driver.regressor(future) } else { driver.in_own_units(future) }
    }

    /// The features at time `t`, from the target's `past`. One that is not known is NaN.
    pub(super) fn features(&self, features: &[Feature], t: usize, past: &Past, inputs: &[Series]) -> Vec<f64> {
        let value = |feature: &Feature| match *feature {
            Feature::Excess => Some(past.tame(past.surprise(t.checked_sub(1)?)?, FEATURE_REACHES)),
            Feature::Swing => Some(past.tame(past.surprise(t.checked_sub(self.sample.season)?)?, FEATURE_REACHES)),
            Feature::Input(index, lag) => {
                inputs[index].at(Period { index: self.start.after(t).index - lag as i32, ..self.start })
            }
        };
        features.iter().map(|feature| value(feature).unwrap_or(f64::NAN)).collect()
    }

    /// What the network's output is added to, at time `t`.
    pub(super) fn base(&self, t: usize, past: &Past) -> f64 {
        if self.form == Form::Changes { past.level_before(t).unwrap_or(f64::NAN) } else { 0.0 }
    }

    /// The row at time `t`, unless part of it is not known.
    pub(super) fn row(&self, features: &[Feature], t: usize) -> Option<Row> {
        let row = Row {
            inputs: self.features(features, t, &self.past, &self.inputs),
            output: self.past.values[t] - self.base(t, &self.past),
        };
        (!(row.inputs.iter().sum::<f64>() + row.output + self.sample.values[t]).is_nan()).then_some(row)
    }

    /// The rows to train on.
    pub(super) fn rows(&self, features: &[Feature], times: &[usize]) -> Vec<Row> {
        let tame = |row: Row| match self.form {
            Form::Changes => Row { output: self.past.tame(row.output, OUTPUT_REACHES), ..row },
            Form::Levels => row,
        };
        times.iter().filter_map(|&t| self.row(features, t)).map(tame).collect()
    }

    fn own_features(&self) -> Vec<Feature> {
        let own = [Feature::Excess, Feature::Swing].into_iter().take(if self.sample.season > 1 { 2 } else { 1 });
        own.filter(|_| self.form == Form::Changes).collect()
    }

    /// The lags at which an input may act: up to a year, in the form of changes.
    fn lags(&self, index: usize) -> impl Iterator<Item = Feature> {
        (0..=if self.form == Form::Levels { 0 } else { self.sample.season.clamp(2, 12) })
            .map(move |lag| Feature::Input(index, lag))
    }

    /// The times that have a row whichever lags are chosen.
    pub(super) fn times(&self) -> Vec<usize> {
        let all: Vec<Feature> =
            self.own_features().into_iter().chain((0..self.drivers.len()).flat_map(|index| self.lags(index))).collect();
        (0..self.past.values.len()).filter(|&t| self.row(&all, t).is_some()).collect()
    }

    /// The target's own features and each input's most telling lags, judged on the rows at `times`.
    pub(super) fn choose_features(&self, times: &[usize]) -> Vec<Feature> {
        let mut chosen = self.own_features();
        for index in 0..self.drivers.len() {
            let mut own = self.own_features();
            for round in 0..MOST_LAGS {
                let unused = self.lags(index).filter(|lag| !own.contains(lag));
                let best = unused
                    .map(|lag| (self.strength(&own, lag, times), lag))
                    .reduce(|a, b| if b.0 > a.0 { b } else { a });
                let Some((_, lag)) = best.filter(|&(strength, _)| round == 0 || strength > FURTHER_LAG) else { break };
                own.push(lag);
                chosen.push(lag);
            }
        }
        chosen
    }

    /// The size of a feature's t ratio, in a regression on it and `others`.
    fn strength(&self, others: &[Feature], feature: Feature, times: &[usize]) -> f64 {
        let features = [others, &[feature]].concat();
        let rows = self.rows(&features, times);
        let design = DMatrix::from_fn(rows.len(), features.len() + 1, |i, j| {
            j.checked_sub(1).map_or(1.0, |j| rows[i].inputs[j])
        });
        last_t_ratio(design, &DVector::from_fn(rows.len(), |i, _| rows[i].output)).map_or(0.0, f64::abs)
    }

    pub(super) fn name_of(&self, feature: Feature) -> String {
        match feature {
            Feature::Excess => "Its own latest change".into(),
            Feature::Swing => "Its own change a year before".into(),
            Feature::Input(index, 0) => self.drivers[index].name.clone(),
            Feature::Input(index, lag) => format!("{}, lag {lag}", self.drivers[index].name),
        }
    }
}
