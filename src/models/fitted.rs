//! Fitting any model. Logs and rescaling happen here, once, on the way into a family and out of it.

use super::family::{Model, Sample};
use super::smoothing::Seasonality;
use super::spec::on_scale;
use super::{Diagnostics, Forecast, Method, ModelSpec, Summary, arima, smoothing};
use crate::series::{Frequency, Series, Transform};
use crate::{Error, Monitor, Result};

/// Fits a model to a series.
pub fn fit(series: &Series, spec: &ModelSpec, monitor: Monitor) -> Result<FittedModel> {
    let known = Series::new(series.name.clone(), series.start, &series.values);
    Error::require_values("A forecast", 3, known.observations().count())?;
    Error::require_within("The number of periods", known.values.len(), 3, Series::LONGEST)?;
    let season = series.frequency().season();
    Error::require_within("The season length", season, 1, Frequency::LONGEST_SEASON)?;

    let sample = Sample::new(&spec.transform.apply(&known)?, season);
    let unit = sample.unit;
    let model: Box<dyn Model> = match &spec.method {
        Method::Arima(settings) => Box::new(arima::fit(sample, settings, monitor)?),
        Method::HoltWinters(settings) => {
            if settings.seasonality == Seasonality::Multiplicative {
                require_multiplicable(&known, spec.transform)?;
            }
            Box::new(smoothing::fit_holt_winters(sample, settings)?)
        }
    };
    let trailing_gaps = series.end().since(known.end()).unwrap_or(0);
    Ok(FittedModel { series: known, trailing_gaps, transform: spec.transform, unit, model })
}

fn require_multiplicable(series: &Series, transform: Transform) -> Result<()> {
    if transform == Transform::Log {
        let message = "Logs already make the model multiplicative. Turn logs off, or use the additive form.";
        return Err(Error::Unfit(message.into()));
    }
    Error::require_positive(series, "A multiplicative model needs", "Use the additive form")
}

/// A model with its parameters estimated.
pub struct FittedModel {
    series: Series,
    /// Periods after the last value that a forecast must cross before it starts.
    trailing_gaps: usize,
    transform: Transform,
    unit: f64,
    model: Box<dyn Model>,
}

impl FittedModel {
    /// The distribution of the next `horizon` values.
    pub fn forecast(&self, horizon: usize) -> Result<Forecast> {
        Error::require_within("The horizon", horizon, 1, Forecast::LONGEST)?;
        let skipped = self.trailing_gaps;
        Error::require_within("The number of empty periods before the forecast", skipped, 0, Forecast::LONGEST)?;
        let projection = self.model.project(skipped + horizon);
        let centre = projection.mean[skipped..].iter().map(|mean| mean * self.unit).collect();
        let covariance = projection.covariance.view((skipped, skipped), (horizon, horizon)) * self.unit * self.unit;
        Forecast::new(self.series.end().after(skipped + 1), self.transform, centre, &covariance)
    }

    /// The model's equation and estimates, and the checks on its residuals.
    pub fn diagnose(&self) -> (Summary, Diagnostics) {
        let mut summary = self.model.summary();
        summary.name = on_scale(summary.name, self.transform);
        if self.transform == Transform::Log {
            summary.equation.legend += " The series is in natural logs.";
        }
        let residuals = self.model.residuals().iter().map(|residual| residual * self.unit).collect();
        let diagnostics = Diagnostics::new(&self.series, self.transform, residuals, self.unit, &summary);
        (summary, diagnostics)
    }
}
