//! A network's tables.

use super::{Cell, Table};
use crate::models::network::{NetworkAccount, Tested};
use crate::series::Transform;
use crate::stats::TTest;

/// The name of a unit in a layer, where the inputs are layer 0.
pub(crate) fn unit_name(account: &NetworkAccount, layer: usize, unit: usize) -> String {
    match layer {
        0 => account.features[unit].clone(),
        _ if layer + 1 == account.network.sizes.len() => "Output".into(),
        _ => format!("H({layer}:{})", unit + 1),
    }
}

/// Every weight, from the unit on the left to the one above, as in the energy paper's tables 6 to 8.
pub fn weights(account: &NetworkAccount) -> Table {
    let sizes = &account.network.sizes;
    let units = (1..sizes.len()).flat_map(|layer| (0..sizes[layer]).map(move |unit| unit_name(account, layer, unit)));
    let headings: Vec<String> = ["From".into()].into_iter().chain(units).collect();
    let (mut rows, mut before) = (Vec::new(), 0);
    for (layer, (weights, fan)) in account.network.layers().enumerate() {
        for from in 0..fan {
            let mut row = vec![Cell::text(""); headings.len()];
            row[0] = Cell::Text(if from + 1 == fan { "Bias".into() } else { unit_name(account, layer, from) });
            weights
                .chunks_exact(fan)
                .enumerate()
                .for_each(|(unit, own)| row[1 + before + unit] = Cell::Fixed(own[from], 3));
            rows.push(row);
        }
        before += sizes[layer + 1];
    }
    Table::new("Weights", &headings, rows)
        .with_note("On standardised data. Where several networks are averaged, these are the first one's.")
}

/// The sums of squared errors, and the paired t-test, on the training rows, the testing rows and all of them.
pub fn split(account: &NetworkAccount, transform: Transform) -> Table {
    let row = |(name, is_test): (&str, Option<bool>)| {
        let rows: Vec<&Tested> =
            account.rows.iter().filter(|row| is_test.is_none_or(|is_test| row.is_test == is_test)).collect();
        let (predicted, actual): (Vec<f64>, Vec<f64>) =
            rows.iter().map(|row| (transform.invert(row.predicted), transform.invert(row.actual))).unzip();
        let test = TTest::paired(&predicted, &actual);
        vec![
            Cell::text(name),
            Cell::count(rows.len()),
            Cell::Fixed(rows.iter().map(|row| row.standardised_error.powi(2)).sum(), 3),
            Cell::measure(test.map(|test| test.estimate)),
            Cell::fixed(test.map(|test| test.statistic), 3),
            Cell::maybe(test.map(|test| test.p), Cell::Probability),
        ]
    };
    let rows = [("Training", Some(false)), ("Testing", Some(true)), ("All", None)].map(row);
    Table::new("Training and testing", &["Rows", "Count", "SSE", "Mean bias", "Paired t", "p"], rows).with_note(format!(
        "These are of a {} network chosen and trained on the training rows alone. The paired t-test asks only whether predictions are too high or too \
         low on average: a constant can pass it, so it does not show that they are accurate.", account.tested.0.shape()))
}

/// What the network responds to, most important first.
pub fn importance(account: &NetworkAccount) -> Table {
    let mut shares = account.importance.clone();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    Table::new(
        "Input importance",
        &["Input", "Importance"],
        shares.into_iter().map(|(name, share)| vec![Cell::Text(name), Cell::Share(100.0 * share)]),
    )
}
