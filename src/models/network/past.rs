//! A target's past as a network sees it: its values, and a smoothed level to measure changes from.

use crate::numeric::sample::quantile;

/// The smoothing weights tried. At 1, changes are measured from the last value itself.
const WEIGHTS: [f64; 5] = [1.0, 0.7, 0.5, 0.35, 0.2];

#[derive(Clone)]
pub(super) struct Past {
    /// Without seasons or gaps.
    pub(super) values: Vec<f64>,
    levels: Vec<f64>,
    weight: f64,
    /// The usual surprise, and the distance from it that nine in ten stay within.
    usual: (f64, f64),
}

impl Past {
    /// Smooths with the weight that best predicts the first `known` values, so that a noisy series' last value is not
    /// taken for its level.
    pub(super) fn smoothest(values: &[f64], known: usize) -> Self {
        let smooth = |weight: f64| {
            let mut past = Self { values: Vec::new(), levels: Vec::new(), weight, usual: (0.0, 0.0) };
            values.iter().for_each(|&value| past.push(value));
            past
        };
        let surprises = |past: &Self| (0..known).filter_map(|t| past.surprise(t)).collect::<Vec<f64>>();
        let miss = |past: &Self| surprises(past).into_iter().map(f64::abs).sum::<f64>();
        let best =
            WEIGHTS.map(smooth).into_iter().reduce(|best, other| if miss(&other) < miss(&best) { other } else { best });
        let best = best.unwrap_or_else(|| smooth(1.0));
        let centre = quantile(&surprises(&best), 0.5).unwrap_or(0.0);
        let distances: Vec<f64> = surprises(&best).iter().map(|surprise| (surprise - centre).abs()).collect();
        Self { usual: (centre, quantile(&distances, 0.9).unwrap_or(0.0)), ..best }
    }

    /// A surprise cut down to this many times the usual reach. A network cannot learn from one great jump.
    pub(super) fn tame(&self, surprise: f64, reaches: f64) -> f64 {
        let (centre, reach) = self.usual;
        surprise.clamp(centre - reaches * reach, centre + reaches * reach)
    }

    pub(super) fn push(&mut self, value: f64) {
        self.levels.push(self.levels.last().map_or(value, |level| level + self.weight * (value - level)));
        self.values.push(value);
    }

    pub(super) fn level_before(&self, t: usize) -> Option<f64> {
        self.levels.get(t.checked_sub(1)?).copied()
    }

    /// How far the value at `t` was above the level before it.
    pub(super) fn surprise(&self, t: usize) -> Option<f64> {
        Some(self.values[t] - self.level_before(t)?)
    }
}
