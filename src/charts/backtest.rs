//! The charts of a back-test.

use super::catalogue::{over_time, points, position};
use super::{Axis, Chart, Ink, Layer, Mark};
use crate::evaluate::{Comparison, Measure};
use crate::report::decimals_of;

/// One contender's forecast from each origin, over what happened.
pub fn past_forecasts(comparison: &Comparison, contender: usize) -> Option<Chart> {
    let Comparison { series, plan, origins, .. } = comparison;
    let track = &comparison.contenders.get(contender)?.track;
    let at = |index: usize| position(series.start.after(index));
    let path = |place: usize| {
        let known = plan.origins.start + place;
        track[place].iter().flatten().enumerate().map(move |(step, prediction)| (at(known + step), prediction.median))
    };
    let mut layers: Vec<Layer> = Vec::new();
    for &(place, _) in origins {
        let origin = plan.origins.start + place - 1;
        layers.push(Layer::new(
            "",
            Mark::Hairline,
            Ink::Fade(0.75),
            [(at(origin), series.values[origin])].into_iter().chain(path(place)),
        ));
    }
    // Hover and the table give the nearest and the furthest forecast of each period.
    if let [(place, _)] = origins[..] {
        layers.push(Layer::new("Forecast", Mark::Line, Ink::Accent, path(place)).labelled());
    } else {
        for step in [0, plan.horizon - 1].into_iter().take(plan.horizon) {
            let name = format!("Forecast {} before", series.frequency().count(step + 1));
            layers.push(Layer::new(
                &name,
                Mark::Dots,
                Ink::Accent,
                origins.iter().filter_map(|&(place, _)| path(place).nth(step)),
            ));
        }
    }
    let first = at(plan.origins.start.saturating_sub(plan.horizon.max(8)));
    layers.push(Layer::new("Actual", Mark::Line, Ink::Actual, points(series).filter(|&(x, _)| x >= first)).labelled());
    Some(over_time("Past forecasts and what happened", series, layers))
}

/// Each contender's error against how far ahead it looked.
pub fn by_horizon(comparison: &Comparison, measure: Measure) -> Chart {
    let line = |(index, contender)| {
        let score =
            |step: usize| (step as f64 + 1.0, comparison.score(contender, measure, Some(step)).unwrap_or(f64::NAN));
        Layer::new(&contender.name, Mark::Line, Ink::Series(index), (0..comparison.plan.horizon).map(score)).labelled()
    };
    let layers: Vec<Layer> = comparison.contenders.iter().enumerate().rev().map(line).collect();
    let scores: Vec<f64> = layers.iter().flat_map(|layer| &layer.points).map(|point| point.y).collect();
    Chart {
        title: format!("{measure} by horizon"),
        axis: Axis::Count("Periods ahead"),
        decimals: decimals_of(&scores),
        layers,
    }
}
