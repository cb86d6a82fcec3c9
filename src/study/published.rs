//! The networks printed in tables 6 to 8 of "Energy Management through Cost Forecasting for Residential Buildings in
//! New Zealand". Their inputs are its five standardised costs.

use crate::models::network::{Activation, Perceptron};

/// The electricity, gas and petrol networks. Each row is one unit: its weights, then its bias.
pub fn networks() -> [Perceptron; 3] {
    let electricity: &[&[f64]] = &[
        &[-0.119, -0.151, -0.039, 0.178, -0.511, -0.339],
        &[-0.094, -0.256, -0.068, -0.219, -0.292, -1.477],
        &[1.067, -0.930, 0.420, 0.414, -0.132, -0.409],
        &[0.304, 0.019, -0.118, 0.245, 0.409, -0.215],
        &[-0.291, -1.799, -1.209, 0.458, -1.612],
    ];
    let gas: &[&[f64]] = &[
        &[-0.266, 0.301, 0.339, 0.662, 0.504, -0.394],
        &[0.101, -0.130, -0.372, 0.626, 0.732, -0.456],
        &[0.417, 0.397, 0.211, 0.406, 0.548, -0.029],
        &[-0.476, -0.916, -0.284, 0.332],
        &[-0.196, 0.282, -0.384, 0.301],
        &[-0.852, 0.135, 0.230],
    ];
    let petrol: &[&[f64]] = &[
        &[0.205, 0.091, 0.085, 0.354, 0.018, -0.069],
        &[-1.019, 0.756, -0.557, -0.757, -0.636, 1.759],
        &[-0.673, -0.086, 0.219, -0.773, -0.441, 1.757],
        &[-0.287, -1.593, -0.338, 1.015],
    ];
    [(vec![5, 4, 1], electricity), (vec![5, 3, 2, 1], gas), (vec![5, 3, 1], petrol)].map(|(sizes, units)| Perceptron {
        sizes,
        activation: Activation::Tanh,
        weights: units.concat(),
    })
}
