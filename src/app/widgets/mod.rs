//! The parts that steps are made of.

mod chart;
mod chooser;
mod exports;
mod fields;
mod notice;
mod outcome;
mod settings;
mod table;
mod term;

pub(super) use chart::ChartView;
pub(super) use chooser::SeriesChooser;
pub(super) use exports::DocumentExports;
pub(super) use fields::{
    Checkbox, DateField, NumberField, Search, Select, TextField, choices, is_typing, order_choices,
};
pub(super) use notice::{Notice, Tone, VerdictBadge, cancelled, cautions, problem};
pub(super) use outcome::{BatchProgress, Outcome, Working};
pub(super) use settings::Settings;
pub(super) use table::TableView;
pub(super) use term::Term;
