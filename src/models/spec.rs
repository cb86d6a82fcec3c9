//! What the user asks to have fitted.

use serde::{Deserialize, Serialize};

use super::Baseline;
use super::arima::ArimaSpec;
use super::combination::CombinationSpec;
use super::smoothing::{EtsSpec, HoltWintersSpec};
use crate::series::Transform;

/// A method and the scale to apply it on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelSpec {
    /// The family and its settings.
    pub method: Method,
    /// Plain values or logs.
    pub transform: Transform,
}

/// A family of models, with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// A weighted average of several methods: the default.
    Combination(CombinationSpec),
    /// Seasonal ARIMA.
    Arima(ArimaSpec),
    /// Holt-Winters exponential smoothing.
    HoltWinters(HoltWintersSpec),
    /// Exponential smoothing by maximum likelihood.
    Ets(EtsSpec),
    /// The Theta method.
    Theta,
    /// Growth that fades from its recent rate to its long-run mean.
    Reverting,
    /// A benchmark.
    Baseline(Baseline),
}

impl Default for Method {
    fn default() -> Self {
        Self::Combination(CombinationSpec::default())
    }
}

impl From<Method> for ModelSpec {
    fn from(method: Method) -> Self {
        Self { method, transform: Transform::Plain }
    }
}

impl ModelSpec {
    /// What the model is called before it has been fitted.
    pub fn label(&self) -> String {
        let method = match &self.method {
            Method::Combination(_) => "Combination".into(),
            Method::Baseline(baseline) => baseline.name().into(),
            Method::Arima(spec) => spec.label(),
            Method::HoltWinters(spec) => spec.label(),
            Method::Ets(spec) => spec.label(),
            Method::Theta => "Theta".into(),
            Method::Reverting => "Reverting growth".into(),
        };
        on_scale(method, self.transform)
    }
}

pub(super) fn on_scale(name: String, transform: Transform) -> String {
    match transform {
        Transform::Plain => name,
        Transform::Log => name + ", in logs",
    }
}
