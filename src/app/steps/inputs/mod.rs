//! A model's inputs: choosing them, identifying their lags, seeing their effects and asking what if.

mod effects;
mod guide;
mod indicators;
mod picker;
mod scenarios;

pub(super) use effects::{EffectCharts, Effects};
pub(super) use guide::Guide;
pub(super) use picker::InputPicker;
pub(super) use scenarios::Scenarios;
