//! The charts of a model's inputs.

use super::catalogue::{correlations, medians};
use super::{Axis, Chart, Ink, Layer, Mark};
use crate::models::Forecast;
use crate::models::transfer::Response;
use crate::report::decimals_of;
use crate::report::inputs::{rise, shown};
use crate::series::Transform;
use crate::stats::CrossCorrelogram;

/// A CCF, with its limits.
pub fn ccf(title: &str, ccf: &CrossCorrelogram) -> Chart {
    let bars: Vec<(f64, f64)> = (-ccf.reach()..=ccf.reach()).map(|lag| (lag as f64, ccf.at(lag))).collect();
    Chart { title: title.into(), ..correlations("CCF", &bars, ccf.limit()) }
}

/// What a rise in an input does to a target modelled on this scale: if it lasts one period, and if it stays.
pub fn responses(response: &Response, transform: Transform) -> [Chart; 2] {
    let step = response.impulse.iter().scan(0.0, |sum, impulse| {
        *sum += impulse;
        Some(*sum)
    });
    let chart = |title: String, effects: Vec<f64>| {
        let effects: Vec<f64> = effects.into_iter().map(|effect| shown(effect, transform)).collect();
        let (name, unit) = if transform == Transform::Log { ("Effect (%)", ", in %") } else { ("Effect", "") };
        let decimals = decimals_of(&effects).saturating_sub(1);
        let layers = vec![Layer::new(name, Mark::Bars(0.6), Ink::Accent, (0..).map(f64::from).zip(effects))];
        Chart { title: title + unit, axis: Axis::Count("Periods later"), decimals, layers }
    };
    [
        chart(format!("Impulse response to a passing {}", rise(response)), response.impulse.clone()),
        chart(format!("Step response to a lasting {}", rise(response)), step.collect()),
    ]
}

/// A fan chart with each scenario's path drawn over it.
pub fn with_scenarios(mut chart: Chart, scenarios: &[(&str, &Forecast)]) -> Chart {
    chart.layers.extend(
        scenarios.iter().zip(1..).map(|((name, forecast), ink)| {
            Layer::new(name, Mark::Line, Ink::Series(ink), medians(forecast)).labelled()
        }),
    );
    chart
}
