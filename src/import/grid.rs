//! A sheet as rows and columns of text, and a way of looking at part of one.

use std::ops::Range;

use super::range::letters;
use super::{Limit, number};
use crate::{Error, Result};

/// Trimmed cells, kept in one string. Rows are numbered as in the file, blank ones included, but from 0.
#[derive(Default)]
pub(super) struct Grid {
    text: String,
    /// Where each cell ends in `text`.
    cell_ends: Vec<u32>,
    /// Whether a workbook stores each cell as a number, which settles its decimal mark.
    is_number: Vec<bool>,
    /// The number of cells up to the end of each row.
    row_ends: Vec<u32>,
    width: usize,
    /// What parts the cells of a text file.
    pub(super) separator: Option<u8>,
}

impl Grid {
    /// An empty grid whose text will not have to be moved as it grows.
    pub(super) fn with_room_for(bytes: usize) -> Self {
        Self { text: String::with_capacity(bytes), ..Self::default() }
    }

    /// Fills a cell that comes after all those filled so far.
    pub(super) fn push(&mut self, row: usize, column: usize, text: &str, is_number: bool) -> Result<()> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        self.width = self.width.max(if text.is_empty() { 0 } else { column + 1 });
        Limit::Cells.require((row + 1).saturating_mul(self.width.max(1)).max(self.cell_ends.len()))?;
        Limit::Unpacked.require(self.text.len())?;
        if row + 1 < self.row_ends.len() {
            return Err(Error::File("The sheet's cells are out of order. Open it and save it again.".into()));
        }
        self.row_ends.resize(row + 1, self.cell_ends.len() as u32);
        let place = self.cells_of(row).start + column;
        self.cell_ends.resize(place, self.text.len() as u32);
        self.is_number.resize(place, false);
        self.text.push_str(text);
        self.cell_ends.push(self.text.len() as u32);
        self.is_number.push(is_number);
        self.row_ends[row] = place as u32 + 1;
        Ok(())
    }

    fn cells_of(&self, row: usize) -> Range<usize> {
        let start = row.checked_sub(1).and_then(|before| self.row_ends.get(before)).map_or(0, |&end| end as usize);
        start..self.row_ends.get(row).map_or(start, |&end| end as usize)
    }

    fn place(&self, row: usize, column: usize) -> Option<usize> {
        self.cells_of(row).nth(column)
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        self.place(row, column).map_or("", |place| {
            let start = place.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
            &self.text[start as usize..self.cell_ends[place] as usize]
        })
    }

    /// The numbers of rows and of columns.
    pub(super) fn size(&self) -> (usize, usize) {
        (self.row_ends.len(), self.width)
    }

    /// The number of cells written on a line of a text file, empty ones included.
    pub(super) fn cells_on_line(&self, line: usize) -> usize {
        self.cells_of(line).len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

/// Part of a grid, turned so that time runs down. Headings may still be sought above its rows.
#[derive(Clone)]
pub(super) struct View<'a> {
    pub(super) grid: &'a Grid,
    /// Whether its rows are the file's columns.
    pub(super) is_turned: bool,
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl<'a> View<'a> {
    pub(super) fn turned(&self) -> Self {
        Self { grid: self.grid, is_turned: !self.is_turned, rows: self.columns.clone(), columns: self.rows.clone() }
    }

    /// A place in the file, from ours, or the other way round.
    pub(super) fn orient(&self, row: usize, column: usize) -> (usize, usize) {
        if self.is_turned { (column, row) } else { (row, column) }
    }

    /// A cell's text, which is empty beyond the grid's edge.
    pub(super) fn cell(&self, row: usize, column: usize) -> &'a str {
        let (row, column) = self.orient(row, column);
        self.grid.cell(row, column)
    }

    pub(super) fn is_stored_as_number(&self, row: usize, column: usize) -> bool {
        let (row, column) = self.orient(row, column);
        self.grid.place(row, column).is_some_and(|place| self.grid.is_number[place])
    }

    /// A row's cells that are not empty, each with its column.
    pub(super) fn filled(&self, row: usize) -> impl Iterator<Item = (usize, &'a str)> {
        self.columns.clone().map(move |column| (column, self.cell(row, column))).filter(|(_, text)| !text.is_empty())
    }

    /// The first column of a row that has a number, apart from `except`.
    pub(super) fn first_number(&self, row: usize, except: &[usize]) -> Option<usize> {
        let is_wanted = |&(column, text): &(usize, &str)| !except.contains(&column) && number::looks_numeric(text);
        self.filled(row).find(is_wanted).map(|(column, _)| column)
    }

    /// The nearest text above a cell.
    pub(super) fn above(&self, row: usize, column: usize) -> &'a str {
        (0..row).rev().map(|row| self.cell(row, column)).find(|text| !text.is_empty()).unwrap_or("")
    }

    /// What the user calls one of our rows: "row 7", or "column G" when turned.
    pub(super) fn row_name(&self, row: usize) -> String {
        if self.is_turned { format!("column {}", letters(row)) } else { format!("row {}", row + 1) }
    }

    /// What the user calls one of our columns.
    pub(super) fn column_name(&self, column: usize) -> String {
        self.turned().row_name(column)
    }

    /// An error that points at a cell. `problem` follows its text: "is not a number."
    pub(super) fn fault(&self, row: usize, column: usize, problem: impl Into<Problem>) -> Error {
        let (text, Problem(problem, question)) = (self.cell(row, column).chars().take(40).collect(), problem.into());
        let (row, column) = self.orient(row, column);
        Error::Cell { row: row + 1, column: letters(column), text, problem, question }
    }
}

/// What is wrong with a cell, and the question that would settle it.
pub(super) struct Problem(String, Option<crate::Question>);

impl<T: Into<String>> From<T> for Problem {
    fn from(words: T) -> Self {
        Self(words.into(), None)
    }
}

impl Problem {
    pub(super) fn asking(question: crate::Question) -> Self {
        Self(question.doubt().into(), Some(question))
    }
}
