//! Charts of one thing against another.

use super::{Axis, Chart, Ink, Layer, Mark};
use crate::models::network::NetworkAccount;
use crate::report::decimals_of;
use crate::series::{Series, Transform};

fn dots(name: &str, ink: Ink, points: impl Iterator<Item = (f64, f64)>) -> Layer {
    let mut layer = Layer::new(name, Mark::Dots, ink, points);
    layer.points.sort_by(|a, b| a.x.total_cmp(&b.x));
    layer
}

/// One series against another, over the periods that they share.
pub fn scatter(title: &str, up: &Series, across: &Series) -> Chart {
    let (xs, ys) = across.overlap(up);
    let (decimals, layers) = (decimals_of(&ys), vec![dots(&up.name, Ink::Accent, xs.into_iter().zip(ys))]);
    Chart { title: format!("{title}: {}", up.name), axis: Axis::Amount(across.name.clone()), decimals, layers }
}

/// A network's predictions against what happened, with the line on which they would be equal.
pub fn predicted_against_actual(account: &NetworkAccount, transform: Transform) -> Chart {
    let points = |is_test: bool| {
        account
            .rows
            .iter()
            .filter(move |row| row.is_test == is_test)
            .map(move |row| (transform.invert(row.actual), transform.invert(row.predicted)))
    };
    let actual: Vec<f64> = points(false).chain(points(true)).map(|(actual, _)| actual).collect();
    let ends =
        [f64::min, f64::max].into_iter().filter_map(|pick| actual.iter().copied().reduce(pick)).map(|end| (end, end));
    let layers = vec![
        Layer::new("", Mark::Hairline, Ink::Muted, ends),
        dots("Training", Ink::Accent, points(false)).labelled(),
        dots("Testing", Ink::Alert, points(true)).labelled(),
    ];
    Chart {
        title: "Predicted against actual".into(),
        axis: Axis::Amount("Actual".into()),
        decimals: decimals_of(&actual),
        layers,
    }
}
