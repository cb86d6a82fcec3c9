//! The cost-and-energy study, laid out as the energy paper's tables 1 to 9.

use super::Findings;
use super::tables::{self, held_out};
use crate::charts::{Chart, pairs};
use crate::document::Section;
use crate::jobs::Analysis;
use crate::models::Method;
use crate::models::network::{Form, NetworkAccount, NetworkSpec};
use crate::notation::{fixed, list};
use crate::report::{Cell, Table, correlation, network};
use crate::stats::{Association, Link};

fn is_papers_network(method: &Method) -> bool {
    matches!(method, Method::Network(NetworkSpec { form: Form::Levels, .. }))
}

fn lowest(findings: &Findings, found: &Analysis) -> Cell {
    let best = tables::winner(findings, |errors| errors.mape).map(|(_, mape)| mape);
    Cell::text(if best.is_some() && held_out(found).and_then(|errors| errors.mape) == best { "Lowest" } else { "" })
}

fn links(findings: &Findings) -> Option<String> {
    let (costs, cells, name) =
        (&findings.correlations.of.columns, findings.correlations.cells.first()?, &findings.part.series.name);
    // Each further cost is another chance of a false link.
    let is_sure = |cell: &Association| cell.changes.is_some_and(|test| test.p * (costs.len() as f64) < 0.05);
    let named = |is_wanted: &dyn Fn(&Association) -> bool| {
        let names: Vec<&String> =
            costs.iter().zip(cells).filter(|(_, cell)| is_wanted(cell)).map(|(cost, _)| &cost.name).collect();
        (!names.is_empty()).then(|| list(&names))
    };
    let with = named(&|cell| cell.link == Link::Real && is_sure(cell) || matches!(cell.link, Link::Delayed(_)));
    let against = named(&|cell| cell.link == Link::Opposite && is_sure(cell));
    let ways: Vec<String> = [("with", with), ("against", against)]
        .into_iter()
        .filter_map(|(way, names)| Some(format!("{way} {}", names?)))
        .collect();
    Some(if !ways.is_empty() {
        format!("{name} moves {}.", ways.join(", and "))
    } else if cells.iter().all(|cell| cell.link == Link::Unknown) {
        format!("{name} shares too few periods with the costs, or varies too little, to tell whether they are linked.")
    } else {
        format!("These data give no firm evidence that {name} is linked to the costs by more than a shared trend.")
    })
}

/// Whether the default network beat the forecasts that have no inputs.
fn help(findings: &Findings) -> Option<String> {
    let scores = |is_wanted: fn(&Method) -> bool| {
        findings.fitted(is_wanted).filter_map(|(name, found)| Some((name, held_out(found)?.mape?)))
    };
    let (network, with) = scores(|method| *method == Method::Network(NetworkSpec::default())).next()?;
    let (rival, without) = scores(|method| !matches!(method, Method::Network(_))).min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some(format!(
        "After {}, “{network}” was out by {}% on average, against {}% for the best forecast that ignores the costs ({rival}).",
        findings.part.cutoff,
        fixed(with, 1),
        fixed(without, 1)
    ))
}

fn best(findings: &Findings) -> Option<String> {
    let (model, mape) = tables::winner(findings, |errors| errors.mape)?;
    Some(format!("For {}, the lowest hold-out MAPE was {}%, from {model}.", findings.part.series.name, fixed(mape, 2)))
}

pub(super) fn sections((costs, energy): (&[&Findings], &[&Findings])) -> Vec<Section> {
    let mut correlations = energy.iter().map(|findings| correlation::table(&findings.correlations));
    let first = correlations.next().unwrap_or_else(|| Table::new("", &[""], []));
    let rows = first.rows.iter().cloned().chain(correlations.flat_map(|table| table.rows)).collect();
    let is_smoothing = |method: &Method| matches!(method, Method::HoltWinters(_));
    let is_arima = |method: &Method| matches!(method, Method::Arima(_));
    let mut tables = vec![
        Table { title: "Table 1. Correlations".into(), rows, ..first },
        tables::parameters("Table 2. Holt-Winters weights", costs, is_smoothing),
        tables::fit("Table 3. Holt-Winters fit", costs, is_smoothing),
        tables::parameters("Table 4. The two best ARIMA models", costs, is_arima),
        tables::fit("Table 5. ARIMA fit", costs, is_arima),
    ];
    let mut predictions = Vec::new();
    // The paper has three fuels, and a table for each one's network.
    for (place, findings) in energy.iter().enumerate() {
        let Some((summary, account)) = findings
            .fitted(is_papers_network)
            .find_map(|(_, found)| Some((&found.summary, found.summary.network.as_ref()?)))
        else {
            continue;
        };
        let (number, name) =
            (if place < 3 { format!("{}", place + 6) } else { format!("8.{}", place - 1) }, &findings.part.series.name);
        // As in SPSS, the weights are those of the network that the training rows gave.
        let (network, features) = account.tested.clone();
        let title = format!("Table {number}. The {} network for {name}", network.shape());
        let weights = network::weights(&NetworkAccount { network, features, ..account.clone() });
        tables.push(Table { title, ..weights }.with_note("On standardised levels, as in the paper."));
        tables
            .push(Table { title: format!("Table {number}, continued"), ..network::split(account, summary.transform) });
        predictions.push(Chart { title: name.clone(), ..pairs::predicted_against_actual(account, summary.transform) });
    }
    tables.push(tables::holdouts("Table 9. Cost forecasts of the held-out periods", costs, "By MAPE", lowest));
    tables.push(tables::holdouts("Energy forecasts of the held-out periods", energy, "By MAPE", lowest));

    let conclusions = energy
        .iter()
        .map(|findings| Some([links(findings)?].into_iter().chain(help(findings)).collect::<Vec<_>>().join(" ")))
        .chain(costs.iter().map(|findings| best(findings)));
    let figures = [
        tables::identification("The costs' ACF and PACF", costs, 0),
        tables::identification("The same after differencing", costs, 1),
        Section::Figure("The networks' predictions against the actual values".into(), predictions),
        tables::forecasts("The held-out periods", &[costs, energy].concat()),
    ];
    [Section::Points(conclusions.flatten().collect())]
        .into_iter()
        .chain(tables.into_iter().map(Section::Table))
        .chain(figures)
        .collect()
}
