//! Choosing each input's lags, or leaving it out.
//!
//! The search changes one input at a time, always by the change that lowers BIC most, on a sample that every candidate
//! shares. The noise is then chosen for those inputs, and the inputs once more for that noise. Short series seldom
//! single out one model, so the closest rivals share in the forecast.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::TransferSpec;
use super::model::Transfer;
use super::problem::{Choice, Problem};
use super::variant::Variant;
use crate::models::arima::{self, Arima, ArimaSpec, Criterion, Lags, Order, Trial};
use crate::models::family::Sample;
use crate::models::inputs::{Driver, Input};
use crate::numeric::polynomial::roots_beyond;
use crate::series::{Frequency, Series};
use crate::{Error, Monitor, Progress, Result};

/// The shapes (r, s) tried at every delay. Richer ones are tried only next to the best so far.
const SIMPLE_SHAPES: [(usize, usize); 2] = [(0, 0), (1, 0)];
/// The noise orders (p, q) that the finalists are all tried with.
const SIMPLE_NOISE: [[usize; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];
/// The highest r and s searched.
const HIGHEST_ORDER: usize = 2;
/// An effect that fades more slowly than this cannot be told from a change of trend.
const SAFE_RADIUS: f64 = 1.05;
/// The charge for each term beyond the simple shapes and noise, on top of BIC's.
const EXTRA_TERM: f64 = 6.0;
/// The charge for having any input at all, as most series offered as leading indicators are not.
const ANY_INPUT: f64 = 7.0;
/// A rival's weight falls by a factor of e for this much BIC. Theory says 2, but overrates small samples.
const TEMPERING: f64 = 3.0;
/// An input outside the best model is left out altogether unless rivals with this share of the weight use it.
const LEAST_SUPPORT: f64 = 0.15;
const FINALISTS: usize = 8;
const MOST_VARIANTS: usize = 16;

pub(in crate::models) fn fit(
    target: &Series,
    sample: Sample,
    spec: &TransferSpec,
    inputs: &[Input],
    monitor: Monitor,
) -> Result<Transfer> {
    for input in inputs {
        for ((order, highest), name) in input.lags.into_iter().zip(Input::HIGHEST_LAGS).zip(["b", "r", "s"]) {
            Error::require_within(&format!("The {name} of “{}”", input.name()), order.unwrap_or(0), 0, highest)?;
        }
    }
    let problem = Rc::new(Problem::new(target, sample, &spec.noise, inputs)?);
    let (ordinary, seasonal) = (problem.differencing.ordinary, problem.differencing.seasonal);
    let mut noise = spec.noise.checked(problem.sample.season)?;
    (noise.plain[1], noise.seasonal[1]) = (Some(ordinary), Some(seasonal));
    noise.constant = noise.constant.or(Some(ordinary + seasonal < 2));

    let all_data = |choice: &Choice| problem.data(choice, problem.lead_in(choice));
    let fit_thoroughly =
        |choice: &Choice, noise: ArimaSpec| arima::search(all_data(choice), noise, Criterion::Bic, &|_| ());
    let mut search = Search::new(&problem, &noise, monitor)?;
    search.descend();
    search.order = fit_thoroughly(&search.choice, noise)?.order();
    search.descend();
    search.vary_noise(&noise);

    let candidates = search.ranking();
    let (choice, order, least) = candidates.first().cloned().unwrap_or((search.choice, search.order, 0.0));
    let variant = |choice: &Choice, fitted: Arima| Variant { problem: problem.clone(), choice: choice.clone(), fitted };
    let mut variants = vec![(1.0, variant(&choice, fit_thoroughly(&choice, order.spec())?))];
    let weighted = candidates
        .iter()
        .take(MOST_VARIANTS)
        .map(|(choice, order, score)| (((least - score) / TEMPERING).exp(), choice, *order));
    let support = |input: usize| {
        weighted.clone().filter(|(_, choice, _)| choice[input].is_some()).map(|(weight, ..)| weight).sum::<f64>()
    };
    let least_support = LEAST_SUPPORT * weighted.clone().map(|(weight, ..)| weight).sum::<f64>();
    let is_kept: Vec<bool> =
        (0..choice.len()).map(|input| choice[input].is_some() || support(input) >= least_support).collect();
    for (weight, choice, order) in weighted.clone().skip(1) {
        if weight > 0.01 && choice.iter().zip(&is_kept).all(|(lags, &is_kept)| lags.is_none() || is_kept) {
            variants.push((weight, variant(choice, Arima::roughly(all_data(choice), order))));
        }
    }
    let total: f64 = variants.iter().map(|(weight, _)| weight).sum();
    variants.iter_mut().for_each(|(weight, _)| *weight /= total);
    Ok(Transfer { spec: *spec, variants, candidates })
}

struct Search<'a> {
    problem: &'a Problem,
    /// The delays that each input may have. There are none for an event outside the data.
    delays: Vec<Range<usize>>,
    /// The periods that every candidate drops when it is scored.
    dropped: usize,
    /// The most that any may drop when it is fitted.
    reach: usize,
    order: Order,
    choice: Choice,
    /// By choice and noise terms.
    scores: BTreeMap<(Choice, [usize; 4]), f64>,
    monitor: Monitor<'a>,
}

/// An input's lags at this delay and of this shape, except where the user has fixed them.
fn lags_of(input: &Input, delay: usize, (denominator, numerator): (usize, usize)) -> Lags {
    Lags { delay, denominator: input.lags[1].unwrap_or(denominator), numerator: input.lags[2].unwrap_or(numerator) }
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem, noise: &ArimaSpec, monitor: Monitor<'a>) -> Result<Self> {
        let longest = match problem.start.frequency {
            Frequency::Annual => 3,
            Frequency::Quarterly => 6,
            Frequency::Monthly => 12,
            Frequency::Undated(_) => 8,
        };
        let inputs = || problem.drivers.iter().map(|driver| &driver.input);
        let (mut delays, mut furthest) = (Vec::new(), Vec::new());
        for (input, effect) in inputs().zip(&problem.unlagged) {
            let shared = (problem.sample.values.len() as isize - effect.first.max(0)).max(0) as usize;
            let allowed = input.lags[0].map_or(0..longest.min(shared / 6) + 1, |delay| delay..delay + 1);
            furthest.push(Some(lags_of(
                input,
                allowed.end - 1,
                (0, if input.lags[0].is_some() { HIGHEST_ORDER } else { 0 }),
            )));
            delays.push(allowed);
        }
        for (delays, is_measurable) in delays.iter_mut().zip(problem.measurable(problem.lead_in(&furthest))?) {
            delays.end = if is_measurable { delays.end } else { delays.start };
        }
        let first = |(input, delays): (&Input, &Range<usize>)| {
            delays.clone().next().filter(|_| !input.is_optional()).map(|delay| lags_of(input, delay, (0, 0)))
        };
        let choice = inputs().zip(&delays).map(first).collect();

        // A centred input that starts late counts as its mean until then, or it would cut the others' evidence short.
        let lead_in = |index: usize| {
            problem.lead_in(&(0..furthest.len()).map(|other| furthest[other].filter(|_| other == index)).collect())
        };
        let (late, strict): (Vec<usize>, Vec<usize>) = (0..furthest.len())
            .partition(|&index| problem.drivers[index].input.is_centred && problem.drivers[index].input.is_optional());
        let dropped =
            late.into_iter().map(lead_in).min().into_iter().chain(strict.into_iter().map(lead_in)).max().unwrap_or(0);
        // One autoregressive term stands in for the noise until it has been chosen.
        let mut order = Order::simplest(noise, problem.differencing, problem.sample.season);
        order.terms[0] = noise.plain[0].unwrap_or(1);
        order.terms[3] = noise.seasonal[2].unwrap_or(problem.differencing.seasonal.min(1));
        Ok(Self {
            problem,
            dropped,
            reach: problem.lead_in(&furthest),
            delays,
            order,
            choice,
            scores: BTreeMap::new(),
            monitor,
        })
    }

    fn descend(&mut self) {
        loop {
            let (current, terms) = (self.choice.clone(), self.order.terms);
            let neighbours: Vec<Choice> = (0..current.len()).flat_map(|input| self.neighbours(input)).collect();
            let current = self.score(&current, terms);
            match neighbours
                .into_iter()
                .map(|choice| (self.score(&choice, terms), choice))
                .min_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some((score, choice)) if score < current - 1e-6 => self.choice = choice,
                _ => return,
            }
        }
    }

    /// The choices that differ from the present one in this input alone.
    fn neighbours(&self, index: usize) -> Vec<Choice> {
        let (input, delays) = (&self.problem.drivers[index].input, &self.delays[index]);
        let mut options: Vec<Lags> =
            delays.clone().flat_map(|delay| SIMPLE_SHAPES.map(|shape| lags_of(input, delay, shape))).collect();
        if let Some(Lags { delay, .. }) = self.choice[index] {
            for shape in (0..=HIGHEST_ORDER)
                .flat_map(|denominator| (0..=HIGHEST_ORDER).map(move |numerator| (denominator, numerator)))
            {
                options.extend((delay.saturating_sub(shape.1)..=delay).map(|delay| lags_of(input, delay, shape)));
            }
        }
        let options = options
            .into_iter()
            .filter(|lags| delays.contains(&lags.delay))
            .map(Some)
            .chain(input.is_optional().then_some(None));
        let with = |lags: Option<Lags>| [&self.choice[..index], &[lags], &self.choice[index + 1..]].concat();
        options.map(with).filter(|choice| self.problem.lead_in(choice) <= self.reach).collect()
    }

    fn vary_noise(&mut self, noise: &ArimaSpec) {
        let [_, _, seasonal_p, seasonal_q] = self.order.terms;
        for (choice, ..) in self.ranking().iter().take(FINALISTS) {
            for [p, q] in SIMPLE_NOISE {
                self.score(choice, [noise.plain[0].unwrap_or(p), noise.plain[2].unwrap_or(q), seasonal_p, seasonal_q]);
            }
        }
    }

    /// BIC, plus charges for what was searched: the best of many useless delays or shapes would otherwise look useful.
    fn score(&mut self, choice: &Choice, terms: [usize; 4]) -> f64 {
        let key = (choice.clone(), terms);
        if let Some(&score) = self.scores.get(&key) {
            return score;
        }
        let data = self.problem.data(choice, self.dropped);
        let order = Order { terms, input_terms: data.input_terms(), ..self.order };
        let trial = (2 * order.parameters() + self.problem.lead_in(choice).saturating_sub(self.dropped) < data.count)
            .then(|| Trial::rank(&data, order, Criterion::Bic));
        let fades =
            |trial: &Trial| data.denominators(order).all(|block| roots_beyond(&trial.coefficients[block], SAFE_RADIUS));
        let is_sound = |trial: &Trial| fades(trial) && (trial.is_stable || terms == self.order.terms);
        let bic = trial.filter(is_sound).and_then(|trial| trial.score).unwrap_or(f64::INFINITY);
        let inputs = || choice.iter().zip(&self.delays).filter_map(|(lags, delays)| Some(((*lags)?, delays.len())));
        let delays: f64 = inputs().map(|(_, tried)| (tried as f64).ln()).sum();
        let extras: usize = inputs().map(|(lags, _)| lags.numerator + lags.denominator.saturating_sub(1)).sum();
        let extra_noise = (terms[0] + terms[1]).saturating_sub(1) + terms[2] + terms[3];
        let score = bic + 2.0 * delays + EXTRA_TERM * (extras + extra_noise) as f64;
        self.scores.insert(key, score);
        (self.monitor)(Progress::Candidates(self.scores.len()));
        score
    }

    /// Everything scored, best first.
    fn ranking(&self) -> Vec<(Choice, Order, f64)> {
        let is_optional = |(lags, driver): (&Option<Lags>, &Driver)| lags.is_some() && driver.input.is_optional();
        // This is left out of the descent, where it would bar the way to two inputs that earn their place together.
        let doubt =
            |choice: &Choice| if choice.iter().zip(&self.problem.drivers).any(is_optional) { ANY_INPUT } else { 0.0 };
        let usable = self.scores.iter().filter(|(_, score)| score.is_finite());
        let mut ranking: Vec<_> = usable
            .map(|((choice, terms), &score)| {
                (choice.clone(), Order { terms: *terms, ..self.order }, score + doubt(choice))
            })
            .collect();
        ranking.sort_by(|a, b| a.2.total_cmp(&b.2));
        ranking
    }
}
