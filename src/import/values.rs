//! Reading one series' cells, and putting them in time order.

use super::calendar::{Time, distinct, usual_step};
use super::grid::{Problem, View};
use super::label::time_of_day;
use super::number::{self, DecimalMark};
use super::{ReadOptions, SheetAccount, daily};
use crate::notation::fixed;
use crate::series::{Frequency, Period, Series};
use crate::{Error, Question, Result};

/// A column of values, and how to read them.
pub(super) struct Column<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) index: usize,
    pub(super) mark: DecimalMark,
    /// The column that has the periods.
    pub(super) periods: usize,
    pub(super) options: &'a ReadOptions,
}

impl Column<'_> {
    /// The series in some rows of one frequency, unless they are all empty.
    pub(super) fn series(
        &self,
        name: &str,
        rows: &[(usize, Time)],
        account: &mut SheetAccount,
    ) -> Result<Option<Series>> {
        let mut cells = self.cells(rows, account)?;
        let months = cells.chunk_by(|a, b| a.0.period == b.0.period).count();
        let days = cells.chunk_by(|a, b| a.0 == b.0).count();
        let is_finer = days > months && (self.options.aggregate.is_some() || 2 * days > 3 * months);
        let asking = || self.view.fault(cells[1].1, self.periods, Problem::asking(Question::Aggregate));
        let aggregate = is_finer.then(|| self.options.aggregate.ok_or_else(asking)).transpose()?;
        if let Some(aggregate) = aggregate.filter(|_| cells.len() > 2 * days) {
            cells =
                daily::by_day(cells, aggregate, |row| self.view.filled(row).find_map(|(_, text)| time_of_day(text)));
        }
        for same in cells.chunk_by(|a, b| a.0.period == b.0.period && (!is_finer || a.0.day == b.0.day)) {
            let (time, first, value) = same[0];
            let when = || if is_finer { format!("{}-{:02}", time.period, time.day) } else { time.period.to_string() };
            if let Some(&(_, row, _)) = same[1..].iter().find(|other| other.2 != value || other.0 != time || is_finer) {
                let earlier = self.view.row_name(first);
                let problem = format!(
                    "is a second value for {}, which {earlier} also gives. Correct the period, or read only a range.",
                    when()
                );
                return Err(self.view.fault(row, self.index, problem));
            } else if let Some(&(_, row, _)) = same.get(1) {
                let [first, second] = [first, row].map(|row| self.view.row_name(row));
                account.warn(format!(
                    "“{name}” has the same value twice for {}, in {first} and {second}. It is counted once.",
                    when()
                ));
            }
        }
        cells.dedup_by_key(|&mut (time, ..)| time);
        let observations = if let Some(aggregate) = aggregate {
            account.note(daily::explanation(aggregate));
            daily::by_month(cells.iter().map(|&(time, _, value)| (time, value)), aggregate)?
        } else {
            cells.into_iter().map(|(time, _, value)| (time.period, value)).collect()
        };
        assemble(name, &observations)
    }

    /// The time, row and value of each cell that has one, in time order.
    fn cells(&self, rows: &[(usize, Time)], account: &mut SheetAccount) -> Result<Vec<(Time, usize, f64)>> {
        let is_stored = |row: usize| self.view.is_stored_as_number(row, self.index);
        let (mut cells, has_stored) = (Vec::with_capacity(rows.len()), rows.iter().any(|&(row, _)| is_stored(row)));
        for &(row, time) in rows {
            let text = self.view.cell(row, self.index);
            match number::parse(text, if is_stored(row) { DecimalMark::Point } else { self.mark }) {
                // A workbook stores 4% as 0.04, and it does not say here which of its numbers are percentages.
                Some(_) if has_stored && text.contains('%') => {
                    return Err(self.view.fault(
                        row,
                        self.index,
                        "is text among numbers, so its scale is unclear. Type it as a number.",
                    ));
                }
                Some(value) => cells.push((time, row, value)),
                None if number::is_missing(text) || self.options.words_are_gaps && !number::has_digit(text) => {
                    account.note_gap(text)
                }
                None => return Err(not_a_number(self.view, row, self.index)),
            }
        }
        cells.sort_by_key(|&(time, ..)| (time.period.index, time.day));
        Ok(cells)
    }
}

/// A series of values that are in order. Those that come only once a quarter or once a year are given that frequency.
pub(super) fn assemble(name: &str, observations: &[(Period, f64)]) -> Result<Option<Series>> {
    let (Some(&(first, _)), Some(&(last, _))) = (observations.first(), observations.last()) else { return Ok(None) };
    let step = usual_step(&distinct(observations.iter().map(|(period, _)| period.index)));
    let is_on_the_beat =
        observations.len() > 2 && observations.iter().all(|(period, _)| (period.index - first.index) % step == 0);
    let frequency = match (first.frequency, step) {
        (Frequency::Monthly, 3) if is_on_the_beat => Frequency::Quarterly,
        (Frequency::Monthly, 12) | (Frequency::Quarterly, 4) if is_on_the_beat => Frequency::Annual,
        (frequency, _) => frequency,
    };
    let place = |period: Period| period.within(frequency).unwrap_or(period);
    let length = (place(last).index - place(first).index) as usize + 1;
    if length > Series::LONGEST {
        let (length, limit) = (fixed(length as f64, 0), fixed(Series::LONGEST as f64, 0));
        return Err(Error::File(format!(
            "The series spans {length} periods, and the limit is {limit}. Keep only the latest."
        )));
    }
    let mut values = vec![f64::NAN; length];
    observations
        .iter()
        .for_each(|&(period, value)| values[(place(period).index - place(first).index) as usize] = value);
    Ok(Some(Series { name: name.into(), start: place(first), values }))
}

pub(super) fn not_a_number(view: &View, row: usize, column: usize) -> Error {
    let problem = match view.cell(row, column) {
        text if number::looks_numeric(text) => {
            "does not use the same decimal mark as the other numbers. Correct it.".into()
        }
        text if number::has_digit(text) => Question::Gap.doubt().into(),
        _ => Problem::asking(Question::Gap),
    };
    view.fault(row, column, problem)
}
