//! The cost-drivers study, laid out as the transfer-function paper's tables 1 to 5 and its figures.

use super::Findings;
use super::tables::{self, held_out};
use crate::charts::inputs::ccf;
use crate::document::Section;
use crate::jobs::Analysis;
use crate::models::Method;
use crate::notation::fixed;
use crate::report::{Cell, inputs};

const CAVEAT: &str = "These errors come from one hold-out, so back-test a driver before you rely on it. Each effect holds the \
                      other drivers fixed, so drivers that overlap can get opposite signs.";

fn is_transfer(method: &Method) -> bool {
    matches!(method, Method::Transfer(_))
}

/// The cut in hold-out RMSE from ARIMA's, in percent.
fn reduction(findings: &Findings, found: &Analysis) -> Option<f64> {
    let (_, arima) = findings
        .fitted(|method| matches!(method, Method::Arima(_)))
        .next()
        .filter(|(_, arima)| !std::ptr::eq(*arima, found))?;
    Some(100.0 * (1.0 - held_out(found)?.rmse / held_out(arima)?.rmse))
}

fn conclusions(findings: &Findings) -> Vec<String> {
    let series = &findings.part.series;
    let Some((_, full)) = findings.fitted(is_transfer).last() else { return Vec::new() };
    let effects = full
        .summary
        .influences
        .iter()
        .map(|influence| inputs::effect(influence, &series.name, full.summary.transform, series.frequency()));
    let gain = reduction(findings, full).map(|cut| {
        format!(
            "With its drivers, the error in forecasting {} after {} was {}% {} than ARIMA's.",
            series.name,
            findings.part.cutoff,
            fixed(cut.abs(), 0),
            if cut < 0.0 { "higher" } else { "lower" }
        )
    });
    gain.into_iter().chain(effects).collect()
}

pub(super) fn sections(all: &[&Findings]) -> Vec<Section> {
    let ccfs = all.iter().flat_map(|findings| {
        findings
            .ccfs
            .iter()
            .map(|(input, found)| ccf(&format!("{input} leading {}", findings.part.series.name), &found.ccf))
    });
    let residuals = all.iter().flat_map(|findings| {
        findings.fitted(is_transfer).flat_map(|(name, found)| {
            tables::correlograms(
                &format!("{}, {name}", findings.part.series.name),
                found.diagnostics.correlogram.as_ref(),
            )
        })
    });
    // The paper has two costs, and a table of transfer functions for each.
    let transfers = all.iter().enumerate().map(|(place, findings)| {
        let number = if place < 2 { format!("{}", place + 2) } else { format!("3.{place}") };
        Section::Table(tables::parameters(
            &format!("Table {number}. Transfer functions for {}", findings.part.series.name),
            &[findings],
            is_transfer,
        ))
    });
    let before = [
        Section::Points(all.iter().flat_map(|findings| conclusions(findings)).chain([CAVEAT.into()]).collect()),
        Section::Table(tables::parameters("Table 1. ARIMA models", all, |method| matches!(method, Method::Arima(_)))),
    ];
    let after = [
        Section::Table(tables::fit("Table 4. Fit", all, |method| !matches!(method, Method::Baseline(_)))),
        Section::Table(tables::holdouts(
            "Table 5. Forecasts of the held-out periods",
            all,
            "Reduction in RMSE",
            |findings, found| Cell::maybe(reduction(findings, found), Cell::Share),
        )),
        tables::identification("Figure 1. The costs' ACF and PACF", all, 0),
        Section::Figure("Figure 2. Prewhitened cross-correlations".into(), ccfs.collect()),
        Section::Figure("Figure 3. The transfer functions' residuals".into(), residuals.collect()),
        tables::forecasts("The held-out periods", all),
    ];
    before.into_iter().chain(transfers).chain(after).collect()
}
