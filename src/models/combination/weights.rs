//! How much each member counts. The weights never depend on the horizon asked for.

use super::Member;
use crate::numeric::sample::{average, magnitude};
use crate::series::Series;

/// What is left of the weight of the highest and the lowest forecast, which keeps one wild member from steering.
const EXTREME_SHARE: f64 = 0.25;

/// Divides each prior weight by the member's mean squared error (Bates and Granger, 1969), trims the two extremes
/// of `outlooks`, and scales the weights to sum to 1.
pub(super) fn settle(members: &mut [Member], outlooks: &[f64], series: &Series) {
    let size = magnitude(&series.values).max(f64::MIN_POSITIVE);
    let shared: Vec<usize> =
        (0..series.values.len()).filter(|&t| members.iter().all(|member| !member.errors[t].is_nan())).collect();
    // Members that agree but for rounding are neither the highest nor the lowest.
    let tie = 1e-9 * size;
    let is_extreme = |own: f64| {
        let (above, below) =
            (outlooks.iter().any(|&other| other > own + tie), outlooks.iter().any(|&other| other < own - tie));
        above != below
    };
    for (member, &outlook) in members.iter_mut().zip(outlooks) {
        let squared_error = average(shared.iter().map(|&t| (member.errors[t] / size).powi(2))).max(1e-22);
        member.weight *= if is_extreme(outlook) { EXTREME_SHARE } else { 1.0 } / squared_error;
    }
    let total: f64 = members.iter().map(|member| member.weight).sum();
    members.iter_mut().for_each(|member| member.weight /= total);
}
