//! Small neural networks that forecast a series from its inputs.
//!
//! [`design`] turns series into rows, [`train`] fits [`perceptron`]s to them, and [`model`] forecasts by feeding
//! the inputs' sample paths through.

mod describe;
mod design;
mod model;
mod past;
mod perceptron;
mod train;

pub use describe::{NetworkAccount, Tested};
pub(super) use model::fit;
pub use perceptron::{Activation, Perceptron};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// What the network is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// Changes with seasons removed, so that a trend never leaves the range that it was trained on.
    #[default]
    Changes,
    /// The energy paper's: this period's inputs against this period's value, as they are.
    Levels,
}

/// Which rows are set aside to test the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Split {
    /// The latest.
    #[default]
    Chronological,
    /// A random choice, as in the paper. It flatters the network, which has seen each one's neighbours.
    Random,
}

/// A network's settings. Whatever is `None` is searched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NetworkSpec {
    /// Changes or levels.
    pub form: Form,
    /// The units in each hidden layer, where 0 is no layer. With neither, the model is a linear regression.
    pub hidden: Option<[usize; 2]>,
    /// The hidden units' function.
    pub activation: Activation,
    /// The charge on each squared weight.
    pub decay: Option<f64>,
    /// The seed of the starting weights, the random split and the sample paths.
    pub seed: u32,
    /// How many networks, each from its own starting weights, are averaged.
    pub count: usize,
    /// Which rows test it.
    pub split: Split,
}

impl Default for NetworkSpec {
    fn default() -> Self {
        Self {
            form: Form::Changes,
            hidden: None,
            activation: Activation::Tanh,
            decay: None,
            seed: 1,
            count: 5,
            split: Split::Chronological,
        }
    }
}

impl NetworkSpec {
    /// The most units that a hidden layer may have.
    pub const MOST_UNITS: usize = 10;
    /// The most networks that may be averaged.
    pub const MOST_AVERAGED: usize = 20;
    /// The highest weight decay.
    pub const MOST_DECAY: f64 = 100.0;

    /// Linear regression on the same rows as a network of this form.
    pub fn regression(form: Form) -> Self {
        Self { form, hidden: Some([0, 0]), decay: Some(0.0), count: 1, ..Self::default() }
    }

    /// Whether it has no hidden layer.
    pub(crate) fn is_linear(&self) -> bool {
        self.hidden == Some([0, 0])
    }

    pub(super) fn label(&self) -> String {
        let kind = if self.is_linear() { "Linear regression" } else { "Neural network" };
        format!("{kind}{}", if self.form == Form::Levels { " on levels" } else { "" })
    }

    fn check(&self) -> Result<()> {
        let widest = self.hidden.into_iter().flatten().max().unwrap_or(0);
        Error::require_within("The number of hidden units", widest, 0, Self::MOST_UNITS)?;
        Error::require_within("The weight decay", self.decay.unwrap_or(0.0), 0.0, Self::MOST_DECAY)?;
        Error::require_within("The number of networks averaged", self.count, 1, Self::MOST_AVERAGED)
    }
}
