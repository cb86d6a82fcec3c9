//! The account of a combination.

use super::Combination;
use crate::models::{Contribution, Equation, Summary};
use crate::notation::{fixed, subscript};

pub(super) fn summary(combination: &Combination) -> Summary {
    let summaries: Vec<(f64, Summary)> =
        combination.weighted().map(|(weight, member)| (weight, member.model.summary())).collect();
    let typical = |count: fn(&Summary) -> usize| {
        summaries.iter().map(|(weight, own)| weight * count(own) as f64).sum::<f64>().round() as usize
    };
    let terms: Vec<String> =
        summaries.iter().zip(1..).map(|((weight, _), i)| format!("{} f{}", fixed(*weight, 3), subscript(i))).collect();

    let mut driven = combination.driven.as_ref().map(|driven| driven.member.model.summary()).unwrap_or_default();
    if combination.leader().is_none() {
        driven
            .influences
            .iter_mut()
            .filter(|influence| influence.input.values().is_some())
            .for_each(|influence| influence.share = 0.0);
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
        members: summaries
            .into_iter()
            .map(|(weight, own)| Contribution { name: own.name, description: own.description, weight })
            .collect(),
        influences: driven.influences,
        transform: driven.transform,
        // A member's own doubts are for whoever fits it alone.
        warnings: combination
            .driven
            .iter()
            .flat_map(|own| [own.member.model.warnings(), own.warnings.clone()].concat())
            .collect(),
        ..Summary::default()
    }
}
