//! A series as a word-sized line.

use super::draw::{rescale, span};
use crate::numeric::sample::present;

/// An SVG path for the values in a box of this size. Gaps break the line.
pub fn sparkline(values: &[f64], width: f64, height: f64) -> String {
    let (times, heights) = (span([0.0, values.len() as f64 - 1.0].into_iter()), span(present(values)));
    let mut path = String::new();
    for (t, &value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
        let place = format!(
            "{:.1} {:.1}",
            rescale(t as f64, times, (1.0, width - 1.0)),
            rescale(value, heights, (height - 2.0, 2.0))
        );
        if t == 0 || values[t - 1].is_nan() {
            path += &format!("M{place}");
        }
        path += &format!("L{place}");
    }
    path
}
