//! Finding a sheet's time axes: which rows hold data, and the time of each.

use super::calendar::{self, Time};
use super::grid::View;
use super::label::{self, Label};
use super::number::{has_digit, is_text, is_wordy, looks_numeric};
use super::period_column::PeriodColumn;
use super::{Direction, ReadOptions, dating, words};
use crate::series::{Frequency, Period};
use crate::{Error, Result};

const NOT_A_PERIOD: &str = "is not a period. Write periods like 2001, 2001Q1, 2001-03, Mar 2001 or 31/03/2001.";

const FISCAL_QUARTERS: &str = "The quarters are those of a financial year. They keep their numbers and the year that it ends in, so they may not be the calendar's.";

pub(super) struct Axis<'a> {
    /// The columns that it dates.
    pub(super) view: View<'a>,
    /// The columns that spell the period: none, one, or a year's and those that divide it.
    pub(super) columns: Vec<usize>,
    /// Each data row, in the file's order. There is at least one.
    pub(super) rows: Vec<(usize, Time)>,
    /// Rows that have numbers but are labelled as something else, such as a total.
    pub(super) skipped: Vec<usize>,
    pub(super) has_financial_years: bool,
    /// What the user should check.
    pub(super) cautions: Vec<String>,
}

impl<'a> Axis<'a> {
    /// The axis of each table that stands side by side on a sheet. There is none without periods.
    pub(super) fn find_all(
        sheet: &View<'a>,
        name: &str,
        options: &ReadOptions,
        is_one_of_many: bool,
    ) -> Vec<Result<Self>> {
        let (all, view) = match dating::find(sheet, name, options, is_one_of_many) {
            Ok(Some(found)) => found,
            Ok(None) => return Vec::new(),
            Err(error) => return vec![Err(error)],
        };
        let edges: Vec<usize> = all.iter().skip(1).filter_map(|found| found.columns.iter().copied().min()).collect();
        let (starts, ends) = ([&[view.columns.start][..], &edges].concat(), [&edges[..], &[view.columns.end]].concat());
        let dated =
            |(index, found)| Self::dated(View { columns: starts[index]..ends[index], ..view.clone() }, found, options);
        all.into_iter().enumerate().map(dated).collect()
    }

    fn dated(view: View<'a>, found: PeriodColumn, options: &ReadOptions) -> Result<Self> {
        let (is_counting, is_wide) = (found.is_counting(), found.variety == found.labels.len());
        let PeriodColumn { columns, rows, labels, doubt, .. } = found;
        let column = columns[columns.len().min(2) - 1];
        if let Some(row) = doubt {
            return Err(view.fault(
                row,
                column,
                "has a year that may not be its calendar year. Give each month its calendar year.",
            ));
        } else if is_counting {
            require_no_unread_periods(&view, rows[0], &columns)?;
        }
        // A label with nothing beside it, at either end, is a title's or a footer's.
        let is_filled = |&row: &usize| view.filled(row).any(|(other, _)| !columns.contains(&other));
        let Some((first, last)) = rows.iter().position(is_filled).zip(rows.iter().rposition(is_filled)) else {
            return Err(Error::File(
                "There are periods but no values. Put the numbers in a column beside them.".into(),
            ));
        };
        let (rows, labels) = (&rows[first..=last], &labels[first..=last]);
        let times =
            calendar::resolve(labels, options).map_err(|(place, problem)| view.fault(rows[place], column, problem))?;
        let dated: Vec<(usize, Time)> = rows.iter().zip(times).filter_map(|(&row, time)| Some((row, time?))).collect();
        if dated.is_empty() {
            return Err(view.fault(rows[0], column, NOT_A_PERIOD));
        }
        let has_financial_years = calendar::are_financial(&labels[..labels.len().min(100)]);
        let is_fiscal = |&column: &usize| {
            let text = view.cell(dated[0].0, column);
            text.contains('F')
                || text
                    .split(' ')
                    .any(|word| matches!(label::parse(word), Some(Label::YearAnd(..) | Label::Financial(_))))
        };
        let cautions =
            (matches!(labels[0], Label::Quarter(..)) && columns.iter().any(is_fiscal)).then(|| FISCAL_QUARTERS.into());
        let mut axis = Self {
            view,
            columns,
            rows: dated,
            skipped: Vec::new(),
            has_financial_years,
            cautions: Vec::from_iter(cautions),
        };
        if let Some(edge) = axis.other_table().filter(|_| is_wide) {
            axis.view.columns.end = edge;
            let place = axis.view.column_name(edge);
            axis.cautions.push(format!(
                "Another table starts at {place}, without periods that could be read, so it was left out."
            ));
        }
        axis.skipped = axis.strays(column)?;
        Ok(axis)
    }

    /// A column of words after the values, with a space before it and numbers after it, heads some other table.
    fn other_table(&self) -> Option<usize> {
        let view = &self.view;
        let cells = |column: usize| {
            self.rows.iter().take(200).map(move |&(row, _)| view.cell(row, column)).filter(|text| !text.is_empty())
        };
        let has_numbers = |column: usize| !self.columns.contains(&column) && cells(column).any(looks_numeric);
        let (first, last) = view
            .columns
            .clone()
            .find(|&column| has_numbers(column) && column > self.columns[0])
            .zip(view.columns.clone().rfind(|&column| has_numbers(column)))?;
        let is_wordy = |text: &&str| is_text(text) && is_wordy(text);
        (first + 2..last).find(|&column| {
            let is_set_off = if view.is_turned { !has_numbers(column - 1) } else { cells(column - 1).next().is_none() };
            is_set_off
                && cells(column).filter(is_wordy).count() > cells(column).count().max(2) / 2
                && cells(column).any(|text| text.len() > 2)
        })
    }

    /// The rows of numbers that have no period. One that seems to have lost its period is an error.
    fn strays(&self, column: usize) -> Result<Vec<usize>> {
        let (view, first) = (&self.view, self.rows[0].0);
        let (mut skipped, mut next) = (Vec::new(), 0);
        for row in first.saturating_sub(1).max(view.rows.start)..view.rows.end {
            if self.rows.get(next).is_some_and(|&(dated, _)| dated == row) {
                next += 1;
                continue;
            }
            let Some(values) = view.first_number(row, &self.columns) else { continue };
            let text = Some(view.cell(row, column)).filter(|text| !text.is_empty());
            let column = if text.is_some() { column } else { self.columns[0] };
            let (text, before, after) = (view.cell(row, column), self.rows[..next].last(), self.rows.get(next));
            let has_word =
                text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3 || words::is(word, "ytd"));
            let has_word = has_word || view.filled(row).any(|(_, text)| words::heads(text, "total sum"));
            let is_garbled =
                has_digit(text) && !has_word && !matches!(label::parse(text), Some(Label::Whole(1000..3000)));
            let is_under_heading = || !view.is_turned && words::heads(view.above(row, column), words::PERIOD);
            let is_lost = match (before, after) {
                (Some((_, before)), Some((_, after))) => {
                    before.period.frequency == after.period.frequency
                        && (after.period.index - before.period.index).abs() == 2
                }
                (Some(&(last, _)), None) => {
                    is_garbled
                        && row == last + 1
                        && skipped.is_empty()
                        && text.len() < 9
                        && view.first_number(row + 1, &self.columns).is_none()
                }
                _ => is_garbled || text.is_empty() && is_under_heading(),
            };
            match text {
                "" if is_lost => return Err(view.fault(row, values, "has no period. Give it one, or delete it.")),
                _ if is_lost && label::parse(text).is_some() => return Err(view.fault(row, column, calendar::MIXED)),
                _ if is_lost => return Err(view.fault(row, column, NOT_A_PERIOD)),
                _ => skipped.extend((before.is_some() || is_under_heading()).then_some(row)),
            }
        }
        match skipped.first().filter(|_| skipped.len() > 2 * self.rows.len()) {
            Some(&row) => Err(view.fault(row, column, NOT_A_PERIOD)),
            None => Ok(skipped),
        }
    }

    /// Without periods, the rows of numbers are counted from 1. An empty row among them is a gap.
    pub(super) fn undated(sheet: &View<'a>, options: &ReadOptions) -> Result<Self> {
        let is_one_row = sheet.rows.clone().filter(|&row| sheet.first_number(row, &[]).is_some()).count() == 1;
        let is_across = options.direction.map_or(is_one_row && sheet.columns.len() > 3, |own| own == Direction::Across);
        let view = if is_across { sheet.turned() } else { sheet.clone() };
        let has_number = |row: &usize| view.first_number(*row, &[]).is_some();
        let Some((first, last)) = view.rows.clone().find(has_number).zip(view.rows.clone().rfind(has_number)) else {
            return Err(Error::File(
                "There are no numbers. A table needs a column of periods and a column of values.".into(),
            ));
        };
        // Words beside the numbers are most likely periods in a form that was not understood.
        let is_label =
            |&(_, text): &(usize, &str)| is_text(text) || label::parse(text).is_some() && !looks_numeric(text);
        if let Some((column, _)) = view.filled(first).find(is_label) {
            return Err(view.fault(first, column, NOT_A_PERIOD));
        }
        require_no_unread_periods(&view, first, &[])?;
        // A single word that starts with a digit, at either end, is a mistyped value and not a heading or a footer.
        let is_slip = |row: &usize| {
            let text = view.cell(*row, view.columns.start);
            view.rows.contains(row) && text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(' ')
        };
        if let Some(row) = first.checked_sub(1).into_iter().chain([last + 1]).find(is_slip) {
            return Err(view.fault(row, view.columns.start, "is not a number. Correct it, or delete it."));
        }
        let frequency = Frequency::Undated(options.season.unwrap_or(1));
        let rows = (first..=last).zip(1..).map(|(row, index)| (row, Period { frequency, index }.into())).collect();
        Ok(Self {
            view,
            columns: Vec::new(),
            rows,
            skipped: Vec::new(),
            has_financial_years: false,
            cautions: Vec::new(),
        })
    }
}

/// Refuses to count a table's rows when one of its columns seems to date them in a way that was not understood.
fn require_no_unread_periods(view: &View, row: usize, counts: &[usize]) -> Result<()> {
    let is_unread = |&(column, text): &(usize, &str)| {
        !counts.contains(&column)
            && (words::heads(view.above(row, column), words::CALENDAR) || is_text(text) && text.contains("20"))
    };
    view.filled(row).find(is_unread).map_or(Ok(()), |(column, _)| Err(view.fault(row, column, NOT_A_PERIOD)))
}
