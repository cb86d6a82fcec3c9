//! The account of a fitted model.

use serde::{Deserialize, Serialize};

use super::anomalies::Anomaly;
use super::inputs::Input;
use super::network::NetworkAccount;
use super::transfer::Influence;
use super::{Method, ModelSpec};
use crate::numeric::distribution::two_sided_t;
use crate::series::{Differencing, Transform};
use crate::stats::Correlogram;

/// What was fitted, and what was found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// For example "ARIMA(0,1,1)(0,1,1)₄".
    pub name: String,
    /// What the model does, for someone with no statistics.
    pub description: String,
    /// The settings that fit this very model again, with nothing left to search.
    pub chosen: Option<Method>,
    /// The model with its numbers filled in.
    pub equation: Equation,
    /// Its parameters.
    pub estimates: Vec<Estimate>,
    /// The papers' k: fitted parameters with the constant, without start values or the variance.
    pub parameters: usize,
    /// The terms that cost the Ljung-Box test a degree of freedom.
    pub serial_terms: usize,
    /// The differencing that the model applies or implies.
    pub differencing: Differencing,
    /// Its likelihood, where it has one.
    pub likelihood: Option<Likelihood>,
    /// What a search tried, best first.
    pub candidates: Vec<Candidate>,
    /// The name of the candidates' score.
    pub criterion: String,
    /// What each input does.
    pub influences: Vec<Influence>,
    /// The ACF and PACF of what the inputs leave unexplained, before any ARMA terms.
    pub noise_correlogram: Option<Correlogram>,
    /// A network's weights and tests.
    pub network: Option<NetworkAccount>,
    /// The scale on which the series was modelled.
    pub transform: Transform,
    /// The methods that a combination averages.
    pub members: Vec<Contribution>,
    /// The unusual values that were found.
    pub anomalies: Vec<Anomaly>,
    /// How automatic choices were made.
    pub notes: Vec<String>,
    /// Reasons for caution.
    pub warnings: Vec<String>,
}

/// One member of a combination.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contribution {
    /// The model that was fitted.
    pub name: String,
    /// What it does.
    pub description: String,
    /// Its share of the forecast, from 0 to 1.
    pub weight: f64,
}

/// A model written out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Equation {
    /// One formula a line.
    pub lines: Vec<String>,
    /// What the symbols mean.
    pub legend: String,
}

/// The Gaussian likelihood of a fit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Likelihood {
    /// With all its constants, and no Jacobian for logs.
    pub log_likelihood: f64,
    /// It does not exist without spare values.
    pub aicc: Option<f64>,
}

/// One parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Estimate {
    /// For example "Seasonal MA 1".
    pub name: String,
    /// Its value.
    pub value: f64,
    /// Its standard error, where the data give one.
    pub standard_error: Option<f64>,
    /// For example "Fixed" or "On a bound".
    pub remark: Option<String>,
}

impl Estimate {
    pub(super) fn new(name: impl Into<String>, value: f64, standard_error: Option<f64>) -> Self {
        Self { name: name.into(), value, standard_error: standard_error.filter(|&error| error > 0.0), remark: None }
    }

    pub(super) fn remarked(self, remark: Option<&str>) -> Self {
        Self { remark: remark.map(str::to_owned), ..self }
    }

    /// The value over its standard error.
    pub fn t(&self) -> Option<f64> {
        Some(self.value / self.standard_error?)
    }

    /// The two-sided p-value.
    pub fn p(&self, degrees_of_freedom: usize) -> Option<f64> {
        two_sided_t(self.t()?, degrees_of_freedom)
    }
}

/// A model that a search tried.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    /// Its name.
    pub name: String,
    /// Its score; lower is better.
    pub score: Option<f64>,
    /// What became of it.
    pub verdict: Verdict,
    /// The settings that fit just this one, where there are any.
    pub method: Option<Method>,
}

/// What became of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    /// It won.
    Chosen,
    /// Another scored better.
    Beaten,
    /// It was too near the edge of stability to trust.
    Unstable,
    /// It had no usable estimate.
    Failed,
}

impl Candidate {
    pub(super) fn ranked(mut candidates: Vec<Self>) -> Vec<Self> {
        let score = |candidate: &Self| candidate.score.unwrap_or(f64::INFINITY);
        candidates.sort_by(|a, b| a.verdict.cmp(&b.verdict).then(score(a).total_cmp(&score(b))));
        candidates
    }
}

impl Summary {
    /// `spec` with every automatic choice replaced by what was chosen, if the method has any to make.
    pub fn settled(&self, spec: &ModelSpec) -> Option<ModelSpec> {
        let kept = spec.inputs.iter().zip(&self.influences).filter(|(_, influence)| influence.response.is_some());
        let inputs = kept.map(|(input, influence)| Input { lags: influence.input.lags, ..input.clone() }).collect();
        Some(ModelSpec { method: self.chosen.clone()?, inputs, ..spec.clone() })
    }
}
