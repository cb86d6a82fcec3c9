//! Fitting any model. Logs and rescaling happen here, once, on the way into a family and out of it.

use super::anomalies::{self, Anomaly};
use super::cautions;
use super::combination::Combination;
use super::family::{Model, Sample, moves_in_proportion};
use super::forecast::Shape;
use super::inputs::Scenario;
use super::smoothing::Seasonality;
use super::spec::on_scale;
use super::{Diagnostics, Forecast, Method, ModelSpec, Summary, arima, network, smoothing, theta, transfer};

use crate::numeric::sample::magnitude;
use crate::series::{Frequency, Series, Transform};
use crate::{Error, Monitor, Result};

/// Fits a model to a series.
pub fn fit(series: &Series, spec: &ModelSpec, monitor: Monitor) -> Result<FittedModel> {
    let known = Series::new(series.name.clone(), series.start, &series.values);
    Error::require_values("A forecast", 3, known.observations().count())?;
    Error::require_within("The number of periods", known.values.len(), 3, Series::LONGEST)?;
    let season = series.frequency().season();
    Error::require_within("The season length", season, 1, Frequency::LONGEST_SEASON)?;
    let trailing_gaps = series.end().since(known.end()).unwrap_or(0);
    Error::require_within("The number of empty periods before the forecast", trailing_gaps, 0, Forecast::LONGEST)?;
    let anomalies = if spec.method.adjusts_for_anomalies() { spec.anomalies(&known) } else { Vec::new() };
    let known = anomalies::adjust(&known, &anomalies);
    let transform = spec.transform_for(&known);
    require_suitable(&known, spec, transform)?;

    let sample = Sample::new(&transform.apply(&known)?, season);
    let unit = sample.unit;
    let engine = match &spec.method {
        Method::Combination => Engine::Combined(Box::new(Combination::fit(&known, &anomalies, &spec.inputs, monitor)?)),
        Method::Arima(settings) => Engine::single(arima::fit(sample, settings, monitor)?),
        Method::Transfer(settings) => Engine::single(transfer::fit(&known, sample, settings, &spec.inputs, monitor)?),
        Method::HoltWinters(settings) => Engine::single(smoothing::fit_holt_winters(sample, settings)?),
        Method::Ets(settings) => Engine::single(smoothing::fit_ets(sample, settings)?),
        Method::Network(settings) => Engine::single(network::fit(&known, sample, settings, &spec.inputs, monitor)?),
        Method::Theta => Engine::single(theta::fit(&sample)?),
        Method::Reverting => Engine::single(smoothing::fit_reverting(&sample)),
        Method::Baseline(baseline) => Engine::single(arima::fit(sample, &baseline.as_arima(season), monitor)?),
    };
    Ok(FittedModel { series: known, anomalies, spec: spec.clone(), transform, trailing_gaps, unit, engine })
}

fn require_suitable(series: &Series, spec: &ModelSpec, transform: Transform) -> Result<()> {
    let is_multiplicative = match &spec.method {
        Method::HoltWinters(settings) => settings.seasonality == Seasonality::Multiplicative,
        Method::Ets(settings) => settings.is_multiplicative(),
        _ => false,
    };
    let refuse = |message: &str| Err(Error::Unfit(message.into()));
    match (transform, &spec.method) {
        (_, method) if !spec.inputs.is_empty() && !method.takes_inputs() => {
            refuse("This method cannot use inputs. Use the combination, a transfer function or a network.")
        }
        (Transform::Log, Method::Combination) => {
            refuse("The combination takes logs where they help. Turn logs off, or choose one method.")
        }
        (Transform::Log, _) if is_multiplicative => {
            refuse("Logs already make the model multiplicative. Turn logs off, or use the additive form.")
        }
        _ if is_multiplicative => {
            Error::require_positive(series, "A multiplicative model needs", "Use the additive form")
        }
        _ => Ok(()),
    }
}

enum Engine {
    Single(Box<dyn Model>),
    Combined(Box<Combination>),
}

impl Engine {
    fn single(model: impl Model + 'static) -> Self {
        Self::Single(Box::new(model))
    }
}

/// A model with its parameters estimated.
pub struct FittedModel {
    /// After any adjustments.
    series: Series,
    anomalies: Vec<Anomaly>,
    spec: ModelSpec,
    transform: Transform,
    /// Periods after the last value that a forecast must cross before it starts.
    trailing_gaps: usize,
    unit: f64,
    engine: Engine,
}

impl FittedModel {
    /// The distribution of the next `horizon` values.
    pub fn forecast(&self, horizon: usize) -> Result<Forecast> {
        self.forecast_under(horizon, &Scenario::default())
    }

    /// The same, if the inputs were to do as a scenario says.
    pub fn forecast_under(&self, horizon: usize, scenario: &Scenario) -> Result<Forecast> {
        Error::require_within("The horizon", horizon, 1, Forecast::LONGEST)?;
        let forecast = self.forecast_from_last_value(self.trailing_gaps + horizon, scenario)?;
        if self.runs_away(&forecast) {
            return Err(Error::Unfit(
                "This model's forecast runs far beyond anything in the data. Try another model, or remove an input."
                    .into(),
            ));
        }
        Ok(forecast.skip(self.trailing_gaps))
    }

    /// Whether a forecast passes a hundred times the largest value within two years, or keeps up that pace for longer.
    /// A series that has been multiplying steadily may go on doing so.
    fn runs_away(&self, forecast: &Forecast) -> bool {
        let (values, span) = (&self.series.values, self.series.frequency().default_horizon());
        let recent = &values[values.len().saturating_sub(span.max(4))..];
        let growth =
            recent.windows(2).map(|pair| pair[1] / pair[0]).fold(f64::MAX, |least, ratio| least.min(ratio.max(1.0)));
        let reach = |steps: usize| 100_f64.powi(steps.div_ceil(span) as i32).max(growth.powi(steps as i32 + 1));
        let size = magnitude(values);
        forecast.steps().any(|step| forecast.median(step).abs() > reach(step + 1) * size)
    }

    pub(super) fn forecast_from_last_value(&self, horizon: usize, scenario: &Scenario) -> Result<Forecast> {
        match &self.engine {
            Engine::Combined(combination) => combination.forecast(horizon, scenario),
            Engine::Single(model) => {
                let projection = model.project_under(horizon, scenario)?;
                let centre = projection.mean.iter().map(|mean| mean * self.unit).collect();
                let covariance = projection.covariance * self.unit * self.unit;
                Forecast::new(self.series.end().after(1), Shape::Normal(self.transform), centre, &covariance)
            }
        }
    }

    /// The forecast of each member, if this is a combination, in the order of the summary's.
    pub fn member_forecasts(&self, horizon: usize) -> Result<Vec<Forecast>> {
        let Engine::Combined(combination) = &self.engine else { return Ok(Vec::new()) };
        let forecasts = combination.member_forecasts(self.trailing_gaps + horizon, &Scenario::default())?;
        Ok(forecasts.into_iter().map(|(_, forecast)| forecast.skip(self.trailing_gaps)).collect())
    }

    /// What the events add to each of the first `length` periods, on the modelled scale.
    pub(super) fn event_effects(&self, length: usize) -> Vec<f64> {
        let Engine::Single(model) = &self.engine else { return vec![0.0; length] };
        model.event_effects(length).into_iter().map(|effect| effect * self.unit).collect()
    }

    pub(super) fn uses_inputs(&self) -> bool {
        matches!(&self.engine, Engine::Single(model) if model.uses_inputs())
    }

    /// What is doubtful about a single method's fit, as far as that is known without the cost of a summary.
    pub(crate) fn warnings(&self) -> Vec<String> {
        if let Engine::Single(model) = &self.engine { model.warnings() } else { Vec::new() }
    }

    /// What anyone who uses this forecast of it should know, whatever else they read.
    pub fn cautions(&self, forecast: &Forecast) -> Vec<String> {
        [cautions::of_data(&self.series, &self.spec, &self.anomalies), cautions::of_forecast(&self.series, forecast)]
            .concat()
    }

    /// The unusual values that were found. Only [some methods](Method::adjusts_for_anomalies) look for them.
    pub fn anomalies(&self) -> &[Anomaly] {
        &self.anomalies
    }

    /// One-step errors on the modelled scale.
    fn residuals(&self) -> Vec<f64> {
        match &self.engine {
            Engine::Combined(combination) => combination.residuals(&self.series, &self.anomalies),
            Engine::Single(model) => model.residuals().iter().map(|residual| residual * self.unit).collect(),
        }
    }

    /// One-step errors in the series' own units.
    pub(super) fn errors(&self) -> Vec<f64> {
        let transform = self.transform;
        self.series
            .values
            .iter()
            .zip(self.residuals())
            .map(|(&y, residual)| y - transform.invert(transform.forward(y) - residual))
            .collect()
    }

    /// What was fitted: its equation, its estimates and how they were chosen.
    pub fn summary(&self) -> Summary {
        let mut summary = match &self.engine {
            Engine::Combined(combination) => combination.summary(),
            Engine::Single(model) => model.summary(),
        };
        if let Method::Baseline(baseline) = self.spec.method {
            summary = Summary {
                name: baseline.name().into(),
                description: baseline.description().into(),
                chosen: None,
                ..summary
            };
        }
        if !matches!(self.engine, Engine::Combined(_)) {
            summary.transform = self.transform;
        }
        summary.anomalies.clone_from(&self.anomalies);
        summary.name = on_scale(summary.name, self.transform);
        if self.transform == Transform::Log {
            summary.equation.legend += " The series is in natural logs.";
        }
        summary
    }

    /// The [summary](Self::summary), and the checks on the residuals.
    pub fn diagnose(&self) -> (Summary, Diagnostics) {
        let series = &self.series;
        let is_relative = match &self.engine {
            Engine::Combined(_) => moves_in_proportion(&series.values),
            Engine::Single(model) => model.has_relative_errors(),
        };
        let (mut summary, residuals) = (self.summary(), self.residuals());
        // Errors that grow with the level are tested in logs, or their growth alone would look like a pattern.
        let in_logs = || series.values.iter().zip(&residuals).map(|(y, error)| -(-error / y).ln_1p()).collect();
        let diagnostics = if is_relative && !series.values.iter().zip(&residuals).any(|(y, error)| error >= y) {
            summary.equation.legend += " Its residuals are in logs, so 0.01 is about 1%.";
            Diagnostics::new(series, Transform::Log, in_logs(), self.unit / magnitude(&series.values), &summary)
        } else {
            Diagnostics::new(series, self.transform, residuals, self.unit, &summary)
        };
        (summary, diagnostics)
    }
}
