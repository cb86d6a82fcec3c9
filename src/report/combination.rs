//! A combination's members, and the unusual values that it found.

use super::{Cell, Table, decimals_of, forecast};
use crate::jobs::Analysis;
use crate::models::anomalies::{Anomaly, AnomalyKind};
use crate::notation::fixed;

/// Each member's weight and its forecast of the last period, if the model has members.
pub fn members(Analysis { summary, forecast, member_values, .. }: &Analysis) -> Option<Table> {
    member_values.first()?;
    let (last, decimals) = (forecast.horizon() - 1, forecast::decimals(forecast));
    let rows = summary.members.iter().zip(member_values).map(|(member, &value)| {
        vec![
            Cell::text(&member.name),
            Cell::Share(100.0 * member.weight),
            Cell::Fixed(value, decimals),
            Cell::text(&member.description),
        ]
    });
    Some(Table::new(
        "Members",
        &["Method", "Weight", &format!("Forecast for {}", forecast.period(last)), "What it does"],
        rows,
    ))
}

/// What was found, and what was done about it.
pub fn explain(anomaly: &Anomaly) -> String {
    let decimals = decimals_of(&[anomaly.value.abs().min(anomaly.expected.abs()).max(anomaly.expected.abs() / 100.0)]);
    let (period, value, expected) = (anomaly.period, fixed(anomaly.value, decimals), fixed(anomaly.expected, decimals));
    let found = match anomaly.kind {
        AnomalyKind::Outlier => format!("{period} is {value}, where the values around it point to about {expected}."),
        AnomalyKind::LatestJump => {
            format!("The latest value, {period}, is {value}, where about {expected} was expected.")
        }
        AnomalyKind::LevelShift => {
            format!("In {period} the level shifted to {value}, from an expected {expected}, and stayed.")
        }
    };
    let done = match (anomaly.kind, anomaly.is_adjusted) {
        (AnomalyKind::LevelShift, true) => {
            "It is taken as a break, such as a rebasing, so earlier values are moved to the new level."
        }
        (AnomalyKind::LevelShift | AnomalyKind::LatestJump, false) => {
            "It is taken as real, but not as growth that will be repeated."
        }
        (_, true) => "It is taken as a slip or a one-off, so the forecast uses the expected value instead.",
        (_, false) => "It is taken as real.",
    };
    format!("{found} {done}")
}

/// What overruling the present treatment would be called.
pub fn overruling(anomaly: &Anomaly) -> &'static str {
    match (anomaly.kind, anomaly.is_adjusted) {
        (_, true) => "Treat as real",
        (AnomalyKind::LevelShift, false) => "Treat as a break",
        (_, false) => "Treat as a slip",
    }
}
