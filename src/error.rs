//! Everything that can go wrong, as plain data that crosses workers. Each message names a cause and a remedy.

use serde::{Deserialize, Serialize};

use crate::series::{Period, Series};

/// The result of anything that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a file was not read or a model not fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each message shows what its fields hold")]
pub enum Error {
    /// A file as a whole cannot be read.
    #[error("{0}")]
    File(String),

    /// One cell of a file cannot be read. Rows count from 1, and columns are lettered as in a spreadsheet.
    #[error("Row {row}, column {column}: “{text}” {problem}")]
    Cell { row: usize, column: String, text: String, problem: String, question: Option<Question> },

    /// One sheet of a workbook cannot be read.
    #[error("Sheet “{0}”: {1}")]
    Sheet(String, Box<Error>),

    /// A file is beyond a limit.
    #[error("The file {0}, which is the limit. Keep only the series that you need.")]
    TooLarge(String),

    /// A setting is out of range.
    #[error("{setting} is {value}, but must be {allowed}.")]
    Setting { setting: String, value: String, allowed: String },

    /// There are too few values for the model.
    #[error("{model} needs at least {needed} values here, and has {found}. Use more data or a simpler model.")]
    TooShort { model: String, needed: usize, found: usize },

    /// A method for positive values met another.
    #[error("{method} values above zero, but {period} is {value}. {remedy}.")]
    NotPositive { method: String, period: Period, value: f64, remedy: String },

    /// The model does not suit the series, or has no usable estimate.
    #[error("{0}")]
    Unfit(String),

    /// The worker that ran the job stopped unexpectedly.
    #[error(
        "The calculation stopped unexpectedly. Your data and other models are safe. Try again or change a setting."
    )]
    Crashed,
}

/// Something that a file leaves open, and only its user can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// Whether its numbers have a decimal point or a decimal comma.
    DecimalMark,
    /// Whether its dates have the day or the month first.
    DateOrder,
    /// How its daily or weekly readings become months.
    Aggregate,
    /// Whether words among its values are gaps.
    Gap,
}

impl Question {
    /// The doubt, in words that follow a cell's text.
    pub(crate) fn doubt(self) -> &'static str {
        match self {
            Self::DecimalMark => {
                "may have a decimal mark or a thousands separator. Say which decimal mark the file uses."
            }
            Self::Gap => "is not a number. Correct it, or leave the cell empty for a gap.",
            Self::DateOrder => "may have the day or the month first. Say which.",
            Self::Aggregate => {
                "is one of several dates in its month. Say how to make months of daily or weekly readings."
            }
        }
    }
}

impl Error {
    /// What the user could say to put it right.
    pub fn question(&self) -> Option<Question> {
        match self {
            Self::Cell { question, .. } => *question,
            Self::Sheet(_, error) => error.question(),
            _ => None,
        }
    }

    /// The error with the name of its sheet, if that has one.
    pub(crate) fn on_sheet(self, name: &str) -> Self {
        if name.is_empty() { self } else { Self::Sheet(name.into(), Box::new(self)) }
    }

    pub(crate) fn setting(setting: &str, value: impl ToString, allowed: impl Into<String>) -> Self {
        Self::Setting { setting: setting.into(), value: value.to_string(), allowed: allowed.into() }
    }

    pub(crate) fn require_within<T: PartialOrd + std::fmt::Display>(
        setting: &str,
        value: T,
        low: T,
        high: T,
    ) -> Result<()> {
        let within = low <= value && value <= high;
        if within { Ok(()) } else { Err(Self::setting(setting, value, format!("from {low} to {high}"))) }
    }

    pub(crate) fn require_values(model: &str, needed: usize, found: usize) -> Result<()> {
        if found >= needed { Ok(()) } else { Err(Self::TooShort { model: model.into(), needed, found }) }
    }

    pub(crate) fn require_positive(series: &Series, method: &str, remedy: &str) -> Result<()> {
        match series.observations().find(|&(_, value)| value <= 0.0) {
            Some((period, value)) => {
                Err(Self::NotPositive { method: method.into(), period, value, remedy: remedy.into() })
            }
            None => Ok(()),
        }
    }
}
