//! How spending is spread over construction.

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A spending curve.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Curve {
    /// Slow, then fast, then slow: 3u² − 2u³.
    S,
    /// The same every month.
    Even,
    /// The spending in each of several equal parts of the build, in any unit.
    Parts(Vec<f64>),
}

impl Curve {
    /// What it is called.
    pub fn name(&self) -> &'static str {
        match self {
            Self::S => "S-curve",
            Self::Even => "Even",
            Self::Parts(_) => "Your own",
        }
    }

    /// The share of the money spent once this share of the time has passed.
    pub(super) fn spent(&self, time: f64) -> f64 {
        match self {
            Self::S => time * time * (3.0 - 2.0 * time),
            Self::Even => time,
            Self::Parts(parts) => {
                let passed = |index: usize| (time * parts.len() as f64 - index as f64).clamp(0.0, 1.0);
                parts.iter().enumerate().map(|(index, part)| part * passed(index)).sum::<f64>()
                    / parts.iter().sum::<f64>()
            }
        }
    }

    pub(super) fn check(&self, estimate: f64) -> Result<()> {
        let Self::Parts(parts) = self else { return Ok(()) };
        let (total, last) = (parts.iter().sum::<f64>(), parts.last().copied().unwrap_or(0.0));
        // Amounts that rise to the whole, and add up to much more, are a running total.
        let is_whole = [1.0, 100.0, estimate].iter().any(|whole| (last / whole - 1.0).abs() < 0.02);
        let is_running =
            is_whole && parts.is_sorted() && parts.chunk_by(|a, b| a == b).count() > 2 && total > 1.5 * last;
        let fault = if parts.iter().any(|&part| part < 0.0) {
            "has a negative amount. Give what is spent in each part of the build."
        } else if parts.len() < 2 || !total.is_normal() {
            "needs two amounts or more. Give what is spent in each equal part of the build, such as each month."
        } else if is_running {
            "looks like a running total. Give what is spent in each part of the build instead."
        } else {
            return Error::require_within("The number of parts in the spending curve", parts.len(), 1, 2000);
        };
        Err(Error::Unfit(format!("The spending curve {fault}")))
    }
}
