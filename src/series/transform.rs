//! Logs and differences.

use serde::{Deserialize, Serialize};

use super::Series;
use crate::{Error, Result};

/// The scale on which a series is modelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Transform {
    /// The values as they are.
    #[default]
    Plain,
    /// Natural logarithms, which turn steady percentage growth into a straight line.
    Log,
}

impl Transform {
    /// Logs if `wanted`.
    pub fn log_if(wanted: bool) -> Self {
        if wanted { Self::Log } else { Self::Plain }
    }

    /// The series' values on this scale.
    pub fn apply(self, series: &Series) -> Result<Vec<f64>> {
        if self == Self::Log {
            Error::require_positive(series, "Logs need", "Turn logs off")?;
        }
        Ok(series.values.iter().map(|&value| self.forward(value)).collect())
    }

    /// One value on this scale.
    pub(crate) fn forward(self, value: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Log => value.ln(),
        }
    }

    /// A value on this scale, back in the series' units.
    pub(crate) fn invert(self, value: f64) -> f64 {
        match self {
            Self::Plain => value,
            Self::Log => value.exp(),
        }
    }
}

/// How many times to take the change from the previous period, and from the previous cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Differencing {
    /// ARIMA's d.
    pub ordinary: usize,
    /// ARIMA's D.
    pub seasonal: usize,
}

impl Differencing {
    /// The lag of each difference in turn.
    pub(crate) fn lags(self, season: usize) -> impl Iterator<Item = usize> {
        std::iter::repeat_n(1, self.ordinary).chain(std::iter::repeat_n(season, self.seasonal))
    }

    /// The number of values lost from the start.
    pub fn lost(self, season: usize) -> usize {
        self.lags(season).sum()
    }

    /// The differences. One that involves a gap is a gap.
    pub fn apply(self, values: &[f64], season: usize) -> Vec<f64> {
        self.lags(season).fold(values.to_vec(), |values, lag| {
            values.iter().skip(lag).zip(&values).map(|(later, earlier)| later - earlier).collect()
        })
    }
}
