//! Fitting networks to rows of numbers, by full-batch Levenberg-Marquardt with weight decay.

use nalgebra::DMatrix;

use super::{NetworkSpec, Perceptron};
use crate::numeric::lanes::{Lanes, first};
use crate::numeric::least_squares::{Bound, Precision, Residuals, curvature, minimise};
use crate::numeric::random::Random;
use crate::numeric::sample::{average, mean, variation};
use crate::{Monitor, Progress};

/// The hidden layers searched: a single unit, and the paper's three.
const SHAPES: [[usize; 2]; 4] = [[1, 0], [3, 0], [4, 0], [3, 2]];
/// The weight decays searched, strongest first. The strongest leaves little but the mean.
const DECAYS: [f64; 5] = [30.0, 5.0, 1.0, 0.2, 0.03];
/// Cross-validation by formula overfits small samples, the more so once lags were chosen on them, unless each
/// parameter counts double.
const PARAMETER_COST: f64 = 2.0;
/// Keeps the biases, and a regression on collinear inputs, determined.
const LEAST_DECAY: f64 = 1e-6;

/// Some inputs, and the output that goes with them.
#[derive(Clone)]
pub(super) struct Row {
    pub(super) inputs: Vec<f64>,
    pub(super) output: f64,
}

/// A column's mean and standard deviation.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) centre: f64,
    pub(super) spread: f64,
}

impl Scale {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.collect();
        let (centre, spread) = (mean(&values), (variation(&values) / (values.len() as f64 - 1.0)).sqrt());
        // A column that never moves is left at zero, however much it later does.
        Self { centre, spread: if spread > 1e-9 * centre.abs().max(1e-30) { spread } else { 0.0 } }
    }

    pub(super) fn standardise(self, value: f64) -> f64 {
        if self.spread > 0.0 { (value - self.centre) / self.spread } else { 0.0 }
    }
}

/// Networks of one shape, whose outputs are averaged.
pub(super) struct Ensemble {
    pub(super) networks: Vec<Perceptron>,
    pub(super) input_scales: Vec<Scale>,
    pub(super) output_scale: Scale,
    pub(super) decay: f64,
    /// The number of parameters that the decay leaves free.
    pub(super) freedom: f64,
    /// The standard deviation of an error on a new row, in the output's units.
    pub(super) deviation: f64,
    /// Each shape and decay tried, and its estimated squared error on new rows. The best is first.
    pub(super) trials: Vec<(String, f64, f64)>,
}

impl Ensemble {
    pub(super) fn train(rows: &[Row], spec: &NetworkSpec, monitor: Monitor) -> Self {
        let input_scales: Vec<Scale> =
            (0..rows[0].inputs.len()).map(|i| Scale::of(rows.iter().map(|row| row.inputs[i]))).collect();
        let output_scale = Scale::of(rows.iter().map(|row| row.output));
        let standardise = |row: &Row| Row {
            inputs: standardised(&input_scales, &row.inputs),
            output: output_scale.standardise(row.output),
        };
        let rows: Vec<Row> = rows.iter().map(standardise).collect();
        let fit = |sizes: &[usize], decay: f64, member: usize| {
            let mut random = Random::new(u64::from(spec.seed) << 8 | member as u64);
            Trial::fit(Perceptron::random(sizes.to_vec(), spec.activation, &mut random), &rows, decay)
        };

        let mut trials = Vec::new();
        for hidden in spec.hidden.map_or(SHAPES.to_vec(), |hidden| vec![hidden]) {
            let sizes: Vec<usize> = [input_scales.len()]
                .into_iter()
                .chain(hidden.into_iter().filter(|&units| units > 0))
                .chain([1])
                .collect();
            for decay in spec.decay.map_or(DECAYS.to_vec(), |decay| vec![decay]) {
                let trial = fit(&sizes, decay, 0);
                let is_overfitted = trial.score.is_infinite();
                trials.push(trial);
                monitor(Progress::Candidates(trials.len()));
                if is_overfitted {
                    break;
                }
            }
        }
        // Shapes that the decay has made alike tie but for rounding, and the simpler, earlier one should win.
        trials.sort_by_key(|trial| (1e3 * trial.score.ln()).round() as i64);
        let best = &trials[0];
        let others = (1..spec.count).map(|member| fit(&best.network.sizes, best.decay, member).network);
        Self {
            networks: std::iter::once(best.network.clone()).chain(others).collect(),
            deviation: output_scale.spread * if best.score.is_finite() { best.score.sqrt() } else { 1.0 },
            decay: best.decay,
            freedom: best.freedom,
            trials: trials.iter().map(|trial| (trial.network.shape(), trial.decay, trial.score)).collect(),
            input_scales,
            output_scale,
        }
    }

    /// The average output, in its own units.
    pub(super) fn predict(&self, inputs: &[f64]) -> f64 {
        let inputs = standardised(&self.input_scales, inputs);
        self.output_scale.centre
            + self.output_scale.spread * average(self.networks.iter().map(|network| network.predict(&inputs)))
    }
}

fn standardised(scales: &[Scale], inputs: &[f64]) -> Vec<f64> {
    scales.iter().zip(inputs).map(|(scale, &value)| scale.standardise(value)).collect()
}

struct Trial {
    network: Perceptron,
    decay: f64,
    freedom: f64,
    /// Generalised cross-validation's estimate of the squared error on a new row.
    score: f64,
}

impl Trial {
    fn fit(network: Perceptron, rows: &[Row], decay: f64) -> Self {
        let charges =
            network.biases().map(|is_bias| if is_bias { LEAST_DECAY } else { decay.max(LEAST_DECAY) }).collect();
        let (start, precision) =
            (network.weights.clone(), if network.sizes.len() == 2 { Precision::Full } else { Precision::Ranking });
        let mut objective = Objective { network, rows, charges };
        let weights = minimise(&mut objective, &start, precision).parameters;
        let restraint = curvature(&mut objective, &weights).cholesky().map(|factor| factor.inverse().diagonal());
        let restrained: f64 =
            restraint.iter().flatten().zip(&objective.charges).map(|(restraint, charge)| restraint * charge).sum();
        let (freedom, network) = (weights.len() as f64 - restrained, Perceptron { weights, ..objective.network });
        let spare = 1.0 - PARAMETER_COST * freedom / rows.len() as f64;
        let error = average(rows.iter().map(|row| (network.predict(&row.inputs) - row.output).powi(2)));
        Self { network, decay, freedom, score: if spare > 0.0 { error / (spare * spare) } else { f64::INFINITY } }
    }
}

/// The rows' errors, then each weight times the square root of its charge.
struct Objective<'a> {
    network: Perceptron,
    rows: &'a [Row],
    charges: Vec<f64>,
}

impl Objective<'_> {
    fn residuals(&self) -> impl Iterator<Item = f64> {
        let errors = self.rows.iter().map(|row| self.network.predict(&row.inputs) - row.output);
        errors.chain(self.network.weights.iter().zip(&self.charges).map(|(weight, charge)| weight * charge.sqrt()))
    }
}

impl Residuals for Objective<'_> {
    fn count(&self) -> usize {
        self.rows.len() + self.charges.len()
    }

    fn bounds(&self) -> Vec<Bound> {
        vec![Bound::Free; self.charges.len()]
    }

    /// Only the first lane is wanted, as the derivatives are exact.
    fn evaluate(&mut self, parameters: &[Lanes], residuals: &mut [Lanes]) {
        self.network.weights = parameters.iter().copied().map(first).collect();
        residuals.iter_mut().zip(self.residuals()).for_each(|(slot, residual)| *slot = Lanes::splat(residual));
    }

    fn derivatives(&self) -> Option<DMatrix<f64>> {
        let mut derivatives = DMatrix::zeros(self.charges.len(), self.count());
        for (row, column) in self.rows.iter().zip(derivatives.as_mut_slice().chunks_exact_mut(self.charges.len())) {
            self.network.gradient(&row.inputs, column);
        }
        self.charges.iter().enumerate().for_each(|(i, charge)| derivatives[(i, self.rows.len() + i)] = charge.sqrt());
        Some(derivatives)
    }
}
