//! The cost-and-energy study, laid out as the energy paper's tables 1 to 9.

use super::tables::{self, held_out};
use super::{Findings, Section};
use crate::charts::{Chart, pairs};
use crate::jobs::Analysis;
use crate::models::Method;
use crate::models::network::{Form, NetworkSpec};
use crate::notation::{fixed, list};
use crate::report::{Cell, Table, correlation, network};
use crate::stats::Link;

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
    let named = |is_wanted: fn(Link) -> bool| {
        costs.iter().zip(cells).filter(|(_, cell)| is_wanted(cell.link)).map(|(cost, _)| &cost.name).collect::<Vec<_>>()
    };
    let (real, trending) =
        (named(|link| matches!(link, Link::Real | Link::Delayed(_))), named(|link| link == Link::TrendOnly));
    let rest = if trending.is_empty() {
        String::new()
    } else {
        format!(" With {} of the {} costs it only shares a trend.", trending.len(), costs.len())
    };
    Some(if real.is_empty() {
        format!("{name} shows no real link with any cost.{rest}")
    } else {
        format!("{name} moves with {}.{rest}", list(&real))
    })
}

fn best(findings: &Findings) -> Option<String> {
    let (model, mape) = tables::winner(findings, |errors| errors.mape)?;
    Some(format!("For {}, the lowest hold-out MAPE was {}%, from {model}.", findings.part.series.name, fixed(mape, 2)))
}

pub(super) fn sections((costs, energy): (&[&Findings], &[&Findings])) -> Vec<Section> {
    let mut correlations = energy.iter().map(|findings| correlation::table(&findings.correlations));
    let first = correlations.next().unwrap_or_else(|| Table::new("", &[""], []));
    let rows = first.rows.iter().cloned().chain(correlations.flat_map(|table| table.rows)).collect();
    let (is_smoothing, is_arima): (fn(&Method) -> bool, fn(&Method) -> bool) =
        (|method| matches!(method, Method::HoltWinters(_)), |method| matches!(method, Method::Arima(_)));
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
        tables.push(Table {
            title: format!("Table {number}. The {} network for {name}", account.network.shape()),
            ..network::weights(account)
        });
        tables
            .push(Table { title: format!("Table {number}, continued"), ..network::split(account, summary.transform) });
        predictions.push(Chart { title: name.clone(), ..pairs::predicted_against_actual(account, summary.transform) });
    }
    tables.push(tables::holdouts("Table 9. Cost forecasts of the held-out periods", costs, "By MAPE", lowest));
    tables.push(tables::holdouts("Energy forecasts of the held-out periods", energy, "By MAPE", lowest));

    let conclusions = energy
        .iter()
        .flat_map(|findings| [links(findings), best(findings)])
        .chain(costs.iter().map(|findings| best(findings)));
    let figures = [
        tables::identification("The costs' ACF and PACF", costs, 0),
        tables::identification("The same after differencing", costs, 1),
        Section::Figure("The networks' predictions against the actual values".into(), predictions),
        tables::forecasts("The held-out periods", &[costs, energy].concat()),
    ];
    [Section::Conclusions(conclusions.flatten().collect())]
        .into_iter()
        .chain(tables.into_iter().map(Section::Table))
        .chain(figures)
        .collect()
}
