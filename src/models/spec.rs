//! What the user asks to have fitted.

use serde::{Deserialize, Serialize};

use super::Baseline;
use super::arima::ArimaSpec;
use super::combination::CombinationSpec;
use super::family::moves_in_proportion;
use super::inputs::Input;
use super::smoothing::{EtsSpec, HoltWintersSpec};
use super::transfer::TransferSpec;
use crate::notation::list;
use crate::series::{Period, Series, Transform};

/// A method and the scale to apply it on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelSpec {
    /// The family and its settings.
    pub method: Method,
    /// Plain values or logs. By default a transfer function takes logs where they suit, and other methods do not.
    pub transform: Option<Transform>,
    /// The series and events that drive it, for the methods that [take them](Method::takes_inputs).
    pub inputs: Vec<Input>,
}

/// A family of models, with its settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// A weighted average of several methods: the default.
    Combination(CombinationSpec),
    /// Seasonal ARIMA.
    Arima(ArimaSpec),
    /// A transfer function of the inputs, with ARIMA noise.
    Transfer(TransferSpec),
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

impl Method {
    /// Whether it can use inputs.
    pub fn takes_inputs(&self) -> bool {
        matches!(self, Self::Combination(_) | Self::Transfer(_))
    }
}

impl Default for Method {
    fn default() -> Self {
        Self::Combination(CombinationSpec::default())
    }
}

impl From<Method> for ModelSpec {
    fn from(method: Method) -> Self {
        Self { method, transform: None, inputs: Vec::new() }
    }
}

impl ModelSpec {
    /// What the model is called before it has been fitted.
    pub fn label(&self) -> String {
        let method = match &self.method {
            Method::Combination(_) => "Combination".into(),
            Method::Baseline(baseline) => baseline.name().into(),
            Method::Transfer(_) => "Transfer function".into(),
            Method::Arima(spec) => spec.label(),
            Method::HoltWinters(spec) => spec.label(),
            Method::Ets(spec) => spec.label(),
            Method::Theta => "Theta".into(),
            Method::Reverting => "Reverting growth".into(),
        };
        let names: Vec<String> = self.inputs.iter().map(Input::name).collect();
        let inputs = if names.is_empty() { String::new() } else { format!(" with {}", list(&names)) };
        on_scale(method + &inputs, self.transform.unwrap_or_default())
    }

    /// The user's rulings on unusual values, which only a combination has.
    pub fn rulings(&self) -> &[(Period, bool)] {
        if let Method::Combination(settings) = &self.method { &settings.rulings } else { &[] }
    }

    /// The scale on which it models this series.
    pub fn transform_for(&self, series: &Series) -> Transform {
        let takes_logs = || matches!(self.method, Method::Transfer(_)) && moves_in_proportion(&series.values);
        self.transform.unwrap_or_else(|| Transform::log_if(takes_logs()))
    }

    /// The model as it could have been fitted at `last`: without its inputs' later values.
    pub fn known_at(&self, last: Period) -> Self {
        Self {
            method: self.method.clone(),
            transform: self.transform,
            inputs: self.inputs.iter().map(|input| input.known_at(last)).collect(),
        }
    }
}

pub(super) fn on_scale(name: String, transform: Transform) -> String {
    match transform {
        Transform::Plain => name,
        Transform::Log => name + ", in logs",
    }
}
