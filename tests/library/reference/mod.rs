//! R's results on its built-in data sets, within the tolerances that the fixture states.

mod arima;
mod smoothing;
mod statistics;
mod transfer;

use std::sync::LazyLock;

use costcast::import::read;
use costcast::series::{Differencing, Series};
use serde_json::Value;

static REFERENCE: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../fixtures/r/reference.json")).unwrap());

fn cases(section: &str) -> &'static [Value] {
    let cases = REFERENCE[section].as_array().unwrap();
    assert!(!cases.is_empty());
    cases
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn whole(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().unwrap().iter().map(number).collect()
}

/// The series that a case describes, read through the product's own importer.
fn series(description: &Value) -> Series {
    let path =
        format!("{}/tests/fixtures/r/data/{}.csv", env!("CARGO_MANIFEST_DIR"), description["data"].as_str().unwrap());
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<&str> = text.lines().collect();
    let kept = [&rows[..1], &rows[whole(&description["from"])..=whole(&description["to"])]].concat().join("\n");
    let mut series = read(kept.as_bytes(), &Default::default()).unwrap().series.remove(0);
    let season = whole(&description["period"]);
    assert_eq!(series.frequency().season(), season);
    if description["log"] == true {
        series.values.iter_mut().for_each(|value| *value = value.ln());
    }
    let differencing = Differencing { ordinary: whole(&description["d"]), seasonal: whole(&description["D"]) };
    Series::new(series.name, series.start.after(differencing.lost(season)), &differencing.apply(&series.values, season))
}

/// The tolerance for closed-form values.
#[track_caller]
fn assert_exact(actual: f64, expected: &Value) {
    crate::support::assert_near(actual, number(expected), 1e-8 * number(expected).abs());
}

#[track_caller]
fn assert_all_exact(actual: &[f64], expected: &Value) {
    let expected = expected.as_array().unwrap();
    assert_eq!(actual.len(), expected.len());
    actual.iter().zip(expected).for_each(|(&actual, expected)| assert_exact(actual, expected));
}
