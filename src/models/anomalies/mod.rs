//! Outliers and level shifts: finding them, and adjusting for them.
//!
//! A jump that is undone at once is an outlier, and is replaced. A jump that lasts is a level shift, and is believed.
//! Only a change too gross for any market is taken for a slip before later values can show it to be one.

mod jumps;
mod slips;
mod walk;

use serde::{Deserialize, Serialize};

use crate::series::{Period, Series};
use crate::stats::fill_gaps;

const FEWEST_VALUES: usize = 5;

/// What sort of thing an [`Anomaly`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AnomalyKind {
    /// A value out of line with its neighbours. Adjusting replaces it with the expected value.
    Outlier,
    /// A jump in the latest value, which may or may not last. Adjusting replaces it with the expected value.
    LatestJump,
    /// A jump that lasted. Adjusting moves the earlier values to the new level.
    LevelShift,
}

/// An unusual value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anomaly {
    /// When.
    pub period: Period,
    /// What sort.
    pub kind: AnomalyKind,
    /// The value.
    pub value: f64,
    /// What its neighbours pointed to.
    pub expected: f64,
    /// The furthest that it could have gone without being unusual.
    pub limit: f64,
    /// Whether the forecast adjusts for it.
    pub is_adjusted: bool,
}

/// The unusual values in time order, after the user's rulings: periods, and whether to adjust for what is there.
pub fn find(series: &Series, rulings: &[(Period, bool)]) -> Vec<Anomaly> {
    let (mut found, count) = (Vec::new(), series.observations().count());
    // In a series that is mostly zero, the other values are the point.
    if count >= FEWEST_VALUES && 2 * series.observations().filter(|&(_, value)| value == 0.0).count() <= count {
        // Gross slips go first, as they would hide each other and everything else.
        found = slips::find(series);
        let mut jumps = new_jumps(series, &found);
        // Without the outliers, what lies beside them may look different.
        if jumps.iter().any(|jump| jump.kind == AnomalyKind::Outlier) {
            found.extend(jumps.iter().filter(|jump| jump.kind == AnomalyKind::Outlier));
            jumps = new_jumps(series, &found);
        }
        found.extend(jumps);
    }
    for &(ruled, is_adjusted) in rulings {
        let period = Period { index: ruled.index, ..series.start };
        match found.iter_mut().find(|anomaly| anomaly.period == period) {
            Some(anomaly) => anomaly.is_adjusted = is_adjusted,
            None if is_adjusted => found.extend(declare(series, period)),
            None => {}
        }
    }
    found.sort_by_key(|anomaly| anomaly.period.index);
    found
}

/// The jumps that remain once what is `known` has been adjusted for.
fn new_jumps(series: &Series, known: &[Anomaly]) -> Vec<Anomaly> {
    let is_new = |jump: &Anomaly| known.iter().all(|other| other.period != jump.period);
    jumps::find(&adjust(series, known)).into_iter().filter(is_new).collect()
}

/// An outlier on the user's word alone.
fn declare(series: &Series, period: Period) -> Option<Anomaly> {
    let (value, index, mut others) = (series.at(period)?, period.since(series.start)?, series.values.clone());
    others[index] = f64::NAN;
    let expected = fill_gaps(&others, series.frequency().season())[index];
    Some(Anomaly { period, kind: AnomalyKind::Outlier, value, expected, limit: value, is_adjusted: true })
}

/// The series with every adjustment made.
pub fn adjust(series: &Series, anomalies: &[Anomaly]) -> Series {
    let mut adjusted = series.clone();
    for &Anomaly { period, kind, value, expected, .. } in anomalies.iter().filter(|anomaly| anomaly.is_adjusted) {
        let index = period.since(series.start).unwrap_or(0);
        match kind {
            AnomalyKind::Outlier | AnomalyKind::LatestJump => adjusted.values[index] = expected,
            AnomalyKind::LevelShift => carry(&mut adjusted.values[..index], series.is_positive(), expected, value),
        }
    }
    adjusted
}

/// The jumps taken as real. Their level counts in full, but only their usual part counts as growth and as risk.
pub(super) fn real_jumps(anomalies: &[Anomaly]) -> impl Iterator<Item = &Anomaly> {
    anomalies.iter().filter(|anomaly| !anomaly.is_adjusted && anomaly.kind != AnomalyKind::Outlier)
}

/// Moves values as `from` moves to `to`: in proportion, or by the same amount.
pub(super) fn carry(values: &mut [f64], in_proportion: bool, from: f64, to: f64) {
    values.iter_mut().for_each(|value| *value = if in_proportion { *value * to / from } else { *value + to - from });
}
