//! The charts of a budget.

use super::axis::round_step;
use super::catalogue::position;
use super::{Axis, Chart, Ink, Layer, Mark};
use crate::budget::Outturn;
use crate::report::budget::{PERCENTILES, period_of, totalled};
use crate::report::decimals_of;

/// How likely each total is, unless there is no doubt about it.
pub fn distribution(Outturn { planned, .. }: &Outturn) -> Option<Chart> {
    let totals = &planned.totals;
    // The furthest half percent at each end would stretch the scale.
    let (low, high) = (totals[totals.len() / 200], totals[totals.len() - 1 - totals.len() / 200]);
    let width = Some(round_step((high - low) / 45.0)).filter(|_| high - low > 1e-6 * high)?;
    let below = |edge: f64| 100.0 * totals.partition_point(|&total| total < edge) as f64 / totals.len() as f64;
    let bars: Vec<(f64, f64)> = ((low / width).floor() as i64..=(high / width).floor() as i64)
        .map(|bin| bin as f64 * width)
        .map(|edge| (edge + width / 2.0, below(edge + width) - below(edge)))
        .collect();
    let mut layers = vec![Layer::new("Chance (%)", Mark::Bars(0.9 * width), Ink::Fade(0.45), bars.iter().copied())];
    let top = bars.iter().map(|&(_, share)| share).fold(0.0, f64::max);
    layers.extend(PERCENTILES.into_iter().zip([1.3, 1.2, 1.1]).map(|(percent, height)| {
        Layer::new(&format!("P{percent}"), Mark::Flag, Ink::Actual, [(planned.percentile(percent), height * top)])
    }));
    Some(Chart {
        title: "Chance of each total (%)".into(),
        axis: Axis::Amount("Outturn cost".into()),
        decimals: 1,
        layers,
    })
}

/// The spending in each period, at base prices and with its escalation.
pub fn cash_flow(outturn: &Outturn) -> Chart {
    let periods = totalled(&outturn.months, |month| position(period_of(outturn, month)));
    let bars = |name: &str, ink: Ink, width: f64, pick: fn(f64, f64) -> f64| {
        Layer::new(name, Mark::Bars(width), ink, periods.iter().map(|&(x, base, outturn)| (x, pick(base, outturn))))
            .labelled()
    };
    Chart {
        title: "Cash flow".into(),
        axis: Axis::Time(outturn.last_actual.frequency),
        decimals: decimals_of(&[outturn.budget.estimate]),
        layers: vec![
            bars("With escalation", Ink::Accent, 0.7, |_, outturn| outturn),
            bars("Base prices", Ink::Fade(0.35), 0.7, |base, _| base),
        ],
    }
}
