//! Fit one model, and gather everything that is shown about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::evaluate::{Holdout, training_part};
use crate::models::anomalies::adjust;
use crate::models::inputs::Scenario;
use crate::models::{Diagnostics, Forecast, ModelSpec, Summary, fit};
use crate::series::{Period, Series};
use crate::{Monitor, Result};

/// Fit a model, check it and forecast with it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analyse {
    /// The series.
    pub series: Arc<Series>,
    /// The model.
    pub spec: ModelSpec,
    /// The last period to train on. Later ones are held out to test it.
    pub cutoff: Option<Period>,
    /// The number of periods to forecast after the training data.
    pub horizon: usize,
    /// What-ifs to forecast as well.
    pub scenarios: Vec<Scenario>,
}

/// A fitted model, as plain data.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Analysis {
    /// The whole series, held-out periods included.
    pub series: Arc<Series>,
    /// The model and its estimates.
    pub summary: Summary,
    /// How well it fits the training data.
    pub diagnostics: Diagnostics,
    /// How well it forecast the rest, if there was a cut-off.
    pub holdout: Option<Holdout>,
    /// Its forecast from the end of the training data.
    pub forecast: Forecast,
    /// Each member's forecast of the last period, if it is a combination.
    pub member_values: Vec<f64>,
    /// The same under each scenario, with its name.
    pub scenarios: Vec<(String, Result<Forecast>)>,
}

impl Job for Analyse {
    type Output = Analysis;

    fn run(&self, monitor: Monitor) -> Result<Analysis> {
        let training = self.cutoff.map(|cutoff| training_part(&self.series, cutoff)).transpose()?;
        let spec = self.cutoff.map_or_else(|| self.spec.clone(), |cutoff| self.spec.known_at(cutoff));
        let model = fit(training.as_ref().unwrap_or(&self.series), &spec, monitor)?;
        let forecast = model.forecast(self.horizon)?;
        let holdout = training.map(|training| Holdout::new(&model, &self.series, training.values.len())).transpose()?;
        let (mut summary, diagnostics) = model.diagnose();
        let is_driven =
            summary.influences.iter().any(|influence| influence.share > 0.0 && influence.input.values().is_some());
        let scenarios = self
            .scenarios
            .iter()
            .filter(|_| is_driven)
            .map(|scenario| (scenario.name.clone(), model.forecast_under(self.horizon, scenario)))
            .collect();
        let member_values =
            model.member_forecasts(self.horizon)?.iter().map(|own| own.median(self.horizon - 1)).collect();
        summary.warnings.extend(model.cautions(&forecast));
        Ok(Analysis { series: self.series.clone(), summary, diagnostics, holdout, forecast, member_values, scenarios })
    }
}

impl Analysis {
    /// The scenarios that could be forecast.
    pub fn scenario_forecasts(&self) -> Vec<(&str, &Forecast)> {
        self.scenarios
            .iter()
            .filter_map(|(name, result)| {
                Some((if name.trim().is_empty() { "Scenario" } else { name.as_str() }, result.as_ref().ok()?))
            })
            .collect()
    }

    /// The series as the model took it, with slips replaced. Changes are measured from this.
    pub fn believed(&self) -> Series {
        adjust(&self.series, &self.summary.anomalies)
    }
}
