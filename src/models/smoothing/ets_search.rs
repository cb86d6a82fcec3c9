//! Automatic ETS: fit every form that the settings allow from one start, and refine the one with the lowest AICc.

use serde::{Deserialize, Serialize};

use super::ets::{Errors, Form, Objective, RANGES, Trend};
use super::{Seasonality, StartValues, describe};
use crate::models::family::{Model, Projection, Sample};
use crate::models::{Candidate, Estimate, Method, Summary, Verdict};
use crate::numeric::lanes::{broadcast, first};
use crate::numeric::least_squares::{Minimum, Precision, minimise, minimise_from_each};

use crate::series::Differencing;
use crate::{Error, Result};

/// The level, trend, season and damping weights from which searches start. Ranking uses the first that works. Its
/// trend is steady: optima with a restless trend forecast worse, and a form should not win on one.
const STARTING_WEIGHTS: [[f64; 4]; 3] = [[0.8, 0.02, 0.1, 0.95], [0.1, 0.5, 0.5, 0.95], [0.9, 0.3, 0.1, 0.9]];

/// A set of ETS candidates. Whatever is `None` is searched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EtsSpec {
    /// The kind of error.
    pub errors: Option<Errors>,
    /// The kind of trend.
    pub trend: Option<Trend>,
    /// The kind of season, where `Some(None)` is no season.
    #[serde(with = "crate::models::nested_option")]
    pub season: Option<Option<Seasonality>>,
}

impl EtsSpec {
    pub(crate) fn label(&self) -> String {
        match *self {
            Self { errors: Some(errors), trend: Some(trend), season: Some(season) } => {
                Form { errors, trend, season }.to_string()
            }
            _ => "Automatic ETS".into(),
        }
    }

    pub(in crate::models) fn is_multiplicative(&self) -> bool {
        self.errors == Some(Errors::Multiplicative) || self.season == Some(Some(Seasonality::Multiplicative))
    }

    /// The forms allowed, simplest first.
    fn forms(&self, is_positive: bool) -> Vec<Form> {
        let kinds = [Seasonality::Additive, Seasonality::Multiplicative];
        let mut forms = Vec::new();
        for season in [None].into_iter().chain(kinds.map(Some)) {
            for trend in [Trend::None, Trend::Linear, Trend::Damped] {
                forms.extend(kinds.map(|errors| Form { errors, trend, season }));
            }
        }
        forms.retain(|form| {
            // Additive errors under a multiplicative season can make the variance infinite, so they must be asked for.
            let is_fragile = form.errors == Errors::Additive && form.season == Some(Seasonality::Multiplicative);
            self.errors.is_none_or(|errors| errors == form.errors)
                && self.trend.is_none_or(|trend| trend == form.trend)
                && self.season.is_none_or(|season| season == form.season)
                && (is_positive || !form.is_multiplicative())
                && !(is_fragile && (self.errors.is_none() || self.season.is_none()))
        });
        forms
    }
}

struct Trial {
    form: Form,
    fit: Minimum,
    aicc: Option<f64>,
}

pub(in crate::models) fn fit_ets(sample: Sample, spec: &EtsSpec) -> Result<Ets> {
    let (count, season) = (sample.count(), sample.season);
    if season == 1 && spec.season.flatten().is_some() {
        return Err(Error::setting("The season", "set", "none, as this series has no season"));
    }
    let needs = |form: &Form| (form.parameters(season) + 1).max(form.season.map_or(0, |_| 2 * season));
    let mut forms = spec.forms(sample.is_positive());
    let simplest = forms[0];
    Error::require_values(&simplest.to_string(), needs(&simplest), count)?;
    forms.retain(|form| {
        *form == simplest
            || needs(form).max(form.parameters(season) + 3) <= count && (season > 1 || form.season.is_none())
    });

    let starts = [None, Some(Seasonality::Additive), Some(Seasonality::Multiplicative)].map(|kind| {
        forms
            .iter()
            .any(|form| form.season == kind)
            .then(|| StartValues::from_first_cycles(&sample.values, season, kind))
    });
    let starts_of = |form: Form| {
        let start =
            starts[form.season.map_or(0, |kind| 1 + kind as usize)].iter().map(|start| start.suited_to(form.trend));
        start
            .flat_map(|start| {
                STARTING_WEIGHTS.map(|weights| Objective { sample: &sample, form }.parameters(weights, &start))
            })
            .collect::<Vec<_>>()
    };
    let trial = |form: Form, fit: Minimum| {
        let aicc =
            sample.likelihood(fit.sum_of_squares, count, fit.parameters.len()).aicc.filter(|aicc| aicc.is_finite());
        Trial { form, fit, aicc }
    };
    let climb = |form: Form, starts: &[Vec<f64>]| {
        let mut fits =
            starts.iter().map(|start| minimise(&mut Objective { sample: &sample, form }, start, Precision::Ranking));
        fits.find(|fit| fit.sum_of_squares.is_finite())
    };
    let mut trials = Vec::<Trial>::new();
    for &form in &forms {
        // Additive errors have nearly the same optimum, and never break down.
        let twin =
            Some(Form { errors: Errors::Additive, ..form }).filter(|twin| *twin != form && !twin.is_multiplicative());
        let near = twin.and_then(|twin| match trials.last() {
            Some(last) if last.form == twin => Some(last.fit.clone()),
            _ => climb(twin, &starts_of(twin)),
        });
        let fit = near.and_then(|near| climb(form, &[near.parameters])).or_else(|| climb(form, &starts_of(form)));
        trials.push(trial(
            form,
            fit.unwrap_or(Minimum { parameters: starts_of(form).swap_remove(0), sum_of_squares: f64::INFINITY }),
        ));
    }
    // Forms that tie, as additive and multiplicative errors do on an exact pattern, go to the simpler.
    let score = |index: usize| trials[index].aicc.unwrap_or(f64::INFINITY);
    let best = (0..trials.len()).fold(0, |best, index| if score(index) < score(best) - 1e-6 { index } else { best });
    let form = trials[best].form;
    let mut starts = starts_of(form);
    starts[0].clone_from(&trials[best].fit.parameters);

    let fit = minimise_from_each(&mut Objective { sample: &sample, form }, &starts).ok_or_else(|| {
        Error::Unfit(format!("{form} breaks down on this series. Try additive errors and an additive season."))
    })?;
    trials[best] = trial(form, fit.clone());
    let scores = trials.into_iter().map(|trial| (trial.form, trial.aicc)).collect();
    Ok(Ets { sample, form, fit, scores })
}

pub(in crate::models) struct Ets {
    sample: Sample,
    form: Form,
    fit: Minimum,
    scores: Vec<(Form, Option<f64>)>,
}

impl Ets {
    fn objective(&self) -> Objective<'_> {
        Objective { sample: &self.sample, form: self.form }
    }

    /// The share of each error that goes to the level.
    pub(in crate::models) fn level_weight(&self) -> f64 {
        self.fit.parameters[0]
    }

    fn candidates(&self) -> Vec<Candidate> {
        let describe = |&(form, aicc): &(Form, Option<f64>)| {
            let otherwise = if aicc.is_some() { Verdict::Beaten } else { Verdict::Failed };
            Candidate {
                name: form.to_string(),
                score: aicc,
                method: None,
                verdict: if form == self.form { Verdict::Chosen } else { otherwise },
            }
        };
        Candidate::ranked(self.scores.iter().filter(|_| self.scores.len() > 1).map(describe).collect())
    }
}

impl Model for Ets {
    fn project(&self, horizon: usize) -> Projection {
        self.objective().project(&self.fit, horizon)
    }

    fn residuals(&self) -> Vec<f64> {
        let mut residuals = vec![f64::NAN; self.sample.values.len()];
        self.objective().run(&self.fit, |t, _, error| residuals[t] = error);
        residuals
    }

    fn has_relative_errors(&self) -> bool {
        self.form.errors == Errors::Multiplicative
    }

    fn summary(&self) -> Summary {
        let Form { errors, trend, season } = self.form;
        let smoother = self.objective().smoother(&broadcast(&self.fit.parameters));
        let gains =
            [smoother.gains.level, smoother.gains.trend, smoother.gains.season, smoother.gains.damping].map(first);
        let weights =
            (0..4).filter(|&weight| self.form.weights()[weight]).zip(&self.fit.parameters).map(|(weight, share)| {
                Estimate::new(describe::WEIGHT_NAMES[weight], gains[weight], None)
                    .remarked(RANGES[weight].contains(share).then_some("On a bound"))
            });
        Summary {
            name: self.form.to_string(),
            description: describe::in_words(trend, season.is_some()),
            chosen: Some(Method::Ets(EtsSpec { errors: Some(errors), trend: Some(trend), season: Some(season) })),
            equation: describe::ets_equation(
                self.form,
                gains,
                &smoother.start_values().scaled(self.sample.unit, smoother.seasonality),
            ),
            estimates: weights.collect(),
            parameters: self.form.weight_count(),
            serial_terms: self.form.weight_count(),
            differencing: Differencing { ordinary: 1, seasonal: usize::from(season.is_some()) },
            likelihood: Some(self.sample.likelihood(
                self.fit.sum_of_squares,
                self.sample.count(),
                self.fit.parameters.len(),
            )),
            candidates: self.candidates(),
            criterion: "AICc".into(),
            ..Summary::default()
        }
    }
}
