//! The order search: a stepwise walk by AICc, after Hyndman and Khandakar (2008).

use super::differencing::FEW_VALUES;
use super::estimate::{Data, Objective};
use super::model::Arima;
use super::{ArimaSpec, Criterion, Order, Trial, suggest_differencing};
use crate::models::family::Sample;
use crate::models::{Candidate, Method, Verdict};
use crate::numeric::least_squares::minimise_from_each;

use crate::numeric::sample::{is_flat, magnitude};
use crate::{Error, Monitor, Progress, Result};

/// The highest p, q, P and Q searched.
const HIGHEST_TERMS: [usize; 4] = [5, 5, 2, 2];
const FIRST_TERMS: [[usize; 4]; 4] = [[0, 0, 0, 0], [2, 2, 1, 1], [1, 0, 1, 0], [0, 1, 0, 1]];
/// Steps in an AR and an MA order, alone and together.
const MOVES: [[isize; 2]; 8] = [[-1, 0], [0, -1], [1, 0], [0, 1], [-1, -1], [-1, 1], [1, -1], [1, 1]];

pub(in crate::models) fn fit(sample: Sample, spec: &ArimaSpec, monitor: Monitor) -> Result<Arima> {
    let spec = spec.checked(sample.season)?;
    let differencing = suggest_differencing(&sample.values, sample.season, spec.plain[1], spec.seasonal[1]);
    search(Data::new(sample, differencing, Vec::new()), spec, Criterion::Aicc, monitor)
}

/// The best of the orders that `spec` allows, under the data's differencing and with its inputs.
pub(in crate::models) fn search(data: Data, spec: ArimaSpec, criterion: Criterion, monitor: Monitor) -> Result<Arima> {
    let season = data.sample.season;
    let simplest = Order { input_terms: data.input_terms(), ..Order::simplest(&spec, data.differencing, season) };
    let longest_lag = season * simplest.terms[2].max(simplest.terms[3]);
    let needed = data.differencing.lost(season) + (simplest.parameters() + 2).max(longest_lag + 1);
    let name =
        if data.effects.is_empty() { simplest.to_string() } else { "After its delays, the transfer function".into() };
    Error::require_values(&name, needed, data.sample.count())?;

    let mut search = Search { data: &data, spec, simplest, criterion, trials: Vec::new(), monitor };
    search.walk();
    let no_estimate = || {
        Error::Unfit(format!(
            "{simplest} has no usable estimate for this series. Try fewer terms or more differencing."
        ))
    };
    let winner = search.refine_winner().ok_or_else(no_estimate)?;
    let candidates = search.candidates(&winner);
    Arima::new(data, spec, winner, candidates)
}

struct Search<'a> {
    data: &'a Data,
    spec: ArimaSpec,
    simplest: Order,
    criterion: Criterion,
    trials: Vec<Trial>,
    monitor: Monitor<'a>,
}

impl Search<'_> {
    fn best(&self) -> Option<&Trial> {
        self.trials.iter().reduce(|best, trial| if trial.beats(best) { trial } else { best })
    }

    fn walk(&mut self) {
        let differences = self.simplest.differencing.ordinary + self.simplest.differencing.seasonal;
        let is_exact = is_flat(&self.data.differenced, magnitude(&self.data.sample.values));
        // After two differences a constant is a trend that steepens for ever, so it is never added unasked.
        let constant = self.spec.constant.unwrap_or(differences < 2);
        self.attempt(Order { constant, ..self.simplest });
        self.attempt(self.simplest);
        if is_exact && !self.data.has_gaps() {
            return;
        }
        for terms in FIRST_TERMS {
            let terms = std::array::from_fn(|i| self.spec.terms()[i].unwrap_or(terms[i].min(self.highest(i))));
            self.attempt(Order { terms, constant, ..self.simplest });
        }
        // Move to the first neighbour that is better, until none is.
        while let Some(from) = self.best().map(|best| best.order) {
            let toggled =
                (constant && self.spec.constant.is_none() && (differences > 0 || self.data.count >= FEW_VALUES))
                    .then_some(Order { constant: !from.constant, ..from });
            let mut neighbours = self.neighbours(from).into_iter().chain(toggled);
            if !neighbours.any(|order| self.attempt(order)) {
                break;
            }
        }
    }

    /// A short series cannot support many terms, or seasonal terms without three cycles for each.
    fn highest(&self, polynomial: usize) -> usize {
        let span = if polynomial < 2 { 1 } else { self.simplest.season };
        HIGHEST_TERMS[polynomial].min(self.data.sample.count() / (3 * span))
    }

    fn neighbours(&self, from: Order) -> Vec<Order> {
        let moved = |first: usize, steps: [isize; 2]| {
            let mut order = from;
            for (polynomial, step) in (first..).zip(steps).filter(|&(_, step)| step != 0) {
                let terms = from.terms[polynomial].checked_add_signed(step)?;
                let is_open = self.spec.terms()[polynomial].is_none() && terms <= self.highest(polynomial);
                order.terms[polynomial] = is_open.then_some(terms)?;
            }
            Some(order)
        };
        [2, 0].into_iter().flat_map(|first| MOVES.into_iter().filter_map(move |steps| moved(first, steps))).collect()
    }

    /// Fits an order unless it has been tried or leaves too few spare values. Says whether it is the best so far.
    fn attempt(&mut self, order: Order) -> bool {
        let has_room = order.parameters() + 2 < self.data.count || order.terms == self.simplest.terms;
        if !has_room || self.trials.iter().any(|trial| trial.order == order) {
            return false;
        }
        let trial = Trial::rank(self.data, order, self.criterion);
        let is_best = self.best().is_none_or(|best| trial.beats(best));
        self.trials.push(trial);
        (self.monitor)(Progress::Candidates(self.trials.len()));
        is_best
    }

    /// Fits the best order thoroughly, just as if it had been typed, unless that would make it unstable.
    fn refine_winner(&self) -> Option<Trial> {
        let winner = self.best()?;
        let refit = |starts: &[Vec<f64>]| {
            let minimum = minimise_from_each(&mut Objective::new(self.data, winner.order), starts)?;
            Some(Trial::new(self.data, winner.order, minimum, self.criterion))
        };
        let is_typed = self.trials.iter().all(|trial| trial.order.terms == winner.order.terms);
        let acceptable = |trial: &Trial| trial.is_stable || is_typed || !winner.is_stable;
        let starts = starts(winner);
        (refit(&starts).filter(acceptable).or_else(|| refit(&starts[..1]).filter(acceptable)))
            .or_else(|| winner.minimum.sum_of_squares.is_finite().then(|| winner.clone()))
    }

    fn candidates(&self, winner: &Trial) -> Vec<Candidate> {
        let describe = |trial: &Trial| {
            let (trial, verdict) = match trial {
                _ if trial.order == winner.order => (winner, Verdict::Chosen),
                Trial { score: None, .. } => (trial, Verdict::Failed),
                Trial { is_stable: false, .. } => (trial, Verdict::Unstable),
                _ => (trial, Verdict::Beaten),
            };
            Candidate {
                name: trial.order.to_string(),
                score: trial.score,
                verdict,
                method: Some(Method::Arima(trial.order.spec())),
            }
        };
        Candidate::ranked(self.trials.iter().map(describe).collect())
    }
}

/// The estimate so far, and other places to climb from. A mixed model's likelihood has further peaks where an AR and
/// an MA root nearly cancel, and any moving average may have one at the edge.
fn starts(trial: &Trial) -> Vec<Vec<f64>> {
    let [ar, ma, seasonal_ar, seasonal_ma] = trial.order.blocks();
    let mut starts = vec![trial.minimum.parameters.clone()];
    for (ar, ma) in [(ar, ma), (seasonal_ar, seasonal_ma)].into_iter().filter(|(_, ma)| !ma.is_empty()) {
        for lag in 0..ar.len().min(ma.len()).clamp(1, 2) {
            for (ar_partial, ma_partial) in [(0.95, 0.8), (0.6, 0.9), (-0.9, -0.8)] {
                let mut start = trial.minimum.parameters.clone();
                start[..trial.order.serial_terms()].fill(0.0);
                start[ma.start + lag] = ma_partial;
                ar.clone().nth(lag).into_iter().for_each(|index| start[index] = ar_partial);
                starts.push(start);
            }
        }
    }
    starts
}
