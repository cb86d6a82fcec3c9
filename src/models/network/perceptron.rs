//! A multilayer perceptron with one linear output.

use serde::{Deserialize, Serialize};

use crate::numeric::random::Random;

/// A hidden unit's function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activation {
    /// From -1 to 1.
    Tanh,
    /// From 0 to 1.
    Logistic,
}

impl Activation {
    fn apply(self, sum: f64) -> f64 {
        match self {
            Self::Tanh => 2.0 / (1.0 + (-2.0 * sum).exp()) - 1.0,
            Self::Logistic => 1.0 / (1.0 + (-sum).exp()),
        }
    }

    /// The function's slope where it has this value.
    fn slope(self, value: f64) -> f64 {
        match self {
            Self::Tanh => 1.0 - value * value,
            Self::Logistic => value * (1.0 - value),
        }
    }
}

/// A network and its weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Perceptron {
    /// The number of inputs, the units in each hidden layer, and 1.
    pub sizes: Vec<usize>,
    /// The hidden units' function.
    pub activation: Activation,
    /// Layer by layer and unit by unit: the weight from each unit below, then the bias.
    pub weights: Vec<f64>,
}

impl Perceptron {
    /// A network with small random weights.
    pub fn random(sizes: Vec<usize>, activation: Activation, random: &mut Random) -> Self {
        let fans = sizes.windows(2).flat_map(|pair| std::iter::repeat_n(pair[0] + 1, (pair[0] + 1) * pair[1]));
        let weights = fans.map(|fan| random.normal() / (fan as f64).sqrt()).collect();
        Self { sizes, activation, weights }
    }

    /// Each layer's weights, and how many each of its units has.
    pub(crate) fn layers(&self) -> impl Iterator<Item = (&[f64], usize)> {
        self.sizes.windows(2).scan(&self.weights[..], |rest, pair| {
            let (own, later) = rest.split_at((pair[0] + 1) * pair[1]);
            *rest = later;
            Some((own, pair[0] + 1))
        })
    }

    /// Whether each weight is a bias.
    pub(super) fn biases(&self) -> impl Iterator<Item = bool> {
        self.layers().flat_map(|(weights, fan)| (1..=weights.len()).map(move |place| place % fan == 0))
    }

    /// "5-4-1".
    pub fn shape(&self) -> String {
        self.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("-")
    }

    /// The inputs, then every unit's value, ending with the output.
    fn values(&self, inputs: &[f64]) -> Vec<f64> {
        let total = self.sizes.iter().sum();
        let mut values = Vec::with_capacity(total);
        values.extend_from_slice(inputs);
        for (weights, fan) in self.layers() {
            let below = values.len() + 1 - fan;
            for unit in weights.chunks_exact(fan) {
                let sum = unit[..fan - 1]
                    .iter()
                    .zip(&values[below..])
                    .fold(unit[fan - 1], |sum, (weight, value)| sum + weight * value);
                values.push(if values.len() + 1 == total { sum } else { self.activation.apply(sum) });
            }
        }
        values
    }

    /// The output for these inputs.
    pub fn predict(&self, inputs: &[f64]) -> f64 {
        self.values(inputs).pop().unwrap_or(0.0)
    }

    /// Writes the output's derivative by each weight, by back-propagation.
    pub fn gradient(&self, inputs: &[f64], gradient: &mut [f64]) {
        let values = self.values(inputs);
        // How much the output moves with each unit's value.
        let mut influence = vec![0.0; values.len()];
        influence[values.len() - 1] = 1.0;
        let (mut unit, mut end) = (values.len(), self.weights.len());
        for pair in self.sizes.windows(2).rev() {
            let below = unit - pair[1] - pair[0];
            for _ in 0..pair[1] {
                unit -= 1;
                end -= pair[0] + 1;
                let push =
                    influence[unit] * if unit + 1 == values.len() { 1.0 } else { self.activation.slope(values[unit]) };
                for from in 0..pair[0] {
                    gradient[end + from] = push * values[below + from];
                    influence[below + from] += push * self.weights[end + from];
                }
                gradient[end + pair[0]] = push;
            }
        }
    }
}
