//! The account of a network: its weights, how it did on rows that it had not seen, and what it responds to.

use serde::{Deserialize, Serialize};

use super::design::Feature;
use super::model::{Learnt, Network};
use super::{Activation, Form, Perceptron, Split};
use crate::models::inputs::Driver;
use crate::models::transfer::Influence;
use crate::models::{Candidate, Equation, Summary, Verdict};
use crate::numeric::random::Random;
use crate::numeric::sample::average;
use crate::series::{Differencing, Period};

/// The share of rows that train, as in SPSS's default.
const TRAINING_SHARE: f64 = 0.7;

/// What is particular to a network's account.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NetworkAccount {
    /// The first of the networks that are averaged, on standardised data.
    pub network: Perceptron,
    /// The name of each of its inputs.
    pub features: Vec<String>,
    /// Each input series, and the target's own past, with its share of what the networks respond to.
    pub importance: Vec<(String, f64)>,
    /// Every row, as predicted by networks that were chosen and trained on the training rows alone.
    pub rows: Vec<Tested>,
    /// The first of those networks, and the names of its inputs.
    pub tested: (Perceptron, Vec<String>),
}

/// One row of a split.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tested {
    /// Its period.
    pub period: Period,
    /// Whether it was set aside for testing.
    pub is_test: bool,
    /// Its value, on the modelled scale.
    pub actual: f64,
    /// Its prediction, on the same.
    pub predicted: f64,
    /// Its error, in standard deviations of the network's output.
    pub standardised_error: f64,
}

pub(super) fn summary(model: &Network) -> Summary {
    let Network { spec, design, learnt: Learnt { features, ensemble }, .. } = model;
    let (network, movements, spread) = (ensemble.networks[0].clone(), movements(model), ensemble.output_scale.spread);
    // A network that has learnt nothing has nothing to share out.
    let total = movements.iter().map(|(_, movement)| movement).sum::<f64>().max(0.1 * spread).max(f64::MIN_POSITIVE);
    let (rows, tested) = test(model);
    let influence = |(driver, (_, movement)): (&Driver, &(String, f64))| Influence {
        input: driver.input.clone(),
        share: 1.0,
        response: None,
        importance: Some(if spread > 0.0 { (movement / spread).powi(2).min(1.0) } else { 0.0 }),
    };
    let candidate = |(place, (shape, decay, score)): (usize, &(String, f64, f64))| Candidate {
        name: format!("{shape}, decay {decay}"),
        score: Some(100.0 * score).filter(|score| score.is_finite()),
        verdict: if place == 0 {
            Verdict::Chosen
        } else if score.is_finite() {
            Verdict::Beaten
        } else {
            Verdict::Failed
        },
        method: None,
    };
    let events = model.events.iter().flat_map(|events| events.summary().influences);
    let is_idle = spec.form == Form::Levels && ensemble.deviation > 0.97 * spread;
    let idleness = "It found nothing in the inputs that helps, so it predicts little more than the average.";
    let learner = if spec.is_linear() { "Fits a straight-line link" } else { "Learns a flexible link" };
    let averaged = format!(
        "The forecast averages {} networks with a weight decay of {}, each from its own starting weights.",
        spec.count, ensemble.decay
    );
    let flattening = "On levels, a network cannot follow a season, and it flattens once its inputs pass the range that it was trained on. Its ranges do not allow for that, so they are too narrow. Compare it with one on changes.";
    Summary {
        name: if spec.is_linear() { spec.label() } else { format!("{} {}", spec.label(), network.shape()) },
        description: match spec.form {
            Form::Changes => {
                format!("{learner} from changes in the inputs to changes in the series, then puts its seasons back.")
            }
            Form::Levels => format!("{learner} from the inputs' levels to the series' level in the same period."),
        },
        equation: equation(&network, spec.form),
        parameters: ensemble.freedom.round() as usize,
        serial_terms: features.iter().filter(|feature| !matches!(feature, Feature::Input(..))).count(),
        differencing: Differencing { ordinary: usize::from(spec.form == Form::Changes), seasonal: 0 },
        candidates: ensemble.trials.iter().filter(|_| ensemble.trials.len() > 1).enumerate().map(candidate).collect(),
        criterion: "Unexplained (%)".into(),
        influences: design.drivers.iter().zip(&movements).map(influence).chain(events).collect(),
        notes: (spec.count > 1).then_some(averaged).into_iter().collect(),
        warnings: (spec.form == Form::Levels && !spec.is_linear())
            .then(|| flattening.into())
            .into_iter()
            .chain(is_idle.then(|| idleness.into()))
            .chain(
                design
                    .drivers
                    .iter()
                    .flat_map(|driver| driver.warnings(design.start.after(design.past.values.len() - 1))),
            )
            .collect(),
        network: Some(NetworkAccount {
            features: features.iter().map(|&feature| design.name_of(feature)).collect(),
            importance: movements.into_iter().map(|(name, movement)| (name, movement / total)).collect(),
            network,
            rows,
            tested,
        }),
        ..Summary::default()
    }
}

fn equation(network: &Perceptron, form: Form) -> Equation {
    let unit = if network.activation == Activation::Tanh { "tanh" } else { "logistic" };
    let layer = |inner: String, layer: &str| format!("{unit}(b{layer} + W{layer} {inner})");
    let hidden = ["₁", "₂"].into_iter().take(network.sizes.len() - 2).fold("x".to_owned(), layer);
    let output =
        if form == Form::Changes { "the series without its seasons, less its smoothed level" } else { "the series" };
    Equation {
        lines: vec![format!("z = b + w · {hidden}")],
        legend: format!(
            "z is {output}, and x the inputs, all standardised. k is the number of weights that the decay leaves free."
        ),
    }
}

/// How far the output moves, by root mean square, when an input is held at its mean.
fn movements(Network { design, times, learnt: Learnt { features, ensemble }, .. }: &Network) -> Vec<(String, f64)> {
    let owner = |feature: &Feature| if let Feature::Input(index, _) = *feature { index } else { design.drivers.len() };
    let movement = |group: usize| {
        let squares = times.iter().filter_map(|&t| design.row(features, t)).map(|row| {
            let held = row
                .inputs
                .iter()
                .zip(features)
                .zip(&ensemble.input_scales)
                .map(|((&value, feature), scale)| if owner(feature) == group { scale.centre } else { value });
            (ensemble.predict(&held.collect::<Vec<_>>()) - ensemble.predict(&row.inputs)).powi(2)
        });
        average(squares).sqrt()
    };
    let names = design
        .drivers
        .iter()
        .map(|driver| driver.name.clone())
        .chain((design.form == Form::Changes).then(|| "Its own past".into()));
    names.enumerate().map(|(group, name)| (name, movement(group))).collect()
}

/// Repeats the whole procedure, search included, on the training rows, and predicts every row.
fn test(Network { spec, design, times, .. }: &Network) -> (Vec<Tested>, (Perceptron, Vec<String>)) {
    let mut training = times.clone();
    if spec.split == Split::Random {
        let mut random = Random::new(spec.seed.into());
        training.sort_by_cached_key(|_| random.between(0.0, 1e9) as u64);
    }
    training.truncate((TRAINING_SHARE * times.len() as f64).round() as usize);
    training.sort_unstable();
    let design = &design.judged_on(training.last().map_or(0, |last| last + 1));
    let learnt = Learnt::new(design, &training, spec, &|_| ());
    let tested = |&t: &usize| {
        let (error, actual, unit) = (learnt.error(design, t)?, design.sample.values[t], design.sample.unit);
        let scale = learnt.ensemble.output_scale;
        Some(Tested {
            period: design.start.after(t),
            is_test: training.binary_search(&t).is_err(),
            actual: actual * unit,
            predicted: (actual - error) * unit,
            standardised_error: scale.standardise(scale.centre + error),
        })
    };
    let names = learnt.features.iter().map(|&feature| design.name_of(feature)).collect();
    (times.iter().filter_map(tested).collect(), (learnt.ensemble.networks[0].clone(), names))
}
