//! Making months of daily or weekly readings. A month that they do not cover is left out.

use jiff::civil::{Date, Weekday};

use super::calendar::{Time, day_number, distinct, usual_step};
use crate::numeric::sample::{average, interpolate, quantile};
use crate::series::{Aggregate, Period};
use crate::{Error, Result};

/// Markets close for up to four days running, at Easter.
const LONGEST_HOLIDAY: i32 = 4;
/// A meter left unread for longer than this says too little about any one month.
const LONGEST_UNREAD: i32 = 45;

pub(super) fn explanation(aggregate: Aggregate) -> String {
    let rule = match aggregate {
        Aggregate::Sum => "their total, with a week shared among the seven days up to its date",
        Aggregate::Mean => "their average",
        Aggregate::Last => "the last of them",
        Aggregate::Rise => "their rise from one month's end to the next",
    };
    format!("Readings became months by {rule}. Incomplete months were left out.")
}

fn date(month: Period, day: i8) -> Date {
    let (year, place) = month.cycle_and_place();
    Date::new(year as i16, place as i8 + 1, day).unwrap_or_default()
}

/// One cell a day from several with different times, such as a smart meter's. A day that lacks over an hour's worth is
/// left out. Days whose times do not tell their cells apart are left as they are.
pub(super) fn by_day<'a>(
    cells: Vec<(Time, usize, f64)>,
    aggregate: Aggregate,
    time_of: impl Fn(usize) -> Option<&'a str>,
) -> Vec<(Time, usize, f64)> {
    let days = || cells.chunk_by(|a, b| a.0 == b.0);
    let usual = quantile(&days().map(|day| day.len() as f64).collect::<Vec<_>>(), 0.5).unwrap_or(0.0);
    let join = |day: &[(Time, usize, f64)]| {
        let times = distinct(day.iter().filter_map(|cell| time_of(cell.1)));
        // Clocks that change skip an hour, or repeat one.
        let (hour, values) = ((usual / 24.0) as usize, day.iter().map(|cell| cell.2));
        let value = match aggregate {
            _ if times.len() + hour < day.len() => return day.to_vec(),
            _ if day.len() + hour < usual as usize => return Vec::new(),
            Aggregate::Sum => values.sum(),
            Aggregate::Mean => average(values),
            Aggregate::Last | Aggregate::Rise => day
                .iter()
                .max_by_key(|cell| time_of(cell.1).map(|time| (time.find(':'), time)))
                .map_or(f64::NAN, |cell| cell.2),
        };
        vec![(day[0].0, day[0].1, value)]
    };
    days().flat_map(join).collect()
}

/// `readings` are in order, one a day at most.
pub(super) fn by_month(
    readings: impl Iterator<Item = (Time, f64)>,
    aggregate: Aggregate,
) -> Result<Vec<(Period, f64)>> {
    let (times, values): (Vec<Time>, Vec<f64>) = readings.unzip();
    let dates = || times.iter().map(|time| date(time.period, time.day));
    let days: Vec<i32> = dates().map(day_number).collect();
    let positions: Vec<f64> = days.iter().map(|&day| day.into()).collect();
    let step = usual_step(&days);
    let is_weekdays = step == 1 && dates().all(|date| !matches!(date.weekday(), Weekday::Saturday | Weekday::Sunday));
    // The longest run of days that one reading can speak for.
    let reach = if is_weekdays { 1 + LONGEST_HOLIDAY } else { 2 * step - 1 };

    let value = |month: Period| {
        let [before, end] = [month, month.after(1)].map(|month| day_number(date(month, 1)) - 1);
        let [from, to] = [before, end].map(|day| days.partition_point(|&own| own <= day));
        // The readings within the month and next to it.
        let around = &days[from.saturating_sub(1)..days.len().min(to + usize::from(days[..to].last() != Some(&end)))];
        let longest_gap = around.windows(2).map(|pair| pair[1] - pair[0]).max()?;
        let (first, last) = (around[0], around[around.len() - 1]);
        let slack = if is_weekdays { 3 } else { step };
        let (has_start, has_end) = (first - slack <= before, last + slack > end);
        match aggregate {
            Aggregate::Sum if step == 1 => {
                (has_start && has_end && longest_gap <= reach).then(|| values[from..to].iter().sum())
            }
            Aggregate::Sum => (has_start && last >= end && longest_gap <= reach).then(|| {
                let share = |index: usize| {
                    let start = index.checked_sub(1).map_or(days[0] - step, |earlier| days[earlier]);
                    f64::from((days[index].min(end) - start.max(before)).max(0)) / f64::from(days[index] - start)
                };
                (from..days.len().min(to + 1)).map(|index| share(index) * values[index]).sum()
            }),
            Aggregate::Mean => (has_start && has_end && from < to && longest_gap <= reach.max(1 + LONGEST_HOLIDAY))
                .then(|| average(values[from..to].iter().copied())),
            Aggregate::Last => {
                (has_end && from < to && end - days[to - 1] < reach.max(LONGEST_HOLIDAY)).then(|| values[to - 1])
            }
            Aggregate::Rise => {
                let [opening, closing] = [before, end].map(|day| interpolate(&positions, &values, day.into()));
                (first <= before && last >= end && longest_gap <= LONGEST_UNREAD && closing >= opening)
                    .then_some(closing - opening)
            }
        }
    };
    let (first, last) = (times[0].period, times[times.len() - 1].period);
    let months = (first.index..=last.index).map(|index| Period { index, ..first });
    let complete: Vec<(Period, f64)> = months.filter_map(|month| Some((month, value(month)?))).collect();
    if complete.is_empty() {
        Err(Error::File("The readings do not cover any month completely.".into()))
    } else {
        Ok(complete)
    }
}
