//! The tables and figures that both studies have.

use super::{Findings, Part};
use crate::charts::{Chart, Ink, Layer, Mark, catalogue};
use crate::document::Section;
use crate::jobs::Analysis;
use crate::models::Method;
use crate::report::{Cell, Table, model};
use crate::series::Series;
use crate::stats::{Accuracy, Correlogram};

/// A table with some rows for each model wanted, led by its series and its name. Repeats of those are left blank.
pub(super) fn by_model(
    title: &str,
    headings: &[&str],
    all: &[&Findings],
    is_wanted: fn(&Method) -> bool,
    rows_of: impl Fn(&Findings, &Analysis) -> Vec<Vec<Cell>>,
) -> Table {
    let mut rows = Vec::new();
    for findings in all {
        let mut series = findings.part.series.name.clone();
        for (mut name, found) in findings.fitted(is_wanted) {
            for row in rows_of(findings, found) {
                rows.push(
                    [vec![Cell::Text(std::mem::take(&mut series)), Cell::Text(std::mem::take(&mut name))], row]
                        .concat(),
                );
            }
        }
    }
    Table::new(title, &[&["Series", "Model"], headings].concat(), rows).without_blank_columns()
}

pub(super) fn parameters(title: &str, all: &[&Findings], is_wanted: fn(&Method) -> bool) -> Table {
    by_model(
        title,
        &["Parameter", "Estimate", "Std. error", "t", "p", "Note"],
        all,
        is_wanted,
        |_, Analysis { summary, diagnostics, .. }| {
            let delays = summary.influences.iter().filter_map(|influence| {
                Some(vec![
                    Cell::Text(format!("b: {}", influence.input.name())),
                    Cell::count(influence.response.as_ref()?.lags.delay),
                ])
            });
            let mut rows: Vec<Vec<Cell>> =
                model::estimates(summary, diagnostics).into_iter().flat_map(|table| table.rows).chain(delays).collect();
            rows.extend(rows.is_empty().then(|| vec![Cell::text("None")]));
            rows.iter_mut().for_each(|row| row.resize(6, Cell::text("")));
            rows
        },
    )
}

fn errors(accuracy: Option<Accuracy>) -> Vec<Cell> {
    vec![
        Cell::measure(accuracy.map(|errors| errors.rmse)),
        Cell::maybe(accuracy.and_then(|errors| errors.mape), Cell::Percent),
        Cell::measure(accuracy.map(|errors| errors.mae)),
    ]
}

pub(super) fn fit(title: &str, all: &[&Findings], is_wanted: fn(&Method) -> bool) -> Table {
    let headings = ["R²", "RMSE", "MAPE", "MAE", "Normalized BIC", "Ljung-Box", "Shapiro-Wilk"];
    let table = by_model(title, &headings, all, is_wanted, |_, Analysis { diagnostics, .. }| {
        let tests = [diagnostics.ljung_box.map(|test| test.p), diagnostics.shapiro_wilk.map(|test| test.p)]
            .map(|p| Cell::maybe(p, Cell::Probability));
        vec![
            [
                vec![Cell::fixed(diagnostics.r_squared, 3)],
                errors(diagnostics.accuracy),
                vec![Cell::fixed(diagnostics.normalized_bic, 3)],
                tests.into(),
            ]
            .concat(),
        ]
    });
    table.with_note("On the training data. The last two columns are p-values.")
}

pub(super) fn held_out(found: &Analysis) -> Option<Accuracy> {
    found.holdout.as_ref()?.accuracy
}

/// The model with the lowest hold-out error by some measure.
pub(super) fn winner(findings: &Findings, measure: fn(Accuracy) -> Option<f64>) -> Option<(String, f64)> {
    findings
        .fitted(|_| true)
        .filter_map(|(name, found)| Some((name, measure(held_out(found)?)?)))
        .min_by(|a, b| a.1.total_cmp(&b.1))
}

/// Every model's hold-out errors, and one more column.
pub(super) fn holdouts(
    title: &str,
    all: &[&Findings],
    heading: &str,
    cell: impl Fn(&Findings, &Analysis) -> Cell,
) -> Table {
    let table = by_model(
        title,
        &["RMSE", "MAPE", "MAE", heading],
        all,
        |_| true,
        |findings, found| vec![[errors(held_out(found)), vec![cell(findings, found)]].concat()],
    );
    let mut cutoffs: Vec<String> = all.iter().map(|findings| findings.part.cutoff.to_string()).collect();
    cutoffs.sort();
    cutoffs.dedup();
    table.with_note(format!("Trained up to {}; any inputs were forecast from there too. One hold-out cannot tell skill from luck, as a back-test from many origins can.", cutoffs.join(" or ")))
}

/// The models that could not be fitted, and why.
pub(super) fn failures(all: &[&Findings]) -> Table {
    let rows = all.iter().flat_map(|findings| {
        findings.runs.iter().filter_map(|run| {
            Some(vec![
                Cell::text(&findings.part.series.name),
                Cell::Text(run.spec.label()),
                Cell::text(run.result.as_ref().err()?),
            ])
        })
    });
    Table::new("Models that could not be fitted", &["Series", "Model", "Reason"], rows)
}

pub(super) fn correlograms(subject: &str, correlogram: Option<&Correlogram>) -> impl Iterator<Item = Chart> + use<> {
    let subject = subject.to_owned();
    correlogram
        .map(catalogue::correlograms)
        .into_iter()
        .flatten()
        .map(move |chart| Chart { title: format!("{}: {subject}", chart.title), ..chart })
}

/// Each series' ACF and PACF, as it is (view 0) or differenced (view 1).
pub(super) fn identification(title: &str, all: &[&Findings], view: usize) -> Section {
    let charts = all.iter().flat_map(|findings| {
        correlograms(&findings.part.series.name, findings.views.get(view).and_then(|view| view.correlogram.as_ref()))
    });
    Section::Figure(title.into(), charts.collect())
}

/// Each series with its models' forecasts of the held-out periods.
pub(super) fn forecasts(title: &str, all: &[&Findings]) -> Section {
    let chart = |findings: &&Findings| {
        let Part { series, cutoff, .. } = &findings.part;
        // The held-out periods fill at least a third of the chart.
        let skipped = series.values.len().saturating_sub(3 * series.end().since(*cutoff).unwrap_or(0).max(4));
        let shown = Series::new(series.name.clone(), series.start.after(skipped), &series.values[skipped..]);
        let mut chart = catalogue::time_plot(&series.name, &shown);
        chart.layers[0] = Layer { name: "Actual".into(), labelled: true, ..chart.layers[0].clone() };
        for (place, (name, found)) in findings.fitted(|_| true).enumerate() {
            let path = found.holdout.iter().flat_map(|holdout| catalogue::medians(&holdout.forecast));
            chart
                .layers
                .push(Layer::new(&name, Mark::Hairline, Ink::Series(place + usize::from(place > 3)), path).labelled());
        }
        chart
    };
    Section::Figure(title.into(), all.iter().map(chart).collect())
}
