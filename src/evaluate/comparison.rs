//! Ranking back-tested models, and saying whether the ranking is more than luck.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Plan, Prediction, Track};
use crate::Error;
use crate::models::anomalies::{self, Anomaly, AnomalyKind};
use crate::numeric::sample::{average, magnitude};
use crate::series::{Period, Series};
use crate::stats::DieboldMariano;

/// A way of scoring errors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Root mean squared error.
    #[default]
    Rmse,
    /// Mean absolute error.
    Mae,
    /// Mean absolute percentage error.
    Mape,
    /// Mean absolute error, over seasonal naive's in the training data.
    Mase,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 4] = [Self::Rmse, Self::Mae, Self::Mape, Self::Mase];
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_uppercase())
    }
}

/// One model in a comparison.
#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    /// Its name, which no other has.
    pub name: String,
    /// Its predictions.
    pub track: Arc<Track>,
}

/// Models' tracks over one plan. All are scored on the same origins.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The series.
    pub series: Arc<Series>,
    /// The origins and the horizon.
    pub plan: Plan,
    /// The models that could be fitted at most origins.
    pub contenders: Vec<Contender>,
    /// The others, and why not.
    pub excluded: Vec<(String, Error)>,
    /// The origins that every contender forecast from, as places in the plan, each with MASE's divisor there.
    pub origins: Vec<(usize, f64)>,
    /// The slips and breaks among the outcomes. No model is scored on a slip, or across a break.
    pub unscored: Vec<Anomaly>,
}

/// A contender's place in a ranking.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing<'a> {
    /// The model.
    pub contender: &'a Contender,
    /// Its score on the measure that ranks.
    pub score: f64,
    /// How it stands to the leader.
    pub gap: Gap,
}

/// How far a model is behind the leader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gap {
    /// It is the leader.
    Leads,
    /// Its forecasts are as good as the leader's, to rounding.
    Level,
    /// Diebold and Mariano's test gives this p-value.
    Tested(f64),
    /// Its error is over twice the leader's, but comes in bursts, so the test's p-value is high.
    Erratic(f64),
    /// There are too few origins for a test.
    Untested,
}

impl Gap {
    /// Whether the model is worse than chance would explain, at 5%.
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Tested(p) if p < 0.05)
    }
}

impl Comparison {
    /// Lines up named tracks. `rulings` are the user's on unusual values.
    pub fn new(
        series: Arc<Series>,
        plan: Plan,
        rulings: &[(Period, bool)],
        tracks: impl IntoIterator<Item = (String, Arc<Track>)>,
    ) -> Self {
        let (mut contenders, mut excluded) = (Vec::<Contender>::new(), Vec::new());
        for (name, track) in tracks {
            let name = contenders.iter().map(|other| &other.name).collect::<crate::import::Names>().claim(&name);
            let failures: Vec<&Error> = track.iter().filter_map(|attempt| attempt.as_ref().err()).collect();
            match failures.last() {
                Some(&error) if 2 * failures.len() > track.len() => excluded.push((name, error.clone())),
                _ => contenders.push(Contender { name, track }),
            }
        }
        let season = series.frequency().season();
        let divisor = |known: usize| {
            average(series.values[..known].windows(season + 1).map(|span| (span[season] - span[0]).abs()))
        };
        let is_shared =
            |&(place, _): &(usize, usize)| contenders.iter().all(|contender| contender.track[place].is_ok());
        let shared: Vec<_> =
            plan.origins.clone().enumerate().filter(is_shared).map(|(place, known)| (place, divisor(known))).collect();
        let mut unscored = anomalies::find(&series, rulings);
        unscored
            .retain(|anomaly| anomaly.is_adjusted && anomaly.period.since(series.start) >= Some(plan.origins.start));
        let mut comparison = Self { series, plan, contenders, excluded, origins: Vec::new(), unscored };
        comparison.origins =
            shared.into_iter().filter(|&(place, _)| comparison.actuals(place).any(|actual| !actual.is_nan())).collect();
        comparison
    }

    /// What followed an origin, with a gap for whatever is not scored.
    fn actuals(&self, place: usize) -> impl Iterator<Item = f64> {
        let first = self.series.start.after(self.plan.origins.start + place);
        (0..self.plan.horizon).map(move |step| {
            let period = first.after(step);
            let spoils = |anomaly: &Anomaly| match anomaly.kind {
                AnomalyKind::LevelShift => (first.index - 1..=period.index).contains(&anomaly.period.index),
                _ => anomaly.period == period,
            };
            self.series.at(period).filter(|_| !self.unscored.iter().any(spoils)).unwrap_or(f64::NAN)
        })
    }

    /// From one origin, each prediction with its outcome: those `step` ahead (from 0), or all of them.
    fn outcomes<'a>(
        &'a self,
        contender: &'a Contender,
        place: usize,
        step: Option<usize>,
    ) -> impl Iterator<Item = (&'a Prediction, f64)> {
        let pairs = contender.track[place].iter().flatten().zip(self.actuals(place)).enumerate();
        pairs
            .filter(move |(own, (_, actual))| step.is_none_or(|step| step == *own) && !actual.is_nan())
            .map(|(_, pair)| pair)
    }

    /// Each origin's losses. One that does not exist, such as a percentage of zero, is infinite.
    fn losses<'a>(
        &'a self,
        contender: &'a Contender,
        measure: Measure,
        step: Option<usize>,
    ) -> impl Iterator<Item = impl Iterator<Item = f64>> {
        let share = |miss: f64, whole: f64| if whole > 0.0 { miss / whole } else { f64::INFINITY };
        self.origins.iter().map(move |&(place, divisor)| {
            self.outcomes(contender, place, step).map(move |(prediction, actual)| {
                match (measure, (actual - prediction.median).abs()) {
                    (Measure::Rmse, miss) => miss * miss,
                    (Measure::Mae, miss) => miss,
                    (Measure::Mape, miss) => 100.0 * share(miss, actual.abs()),
                    (Measure::Mase, miss) => share(miss, divisor),
                }
            })
        })
    }

    /// A model's score, one `step` ahead (from 0) or over the whole horizon.
    pub fn score(&self, contender: &Contender, measure: Measure, step: Option<usize>) -> Option<f64> {
        let loss = average(self.losses(contender, measure, step).flatten());
        loss.is_finite().then(|| if measure == Measure::Rmse { loss.sqrt() } else { loss })
    }

    /// The percentage of outcomes inside the 80% and the 95% intervals.
    pub fn coverage(&self, contender: &Contender, step: Option<usize>) -> [f64; 2] {
        let rounding = 1e-9 * magnitude(&self.series.values);
        [0, 1].map(|level| {
            let outcomes = self.origins.iter().flat_map(|&(place, _)| self.outcomes(contender, place, step));
            let holds = |(low, high): (f64, f64), actual: f64| (low - rounding..=high + rounding).contains(&actual);
            average(
                outcomes
                    .map(|(prediction, actual)| if holds(prediction.intervals[level], actual) { 100.0 } else { 0.0 }),
            )
        })
    }

    /// The models from best to worst. It is empty if the measure does not exist for this series.
    pub fn ranking(&self, measure: Measure, step: Option<usize>) -> Vec<Standing<'_>> {
        let standing =
            |contender| Some(Standing { contender, score: self.score(contender, measure, step)?, gap: Gap::Leads });
        let mut ranking: Vec<Standing> = self.contenders.iter().filter_map(standing).collect();
        ranking.sort_by(|a, b| a.score.total_cmp(&b.score));
        let Some((leader, rest)) = ranking.split_first_mut() else { return ranking };

        let rounding = 1e-9 * magnitude(&self.series.values);
        let miss = |contender| self.score(contender, Measure::Mae, step).unwrap_or(0.0);
        // Each origin counts once, by its mean loss: its steps are one path, and not separate evidence.
        let by_origin = |contender| self.losses(contender, measure, step).map(average);
        for standing in rest {
            let differences =
                by_origin(standing.contender).zip(by_origin(leader.contender)).map(|(own, best)| own - best);
            let differences: Vec<f64> = differences.filter(|difference| !difference.is_nan()).collect();
            standing.gap = match DieboldMariano::cautious(&differences, step.map_or(self.plan.horizon, |step| step + 1))
            {
                _ if (miss(standing.contender) - miss(leader.contender)).abs() <= rounding => Gap::Level,
                Some(test) if test.p >= 0.05 && standing.score > 2.0 * leader.score => Gap::Erratic(test.p),
                Some(test) => Gap::Tested(test.p),
                None => Gap::Untested,
            };
        }
        ranking
    }
}
