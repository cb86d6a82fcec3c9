//! Smoothing models in symbols and in words.

use super::ets::{Errors, Form, Trend};
use super::{Seasonality, StartValues};
use crate::models::Equation;
use crate::notation::{fixed, list, significant, subscript};

pub(super) const WEIGHT_NAMES: [&str; 4] = ["Level", "Trend", "Season", "Damping"];

pub(super) fn in_words(trend: Trend, is_seasonal: bool) -> String {
    let parts = [Some("level"), (trend != Trend::None).then_some("trend"), is_seasonal.then_some("seasonal pattern")];
    let parts = list(&parts.into_iter().flatten().collect::<Vec<_>>());
    let fading = if trend == Trend::Damped { ", and lets the trend fade" } else { "" };
    format!("Follows the series' {parts}, giving most weight to recent values{fading}.")
}

/// The pieces that both forms of the equations share.
struct Terms {
    /// What is left of the last trend.
    carried: String,
    /// The last level, moved on by that.
    base: String,
    last_cycle: String,
    prediction: String,
}

impl Terms {
    fn new(trend: Trend, damping: f64, season: Option<Seasonality>, length: usize) -> Self {
        let carried =
            if trend == Trend::Damped { format!("{} × bₜ₋₁", fixed(damping, 3)) } else { "bₜ₋₁".into() };
        let base = if trend == Trend::None { "ℓₜ₋₁".into() } else { format!("ℓₜ₋₁ + {carried}") };
        let last_cycle = format!("sₜ₋{}", subscript(length));
        let prediction = match season {
            None => format!("ŷₜ = {base}"),
            Some(Seasonality::Additive) => format!("ŷₜ = {base} + {last_cycle}"),
            Some(Seasonality::Multiplicative) => format!("ŷₜ = ({base}) × {last_cycle}"),
        };
        Self { carried, base, last_cycle, prediction }
    }
}

fn legend(start: &StartValues, trend: Trend) -> String {
    let mut legend =
        format!("y is the series and ŷ its prediction. The level ℓ starts at {}.", significant(start.level, 5));
    if trend != Trend::None {
        legend += &format!(" The trend b starts at {}.", significant(start.trend, 4));
    }
    if start.seasons.len() > 1 {
        let seasons: Vec<String> = start.seasons.iter().map(|&term| significant(term, 4)).collect();
        legend += &format!(" The seasonal terms s start, from the first value's season, at {}.", seasons.join("; "));
    }
    legend
}

/// The classical form, in which each component is a weighted average.
pub(super) fn holt_winters_equation(
    trend: Trend,
    season: Option<Seasonality>,
    weights: [f64; 4],
    start: &StartValues,
) -> Equation {
    let Terms { carried, base, last_cycle, prediction } = Terms::new(trend, weights[3], season, start.seasons.len());
    let average = |weight: usize, new: &str, old: &str| {
        format!("{} × {new} + {} × {old}", fixed(weights[weight], 3), fixed(1.0 - weights[weight], 3))
    };
    let without = season.map(|kind| if kind == Seasonality::Additive { '−' } else { '/' });
    let adjusted = without.map_or("yₜ".into(), |operator| format!("(yₜ {operator} {last_cycle})"));
    let lines = [
        Some(prediction),
        Some(format!("ℓₜ = {}", average(0, &adjusted, &format!("({base})")))),
        Some(format!("bₜ = {}", average(1, "(ℓₜ − ℓₜ₋₁)", &carried))),
        without.map(|operator| format!("sₜ = {}", average(2, &format!("(yₜ {operator} ℓₜ)"), &last_cycle))),
    ];
    Equation { lines: lines.into_iter().flatten().collect(), legend: legend(start, trend) }
}

/// The error-correction form, in which each component takes a share of the error.
pub(super) fn ets_equation(form: Form, gains: [f64; 4], start: &StartValues) -> Equation {
    let Terms { carried, base, last_cycle, prediction } =
        Terms::new(form.trend, gains[3], form.season, start.seasons.len());
    let share = |gain: usize, divisor: &str| match form.season {
        Some(Seasonality::Multiplicative) => format!("{} eₜ / {divisor}", fixed(gains[gain], 3)),
        _ => format!("{} eₜ", fixed(gains[gain], 3)),
    };
    let lines = [
        Some(prediction),
        Some(format!("ℓₜ = {base} + {}", share(0, &last_cycle))),
        (form.trend != Trend::None).then(|| format!("bₜ = {carried} + {}", share(1, &last_cycle))),
        form.season.map(|_| format!("sₜ = {last_cycle} + {}", share(2, &format!("({base})")))),
    ];
    let spread = if form.errors == Errors::Additive { "is constant" } else { "grows in proportion to ŷ" };
    let legend = format!("{} The error e is y − ŷ, and its spread {spread}.", legend(start, form.trend));
    Equation { lines: lines.into_iter().flatten().collect(), legend }
}
