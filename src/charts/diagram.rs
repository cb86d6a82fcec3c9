//! A network's diagram, as positions for whatever draws it.

use crate::models::network::NetworkAccount;
use crate::numeric::sample::magnitude;
use crate::report::network::unit_name;

/// A network laid out in a unit square, inputs on the left.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    /// Each unit's place and name.
    pub units: Vec<((f64, f64), String)>,
    /// Each weight's two ends, and its size as a signed share of the largest.
    pub links: Vec<([(f64, f64); 2], f64)>,
    /// The number of units in the fullest layer.
    pub tallest: usize,
}

impl Diagram {
    /// Lays out a network. Biases are left to its table.
    pub fn new(account: &NetworkAccount) -> Self {
        let sizes = &account.network.sizes;
        let place = |layer: usize, unit: usize| {
            (layer as f64 / (sizes.len() - 1) as f64, (unit as f64 + 0.5) / sizes[layer] as f64)
        };
        let units = (0..sizes.len())
            .flat_map(|layer| (0..sizes[layer]).map(move |unit| (place(layer, unit), unit_name(account, layer, unit))))
            .collect();
        // Weights that the decay has all but removed should look it.
        let largest = magnitude(&account.network.weights).max(0.5);
        let mut links = Vec::new();
        for (layer, (weights, fan)) in account.network.layers().enumerate() {
            for (unit, own) in weights.chunks_exact(fan).enumerate() {
                links.extend(
                    own[..fan - 1]
                        .iter()
                        .enumerate()
                        .map(|(from, weight)| ([place(layer, from), place(layer + 1, unit)], weight / largest)),
                );
            }
        }
        Self { units, links, tallest: sizes.iter().copied().max().unwrap_or(1) }
    }
}
