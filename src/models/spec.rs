//! What the user asks to have fitted.

use serde::{Deserialize, Serialize};

use super::arima::ArimaSpec;
use super::smoothing::HoltWintersSpec;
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
    /// Seasonal ARIMA.
    Arima(ArimaSpec),
    /// Holt-Winters exponential smoothing.
    HoltWinters(HoltWintersSpec),
}

impl Default for Method {
    fn default() -> Self {
        Self::Arima(ArimaSpec::default())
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
            Method::Arima(spec) => spec.label(),
            Method::HoltWinters(spec) => spec.label(),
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
