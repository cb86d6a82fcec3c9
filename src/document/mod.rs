//! A whole account, such as a client report or a study, and its forms: a page, a workbook and plain text.

mod budget;
mod html;
mod workbook;

use std::fmt;

use crate::charts::Chart;
use crate::report::Table;

/// A titled run of sections.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// What it is.
    pub title: String,
    /// A line under that.
    pub subtitle: String,
    /// Its contents.
    pub sections: Vec<Section>,
}

/// One piece of a document.
#[derive(Clone, Debug, PartialEq)]
pub enum Section {
    /// The start of a part.
    Heading(String),
    /// A sentence that carries a finding.
    Finding(String),
    /// A paragraph.
    Text(String),
    /// A paragraph that must not be missed.
    Caution(String),
    /// A list.
    Points(Vec<String>),
    /// Figures to take away: each one's name, its value and a few words.
    KeyFigures(Vec<[String; 3]>),
    /// A table.
    Table(Table),
    /// Charts, under a title unless that is empty.
    Figure(String, Vec<Chart>),
    /// A table that only the workbook has room for.
    Data(Table),
}

impl Document {
    /// A document of those sections that are not empty.
    pub fn new(title: &str, subtitle: &str, mut sections: Vec<Section>) -> Self {
        sections.retain(|section| match section {
            Section::Heading(text) | Section::Finding(text) | Section::Text(text) | Section::Caution(text) => {
                !text.is_empty()
            }
            Section::Points(points) => !points.is_empty(),
            Section::KeyFigures(figures) => !figures.is_empty(),
            Section::Table(table) | Section::Data(table) => !table.rows.is_empty(),
            Section::Figure(_, charts) => !charts.is_empty(),
        });
        Self { title: title.into(), subtitle: subtitle.into(), sections }
    }
}

impl Section {
    /// Its words, a line each, unless it is a table or a figure.
    fn lines(&self) -> Vec<String> {
        match self {
            Self::Heading(text) | Self::Finding(text) | Self::Text(text) | Self::Caution(text) => vec![text.clone()],
            Self::Points(points) => points.clone(),
            Self::KeyFigures(figures) => {
                figures.iter().map(|[name, value, words]| format!("{name}: {value}. {words}.")).collect()
            }
            Self::Table(_) | Self::Figure(..) | Self::Data(_) => Vec::new(),
        }
    }
}

/// Whether charts are plain enough to stand two abreast. Those with several labelled lines need the full width.
pub fn are_paired(charts: &[Chart]) -> bool {
    charts.len() > 1 && charts.iter().all(|chart| chart.layers.iter().filter(|layer| layer.labelled).count() <= 2)
}

/// The words and tables, for a terminal.
impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sections.iter().try_for_each(|section| match section {
            Section::Table(table) => writeln!(f, "{table}"),
            Section::Figure(..) | Section::Data(_) => Ok(()),
            words => writeln!(f, "{}\n", words.lines().join("\n")),
        })
    }
}
