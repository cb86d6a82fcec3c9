//! A table with a row for each year and a column for each quarter or month is one series.

use super::{calendar, label};
use crate::series::{Frequency, Period, Series};

/// Joins annual series named for the quarters or months into one. Others, such as a total, stay after it.
pub(super) fn join(all: &mut Vec<Series>) -> Option<()> {
    let part = |series: &Series, year: i32| {
        label::parse_within_year(year, &series.name, "").filter(|_| series.frequency() == Frequency::Annual)
    };
    let is_part = |series: &Series| part(series, 2000).is_some();
    let labels: Vec<_> = all.iter().filter_map(|series| part(series, 2000)).collect();
    let frequency = calendar::resolve(labels.get(..3).map(|_| &labels[..])?, 1).ok()?[0].frequency;

    let parts: Vec<Series> = all.extract_if(.., |series| is_part(series)).collect();
    let place = |series: &Series, year: Period| calendar::period_of(part(series, year.index)?, frequency);
    let cells = || {
        parts
            .iter()
            .flat_map(|series| series.observations().filter_map(|(year, value)| Some((place(series, year)?, value))))
    };
    let start = cells().map(|(period, _)| period).min_by_key(|period| period.index)?;
    let mut values = Vec::new();
    for (period, value) in cells() {
        let index = period.since(start)?;
        values.resize(values.len().max(index + 1), f64::NAN);
        values[index] = value;
    }
    all.insert(0, Series::new(format!("{frequency} values"), start, &values));
    Some(())
}
