//! How a sheet was read: in words, and as an excerpt with each cell's role.

use serde::{Deserialize, Serialize};

use super::grid::{Grid, View};
use crate::notation::list;
use crate::{Error, Question};

/// An excerpt has this many of the first rows and of the last, and likewise of the columns.
const SHOWN_ROWS: (usize, usize) = (110, 10);
const SHOWN_COLUMNS: (usize, usize) = (24, 4);
const LONGEST_TEXT: usize = 60;
const MOST_REMARKS: usize = 20;

/// What a cell was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A period.
    Period,
    /// Part of a series' name.
    Name,
    /// A value, or a gap.
    Value,
}

/// How one sheet was read. A text file has one, with no name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetAccount {
    /// The sheet's name.
    pub name: String,
    /// The number of series found.
    pub count: usize,
    /// How it was read.
    pub notes: Vec<String>,
    /// What could not be read.
    pub warnings: Vec<String>,
    /// What the user could say to have more of it read.
    pub questions: Vec<Question>,
    /// The rows shown, counted from 0.
    pub rows: Vec<usize>,
    /// The columns shown.
    pub columns: Vec<usize>,
    /// The text and role of each cell shown, by row.
    pub cells: Vec<Vec<(String, Option<Role>)>>,
    gap_marks: Vec<String>,
    left_out: usize,
    unlisted_warnings: usize,
}

impl SheetAccount {
    pub(super) fn new(name: &str, grid: &Grid) -> Self {
        let ends = |count: usize, (head, tail): (usize, usize)| {
            (0..count.min(head)).chain(count.saturating_sub(tail).max(head)..count).collect::<Vec<_>>()
        };
        let (rows, columns) = (ends(grid.size().0, SHOWN_ROWS), ends(grid.size().1, SHOWN_COLUMNS));
        let cell = |row: usize, column: usize| (grid.cell(row, column).chars().take(LONGEST_TEXT).collect(), None);
        let cells = rows.iter().map(|&row| columns.iter().map(|&column| cell(row, column)).collect()).collect();
        Self { name: name.into(), rows, columns, cells, ..Self::default() }
    }

    /// Gives a role to the cells where some of a view's rows, in order, cross some of its columns.
    pub(super) fn mark(&mut self, view: &View, role: Role, rows: &[usize], columns: &[usize]) {
        let mut columns = columns.to_vec();
        columns.sort_unstable();
        for (&row, cells) in self.rows.iter().zip(&mut self.cells) {
            for (&column, (_, own)) in self.columns.iter().zip(cells) {
                let (row, column) = view.orient(row, column);
                if rows.binary_search(&row).is_ok() && columns.binary_search(&column).is_ok() {
                    *own = Some(role);
                }
            }
        }
    }

    pub(super) fn note(&mut self, note: String) {
        if self.notes.len() < MOST_REMARKS && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(super) fn note_gap(&mut self, mark: &str) {
        if !mark.is_empty() && self.gap_marks.len() < 8 && !self.gap_marks.iter().any(|known| known == mark) {
            self.gap_marks.push(mark.into());
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        match self.warnings.len() {
            MOST_REMARKS => self.unlisted_warnings += 1,
            _ if self.warnings.contains(&warning) => {}
            _ => self.warnings.push(warning),
        }
    }

    pub(super) fn leave_out(&mut self, what: &str, error: Error) {
        self.questions.extend(error.question().filter(|question| !self.questions.contains(question)));
        // What was left out matters most, so it comes first.
        if self.warnings.len() == MOST_REMARKS {
            self.warnings.pop();
            self.unlisted_warnings += 1;
        }
        self.warnings.insert(self.left_out.min(self.warnings.len()), format!("{what} was left out. {error}"));
        self.left_out += 1;
    }

    /// Adds the remarks that sum up.
    pub(super) fn close(&mut self) {
        let marks: Vec<String> = self.gap_marks.drain(..).map(|mark| format!("“{mark}”")).collect();
        self.notes.extend((!marks.is_empty()).then(|| format!("Read as gaps: {}.", list(&marks))));
        self.warnings.extend(
            (self.unlisted_warnings > 0).then(|| format!("There are {} more warnings.", self.unlisted_warnings)),
        );
    }
}
