//! Turning the columns beside the periods into series, whether the table is wide or long.

use std::collections::{HashMap, HashSet};

use super::axis::Axis;
use super::grid::Grid;
use super::number::{self, DecimalMark, Evidence};
use super::{Reading, unique_name};
use crate::notation::{fixed, list};
use crate::series::{Period, Series};
use crate::{Error, Result};

const NAME_HEADINGS: [&str; 8] = ["series", "series_id", "name", "id", "unique_id", "variable", "item", "indicator"];
const VALUE_HEADINGS: [&str; 5] = ["value", "values", "obs_value", "data_value", "y"];
/// A table spans this many periods at most, summed over its series.
const MOST_VALUES: usize = 20_000_000;

/// The rows that share a name: all of them in a wide table.
struct Group {
    name: Vec<String>,
    rows: Vec<(usize, Period)>,
}

struct Table<'a> {
    grid: &'a Grid,
    axis: &'a Axis,
    headings: Vec<String>,
}

pub(super) fn read_series(grid: &Grid, axis: &Axis, mark: Option<DecimalMark>) -> Result<Reading> {
    let table = Table { grid, axis, headings: headings(grid, axis) };
    let others = (0..grid.columns()).filter(|column| !axis.columns.contains(column));
    let used = others.filter(|&column| table.cells(column).any(|(_, text)| !number::is_missing(text)));
    let (mut numeric, mut textual): (Vec<usize>, Vec<usize>) = used.partition(|&column| table.is_numeric(column));
    let (keys, groups) = table.group(&textual, &numeric);
    textual.retain(|column| !keys.contains(column));
    numeric.retain(|column| !keys.contains(column));
    table.require_whole_numbers()?;
    let warnings = table.omissions(&textual);
    textual.extend(numeric.extract_if(.., |&mut column| table.numbers_the_rows(column)));
    if let Some(&values) = numeric.iter().find(|&&column| !keys.is_empty() && table.is_headed(column, &VALUE_HEADINGS))
    {
        textual.extend(numeric.extract_if(.., |column| *column != values));
    }
    let marks = table.decimal_marks(&numeric, mark)?;

    let mut reading = Reading { notes: table.notes(&keys, &textual, &marks), warnings, series: Vec::new() };
    let (mut names, mut first_error, mut size) = (HashSet::new(), None, 0);
    for group in &groups {
        for (&column, &mark) in numeric.iter().zip(&marks) {
            let heading = (group.name.is_empty() || numeric.len() > 1).then(|| table.name_of(column));
            let name = group.name.iter().cloned().chain(heading).collect::<Vec<_>>().join(" · ");
            let name = unique_name(&name, |name| names.contains(name));
            match table.series(&name, group, column, mark, &mut reading.warnings) {
                Ok(series) if series.values.is_empty() => reading.warnings.push(format!("“{name}” has no values.")),
                Ok(series) => {
                    size += series.values.len();
                    reading.series.push(series);
                }
                Err(error) => {
                    reading.warnings.push(format!("“{name}” was left out. {error}"));
                    first_error.get_or_insert(error);
                }
            }
            names.insert(name);
            if size > MOST_VALUES {
                return Err(Error::File(format!(
                    "The series span more than {} million periods in all. Split the file.",
                    MOST_VALUES / 1_000_000
                )));
            }
        }
    }
    if reading.series.is_empty() { Err(first_error.unwrap_or_else(|| table.no_numbers(&textual))) } else { Ok(reading) }
}

/// Each column's heading: the nearest filled row above the data, joined with any rows stacked on it.
fn headings(grid: &Grid, axis: &Axis) -> Vec<String> {
    let has_heading = |row: usize| {
        grid.row(row).enumerate().any(|(column, text)| !text.is_empty() && !axis.columns.contains(&column))
    };
    let heads_periods = |row: usize| axis.columns.iter().all(|&column| !grid.cell(row, column).is_empty());
    let Some(bottom) = (0..axis.rows[0].0).rfind(|&row| has_heading(row)) else {
        return vec![String::new(); grid.columns()];
    };
    let mut top = bottom;
    while top > 0
        && bottom - top < 3
        && has_heading(top - 1)
        && !(heads_periods(top - 1) && (top..=bottom).any(heads_periods))
    {
        top -= 1;
    }
    let heading = |column: usize| tidy((top..=bottom).map(|row| grid.cell(row, column)));
    (0..grid.columns()).map(heading).collect()
}

/// Joins texts with single spaces, and drops control characters.
fn tidy<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let words = texts.into_iter().flat_map(|text| text.split(|c: char| c.is_whitespace() || c.is_control()));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Table<'_> {
    fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &str)> {
        self.axis.rows.iter().map(move |&(row, _)| (row, self.grid.cell(row, column)))
    }

    fn is_headed(&self, column: usize, headings: &[&str]) -> bool {
        headings.iter().any(|heading| heading.eq_ignore_ascii_case(&self.headings[column]))
    }

    fn name_of(&self, column: usize) -> String {
        Some(self.headings[column].clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| format!("Values in {}", self.grid.column_name(column)))
    }

    fn is_numeric(&self, column: usize) -> bool {
        let filled = self.cells(column).filter(|(_, text)| !number::is_missing(text)).take(1000);
        filled.map(|(_, text)| if number::looks_numeric(text) { 1 } else { -1 }).sum::<i32>() >= 0
    }

    /// Splits the rows by the columns that name series, which it also returns. There are none in a wide table.
    fn group(&self, textual: &[usize], numeric: &[usize]) -> (Vec<usize>, Vec<Group>) {
        let rows = &self.axis.rows;
        let leads = |column: usize| self.axis.columns.first().is_some_and(|&periods| column < periods);
        let is_named = |column: usize| self.is_headed(column, &NAME_HEADINGS);
        let codes =
            numeric.iter().filter(|&&column| numeric.last() != Some(&column) && (leads(column) || is_named(column)));

        let (mut keys, mut groups) = (Vec::new(), vec![Group { name: Vec::new(), rows: rows.clone() }]);
        for &column in textual.iter().chain(codes) {
            let repeats = |groups: &[Group]| groups.iter().map(Group::repeats).sum::<usize>();
            let before = repeats(&groups);
            // Series that never share a period repeat none, but must still be kept apart.
            let names_series = keys.is_empty() && (is_named(column) || leads(column) && textual.contains(&column));
            let is_filled = self.cells(column).all(|(_, text)| !text.is_empty());
            if !is_filled || before == 0 && !names_series {
                continue;
            }
            let split: Vec<Group> = groups.iter().flat_map(|group| group.split(self.grid, column)).collect();
            let is_only_a_note = split.len() == 1
                && !is_named(column)
                && !numeric.iter().any(|&values| self.is_headed(values, &VALUE_HEADINGS));
            if 2 * split.len() <= rows.len() && !is_only_a_note && (names_series || repeats(&split) + 2 <= before) {
                keys.push(column);
                groups = split;
            }
        }
        (keys, groups)
    }

    /// Refuses numbers that an unquoted comma has split. Their second halves overrun the headings.
    fn require_whole_numbers(&self) -> Result<()> {
        const PROBLEM: &str = "does not line up with the headings. If a comma has split a number, put that number in quotes \
                               or remove the comma; otherwise give its column a heading.";
        let grid = self.grid;
        let last_headed = self.headings.iter().rposition(|heading| !heading.is_empty());
        let Some(last_headed) = last_headed.filter(|_| grid.separator == b',' && !grid.transposed) else {
            return Ok(());
        };
        let shortest =
            self.axis.rows.iter().map(|&(row, _)| grid.cells_on_line(row)).min().unwrap_or(0).max(last_headed + 1);
        for &(row, _) in &self.axis.rows {
            let is_thousands =
                |column: usize| grid.cell(row, column).split('.').next().is_some_and(|digits| digits.len() == 3);
            let may_be_split = |column: usize| {
                grid.cells_on_line(row) > shortest
                    && column > 1
                    && is_thousands(column)
                    && grid.cell(row, column - 1).len() <= 3
            };
            let is_stray = |&column: &usize| {
                (column > last_headed || may_be_split(column)) && number::looks_numeric(grid.cell(row, column))
            };
            if let Some(column) = (0..grid.columns()).find(is_stray) {
                return Err(grid.fault(row, column, PROBLEM));
            }
        }
        Ok(())
    }

    /// Whether a column before the periods only counts the rows.
    fn numbers_the_rows(&self, column: usize) -> bool {
        let counts_from =
            |first: usize| self.cells(column).zip(first..).all(|((_, text), count)| text.parse() == Ok(count));
        self.axis.columns.first().is_some_and(|&periods| column < periods) && (counts_from(0) || counts_from(1))
    }

    /// Word of the rows and columns that hold numbers but are not read.
    fn omissions(&self, textual: &[usize]) -> Vec<String> {
        let grid = self.grid;
        let rows = self
            .axis
            .skipped
            .iter()
            .take(5)
            .map(|&row| format!("The numbers in {} have no period, so they were left out.", grid.row_name(row)));
        let columns = textual.iter().filter(|&&column| {
            self.cells(column).any(|(_, text)| number::looks_numeric(text.trim_end_matches(char::is_alphabetic)))
        });
        let explain = |&column: &usize| {
            let (row, _) = self.cells(column).find(|(_, text)| number::is_text(text))?;
            Some(format!("“{}” was left out. {}", self.name_of(column), self.not_a_number(row, column)))
        };
        rows.chain(columns.filter_map(explain)).collect()
    }

    /// Each column's mark: the user's, else its own evidence, else the other columns', else a comma-separated file's point.
    fn decimal_marks(&self, columns: &[usize], given: Option<DecimalMark>) -> Result<Vec<DecimalMark>> {
        let evidence: Vec<Evidence> = columns.iter().map(|&column| Evidence::gather(self.cells(column))).collect();
        let elsewhere = evidence
            .iter()
            .find_map(|evidence| evidence.mark())
            .or((self.grid.separator == b',').then_some(DecimalMark::Point));
        let decide = |(evidence, &column): (&Evidence, &usize)| match (
            given.or(evidence.mark()).or(elsewhere),
            evidence.ambiguous,
        ) {
            (None, Some(row)) => {
                let (row, column, text) = self.grid.locate(row, column);
                Err(Error::DecimalMark { row, column, text })
            }
            (mark, _) => Ok(mark.unwrap_or(DecimalMark::Point)),
        };
        evidence.iter().zip(columns).map(decide).collect()
    }

    fn series(
        &self,
        name: &str,
        group: &Group,
        column: usize,
        mark: DecimalMark,
        warnings: &mut Vec<String>,
    ) -> Result<Series> {
        let indices = || group.rows.iter().map(|(_, period)| period.index);
        let start = Period { index: indices().min().unwrap_or(0), ..group.rows[0].1 };
        let length = (indices().max().unwrap_or(0) - start.index) as usize + 1;
        if length > Series::LONGEST {
            let (length, limit) = (fixed(length as f64, 0), fixed(Series::LONGEST as f64, 0));
            return Err(Error::File(format!(
                "The series spans {length} periods, and the limit is {limit}. Keep only the latest."
            )));
        }
        let (mut values, mut sources) = (vec![f64::NAN; length], vec![0; length]);
        for &(row, period) in &group.rows {
            let text = self.grid.cell(row, column);
            if number::is_missing(text) {
                continue;
            }
            let value = number::parse(text, mark).ok_or_else(|| self.not_a_number(row, column))?;
            let index = (period.index - start.index) as usize;
            if !values[index].is_nan() {
                let earlier = self.grid.row_name(sources[index]);
                if values[index] != value {
                    return Err(self.grid.fault(row, column, format!("is a second value for {period}, which {earlier} also gives. Correct the period, or delete one.")));
                }
                warnings.push(format!(
                    "“{name}” has the same value twice for {period}, in {earlier} and {}. It is counted once.",
                    self.grid.row_name(row)
                ));
            }
            (values[index], sources[index]) = (value, row);
        }
        Ok(Series::new(name, start, &values))
    }

    fn not_a_number(&self, row: usize, column: usize) -> Error {
        let problem = match number::looks_numeric(self.grid.cell(row, column)) {
            true => "does not use the same decimal mark as the other numbers. Correct it.",
            false => "is not a number. Correct it, or leave the cell empty for a gap.",
        };
        self.grid.fault(row, column, problem)
    }

    fn no_numbers(&self, textual: &[usize]) -> Error {
        let word = textual
            .last()
            .and_then(|&column| Some((self.cells(column).find(|(_, text)| number::is_text(text))?.0, column)));
        let empty =
            || Error::File("The file has periods but no values. Put the numbers in a column beside them.".into());
        word.map_or_else(empty, |(row, column)| self.not_a_number(row, column))
    }

    fn notes(&self, keys: &[usize], ignored: &[usize], marks: &[DecimalMark]) -> Vec<String> {
        let (grid, axis) = (self.grid, self.axis);
        let columns =
            |columns: &[usize]| list(&columns.iter().map(|&column| grid.column_name(column)).collect::<Vec<_>>());
        let (first, last) = (axis.rows[0], axis.rows[axis.rows.len() - 1]);
        let span = format!("from {} to {}", grid.row_name(first.0), grid.row_name(last.0));
        let periods = match axis.columns.first() {
            None => format!("There are no periods, so the values {span} are numbered in order."),
            Some(_) => format!("Periods are in {}, {span}, starting at {}.", columns(&axis.columns), first.1),
        };

        let notes = [
            Some(periods),
            (!keys.is_empty()).then(|| format!("Series are named by {}.", columns(keys))),
            marks.contains(&DecimalMark::Comma).then(|| "Commas are read as decimal marks.".to_owned()),
            (!ignored.is_empty()).then(|| format!("Not read as values: {}.", columns(ignored))),
        ];
        notes.into_iter().flatten().collect()
    }
}

impl Group {
    /// How many rows repeat an earlier row's period.
    fn repeats(&self) -> usize {
        let mut indices: Vec<i32> = self.rows.iter().map(|(_, period)| period.index).collect();
        indices.sort_unstable();
        indices.windows(2).filter(|pair| pair[0] == pair[1]).count()
    }

    /// One group for each text in a column, in order of first appearance.
    fn split(&self, grid: &Grid, column: usize) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for &(row, period) in &self.rows {
            let text = grid.cell(row, column);
            let place = *places.entry(text).or_insert_with(|| {
                groups.push(Self { name: self.name.iter().cloned().chain([tidy([text])]).collect(), rows: Vec::new() });
                groups.len() - 1
            });
            groups[place].rows.push((row, period));
        }
        groups
    }
}
