//! Correlate every pair of some series.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::series::Series;
use crate::stats::Association;
use crate::{Monitor, Result};

/// Correlate each of some series with each of some others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correlate {
    /// The series down the side.
    pub rows: Vec<Arc<Series>>,
    /// The series along the top.
    pub columns: Vec<Arc<Series>>,
}

/// A correlation matrix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correlations {
    /// The series.
    pub of: Correlate,
    /// A list for each row.
    pub cells: Vec<Vec<Association>>,
}

impl Job for Correlate {
    type Output = Correlations;

    fn run(&self, _: Monitor) -> Result<Correlations> {
        let cells = self
            .rows
            .iter()
            .map(|row| self.columns.iter().map(|column| Association::new(row, column)).collect())
            .collect();
        Ok(Correlations { of: self.clone(), cells })
    }
}
