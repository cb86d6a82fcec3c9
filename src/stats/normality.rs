//! The Shapiro-Wilk test, with Royston's (1992, 1995) approximations.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use serde::{Deserialize, Serialize};

use crate::numeric::distribution::{normal_quantile, normal_tail};
use crate::numeric::polynomial::evaluate;
use crate::numeric::sample::{is_flat, magnitude, mean, sorted, variation};

/// The Shapiro-Wilk test. A small p-value means that the values are not bell-shaped.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ShapiroWilk {
    /// W.
    pub statistic: f64,
    /// The p-value.
    pub p: f64,
}

impl ShapiroWilk {
    /// Tests 3 to 5,000 values, the range over which the approximations hold.
    pub fn new(values: &[f64]) -> Option<Self> {
        let values = sorted(values);
        if !(3..=5000).contains(&values.len()) || is_flat(&values, magnitude(&values)) {
            return None;
        }
        let mean = mean(&values);
        let projection: f64 = weights(values.len()).iter().zip(&values).map(|(a, value)| a * (value - mean)).sum();
        let statistic = (projection * projection / variation(&values)).min(1.0);
        Some(Self { statistic, p: p_value(statistic, values.len()) })
    }
}

/// Where `count` sorted standard normal values are expected to fall (Blom's approximation).
pub(crate) fn normal_scores(count: usize) -> Vec<f64> {
    (1..=count).map(|rank| normal_quantile((rank as f64 - 0.375) / (count as f64 + 0.25))).collect()
}

fn weights(count: usize) -> Vec<f64> {
    const CORRECTIONS: [[f64; 6]; 2] = [
        [0.0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056],
        [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
    ];
    if count == 3 {
        return vec![-FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
    }
    let squares = |values: &[f64]| values.iter().map(|value| value * value).sum::<f64>();
    let mut weights = normal_scores(count);
    let norm = squares(&weights).sqrt();
    let ends = if count > 5 { 2 } else { 1 };
    for (low, correction) in CORRECTIONS.iter().enumerate().take(ends) {
        weights[low] = weights[low] / norm - evaluate(correction, 1.0 / (count as f64).sqrt());
        weights[count - 1 - low] = -weights[low];
    }
    let scale = ((1.0 - 2.0 * squares(&weights[..ends])) / squares(&weights[ends..count - ends])).sqrt();
    weights[ends..count - ends].iter_mut().for_each(|weight| *weight *= scale);
    weights
}

fn p_value(statistic: f64, count: usize) -> f64 {
    let n = count as f64;
    let shortfall = (1.0 - statistic).ln();
    let (value, mean, log_spread) = match count {
        3 => return (6.0 / PI * (statistic.sqrt().asin() - PI / 3.0)).max(0.0),
        4..=11 => (
            -(0.459 * n - 2.273 - shortfall).max(0.0).ln(),
            evaluate(&[0.544, -0.39978, 0.025054, -0.0006714], n),
            evaluate(&[1.3822, -0.77857, 0.062767, -0.0020322], n),
        ),
        _ => (
            shortfall,
            evaluate(&[-1.5861, -0.31082, -0.083751, 0.0038915], n.ln()),
            evaluate(&[-0.4803, -0.082676, 0.0030302], n.ln()),
        ),
    };
    normal_tail((value - mean) / log_spread.exp())
}
