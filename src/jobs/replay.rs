//! Back-test one model.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::evaluate::{Plan, Track, replay};
use crate::models::ModelSpec;
use crate::series::Series;
use crate::{Monitor, Result};

/// Forecast with one model from each origin of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The series.
    pub series: Arc<Series>,
    /// The model.
    pub spec: ModelSpec,
    /// The origins and the horizon.
    pub plan: Plan,
}

impl Job for Replay {
    type Output = Track;

    fn run(&self, monitor: Monitor) -> Result<Track> {
        Ok(replay(&self.series, &self.spec, &self.plan, monitor))
    }
}
