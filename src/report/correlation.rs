//! Correlations in a table and in words.

use super::{Cell, Table};
use crate::jobs::Correlations;
use crate::notation::fixed;
use crate::series::Series;
use crate::stats::{Association, Link};

/// A link in two or three words.
pub fn label(link: Link) -> &'static str {
    match link {
        Link::Real => "Move together",
        Link::Opposite => "Move opposite ways",
        Link::SharedShock => "Only share a shock",
        Link::Delayed(_) => "Linked at a delay",
        Link::TrendOnly => "Only share a trend",
        Link::None => "No link",
        Link::Unknown => "Cannot tell",
    }
}

/// What to make of one pair.
pub fn finding(first: &Series, second: &Series, association: &Association) -> String {
    let [levels, changes] =
        [association.levels, association.changes].map(|test| test.map_or("–".into(), |test| fixed(test.estimate, 2)));
    let (a, b) = (&first.name, &second.name);
    match association.link {
        Link::SharedShock => format!(
            "The changes in {a} and {b} are correlated (r = {changes}), but only through a few great jumps. In ordinary periods they show no link."
        ),
        Link::Real | Link::Opposite => format!(
            "{a} and {b} are linked by more than a trend: their changes from one period to the next are correlated (r = {changes})."
        ),
        Link::Delayed(lag) => {
            let (leader, follower) = if lag > 0 { (a, b) } else { (b, a) };
            format!(
                "Changes in {follower} follow those in {leader} by {}.",
                first.frequency().count(lag.unsigned_abs() as usize)
            )
        }
        Link::TrendOnly => format!(
            "{a} and {b} only share a trend or a season, as far as these data show. Their levels are correlated (r = {levels}), as any two \
             drifting series' are, but their changes do not bear that out (r = {changes})."
        ),
        Link::None => format!("{a} and {b} show no link, in their levels or in their changes."),
        Link::Unknown => format!("{a} and {b} share too few periods, or vary too little, to tell."),
    }
}

/// Each pair once, with the correlation of its levels beside that of its changes.
pub fn table(Correlations { of, cells }: &Correlations) -> Table {
    let is_square = of.rows == of.columns;
    let mut rows = Vec::new();
    for (i, (first, cells)) in of.rows.iter().zip(cells).enumerate() {
        for (second, cell) in of.columns.iter().zip(cells).skip(if is_square { i + 1 } else { 0 }) {
            let tests = [cell.levels, cell.changes].map(|test| {
                [
                    Cell::fixed(test.map(|test| test.estimate), 3),
                    Cell::maybe(test.map(|test| test.p), Cell::Probability),
                ]
            });
            rows.push(
                [Cell::text(&first.name), Cell::text(&second.name), Cell::count(cell.count)]
                    .into_iter()
                    .chain(tests.into_iter().flatten())
                    .chain([Cell::text(label(cell.link))])
                    .collect(),
            );
        }
    }
    Table::new("Correlations", &["Series", "With", "n", "r of levels", "p", "r of changes", "p", "Verdict"], rows).with_note(
        "Over all n periods that a pair shares. The p-values are two-tailed. Changes have their seasons removed, and their p-values allow for persistence.",
    )
}
