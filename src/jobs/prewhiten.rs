//! Cross-correlate a series with one prewhitened input.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::evaluate::training_part;
use crate::models::ModelSpec;
use crate::models::transfer::{Prewhitened, prewhiten};
use crate::series::{Period, Series};
use crate::{Monitor, Result};

/// Find the lags that an input's CCF suggests.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prewhiten {
    /// The target.
    pub series: Arc<Series>,
    /// A transfer function whose first input is the one to look at.
    pub spec: ModelSpec,
    /// The last period to look at.
    pub cutoff: Option<Period>,
}

impl Job for Prewhiten {
    type Output = Prewhitened;

    fn run(&self, _: Monitor) -> Result<Prewhitened> {
        match self.cutoff {
            Some(cutoff) => prewhiten(&training_part(&self.series, cutoff)?, &self.spec.known_at(cutoff)),
            None => prewhiten(&self.series, &self.spec),
        }
    }
}
