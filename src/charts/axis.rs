//! Axes: where the ticks go, and what they say.

use crate::notation::{MONTHS, decimals_for, fixed, significant};
use crate::series::{Frequency, Period};

/// What a chart's horizontal positions mean.
#[derive(Clone, Debug, PartialEq)]
pub enum Axis {
    /// Periods, by their index.
    Time(Frequency),
    /// Places within a cycle, from 0.
    Season(Frequency),
    /// Whole numbers of this thing.
    Count(&'static str),
    /// Amounts of this thing.
    Amount(String),
}

impl Axis {
    /// The heading of its column in a table.
    pub fn heading(&self) -> &str {
        match self {
            Self::Time(_) => "Period",
            Self::Season(_) => "Time of year",
            Self::Count(name) => name,
            Self::Amount(name) => name,
        }
    }

    /// The words under the ticks, where those do not speak for themselves.
    pub fn caption(&self) -> Option<&str> {
        matches!(self, Self::Count(_) | Self::Amount(_)).then(|| self.heading())
    }

    /// One position in words.
    pub fn label(&self, x: f64) -> String {
        match *self {
            Self::Time(frequency) => Period { frequency, index: x as i32 }.to_string(),
            Self::Season(Frequency::Quarterly) => format!("Q{}", x + 1.0),
            Self::Season(Frequency::Monthly) => MONTHS[x as usize % 12][..3].to_owned(),
            Self::Season(_) => fixed(x + 1.0, 0),
            Self::Count(_) => fixed(x, 0),
            Self::Amount(_) => significant(x, 4),
        }
    }

    /// Labelled positions between `low` and `high`, for an axis this many pixels long.
    pub(super) fn ticks(&self, low: f64, high: f64, length: f64) -> Vec<(f64, String)> {
        let least_step = |pixels: f64| (high - low) * pixels / length;
        let whole = |step: f64| round_step(step).max(1.0);
        let label_each = |step: f64| multiples(low, high, step).map(|x| (x, self.label(x))).collect();
        match *self {
            Self::Time(frequency) if frequency.is_dated() => {
                let year = frequency.season() as f64;
                let within_year = [1.0, 2.0, 3.0, 6.0]
                    .into_iter()
                    .find(|&step| step >= least_step(72.0) && step < year && year % step == 0.0);
                let by_year = || {
                    multiples(low, high, year * whole(least_step(56.0) / year))
                        .map(|x| (x, (x / year).to_string()))
                        .collect()
                };
                within_year.map_or_else(by_year, label_each)
            }
            Self::Time(_) => label_each(whole(least_step(56.0))),
            Self::Season(_) => label_each(least_step(32.0).ceil()),
            Self::Count(_) => label_each(whole(least_step(28.0))),
            Self::Amount(_) => amount_ticks(low, high, least_step(60.0)),
        }
    }
}

/// Round amounts between `low` and `high`, at least `least_step` apart.
pub(super) fn amount_ticks(low: f64, high: f64, least_step: f64) -> Vec<(f64, String)> {
    let step = round_step(least_step);
    let (unit, suffix) = [(1e12, "tn"), (1e9, "bn"), (1e6, "m")]
        .into_iter()
        .find(|&(unit, _)| low.abs().max(high.abs()) >= unit && step >= unit / 100.0)
        .unwrap_or((1.0, ""));
    let label = |value: f64| match value {
        0.0 => "0".to_owned(),
        _ if !(1e-6..1e15).contains(&step) => significant(value, 3),
        _ => fixed(value / unit, decimals_for(step / unit * 1.000_001, 1)) + suffix,
    };
    multiples(low, high, step).map(|value| (value, label(value))).collect()
}

/// The first of …, 1, 2, 5, 10, … that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn multiples(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    ((low / step).ceil() as i64..=(high / step).floor() as i64).take(100).map(move |count| count as f64 * step)
}
