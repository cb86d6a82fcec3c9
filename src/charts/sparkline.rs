//! A series as a word-sized line.

use super::draw::{rescale, span};
use crate::numeric::sample::present;

/// SVG paths for some values and for those that follow them, in a box of this size. Gaps break the line.
pub fn sparklines(past: &[f64], future: &[f64], width: f64, height: f64) -> [String; 2] {
    let values = [past, future].concat();
    let (times, heights) = (span([0.0, values.len() as f64 - 1.0].into_iter()), span(present(&values)));
    [0..past.len(), past.len().saturating_sub(1)..values.len()].map(|part| {
        let mut path = String::new();
        for t in part.clone().filter(|&t| !values[t].is_nan()) {
            let (x, y) =
                (rescale(t as f64, times, (1.0, width - 1.0)), rescale(values[t], heights, (height - 2.0, 2.0)));
            if t == part.start || values[t - 1].is_nan() {
                path += &format!("M{x:.1} {y:.1}");
            }
            path += &format!("L{x:.1} {y:.1}");
        }
        path
    })
}
