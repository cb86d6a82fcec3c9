//! Classical seasonal adjustment: one fixed effect for each season, measured against a centred moving average.

use super::correlogram::autocorrelations;
use super::fill_gaps;
use crate::numeric::distribution::normal_quantile;
use crate::numeric::sample::{average, mean};

/// A repeating pattern. Times count from 0, the first value that it was measured on.
#[derive(Clone, Debug)]
pub(crate) struct SeasonalPattern {
    /// One a season, or a single neutral one where there is no pattern.
    pub(crate) effects: Vec<f64>,
    as_ratios: bool,
}

impl SeasonalPattern {
    pub(crate) fn none() -> Self {
        Self { effects: vec![0.0], as_ratios: false }
    }

    /// Each season's mean ratio to the moving average, or distance from it. With under two cycles there is none.
    pub(crate) fn classical(values: &[f64], season: usize, as_ratios: bool) -> Self {
        let compare = |value: f64, base: f64| if as_ratios { value / base } else { value - base };
        let Some(swings) = swings(values, season, compare) else { return Self::none() };
        let effects: Vec<f64> =
            (0..season).map(|place| average(swings.iter().skip(place).step_by(season).copied())).collect();
        let centre = mean(&effects);
        Self { effects: effects.into_iter().map(|effect| compare(effect, centre)).collect(), as_ratios }
    }

    /// The pattern of recent years, shrunk by the share of it that noise would explain (James and Stein, 1961).
    /// It fades smoothly to nothing, where a test would have to say yes or no.
    pub(crate) fn cautious(values: &[f64], season: usize, as_ratios: bool) -> Self {
        /// What a year's evidence is worth beside the next year's.
        const FADING: f64 = 0.8;
        let scaled: Vec<f64> = values.iter().map(|&value| if as_ratios { value.ln() } else { value }).collect();
        let Some(swings) = swings(&scaled, season, |value, base| value - base) else { return Self::none() };
        let own = |place: usize| {
            let latest_first = swings.iter().skip(place).step_by(season).rev().filter(|swing| !swing.is_nan());
            latest_first.zip(std::iter::successors(Some(1.0), |weight| Some(weight * FADING)))
        };
        let total = |place: usize, of: &dyn Fn(f64, f64) -> f64| {
            own(place).map(|(&swing, weight)| of(swing, weight)).sum::<f64>()
        };
        let weights: Vec<f64> = (0..season).map(|place| total(place, &|_, weight| weight)).collect();
        let mut effects: Vec<f64> =
            (0..season).map(|place| total(place, &|swing, weight| swing * weight) / weights[place]).collect();
        let centre = mean(&effects);
        effects.iter_mut().for_each(|effect| *effect -= centre);

        let count = (0..season).map(|place| own(place).count()).sum::<usize>() as f64;
        let scatter: f64 =
            (0..season).map(|place| total(place, &|swing, weight| (swing - effects[place]).powi(2) * weight)).sum();
        let variance = scatter / weights.iter().sum::<f64>() * count / (count + 1.0 - season as f64);
        let noise = variance
            * (0..season).map(|place| total(place, &|_, weight| (weight / weights[place]).powi(2))).sum::<f64>();
        let kept = 1.0 - noise / effects.iter().map(|effect| effect * effect).sum::<f64>();
        let restore = |effect: f64| if as_ratios { (kept * effect).exp() } else { kept * effect };
        if kept > 0.0 { Self { effects: effects.into_iter().map(restore).collect(), as_ratios } } else { Self::none() }
    }

    pub(crate) fn exists(&self) -> bool {
        self.effects.len() > 1
    }

    /// What a change at time `t` is multiplied by.
    pub(crate) fn ratio(&self, t: usize) -> f64 {
        if self.as_ratios { self.effects[t % self.effects.len()] } else { 1.0 }
    }

    /// An adjusted value with the season of time `t` put back.
    pub(crate) fn restore(&self, t: usize, value: f64) -> f64 {
        if self.as_ratios { value * self.ratio(t) } else { value + self.effects[t % self.effects.len()] }
    }

    /// The values without the pattern.
    pub(crate) fn remove(&self, values: &[f64]) -> Vec<f64> {
        values.iter().enumerate().map(|(t, value)| (value - self.restore(t, 0.0)) / self.ratio(t)).collect()
    }
}

/// Each value compared with the centred moving average, or NaN near the ends, where there is none.
fn swings(values: &[f64], season: usize, compare: impl Fn(f64, f64) -> f64) -> Option<Vec<f64>> {
    if season < 2 || values.len() < 2 * season {
        return None;
    }
    let (values, half) = (fill_gaps(values, season), season / 2);
    let swing = |t: usize| {
        let window = values.get(t.checked_sub(half)?..=t + half)?;
        // An even season's window has one value too many, so its ends count half each.
        let excess = if season.is_multiple_of(2) { (window[0] + window[2 * half]) / 2.0 } else { 0.0 };
        Some(compare(values[t], (window.iter().sum::<f64>() - excess) / season as f64))
    };
    Some((0..values.len()).map(|t| swing(t).unwrap_or(f64::NAN)).collect())
}

/// Whether the autocorrelation at the seasonal lag is significant at 10%, by Bartlett's formula.
pub(crate) fn is_seasonal(values: &[f64], season: usize) -> bool {
    let test = |acf: Vec<f64>| {
        let (seasonal, shorter) = acf.split_last()?;
        let variance = (1.0 + 2.0 * shorter.iter().map(|r| r * r).sum::<f64>()) / values.len() as f64;
        Some(*seasonal > normal_quantile(0.95) * variance.sqrt())
    };
    season > 1
        && values.len() >= 2 * season
        && autocorrelations(&fill_gaps(values, season), season).and_then(test) == Some(true)
}
