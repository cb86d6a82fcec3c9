//! The tables under one time axis. A new one starts wherever new headings do.

use std::ops::Range;

use super::axis::Axis;
use super::calendar::Time;
use super::headings::Headings;
use super::number::{self, is_wordy, looks_numeric};
use super::words;
use crate::notation::tidy;

/// Enough of a column to tell what kind it is.
const SAMPLED_CELLS: usize = 200;

pub(super) struct Table<'a> {
    pub(super) axis: &'a Axis<'a>,
    pub(super) headings: Headings,
    pub(super) rows: Vec<(usize, Time)>,
    /// The first row after each line of words among the data, and those words.
    pub(super) sections: Vec<(usize, String)>,
}

impl<'a> Table<'a> {
    pub(super) fn find_all(axis: &'a Axis<'a>) -> Vec<Self> {
        let view = &axis.view;
        let whole = Self { axis, headings: Headings::default(), rows: axis.rows.clone(), sections: Vec::new() };
        let (values, _) = whole.columns();
        let values = if values.is_empty() { whole.other_columns().collect() } else { values };
        drop(whole);
        let is_heading = |row: usize| {
            2 * values.iter().filter(|&&column| is_wordy(view.cell(row, column))).count() > values.len()
                && !values.iter().any(|&column| looks_numeric(view.cell(row, column)))
        };
        let (mut tables, mut current, mut end) = (Vec::<Self>::new(), 0, 0);
        for run in axis.rows.chunk_by(|a, b| a.0 + 1 == b.0) {
            let gap = end..run[0].0;
            // One word beside the values, with no label and no space around it, is a remark on them.
            let is_remark =
                gap.len() == 1 && axis.columns.iter().all(|&column| view.cell(gap.start, column).is_empty());
            let headings = (tables.is_empty() || !is_remark && gap.clone().any(is_heading))
                .then(|| Headings::find(axis, gap.clone(), &values));
            let title = section_title(axis, gap, headings.as_ref());
            if let Some(headings) = headings {
                current = tables
                    .iter()
                    .rev()
                    .take(100)
                    .position(|table| table.headings == headings)
                    .map_or(tables.len(), |back| tables.len() - 1 - back);
                if current == tables.len() {
                    tables.push(Self { axis, headings, rows: Vec::new(), sections: Vec::new() });
                }
            }
            tables[current].sections.extend(title.map(|title| (run[0].0, title)));
            tables[current].rows.extend(run);
            end = run[run.len() - 1].0 + 1;
        }
        tables
    }

    pub(super) fn cells(&self, column: usize) -> impl Iterator<Item = (usize, &'a str)> {
        self.rows.iter().map(move |&(row, _)| (row, self.axis.view.cell(row, column)))
    }

    fn other_columns(&self) -> impl Iterator<Item = usize> {
        self.axis.view.columns.clone().filter(|column| !self.axis.columns.contains(column))
    }

    /// The columns that mostly hold numbers, and those that hold other text.
    pub(super) fn columns(&self) -> (Vec<usize>, Vec<usize>) {
        let is_numeric = |column: usize| {
            let filled = self.cells(column).filter(|(_, text)| !number::is_missing(text)).take(SAMPLED_CELLS);
            let votes: Vec<bool> = filled.map(|(_, text)| looks_numeric(text)).collect();
            !votes.is_empty() && 2 * votes.iter().filter(|&&vote| vote).count() >= votes.len()
        };
        let used = self.other_columns().filter(|&column| self.cells(column).any(|(_, text)| !text.is_empty()));
        used.partition(|&column| is_numeric(column))
    }

    pub(super) fn is_headed(&self, column: usize, list: &str) -> bool {
        words::heads(self.headings.lowest(column), list)
    }

    /// Whether a column comes before the periods.
    pub(super) fn leads(&self, column: usize) -> bool {
        self.axis.columns.first().is_some_and(|&periods| column < periods)
    }

    /// The heading of the run of columns that one is in, as a sheet with periods across sets its rows in sections.
    pub(super) fn column_section(&self, column: usize) -> Option<String> {
        const FURTHEST: usize = 200;
        let view = &self.axis.view;
        let is_bare = |column: usize| {
            self.cells(column).take(SAMPLED_CELLS).all(|(_, text)| !looks_numeric(text))
                || self.axis.columns.contains(&column)
        };
        let edge =
            (column.saturating_sub(FURTHEST).max(view.columns.start)..column).rfind(|&before| is_bare(before))?;
        let heading = |column: usize| Some(tidy(view.above(self.rows[0].0, column))).filter(|text| !text.is_empty());
        if self.axis.columns.contains(&edge) {
            let before = (edge.saturating_sub(3)..edge).rev().take_while(|&before| is_bare(before)).find_map(heading);
            before.or_else(|| heading(edge).filter(|text| !words::heads(text, words::PERIOD)))
        } else {
            heading(edge).or_else(|| heading(edge + 1).filter(|_| edge + 1 < column))
        }
    }
}

/// The last lines of words in a gap between data rows: those under any headings, or else the one above them.
fn section_title(axis: &Axis, gap: Range<usize>, headings: Option<&Headings>) -> Option<String> {
    let view = &axis.view;
    let line = |row: usize| {
        let (_, text) = view.filled(row).next().filter(|&(_, text)| is_wordy(text))?;
        view.first_number(row, &[]).is_none().then(|| tidy(text))
    };
    let below = headings.and_then(|headings| headings.rows.last()).map_or(gap.start, |bottom| bottom + 1);
    let mut lines: Vec<String> = (below..gap.end).rev().filter_map(line).take(2).collect();
    lines.reverse();
    let above = || (gap.start..headings?.top).rev().find_map(line);
    if lines.is_empty() { above() } else { Some(lines.join(" · ")) }
}
