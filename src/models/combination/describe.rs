//! The account of a combination.

use super::Combination;
use crate::models::anomalies::AnomalyKind;
use crate::models::{Contribution, Equation, FittedModel, Summary};
use crate::notation::{fixed, subscript};

pub(super) fn summary(combination: &Combination) -> Summary {
    let summaries: Vec<(f64, Summary)> =
        combination.members.iter().map(|member| (member.weight, member.model.summary())).collect();
    let typical = |count: fn(&Summary) -> usize| {
        summaries.iter().map(|(weight, own)| weight * count(own) as f64).sum::<f64>().round() as usize
    };
    let terms: Vec<String> =
        summaries.iter().zip(1..).map(|((weight, _), i)| format!("{} f{}", fixed(*weight, 3), subscript(i))).collect();
    let mut driven = combination.unused.as_deref().map_or_else(|| summaries[0].1.clone(), FittedModel::summary);
    if combination.unused.is_some() {
        driven.influences.iter_mut().for_each(|influence| influence.share = 0.0);
    }
    Summary {
        name: "Combination".into(),
        description:
            "Averages several methods, which is safer than picking one. Its ranges allow for their disagreement, for \
                      error in their estimates and for the occasional large surprise."
                .into(),
        equation: Equation {
            lines: vec![format!("forecast = {}", terms.join(" + "))],
            legend:
                "Each f is a member's forecast, in the order listed. The statistics are those of the average, with k \
                     the members' weighted mean."
                    .into(),
        },
        parameters: typical(|own| own.parameters),
        serial_terms: typical(|own| own.serial_terms),
        differencing: summaries[0].1.differencing,
        influences: driven.influences,
        transform: driven.transform,
        anomalies: combination.anomalies.clone(),
        warnings: driven.warnings,
        members: summaries
            .into_iter()
            .map(|(weight, own)| Contribution { name: own.name, description: own.description, weight })
            .collect(),
        ..Summary::default()
    }
}

pub(super) fn warnings(combination: &Combination) -> Vec<String> {
    let count = combination.series.observations().count();
    let shortness = (count < (2 * combination.series.frequency().season()).max(8)).then(|| {
        format!("With only {count} values, neither a trend nor a season can be pinned down. Treat this forecast and its ranges as rough.")
    });
    let latest = combination.anomalies.iter().find(|anomaly| anomaly.kind == AnomalyKind::LatestJump).map(|jump| {
        let taken =
            if jump.is_adjusted { "a slip, and starts from the value expected" } else { "real, and starts from it" };
        format!("Check the latest value: it is far out of line. The forecast takes it as {taken}.")
    });
    shortness.into_iter().chain(latest).collect()
}
