//! A fitted model's tables, and the verdict on it.

use super::{Cell, Table};
use crate::models::{Adequacy, Diagnostics, Summary, Verdict};

/// The parameters with their standard errors and tests, unless there are none.
pub fn estimates(summary: &Summary, diagnostics: &Diagnostics) -> Option<Table> {
    let spare = diagnostics.count.saturating_sub(summary.parameters);
    let precise = |value: f64| {
        if (0.0..1.0).contains(&value.abs()) && value.abs() >= 0.001 || value == 0.0 {
            Cell::Fixed(value, 4)
        } else {
            Cell::Significant(value, 5)
        }
    };
    let rows = summary.estimates.iter().map(|estimate| {
        vec![
            Cell::text(&estimate.name),
            precise(estimate.value),
            Cell::maybe(estimate.standard_error, precise),
            Cell::fixed(estimate.t(), 2),
            Cell::maybe(estimate.p(spare), Cell::Probability),
            Cell::text(estimate.remark.as_deref().unwrap_or("")),
        ]
    });
    let table = Table::new("Estimates", &["Parameter", "Estimate", "Std. error", "t", "p", "Note"], rows);
    let note = format!("The p-values are two-sided, on {spare} degrees of freedom.");
    (!table.rows.is_empty()).then(|| table.without_blank_columns().with_note(note))
}

/// How closely the model follows its training data.
pub fn fit_statistics(summary: &Summary, diagnostics: &Diagnostics) -> Table {
    let Diagnostics { accuracy, fitted, .. } = diagnostics;
    // An exact fit has no finite likelihood.
    let likelihood = summary.likelihood.filter(|_| diagnostics.adequacy != Adequacy::Exact);
    let statistics = [
        ("R²", Cell::fixed(diagnostics.r_squared, 3)),
        ("Stationary R²", Cell::fixed(diagnostics.stationary_r_squared, 3)),
        ("RMSE", Cell::measure(accuracy.map(|errors| errors.rmse))),
        ("MAPE", Cell::maybe(accuracy.and_then(|errors| errors.mape), Cell::Percent)),
        ("MAE", Cell::measure(accuracy.map(|errors| errors.mae))),
        ("Normalized BIC", Cell::fixed(diagnostics.normalized_bic, 3)),
        ("AICc", Cell::fixed(likelihood.and_then(|likelihood| likelihood.aicc), 2)),
        ("Log-likelihood", Cell::fixed(likelihood.map(|likelihood| likelihood.log_likelihood), 2)),
    ];
    let rows = statistics.into_iter().map(|(name, value)| vec![Cell::text(name), value]);
    let note = format!(
        "n = {} residuals, from {} to {}; k = {}.",
        diagnostics.count,
        fitted.start,
        fitted.end(),
        summary.parameters
    );
    Table::new("Fit statistics", &["Statistic", "Value"], rows).with_note(note)
}

/// The Ljung-Box and Shapiro-Wilk tests.
pub fn residual_tests(diagnostics: &Diagnostics) -> Table {
    let (pattern, shape) = (diagnostics.ljung_box, diagnostics.shapiro_wilk);
    let rows = [
        vec![
            Cell::text("Ljung-Box"),
            Cell::fixed(pattern.map(|test| test.statistic), 3),
            pattern.map_or(Cell::Absent, |test| Cell::count(test.lags)),
            pattern.map_or(Cell::Absent, |test| Cell::count(test.degrees_of_freedom)),
            Cell::maybe(pattern.map(|test| test.p), Cell::Probability),
        ],
        vec![
            Cell::text("Shapiro-Wilk"),
            Cell::fixed(shape.map(|test| test.statistic), 3),
            Cell::Absent,
            Cell::Absent,
            Cell::maybe(shape.map(|test| test.p), Cell::Probability),
        ],
    ];
    Table::new("Residual tests", &["Test", "Statistic", "Lags", "df", "p"], rows)
}

/// What the search tried, if there was one.
pub fn candidates(summary: &Summary) -> Option<Table> {
    let rows = summary.candidates.iter().map(|candidate| {
        let outcome = match candidate.verdict {
            Verdict::Chosen => "Chosen",
            Verdict::Beaten => "",
            Verdict::Unstable => "Rejected: nearly unstable",
            Verdict::Failed => "No usable score",
        };
        vec![Cell::text(&candidate.name), Cell::fixed(candidate.score, 2), Cell::text(outcome)]
    });
    (!summary.candidates.is_empty())
        .then(|| Table::new("Candidates tried", &["Model", &summary.criterion, "Outcome"], rows))
}

/// Whether a model is adequate: a word or two, then a sentence.
pub fn verdict(adequacy: Adequacy) -> (&'static str, &'static str) {
    match adequacy {
        Adequacy::Adequate => {
            ("Adequate", "The model's past errors look like random noise, so it has found the patterns that there are.")
        }
        Adequacy::UnevenErrors => (
            "Adequate, with care",
            "No pattern is left in the model's past errors, but they are not bell-shaped, so take its ranges as approximate.",
        ),
        Adequacy::PatternLeft => {
            ("Not adequate", "The model's past errors still follow a pattern, so another model may forecast better.")
        }
        Adequacy::Exact => ("Exact fit", "The model reproduces the data exactly, so there are no errors to check."),
        Adequacy::Untested => {
            ("Not checked", "There are too few values, for a model of this size, to tell whether it is adequate.")
        }
    }
}
