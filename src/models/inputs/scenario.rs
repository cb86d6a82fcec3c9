//! What-ifs about a model's inputs.

use serde::{Deserialize, Serialize};

/// A named set of assumptions. Inputs that it does not mention are forecast as usual.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scenario {
    /// The user's name for it.
    pub name: String,
    /// Inputs by name, and what each does after its last known value.
    pub assumptions: Vec<(String, Assumption)>,
}

/// What an input does after its last known value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Assumption {
    /// It grows by this percentage a year, with its usual seasons.
    Growth(f64),
    /// It jumps once by this percentage, after waiting this many periods, and then moves as forecast from there.
    Shock(f64, usize),
    /// It takes these values, and is forecast from where they end.
    Values(Vec<f64>),
}

impl Scenario {
    /// What is assumed of the input with this name.
    pub fn of(&self, input: &str) -> Option<&Assumption> {
        self.assumptions.iter().find(|(name, _)| name == input).map(|(_, assumption)| assumption)
    }

    /// Sets or clears what is assumed of an input.
    pub fn assume(&mut self, input: &str, assumption: Option<Assumption>) {
        self.assumptions.retain(|(name, _)| name != input);
        self.assumptions.extend(assumption.map(|assumption| (input.to_owned(), assumption)));
    }
}
