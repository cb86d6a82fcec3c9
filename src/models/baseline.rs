//! The benchmarks that any model should beat. Each is an ARIMA model under its everyday name.

use serde::{Deserialize, Serialize};

use super::arima::ArimaSpec;

/// A forecast that takes no skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Baseline {
    /// The last value.
    Naive,
    /// The last value of the same season.
    SeasonalNaive,
    /// The last value, plus the average change.
    Drift,
}

impl Baseline {
    pub(super) fn name(self) -> &'static str {
        ["Naive", "Seasonal naive", "Drift"][self as usize]
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Naive => "Repeats the last value.",
            Self::SeasonalNaive => "Repeats the last value of each season.",
            Self::Drift => "Carries on the straight line from the first value through the last.",
        }
    }

    pub(super) fn as_arima(self, season: usize) -> ArimaSpec {
        match self {
            Self::SeasonalNaive if season > 1 => ArimaSpec::exactly([0; 3], [0, 1, 0], false),
            _ => ArimaSpec::exactly([0, 1, 0], [0; 3], self == Self::Drift),
        }
    }
}
