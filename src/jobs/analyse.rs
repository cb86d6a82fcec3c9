//! Fit one model, and gather everything that is shown about it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Job;
use crate::evaluate::{Holdout, training_part};
use crate::models::combination::adjust;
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
    /// The same from each of its members, if it is a combination.
    pub member_forecasts: Vec<Forecast>,
}

impl Job for Analyse {
    type Output = Analysis;

    fn run(&self, monitor: Monitor) -> Result<Analysis> {
        let training = self.cutoff.map(|cutoff| training_part(&self.series, cutoff)).transpose()?;
        let model = fit(training.as_ref().unwrap_or(&self.series), &self.spec, monitor)?;
        let forecast = model.forecast(self.horizon)?;
        let holdout = training.map(|training| Holdout::new(&model, &self.series, training.values.len())).transpose()?;
        let member_forecasts = model.member_forecasts(self.horizon)?;
        let (mut summary, diagnostics) = model.diagnose();
        if self.series.observations().all(|(_, value)| value > 0.0)
            && forecast.medians().iter().any(|&value| value < 0.0)
        {
            summary.warnings.push("The series has always been positive, but this model takes it below zero. Try logs, damping or the combination.".into());
        }
        Ok(Analysis { series: self.series.clone(), summary, diagnostics, holdout, forecast, member_forecasts })
    }
}

impl Analysis {
    /// The series as the model took it, with slips replaced. Changes are measured from this.
    pub fn believed(&self) -> Series {
        adjust(&self.series, &self.summary.anomalies)
    }
}
