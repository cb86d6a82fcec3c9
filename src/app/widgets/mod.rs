//! The parts that steps are made of.

mod chart;
mod chooser;
mod fields;
mod notice;
mod outcome;
mod settings;
mod table;
mod term;

pub(super) use chart::ChartView;
pub(super) use chooser::SeriesChooser;
pub(super) use fields::{Checkbox, NumberField, Select, TextField, choices, order_choices};
pub(super) use notice::{Notice, Tone, VerdictBadge, cautions};
pub(super) use outcome::{BatchProgress, Outcome, Working};
pub(super) use settings::Settings;
pub(super) use table::TableView;
pub(super) use term::Term;
