//! Measuring how far each change is from the usual one for its season.

use crate::numeric::sample::{magnitude, median_deviation, quantile};
use crate::series::{Series, Transform};

/// How many standard deviations make a change unusual. Real changes are heavy-tailed, so this is well past 3.
pub(super) const UNUSUAL: f64 = 5.0;
/// A change by this factor, in one period of an otherwise steady series, is a slip or a rebasing and not a price.
const GROSS: f64 = 3.0;
/// So is a smaller factor, where it is this many standard deviations.
const GROSS_WHEN_STEADY: (f64, f64) = (1.35, 20.0);
/// Changes on each side that show whether the series was turbulent at the time.
const NEIGHBOURS: usize = 6;
/// Below this many values, two large changes would themselves set the series' standard deviation.
const SHORT: usize = 24;
/// With this many years, a true season shows more than twice.
const MANY_YEARS: usize = 5;

/// A series' values without its gaps, in logs where they are positive.
pub(super) struct Walk {
    pub(super) transform: Transform,
    pub(super) times: Vec<usize>,
    pub(super) levels: Vec<f64>,
    /// Each value's change from the one before, less the usual change. The first has none.
    pub(super) surprises: Vec<f64>,
    /// The surprises with gaps for spikes, which would pass for turbulence and so hide each other.
    background: Vec<f64>,
    /// The size past which a surprise stands out from most.
    notable: f64,
    usual_surprise: f64,
    /// The smallest standard deviation that is ever assumed.
    least: f64,
    season: usize,
}

impl Walk {
    pub(super) fn new(series: &Series) -> Self {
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
        let is_informative = |surprise: &f64| surprise.abs() > 1e-9 * least || times.len() > 8 * season;
        let notable = UNUSUAL * median_deviation(surprises.iter().copied().filter(is_informative)).max(least);
        let background = without_spikes(&surprises, notable);
        let usual_surprise = deviation(background.iter().copied().filter(is_informative)).max(least);
        Self {
            transform,
            levels: times.iter().map(|&t| values[t]).collect(),
            times,
            surprises,
            background,
            notable,
            usual_surprise,
            least,
            season,
        }
    }

    /// The standard deviation of a surprise in the `length` changes from `first`, going by the others.
    pub(super) fn spread(&self, first: usize, length: usize) -> f64 {
        let around = |reach: usize| {
            let near = |all: &[f64]| -> Vec<f64> {
                all[..first]
                    .iter()
                    .rev()
                    .take(reach)
                    .chain(all.iter().skip(first + length).take(reach))
                    .copied()
                    .collect()
            };
            // Spikes are slips only in a calm. Among other large changes they are part of the turbulence.
            let background = near(&self.background);
            let is_calm = !background.iter().any(|surprise| surprise.abs() > self.notable);
            deviation(if is_calm { background } else { near(&self.surprises) }.into_iter())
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

    /// The standard deviation of the same season's surprises in other years, as winters differ more than summers.
    fn seasonal_spread(&self, index: usize) -> f64 {
        let is_namesake = |&other: &usize| {
            other != index && self.times[other].abs_diff(self.times[index]).is_multiple_of(self.season)
        };
        let others = (1..self.times.len()).filter(is_namesake).map(|other| self.surprises[other]);
        if self.season > 1 && others.clone().count() >= MANY_YEARS { median_deviation(others) } else { 0.0 }
    }

    /// Whether the `length` changes from `first` begin with an unusual one. Changes across a gap may be larger.
    pub(super) fn is_unusual(&self, first: usize, length: usize) -> bool {
        let size = self.surprises[first].abs() / ((self.times[first] - self.times[first - 1]) as f64).sqrt();
        let may_be = self.times.len() < SHORT || size > UNUSUAL * self.usual_surprise;
        may_be
            && size > UNUSUAL * self.spread(first, length).max(self.seasonal_spread(first))
            && !self.is_season(first, length)
    }

    /// Whether the `length` changes from `first` are repeated in a neighbouring year. Two slips can fall a year apart,
    /// so a gross spike in a long series needs a sign in a third year.
    fn is_season(&self, first: usize, length: usize) -> bool {
        let in_year = |index: usize, years: isize| {
            self.times.binary_search(&self.times[index].checked_add_signed(years * self.season as isize)?).ok()
        };
        let is_like =
            |index: usize, other: usize| (0.4..2.5).contains(&(self.surprises[other] / self.surprises[index]));
        let repeat = |years: isize| {
            let is_whole = (first..first + length).all(|i| in_year(i, years).is_none_or(|other| is_like(i, other)));
            in_year(first, years).filter(|_| is_whole)
        };
        let is_sign = |&other: &usize| self.surprises[other] * self.surprises[first].signum() > self.notable;
        let signs = [-2, -1, 1, 2].into_iter().filter_map(|years| in_year(first, years)).filter(is_sign);
        let is_doubtful = self.times.len() >= MANY_YEARS * self.season
            && self.is_gross(first, self.surprises[first], self.spread(first, length))
            && signs.count() < 2;
        let is_spike = |index: usize| self.background[index].is_nan();
        let may_be_slips = |other: usize| is_doubtful && is_spike(first.min(other));
        self.season > 1 && [-1, 1].into_iter().filter_map(repeat).any(|other| !may_be_slips(other))
    }

    /// Whether the value at `index` is out by a gross factor. Near zero, factors mean nothing.
    pub(super) fn is_gross(&self, index: usize, excess: f64, spread: f64) -> bool {
        let expected = self.levels[index] - excess;
        match self.transform {
            Transform::Log => excess.abs() > GROSS.ln().min(GROSS_WHEN_STEADY.0.ln().max(GROSS_WHEN_STEADY.1 * spread)),
            Transform::Plain => {
                expected.abs() > UNUSUAL * spread && !(1.0 / GROSS..GROSS).contains(&(self.levels[index] / expected))
            }
        }
    }

    /// How far each of `length` values from `first` is out, if the series jumps away for just those and comes back.
    pub(super) fn excursion(&self, first: usize, length: usize) -> Option<Vec<f64>> {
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
    const NORMAL_FOUR_FIFTHS: f64 = 1.2816;
    quantile(&values.map(f64::abs).collect::<Vec<_>>(), 0.8).unwrap_or(0.0) / NORMAL_FOUR_FIFTHS
}
