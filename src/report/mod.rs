//! Results as tables and sentences, each defined once for the page and the terminal.

pub mod budget;
pub mod combination;
pub mod comparison;
pub mod correlation;
pub mod forecast;
pub mod glossary;
pub mod identification;
pub mod inputs;
pub mod model;
pub mod network;
mod table;

pub use table::{Cell, Table, inert};

use crate::notation::decimals_for;
use crate::numeric::sample::magnitude;

/// The decimals that suit a set of values: four figures of the largest, and more if they barely differ.
pub fn decimals_of(values: &[f64]) -> usize {
    let finite = || values.iter().copied().filter(|value| value.is_finite());
    let (size, range) = (magnitude(values), finite().fold(f64::MIN, f64::max) - finite().fold(f64::MAX, f64::min));
    decimals_for(size, 4).max(if range > 1e-9 * size { decimals_for(range, 2) } else { 0 })
}
