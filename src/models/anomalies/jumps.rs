//! Unusual changes, by how far each is from the usual one for its season.

use super::{Anomaly, AnomalyKind};
use crate::numeric::sample::{magnitude, quantile};
use crate::series::{Series, Transform};

/// How many standard deviations make a change unusual. Real changes are heavy-tailed, so this is well past 3.
const UNUSUAL: f64 = 5.0;
/// A change by this factor, in one period of an otherwise steady series, is a slip or a rebasing and not a price.
const GROSS: f64 = 3.0;
/// Changes on each side that show whether the series was turbulent at the time.
const NEIGHBOURS: usize = 6;
/// So is a smaller factor, where it is this many standard deviations.
const GROSS_WHEN_STEADY: (f64, f64) = (1.35, 20.0);
/// Below this many values, two large changes would themselves set the series' standard deviation.
const SHORT: usize = 24;
/// With this many years, a true season shows more than twice.
const MANY_YEARS: usize = 5;
/// The standard deviations within which half, and four fifths, of normal values lie.
const NORMAL_HALF: f64 = 0.6745;
const NORMAL_FOUR_FIFTHS: f64 = 1.2816;

/// A series' values without its gaps, in logs where they are positive.
struct Walk {
    transform: Transform,
    times: Vec<usize>,
    levels: Vec<f64>,
    /// Each value's change from the one before, less the usual change. The first has none.
    surprises: Vec<f64>,
    /// The surprises with gaps for spikes, which would pass for turbulence and so hide each other.
    background: Vec<f64>,
    usual_surprise: f64,
    /// The smallest standard deviation that is ever assumed.
    least: f64,
    season: usize,
}

impl Walk {
    fn new(series: &Series) -> Self {
        let transform = Transform::log_if(series.is_positive());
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
        let is_informative = |size: &f64| *size > 1e-9 * least || times.len() > 8 * season;
        let sizes: Vec<f64> = surprises.iter().map(|surprise| surprise.abs()).filter(is_informative).collect();
        let usual_surprise = deviation(sizes.iter().copied()).max(least);
        let median_size = quantile(&sizes, 0.5).unwrap_or(0.0);
        let background = without_spikes(&surprises, UNUSUAL * (median_size / NORMAL_HALF).max(least));
        Self {
            transform,
            levels: times.iter().map(|&t| values[t]).collect(),
            times,
            surprises,
            background,
            usual_surprise,
            least,
            season,
        }
    }

    /// The standard deviation of a surprise in the `length` changes from `first`, going by the others.
    fn spread(&self, first: usize, length: usize) -> f64 {
        let around = |reach: usize| {
            let before = self.background[..first].iter().rev().take(reach);
            deviation(before.chain(self.background.iter().skip(first + length).take(reach)).copied())
        };
        // An estimate from few changes is widened for its own error.
        let count = self.times.len();
        let overall = if count < SHORT {
            around(count).max(self.least) * (1.0 + 12.0 / count as f64)
        } else {
            self.usual_surprise
        };
        around(NEIGHBOURS).max(overall)
    }

    /// Whether the `length` changes from `first` begin with an unusual one. Changes across a gap may be larger.
    fn is_unusual(&self, first: usize, length: usize) -> bool {
        let size = self.surprises[first].abs() / ((self.times[first] - self.times[first - 1]) as f64).sqrt();
        let may_be = self.times.len() < SHORT || size > UNUSUAL * self.usual_surprise;
        may_be && size > UNUSUAL * self.spread(first, length) && !self.is_season(first, length)
    }

    /// Whether the `length` changes from `first` are repeated in a neighbouring year. Two slips can fall a year apart,
    /// so a gross change in a long series must show in three years.
    fn is_season(&self, first: usize, length: usize) -> bool {
        let is_like = |index: usize, years: isize| {
            let time = self.times[index].checked_add_signed(years * self.season as isize)?;
            let other = self.times.binary_search(&time).ok()?;
            Some((0.4..2.5).contains(&(self.surprises[other] / self.surprises[index])))
        };
        let recurs = |years: isize| {
            is_like(first, years) == Some(true) && (first..first + length).all(|i| is_like(i, years) != Some(false))
        };
        let is_doubtful = self.times.len() >= MANY_YEARS * self.season
            && self.is_gross(first, self.surprises[first], self.spread(first, length));
        let has_third = || [-2, -1, 1, 2].into_iter().filter(|&years| recurs(years)).count() >= 2;
        self.season > 1 && (recurs(-1) || recurs(1)) && (!is_doubtful || has_third())
    }

    /// Whether the value at `index` is out by a gross factor. Near zero, factors mean nothing.
    fn is_gross(&self, index: usize, excess: f64, spread: f64) -> bool {
        let expected = self.levels[index] - excess;
        match self.transform {
            Transform::Log => excess.abs() > GROSS.ln().min(GROSS_WHEN_STEADY.0.ln().max(GROSS_WHEN_STEADY.1 * spread)),
            Transform::Plain => {
                expected.abs() > UNUSUAL * spread && !(1.0 / GROSS..GROSS).contains(&(self.levels[index] / expected))
            }
        }
    }

    /// How far each of `length` values from `first` is out, if the series jumps away for just those and comes back.
    fn excursion(&self, first: usize, length: usize) -> Option<Vec<f64>> {
        let changes = self.surprises.get(first..=first + length)?;
        let (away, back, net) = (changes[0], changes[length], changes.iter().sum::<f64>());
        let comes_back = net.abs() < 0.5 * away.abs().min(back.abs());
        let excess = |count: usize| changes[..count].iter().sum::<f64>() - net * count as f64 / (length + 1) as f64;
        (comes_back && self.is_unusual(first, length + 1)).then(|| (1..=length).map(excess).collect())
    }
}

/// The surprises, with a gap for each pair that goes past `limit` and comes straight back.
fn without_spikes(surprises: &[f64], limit: f64) -> Vec<f64> {
    let mut background = surprises.to_vec();
    for (index, pair) in surprises.windows(2).enumerate() {
        let height = pair[0].abs().min(pair[1].abs());
        if height > limit && (pair[0] + pair[1]).abs() < limit.max(0.25 * height) {
            background[index..index + 2].fill(f64::NAN);
        }
    }
    background
}

/// A standard deviation that a fifth of the values cannot disturb.
fn deviation(values: impl Iterator<Item = f64>) -> f64 {
    quantile(&values.map(f64::abs).collect::<Vec<_>>(), 0.8).unwrap_or(0.0) / NORMAL_FOUR_FIFTHS
}

pub(super) fn find(series: &Series) -> Vec<Anomaly> {
    let walk = Walk::new(series);
    let anomaly = |index: usize, excess: f64, kind: AnomalyKind, is_adjusted: bool| {
        let expected = walk.levels[index] - excess;
        Anomaly {
            period: series.start.after(walk.times[index]),
            value: series.values[walk.times[index]],
            expected: walk.transform.invert(expected),
            limit: walk
                .transform
                .invert(expected + (UNUSUAL * walk.spread(index.max(1), 1)).min(excess.abs()).copysign(excess)),
            kind,
            is_adjusted,
        }
    };
    let (mut found, mut index, count) = (Vec::new(), 1, walk.times.len());
    while index < count {
        let surprise = walk.surprises[index];
        // Two odd values in a row may well be a real episode, so they must be gross.
        let are_gross = |excesses: &Vec<f64>| {
            excesses.iter().zip(index..).all(|(&excess, at)| walk.is_gross(at, excess, walk.spread(index, 3)))
        };
        if let Some(excesses) = walk.excursion(index, 1).or_else(|| walk.excursion(index, 2).filter(are_gross)) {
            found.extend(
                excesses.iter().zip(index..).map(|(&excess, index)| anomaly(index, excess, AnomalyKind::Outlier, true)),
            );
            index += excesses.len();
        } else if walk.is_unusual(index, 1) {
            let is_gross = walk.is_gross(index, surprise, walk.spread(index, 1));
            // Prices do leap by half, but they do not double or halve overnight.
            let is_rebasing = walk.transform == Transform::Plain || surprise.abs() > 2_f64.ln();
            found.push(match index {
                // Whatever it was, a first value that the rest never came back to says nothing about their future.
                1 => anomaly(0, -surprise, AnomalyKind::Outlier, true),
                _ if index == count - 1 => anomaly(index, surprise, AnomalyKind::LatestJump, is_gross),
                _ => anomaly(index, surprise, AnomalyKind::LevelShift, is_gross && is_rebasing),
            });
        }
        index += 1;
    }
    found
}
