//! A target's past as a network sees it: its values, and a smoothed level to measure changes from.

/// The smoothing weights tried. At 1, changes are measured from the last value itself.
const WEIGHTS: [f64; 5] = [1.0, 0.7, 0.5, 0.35, 0.2];

#[derive(Clone)]
pub(super) struct Past {
    /// Without seasons or gaps.
    pub(super) values: Vec<f64>,
    levels: Vec<f64>,
    weight: f64,
}

impl Past {
    /// Smooths with the weight that predicts best, so that a noisy series' last value is not taken for its level.
    pub(super) fn smoothest(values: &[f64]) -> Self {
        let smooth = |weight: f64| {
            let mut past = Self { values: Vec::new(), levels: Vec::new(), weight };
            values.iter().for_each(|&value| past.push(value));
            past
        };
        let miss = |past: &Self| (0..values.len()).filter_map(|t| past.surprise(t)).map(f64::abs).sum::<f64>();
        WEIGHTS
            .map(smooth)
            .into_iter()
            .reduce(|best, other| if miss(&other) < miss(&best) { other } else { best })
            .unwrap_or_else(|| smooth(1.0))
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
