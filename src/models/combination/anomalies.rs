//! Finding outliers and level shifts, from how far each change is from the usual one for its season.
//!
//! A jump that is undone at once is an outlier, and is replaced. A jump that lasts is a level shift, and is believed.
//! Only a change too gross for any market is taken for a slip before later values can show it to be one.

use serde::{Deserialize, Serialize};

use crate::numeric::sample::{magnitude, quantile};
use crate::series::{Period, Series, Transform};

/// How many standard deviations make a change unusual. Real changes are heavy-tailed, so this is well past 3.
const UNUSUAL: f64 = 5.0;
/// A change by this factor, in one period of an otherwise steady series, is a slip or a rebasing and not a price.
const GROSS: f64 = 3.0;
/// Changes on each side that show whether the series was turbulent at the time.
const NEIGHBOURS: usize = 6;
const FEWEST_VALUES: usize = 6;

/// What sort of thing an [`Anomaly`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AnomalyKind {
    /// A value out of line with its neighbours. Adjusting replaces it with the expected value.
    Outlier,
    /// A jump in the latest value, which may or may not last. Adjusting replaces it with the expected value.
    LatestJump,
    /// A jump that lasted. Adjusting moves the earlier values to the new level, so that it is not read as growth.
    LevelShift,
}

/// An unusual value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anomaly {
    /// When.
    pub period: Period,
    /// What sort.
    pub kind: AnomalyKind,
    /// The value.
    pub value: f64,
    /// What its neighbours pointed to.
    pub expected: f64,
    /// Whether the forecast adjusts for it.
    pub is_adjusted: bool,
}

/// A series' values without its gaps, in logs where they are positive.
struct Walk {
    transform: Transform,
    times: Vec<usize>,
    levels: Vec<f64>,
    /// Each value's change from the one before, less the usual change. The first has none.
    surprises: Vec<f64>,
    usual_surprise: f64,
    season: usize,
}

impl Walk {
    fn new(series: &Series) -> Self {
        let transform = Transform::log_if(series.observations().all(|(_, value)| value > 0.0));
        let values: Vec<f64> = series.values.iter().map(|&value| transform.forward(value)).collect();
        let changes: Vec<f64> =
            std::iter::once(f64::NAN).chain(values.windows(2).map(|pair| pair[1] - pair[0])).collect();
        let (season, overall) = (series.frequency().season(), quantile(&changes, 0.5).unwrap_or(0.0));
        let usual_change = |place: usize| {
            let own: Vec<f64> =
                changes.iter().skip(place).step_by(season).copied().filter(|change| !change.is_nan()).collect();
            quantile(&own, 0.5).filter(|_| own.len() >= 3).unwrap_or(overall)
        };
        let usual: Vec<f64> = (0..season).map(usual_change).collect();

        let times: Vec<usize> = (0..values.len()).filter(|&t| !values[t].is_nan()).collect();
        let surprise = |pair: &[usize]| {
            values[pair[1]] - values[pair[0]] - (pair[0] + 1..=pair[1]).map(|t| usual[t % season]).sum::<f64>()
        };
        let surprises: Vec<f64> = std::iter::once(f64::NAN).chain(times.windows(2).map(surprise)).collect();
        // Changes under a thousandth are never worth a flag, however regular the series is.
        let least = 1e-3 / UNUSUAL * if transform == Transform::Log { 1.0 } else { magnitude(&values) };
        // With few years, each season's median is one of the values, whose zero surprise says nothing of the spread.
        let informative =
            surprises.iter().copied().filter(|surprise| surprise.abs() > 1e-9 * least || times.len() > 8 * season);
        let usual_surprise = deviation(informative).max(least);
        Self { transform, levels: times.iter().map(|&t| values[t]).collect(), times, surprises, usual_surprise, season }
    }

    /// The standard deviation of a surprise, in the `length` changes from `first`, going by those around them.
    fn spread(&self, first: usize, length: usize) -> f64 {
        let before = self.surprises[..first].iter().rev().take(NEIGHBOURS);
        let after = self.surprises.iter().skip(first + length).take(NEIGHBOURS);
        deviation(before.chain(after).copied()).max(self.usual_surprise)
    }

    /// Whether the `length` changes from `first` begin with an unusual one. Changes across a gap may be larger.
    fn is_unusual(&self, first: usize, length: usize) -> bool {
        let size = self.surprises[first].abs() / ((self.times[first] - self.times[first - 1]) as f64).sqrt();
        size > UNUSUAL * self.usual_surprise && size > UNUSUAL * self.spread(first, length) && !self.recurs(first)
    }

    /// Whether a like jump came a year before or after, which makes it a season.
    fn recurs(&self, index: usize) -> bool {
        let years = [self.times[index].wrapping_sub(self.season), self.times[index] + self.season];
        let mut others = years.into_iter().filter_map(|t| self.times.binary_search(&t).ok());
        self.season > 1 && others.any(|other| (0.4..2.5).contains(&(self.surprises[other] / self.surprises[index])))
    }

    /// Whether the value at `index` is out by a gross factor. Near zero, factors mean nothing.
    fn is_gross(&self, index: usize, excess: f64) -> bool {
        let expected = self.levels[index] - excess;
        match self.transform {
            Transform::Log => excess.abs() > GROSS.ln(),
            Transform::Plain => {
                expected.abs() > UNUSUAL * self.usual_surprise
                    && !(1.0 / GROSS..GROSS).contains(&(self.levels[index] / expected))
            }
        }
    }

    /// How far each of `length` values from `first` is out, if the series jumps away for just those and comes back.
    fn excursion(&self, first: usize, length: usize) -> Option<Vec<f64>> {
        let changes = self.surprises.get(first..=first + length)?;
        let (away, back, net) = (changes[0], changes[length], changes.iter().sum::<f64>());
        let comes_back = away * back < 0.0 && net.abs() < 0.5 * away.abs().min(back.abs());
        let excess = |count: usize| changes[..count].iter().sum::<f64>() - net * count as f64 / (length + 1) as f64;
        (comes_back && self.is_unusual(first, length + 1)).then(|| (1..=length).map(excess).collect())
    }
}

/// A standard deviation that a fifth of the values cannot disturb.
fn deviation(values: impl Iterator<Item = f64>) -> f64 {
    const NORMAL_FOUR_FIFTHS: f64 = 1.2816;
    quantile(&values.map(f64::abs).collect::<Vec<_>>(), 0.8).unwrap_or(0.0) / NORMAL_FOUR_FIFTHS
}

pub(super) fn find(series: &Series) -> Vec<Anomaly> {
    let count = series.observations().count();
    // In a series that is mostly zero, the other values are the point.
    if count < FEWEST_VALUES || 2 * series.observations().filter(|&(_, value)| value == 0.0).count() > count {
        return Vec::new();
    }
    let walk = Walk::new(series);
    let anomaly = |index: usize, excess: f64, kind: AnomalyKind, is_adjusted: bool| Anomaly {
        period: series.start.after(walk.times[index]),
        value: series.values[walk.times[index]],
        expected: walk.transform.invert(walk.levels[index] - excess),
        kind,
        is_adjusted,
    };
    let (mut found, mut index) = (Vec::new(), 1);
    while index < count {
        let surprise = walk.surprises[index];
        // Two odd values in a row may well be a real episode, so they must be gross.
        let pair = || {
            walk.excursion(index, 2)
                .filter(|excess| walk.is_gross(index, excess[0]) && walk.is_gross(index + 1, excess[1]))
        };
        if let Some(excesses) = walk.excursion(index, 1).or_else(pair) {
            found.extend(
                excesses.iter().zip(index..).map(|(&excess, index)| anomaly(index, excess, AnomalyKind::Outlier, true)),
            );
            index += excesses.len();
        } else if walk.is_unusual(index, 1) {
            found.push(match index {
                1 => anomaly(0, -surprise, AnomalyKind::Outlier, walk.is_gross(0, -surprise)),
                _ if index == count - 1 => {
                    anomaly(index, surprise, AnomalyKind::LatestJump, walk.is_gross(index, surprise))
                }
                _ => anomaly(index, surprise, AnomalyKind::LevelShift, walk.is_gross(index, surprise)),
            });
        }
        index += 1;
    }
    found
}

/// The series with every adjustment made.
pub fn adjust(series: &Series, anomalies: &[Anomaly]) -> Series {
    let mut adjusted = series.clone();
    let is_positive = series.observations().all(|(_, value)| value > 0.0);
    for &Anomaly { period, kind, value, expected, .. } in anomalies.iter().filter(|anomaly| anomaly.is_adjusted) {
        let (earlier, rest) = adjusted.values.split_at_mut(period.since(series.start).unwrap_or(0));
        match kind {
            AnomalyKind::Outlier | AnomalyKind::LatestJump => rest[0] = expected,
            AnomalyKind::LevelShift if is_positive => {
                earlier.iter_mut().for_each(|earlier| *earlier *= value / expected)
            }
            AnomalyKind::LevelShift => earlier.iter_mut().for_each(|earlier| *earlier += value - expected),
        }
    }
    adjusted
}
