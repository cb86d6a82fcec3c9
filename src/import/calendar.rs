//! Turning a column of labels into periods, by whichever reading spaces them regularly.

use std::collections::BTreeMap;

use super::label::{Label, is_date, is_year};
use crate::series::{Frequency, Period};

/// A label that does not fit, by its place in the column, and what is wrong with it.
pub(super) type Misfit = (usize, &'static str);

pub(super) const MIXED: &str =
    "is not written like the other periods. Write them all one way, and delete any rows of totals.";
const TOO_FINE: &str = "is in the same month as another date. Costcast reads annual, quarterly and monthly values: total \
                        daily or weekly ones by month, or delete the dates to treat them as undated.";
const UNEVEN: &str = "breaks the regular spacing of the other periods. Correct it.";
const UNSUPPORTED: &str =
    "is not a month, a quarter or a year after the period before. Delete the periods to treat the values as undated.";

/// The period of each label. Counts become undated periods with this season.
pub(super) fn resolve(labels: &[Label], season: usize) -> Result<Vec<Period>, Misfit> {
    let read_each = |read: &dyn Fn(Label) -> Option<Period>| -> Result<Vec<Period>, Misfit> {
        labels.iter().enumerate().map(|(place, &label)| read(label).ok_or((place, MIXED))).collect()
    };
    let all = |test: fn(Label) -> bool| labels.iter().copied().all(test);
    let periods = match labels[labels.len() / 2] {
        Label::Quarter(..) => {
            read_each(&|label| period_of(label, Frequency::Quarterly).filter(|_| matches!(label, Label::Quarter(..))))?
        }
        Label::Whole(_)
            if labels.iter().any(|&label| matches!(label, Label::Whole(..1000))) && !mostly_years(labels) =>
        {
            read_each(&|label| period_of(label, Frequency::Undated(season)))?
        }
        Label::Whole(number) if is_year(number) => read_each(&|label| period_of(label, Frequency::Annual))?,
        Label::YearAnd(..) if all(|label| matches!(label, Label::YearAnd(year, end) if (year + 1) % 100 == end)) => {
            read_each(&|label| if let Label::YearAnd(year, _) = label { Some(Period::year(year + 1)) } else { None })?
        }
        Label::YearAnd(..) if are_numbered_quarters(labels) => read_each(&|label| {
            if let Label::YearAnd(year, quarter) = label { Some(Period::quarter(year, quarter)) } else { None }
        })?,
        _ => from_dates(labels, true)
            .or_else(|day_first| from_dates(labels, false).map_err(|month_first| day_first.max(month_first)))?,
    };
    require_regular(&periods).map(|()| periods)
}

/// One label as a period of a known frequency.
pub(super) fn period_of(label: Label, frequency: Frequency) -> Option<Period> {
    match (label, frequency) {
        (Label::Quarter(year, quarter), Frequency::Quarterly) => Some(Period::quarter(year, quarter)),
        (Label::Whole(year), Frequency::Annual) if is_year(year) => Some(Period::year(year)),
        (Label::Whole(index), Frequency::Undated(_)) => Some(Period { frequency, index }),
        (Label::Date(..) | Label::YearAnd(..), _) if frequency.is_dated() => {
            Some(containing(month_and_day(label, true)?.0, frequency))
        }
        _ => None,
    }
}

fn containing(month: i32, frequency: Frequency) -> Period {
    Period { frequency, index: month / (12 / frequency.season() as i32) }
}

/// Years with a typing slip among them, as against a count that runs on past 1,000.
fn mostly_years(labels: &[Label]) -> bool {
    let small = labels.iter().filter(|&label| matches!(label, Label::Whole(..1000))).count();
    10 * small < labels.len() && small < 100
}

/// 2001.1 to 2001.4, then 2002.1: no year has a fifth month.
fn are_numbered_quarters(labels: &[Label]) -> bool {
    let is_followed =
        |label: &Label| matches!(label, &Label::YearAnd(year, 4) if labels.contains(&Label::YearAnd(year + 1, 1)));
    labels.iter().all(|label| matches!(label, Label::YearAnd(_, 1..=4))) && labels.iter().take(1000).any(is_followed)
}

/// Months since the start of year 0, and the day.
fn month_and_day(label: Label, day_first: bool) -> Option<(i32, i32)> {
    let (year, month, day) = match label {
        Label::Date(year, month, day) => (year, month, day),
        Label::Unordered(year, day, month) if day_first => (year, month, day),
        Label::Unordered(year, month, day) => (year, month, day),
        Label::YearAnd(year, month) => (year, month, 1),
        Label::Whole(digits) if is_year(digits / 100) => (digits / 100, digits % 100, 1),
        Label::Whole(digits) if is_year(digits / 10_000) => (digits / 10_000, digits / 100 % 100, digits % 100),
        Label::Whole(serial @ 3000..80_000) => from_spreadsheet_serial(serial),
        Label::Whole(_) | Label::Quarter(..) => return None,
    };
    is_date(month, day).then_some((Period::month(year, month).index, day))
}

/// Spreadsheets count days, and their day 61 is 1 March 1900. Years that start in March put the leap day last.
fn from_spreadsheet_serial(serial: i32) -> (i32, i32, i32) {
    let quarter_days = 4 * (serial - 61) + 3;
    let (year, day) = (1900 + quarter_days / 1461, quarter_days % 1461 / 4);
    let month = (5 * day + 2) / 153;
    (year + month / 10, (month + 2) % 12 + 1, day - (153 * month + 2) / 5 + 1)
}

fn from_dates(labels: &[Label], day_first: bool) -> Result<Vec<Period>, Misfit> {
    let mut days = BTreeMap::new();
    let mut months = Vec::with_capacity(labels.len());
    for (place, &label) in labels.iter().enumerate() {
        // Spreadsheets save October's 2001.10 as 2001.1.
        let neighbours = &labels[place.saturating_sub(1)..labels.len().min(place + 2)];
        let label = match label {
            Label::YearAnd(year, 1)
                if [9, 11].iter().any(|&month| neighbours.contains(&Label::YearAnd(year, month))) =>
            {
                Label::YearAnd(year, 10)
            }
            other => other,
        };
        let (month, day) = month_and_day(label, day_first).ok_or((place, MIXED))?;
        if *days.entry(month).or_insert(day) != day {
            return Err((place, TOO_FINE));
        }
        months.push(month);
    }
    let step = usual_step(&months);
    let frequency = match step {
        1 => Frequency::Monthly,
        3 => Frequency::Quarterly,
        12 => Frequency::Annual,
        _ => return Err((labels.len().min(2) - 1, UNSUPPORTED)),
    };
    let offset = months[months.len() / 2] % step;
    match months.iter().position(|month| month % step != offset) {
        Some(place) => Err((place, UNEVEN)),
        None => Ok(months.into_iter().map(|month| containing(month, frequency)).collect()),
    }
}

fn distinct(numbers: &[i32]) -> Vec<i32> {
    let mut distinct = numbers.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct
}

/// The median distance between neighbouring values.
fn usual_step(numbers: &[i32]) -> i32 {
    let mut steps: Vec<i32> = distinct(numbers).windows(2).map(|pair| pair[1] - pair[0]).collect();
    steps.sort_unstable();
    steps.get(steps.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

/// Refuses periods that mostly skip, and any far beyond the rest, which is a typing slip or a wrong century.
fn require_regular(periods: &[Period]) -> Result<(), Misfit> {
    let indices: Vec<i32> = periods.iter().map(|period| period.index).collect();
    if usual_step(&indices) != 1 {
        return Err((periods.len().min(2) - 1, UNSUPPORTED));
    }
    let far = (3 * periods[0].frequency.season() as i32).max(8);
    let sorted = distinct(&indices);
    let gulf = sorted.windows(2).find(|pair| pair[1] - pair[0] > far.max(2 * sorted.len() as i32));
    let stray = match sorted[..] {
        [first, second, _, ..] if second - first > far => Some(first),
        [.., _, before, last] if last - before > far => Some(last),
        _ => gulf.map(|pair| pair[1]),
    };
    match indices.iter().position(|&index| Some(index) == stray) {
        Some(place) => Err((place, "is far from the other periods. Correct it, and write years in full.")),
        None => Ok(()),
    }
}
