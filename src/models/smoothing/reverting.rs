//! Reverting growth: the change per period starts at its recent value and fades back to its long-run mean.
//!
//! This is a damped trend around a steady drift. Short series say little about its three weights, so instead of
//! picking one set it averages a grid of them by likelihood. Their disagreement is its parameter error.

use nalgebra::{DMatrix, DVector};

use super::Seasonality;
use super::recursion::{Gains, SeasonBase, Smoother};
use crate::models::family::{Model, NEGLIGIBLE_ERROR, Projection, Sample};
use crate::models::{Equation, Estimate, Summary};
use crate::notation::{addend, fixed, significant};
use crate::numeric::lanes::{Lanes, WIDTH};
use crate::series::Differencing;
use crate::stats::SeasonalPattern;

const LEVEL_WEIGHTS: [f64; 7] = [0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0];
const TREND_WEIGHTS: [f64; 6] = [0.0, 0.1, 0.2, 0.4, 0.6, 0.8];
/// The share of unusual growth that lasts a quarter: half-lives from three months to twenty.
const QUARTERLY_DAMPING: [f64; WIDTH] = [0.5, 0.7, 0.8, 0.9];

/// One point of the grid, after the last value.
struct Member {
    /// The shares of an error that go to the level and the trend, and the damping.
    gains: [f64; 3],
    level: f64,
    trend: f64,
    variance: f64,
    weight: f64,
}

pub(in crate::models) struct Reverting {
    pattern: SeasonalPattern,
    /// The adjusted values less the drift.
    detrended: Vec<f64>,
    drift: f64,
    /// The size of the error expected at each period, and after the last: the latest level of a positive series.
    sizes: Vec<f64>,
    damping: Lanes,
    members: Vec<Member>,
    unit: f64,
}

pub(in crate::models) fn fit_reverting(sample: &Sample) -> Reverting {
    let is_positive = sample.is_positive();
    let pattern = SeasonalPattern::cautious(&sample.values, sample.season, is_positive);
    let adjusted = pattern.remove(&sample.values);
    let drift = (adjusted[adjusted.len() - 1] - adjusted[0]) / (adjusted.len() - 1) as f64;
    let sizes = if sample.has_proportional_errors() { latest_values(&adjusted) } else { vec![1.0; adjusted.len() + 1] };
    // A year's average growth is half a year old at its end, so annual data fade over two quarters and not four.
    let quarters = (4.0 / sample.season as f64).min(2.0);
    let mut model = Reverting {
        detrended: adjusted.iter().enumerate().map(|(t, value)| value - drift * t as f64).collect(),
        damping: Lanes::from_array(QUARTERLY_DAMPING.map(|share| share.powf(quarters))),
        members: Vec::new(),
        unit: sample.unit,
        pattern,
        drift,
        sizes,
    };
    model.members = model.weigh(sample.count());
    model
}

/// The last value before each period, and before the one after the end.
fn latest_values(values: &[f64]) -> Vec<f64> {
    let latest = values.iter().scan(values[0], |latest, &value| {
        *latest = if value.is_nan() { *latest } else { value };
        Some(*latest)
    });
    std::iter::once(values[0]).chain(latest).collect()
}

fn grid() -> impl Iterator<Item = (f64, f64)> {
    LEVEL_WEIGHTS.into_iter().flat_map(|level| TREND_WEIGHTS.map(|trend| (level, level * trend)))
}

impl Reverting {
    /// Runs one level and trend gain, with a damping in each lane, and gives `emit` each error.
    fn run(&self, (level, trend): (f64, f64), mut emit: impl FnMut(usize, Lanes)) -> Smoother {
        let mut smoother = Smoother {
            seasonality: Seasonality::Additive,
            season_base: SeasonBase::Predicted,
            gains: Gains { level: Lanes::ONE, trend: Lanes::splat(trend), season: Lanes::ZERO, damping: self.damping },
            level: Lanes::splat(self.detrended[0]),
            trend: Lanes::ZERO,
            seasons: vec![Lanes::ZERO],
            place: 0,
        };
        for t in 1..self.detrended.len() {
            // At first the level is the mean so far, so a low weight is not stuck with the first value.
            smoother.gains.level = Lanes::splat(level.max(1.0 / (t + 1) as f64));
            smoother.run(&self.detrended[t..=t], |_, _, error| emit(t, error));
        }
        smoother
    }

    fn weigh(&self, count: usize) -> Vec<Member> {
        let mut members = Vec::new();
        let floor = (NEGLIGIBLE_ERROR / self.sizes[0]).powi(2);
        for gains in grid() {
            let mut squares = Lanes::ZERO;
            let end = self.run(gains, |t, error| squares += error * error * (1.0 / self.sizes[t].powi(2)));
            members.extend((0..WIDTH).map(|lane| Member {
                gains: [gains.0, gains.1, self.damping.to_array()[lane]],
                level: end.level.to_array()[lane],
                trend: end.trend.to_array()[lane],
                variance: (squares.to_array()[lane] / count.saturating_sub(3).max(1) as f64).max(floor),
                weight: 0.0,
            }));
        }
        let least = members.iter().map(|member| member.variance).fold(f64::INFINITY, f64::min);
        members.iter_mut().for_each(|member| member.weight = (least / member.variance).powf((count - 1) as f64 / 2.0));
        let total: f64 = members.iter().map(|member| member.weight).sum();
        members.iter_mut().for_each(|member| member.weight /= total);
        members
    }

    fn average(&self, of: impl Fn(&Member) -> f64) -> f64 {
        self.members.iter().map(|member| member.weight * of(member)).sum()
    }
}

impl Model for Reverting {
    fn project(&self, horizon: usize) -> Projection {
        let length = self.detrended.len();
        // The sum of a damping's first powers, which is what a trend adds up to.
        let faded = |damping: f64, steps: usize| damping * (1.0 - damping.powi(steps as i32)) / (1.0 - damping);
        let path = |member: &Member| {
            DVector::from_fn(horizon, |step, _| member.level + member.trend * faded(member.gains[2], step + 1))
        };
        let mean = self.members.iter().fold(DVector::zeros(horizon), |sum, member| sum + path(member) * member.weight);

        let (mut covariance, mut shocks) = (DMatrix::zeros(horizon, horizon), DMatrix::<f64>::zeros(horizon, horizon));
        for member in self.members.iter().filter(|member| member.weight > 1e-9) {
            let [level, trend, damping] = member.gains;
            let response =
                DVector::from_fn(horizon, |lag, _| if lag == 0 { 1.0 } else { level + trend * faded(damping, lag) });
            shocks.ger(member.weight * member.variance * self.sizes[length].powi(2), &response, &response, 1.0);
            let distance = path(member) - &mean;
            covariance.ger(member.weight, &distance, &distance, 1.0);
        }
        // So far `shocks` holds only the first shock's effect. Each later one adds the same, a step further on.
        for j in 1..horizon {
            (1..horizon).for_each(|i| shocks[(i, j)] += shocks[(i - 1, j - 1)]);
        }
        let restore = |(step, value): (usize, &f64)| {
            self.pattern.restore(length + step, value + self.drift * (length + step) as f64)
        };
        Projection {
            mean: mean.iter().enumerate().map(restore).collect(),
            covariance: (covariance + shocks).map_with_location(|i, j, entry| {
                entry * self.pattern.ratio(length + i) * self.pattern.ratio(length + j)
            }),
        }
    }

    fn residuals(&self) -> Vec<f64> {
        let mut residuals: Vec<f64> = self.detrended.iter().map(|value| value * 0.0).collect();
        residuals[0] = f64::NAN;
        for (gains, members) in grid().zip(self.members.chunks(WIDTH)) {
            let weights = Lanes::from_array(std::array::from_fn(|lane| members[lane].weight));
            self.run(gains, |t, error| residuals[t] += (error * weights).reduce_add() * self.pattern.ratio(t));
        }
        residuals
    }

    fn summary(&self) -> Summary {
        let [level, trend, damping] = [0, 1, 2].map(|gain| self.average(|member| member.gains[gain]));
        let drift = self.drift * self.unit;
        let mean = significant(drift, 4);
        let pull = format!("{mean} + {} × (gₜ₋₁{})", fixed(damping, 3), addend(-drift, significant(drift.abs(), 4)));
        let estimates = [("Level", level), ("Trend", trend), ("Damping", damping), ("Drift", drift)];
        Summary {
            name: "Reverting growth".into(),
            description: "Starts from the recent rate of growth, and lets it fade back to the long-run average.".into(),
            equation: Equation {
                lines: vec![
                    format!("ĝₜ = {pull}"),
                    format!("ℓₜ = ℓₜ₋₁ + ĝₜ + {} eₜ", fixed(level, 3)),
                    format!("gₜ = ĝₜ + {} eₜ", fixed(trend, 3)),
                ],
                legend: "ℓ is the level without its seasons, g its growth, ĝ the growth expected and e the error. The \
                         weights are averages over a grid, by likelihood."
                    .into(),
            },
            estimates: estimates.map(|(name, value)| Estimate::new(name, value, None)).into(),
            parameters: 4,
            serial_terms: 3,
            differencing: Differencing { ordinary: 1, seasonal: 0 },
            ..Summary::default()
        }
    }
}
