//! Telling what each unusual change is, by what follows it.

use super::walk::{UNUSUAL, Walk};
use super::{Anomaly, AnomalyKind};
use crate::series::{Series, Transform};

pub(super) fn find(series: &Series) -> Vec<Anomaly> {
    let walk = Walk::new(series);
    let anomaly = |index: usize, excess: f64, kind: AnomalyKind, is_adjusted: bool| {
        let expected = walk.levels[index] - excess;
        Anomaly {
            period: series.start.after(walk.times[index]),
            value: series.values[walk.times[index]],
            expected: walk.transform.invert(expected),
            limit: walk
                .transform
                .invert(expected + (UNUSUAL * walk.spread(index.max(1), 1)).min(excess.abs()).copysign(excess)),
            kind,
            is_adjusted,
        }
    };
    let (mut found, mut index, count) = (Vec::new(), 1, walk.times.len());
    while index < count {
        let surprise = walk.surprises[index];
        // Two odd values in a row may well be a real episode, so they must be gross.
        let are_gross = |excesses: &Vec<f64>| {
            excesses.iter().zip(index..).all(|(&excess, at)| walk.is_gross(at, excess, walk.spread(index, 3)))
        };
        if let Some(excesses) = walk.excursion(index, 1).or_else(|| walk.excursion(index, 2).filter(are_gross)) {
            found.extend(
                excesses.iter().zip(index..).map(|(&excess, index)| anomaly(index, excess, AnomalyKind::Outlier, true)),
            );
            index += excesses.len();
        } else if walk.is_unusual(index, 1) {
            let is_gross = walk.is_gross(index, surprise, walk.spread(index, 1));
            // Prices do leap by half, but they do not double or halve overnight.
            let is_rebasing = walk.transform == Transform::Plain || surprise.abs() > 2_f64.ln();
            let is_overturned = walk.surprises.get(index + 1).is_some_and(|next| next / surprise < -1.0);
            found.push(match index {
                // Whatever it was, a first value that the rest never came back to says nothing about their future.
                1 => anomaly(0, -surprise, AnomalyKind::Outlier, true),
                _ if index == count - 1 => anomaly(index, surprise, AnomalyKind::LatestJump, is_gross),
                _ if is_gross && is_overturned => anomaly(index, surprise, AnomalyKind::Outlier, true),
                _ => anomaly(index, surprise, AnomalyKind::LevelShift, is_gross && is_rebasing),
            });
        }
        index += 1;
    }
    found
}
