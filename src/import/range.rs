//! Cells as a spreadsheet names them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// A block of cells, such as `A22:U46`. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRange {
    /// The row and column of its top left cell.
    pub first: (usize, usize),
    /// Those of its bottom right cell.
    pub last: (usize, usize),
}

impl CellRange {
    /// The block with these opposite corners.
    pub fn between(a: (usize, usize), b: (usize, usize)) -> Self {
        Self { first: (a.0.min(b.0), a.1.min(b.1)), last: (a.0.max(b.0), a.1.max(b.1)) }
    }

    /// Whether a cell is in it.
    pub fn contains(self, (row, column): (usize, usize)) -> bool {
        (self.first.0..=self.last.0).contains(&row) && (self.first.1..=self.last.1).contains(&column)
    }
}

/// A column's name: A to Z, then AA.
pub fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn parse_cell(text: &str) -> Option<(usize, usize)> {
    let text = text.trim().replace('$', "").to_ascii_uppercase();
    let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_uppercase()).filter(|&end| end <= 4)?);
    let column = letters.bytes().fold(0, |column, letter| 26 * column + usize::from(letter - b'A') + 1);
    Some((digits.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

impl FromStr for CellRange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let corners = text.split_once(':').and_then(|(a, b)| Some(Self::between(parse_cell(a)?, parse_cell(b)?)));
        corners.ok_or_else(|| Error::setting("The range", format!("“{text}”"), "two corners, such as A5:F40"))
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}:{}{}", letters(self.first.1), self.first.0 + 1, letters(self.last.1), self.last.0 + 1)
    }
}
