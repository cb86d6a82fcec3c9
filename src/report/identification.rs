//! Stationarity tests, in a table and in a sentence.

use super::{Cell, Table};
use crate::jobs::Exploration;

/// The KPSS and ADF tests side by side.
pub fn stationarity(exploration: &Exploration) -> Table {
    let row = |name: &str, test: Option<(f64, f64, usize, bool)>, p: Option<f64>| {
        vec![
            Cell::text(name),
            Cell::fixed(test.map(|test| test.0), 3),
            Cell::fixed(test.map(|test| test.1), 3),
            test.map_or(Cell::Absent, |test| Cell::count(test.2)),
            Cell::maybe(p, Cell::Probability),
            Cell::text(test.map_or("Not possible", |test| if test.3 { "Stationary" } else { "Not stationary" })),
        ]
    };
    let Exploration { kpss, adf, .. } = exploration;
    let rows = [
        row("KPSS", kpss.map(|test| (test.statistic, test.critical, test.lags, test.is_stationary())), None),
        row(
            "ADF",
            adf.map(|test| (test.statistic, test.critical, test.lags, test.is_stationary())),
            adf.map(|test| test.p),
        ),
    ];
    Table::new("Stationarity tests", &["Test", "Statistic", "5% critical value", "Lags", "p", "Points to"], rows)
        .with_note("ADF's p-value is read from a table, so 0.010 means that or less, and 0.990 that or more.")
}

/// What the two tests add up to.
pub fn verdict(exploration: &Exploration) -> &'static str {
    match (exploration.kpss.map(|test| test.is_stationary()), exploration.adf.map(|test| test.is_stationary())) {
        (None, None) => "These values are too few or too regular to test.",
        (Some(true), Some(false)) | (Some(false), Some(true)) => {
            "The tests disagree on whether these values are stationary. Try models with and without another difference."
        }
        (Some(true), _) | (_, Some(true)) => {
            "These values look stationary: they keep returning to where they were, so they need no more differencing."
        }
        _ => "These values wander rather than return to where they were, so take another difference.",
    }
}
