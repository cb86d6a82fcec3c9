//! Turning a column of labels into periods, by whichever reading spaces them regularly.

use std::borrow::Cow;

use jiff::civil::Date;

use super::grid::Problem;
use super::label::{Label, is_year, with_century};
use super::{DateOrder, ReadOptions};
use crate::Question;
use crate::series::{Frequency, Period};

/// A label that does not fit, by its place in the column, and what is wrong with it.
pub(super) type Misfit = (usize, Problem);

pub(super) const MIXED: &str = "is not written like the other periods. Write them all one way.";
const UNEVEN: &str = "breaks the regular spacing of the other periods. Correct it.";
const UNSUPPORTED: &str =
    "is not a month, a quarter or a year after the period before. Delete the periods to treat the values as undated.";
const FAR: &str = "is far from the other periods. Correct it, and write years in full.";

/// When a row's values are.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Time {
    pub(super) period: Period,
    /// The day of the month, in a column where some months have several. Otherwise 0.
    pub(super) day: i8,
}

impl From<Period> for Time {
    fn from(period: Period) -> Self {
        Self { period, day: 0 }
    }
}

/// The time of each label. Years, quarters and dates may be stacked; a label that is alone of its kind has none.
pub(super) fn resolve(labels: &[Label], options: &ReadOptions) -> Result<Vec<Option<Time>>, Misfit> {
    require_years(labels)?;
    let is_counting = are_counts(labels);
    let (labels, mut times) = (if is_counting { labels.to_vec() } else { settle(labels) }, vec![None; labels.len()]);
    let kinds = [Frequency::Annual, Frequency::Quarterly, Frequency::Monthly, Frequency::Undated(1)]
        .map(|kind| (kind, (0..labels.len()).filter(|&place| kind_of(labels[place]) == kind).collect::<Vec<_>>()));
    let most = kinds.iter().map(|(_, places)| places.len()).max().unwrap_or(0);
    for (kind, places) in kinds.into_iter().filter(|(_, places)| !places.is_empty()) {
        let own: Cow<[Label]> = if places.len() == labels.len() {
            (&labels).into()
        } else {
            places.iter().map(|&place| labels[place]).collect()
        };
        let is_stray = own.len() < most && own.iter().all(|&label| label == own[0]);
        let read = match kind {
            _ if is_stray || is_counting == kind.is_dated() => continue,
            Frequency::Monthly => from_dates(&own, options.date_order),
            _ => {
                let frequency = if is_counting { Frequency::Undated(options.season.unwrap_or(1)) } else { kind };
                let periods: Vec<Period> = own.iter().filter_map(|&label| period_of(label, frequency)).collect();
                require_regular(&periods).map(|()| periods.into_iter().map(Time::from).collect())
            }
        };
        let read = read.map_err(|(place, problem)| (places[place], problem))?;
        places.into_iter().zip(read).for_each(|(place, time)| times[place] = Some(time));
    }
    Ok(times)
}

fn kind_of(label: Label) -> Frequency {
    match label {
        Label::Whole(_) => Frequency::Undated(1),
        Label::Year(_) | Label::Financial(_) => Frequency::Annual,
        Label::Quarter(..) => Frequency::Quarterly,
        Label::Date(..) | Label::Short(..) | Label::Unordered(..) | Label::YearAnd(..) => Frequency::Monthly,
    }
}

/// Refuses "Jan 01, Jan 02, …", which are days without a year. "Jun-01, Jun-02" could be years, and are taken as such.
fn require_years(labels: &[Label]) -> Result<(), Misfit> {
    let counts_on = |pair: &&[Label]| matches!(**pair, [Label::Short(a, month, _), Label::Short(b, same, _)] if month == same && (a - b).abs() == 1);
    let short = |label: &Label| {
        if let Label::Short(_, month, is_named_first) = *label { Some((month, is_named_first)) } else { None }
    };
    let forms = distinct(labels.iter().filter_map(short));
    match labels.iter().position(|label| short(label).is_some()) {
        Some(place)
            if 2 * labels.windows(2).filter(counts_on).count() > labels.len() && !matches!(forms[..], [(_, true)]) =>
        {
            Err((place, "seems to be a day without a year. Write the dates in full.".into()))
        }
        _ => Ok(()),
    }
}

/// A count may run on past 1,000, whereas years with a typing slip have very few small numbers.
pub(super) fn are_counts(labels: &[Label]) -> bool {
    let small = labels.iter().filter(|label| matches!(label, Label::Whole(..1000))).count();
    labels.iter().all(|label| matches!(label, Label::Whole(_))) && (10 * small >= labels.len() || small >= 100)
}

/// Whether the labels are mostly financial years.
pub(super) fn are_financial(labels: &[Label]) -> bool {
    2 * settle(labels).iter().filter(|label| matches!(label, Label::Financial(_))).count() > labels.len()
}

/// Says what each bare number is, from the others and from its size.
fn settle(labels: &[Label]) -> Vec<Label> {
    let pair = |label: &Label| match *label {
        Label::YearAnd(year, number) => Some((year, number)),
        Label::Whole(digits @ 18_000..21_000) => Some((digits / 10, digits % 10)),
        _ => None,
    };
    let mut pairs: Vec<(i32, i32)> = labels.iter().filter_map(pair).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let are_financial = pairs.iter().all(|&(year, end)| (year + 1) % 100 == end);
    // 2001.1 to 2001.4, then 2002.1: no year has a fifth month.
    let are_quarters = pairs.iter().all(|(_, number)| (1..=4).contains(number))
        && pairs.windows(2).any(|pair| pair[0].1 == 4 && pair[1] == (pair[0].0 + 1, 1));
    let month = |year: i32, month: i32| if month == 13 { Label::Year(year) } else { Label::Date(year, month, 1) };
    let settled = |(place, &label): (usize, &Label)| {
        let neighbours = &labels[place.saturating_sub(1)..labels.len().min(place + 2)];
        let is_beside = |year: i32, month: i32| neighbours.contains(&Label::YearAnd(year, month));
        match (label, pair(&label)) {
            (_, Some((year, quarter))) if are_quarters => Label::Quarter(year, quarter),
            (Label::YearAnd(year, end), _) if (year + 1) % 100 == end && (are_financial || end > 13) => {
                Label::Financial(year + 1)
            }
            // Spreadsheets save October's 2001.10 as 2001.1.
            (Label::YearAnd(year, 1), _) if is_beside(year, 9) || is_beside(year, 11) => month(year, 10),
            (Label::YearAnd(year, number) | Label::Short(year, number, _), _) => month(year, number),
            (Label::Whole(year), _) if is_year(year) => Label::Year(year),
            (Label::Whole(digits), _) if is_year(digits / 100) => month(digits / 100, digits % 100),
            (Label::Whole(digits), _) if is_year(digits / 10_000) => {
                Label::Date(digits / 10_000, digits / 100 % 100, digits % 100)
            }
            (Label::Whole(serial @ 3000..80_000), _) => from_spreadsheet_serial(serial),
            _ => label,
        }
    };
    let mut settled: Vec<Label> = labels.iter().enumerate().map(settled).collect();
    // A long series of short years starts in the century before the one that they are first taken for.
    for place in (1..labels.len()).rev() {
        if let (Label::Short(year, month, _), Label::Date(next, ..)) = (labels[place - 1], settled[place])
            && (99..=100).contains(&(year - next))
        {
            settled[place - 1] = Label::Date(year - 100, month, 1);
        }
    }
    settled
}

/// Spreadsheets count days, and their day 61 is 1 March 1900.
fn from_spreadsheet_serial(serial: i32) -> Label {
    let date = jiff::civil::date(1900, 3, 1).saturating_add(jiff::Span::new().days(serial - 61));
    Label::Date(date.year().into(), date.month().into(), date.day().into())
}

/// One label as a period of a known frequency. A date is taken to have its day first.
pub(super) fn period_of(label: Label, frequency: Frequency) -> Option<Period> {
    match (label, frequency) {
        (Label::Whole(index), Frequency::Undated(_)) => Some(Period { frequency, index }),
        (Label::Quarter(year, quarter), Frequency::Quarterly) => Some(Period::quarter(year, quarter)),
        (Label::Year(year) | Label::Financial(year), Frequency::Annual) => Some(Period::year(year)),
        (Label::YearAnd(year, month @ 1..=12), Frequency::Monthly) => Some(Period::month(year, month)),
        (Label::Whole(_) | Label::YearAnd(..) | Label::Short(..), _) => {
            settle(&[label]).pop().filter(|&settled| settled != label).and_then(|label| period_of(label, frequency))
        }
        _ => month_of(date_of(label, DateOrder::DayFirst)?).within(frequency),
    }
}

pub(super) fn date_of(label: Label, order: DateOrder) -> Option<Date> {
    let (year, month, day) = match (label, order) {
        (Label::Date(year, month, day), _)
        | (Label::Unordered(day, month, year), DateOrder::DayFirst)
        | (Label::Unordered(month, day, year), DateOrder::MonthFirst)
        | (Label::Unordered(year, month, day), DateOrder::YearFirst) => (with_century(year), month, day),
        _ => return None,
    };
    Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()
}

fn month_of(date: Date) -> Period {
    Period::month(date.year().into(), date.month().into())
}

fn from_dates(labels: &[Label], given: Option<DateOrder>) -> Result<Vec<Time>, Misfit> {
    let read = |order: DateOrder| -> Result<Vec<Date>, usize> {
        labels.iter().enumerate().map(|(place, &label)| date_of(label, order).ok_or(place)).collect()
    };
    let open = labels.iter().position(|label| matches!(label, Label::Unordered(a, b, _) if a != b));
    let orders = match given {
        None if open.is_some() => vec![DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst],
        _ => vec![given.unwrap_or(DateOrder::DayFirst)],
    };
    let (mut readings, mut furthest) = (Vec::new(), 0);
    for order in orders {
        match read(order) {
            Ok(dates) => readings.push((regularity(&dates), order, dates)),
            Err(place) => furthest = furthest.max(place),
        }
    }
    readings.sort_by(|a, b| b.0.total_cmp(&a.0));
    let Some(((best, _, dates), rest)) = readings.split_first() else {
        return Err((furthest, "is not a date, in the order that the others have. Correct it.".into()));
    };
    let times = times_of(dates);
    // Few people write a short year first, so that reading must do better than tie.
    let is_rival = |(score, order, other): &(f64, DateOrder, Vec<Date>)| {
        best - score < 1e-9 && *order != DateOrder::YearFirst && times_of(other).ok().as_ref() != times.as_ref().ok()
    };
    match open.filter(|_| rest.iter().any(is_rival)) {
        Some(place) => Err((place, Problem::asking(Question::DateOrder))),
        None => times,
    }
}

/// The share of evenly spaced dates that are there, and a little more if they all start a month.
fn regularity(dates: &[Date]) -> f64 {
    let (days, months) = (distinct(dates.iter().map(|&date| day_number(date))), distinct_months(dates));
    let steps = if days.len() > months.len() { &days } else { &months };
    let step = usual_step(steps);
    let filled = f64::from(step) * steps.len() as f64 / f64::from(steps[steps.len() - 1] - steps[0] + step);
    filled.min(filled.recip()) + if dates.iter().all(|date| date.day() == 1) { 1e-6 } else { 0.0 }
}

pub(super) fn day_number(date: Date) -> i32 {
    date.duration_since(Date::ZERO).as_hours() as i32 / 24
}

fn distinct_months(dates: &[Date]) -> Vec<i32> {
    distinct(dates.iter().map(|&date| month_of(date).index))
}

fn times_of(dates: &[Date]) -> Result<Vec<Time>, Misfit> {
    let months = distinct_months(dates);
    if distinct(dates.iter().map(|&date| day_number(date))).len() > months.len() {
        let times: Vec<Time> = dates.iter().map(|&date| Time { period: month_of(date), day: date.day() }).collect();
        return require_no_stray(&times.iter().map(|time| time.period).collect::<Vec<_>>()).map(|()| times);
    }
    let step = usual_step(&months);
    if ![1, 3, 12].contains(&step) {
        return Err((dates.len().min(2) - 1, UNSUPPORTED.into()));
    }
    let is_off = |month: i32, step: i32| (month - months[months.len() / 2]) % step != 0;
    // One or two dates off the beat are slips. More are a finer series, in a table that mixes frequencies.
    let fits = |own: i32| own <= step && months.iter().filter(|&&month| is_off(month, own)).count() <= 2;
    let (step, frequency) = [(12, Frequency::Annual), (3, Frequency::Quarterly)]
        .into_iter()
        .find(|&(own, _)| fits(own))
        .unwrap_or((1, Frequency::Monthly));
    if let Some(place) = dates.iter().position(|&date| is_off(month_of(date).index, step)) {
        return Err((place, UNEVEN.into()));
    }
    let periods: Vec<Period> = dates.iter().filter_map(|&date| month_of(date).within(frequency)).collect();
    require_no_stray(&periods).map(|()| periods.into_iter().map(Time::from).collect())
}

pub(super) fn distinct<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct: Vec<T> = items.collect();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.shrink_to_fit();
    distinct
}

/// The median distance between neighbours, in a sorted list without repeats.
pub(super) fn usual_step(sorted: &[i32]) -> i32 {
    let mut steps: Vec<i32> = sorted.windows(2).map(|pair| pair[1] - pair[0]).collect();
    steps.sort_unstable();
    steps.get(steps.len().saturating_sub(1) / 2).copied().unwrap_or(1)
}

/// Refuses periods that mostly skip.
fn require_regular(periods: &[Period]) -> Result<(), Misfit> {
    match usual_step(&distinct(periods.iter().map(|period| period.index))) {
        1 => require_no_stray(periods),
        _ => Err((periods.len().min(2) - 1, UNSUPPORTED.into())),
    }
}

/// Refuses a period far beyond the rest, which is a typing slip or a wrong century.
fn require_no_stray(periods: &[Period]) -> Result<(), Misfit> {
    let far = (3 * periods[0].frequency.season() as i32).max(8);
    let sorted = distinct(periods.iter().map(|period| period.index));
    let gulf = sorted.windows(2).find(|pair| pair[1] - pair[0] > far.max(2 * sorted.len() as i32));
    let stray = match sorted[..] {
        [first, second, _, ..] if second - first > far => Some(first),
        [.., _, before, last] if last - before > far => Some(last),
        _ => gulf.map(|pair| pair[1]),
    };
    periods.iter().position(|period| Some(period.index) == stray).map_or(Ok(()), |place| Err((place, FAR.into())))
}
