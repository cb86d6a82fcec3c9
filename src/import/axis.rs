//! Finding the time axis: which rows hold data, and the period of each.

use super::calendar;
use super::grid::Grid;
use super::label::{self, Label};
use super::number::{has_digit, looks_numeric};
use crate::series::{Frequency, Period};
use crate::{Error, Result};

/// How far from the corner the periods are looked for.
const MOST_LEADING_COLUMNS: usize = 30;
const PERIOD_HEADINGS: [&str; 14] = [
    "period",
    "year",
    "quarter",
    "month",
    "date",
    "time",
    "t",
    "index",
    "obs",
    "observation",
    "week",
    "day",
    "step",
    "ds",
];
const NOT_A_PERIOD: &str = "is not a period. Write periods like 2001, 2001Q1, 2001-03, Mar 2001 or 31/03/2001.";

pub(super) struct Axis {
    /// The columns that spell the period: none, one, or a year's and a quarter's or month's.
    pub(super) columns: Vec<usize>,
    /// Each data row, in the file's order. There is at least one.
    pub(super) rows: Vec<(usize, Period)>,
    /// Rows that have numbers but are labelled as something else, such as a total.
    pub(super) skipped: Vec<usize>,
}

/// A column's labels, by row.
struct Labels {
    columns: Vec<usize>,
    rows: Vec<usize>,
    labels: Vec<Label>,
}

impl Axis {
    /// Finds the periods, and transposes the grid if they run across.
    pub(super) fn find(grid: &mut Grid, season: usize) -> Result<Self> {
        let down = best_labels(grid, season);
        grid.transposed = true;
        let across = best_labels(grid, season);
        let variety = |labels: &Option<Labels>| labels.as_ref().map_or(0, Labels::variety);
        grid.transposed = variety(&across) > variety(&down).max(2);
        match if grid.transposed { across } else { down } {
            Some(labels) => Self::dated(grid, labels, season),
            None => Self::undated(grid, season),
        }
    }

    fn dated(grid: &Grid, Labels { columns, rows, labels }: Labels, season: usize) -> Result<Self> {
        let column = columns[columns.len() - 1];
        let periods =
            calendar::resolve(&labels, season).map_err(|(place, problem)| grid.fault(rows[place], column, problem))?;
        let (first, last) = (rows[0], rows[rows.len() - 1]);
        let has_heading_above = |row: usize| {
            (0..row).any(|above| {
                !grid.cell(above, column).is_empty() && grid.row(above).filter(|text| !text.is_empty()).count() > 1
            })
        };
        let mut skipped = Vec::new();
        for row in (first.saturating_sub(1)..grid.rows()).filter(|row| rows.binary_search(row).is_err()) {
            let mut values = grid.row(row).enumerate().filter(|(other, _)| !columns.contains(other));
            let Some((value_column, _)) = values.find(|(_, text)| looks_numeric(text)) else { continue };
            // Numbers without a period are a total or a heading only outside the table and beside plain words.
            let (text, is_inside) = (grid.cell(row, column), (first..last).contains(&row));
            if text.is_empty() && (is_inside || row < first && has_heading_above(row)) {
                return Err(grid.fault(row, value_column, "has no period. Give it one, or delete it."));
            } else if has_digit(text) && row <= last + 1 || is_inside {
                let problem = if label::parse(text).is_some() { calendar::MIXED } else { NOT_A_PERIOD };
                return Err(grid.fault(row, column, problem));
            } else if row > first {
                skipped.push(row);
            }
        }
        Ok(Self { columns, rows: rows.into_iter().zip(periods).collect(), skipped })
    }

    /// Without periods, the rows of numbers are counted from 1. An empty row among them is a gap.
    fn undated(grid: &Grid, season: usize) -> Result<Self> {
        let has_number = |row: &usize| grid.row(*row).any(looks_numeric);
        let (Some(first), Some(last)) = ((0..grid.rows()).find(has_number), (0..grid.rows()).rfind(has_number)) else {
            return Err(Error::File(
                "The file has no numbers. It needs a column of periods and a column of values.".into(),
            ));
        };
        // Words beside the numbers are most likely periods in a form that was not understood.
        let is_label =
            |text: &str| super::number::is_text(text) || label::parse(text).is_some() && !looks_numeric(text);
        if let Some(column) =
            (0..grid.columns()).find(|&column| grid.columns() > 1 && is_label(grid.cell(first, column)))
        {
            return Err(grid.fault(first, column, NOT_A_PERIOD));
        }
        // A single word with a digit at either end of a lone column is a mistyped value, not a heading or a footer.
        let is_slip = |&row: &usize| {
            grid.cell(row, 0).starts_with(|c: char| c.is_ascii_digit()) && !grid.cell(row, 0).contains(' ')
        };
        if let Some(row) = first.checked_sub(1).into_iter().chain([last + 1]).find(is_slip) {
            return Err(grid.fault(row, 0, "is not a number. Correct it, or delete it."));
        }
        let period = |row: usize| Period { frequency: Frequency::Undated(season), index: (row - first + 1) as i32 };
        Ok(Self {
            columns: Vec::new(),
            rows: (first..=last).map(|row| (row, period(row))).collect(),
            skipped: Vec::new(),
        })
    }
}

/// The column that is most clearly periods: spelled-out ones before bare numbers, then the most varied, then the leftmost.
fn best_labels(grid: &Grid, season: usize) -> Option<Labels> {
    if grid.columns() < 2 {
        return None;
    }
    let columns = 0..grid.columns().min(MOST_LEADING_COLUMNS);
    let spelled =
        columns.clone().rev().filter_map(|column| Labels::read(grid, column, false)).max_by_key(Labels::variety);
    let bare = || {
        let mut candidates = columns.clone().filter_map(|column| Labels::read(grid, column, true));
        candidates
            .find_map(|labels| labels.with_parts(grid).or_else(|| labels.are_periods(grid, season).then_some(labels)))
    };
    match spelled {
        Some(labels) if labels.variety() > 2 => Some(labels),
        few => columns.clone().find_map(|column| Labels::decimal_years(grid, column)).or_else(bare).or(few),
    }
}

impl Labels {
    /// The labels of a column that mostly holds them. `bare` admits those that could just as well be numbers.
    fn read(grid: &Grid, column: usize, bare: bool) -> Option<Self> {
        const MOST_PREAMBLE: usize = 200;
        let mut found = Self { columns: vec![column], rows: Vec::new(), labels: Vec::new() };
        let (mut others, mut others_within) = (0, 0);
        for row in (0..grid.rows()).filter(|&row| !grid.cell(row, column).is_empty()) {
            let text = grid.cell(row, column);
            match label::parse(text).filter(|_| bare || !looks_numeric(text)) {
                Some(label) => {
                    others_within += if found.rows.is_empty() { 0 } else { others };
                    others = 0;
                    found.rows.push(row);
                    found.labels.push(label);
                }
                None if others + others_within > MOST_PREAMBLE + found.rows.len() => break,
                None => others += 1,
            }
        }
        // A date alone in its row is a title's or a footer's, unless it continues the table.
        let is_alone = |row: usize| grid.row(row).filter(|text| !text.is_empty()).count() == 1;
        while found.rows.len() > 2 && is_alone(found.rows[0]) && found.rows[1] > found.rows[0] + 1 {
            found.rows.remove(0);
            found.labels.remove(0);
        }
        (found.rows.len() > others_within).then_some(found)
    }

    /// Years with fractions, as R writes time: 2012, 2012.25, 2012.5.
    fn decimal_years(grid: &Grid, column: usize) -> Option<Self> {
        let year = |row: usize| {
            Some((row, grid.cell(row, column).parse().ok().filter(|year: &f64| (1800.0..2100.0).contains(year))?))
        };
        let (rows, years): (Vec<usize>, Vec<f64>) =
            (0..grid.rows().min(10)).find_map(year).map(|(first, _)| (first..grid.rows()).map_while(year).unzip())?;
        let is_spaced = |months: f64| {
            years.len() > 4 && years.windows(2).all(|pair| (12.0 * (pair[1] - pair[0]) - months).abs() < 0.02)
        };
        let label = |year: &f64| Label::Date((year + 0.01) as i32, ((year + 0.01).fract() * 12.0) as i32 + 1, 1);
        (is_spaced(3.0) || is_spaced(1.0)).then(|| Self {
            columns: vec![column],
            rows,
            labels: years.iter().map(label).collect(),
        })
    }

    fn variety(&self) -> usize {
        self.labels.iter().collect::<std::collections::BTreeSet<_>>().len()
    }

    fn heading<'a>(&self, grid: &'a Grid, column: usize) -> &'a str {
        (0..self.rows[0]).rev().map(|row| grid.cell(row, column)).find(|text| !text.is_empty()).unwrap_or("")
    }

    /// Bare numbers are periods when their heading says so, or when they run in order at a regular spacing.
    fn are_periods(&self, grid: &Grid, season: usize) -> bool {
        let column = self.columns[0];
        let is_named = PERIOD_HEADINGS.contains(&self.heading(grid, column).to_lowercase().as_str());
        let leads = || (0..column).all(|before| !looks_numeric(grid.cell(self.rows[0], before)));
        let indices: Vec<i32> =
            calendar::resolve(&self.labels, season).iter().flatten().map(|period| period.index).collect();
        let moves =
            |direction: i32| indices.windows(2).filter(|pair| (pair[1] - pair[0]).signum() == direction).count();
        let (rises, falls) = (moves(1), moves(-1));
        let is_in_order = rises.max(falls) > 3 * rises.min(falls);

        // Under the heading "Index" are more often prices than periods.
        let is_index = self.heading(grid, column).eq_ignore_ascii_case("index");
        let repeats_in_blocks = 2 * (rises + falls) < self.labels.len();
        let is_plausible = match self.labels.iter().min() {
            Some(&Label::Whole(first)) => first <= 1 && column == 0 || (1800..2100).contains(&first) || first > 10_000,
            _ => true,
        };
        is_named && !is_index || is_plausible && leads() && is_in_order && !repeats_in_blocks && self.variety() > 2
    }

    /// Years joined with a neighbouring column of quarters or months. A year may be given only on its first row.
    fn with_parts(&self, grid: &Grid) -> Option<Self> {
        let year_column = self.columns[0];
        if !self.labels.iter().all(|label| matches!(label, Label::Whole(year) if label::is_year(*year))) {
            return None;
        }
        [year_column + 1, year_column.wrapping_sub(1)].into_iter().filter(|&column| column < grid.columns()).find_map(
            |column| {
                let heading = self.heading(grid, column);
                let mut joined = Self { columns: vec![year_column, column], rows: Vec::new(), labels: Vec::new() };
                let mut year = 0;
                for row in self.rows[0]..grid.rows() {
                    if !grid.cell(row, year_column).is_empty() {
                        year = grid.cell(row, year_column).parse().unwrap_or(0);
                    }
                    if let Some(label) = label::parse_within_year(year, grid.cell(row, column), heading) {
                        joined.rows.push(row);
                        joined.labels.push(label);
                    }
                }
                (2 * joined.rows.len() > self.rows.len()).then_some(joined)
            },
        )
    }
}
