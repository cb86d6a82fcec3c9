//! What the data themselves give reason to be careful of.

use super::ModelSpec;
use super::anomalies::{Anomaly, AnomalyKind};
use crate::notation::list;
use crate::series::Series;

/// `found` is what the model found, if it looks for unusual values.
pub(super) fn cautions(series: &Series, spec: &ModelSpec, found: &[Anomaly]) -> Vec<String> {
    let count = series.observations().count();
    let shortness = (count < (2 * series.frequency().season()).max(8)).then(|| {
        format!("With only {count} values, neither a trend nor a season can be pinned down. Treat this forecast and its ranges as rough.")
    });
    let latest = found.iter().find(|anomaly| anomaly.kind == AnomalyKind::LatestJump).map(|jump| {
        let taken =
            if jump.is_adjusted { "a slip, and starts from the value expected" } else { "real, and starts from it" };
        format!("Check the latest value: it is far out of line. The forecast takes it as {taken}.")
    });
    let unheeded = if spec.method.adjusts_for_anomalies() { Vec::new() } else { spec.anomalies(series) };
    let periods: Vec<String> =
        unheeded.iter().filter(|anomaly| anomaly.is_adjusted).map(|anomaly| anomaly.period.to_string()).collect();
    let slips = (!periods.is_empty()).then(|| {
        format!("This model takes the data as they are, though there looks to be a slip or a break at {}. The combination allows for that.", list(&periods))
    });
    [shortness, latest, slips].into_iter().flatten().collect()
}
