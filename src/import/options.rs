//! What a file cannot say for itself.

use serde::{Deserialize, Serialize};

use super::{CellRange, DecimalMark};
use crate::series::Aggregate;

/// Corrections to a reading. Whatever is `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    /// The one sheet to read.
    pub sheet: Option<String>,
    /// The cells that hold the periods and values. Headings may be outside it.
    pub range: Option<CellRange>,
    /// The way that time runs.
    pub direction: Option<Direction>,
    /// The order of a date's numbers.
    pub date_order: Option<DateOrder>,
    /// The decimal mark.
    pub decimal_mark: Option<DecimalMark>,
    /// How daily or weekly readings become months.
    pub aggregate: Option<Aggregate>,
    /// Whether words among the values, such as "TBC", are gaps and not faults.
    pub words_are_gaps: bool,
    /// The season length of undated series. Without it they have no season.
    pub season: Option<usize>,
}

/// The way that time runs on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// A row for each period.
    Down,
    /// A column for each period.
    Across,
}

/// The order of the numbers in a date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DateOrder {
    /// 31/03/2001
    DayFirst,
    /// 03/31/2001
    MonthFirst,
    /// 01-03-31
    YearFirst,
}
