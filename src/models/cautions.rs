//! What the data and the forecast themselves give reason to be careful of, whatever the model.

use super::anomalies::{Anomaly, AnomalyKind};
use super::{Forecast, Level, ModelSpec};
use crate::notation::list;
use crate::numeric::sample::magnitude;
use crate::series::Series;

/// `found` is what the model found, if it looks for unusual values.
pub(super) fn of_data(series: &Series, spec: &ModelSpec, found: &[Anomaly]) -> Vec<String> {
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

pub(super) fn of_forecast(series: &Series, forecast: &Forecast) -> Vec<String> {
    // Steady growth takes a forecast anywhere in the end, so only its first two years are judged.
    let (size, step) = (magnitude(&series.values), forecast.horizon().min(series.frequency().default_horizon()) - 1);
    let (low, high) = forecast.interval(step, Level::USUAL[1]);
    let cautions = [
        (
            series.is_positive() && forecast.medians().iter().any(|&value| value < 0.0),
            "The series has always been positive, but this model takes it below zero. Try logs, damping or the combination.",
        ),
        (
            forecast.median(step).abs() > 10.0 * size || high - low > 50.0 * size,
            "This forecast, or its range, runs far beyond anything in the data. Check the data, and try other models.",
        ),
    ];
    cautions.into_iter().filter(|&(applies, _)| applies).map(|(_, words)| words.to_owned()).collect()
}
