//! Naming columns from the rows above them.

use std::collections::HashSet;
use std::ops::Range;

use super::axis::Axis;
use super::number::{is_wordy, looks_numeric};
use super::words;
use crate::notation::tidy;

/// Metadata may stack this high over a table.
const MOST_ROWS: usize = 40;
const LONGEST_PART: usize = 200;

/// The headings of a table's columns.
#[derive(Clone, Default)]
pub(super) struct Headings {
    /// The rows that they come from, top first.
    pub(super) rows: Vec<usize>,
    /// The top of the whole block, metadata included.
    pub(super) top: usize,
    /// For each column of the view, a part from each of those rows.
    parts: Vec<Vec<String>>,
    first_column: usize,
}

impl PartialEq for Headings {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl Headings {
    /// The headings within `rows`, over a table with numbers in `values`.
    pub(super) fn find(axis: &Axis, rows: Range<usize>, values: &[usize]) -> Self {
        let view = &axis.view;
        let block = block(axis, rows.clone(), values);
        let used = telling_rows(axis, &block, values);
        let (mut carried, mut parts) = (vec![""; used.len()], Vec::new());
        for column in view.columns.clone() {
            // A heading reaches rightwards over blanks, until one above it changes. The lowest never does.
            let mut is_new = false;
            for (level, &row) in used.iter().enumerate() {
                let text = view.cell(row, column);
                is_new |= !text.is_empty();
                if is_new || level + 1 == used.len() {
                    carried[level] = text;
                }
            }
            let mut own: Vec<String> = carried
                .iter()
                .map(|text| tidy(&text[..text.floor_char_boundary(LONGEST_PART)]))
                .filter(|text| !text.trim_matches(['-', '.']).is_empty())
                .collect();
            // A unit in brackets continues the heading above it.
            own.dedup_by(|lower, upper| {
                lower == upper
                    || lower.starts_with('(') && {
                        *upper = format!("{upper} {lower}");
                        true
                    }
            });
            parts.push(own);
            if axis.columns.contains(&column) {
                carried.fill("");
            }
        }
        Self { top: block.first().copied().unwrap_or(rows.end), rows: used, parts, first_column: view.columns.start }
    }

    pub(super) fn of(&self, column: usize) -> &[String] {
        self.parts.get(column - self.first_column).map_or(&[], Vec::as_slice)
    }

    /// A column's lowest heading.
    pub(super) fn lowest(&self, column: usize) -> &str {
        self.of(column).last().map_or("", String::as_str)
    }
}

/// The rows with text over the values, going up from the data until a blank row ends them. Top first.
fn block(axis: &Axis, rows: Range<usize>, values: &[usize]) -> Vec<usize> {
    let view = &axis.view;
    let (mut block, mut is_past_blank) = (Vec::new(), false);
    for row in rows.rev() {
        let over_values = || values.iter().map(|&column| view.cell(row, column)).filter(|text| !text.is_empty());
        let count = over_values().count();
        let is_data = axis.columns.iter().any(|&column| super::label::parse(view.cell(row, column)).is_some());
        if is_data && over_values().any(looks_numeric) {
            continue;
        } else if count == 0 {
            is_past_blank |= !block.is_empty() && view.filled(row).next().is_none();
        } else if is_past_blank && count < 2 || block.len() == MOST_ROWS {
            break;
        } else {
            block.push(row);
            is_past_blank = false;
        }
    }
    block.reverse();
    block
}

/// The rows of a block that make the names. Stacked headings all do. Of rows with a label of their own, such as
/// "Units", only the likeliest does, and as many more as it takes to tell the columns apart.
fn telling_rows(axis: &Axis, block: &[usize], values: &[usize]) -> Vec<usize> {
    let view = &axis.view;
    let label = |row: usize| axis.columns.iter().map(|&column| view.cell(row, column)).find(|text| !text.is_empty());
    let cells = |row: usize| values.iter().map(move |&column| view.cell(row, column));
    let variety = |rows: &[usize]| {
        let names = values.iter().map(|&column| rows.iter().map(|&row| view.cell(row, column)).collect::<Vec<_>>());
        names.collect::<HashSet<_>>().len()
    };
    // A title stays in the first column. A number that counts the series is no name.
    let is_stacked =
        |&row: &usize| label(row).is_none() && (block.len() == 1 || !view.is_turned || cells(row).any(is_wordy));
    let (mut used, mut labelled): (Vec<usize>, Vec<usize>) = block.iter().copied().partition(is_stacked);
    let is_headed_as_periods = |row: usize| label(row).is_some_and(|text| words::heads(text, words::PERIOD));
    let is_name = |text: &str| is_wordy(text) && super::label::parse(text).is_none();
    let is_main = |row: usize| is_headed_as_periods(row) && (block.last() == Some(&row) || cells(row).any(is_name));
    labelled.reverse();
    labelled.sort_by_cached_key(|&row| {
        let is_title = label(row).is_some_and(|text| words::mentions(text, words::TITLE));
        let is_name = cells(row).any(is_name) && !label(row).is_some_and(|text| words::mentions(text, words::REMARK));
        let letters: usize = cells(row).map(|text| text.chars().take(20).filter(|c| c.is_lowercase()).count()).sum();
        std::cmp::Reverse((
            is_main(row),
            is_name,
            is_title,
            variety(&[row]),
            if values.len() > 1 { letters } else { 0 },
        ))
    });
    for (rank, row) in labelled.into_iter().enumerate() {
        let is_wanted = rank == 0 && (used.is_empty() || is_main(row) || used[0] > row && used[0] == row + 1);
        if is_wanted || variety(&used) < values.len() && variety(&[&used[..], &[row]].concat()) > variety(&used) {
            used.push(row);
        }
    }
    used.sort_unstable();
    used
}

/// What a sheet says that it is: the text beside a label such as "Series title", or else its first line.
pub(super) fn title(axis: &Axis, above: usize) -> Option<String> {
    let sheet = if axis.view.is_turned { axis.view.turned() } else { axis.view.clone() };
    let end = if axis.view.is_turned { axis.columns.iter().copied().min()? } else { above };
    let lines: Vec<Vec<&str>> =
        (0..end.min(MOST_ROWS)).map(|row| sheet.filled(row).map(|(_, text)| text).collect()).collect();
    let labelled =
        lines.iter().find(|line| line.len() == 2 && words::mentions(line[0], words::TITLE)).map(|line| line[1]);
    labelled.or_else(|| lines.iter().find(|line| line.len() == 1).map(|line| line[0])).map(tidy)
}
