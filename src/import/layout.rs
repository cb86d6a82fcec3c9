//! Turning the columns beside the periods into series, whether the table is wide or long.

use super::account::{Role, SheetAccount};
use super::grid::Problem;
use super::groups::Grouping;
use super::names::Found;
use super::number::{self, DecimalMark, Evidence};
use super::table::Table;
use super::values::{Column, not_a_number};
use super::{Limit, ReadOptions, headings, words, year_grid};
use crate::notation::list;
use crate::{Error, Question, Result};

/// A table's series. One that cannot be read is a warning, unless none can be.
pub(super) fn read_series(table: &Table, options: &ReadOptions, account: &mut SheetAccount) -> Result<Vec<Found>> {
    let (axis, view) = (table.axis, &table.axis.view);
    let (mut numeric, mut ignored) = table.columns();
    let Grouping { keys, groups } = Grouping::new(table, &numeric, &ignored);
    ignored.retain(|column| !keys.contains(column));
    numeric.retain(|column| !keys.contains(column));
    require_whole_numbers(table)?;
    ignored.iter().filter_map(|&column| spoilt(table, column)).for_each(|warning| account.warn(warning));

    // Beside a long table's values, a number that never changes within a series describes it.
    let is_long = !keys.is_empty() || numeric.iter().any(|&column| table.is_headed(column, "obs_value data_value"));
    let is_fixed = |column: usize| groups.iter().all(|group| group.is_constant(|row| view.cell(row, column)));
    let has_values =
        is_long && numeric.iter().any(|&column| table.is_headed(column, words::VALUE) || !is_fixed(column));
    let is_incidental = |column: usize| {
        !table.is_headed(column, words::VALUE)
            && (has_values && is_fixed(column)
                || table.leads(column) && table.rows.len() > 2 && is_fixed(column)
                || counts_rows(table, column)
                || table.is_headed(column, "year quarter month day"))
    };
    ignored.extend(numeric.extract_if(.., |column| !axis.columns.is_empty() && is_incidental(*column)));
    ignored.sort_unstable();
    Limit::Series.require(groups.len().saturating_mul(numeric.len()))?;
    let marks = decimal_marks(table, &numeric, options.decimal_mark)?;
    describe(table, [&keys, &numeric, &ignored], &marks, account);

    let title = headings::title(axis, table.headings.top);
    let heading = |column: usize| match (table.headings.of(column), &title) {
        ([], Some(title)) if numeric.len() == 1 => vec![title.clone()],
        ([], _) => vec![format!("Values in {}", view.column_name(column))],
        (parts, _) => parts.to_vec(),
    };
    let sections: Vec<Option<String>> = numeric.iter().map(|&column| table.column_section(column)).collect();
    let (mut all, mut errors, mut size, mut empty) = (Vec::new(), Vec::new(), 0, 0);
    for group in &groups {
        for ((&index, &mark), section) in numeric.iter().zip(&marks).zip(&sections) {
            let is_headed = keys.is_empty() || group.name.is_empty() || numeric.len() > 1;
            let parts = [group.name.clone(), if is_headed { heading(index) } else { Vec::new() }].concat();
            let periods = axis.columns.first().copied().unwrap_or(index);
            let (column, name) = (Column { view, index, mark, periods, options }, parts.join(" · "));
            match column.series(&name, &group.rows, account) {
                Ok(Some(series)) => {
                    size += series.values.len();
                    Limit::Periods.require(size)?;
                    all.push(Found { series, parts, section: section.clone(), sheet: String::new() });
                }
                Ok(None) => empty += 1,
                Err(error) => errors.push((name, error)),
            }
        }
    }
    if all.is_empty() {
        return Err(errors.into_iter().next().map_or_else(|| no_numbers(table, &ignored), |(_, error)| error));
    }
    if empty > 0 {
        account.note(format!("Series left out for having no values: {empty}."));
    }
    errors.into_iter().for_each(|(name, error)| account.leave_out(&format!("“{name}”"), error));
    // A long table's order of months says nothing about where its financial year starts.
    let may_be_grid = !axis.has_financial_years || keys.is_empty();
    Ok(if may_be_grid { year_grid::join(all, title.as_deref(), axis.has_financial_years, account) } else { all })
}

/// Refuses numbers that an unquoted comma has split. Their second halves overrun the headings.
fn require_whole_numbers(table: &Table) -> Result<()> {
    const PROBLEM: &str = "does not line up with the headings. If a comma has split a number, put that number in quotes \
                           or remove the comma; otherwise give its column a heading.";
    let view = &table.axis.view;
    let last_headed = view.columns.clone().rfind(|&column| !table.headings.of(column).is_empty());
    let Some(last_headed) = last_headed.filter(|_| view.grid.separator == Some(b',') && !view.is_turned) else {
        return Ok(());
    };
    let length = |row: usize| view.grid.cells_on_line(row);
    let headed = table.headings.rows.iter().map(|&row| length(row)).max().unwrap_or(0);
    let shortest = table.rows.iter().map(|&(row, _)| length(row)).min().unwrap_or(0).max(last_headed + 1);
    for &(row, _) in table.rows.iter().filter(|&&(row, _)| length(row) > headed) {
        let is_thousands =
            |column: usize| view.cell(row, column).split('.').next().is_some_and(|digits| digits.len() == 3);
        let may_be_split = |column: usize| {
            length(row) > shortest && column > 1 && is_thousands(column) && view.cell(row, column - 1).len() <= 4
        };
        let is_stray = |&(column, text): &(usize, &str)| {
            (column > last_headed || may_be_split(column)) && number::looks_numeric(text)
        };
        if let Some((column, _)) = view.filled(row).find(is_stray) {
            return Err(view.fault(row, column, PROBLEM));
        }
    }
    Ok(())
}

/// Whether a column before the periods only counts the rows.
fn counts_rows(table: &Table, column: usize) -> bool {
    let counts_from =
        |first: usize| table.cells(column).zip(first..).all(|((_, text), count)| text.parse() == Ok(count));
    table.leads(column) && (counts_from(0) || counts_from(1))
}

/// Word of a column that has numbers, but more that is not.
fn spoilt(table: &Table, column: usize) -> Option<String> {
    let sample = || table.cells(column).take(5000);
    sample().find(|(_, text)| number::looks_numeric(text.trim_end_matches(char::is_alphabetic)))?;
    let (row, _) =
        sample().find(|(_, text)| number::is_text(text)).filter(|(_, text)| super::label::parse(text).is_none())?;
    let (view, name) = (&table.axis.view, table.headings.of(column).join(" · "));
    let name = if name.is_empty() { format!("The {}", view.column_name(column)) } else { format!("“{name}”") };
    (!table.leads(column)).then(|| format!("{name} was left out. {}", not_a_number(view, row, column)))
}

/// Each column's mark: the user's, else its own evidence, else the other columns', else a comma-separated file's point.
fn decimal_marks(table: &Table, columns: &[usize], given: Option<DecimalMark>) -> Result<Vec<DecimalMark>> {
    let view = &table.axis.view;
    let typed = |column: usize| table.cells(column).filter(move |&(row, _)| !view.is_stored_as_number(row, column));
    let evidence: Vec<Evidence> = columns.iter().map(|&column| Evidence::gather(typed(column))).collect();
    let elsewhere = evidence.iter().find_map(|evidence| evidence.mark());
    let elsewhere = elsewhere.or((view.grid.separator == Some(b',')).then_some(DecimalMark::Point));
    let decide = |(evidence, &column): (&Evidence, &usize)| match (
        given.or(evidence.mark()).or(elsewhere),
        evidence.ambiguous,
    ) {
        (None, Some(row)) => Err(view.fault(row, column, Problem::asking(Question::DecimalMark))),
        (mark, _) => Ok(mark.unwrap_or(DecimalMark::Point)),
    };
    evidence.iter().zip(columns).map(decide).collect()
}

fn no_numbers(table: &Table, textual: &[usize]) -> Error {
    let word = textual
        .last()
        .and_then(|&column| Some((table.cells(column).find(|(_, text)| number::is_text(text))?.0, column)));
    let empty = || Error::File("There are periods but no values. Put the numbers in a column beside them.".into());
    word.map_or_else(empty, |(row, column)| not_a_number(&table.axis.view, row, column))
}

/// Says in words, and marks on the sheet, what was taken for what.
fn describe(table: &Table, [keys, values, ignored]: [&[usize]; 3], marks: &[DecimalMark], account: &mut SheetAccount) {
    let (axis, view) = (table.axis, &table.axis.view);
    let rows: Vec<usize> = table.rows.iter().map(|&(row, _)| row).collect();
    account.mark(view, Role::Period, &rows, &axis.columns);
    account.mark(view, Role::Name, &rows, keys);
    account.mark(view, Role::Name, &table.headings.rows, values);
    account.mark(view, Role::Value, &rows, values);

    let columns = |columns: &[usize]| {
        let names = columns.iter().take(6).map(|&column| view.column_name(column));
        list(&names.chain(columns.get(6).map(|_| format!("{} more", columns.len() - 6))).collect::<Vec<_>>())
    };
    let span = format!("from {} to {}", view.row_name(rows[0]), view.row_name(rows[rows.len() - 1]));
    let periods = match axis.columns.first() {
        None => format!("There are no periods, so the values {span} are numbered in order."),
        Some(_) => {
            format!("Periods are in {}, {span}, starting at {}.", columns(&axis.columns), table.rows[0].1.period)
        }
    };
    let notes = [
        Some(periods),
        axis.has_financial_years.then(|| "A financial year is named by the year that it ends in.".to_owned()),
        (!keys.is_empty()).then(|| format!("Series are named by {}.", columns(keys))),
        marks.contains(&DecimalMark::Comma).then(|| "Commas are read as decimal marks.".to_owned()),
        (!ignored.is_empty()).then(|| format!("Not read as values: {}.", columns(ignored))),
    ];
    notes.into_iter().flatten().for_each(|note| account.note(note));
}
