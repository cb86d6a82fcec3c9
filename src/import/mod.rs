//! Reading series from a file: bytes become a grid, one of its columns the periods, and the others series.

mod axis;
mod calendar;
mod grid;
mod label;
mod layout;
mod number;
mod year_grid;

use serde::{Deserialize, Serialize};

use crate::series::{Frequency, Period, Series};
use crate::{Error, Result};
use axis::Axis;
use grid::Grid;
pub use number::DecimalMark;

/// The size of the largest file that is read, in bytes.
pub const LARGEST_FILE: usize = 100_000_000;

/// What a file cannot say for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadOptions {
    /// The season length of undated series. Without it they have no season.
    pub season: Option<usize>,
    /// The decimal mark. Without it, the numbers must show which it is.
    pub decimal_mark: Option<DecimalMark>,
}

/// What was found in a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    /// At least one series, each with its own name.
    pub series: Vec<Series>,
    /// How the file was read.
    pub notes: Vec<String>,
    /// What could not be read.
    pub warnings: Vec<String>,
}

/// Reads a CSV file, or cells copied from a spreadsheet.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    require_readable_size(bytes.len())?;
    let season = options.season.unwrap_or(1);
    Error::require_within("The season length", season, 1, Frequency::LONGEST_SEASON)?;
    let mut grid = Grid::parse(bytes)?;
    let axis = Axis::find(&mut grid, season)?;
    let mut reading = layout::read_series(&grid, &axis, options.decimal_mark)?;
    year_grid::join(&mut reading.series);
    Ok(reading)
}

/// Refuses a file that is too large, before it is loaded.
pub fn require_readable_size(bytes: usize) -> Result<()> {
    if bytes <= LARGEST_FILE {
        return Ok(());
    }
    let (size, limit) = (bytes.div_ceil(1_000_000), LARGEST_FILE / 1_000_000);
    Err(Error::File(format!("The file is {size} MB, and the limit is {limit} MB. Keep only the series that you need.")))
}

/// Reads one period, as a user would type it, for a series of this frequency.
pub fn parse_period(text: &str, frequency: Frequency) -> Option<Period> {
    calendar::period_of(label::parse(text)?, frequency)
}

/// Reads a typed or pasted list of numbers, or says which is not one.
pub fn parse_numbers(text: &str) -> std::result::Result<Vec<f64>, String> {
    let words = text
        .split(|c: char| c.is_whitespace() || c == ';')
        .map(|word| word.trim_end_matches(','))
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            number::parse(word, DecimalMark::Point)
                .ok_or_else(|| format!("“{word}” is not a number. Put a space between values."))
        })
        .collect()
}

/// `name`, or else the first of `name (2)`, `name (3)`, … that is not taken.
pub fn unique_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|copy: usize| format!("{name} ({copy})"));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}
