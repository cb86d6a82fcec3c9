//! A table of results, and its plain-text and CSV forms.

use std::borrow::Cow;
use std::fmt;

use crate::notation::{fixed, signed_percent, significant};

/// One entry of a table. Numbers stay numbers until they are shown.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Words of ours or the user's.
    Text(String),
    /// A number with this many decimals.
    Fixed(f64, usize),
    /// A number with at least this many significant figures.
    Significant(f64, usize),
    /// A percentage.
    Percent(f64),
    /// A percentage, to the nearest whole one.
    Share(f64),
    /// A percentage change, shown with its sign.
    Change(f64),
    /// A p-value.
    Probability(f64),
    /// A number that does not exist.
    Absent,
}

impl Cell {
    /// Anything that can be written, as text.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// A whole number.
    pub fn count(count: usize) -> Self {
        Self::Fixed(count as f64, 0)
    }

    /// A number with this many decimals, if there is one.
    pub fn fixed(value: Option<f64>, decimals: usize) -> Self {
        Self::maybe(value, |value| Self::Fixed(value, decimals))
    }

    /// A number to four figures, if there is one.
    pub fn measure(value: Option<f64>) -> Self {
        Self::maybe(value, |value| Self::Significant(value, 4))
    }

    /// A number of some kind, if there is one.
    pub fn maybe(value: Option<f64>, kind: impl FnOnce(f64) -> Self) -> Self {
        value.filter(|value| value.is_finite()).map_or(Self::Absent, kind)
    }

    /// The number in full.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Fixed(value, _) | Self::Significant(value, _) => Some(value),
            Self::Percent(value) | Self::Share(value) | Self::Change(value) | Self::Probability(value) => Some(value),
            Self::Text(_) | Self::Absent => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Text(ref text) => text.clone(),
            Self::Fixed(value, decimals) => fixed(value, decimals),
            Self::Significant(value, figures) => significant(value, figures),
            Self::Percent(value) => fixed(value, 2) + "%",
            Self::Share(value) => fixed(value, 0) + "%",
            Self::Change(value) => signed_percent(value),
            Self::Probability(value) if value < 0.001 => "<0.001".into(),
            Self::Probability(value) => fixed(value, 3),
            Self::Absent => "–".into(),
        })
    }
}

/// A titled table whose first column names its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// One heading a column.
    pub headings: Vec<String>,
    /// One cell a column in each row.
    pub rows: Vec<Vec<Cell>>,
    /// A footnote, which may be empty.
    pub note: String,
    /// Whether the last row sums up those above it.
    pub has_total: bool,
}

impl Table {
    /// A table without a footnote.
    pub fn new(title: &str, headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let headings = headings.iter().map(|heading| heading.as_ref().to_owned()).collect();
        Self { title: title.into(), headings, rows: rows.into_iter().collect(), note: String::new(), has_total: false }
    }

    /// The table with a footnote.
    pub(crate) fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// The table without the columns whose every cell is blank text.
    pub(crate) fn without_blank_columns(mut self) -> Self {
        for column in (0..self.headings.len()).rev() {
            if self.rows.iter().all(|row| row[column] == Cell::text("")) {
                self.headings.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// A table of names and values, as one row under the names that have one.
    pub fn turned(self) -> Self {
        let (headings, row) = self
            .rows
            .into_iter()
            .filter(|pair| pair[1] != Cell::Absent)
            .map(|pair| (pair[0].to_string(), pair[1].clone()))
            .unzip();
        Self { headings, rows: vec![row], ..self }
    }

    /// Whether a column holds no words, and so aligns right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().all(|row| !matches!(&row[column], Cell::Text(text) if !text.is_empty()))
    }

    /// The table as CSV, with numbers in full.
    pub fn to_csv(&self) -> Vec<u8> {
        self.delimited(b',', "")
    }

    /// The same for a spreadsheet, which understands a percent sign.
    pub fn to_spreadsheet_csv(&self) -> Vec<u8> {
        self.delimited(b',', "%")
    }

    /// Whether a row sums up those above it.
    pub fn is_total(&self, row: &[Cell]) -> bool {
        self.has_total && self.rows.last().is_some_and(|last| std::ptr::eq(&last[..], row))
    }

    /// The table as a spreadsheet takes it from the clipboard.
    pub fn to_pasted(&self) -> String {
        String::from_utf8_lossy(&self.delimited(b'\t', "%")).into_owned()
    }

    fn delimited(&self, separator: u8, percent: &str) -> Vec<u8> {
        let field = |cell: &Cell| match cell {
            Cell::Text(text) => inert(text).into_owned(),
            Cell::Percent(value) | Cell::Share(value) | Cell::Change(value) => format!("{value}{percent}"),
            number => number.value().map(|value| value.to_string()).unwrap_or_default(),
        };
        let headings = self.headings.iter().map(|heading| inert(heading).into_owned()).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        for record in
            std::iter::once::<Vec<String>>(headings).chain(self.rows.iter().map(|row| row.iter().map(field).collect()))
        {
            // Writing to memory cannot fail.
            let _ = writer.write_record(record);
        }
        writer.into_inner().unwrap_or_default()
    }
}

/// Text that a spreadsheet will not run as a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    if text.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.rows.iter().map(|row| row.iter().map(Cell::to_string).collect());
        let lines: Vec<Vec<String>> = std::iter::once(self.headings.clone()).chain(body).collect();
        let layout = |column: usize| {
            (lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0), self.is_numeric(column))
        };
        let columns: Vec<(usize, bool)> = (0..self.headings.len()).map(layout).collect();
        writeln!(f, "{}", self.title)?;
        for line in &lines {
            let pad = |(text, &(width, right)): (&String, &(usize, bool))| {
                if right { format!("  {text:>width$}") } else { format!("  {text:<width$}") }
            };
            writeln!(f, "{}", line.iter().zip(&columns).map(pad).collect::<String>().trim_end())?;
        }
        if self.note.is_empty() { Ok(()) } else { writeln!(f, "  {}", self.note) }
    }
}
