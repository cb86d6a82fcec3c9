//! What the user asks to have fitted.

use serde::{Deserialize, Serialize};

use super::Baseline;
use super::anomalies::{self, Anomaly};
use super::arima::ArimaSpec;
use super::family::moves_in_proportion;
use super::inputs::{Input, Source};
use super::network::{Form, NetworkSpec};
use super::smoothing::{EtsSpec, HoltWintersSpec};
use super::transfer::TransferSpec;
use crate::notation::list;
use crate::series::{Period, Series, Transform};

/// A method and the scale to apply it on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelSpec {
    /// The family and its settings.
    pub method: Method,
    /// Plain values or logs. By default a transfer function and a network on changes take logs where they suit.
    pub transform: Option<Transform>,
    /// The series and events that drive it, for the methods that [take them](Method::takes_inputs).
    pub inputs: Vec<Input>,
    /// The user's rulings: periods, and whether to adjust for an unusual value there.
    pub rulings: Vec<(Period, bool)>,
}

/// A family of models, with its settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Method {
    /// A weighted average of several methods: the default.
    #[default]
    Combination,
    /// Seasonal ARIMA.
    Arima(ArimaSpec),
    /// A transfer function of the inputs, with ARIMA noise.
    Transfer(TransferSpec),
    /// A neural network on the inputs or, with no hidden layer, a linear regression.
    Network(NetworkSpec),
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
    /// Whether it replaces slips and allows for breaks. The others give the textbook result on the data as they are.
    pub fn adjusts_for_anomalies(&self) -> bool {
        matches!(self, Self::Combination | Self::Network(NetworkSpec { form: Form::Changes, .. }))
    }

    /// Whether it can use inputs.
    pub fn takes_inputs(&self) -> bool {
        matches!(self, Self::Combination | Self::Transfer(_) | Self::Network(_))
    }
}

impl From<Method> for ModelSpec {
    fn from(method: Method) -> Self {
        Self { method, ..Self::default() }
    }
}

impl ModelSpec {
    /// What the model is called before it has been fitted.
    pub fn label(&self) -> String {
        let method = match &self.method {
            Method::Combination => "Combination".into(),
            Method::Baseline(baseline) => baseline.name().into(),
            Method::Transfer(_) => "Transfer function".into(),
            Method::Network(spec) => spec.label(),
            Method::Arima(spec) => spec.label(),
            Method::HoltWinters(spec) => spec.label(),
            Method::Ets(spec) => spec.label(),
            Method::Theta => "Theta".into(),
            Method::Reverting => "Reverting growth".into(),
        };
        let names: Vec<String> = self.inputs.iter().map(Input::name).collect();
        let inputs = match names.len() {
            0 => String::new(),
            1..=3 => format!(" with {}", list(&names)),
            count => format!(" with {count} inputs"),
        };
        on_scale(method + &inputs, self.transform.unwrap_or_default())
    }

    /// Records a ruling, in place of any earlier one on that period.
    pub fn rule(&mut self, period: Period, adjust: bool) {
        self.rulings.retain(|(ruled, _)| ruled.index != period.index);
        self.rulings.push((period, adjust));
    }

    /// The series' unusual values after the rulings, other than those that one of the events explains.
    pub(super) fn anomalies(&self, series: &Series) -> Vec<Anomaly> {
        let is_explained = |anomaly: &Anomaly| {
            self.inputs.iter().any(|input| matches!(input.source, Source::Event(_, period) if period == anomaly.period))
        };
        anomalies::find(series, &self.rulings).into_iter().filter(|anomaly| !is_explained(anomaly)).collect()
    }

    /// The scale on which it models this series.
    pub fn transform_for(&self, series: &Series) -> Transform {
        let takes_logs = || {
            matches!(self.method, Method::Transfer(_) | Method::Network(NetworkSpec { form: Form::Changes, .. }))
                && moves_in_proportion(&series.values)
        };
        self.transform.unwrap_or_else(|| Transform::log_if(takes_logs()))
    }

    /// The model as it could have been fitted at `last`: without its inputs' later values.
    pub fn known_at(&self, last: Period) -> Self {
        Self { inputs: self.inputs.iter().map(|input| input.known_at(last)).collect(), ..self.clone() }
    }
}

pub(super) fn on_scale(name: String, transform: Transform) -> String {
    match transform {
        Transform::Plain => name,
        Transform::Log => name + ", in logs",
    }
}
