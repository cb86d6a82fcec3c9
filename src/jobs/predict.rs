//! Forecast, without the diagnostics that a batch has no use for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::models::anomalies::Anomaly;
use crate::models::transfer::Influence;
use crate::models::{Forecast, Method, ModelSpec, Summary, fit};
use crate::series::Series;
use crate::{Monitor, Result};

/// Fit a model and forecast with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Predict {
    /// The series.
    pub series: Arc<Series>,
    /// The model.
    pub spec: ModelSpec,
    /// The number of periods to forecast.
    pub horizon: usize,
}

/// A forecast, and the unusual values met on the way to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outlook {
    /// The forecast.
    pub forecast: Forecast,
    /// The unusual values.
    pub anomalies: Vec<Anomaly>,
    /// Reasons for caution.
    pub cautions: Vec<String>,
    /// The inputs that were left out.
    pub unused: Vec<Influence>,
}

impl Job for Predict {
    type Output = Outlook;

    fn run(&self, monitor: Monitor) -> Result<Outlook> {
        let model = fit(&self.series, &self.spec, monitor)?;
        let forecast = model.forecast(self.horizon)?;
        // Only a network, or a model with inputs, has more to say in its summary, which is not free.
        let is_network = matches!(self.spec.method, Method::Network(_));
        let Summary { mut influences, warnings, .. } = match is_network || !self.spec.inputs.is_empty() {
            true => model.summary(),
            false => Summary { warnings: model.warnings(), ..Summary::default() },
        };
        influences.retain(|influence| influence.share == 0.0 && !is_network);
        Ok(Outlook {
            unused: influences,
            cautions: [model.cautions(&forecast), warnings].concat(),
            forecast,
            anomalies: model.anomalies().to_vec(),
        })
    }
}
