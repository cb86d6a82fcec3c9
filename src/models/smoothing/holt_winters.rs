//! Classical Holt-Winters: regression start values, and the weights that give the least squared one-step error.

use serde::{Deserialize, Serialize};

use super::recursion::{Gains, SeasonBase, Smoother};
use super::{Seasonality, StartValues, Trend, describe};
use crate::models::family::{Model, NEGLIGIBLE_ERROR, Projection, Sample};
use crate::models::{Estimate, Summary};

use crate::numeric::hessian::standard_errors;
use crate::numeric::lanes::{Lanes, broadcast, first};
use crate::numeric::least_squares::{Bound, Minimum, Residuals, curvature, minimise_from_each};
use crate::numeric::sample::mean;
use crate::series::Differencing;
use crate::{Error, Result};

/// For the level, trend, season and damping weights: the range searched, and the values from which searches start.
const WEIGHTS: [([f64; 2], &[f64]); 4] =
    [([0.0, 1.0], &[0.5, 0.1, 0.9]), ([0.0, 1.0], &[0.05, 0.7]), ([0.0, 1.0], &[0.05, 0.7]), ([0.8, 0.98], &[0.95])];

/// Whether the trend fades.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Damping {
    /// It carries on in full.
    #[default]
    Off,
    /// It fades at the rate that fits best.
    Estimated,
    /// This share of it lasts each period.
    Fixed(f64),
}

/// Where the start values come from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// A regression on all the training data, as in the energy paper.
    #[default]
    AllData,
    /// A regression on the first three years, which suits a series that curves.
    FirstYears,
    /// The caller's own.
    Given(StartValues),
}

/// Holt-Winters settings. A weight that is `None` is estimated.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HoltWintersSpec {
    /// Additive or multiplicative.
    pub seasonality: Seasonality,
    /// The level, trend and season weights, from 0 to 1.
    pub weights: [Option<f64>; 3],
    /// Whether the trend fades.
    pub damping: Damping,
    /// Where the start values come from.
    pub start: Start,
}

impl HoltWintersSpec {
    pub(crate) fn label(&self) -> String {
        let form = if self.seasonality == Seasonality::Additive { "Additive" } else { "Multiplicative" };
        let damped = if self.damping == Damping::Off { "" } else { ", damped" };
        format!("{form} Holt-Winters{damped}{}", if self.weights == [None; 3] { "" } else { ", set weights" })
    }

    /// The weights that are not estimated. A series without a season has nothing for that weight to do.
    fn fixed(&self, season: usize) -> [Option<f64>; 4] {
        let damping = match self.damping {
            Damping::Off => Some(1.0),
            Damping::Estimated => None,
            Damping::Fixed(share) => Some(share),
        };
        [self.weights[0], self.weights[1], if season == 1 { Some(0.0) } else { self.weights[2] }, damping]
    }
}

pub(in crate::models) fn fit_holt_winters(sample: Sample, spec: &HoltWintersSpec) -> Result<HoltWinters> {
    let fixed = spec.fixed(sample.season);
    for (weight, name) in fixed.into_iter().zip(describe::WEIGHT_NAMES) {
        Error::require_within(&format!("The {} weight", name.to_lowercase()), weight.unwrap_or(0.0), 0.0, 1.0)?;
    }
    let estimated = fixed.iter().filter(|weight| weight.is_none()).count();
    Error::require_values("Holt-Winters", (2 * sample.season).max(estimated + 3), sample.count())?;
    let (start, regressed) = match &spec.start {
        Start::Given(start) => {
            Error::require_within(
                "The number of seasonal start values",
                start.seasons.len(),
                sample.season,
                sample.season,
            )?;
            (start.scaled(1.0 / sample.unit, spec.seasonality), sample.values.len())
        }
        Start::AllData => StartValues::by_regression(&sample.values, sample.season, spec.seasonality),
        Start::FirstYears => {
            let early = &sample.values[..sample.values.len().min((3 * sample.season).max(5))];
            StartValues::by_regression(early, sample.season, spec.seasonality)
        }
    };

    let mut objective = Objective { sample, seasonality: spec.seasonality, fixed, start };
    let starts = objective.free().fold(vec![Vec::new()], |starts: Vec<Vec<f64>>, weight| {
        starts.iter().flat_map(|start| WEIGHTS[weight].1.iter().map(|&next| [&start[..], &[next]].concat())).collect()
    });
    let minimum = minimise_from_each(&mut objective, &starts).ok_or_else(|| {
        Error::Unfit("Holt-Winters breaks down on this series. Try the additive form or other weights.".into())
    })?;
    Ok(HoltWinters { spec: spec.clone(), objective, minimum, regressed })
}

#[derive(Clone)]
struct Objective {
    sample: Sample,
    seasonality: Seasonality,
    fixed: [Option<f64>; 4],
    start: StartValues,
}

impl Objective {
    /// The indices of the estimated weights.
    fn free(&self) -> impl Iterator<Item = usize> {
        (0..WEIGHTS.len()).filter(|&weight| self.fixed[weight].is_none())
    }

    fn weights(&self, parameters: &[Lanes]) -> [Lanes; 4] {
        let mut weights = self.fixed.map(|weight| Lanes::splat(weight.unwrap_or(0.0)));
        self.free().zip(parameters).for_each(|(weight, &value)| weights[weight] = value);
        weights
    }

    fn smoother(&self, parameters: &[Lanes]) -> Smoother {
        let [level, trend, season, damping] = self.weights(parameters);
        Smoother {
            seasonality: self.seasonality,
            season_base: SeasonBase::Updated,
            gains: Gains { level, trend: level * trend, season: (1.0 - level) * season, damping },
            level: Lanes::splat(self.start.level),
            trend: Lanes::splat(self.start.trend),
            seasons: broadcast(&self.start.seasons),
            place: 0,
        }
    }
}

impl Residuals for Objective {
    fn count(&self) -> usize {
        self.sample.values.len()
    }

    fn bounds(&self) -> Vec<Bound> {
        self.free().map(|weight| Bound::Closed(WEIGHTS[weight].0[0], WEIGHTS[weight].0[1])).collect()
    }

    fn evaluate(&mut self, parameters: &[Lanes], residuals: &mut [Lanes]) {
        residuals.fill(Lanes::ZERO);
        self.smoother(parameters).run(&self.sample.values, |t, _, error| residuals[t] = error);
    }
}

pub(in crate::models) struct HoltWinters {
    spec: HoltWintersSpec,
    objective: Objective,
    minimum: Minimum,
    /// How many periods the start values came from.
    regressed: usize,
}

impl HoltWinters {
    fn run(&self, mut emit: impl FnMut(usize, f64, f64)) -> Smoother {
        let mut smoother = self.objective.smoother(&broadcast(&self.minimum.parameters));
        smoother.run(&self.objective.sample.values, |t, prediction, error| emit(t, first(prediction), first(error)));
        smoother
    }

    /// The standard deviation of a one-step error.
    fn deviation(&self) -> f64 {
        (self.minimum.sum_of_squares / (self.objective.sample.count() - self.minimum.parameters.len()) as f64).sqrt()
    }

    fn weights(&self) -> [f64; 4] {
        self.objective.weights(&broadcast(&self.minimum.parameters)).map(first)
    }

    /// A line through a curving series starts far from it, and the errors of catching up can swamp all the others.
    fn start_warning(&self) -> Option<String> {
        let (sample, mut early) = (&self.objective.sample, 0.0);
        self.run(|t, _, error| early += if t < sample.season { error * error } else { 0.0 });
        let (share, due) = (early / self.minimum.sum_of_squares, sample.season as f64 / sample.values.len() as f64);
        (self.spec.start == Start::AllData && self.deviation() > NEGLIGIBLE_ERROR && share > (5.0 * due).max(0.25)).then(|| {
            format!("The start values fit badly: the first year has {:.0}% of the squared error, which widens the ranges. Take them from the first years instead.", 100.0 * share)
        })
    }

    /// Standard errors are those of non-linear least squares, as in SPSS.
    fn estimates(&self) -> Vec<Estimate> {
        let deviation = self.deviation();
        let errors = standard_errors(&curvature(&mut self.objective.clone(), &self.minimum.parameters));
        let mut errors =
            errors.into_iter().map(|error| Some(error? * deviation).filter(|_| deviation > NEGLIGIBLE_ERROR));
        let is_shown = [true, true, self.objective.sample.season > 1, self.spec.damping != Damping::Off];
        let estimate = |weight: usize| {
            let (name, range, value) = (describe::WEIGHT_NAMES[weight], WEIGHTS[weight].0, self.weights()[weight]);
            if self.objective.fixed[weight].is_some() {
                return Estimate::new(name, value, None).remarked(Some("Fixed"));
            }
            let error = errors.next().flatten();
            let has_no_effect = error.is_none().then_some("Makes no difference here");
            Estimate::new(name, value, error).remarked(has_no_effect.or(range.contains(&value).then_some("On a bound")))
        };
        (0..WEIGHTS.len()).filter(|&weight| is_shown[weight]).map(estimate).collect()
    }
}

impl Model for HoltWinters {
    fn project(&self, horizon: usize) -> Projection {
        let mut squares = Vec::new();
        let smoother = self.run(|_, prediction, _| squares.push(prediction * prediction));
        let (deviation, typical) = (self.deviation(), mean(&squares).sqrt());
        match self.spec.seasonality {
            Seasonality::Additive => smoother.project(horizon, |_| deviation),
            // Where the swings grow with the level, so do the errors.
            Seasonality::Multiplicative => smoother.project(horizon, |prediction| deviation * prediction / typical),
        }
    }

    fn residuals(&self) -> Vec<f64> {
        let mut residuals = vec![f64::NAN; self.objective.sample.values.len()];
        self.run(|t, _, error| residuals[t] = error);
        residuals
    }

    fn warnings(&self) -> Vec<String> {
        self.start_warning().into_iter().collect()
    }

    fn summary(&self) -> Summary {
        let (sample, parameters) = (&self.objective.sample, self.minimum.parameters.len());
        let is_seasonal = sample.season > 1;
        let trend = if self.spec.damping == Damping::Off { Trend::Linear } else { Trend::Damped };
        let start = self.objective.start.scaled(sample.unit, self.spec.seasonality);
        // The line's two start values, and the seasonal ones less their constraint.
        let start_values = if matches!(self.spec.start, Start::Given(_)) { 0 } else { 1 + sample.season };
        let notes = [
            (!is_seasonal).then(|| "This series has no season, so the model is Holt's linear trend.".to_owned()),
            (self.spec.start == Start::AllData && self.regressed < sample.values.len()).then(|| {
                format!(
                    "A line through all the data falls below zero, so the start values come from the first {} periods.",
                    self.regressed
                )
            }),
        ];
        Summary {
            name: self.spec.label(),
            description: describe::in_words(trend, is_seasonal),

            equation: describe::holt_winters_equation(
                trend,
                is_seasonal.then_some(self.spec.seasonality),
                self.weights(),
                &start,
            ),
            estimates: self.estimates(),
            parameters,
            serial_terms: parameters,
            differencing: Differencing { ordinary: 1, seasonal: usize::from(is_seasonal) },
            likelihood: Some(sample.likelihood(self.minimum.sum_of_squares, sample.count(), parameters + start_values)),
            notes: notes.into_iter().flatten().collect(),
            warnings: self.warnings(),
            ..Summary::default()
        }
    }
}
